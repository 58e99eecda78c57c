package model

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model/words"
)

// RuleNames lists how rules are spelled, for help, completion and error messages.
const RuleNames = "f1, f2, f0.5, mcc, youden, accuracy, precision=X, recall=X, fpr=X, top=N or cost=A:B"

// Operating says where to cut. Its zero value is the default threshold.
type Operating struct {
	Threshold *float64 // in the file's own units
	Rule      *Rule
}

// IsDefault reports whether neither a threshold nor a rule is given.
func (o Operating) IsDefault() bool { return o == Operating{} }

// Rule is a way to choose a cut, with its spelling.
type Rule struct {
	metrics.Rule
	Text string
}

// ParseNumber reads a number, which may have a percent sign.
func ParseNumber(text string) (float64, error) {
	number := strings.TrimSpace(text)
	if digits, isPercent := strings.CutSuffix(number, "%"); isPercent {
		number = digits + "e-2"
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(value) {
		return 0, fmt.Errorf("%q is not a number such as 0.5", text)
	}
	return value, nil
}

// ParseRule reads a rule such as "f1" or "precision=0.9".
func ParseRule(text string, isCautious bool) (*Rule, error) {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	name, target, _ := strings.Cut(text, "=")
	rule, isKnown := map[string]metrics.Rule{
		"f1": metrics.BestF1, "f2": {Goal: metrics.BestFBeta, Target: 2}, "f0.5": {Goal: metrics.BestFBeta, Target: 0.5},
		"mcc": {Goal: metrics.BestMCC}, "youden": {Goal: metrics.BestYouden}, "accuracy": {Goal: metrics.BestAccuracy},
	}[text]
	if !isKnown {
		var err error
		if rule, err = parseTarget(name, target); err != nil {
			return nil, fmt.Errorf("%q %w", text, err)
		}
	}
	parsed := &Rule{rule, text}
	if isCautious && !parsed.CanBeCautious() {
		return nil, fmt.Errorf("%q cannot be cautious: only precision=, recall= and fpr= can", text)
	}
	parsed.IsCautious = isCautious
	return parsed, nil
}

func parseTarget(name, target string) (metrics.Rule, error) {
	within := func(text string, most float64) (float64, bool) {
		value, err := ParseNumber(text)
		return value, err == nil && value >= 0 && value <= most
	}
	goals := map[string]metrics.Goal{"precision": metrics.PrecisionAtLeast, "recall": metrics.RecallAtLeast, "fpr": metrics.FPRAtMost}
	if goal, isShare := goals[name]; isShare {
		if value, ok := within(target, 1); ok {
			return metrics.Rule{Goal: goal, Target: value}, nil
		}
		return metrics.Rule{}, fmt.Errorf("needs a target from 0 to 1, as in %s=0.9", name)
	}
	switch name {
	case "top":
		if value, ok := within(target, math.MaxFloat64); ok {
			return metrics.Rule{Goal: metrics.TopRows, Target: value}, nil
		}
		return metrics.Rule{}, errors.New("needs a number of rows, as in top=100")
	case "cost":
		first, second, _ := strings.Cut(target, ":")
		alarm, alarmOK := within(first, math.MaxFloat64)
		if miss, ok := within(second, math.MaxFloat64); ok && alarmOK {
			return metrics.Rule{Goal: metrics.LeastCost, Target: alarm, MissCost: miss}, nil
		}
		return metrics.Rule{}, errors.New("needs the costs of a false alarm and of a miss, as in cost=1:5")
	}
	return metrics.Rule{}, fmt.Errorf("is not a rule: use %s", RuleNames)
}

// ParseOperating reads what a user types: a threshold, or a rule that may be
// followed by "cautious".
func ParseOperating(text string) (Operating, error) {
	text = strings.TrimSpace(text)
	if value, err := ParseNumber(text); err == nil {
		return Operating{Threshold: &value}, nil
	} else if text == "" || strings.ContainsAny(text[:1], "0123456789+-.,") {
		return Operating{}, err
	}
	text, isCautious := strings.CutSuffix(text, "cautious")
	rule, err := ParseRule(strings.TrimSuffix(text, "--"), isCautious)
	return Operating{Rule: rule}, err
}

// CanBeCautious reports whether the rule has a target with an interval.
func (r *Rule) CanBeCautious() bool {
	return r.Goal == metrics.PrecisionAtLeast || r.Goal == metrics.RecallAtLeast || r.Goal == metrics.FPRAtMost
}

func (r *Rule) String() string {
	if r.IsCautious {
		return r.Text + " cautious"
	}
	return r.Text
}

// UnmetError says that a target is out of reach, and what can be reached.
type UnmetError struct {
	Message string
	Brief   string // for a menu line
}

func (e *UnmetError) Error() string { return e.Message }

// Pick applies the rule. Its error is an [*UnmetError].
func (r *Rule) Pick(ranking *metrics.Ranking) (metrics.Cut, error) {
	pick := ranking.Pick(r.Rule)
	if pick.IsMet {
		return pick.Cut, nil
	}
	if math.IsNaN(pick.Closest) {
		return metrics.Cut{}, &UnmetError{fmt.Sprintf("%s picks nothing here: its figure is undefined at every threshold", r), "undefined at every threshold"}
	}
	// Rounding towards the safe side gives a target that can be met.
	closest := RoundDown(pick.Closest, 3)
	if r.Goal == metrics.FPRAtMost {
		closest = -RoundDown(-pick.Closest, 3)
	}
	name, _, _ := strings.Cut(r.Text, "=")
	best := name + "=" + words.Exact(closest)
	brief := "out of reach: at best " + best
	if r.IsCautious {
		brief = "95% sure only of " + best
	}
	return metrics.Cut{}, &UnmetError{fmt.Sprintf("no threshold gives %s; the best in reach is %s", r, best), brief}
}

// PickForOthers applies a rule to the other models' counterparts of a focus,
// so that they can be compared at like thresholds. It also names those that
// cannot meet it. It is slow.
func (e *Evaluation) PickForOthers(focus Focus, rule *Rule) (thresholds map[Focus]float64, unmet []string) {
	thresholds = map[Focus]float64{}
	for model, result := range e.Models {
		if other, isSame := e.Counterpart(focus, model); isSame && model != focus.Model && !result.Data.IsHard {
			view := e.View(other)
			if cut, err := rule.Pick(view.Ranking); err == nil {
				thresholds[other] = view.ThresholdFor(cut)
			} else {
				unmet = append(unmet, result.Name)
			}
		}
	}
	return thresholds, unmet
}
