package message

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// The flags of the gates.
const (
	FlagMin         = "min"
	FlagMax         = "max"
	FlagFailIfWorse = "fail-if-worse"
)

// The errors for a gate that has nothing to apply to.
var (
	ErrGateNeedsGroups      = errors.New("there are no groups; name the column that makes them with --group")
	ErrNothingToBeWorseThan = errors.New(
		"--fail-if-worse needs two models, and there is one; name the baseline's file and then the new model's")
)

// NotAGate is the error for a gate that cannot be parsed.
func NotAGate(text string) error {
	return fmt.Errorf("%q is not a metric and a number, as in average_precision=0.8", text)
}

// NotAMargin is the error for a bad margin of AP.
func NotAMargin(text string) error {
	return fmt.Errorf("%q is not a loss of AP from 0 to below 1, as in --fail-if-worse=0.01", text)
}

func gateFlag(isCeiling bool) string {
	if isCeiling {
		return Argument(FlagMax)
	}
	return Argument(FlagMin)
}

// InGate says which gate an error is about.
func InGate(key string, isCeiling bool, err error) error {
	return fmt.Errorf("%s %s: %w", gateFlag(isCeiling), key, err)
}

// UnknownGateKey is the error for a gate on a metric that does not exist.
func UnknownGateKey(typed string, keys []string) error {
	problem := "there is no such metric"
	if typed == "" {
		problem = "add a dot and a key"
	}
	return fmt.Errorf("%s; the keys there are %s", problem, strings.Join(keys, ", "))
}

// GateKeyIsText is the error for a gate on a value that is no number.
func GateKeyIsText(path string) error { return fmt.Errorf("%s is not a number", path) }

// UnknownGateName is the error for a gate on an entry that a list does not have.
func UnknownGateName(names []string) error {
	return fmt.Errorf("name one entry, or give * for all; the entries there are %s", format.List(names, 30))
}

// GateOutcome is what a floor or a ceiling found in one model's values. Those go by their paths.
type GateOutcome struct {
	Key, Model      string
	Limit           float64
	IsCeiling       bool
	Checked         int
	Worst           string
	Value           float64  // of Worst
	Failed, Skipped []string // the worst first
}

// Gate is the gate as it is written on the command line.
func (o GateOutcome) Gate() string {
	return gateFlag(o.IsCeiling) + " " + o.Key + "=" + format.Exact(o.Limit)
}

// HasPassed is false if nothing was checked.
func (o GateOutcome) HasPassed() bool { return o.Checked > 0 && o.Failed == nil }

func (o GateOutcome) String() string {
	const maxListed = 5
	text := checkHeading(o.Gate(), o.Model, o.HasPassed())
	if o.Checked == 0 {
		return text + "it is undefined in every class or group, so nothing was checked."
	}
	switch {
	case o.Worst == o.Key:
		text += "it"
	case o.HasPassed() && o.Checked > 1:
		text += fmt.Sprintf("the worst of %s, %s,", format.Count(o.Checked), o.Worst)
	default:
		text += o.Worst
	}
	text += " is " + besideLimit(o.Value, o.Limit)
	if gap := math.Abs(o.Value - o.Limit); !o.HasPassed() && !math.IsNaN(gap) {
		side := "low"
		if o.IsCeiling {
			side = "high"
		}
		text += ", which is " + besideLimit(gap, 0) + " too " + side
	}
	text += "."
	if len(o.Failed) > 1 {
		text += fmt.Sprintf(" In all %s of %s failed; the rest: %s.",
			format.Count(len(o.Failed)), format.Count(o.Checked), format.List(o.Failed[1:], maxListed))
	}
	if o.Skipped != nil {
		text += " Not checked, for lack of positives or of negatives: " + format.List(o.Skipped, maxListed) + "."
	}
	return text
}

func checkHeading(gate, model string, hasPassed bool) string {
	if hasPassed {
		return gate + " passed for " + model + ": "
	}
	return gate + " failed for " + model + ": "
}

// besideLimit writes a value with four decimals, or as many more as keep it on its own side of a limit.
func besideLimit(value, limit float64) string {
	const leastDecimals, mostDecimals = 4, 12
	if math.IsNaN(value) {
		return format.Undefined
	}
	for decimals := leastDecimals; decimals <= mostDecimals; decimals++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
		if cmp.Compare(rounded, limit) == cmp.Compare(value, limit) {
			return format.Exact(rounded)
		}
	}
	return format.Exact(value)
}

// Regression is what --fail-if-worse found for one model.
type Regression struct {
	Model, Baseline, Metric string
	Task                    model.Task
	Margin                  float64
	IsPaired, HasScores     bool
	MissingRows             int // of the baseline's
	Difference              float64
	Interval                metrics.Interval
	IsWorse                 bool // by more than the margin
	Comparisons             int
}

// Gate is the gate as it is written on the command line.
func (r Regression) Gate() string {
	if r.Margin == 0 {
		return Argument(FlagFailIfWorse)
	}
	return Argument(FlagFailIfWorse) + "=" + format.Exact(r.Margin)
}

// HasPassed is false too if the models cannot be compared on all the baseline's rows.
func (r Regression) HasPassed() bool {
	return !math.IsNaN(r.Difference) && r.MissingRows == 0 && !r.IsWorse
}

func (r Regression) String() string {
	text := checkHeading(r.Gate(), r.Model, r.HasPassed())
	switch {
	case !r.IsPaired && r.Task == model.Detection:
		return text + "it is scored on other images than " + r.Baseline + ", so the two cannot be compared. " +
			"Score both on every image with --unscored miss."
	case !r.IsPaired && r.Task == model.Retrieval:
		return text + "it shares no query with " + r.Baseline + ", so the two cannot be compared."
	case r.MissingRows > 0 && r.Task == model.Retrieval:
		return text + "it lacks " + Queries(r.MissingRows) + " that " + r.Baseline + " has, which could hide a regression. " +
			"Run every query, or score those that are missing as 0 with --unscored miss."
	case !r.IsPaired:
		return text + "its rows do not pair with those of " + r.Baseline + ", so the two cannot be compared. " +
			"Score the same rows with both models, and give them an id column."
	case !r.HasScores:
		return text + "AP needs scores from both it and " + r.Baseline + ". Gate on predictions with --min."
	case r.MissingRows > 0:
		return text + fmt.Sprintf("it lacks %s that %s has, which could hide a regression. "+
			"Score every row, or count rows without a score as never flagged with --unscored miss.",
			format.Plural(r.MissingRows, "row"), r.Baseline)
	case math.IsNaN(r.Difference):
		return text + "the rows have no positives, so there is no AP to compare."
	}
	text += fmt.Sprintf("its %s differs from that of %s by %s (95%% CI %s)",
		r.Metric, r.Baseline, format.Signed(r.Difference), DifferenceInterval(r.Interval))
	switch {
	case r.IsWorse && r.Margin > 0:
		text += ", a loss that is " + format.Metric(-r.Difference-r.Margin) + " beyond the margin"
	case r.IsWorse:
		text += ", a clear loss"
	case r.Interval.High < -r.Margin:
		text += fmt.Sprintf(", which could be chance among %d comparisons", r.Comparisons)
	case r.Interval.Low < -r.Margin && r.Margin > 0:
		text += ", so a loss beyond the margin is neither shown nor ruled out"
	case r.Interval.Low < 0 && r.Margin == 0:
		text += ", so a loss is neither shown nor ruled out"
	}
	return text + "."
}
