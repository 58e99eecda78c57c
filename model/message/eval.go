package message

import (
	"errors"
	"fmt"
)

// The errors for asking something of a dataset that it cannot give.
var (
	// ErrNeedsScores is for anything that needs ranks, where there are only predictions.
	ErrNeedsScores = errors.New(
		"this needs scores, and the file has only predicted classes; if a column holds scores, name it with --score")
	ErrThresholdNeedsScores = fmt.Errorf("choosing a threshold: %w", ErrNeedsScores)
	ErrCurveNeedsScores     = fmt.Errorf("drawing a curve: %w", ErrNeedsScores)
	ErrNeedsProbabilities   = errors.New(
		"calibration needs probabilities: scores within 0 to 1, with higher scores for positives")
	ErrMatrixHasNoThreshold = errors.New("the confusion matrix of several classes counts each row's predicted class, " +
		"so --threshold and --pick do not apply; draw one class at a threshold with --positive")
	ErrTooManyGroups = errors.New("classes times groups is over the limit of 5 million; " +
		"look at one class with --positive, or group by a coarser column")
)

// UnmetError says that a rule's target or a gate is not met.
type UnmetError struct {
	Message string
	Brief   string // short enough for a line of a menu
}

func (e *UnmetError) Error() string { return e.Message }

// InClass says which class an error is about.
func InClass(class string, err error) error { return fmt.Errorf("class %s: %w", class, err) }

// TypedNotANumber is the error for what was typed in place of a number.
func TypedNotANumber(text string) error { return fmt.Errorf("%q is not a number such as 0.5", text) }

// UnknownRule is the error for text that names no threshold rule.
func UnknownRule(text, usage string) error {
	return fmt.Errorf("%q is not a rule: use %s", text, usage)
}

// RuleNeedsShare is the error for a bad target for precision, recall or FPR.
func RuleNeedsShare(text, name string) error {
	return fmt.Errorf("%q needs a target from 0 to 1, as in %s=0.9", text, name)
}

// RuleNeedsRows is the error for a bad number of rows to flag.
func RuleNeedsRows(text string) error {
	return fmt.Errorf("%q needs a number of rows, as in top=100, or a share of them, as in top=2%%", text)
}

// RuleNeedsCosts is the error for bad costs.
func RuleNeedsCosts(text string) error {
	return fmt.Errorf("%q needs the costs of a false alarm and of a miss, as in cost=1:5 or cost=5:amount", text)
}

// RuleCannotBeCautious is the error for a cautious rule that has no target with an interval.
func RuleCannotBeCautious(text string) error {
	return fmt.Errorf("%q cannot be cautious: only precision=, recall= and fpr= can", text)
}

// RuleIsUndefined says that a rule has nothing to choose from.
func RuleIsUndefined(rule string) *UnmetError {
	return &UnmetError{
		Message: rule + " picks nothing here: its metric is undefined at every threshold",
		Brief:   "undefined at every threshold",
	}
}

// RuleIsOutOfReach says that no threshold meets a rule, and names the best rule that is met.
func RuleIsOutOfReach(rule, best string, isCautious bool) *UnmetError {
	brief := "out of reach: at best " + best
	if isCautious {
		brief = "its CI only reaches " + best
	}
	return &UnmetError{fmt.Sprintf("no threshold gives %s; the best in reach is %s", rule, best), brief}
}
