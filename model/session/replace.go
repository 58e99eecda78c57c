package session

import (
	"cmp"
	"maps"
	"slices"

	"scorelens/model/eval"
)

// HasEdits reports whether any view, on screen or not, has what-if edits.
func (s *Session) HasEdits() bool {
	return len(s.Flips()) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(s.edited)), (*View).HasEditedScores)
}

// Replace puts another evaluation in place of the session's, with one of its views.
// Each model and class keeps its threshold, by name, even one that a rule would now
// put elsewhere. What-if edits are dropped.
func (s *Session) Replace(e *eval.Evaluation, view *View, hasSameRows bool) {
	thresholds := make([]map[int]setting, len(e.Models))
	for model, after := range e.Models {
		thresholds[model] = map[int]setting{}
		earlier := indexOfName(s.Models, after.Name)
		if earlier < 0 && model == view.Focus.Model { // the model in view has been renamed
			earlier = s.View.Focus.Model
		}
		if earlier >= 0 && after.Data.HasScores && !s.keepsPredictions(earlier) {
			thresholds[model] = s.settingsFor(earlier, after, hasSameRows)
		}
	}
	s.Evaluation = e
	s.thresholds = thresholds
	clear(s.edited)
	s.exportedFlips = nil
	s.Show(view)
}

func (s *Session) keepsPredictions(model int) bool {
	result := s.Models[model]
	return !result.Data.HasScores || result.UsesPredictions() && len(s.thresholds[model]) == 0
}

// settingsFor returns what holds the thresholds of one of the session's models in place in a later result.
func (s *Session) settingsFor(model int, after *eval.Result, hasSameRows bool) map[int]setting {
	before := s.Models[model]
	classNamed := map[string]int{}
	for class := range after.Classes {
		classNamed[after.Classes[class].Name] = class
	}
	settings := map[int]setting{}
	for earlier := range before.Classes {
		class, isStillThere := classNamed[before.Classes[earlier].Name]
		set, isSet := s.thresholds[model][earlier]
		if !isSet {
			set = setting{threshold: before.Classes[earlier].InitialThreshold, tunedBy: before.TuningRule(), isKept: true}
		}
		isUnchanged := !isSet && set.tunedBy == after.TuningRule() && !after.UsesPredictions() &&
			cmp.Compare(set.threshold, after.Classes[class].InitialThreshold) == 0
		if !isStillThere || isUnchanged {
			continue
		}
		if set.tunedBy != nil && !hasSameRows {
			set = setting{threshold: set.threshold, isKept: true}
		}
		settings[class] = set
	}
	return settings
}
