package model

import (
	"maps"
	"slices"
	"sort"

	"scorelens/metrics"
)

// Session is the state of exploring an evaluation. No method walks the rows,
// so any may run on a key press; slow work makes a [View] elsewhere
// and hands it to Show.
type Session struct {
	*Evaluation
	View *View

	thresholds map[Focus]float64 // by model and class: groups share the whole's
	edited     map[Focus]*View
}

// NewSession looks at the first model, and at its first class that has
// positives. It may be slow.
func NewSession(e *Evaluation) *Session {
	class := slices.IndexFunc(e.Models[0].Classes, func(c ClassResult) bool { return c.Counts.Positives() > 0 })
	s := &Session{Evaluation: e, thresholds: map[Focus]float64{}, edited: map[Focus]*View{}}
	s.Show(e.View(Focus{Class: max(class, 0), Group: AllRows}).Prepare())
	return s
}

// Show puts a view on screen, and keeps its edits for when its focus returns.
func (s *Session) Show(view *View) {
	s.View = view
	if view.Original != nil {
		s.edited[view.Focus] = view
	}
}

// Opener returns a function that gives the view of a focus, with the edits
// that it has now. The function may be slow, and may run in the background.
func (s *Session) Opener() func(Focus) *View {
	edited, e := maps.Clone(s.edited), s.Evaluation
	return func(focus Focus) *View {
		if view, found := edited[focus]; found {
			return view
		}
		return e.View(focus)
	}
}

// Counterpart returns the focus on another model's class and group of the same
// names. If it lacks either, its first class or all its rows stand in, and
// isSame is false.
func (e *Evaluation) Counterpart(focus Focus, model int) (other Focus, isSame bool) {
	from, to := e.Models[focus.Model], e.Models[model]
	class := slices.IndexFunc(to.Classes, func(c ClassResult) bool { return c.Name == from.Classes[focus.Class].Name })
	other = Focus{model, max(class, 0), AllRows}
	if focus.Group != AllRows {
		other.Group = slices.IndexFunc(to.Groups, func(g *Result) bool { return g.Name == from.Groups[focus.Group].Name })
	}
	return other, (class >= 0 || to.Data.Task == Binary) && (other.Group == AllRows) == (focus.Group == AllRows)
}

// Shifted returns the focus so many models and classes on, wrapping round.
func (e *Evaluation) Shifted(focus Focus, models, classes int) Focus {
	wrap := func(i, n int) int { return (i%n + n) % n }
	next, _ := e.Counterpart(focus, wrap(focus.Model+models, len(e.Models)))
	next.Class = wrap(next.Class+classes, len(e.Models[next.Model].Classes))
	return next
}

// Result is the figures of the model in view, on all its rows.
func (s *Session) Result() *Result { return s.Models[s.View.Focus.Model] }

// Scope is the figures of the model in view, on the group in view if any.
func (s *Session) Scope() *Result {
	if group := s.View.Focus.Group; group != AllRows {
		return s.Result().Groups[group]
	}
	return s.Result()
}

// ClassCounts is a class's counts in the scope: at its own threshold, unless
// the answer is the highest score.
func (s *Session) ClassCounts(class int) metrics.Confusion {
	scope, focus := s.Scope(), s.View.Focus
	if focus.Class = class; scope.Matrix != nil && s.Operating.IsDefault() {
		return scope.Matrix.Confusion(class)
	}
	return scope.Classes[class].CountsAt(s.ThresholdOf(focus))
}

// ThresholdOf is the threshold of a focus. NaN flags nothing.
func (s *Session) ThresholdOf(focus Focus) float64 {
	focus.Group = AllRows
	if threshold, isMoved := s.thresholds[focus]; isMoved {
		return threshold
	}
	return s.Models[focus.Model].Classes[focus.Class].Start
}

// Threshold is the threshold in view, in the dataset's units.
func (s *Session) Threshold() float64 { return s.ThresholdOf(s.View.Focus) }

// Cut is what the threshold flags.
func (s *Session) Cut() metrics.Cut { return s.View.Ranking.CutAt(s.Threshold()) }

