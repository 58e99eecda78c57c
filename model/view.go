package model

import (
	"context"
	"sync"

	"scorelens/metrics"
)

const (
	// keyStops is about how many arrow presses cross a large ranking.
	keyStops = 200
	// outlineBins is more than the dots across any terminal, and about the
	// pixels across a printed figure.
	outlineBins = 1200
)

// AllRows is the Group of a focus that looks at no one group.
const AllRows = -1

// Focus says which ranking is in view.
type Focus struct{ Model, Class, Group int }

// View is one class against the rest, ready to draw. It never changes: an
// edit gives a new view.
type View struct {
	Focus   Focus
	Data    *Dataset
	Class   string
	Group   string // empty for all rows
	Rows    int
	Ranking *metrics.Ranking

	// Original is the view before any what-if edit; nil if this is it.
	Original *View
	history  history

	figures func() Figures
	outline func() []metrics.Step
	stops   func() []metrics.Cut
}

// View returns the unedited view of a focus. It may be slow.
func (e *Evaluation) View(focus Focus) *View {
	result := e.Models[focus.Model]
	view := &View{Focus: focus, Data: result.Data, Class: result.Classes[focus.Class].Name}
	if focus.Group != AllRows {
		result = result.Groups[focus.Group]
		view.Group = result.Name
	}
	class := &result.Classes[focus.Class]
	ranking := class.Ranking
	if ranking == nil {
		ranking = view.Data.rank(focus.Class, true, new([]bool))
		if groups := view.Data.Groups; focus.Group != AllRows {
			ranking = ranking.Split(groups.Of, len(groups.Names))[focus.Group]
		}
	}
	view.Rows = result.Rows
	view.setRanking(ranking)
	view.figures = func() Figures { return class.Figures }
	return view
}

func (v *View) setRanking(ranking *metrics.Ranking) {
	data := v.Data
	v.Ranking = ranking
	v.figures = sync.OnceValue(func() Figures { return data.summarise(ranking) })
	v.outline = sync.OnceValue(func() []metrics.Step { return ranking.Outline(outlineBins) })
	v.stops = sync.OnceValue(func() []metrics.Cut { return ranking.Stops(keyStops) })
}

// Prepare does the view's slow walks now, so that drawing it never waits.
func (v *View) Prepare() *View {
	v.figures()
	v.outline()
	v.stops()
	return v
}

// Outline is the steps of the curve, reduced to what can be drawn.
func (v *View) Outline() []metrics.Step { return v.outline() }

// Summary is the figures that need no threshold.
func (v *View) Summary() metrics.Summary { return v.figures().Summary }

// At is all the view's figures at a threshold.
func (v *View) At(threshold float64) Figures {
	figures := v.figures()
	figures.AtThreshold = fromThreshold(v.Ranking, threshold)
	return figures
}

// SourceRow is a row's number in the dataset's source, or -1 for a row that
// an edit added.
func (d *Dataset) SourceRow(row int) int {
	switch {
	case row >= d.Rows:
		return -1
	case d.SourceRows != nil:
		return int(d.SourceRows[row])
	}
	return row
}

// Line is a row's line in the file, or 0 for a row that an edit added.
func (d *Dataset) Line(row int) int {
	if row >= d.Rows {
		return 0
	}
	return d.Source.Line(d.SourceRow(row))
}

// Cells reads rows again from the source. An added row's cells are empty.
func (d *Dataset) Cells(ctx context.Context, rows []int) ([][]string, error) {
	var wanted []int
	for _, row := range rows {
		if row < d.Rows {
			wanted = append(wanted, d.SourceRow(row))
		}
	}
	fetched, err := d.Source.Fetch(ctx, wanted)
	if err != nil {
		return nil, err
	}
	cells := make([][]string, len(rows))
	for i, row := range rows {
		if row < d.Rows {
			cells[i], fetched = fetched[0], fetched[1:]
		} else {
			cells[i] = make([]string, len(d.Source.Columns()))
		}
	}
	return cells, nil
}

// Stretch is a run of ranks, and what its positives mean for AP.
type Stretch struct {
	From, To    metrics.Cut
	First, Last float64 // ranks
	Positives   float64
	metrics.Share
}

// Stretches cuts the ranking at ranks 10, 100, 1,000 and so on, into at most
// n stretches. Tied rows stay together.
func (v *View) Stretches(n int) []Stretch {
	r := v.Ranking
	cuts, total := []metrics.Cut{r.Everything()}, r.Confusion(r.Everything()).Total()
	limit := 1.0
	for limit*10 < total {
		limit *= 10
	}
	for ; limit >= 10 && len(cuts) < n; limit /= 10 {
		if cut := r.CutWithin(limit); cut.Rows() > 0 && cut != cuts[len(cuts)-1] {
			cuts = append(cuts, cut)
		}
	}
	var stretches []Stretch
	for i, above := len(cuts)-1, (metrics.Cut{}); i >= 0; i, above = i-1, cuts[i] {
		from, to := r.Confusion(above), r.Confusion(cuts[i])
		share := metrics.Share{Adds: r.Earned(cuts[i]) - r.Earned(above), Loses: max(0, r.Lost(cuts[i])-r.Lost(above))}
		stretches = append(stretches, Stretch{above, cuts[i], from.Flagged() + 1, to.Flagged(), to.TP - from.TP, share})
	}
	return stretches
}
