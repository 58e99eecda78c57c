package explorer

import (
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

// terms explains the words on screen that are not metrics.
var terms = []dialog.Entry{
	{Term: "Terms", IsHeading: true},
	{Term: "flagged", Text: "scoring at least the threshold, and so predicted positive"},
	{Term: "rank", Text: "how many rows score at least as much; = marks a tie"},
	{Term: "tuned", Text: "picked by a rule on these same rows, so that new rows are likely to do worse at the threshold"},
	{Term: "adds, loses", Text: "each of P positives can add at most 1/P to AP, and loses the part that it does not add"},
	{Term: "line", Text: "where the row is in the file"},
	{Term: "95% CI", Text: "the confidence interval: where the metric would likely fall, given far more such rows"},
	{Term: "macro", Text: "the unweighted mean over the classes"},
}

var detectionTerms = []dialog.Entry{
	{Term: "Terms", IsHeading: true},
	{Term: "object", Text: "a labelled box; a class's objects are its positives"},
	{Term: "detection", Text: "a box that the detector drew; it is flagged if its confidence is at least the threshold"},
	{Term: "IoU", Text: "the area that two boxes share, over the area that they cover; a match needs the header's IoU"},
	{Term: "AP, mAP", Text: "AP is one class's exact area at that IoU; mAP and mAP50 are COCO's, which no key changes"},
	{Term: "duplicate", Text: "a false alarm on an object that a more confident detection has matched"},
	{Term: "wrong class", Text: "a false alarm that would match an object of another class"},
	{Term: "poor box", Text: "a false alarm that overlaps an object by an IoU of 0.1 or more, but too little to match"},
	{Term: "background", Text: "any other false alarm; in the confusion matrix (bg), no object or no detection"},
	{Term: "never found", Text: "an object that no detection matches, at any confidence"},
	{Term: "one-sided", Text: "an image that only the detections or only the truth has"},
	{Term: "adds, loses", Text: "each of P objects can add at most 1/P to AP, and loses the part that it does not add"},
	{Term: "tuned", Text: "picked by a rule on these same images, so that new ones are likely to do worse"},
	{Term: "95% CI", Text: "the confidence interval: where the metric would likely fall, given far more such images"},
}

// glossaryOf defines a classifier's or a detector's terms and metrics.
func glossaryOf(task model.Task) []dialog.Entry {
	if task != model.Detection {
		return slices.Concat(terms, metricGlossary(eval.MetricsOf(task)))
	}
	shown := eval.MetricsOf(task, eval.KindCOCO, eval.KindRanking, eval.KindArea, eval.KindCount, eval.KindThreshold)
	return slices.Concat(detectionTerms, metricGlossary(shown))
}

var tips = []dialog.Entry{
	{},
	{Text: "The mouse works too: click a tab, a line or the curve, drag the slider, or scroll a list. " +
		"For short lessons, run scorelens learn."},
}

// Help lists the keys, with the root's among them, and then the glossary.
func (e *Explorer) Help(rootActions []keys.Action) []dialog.Entry {
	task := e.session.View.Data.Task
	if task == model.Retrieval {
		return e.runHelp(rootActions)
	}
	return slices.Concat(
		dialog.KeyList("The threshold, on every tab", e.frame.thresholdActions()),
		dialog.KeyList("The "+e.tab().Name()+" tab", e.tab().Actions()),
		dialog.KeyList("Everywhere", slices.Concat(e.focusActions(), e.otherActions(), rootActions)),
		glossaryOf(task), tips)
}

// metricGlossary defines some metrics.
func metricGlossary(metrics []*eval.Metric) []dialog.Entry {
	arrows := map[eval.Direction]string{eval.Higher: " ↑", eval.Lower: " ↓"}
	entries := []dialog.Entry{{Term: "Metrics (↑ higher is better, ↓ lower is better)", IsHeading: true}}
	for _, metric := range metrics {
		text := metric.Help
		// A short name needs explaining unless it is a part of the full one.
		if !strings.Contains(metric.Name, strings.TrimSuffix(metric.ShortName, ".")) {
			text = metric.ShortName + ": " + text
		}
		entries = append(entries, dialog.Entry{Term: metric.Name + arrows[metric.Better], Text: text})
	}
	return entries
}
