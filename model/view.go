package model

import (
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

	// Original is the view before any what-if edit; nil if none was ever made.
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
			ranking = ranking.Split(groups.Of, len(groups.Names), true)[focus.Group]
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
