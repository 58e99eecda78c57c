package session

import (
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/message"
)

// IsTuned reports whether a rule picked the series' threshold from the rows that it is measured on.
func (s Series) IsTuned() bool { return s.rule() != nil && s.isOnTuningRows() }

// isOnTuningRows reports whether the view has the very rows that a rule saw.
func (s Series) isOnTuningRows() bool {
	orHeldOut := func(group string) string {
		groups := s.View.Data.Groups
		if groups != nil && groups.Kind == model.Splits && slices.Equal(s.heldOut(), []string{group}) {
			return ""
		}
		return group
	}
	return orHeldOut(s.TunedOn) == orHeldOut(s.View.Group)
}

func (s Series) heldOut() []string { return s.View.Data.Origin.HeldOut }

// rule is the one that picked the threshold, or nil.
func (s Series) rule() *eval.Rule {
	switch {
	case s.UsesPredictions:
		return nil
	case s.IsMoved:
		return s.TunedBy
	}
	return s.View.result.TuningRule()
}

// Source says in words where the threshold came from. It is empty if the counts come from none.
func (s Series) Source(isShort bool) string {
	switch {
	case s.UsesPredictions:
		return ""
	case s.IsTuned():
		return s.rule().Remark(isShort)
	case s.rule() != nil:
		return message.TunedElsewhere(s.TunedOn, s.heldOut())
	case s.IsKept:
		return message.KeptThreshold
	case s.IsMoved:
		return message.MovedThreshold
	case isShort && s.Promise() != nil:
		return message.PickedOnBriefly(s.Promise().File)
	}
	return s.View.result.ThresholdRemark()
}

// CriterionWithSource is [Series.Criterion] and where it came from: "score ≥ 0.5 (the default)".
func (s Series) CriterionWithSource() string {
	if source := s.Source(true); source != "" {
		return s.Criterion() + " (" + source + ")"
	}
	return s.Criterion()
}

// Promise is what the first threshold gave on the other file that it was picked on.
// It is nil without one, or if that was at another prevalence.
func (s Series) Promise() *eval.Promise {
	promise := s.View.result.Classes[s.View.Focus.Class].PickedOn
	if promise == nil || promise.Data.Prevalence != s.View.Data.Prevalence {
		return nil
	}
	return promise
}

// Confirmation says whether the promise held. It is nil in a group, after an edit, or at another threshold.
func (s Series) Confirmation() *eval.Confirmation {
	if s.IsMoved || s.View.IsEdited() {
		return nil
	}
	return s.View.result.Classes[s.View.Focus.Class].Confirmation
}
