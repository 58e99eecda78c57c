package session

import (
	"sync"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

const (
	// keyStops is about how many presses of an arrow key cross a large ranking.
	keyStops = 200
	// outlineBins is more than the dots across any terminal, and about the pixels
	// across a printed plot.
	outlineBins = 1200
)

// View is one class against the rest, ready to draw. It never changes: an
// edit gives a new view.
type View struct {
	Focus   Focus
	Data    *model.Dataset
	Class   string
	Group   string // empty for all rows
	Rows    int
	Ranking *metrics.Ranking

	// Original is the view before any what-if edit; nil if none was ever made.
	Original *View
	history  history
	result   *eval.Result // of these rows as they were read

	// These are computed on first use.
	values      func() eval.Values
	outline     func() []metrics.Step
	stops       func() []metrics.Cut
	roundRanges func() []RankRange
}

// NewView returns the unedited view of a focus. It may be slow.
func NewView(e *eval.Evaluation, focus Focus) *View {
	result := e.Models[focus.Model]
	if focus.Group == AllRows {
		return newView(focus, result)
	}
	view := newView(focus, result.Groups[focus.Group])
	view.Group = view.result.Name
	return view
}

func newView(focus Focus, result *eval.Result) *View {
	class := &result.Classes[focus.Class]
	view := &View{Focus: focus, Class: class.Name, Data: result.Data, Rows: result.Rows, result: result}
	view.setRanking(result.RankingOf(focus.Class))
	view.values = func() eval.Values { return class.Values }
	return view
}

func (v *View) setRanking(ranking *metrics.Ranking) {
	data := v.Data
	v.Ranking = ranking
	v.values = sync.OnceValue(func() eval.Values { return eval.OfRanking(data, ranking) })
	v.outline = sync.OnceValue(func() []metrics.Step { return ranking.Outline(outlineBins) })
	v.stops = sync.OnceValue(func() []metrics.Cut { return ranking.Stops(keyStops) })
	v.roundRanges = sync.OnceValue(func() []RankRange { return roundRangesOf(ranking) })
}

// Prepare does the view's slow work now, so that drawing it never waits.
func (v *View) Prepare() *View {
	v.values()
	v.outline()
	v.stops()
	v.roundRanges()
	return v
}

// Result is the evaluation of the view's rows, as they were read.
func (v *View) Result() *eval.Result { return v.result }

// Size is how many rows the view stands for, without its edits.
func (v *View) Size() float64 { return v.result.Size() }

// Outline is the steps of the curve, reduced to what can be drawn.
func (v *View) Outline() []metrics.Step { return v.outline() }

// Of is the value of a metric that needs no threshold. For others use [View.At].
func (v *View) Of(m *eval.Metric) float64 { return v.values().Of(m) }

// At is all the view's metrics at a threshold.
func (v *View) At(threshold float64) eval.Values { return v.values().At(v.Ranking, threshold) }

// ThresholdFor is a threshold with few digits that gives a cut.
func (v *View) ThresholdFor(cut metrics.Cut) float64 {
	return eval.RoundedThreshold(v.Data, v.Ranking, cut)
}

// Qualifiers says how a view differs from the whole file, by its tests, its
// prevalence, a group or edits, in words that follow a title.
func (v *View) Qualifiers() string {
	text := message.Tested(v.Data)
	if share := v.Data.Prevalence; share > 0 {
		text += " · restated at prevalence " + message.Prevalence(share)
	}
	if v.Group != "" {
		text += " · group " + v.Group
	}
	if v.IsEdited() {
		text += " · WHAT-IF, " + format.Plural(v.Edits(), "edit")
	}
	return text
}
