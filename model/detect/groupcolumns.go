package detect

import (
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/grouping"
	"scorelens/model/message"
	"scorelens/model/table"
)

// maxUnbinned is the most distinct fractions or times that are each a group of their own.
const maxUnbinned = 50

// GroupColumn is a column that divides the rows, by its values or by bins of them.
// Ranges and periods are made later, from the rows that are kept.
type GroupColumn struct {
	Place
	ByValue *Grouping // nil if the column is binned
	Numbers []float64 // of a column that is binned; NaN where missing
	IsTime  bool
	Bins    grouping.Bins
	// NeedsPeriod says that the column has many times, and that no period was given.
	NeedsPeriod bool
}

// groupRequest is a column to group by, and the bins that were asked for.
type groupRequest struct {
	*column
	bins grouping.Bins
}

// findGroupRequests resolves each COL, COL:N or COL:day. A column whose own name has that form takes precedence.
func (d *detector) findGroupRequests(values []string) ([]groupRequest, error) {
	var requests []groupRequest
	for _, value := range values {
		c, err := findOptional(message.FlagGroup, value, d.tables()...)
		request := groupRequest{column: c}
		if err != nil {
			request, err = d.findBinned(value, err)
		}
		switch {
		case err != nil:
			return nil, err
		case request.column == nil && len(values) > 1:
			return nil, message.NoGroupsBesideGroups().At(d.Scores.file, 0)
		case request.column != nil && !slices.Contains(requests, request):
			requests = append(requests, request)
		}
	}
	return requests, nil
}

// findBinned resolves a value that is no column's name, as notFound says.
func (d *detector) findBinned(value string, notFound error) (groupRequest, error) {
	name, suffix, hasColon := grouping.CutSuffix(value)
	_, bins := grouping.Cut(value)
	c, err := findOptional(message.FlagGroup, name, d.tables()...)
	switch {
	case hasColon && c != nil && bins == grouping.Bins{}:
		return groupRequest{}, c.error(message.UnknownBins(c.FlagValue(), suffix, grouping.MaxRanges))
	case bins == grouping.Bins{} || c == nil && err == nil:
		return groupRequest{}, notFound
	}
	return groupRequest{c, bins}, err
}

// read asks for the column in the form that its groups need. The result is not final until that has been read.
func (r groupRequest) read() (GroupColumn, error) {
	const automaticRanges = 10
	g := GroupColumn{Place: r.place(), Bins: r.bins, IsTime: r.holdsTimes()}
	isAutomatic := r.bins == grouping.Bins{}
	switch {
	case r.bins.Period != "" && !g.IsTime && r.cellType() != emptyCells:
		return g, r.error(message.PeriodsNeedTimes(r.column, r.bins.Period, r.cellType() == numberCells))
	case r.bins.Ranges > 0 && (g.IsTime || r.cellType() > numberCells):
		return g, r.error(message.RangesNeedNumbers(r.column, g.IsTime))
	case isAutomatic && !g.IsTime && !r.holdsFractions():
		return r.readByValue()
	}
	g.IsTime = g.IsTime || r.bins.Period != ""
	kind := model.Numbers
	if g.IsTime {
		kind = model.Times
	}
	whole := r.column.read(kind)
	if whole == nil {
		return g, nil
	}
	g.Numbers = whole.Numbers
	if !isAutomatic {
		return g, whole.Err
	}
	hasMany := hasMoreValuesThan(whole.Numbers, maxUnbinned)
	switch {
	case whole.Err != nil || !g.IsTime && !hasMany:
		return r.readByValue()
	case g.IsTime:
		g.NeedsPeriod = hasMany
	default:
		g.Bins.Ranges = automaticRanges
	}
	return g, nil
}

func (r groupRequest) readByValue() (GroupColumn, error) {
	return GroupColumn{Place: r.place(), ByValue: groupBy(r.column)}, r.readError(model.Categories)
}

// holdsFractions looks past the head of a column that begins with whole numbers.
func (c *column) holdsFractions() bool {
	if c.cellType() != numberCells || c.head().hasFraction {
		return c.cellType() == numberCells
	}
	whole := c.read(model.Categories)
	return whole != nil && profileCells(whole.Values).hasFraction
}

// holdsTimes goes by the first cell that is not missing.
func (c *column) holdsTimes() bool {
	for _, cell := range c.cells() {
		if !table.IsMissingTime(cell) {
			_, isTime := table.ParseTime(cell)
			return isTime
		}
	}
	return false
}

func hasMoreValuesThan(numbers []float64, most int) bool {
	seen := map[float64]bool{}
	for _, number := range numbers {
		if !math.IsNaN(number) {
			seen[number] = true
		}
		if len(seen) > most {
			return true
		}
	}
	return false
}

// listGroupable records the columns that could divide the rows. It reads none.
// The truth is left out, since each of its groups would have one class.
func (d *detector) listGroupable() {
	for _, t := range d.tables() {
		for _, c := range t.columns {
			isDivider := d.dividesRows[c] || d.Cluster != nil && d.Cluster.Place == c.place()
			hasRole := d.hasRole[c] && !isDivider
			isHidden := t != d.Scores && d.Scores.lookUp(c.FlagValue()) != nil
			isTruth := t == d.Truth && slices.Contains(d.Labels, c.FlagValue())
			if isHidden || isTruth || hasRole && d.Task != model.Binary || d.Stacked != nil && d.Stacked.Place == c.place() {
				continue
			}
			if kind, canGroup := c.groupableAs(); canGroup {
				d.Groupable = append(d.Groupable, model.GroupableColumn{
					Name: c.FlagValue(), Index: c.index, IsInTruth: t != d.Scores, Kind: kind, HasRole: hasRole,
				})
			}
		}
	}
}

// groupableAs refuses lists, ids and free text, and a column that is known to have one value.
func (c *column) groupableAs() (kind model.ColumnKind, canGroup bool) {
	cells := c.cells()
	isConstant := c.table.preview.IsWhole && all(cells, func(cell string) bool { return cell == cells[0] })
	switch {
	case isConstant || c.head().cellType == listCells:
		return 0, false
	case c.holdsTimes():
		return model.Times, true
	case c.head().cellType == numberCells:
		isID := (isNamedAsID(c) || isSavedIndex(c)) && c.hasDistinctHead()
		return model.Numbers, !c.isCounter() && !isID
	}
	return model.Categories, !c.hasDistinctHead()
}
