// Package session is the state of exploring an evaluation: which model, class
// and group are in view, where the thresholds are, and the what-if edits.
//
// At any moment all the counts of a model come from the same place: from its
// predictions (the file's own, or each row's highest-scoring class), or from a
// threshold for each class. Setting one threshold puts every class of the model
// at a threshold, and a reset puts them all back. A [Series] carries that choice
// to the tabs, the plots and the exports.
//
// A [View] is one ranking with its edits. It never changes, so background work
// may use it. A [Session] does change, and belongs to one goroutine.
package session

import (
	"maps"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/message"
)

// Session is the state of exploring an evaluation. No method takes a pass over
// the rows, so any may run on a key press. Slow work makes a [View] elsewhere
// and hands it to Show.
type Session struct {
	*eval.Evaluation
	View *View
	// CostRule is the latest rule that said what mistakes cost, or nil. It stays when the threshold moves.
	CostRule *eval.Rule

	thresholds    []map[int]setting // those that were set, by model and class: groups share the whole's
	sharing       map[string]bool   // by a detector's name, once it is chosen: see [Session.SharesThreshold]
	edited        map[Focus]*View
	exportedFlips []Flip
}

// New looks at the first model, and at its first class that has
// positives or, of many classes, at the worst. It may be slow.
func New(e *eval.Evaluation) *Session {
	class := slices.IndexFunc(e.Models[0].Classes, func(c eval.ClassResult) bool { return c.Counts.Positives() > 0 })
	if e.Models[0].HasManyClasses() {
		class = e.Models[0].WorstClasses()[0]
	}
	s := &Session{Evaluation: e, CostRule: costRuleOf(e), sharing: map[string]bool{}, edited: map[Focus]*View{}}
	for range e.Models {
		s.thresholds = append(s.thresholds, map[int]setting{})
	}
	s.Show(NewView(e, Focus{Class: max(class, 0), Group: AllRows}).Prepare())
	return s
}

// Show puts a view on screen, and keeps its edits for when its focus returns.
func (s *Session) Show(view *View) {
	s.View = view
	if view.Original != nil {
		s.edited[view.Focus] = view
	}
}

// Showing returns a session to draw from, which shares this one's thresholds and has another view.
func (s *Session) Showing(view *View) *Session {
	other := *s
	other.View = view
	return &other
}

// ViewFinder returns a function that gives the view of a focus, with the edits
// that it has now and the flips of its whole model. The function may be slow, and
// may run in the background.
func (s *Session) ViewFinder() func(Focus) *View {
	edited := maps.Clone(s.edited)
	latest := s.latestViews()
	e := s.Evaluation
	return func(focus Focus) *View {
		view, found := edited[focus]
		if !found {
			view = NewView(e, focus)
		}
		if later, isEdited := latest[focus.Model]; isEdited {
			return view.withFlipsOf(later)
		}
		return view
	}
}

// Result is the metrics of the model in view, on all its rows.
func (s *Session) Result() *eval.Result { return s.Models[s.View.Focus.Model] }

// ResultInView is the metrics of the model in view, on the group in view if any.
func (s *Session) ResultInView() *eval.Result {
	if group := s.View.Focus.Group; group != AllRows {
		return s.Result().Groups[group]
	}
	return s.Result()
}

// CountsOf is the counts of any focus, without edits.
func (s *Session) CountsOf(focus Focus) metrics.Confusion {
	result := s.Models[focus.Model]
	if focus.Group != AllRows {
		result = result.Groups[focus.Group]
	}
	class := &result.Classes[focus.Class]
	if s.UsesPredictions(focus.Model) {
		return class.Counts
	}
	return class.Ranking.ConfusionAt(s.ThresholdOf(focus))
}

// LiveNotes are the notes that hold for what is in view, the most important
// first. The moving ones come and go with the threshold.
func (s *Session) LiveNotes() (steady, moving []model.Note) {
	result := s.Result()
	class := eval.ClassResult{Name: s.View.Class, Ranking: s.View.Ranking, Values: s.Values()}
	canChange := result.Data.HasScores || result.HasSeveralClasses()
	for _, note := range eval.NotesOnClass(result.Data, &class) {
		if result.Data.Boxes != nil && note.Code == message.CodeNoPositives { // the detector's own note names the class
			continue
		}
		if canChange && eval.FollowsThreshold(note) {
			moving = append(moving, note)
		} else {
			steady = append(steady, note)
		}
	}
	steady = append(steady, s.ReadingNotes...)
	if result.HasSeveralClasses() || result.Data.Run != nil {
		// The evaluation's notes on its counts no longer hold once those have changed.
		hasChanged := s.hasOwnCounts(s.View.Focus.Model) || s.View.IsEdited()
		isStale := func(note model.Note) bool { return eval.FollowsThreshold(note) && hasChanged }
		steady = append(steady, slices.DeleteFunc(slices.Clone(result.Notes), isStale)...)
	}
	if !result.Data.HasScores {
		// The screen already shows that there are no scores, so this goes last.
		steady = slices.DeleteFunc(steady, func(note model.Note) bool { return note == message.OnlyPredictions })
		steady = append(steady, message.OnlyPredictions)
	}
	return steady, moving
}
