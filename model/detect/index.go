package detect

import (
	"slices"
	"strconv"

	"scorelens/model"
)

// isSavedIndex reports whether a column could be a data frame's index. In a table
// with no header, having no name says nothing.
func isSavedIndex(c *column) bool {
	if !isIndexName(c) || c.title == "" && !model.HasHeader(c.table.preview.Names) {
		return false
	}
	head := c.head()
	return !head.hasFraction && (head.cellType == numberCells || head.cellType == textCells)
}

// SavedIndexes pairs the saved indexes of two tables, if both have one and they are alike. Of several
// levels it takes the innermost. Times are left out, since writers spell them differently.
func SavedIndexes(left, right Side) (IDPair, bool) {
	indexes := func(s Side) []*column {
		return filter(s.head(), func(c *column) bool { return isSavedIndex(c) && s.describesRow(c) && !c.holdsTimes() })
	}
	lefts, rights := indexes(left), indexes(right)
	if left.Table == right.Table || left.InsistsOnOrder() || len(lefts) == 0 || len(rights) == 0 {
		return IDPair{}, false
	}
	a, b := lefts[len(lefts)-1], rights[len(rights)-1]
	return sides{left, right}.pairOf(a, b), a.head().cellType == b.head().cellType
}

// findRepeatedIndex takes a saved index as the cluster if it shows that rows were
// scored more than once, as in repeated cross-validation.
func (d *detector) findRepeatedIndex() {
	for _, c := range d.unassigned(d.Truth, isSavedIndex) {
		if !d.repeatsOtherRows(c) && d.hasRepeats(c) && hasEnoughClusters(c) && d.repeatsSameRows(c) {
			d.Cluster = &Clustering{Place: c.place(), Clusters: c.clusters(model.IDs), IsRowID: true, IsIndex: true}
			d.Settled.Cluster = c.FlagValue()
			return
		}
	}
}

// repeatsOtherRows looks for a value of an index that has two labels, without reading
// the column. It tries the head, and the last frame if the index counts each frame's rows.
func (d *detector) repeatsOtherRows(c *column) bool {
	cells := c.cells()
	rowOf := map[string]int{}
	for row, cell := range cells {
		if earlier, isRepeat := rowOf[cell]; isRepeat && d.labelsDiffer(row, earlier) {
			return true
		}
		rowOf[cell] = row
	}
	if c.table.preview.IsWhole || !c.isCounter() || c.table.last() == nil {
		return false
	}
	first, _ := strconv.Atoi(cells[0])
	last, _ := strconv.Atoi(c.table.last()[c.index])
	lastFrame := c.table.rows - 1 - (last - first)
	for row := 0; row < len(cells) && lastFrame > 0; row++ {
		if d.labelsDiffer(row, lastFrame+row) {
			return true
		}
	}
	return false
}

// repeatsSameRows reports whether the labels agree wherever an index repeats, and not by chance.
// Different rows agree too if nearly all have one label, or if folds that are sorted by label are
// each numbered from the start. So the label must also change often from one repeat to the next.
func (d *detector) repeatsSameRows(c *column) bool {
	const spareChanges = 3
	clusters := c.clusters(model.IDs)
	firstRows := slices.Repeat([]uint32{model.NoRow}, clusters.Count)
	hasRepeated := make([]bool, clusters.Count)
	changes, previous := 0, -1
	for row, cluster := range clusters.Of {
		switch {
		case d.Stacked != nil && d.Stacked.Table == c.table && d.Stacked.At(row) != 0:
		case firstRows[cluster] == model.NoRow:
			firstRows[cluster] = uint32(row)
		case d.labelsDiffer(row, int(firstRows[cluster])):
			return false
		case !hasRepeated[cluster]:
			hasRepeated[cluster] = true
			if previous >= 0 && d.labelsDiffer(row, previous) {
				changes++
			}
			previous = row
		}
	}
	return changes >= len(d.TruthValues)+spareChanges
}

// labelsDiffer is false if either row has no label, or its label has not been read.
func (d *detector) labelsDiffer(row, other int) bool {
	return slices.ContainsFunc(d.Models[0].Truth, func(truth RowClasses) bool {
		if max(row, other) >= truth.Rows {
			return false
		}
		a, b := truth.At(row), truth.At(other)
		return a != b && a != Missing && b != Missing
	})
}
