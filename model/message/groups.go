package message

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
)

const maxGroupNameWidth = 24

// groupInSentence cuts only a name that is longer than two crossed ranges can be.
func groupInSentence(name string) string {
	const maxWidth = 100
	return format.TruncateMiddle(name, maxWidth)
}

// GroupNoun says what one of some groups is.
func GroupNoun(groups *model.Groups) string {
	switch {
	case groups.IsCrossed:
		return "group"
	case groups.Timeline != nil:
		return cmp.Or(string(groups.Timeline.Period), "period")
	case groups.IsOrdered:
		return "range"
	}
	return [...]string{model.PlainGroups: "group", model.Folds: "fold", model.Splits: "split"}[groups.Kind]
}

// GroupsTitle counts a dataset's groups, and names their column.
func GroupsTitle(data *model.Dataset, count int) string {
	noun := GroupNoun(data.Groups)
	title := format.Plural(count, noun)
	if timeline := data.Groups.Timeline; timeline != nil {
		title = format.Plural(len(timeline.Starts), noun)
	}
	if data.Origin.Group == noun {
		return title
	}
	return title + " by " + data.Origin.Group
}

// GroupTestMetric names the metric by which a group is tested against the rest,
// in full and for a column.
func GroupTestMetric(data *model.Dataset) (name, short string) {
	if data.HasScores {
		return "ROC AUC", "AUC"
	}
	return "balanced accuracy", "Bal. acc."
}

// GroupsVerdict says which groups are shown to be worse, of those that could be tested.
// class is empty unless the verdict is on one class of several.
func GroupsVerdict(data *model.Dataset, class string, worse []string, tested int) string {
	if tested == 0 {
		return "The groups cannot be compared: fewer than two have both positives and negatives."
	}
	subject := format.Count(len(worse)) + " groups are"
	switch len(worse) {
	case 0:
		subject = "No group is"
	case 1:
		subject = "One group (" + groupInSentence(worse[0]) + ") is"
	}
	allowance := format.Plural(tested, "group")
	if tested < len(data.Groups.Names) {
		allowance = "the " + allowance + " that can be tested"
	}
	if len(data.Classes) > 1 {
		allowance += " and " + format.Count(len(data.Classes)) + " classes"
	}
	metric, _ := GroupTestMetric(data)
	if class != "" {
		metric += " for " + format.Truncate(class, maxGroupNameWidth)
	}
	return fmt.Sprintf("%s shown to be worse than the rest by %s, allowing for %s.", subject, metric, allowance)
}

// WhyGroupsAreNotTestedBy says why the primary metric does not decide which groups are worse.
func WhyGroupsAreNotTestedBy(primary string) string {
	return primary + " is not tested, since it varies with a group's prevalence and size."
}

// GroupAgainstRest gives the two values that a group's test compares.
func GroupAgainstRest(data *model.Dataset, name string, value, rest float64) string {
	name = groupInSentence(name)
	if math.IsNaN(value) {
		return name + " is not tested: it lacks positives or negatives."
	}
	metric, _ := GroupTestMetric(data)
	if math.IsNaN(rest) {
		return fmt.Sprintf("%s: %s %s.", name, metric, format.Metric(value))
	}
	return fmt.Sprintf("%s: %s %s, against %s in the rest.", name, metric, format.Metric(value), format.Metric(rest))
}

// PooledBesideGroups gives a metric of all the rows, and its mean over the groups.
func PooledBesideGroups(metric string, pooled, mean float64) string {
	return fmt.Sprintf("pooled %s %s, mean over groups %s", metric, format.Metric(pooled), format.Metric(mean))
}

// PooledBesideFolds gives a metric of all the rows, and its mean and standard deviation over the folds.
func PooledBesideFolds(metric string, pooled, mean, deviation float64) string {
	return fmt.Sprintf("pooled %s %s, mean over folds %s (SD %s)",
		metric, format.Metric(pooled), format.Metric(mean), format.Metric(deviation))
}

