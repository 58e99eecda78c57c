package message

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// ReadingEntry is a part of how a file was read, such as a role and its columns.
// Its text may have several lines.
type ReadingEntry struct{ Term, Text string }

// Reading lists a dataset's roles, then the evidence for them and the next
// likeliest reading. The columns to name as scores and as predictions are its
// own, or those of all the models in its file.
func Reading(d *model.Dataset, scores []string, predictions ...string) []ReadingEntry {
	const listed = 6
	if d.Run != nil {
		return RunReading(d, scores)
	}
	if d.Boxes != nil {
		return BoxReading(d)
	}
	d = d.AsRead()
	var entries []ReadingEntry
	add := func(term, text string, hasRemark bool, remark string) {
		if hasRemark && text != "" {
			text += remark
		}
		if text != "" {
			entries = append(entries, ReadingEntry{term, text})
		}
	}
	origin := d.Origin
	predictions = slices.DeleteFunc(slices.Clone(predictions), func(name string) bool { return name == "" })
	add("where", AllTests(origin.Where), true, ", in "+format.Count(d.Rows)+" of "+format.Plural(origin.FileRows, "row"))
	add("truth", format.List(origin.Labels, listed), origin.TruthFile != "", " in "+origin.TruthFile)
	if d.Task == model.Binary {
		add("positive", d.Classes[0].Name, origin.Negative != "", ", against "+origin.Negative)
	}
	add("score", format.List(scores, listed), d.LowerIsPositive, ", where lower is positive")
	add("prediction", format.List(predictions, listed), false, "")
	add("models", origin.Models, false, "")
	add("joined by", origin.ID, false, "")
	add("weight", origin.Weight, d.AreCounts, ", as a count of rows")
	add("group", origin.Group, d.Groups != nil && d.Groups.Kind == model.Folds, ", as folds")
	if origin.Split != "" {
		add("held out", HeldOutRows(origin.Split, origin.HeldOut), false, "")
	}
	if d.Clusters != nil {
		add("cluster", origin.Cluster, true, ", "+format.Plural(d.Clusters.Count, "cluster"))
	}
	add("ignored", format.List(origin.Ignored, listed), false, "")
	add("why", strings.Join(origin.Reasons, "\n"), false, "")
	add("runner-up", origin.RunnerUp, false, "")
	return entries
}

// PredictedBy says what decides each row's predicted class in a multiclass task.
func PredictedBy(d *model.Dataset) string {
	switch {
	case !d.HasScores:
		return "the model"
	case d.Predictions != nil:
		return "the file"
	case d.LowerIsPositive:
		return "the lowest score"
	}
	return "the highest score"
}

// Weighting says which rows are held out and how they are weighted, in words that follow their number.
func Weighting(d *model.Dataset) string {
	d = d.AsRead()
	text := ""
	if d.Origin.Split != "" {
		text = " where " + HeldOutRows(d.Origin.Split, d.Origin.HeldOut)
	}
	switch {
	case d.Weights == nil:
		return text
	case d.AreCounts:
		return text + ", counted by " + d.Origin.Weight
	}
	return text + ", weighted by " + d.Origin.Weight
}

// FilePredictions names what is counted where a file has scores, and predictions
// that follow from no threshold.
const FilePredictions = "the file's own predictions"

// Flagged says which rows a threshold flags: "score ≥ 0.5".
func Flagged(d *model.Dataset, threshold float64) string {
	switch {
	case !d.HasScores:
		return "the model's own predictions"
	case math.IsNaN(threshold):
		return "nothing"
	case d.Run != nil:
		return FlaggedResults(d.Run, threshold, false)
	case d.IsTypedRanking():
		return "rank ≤ " + format.Exact(d.DisplayScore(threshold))
	case d.LowerIsPositive:
		return "score ≤ " + format.Exact(d.DisplayScore(threshold))
	}
	return "score ≥ " + format.Exact(d.DisplayScore(threshold))
}

// MajorityClass names the larger side of a class against the rest.
func MajorityClass(d *model.Dataset, class string, counts metrics.Confusion) string {
	switch {
	case counts.Positives() > counts.Negatives():
		return class
	case d.Task == model.Binary && d.Origin.Negative != "":
		return d.Origin.Negative
	}
	return "not " + class
}

// Label is "positive" or "negative".
func Label(isPositive bool) string {
	if isPositive {
		return "positive"
	}
	return "negative"
}

// Effect says in a plain sentence what flagging these rows does, by a threshold
// or by predictions. The short form abbreviates large counts.
func Effect(counts metrics.Confusion, isByThreshold, isShort bool) string {
	count, top := format.Count[float64], "the top "
	if isShort {
		count, top = format.ShortCount, ""
	}
	plural := func(n float64, noun string) string { return count(n) + " " + format.Noun(n, noun) }
	subject := "Flagging " + top + count(counts.Flagged())
	switch {
	case !isByThreshold:
		subject = "The model flags " + plural(counts.Flagged(), "row") + " and"
	case counts.Flagged() == 0:
		subject = "Flagging nothing"
	case counts.FN+counts.TN == 0:
		subject = "Flagging every row"
	}
	falseAlarms := plural(counts.FP, "false alarm")
	if counts.FP == 0 {
		falseAlarms = "no false alarms"
	}
	return fmt.Sprintf("%s finds %s of %s, with %s.",
		subject, count(counts.TP), plural(counts.Positives(), "positive"), falseAlarms)
}

// EffectOfPredictions is [Effect] for one of several classes, whose name comes before it.
// It cannot be taken for the top of the class's ranking, which may be other rows.
func EffectOfPredictions(counts metrics.Confusion) string {
	plural := func(n float64, noun string) string { return format.ShortCount(n) + " " + format.Noun(n, noun) }
	return fmt.Sprintf("predicted for %s: %s found, %s, %s missed.", plural(counts.Flagged(), "row"),
		format.ShortCount(counts.TP), plural(counts.FP, "false alarm"), format.ShortCount(counts.FN))
}

// The descriptions of what-if edits.

// Flipped describes changing a row's label.
func Flipped(wasPositive bool) string { return "flipped a " + Label(wasPositive) }

// Removed describes taking a row out.
func Removed(wasPositive bool) string { return "removed a " + Label(wasPositive) }

// Added describes putting a row in.
func Added(isPositive bool) string { return "added a " + Label(isPositive) }

// Moved describes changing a row's score.
func Moved(from, to float64) string {
	return "score " + format.Score(from) + " → " + format.Score(to)
}

// ChangeInAP describes what edits did to AP.
func ChangeInAP(from, to float64) string {
	return fmt.Sprintf("AP %s → %s (%s)", format.Metric(from), format.Metric(to), format.Signed(to-from))
}
