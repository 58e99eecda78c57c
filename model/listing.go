package model

import (
	"context"

	"scorelens/metrics"
)

// Outcome is a cell of the confusion matrix.
type Outcome uint8

// The outcomes.
const (
	TP Outcome = iota
	FP
	FN
	TN
)

// Outcomes lists them all.
var Outcomes = []Outcome{TP, FP, FN, TN}

func (o Outcome) String() string { return [...]string{"TP", "FP", "FN", "TN"}[o] }

// IsPositive reports whether the outcome's rows are positives.
func (o Outcome) IsPositive() bool { return o == TP || o == FN }

// Of is the outcome's count.
func (o Outcome) Of(c metrics.Confusion) float64 { return [...]float64{c.TP, c.FP, c.FN, c.TN}[o] }

// OutcomeAt is the outcome of the row at a place.
func OutcomeAt(place metrics.Place, cut metrics.Cut) Outcome {
	switch {
	case place.IsPositive && place.Index < cut.Pos:
		return TP
	case place.IsPositive:
		return FN
	case place.Index < cut.Neg:
		return FP
	}
	return TN
}

// Listing is a view's rows, filtered and put in order, ready to be cut at
// any threshold.
type Listing struct {
	View  *View
	Costs metrics.Costs
	// order holds indexes into the negatives and into the positives. It is nil
	// for a whole side in its own order.
	order [2][]uint32
}

// List keeps the rows that pass a filter, if any, by score or else by what they cost
// in AP. It is slow.
func (v *View) List(ctx context.Context, filter func(row [][]byte) bool, byCost bool) (*Listing, error) {
	listing := &Listing{View: v, Costs: v.Ranking.Costs()}
	matches, err := v.Data.matching(ctx, filter)
	if err != nil {
		return nil, err
	}
	for i, isPositive := range []bool{false, true} {
		side := v.Ranking.Side(isPositive)
		// Negatives of equal weight cost less and less down the ranking.
		if byCost && v.Ranking.Positives.Len() > 0 && (isPositive || v.Ranking.IsWeighted()) {
			listing.order[i] = metrics.Descending(listing.Costs.Side(isPositive))
		}
		if matches == nil {
			continue
		}
		kept := []uint32{}
		for at := range side.Len() {
			if listing.order[i] != nil {
				at = int(listing.order[i][at])
			}
			if row := v.Data.SourceRow(side.Row(at)); row >= 0 && matches[row] {
				kept = append(kept, uint32(at))
			}
		}
		listing.order[i] = kept
	}
	return listing, nil
}

// Page returns up to n of an outcome's rows from an offset, and how many it
// has in all. It takes O(rows) if they are filtered or ordered by cost.
func (l *Listing) Page(outcome Outcome, cut metrics.Cut, offset, n int) (places []metrics.Place, total int) {
	all := l.View.Ranking.Everything()
	bounds := [...][2]int{TP: {0, cut.Pos}, FP: {0, cut.Neg}, FN: {cut.Pos, all.Pos}, TN: {cut.Neg, all.Neg}}[outcome]
	order := l.order[0]
	if outcome.IsPositive() {
		order = l.order[1]
	}
	if order == nil {
		for index := bounds[0] + offset; index < bounds[1] && len(places) < n; index++ {
			places = append(places, metrics.Place{IsPositive: outcome.IsPositive(), Index: index})
		}
		return places, bounds[1] - bounds[0]
	}
	for _, index := range order {
		if int(index) >= bounds[0] && int(index) < bounds[1] {
			if total >= offset && len(places) < n {
				places = append(places, metrics.Place{IsPositive: outcome.IsPositive(), Index: int(index)})
			}
			total++
		}
	}
	return places, total
}