// IntervalsAllowFor says what a dataset's intervals assume about its rows.
func IntervalsAllowFor(data *model.Dataset) string {
	text := "The intervals take the rows to be independent. If several share a subject, name its column with --cluster."
	if data.Clusters != nil {
		text = fmt.Sprintf("The intervals allow for %s by %s, whose rows are not independent.",
			format.Plural(data.Clusters.Count, "cluster"), data.Origin.Cluster)
	}
	switch {
	case data.AreCounts:
		text += " A row with a count stands for that many rows."
	case data.Weights != nil:
		text += " They allow for the weights."
	}
	return text
}

// CrossedGroup names the rows that are in both of two groups.
func CrossedGroup(first, second string) string { return first + " / " + second }

// CrossedColumns names the columns that make the groups.
func CrossedColumns(names []string) string { return strings.Join(names, " and ") }

// RangeGroup names the range that ends at the bound with an index.
func RangeGroup(bounds []float64, index int) string {
	switch {
	case len(bounds) == 0:
		return "any value"
	case index == 0:
		return "<" + format.Exact(bounds[0])
	case index == len(bounds):
		return ">=" + format.Exact(bounds[index-1])
	}
	return format.Exact(bounds[index-1]) + " to <" + format.Exact(bounds[index])
}

func groupFlag(column, suffix string) string {
	return Argument(FlagGroup) + " " + format.ShellQuote(column+suffix)
}

// UnknownBins is the error for what follows the colon in COL:N or COL:day.
func UnknownBins(column, suffix string, maxRanges int) *Error {
	return &Error{
		Cause: fmt.Sprintf("%q is neither a number of ranges from 2 to %s nor a period", suffix, format.Count(maxRanges)),
		Remedy: fmt.Sprintf("Use %s for four ranges of a number, or :hour, :day, :week or :month for times.",
			groupFlag(column, ":4")),
	}
}

// RangesNeedNumbers is the error for COL:N on text or times.
func RangesNeedNumbers(column ColumnRef, holdsTimes bool) *Error {
	fault := &Error{
		Cause:  fmt.Sprintf("ranges need numbers, and it holds text (%s)", column.Examples()),
		Remedy: fmt.Sprintf("Use %s for a group for each value.", groupFlag(column.FlagValue(), "")),
	}
	if holdsTimes {
		fault.Cause = "ranges need numbers, and it holds times"
		fault.Remedy = fmt.Sprintf("Use %s, or :hour, :week or :month.", groupFlag(column.FlagValue(), ":day"))
	}
	return fault
}

// PeriodsNeedTimes is the error for COL:day on anything but times.
func PeriodsNeedTimes(column ColumnRef, period model.Period, holdsNumbers bool) *Error {
	remedy := groupFlag(column.FlagValue(), "") + " for a group for each value"
	if holdsNumbers {
		remedy = groupFlag(column.FlagValue(), ":4") + " for four ranges"
	}
	return &Error{
		Cause: fmt.Sprintf("%ss need dates or times such as 2026-03-01 or 2026-03-01T14:30, and it holds %s",
			period, column.Examples()),
		Remedy: "Write them in that form, or use " + remedy + ".",
	}
}

// GroupsAreTheTruth is the error for grouping by the column that would otherwise be the truth.
func GroupsAreTheTruth(column ColumnRef) *Error {
	return &Error{
		Cause: groupFlag(column.FlagValue(), "") + " names the column that looks like the true labels, " +
			"so each group would have only one class",
		Remedy: fmt.Sprintf("Give %s another column or, if the truth is elsewhere, name it with %s COL",
			Argument(FlagGroup), Argument(FlagLabel)),
	}
}

// NoGroupsBesideGroups is the error for turning groups off and naming a column too.
func NoGroupsBesideGroups() *Error {
	return &Error{Cause: groupFlag(NoColumn, "") + " cannot be crossed with a column", Remedy: "Give one or the other."}
}
