package session

import (
	"scorelens/model/eval"
	"scorelens/model/message"
)

// IsTuned reports whether a rule picked the series' threshold from the rows that it is measured on.
func (s Series) IsTuned() bool { return s.rule() != nil }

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
