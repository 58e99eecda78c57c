package eval

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
)

// cautious is the word that follows a rule whose target must be met by its
// whole confidence interval.
const cautious = "cautious"

// Rule is a way to choose a threshold, with the text that names it.
type Rule struct {
	metrics.Rule
	Text string
	// CostColumns take the place of a cost rule's fixed costs.
	CostColumns []model.CostColumn
}

// ruleForm is how one rule is written: its name and, if it takes a target, a
// placeholder for that.
type ruleForm struct {
	name, placeholder string
	rule              metrics.Rule
}

var ruleForms = []ruleForm{
	{"f1", "", metrics.BestF1},
	{"f2", "", metrics.Rule{Goal: metrics.BestFBeta, Target: 2}},
	{"f0.5", "", metrics.Rule{Goal: metrics.BestFBeta, Target: 0.5}},
	{"mcc", "", metrics.Rule{Goal: metrics.BestMCC}},
	{"youden", "", metrics.Rule{Goal: metrics.BestYouden}},
	{"accuracy", "", metrics.Rule{Goal: metrics.BestAccuracy}},
	{"precision=", "X", metrics.Rule{Goal: metrics.PrecisionAtLeast}},
	{"recall=", "X", metrics.Rule{Goal: metrics.RecallAtLeast}},
	{"fpr=", "X", metrics.Rule{Goal: metrics.FPRAtMost}},
	{"top=", "N[%]", metrics.Rule{Goal: metrics.TopRows}},
	{"cost=", "A:B", metrics.Rule{Goal: metrics.LeastCost}},
}

// RuleNames lists how each rule starts, such as "f1" and "precision=", for completion.
func RuleNames() []string {
	names := make([]string, len(ruleForms))
	for i, form := range ruleForms {
		names[i] = form.name
	}
	return names
}

// RuleUsage lists the rules for help: "f1, f2, … or cost=A:B".
func RuleUsage() string {
	usages := make([]string, len(ruleForms))
	for i, form := range ruleForms {
		usages[i] = form.name + form.placeholder
	}
	return format.Alternatives(usages)
}

// ParseNumber reads a number that a user has typed, which may have a percent sign.
func ParseNumber(text string) (float64, error) {
	number := strings.TrimSpace(text)
	if digits, isPercent := strings.CutSuffix(number, "%"); isPercent {
		number = digits + "e-2"
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(value) {
		return 0, message.TypedNotANumber(text)
	}
	return value, nil
}

// ParseRule reads a rule such as "f1" or "precision=0.9".
func ParseRule(text string, isCautious bool) (*Rule, error) {
	_, targetAsTyped, _ := strings.Cut(text, "=") // a column's name keeps its spaces and letter case
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	name, target, _ := strings.Cut(text, "=")
	at := slices.IndexFunc(ruleForms, func(form ruleForm) bool { return form.name == text || form.name == name+"=" })
	if at < 0 {
		return nil, message.UnknownRule(text, RuleUsage())
	}
	rule := &Rule{Rule: ruleForms[at].rule, Text: text}
	var err error
	switch {
	case rule.HasCosts():
		err = rule.parseCosts(targetAsTyped)
	case ruleForms[at].placeholder != "":
		err = rule.parseTarget(name, target)
	}
	if err != nil {
		return nil, err
	}
	if isCautious && !rule.canBeCautious() {
		return nil, message.RuleCannotBeCautious(text)
	}
	rule.IsCautious = isCautious
	return rule, nil
}

func (r *Rule) parseTarget(name, target string) error {
	value, err := ParseNumber(target)
	r.Target = value
	r.IsShare = r.Goal == metrics.TopRows && strings.HasSuffix(target, "%")
	isShare := err == nil && value >= 0 && value <= 1
	switch {
	case r.Goal != metrics.TopRows && !isShare:
		return message.RuleNeedsShare(r.Text, name)
	case r.Goal != metrics.TopRows || r.IsShare && isShare:
		return nil
	case r.IsShare || err != nil || value < 0 || math.IsInf(value, 0):
		return message.RuleNeedsRows(r.Text)
	case value > 0 && value < 1:
		return message.RuleNeedsWholeRows(r.Text, value)
	}
	return nil
}

// canBeCautious reports whether the rule's target has a confidence interval.
func (r *Rule) canBeCautious() bool {
	return r.Goal == metrics.PrecisionAtLeast || r.Goal == metrics.RecallAtLeast || r.Goal == metrics.FPRAtMost
}

// AppliesTo is false for a rule that counts true negatives, or a share of all rows, where a task has none.
func (r *Rule) AppliesTo(task model.Task) bool {
	needNegatives := []metrics.Goal{metrics.BestMCC, metrics.BestYouden, metrics.BestAccuracy, metrics.FPRAtMost}
	return task.HasTrueNegatives() || !r.IsShare && !slices.Contains(needNegatives, r.Goal)
}

// String prints the rule as [ParseOperatingPoint] reads it.
func (r *Rule) String() string {
	if r.IsCautious {
		return r.Text + " " + cautious
	}
	return r.Text
}

// Pick applies the rule to a ranking of a dataset's rows. Where the rule applies,
// its error is a [*message.UnmetError].
func (r *Rule) Pick(data *model.Dataset, ranking *metrics.Ranking) (metrics.Cut, error) {
	if !r.AppliesTo(data.Task) {
		return metrics.Cut{}, message.RuleNeedsNegatives(data.Origin.File, r.Text)
	}
	var pick metrics.Pick
	if r.CostColumns != nil {
		pick = ranking.Priced(r.Prices(data)).Cheapest()
	} else {
		pick = ranking.Pick(r.Rule)
	}
	if r.IsShare && r.Target > 0 && pick.Cut.Rows() == 0 {
		highest := ranking.Confusion(ranking.Lower(pick.Cut))
		return pick.Cut, message.ShareFlagsNothing(r.Text, r.RowsAllowed(highest.Total()), highest.Flagged())
	}
	if pick.IsMet {
		return pick.Cut, nil
	}
	if math.IsNaN(pick.Closest) {
		return metrics.Cut{}, message.RuleIsUndefined(r.String())
	}
	// Rounding towards the safe side gives a target that can be met.
	closest := format.RoundDown(pick.Closest, 3)
	if r.Goal == metrics.FPRAtMost {
		closest = -format.RoundDown(-pick.Closest, 3)
	}
	name, _, _ := strings.Cut(r.Text, "=")
	return metrics.Cut{}, message.RuleIsOutOfReach(r.String(), name+"="+format.Exact(closest), r.IsCautious)
}
