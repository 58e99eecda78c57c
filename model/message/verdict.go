package message

import (
	"fmt"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// Sentences that may follow a verdict.
const (
	OnlyAccuracyIsCompared = "The other metrics need scores from both models."
	NoPositivesToCompare   = "With no positives there is no AP to compare."
)

// Verdict is what the comparison of a model with a baseline shows.
type Verdict struct {
	Model, Baseline        string
	Units                  string   // what was compared, such as rows or queries
	Better, Worse, Unclear []string // the metrics with each outcome, from [MetricInSentence]
	// UnclearAmongMany are those of Unclear whose own confidence interval excludes 0.
	UnclearAmongMany []string
	Comparisons      int    // how many the outcomes allow for
	Correction       string // the name of the method that does so
}

// UnitsOf names what a task's models are compared on.
func UnitsOf(task model.Task) string {
	switch task {
	case model.Retrieval:
		return "queries"
	case model.Detection:
		return "images"
	}
	return "rows"
}

func (v Verdict) String() string { return v.outcomes() + v.allowance() }

func (v Verdict) outcomes() string {
	var text string
	switch {
	case v.Better != nil:
		text = fmt.Sprintf("%s is better than %s in %s", v.Model, v.Baseline, listMetrics(v.Better, "and"))
		if v.Worse != nil {
			text += ", but worse in " + listMetrics(v.Worse, "and")
		}
	case v.Worse != nil:
		text = fmt.Sprintf("%s is worse than %s in %s", v.Model, v.Baseline, listMetrics(v.Worse, "and"))
	case v.Unclear != nil:
		return fmt.Sprintf("These %s cannot tell %s from %s in %s.",
			v.Units, v.Model, v.Baseline, listMetrics(v.Unclear, "or"))
	default:
		return fmt.Sprintf("%s and %s have no rows to compare.", v.Model, v.Baseline)
	}
	if v.Unclear != nil {
		text += ". There is no clear difference in " + listMetrics(v.Unclear, "or")
	}
	return text + "."
}

// allowance says that the outcomes allow for several comparisons, and where that changes one.
func (v Verdict) allowance() string {
	if v.Comparisons < 2 {
		return ""
	}
	text := fmt.Sprintf(" This allows for %d comparisons (%s)", v.Comparisons, v.Correction)
	if v.UnclearAmongMany != nil {
		text += ", so a 95% CI that excludes 0 is not enough for " + listMetrics(v.UnclearAmongMany, "or")
	}
	return text + "."
}

// MetricInSentence is how a verdict names a metric, or its mean over the classes.
func MetricInSentence(name string, isMacro bool) string {
	switch name {
	case "Average precision":
		name = "AP"
	case "Accuracy":
		name = "accuracy"
	}
	if isMacro {
		return "macro " + name
	}
	return name
}

// listMetrics joins names with commas, and the last with a conjunction.
func listMetrics(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// RoughInterval follows a verdict that rests on few units, which are positives or clusters.
func RoughInterval(count int, units string) string {
	return fmt.Sprintf("With under %d %s this is rough.", count, units)
}

// DifferenceInterval states the ends of a difference's confidence interval.
func DifferenceInterval(interval metrics.Interval) string {
	return format.Signed(interval.Low) + " to " + format.Signed(interval.High)
}
