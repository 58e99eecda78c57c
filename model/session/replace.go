package session

import (
	"cmp"
	"maps"
	"slices"

	"scorelens/model/eval"
)

// HasEdits reports whether any view, on screen or not, has what-if edits.
func (s *Session) HasEdits() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.edited)), (*View).IsEdited)
}

// Restate puts an evaluation of the same study at another prevalence in place of
// the session's, with one of its views. Every threshold stays where it is, even
// one that a rule would now put elsewhere. What-if edits are dropped.
func (s *Session) Restate(e *eval.Evaluation, view *View) {
	for model, after := range e.Models {
		focus := Focus{Model: model, Group: AllRows} // only a binary task is restated
		before := s.Models[model]
		if len(s.thresholds[model]) > 0 || before.UsesPredictions() {
			continue
		}
		threshold := s.ThresholdOf(focus)
		hasMoved := cmp.Compare(threshold, after.Classes[0].InitialThreshold) != 0
		if hasMoved || before.TuningRule() != after.TuningRule() {
			s.Tune(focus, threshold, before.TuningRule())
		}
	}
	s.Evaluation = e
	clear(s.edited)
	s.Show(view)
}
