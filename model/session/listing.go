package session

import (
	"sync"

	"scorelens/metrics"
	"scorelens/model"
)

// Listing is a view's rows, searched and sorted, ready to be paged through at
// any threshold.
type Listing struct {
	View       *View
	costs      metrics.Costs
	costsByRow []float64 // if set, it replaces costs
	// These hold indexes into the ranking's sides, in the order to list them.
	// Each is nil for a whole side in its own order.
	positives, negatives []uint32
	// unranked is like those, for the rows without a score, by their label.
	unranked map[bool][]uint32
	// predicted divides the ranked indexes by the outcomes of the predictions, on first use.
	predicted func() [4][]uint32
}

// ListedRow is a line of a listing.
type ListedRow struct {
	metrics.Entry
	Cost float64 // in AP
}

// List keeps the rows that match, as [Search.Match] gives them, and sorts them by
// score or by what they cost in AP. It is slow.
func (v *View) List(matches []bool, byCost bool) *Listing {
	l := &Listing{View: v, costs: v.Ranking.Costs(), unranked: map[bool][]uint32{}}
	l.useCostsInQueries()
	l.positives = l.order(true, matches, byCost)
	l.negatives = l.order(false, matches, byCost)
	for _, isPositive := range []bool{true, false} {
		for index := range v.Ranking.UnrankedLen(isPositive) {
			if matches == nil || matches[v.Ranking.UnrankedEntry(isPositive, index).Row] {
				l.unranked[isPositive] = append(l.unranked[isPositive], uint32(index))
			}
		}
	}
	l.predicted = sync.OnceValue(l.divideByPredictions)
	return l
}

// Cell is a cell of the confusion matrix of a multiclass model or a detector.
type Cell struct {
	Actual, Predicted int       // for a detector, the class after the last is the background
	Thresholds        []float64 // of a detector's classes
}

// Name says what a cell's rows are.
func (c Cell) Name(data *model.Dataset) string {
	background := len(data.Classes)
	switch {
	case c.Actual == background:
		return "false alarms of " + data.Classes[c.Predicted].Name
	case c.Predicted == background:
		return data.Classes[c.Actual].Name + " missed"
	case data.Task == model.Detection:
		return data.Classes[c.Actual].Name + " detected as " + data.Classes[c.Predicted].Name
	}
	return data.Classes[c.Actual].Name + " predicted as " + data.Classes[c.Predicted].Name
}

// KeepCell narrows the rows that match, as [Search.Match] gives them, so that those which
// are left with the cell's outcome, for the view's class, are the rows that the cell counts.
func (v *View) KeepCell(cell Cell, matches []bool) []bool {
	isInCell := func(row int) bool { return int(v.result.Predictions[row]) == cell.Predicted }
	if v.Data.Task == model.Detection {
		pairing := v.Data.Boxes.Matching.Pair(cell.Thresholds)
		isInCell = func(row int) bool { return pairing.IsInCell(row, cell.Actual, cell.Predicted) }
	}
	kept := make([]bool, v.Data.Rows)
	for row := range kept {
		kept[row] = (matches == nil || matches[row]) && isInCell(row)
	}
	return kept
}

func (l *Listing) orderOf(isPositive bool) []uint32 {
	if isPositive {
		return l.positives
	}
	return l.negatives
}

func (l *Listing) divideByPredictions() (byOutcome [4][]uint32) {
	for _, isPositive := range []bool{true, false} {
		add := func(index uint32) {
			outcome := l.View.predictedOutcome(metrics.Place{IsPositive: isPositive, Index: int(index)})
			byOutcome[outcome] = append(byOutcome[outcome], index)
		}
		order := l.orderOf(isPositive)
		for _, index := range order {
			add(index)
		}
		if order == nil {
			for index := range l.View.Ranking.Side(isPositive).Len() {
				add(uint32(index))
			}
		}
	}
	return byOutcome
}

func (l *Listing) order(isPositive bool, matches []bool, byCost bool) []uint32 {
	ranking := l.View.Ranking
	var order []uint32
	// Negatives of equal weight are already in order of cost.
	if byCost && ranking.Positives.Len() > 0 && (isPositive || ranking.IsWeighted() || l.costsByRow != nil) {
		order = metrics.Descending(l.costsOfSide(isPositive))
	}
	if matches == nil {
		return order
	}
	side := ranking.Side(isPositive)
	kept := []uint32{}
	for index := range side.Len() {
		if order != nil {
			index = int(order[index])
		}
		if row := side.Row(index); row < len(matches) && matches[row] {
			kept = append(kept, uint32(index))
		}
	}
	return kept
}

// Page returns up to n of an outcome's rows from an offset, and how many it has in
// all. The rows without a score come last in FN and TN. It may take a pass over the rows.
func (l *Listing) Page(outcome metrics.Outcome, flagged Flagged, offset, n int) (rows []ListedRow, total int) {
	ranking := l.View.Ranking
	places, ranked := l.places(outcome, flagged, offset, n)
	for _, place := range places {
		rows = append(rows, ListedRow{ranking.Entry(place), l.costOf(place)})
	}
	if outcome.IsFlagged() {
		return rows, ranked
	}
	unranked := l.unranked[outcome.IsPositive()]
	for at := max(offset-ranked, 0); at < len(unranked) && len(rows) < n; at++ {
		entry := ranking.UnrankedEntry(outcome.IsPositive(), int(unranked[at]))
		rows = append(rows, ListedRow{entry, l.costOfUnranked(entry)})
	}
	return rows, ranked + len(unranked)
}

// places is [Listing.Page] for the rows that have a score.
func (l *Listing) places(outcome metrics.Outcome, flagged Flagged, offset, n int) (places []metrics.Place, total int) {
	isPositive := outcome.IsPositive()
	if flagged.predicted != nil {
		indexes := l.predicted()[outcome]
		for _, index := range indexes[min(offset, len(indexes)):min(offset+n, len(indexes))] {
			places = append(places, metrics.Place{IsPositive: isPositive, Index: int(index)})
		}
		return places, len(indexes)
	}
	from, to := 0, flagged.cut.Neg
	if isPositive {
		to = flagged.cut.Pos
	}
	if !outcome.IsFlagged() {
		from, to = to, l.View.Ranking.Side(isPositive).Len()
	}
	order := l.orderOf(isPositive)
	if order == nil {
		for index := from + offset; index < to && len(places) < n; index++ {
			places = append(places, metrics.Place{IsPositive: isPositive, Index: index})
		}
		return places, to - from
	}
	for _, index := range order {
		if int(index) < from || int(index) >= to {
			continue
		}
		if total >= offset && len(places) < n {
			places = append(places, metrics.Place{IsPositive: isPositive, Index: int(index)})
		}
		total++
	}
	return places, total
}
