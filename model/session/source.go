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
