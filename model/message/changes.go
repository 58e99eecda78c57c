package message

import (
	"fmt"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// NoChangeOverTime is said of periods among which no step is beyond chance.
const NoChangeOverTime = "No lasting change in the scores or the prevalence is beyond chance."

// MetricStep is a metric before and after a change.
type MetricStep struct {
	Name          string
	Before, After float64
}

// ScoresMove says that one class's scores have become more or less positive.
func ScoresMove(data *model.Dataset, isPositive, isRise bool) string {
	subject := "the negatives"
	if isPositive {
		subject = "the positives"
	}
	switch {
	case !data.HasScores && isRise:
		return subject + " are flagged more often"
	case !data.HasScores:
		return subject + " are flagged less often"
	case isRise != data.LowerIsPositive:
		return subject + " score higher"
	}
	return subject + " score lower"
}

// PrevalenceMoves says which way the share of positives has gone.
func PrevalenceMoves(isRise bool) string {
	if isRise {
		return "positives are more common"
	}
	return "positives are rarer"
}

// ChangeOverTime says what changed from a period on. class is empty unless there are several.
func ChangeOverTime(period, class string, moves []string, steps []MetricStep) string {
	if class != "" {
		period += ", for " + format.Truncate(class, maxGroupNameWidth) + ","
	}
	var parts []string
	verb := "goes "
	for _, step := range steps {
		name := step.Name
		if name != strings.ToUpper(name) {
			name = strings.ToLower(name)
		}
		parts = append(parts, fmt.Sprintf("%s %sfrom %s to %s",
			name, verb, format.Metric(step.Before), format.Metric(step.After)))
		verb = ""
	}
	return fmt.Sprintf("From %s %s: %s.", period, strings.Join(moves, " and "), strings.Join(parts, ", and "))
}

// GapBetween names the groups at the two ends of a gap, with their rates.
func GapBetween(high string, highRate float64, low string, lowRate float64) string {
	return RateInGroup(highRate, high) + ", " + RateInGroup(lowRate, low)
}

// RateInGroup gives one end of a gap.
func RateInGroup(rate float64, group string) string {
	return format.Metric(rate) + " in " + groupInSentence(group)
}

// GapWithoutInterval gives a gap and whether it could be chance, where its interval has no room.
func GapWithoutInterval(gap metrics.Gap) string {
	if gap.IsShown() {
		return format.Metric(gap.Difference) + ", 95% CI excludes 0"
	}
	return format.Metric(gap.Difference) + ", could be chance"
}

// GapWithInterval gives a gap, its interval and whether it could be chance.
func GapWithInterval(gap metrics.Gap, isShort bool) string {
	verdict := ", could be chance"
	switch {
	case gap.IsShown() && isShort:
		verdict = " excludes 0"
	case gap.IsShown():
		verdict = ", 95% CI excludes 0"
	case isShort:
		verdict = " could be chance"
	}
	return fmt.Sprintf("%s (%s to %s)%s",
		format.Metric(gap.Difference), format.Metric(gap.Interval.Low), format.Metric(gap.Interval.High), verdict)
}

// GapsAllowFor says what the intervals of the widest gaps allow for.
const GapsAllowFor = "The 95% CIs of the gaps allow for every pair of groups and all three rates."

// GapsAllowForClasses is [GapsAllowFor] where the gaps were chosen among those of several classes.
const GapsAllowForClasses = "Each gap is that of the class whose interval starts highest. " +
	"The 95% CIs allow for every class, every pair of groups and all three rates."

// GapInClass puts a gap's class before its two groups.
func GapInClass(class, between string) string {
	return "class " + format.TruncateMiddle(class, maxGroupNameWidth) + ": " + between
}