// Figures are the view's, at the threshold.
func (s *Session) Figures() Figures { return s.View.At(s.Threshold()) }

// SetThreshold takes a threshold in the dataset's units. Hard answers have
// none to move.
func (s *Session) SetThreshold(threshold float64) { s.SetThresholdOf(s.View.Focus, threshold) }

// SetThresholdOf is [Session.SetThreshold] for any model and class.
func (s *Session) SetThresholdOf(focus Focus, threshold float64) {
	if !s.Models[focus.Model].Data.IsHard {
		focus.Group = AllRows
		s.thresholds[focus] = threshold
	}
}

// SetCut moves the threshold to a cut.
func (s *Session) SetCut(cut metrics.Cut) { s.SetThreshold(s.View.ThresholdFor(cut)) }

// ThresholdFor is a threshold of few digits that gives a cut.
func (v *View) ThresholdFor(cut metrics.Cut) float64 { return shortThreshold(v.Ranking, cut) }

// ResetThreshold goes back to the threshold that the session began with.
func (s *Session) ResetThreshold() {
	s.SetThreshold(s.Result().Classes[s.View.Focus.Class].Start)
}

// Step raises the threshold by so many key stops, or lowers it if negative.
func (s *Session) Step(n int) {
	stops, rows := s.View.stops(), s.Cut().Rows()
	at, isOnStop := sort.Find(len(stops), func(i int) int { return rows - stops[i].Rows() })
	if !isOnStop && n < 0 {
		at--
	}
	s.moveTo(stops[min(max(at-n, 0), len(stops)-1)])
}

// Nudge raises or lowers the threshold by exactly one distinct score.
func (s *Session) Nudge(isUp bool) {
	if isUp {
		s.moveTo(s.View.Ranking.Raise(s.Cut()))
	} else {
		s.moveTo(s.View.Ranking.Lower(s.Cut()))
	}
}

// StepPositives moves the cut to the nth step of positives below, or above if
// n is negative. It stops at the first and the last.
func (s *Session) StepPositives(n int) {
	r, cut := s.View.Ranking, s.Cut()
	if all := r.Positives.Len(); all > 0 && n >= all {
		cut, n = r.StepOf(all-1).Through, 0
	} else if all > 0 && -n >= all {
		cut, n = r.StepOf(0).Through, 0
	}
	for ; n > 0 && cut.Pos < r.Positives.Len(); n-- {
		cut = r.StepOf(cut.Pos).Through
	}
	for ; n < 0 && cut.Pos > 0; n++ {
		cut = r.StepOf(max(r.StepOf(cut.Pos-1).Above.Pos-1, 0)).Through
	}
	s.moveTo(cut)
}

// SlideTo moves the threshold to about a score in the file's own units.
func (s *Session) SlideTo(score float64) {
	s.moveTo(s.View.Ranking.CutAt(s.View.Data.FileScore(score)))
}

// SetRecall moves the cut to the step of positives whose strip holds a recall.
func (s *Session) SetRecall(recall float64) {
	if r := s.View.Ranking; r.Positives.Len() > 0 {
		s.moveTo(r.StepOf(r.Positives.IndexAt(recall)).Through)
	}
}

func (s *Session) moveTo(cut metrics.Cut) {
	if cut != s.Cut() {
		s.SetCut(cut)
	}
}

// LiveNotes are the notes that hold for what is on screen, the most telling
// first. The moving ones come and go with the threshold.
func (s *Session) LiveNotes() (steady, moving []Note) {
	data, class := s.View.Data, ClassResult{Name: s.View.Class, Ranking: s.View.Ranking, Figures: s.Figures()}
	for _, note := range data.classNotes(&class) {
		if note.FollowsThreshold() && (!data.IsHard || data.Task != Binary) {
			moving = append(moving, note)
		} else if note != onlyAnswers {
			steady = append(steady, note)
		}
	}
	steady = append(steady, s.ReadingNotes...)
	if data.Task != Binary {
		steady = append(steady, slices.DeleteFunc(slices.Clone(s.Result().Notes), func(note Note) bool { return note == onlyAnswers })...)
	}
	if data.IsHard {
		steady = append(steady, onlyAnswers)
	}
	return steady, moving
}
