package explorer

import (
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/ui/dialog"
	"scorelens/ui/tabs"
)

// terms explains the words on screen that are not metrics.
var terms = []dialog.Entry{
	{Term: "Terms", IsHeading: true},
	{Term: "positive", Text: "a row of the class that the model should find; every other row is a negative"},
	{Term: "threshold", Text: "the score from which a row is predicted positive"},
	{Term: "flagged", Text: "scoring at least the threshold, and so predicted positive"},
	{Term: "rank", Text: "how many rows score at least as much; = marks a tie"},
	{Term: "tuned", Text: "picked by a rule on these same rows, so that new rows are likely to do worse at the threshold"},
	{Term: "adds, loses", Text: "each of P positives can add at most 1/P to AP, and loses the part that it does not add"},
	{Term: "line", Text: "where the row is in the file"},
	{Term: "95% CI", Text: "the confidence interval: where the metric would likely fall, given far more such rows"},
	{Term: "baseline", Text: "the model that the others are compared with"},
	{Term: "slice", Text: "the rows that share some values of the other columns"},
	{Term: "what-if", Text: "an edit to the ranking or the labels, which changes the screen and never the file"},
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
	{Term: "never found", Text: "an object that no detection of its class matches, at any confidence"},
	{Term: "taken for other", Text: "never found, and under a detection of another class, at any confidence"},
	{Term: "one-sided", Text: "an image that only the detections or only the truth has"},
	{Term: "adds, loses", Text: "each of P objects can add at most 1/P to AP, and loses the part that it does not add"},
	{Term: "tuned", Text: "picked by a rule on these same images, so that new ones are likely to do worse"},
	{Term: "95% CI", Text: "the confidence interval: where the metric would likely fall, given far more such images"},
}

var runTerms = []dialog.Entry{
	{Term: "Terms", IsHeading: true},
	{Term: "cut-off, k", Text: "how many of each query's results are flagged, from the top"},
	{Term: "grade", Text: "how relevant the judgements say that an item is"},
	{Term: "unjudged", Text: "not in the judgements, and so counted as not relevant"},
	{Term: "=", Text: "marks a rank whose score ties with its neighbour's"},
	{Term: "ranked low", Text: "the AP lost because relevant items stand below others; a better ranker would win it back"},
	{Term: "not found", Text: "the AP lost because relevant items were never retrieved; no ranker would win it back"},
	{Term: "mean curve", Text: "each query's precision at a recall, averaged over the queries; its area is MAP"},
	{Term: "95% CI", Text: "the confidence interval: where the mean would likely fall, given far more such queries"},
}

// classSummaries explain the metrics over all the classes.
var classSummaries = []dialog.Entry{
	{Term: "Over all the classes", IsHeading: true},
	{Term: "macro", Text: "the plain mean of the classes' values"},
	{Term: "weighted", Text: "their mean, weighted by each one's positives"},
	{Term: "micro", Text: "the value of every (row, class) pair, pooled"},
}

// runSummaries explain the metrics over all the queries.
var runSummaries = []dialog.Entry{
	{Term: "Over all the queries", IsHeading: true},
	{Term: "MAP ↑", Text: "the mean of the queries' average precisions"},
	{Term: "@k", Text: "of each query's first k results: P@10 is the precision of the first 10"},
	{Term: "AP@k ↑", Text: message.CappedAPRemark},
}

// summariesOf explains the metrics that sum up a task's classes or queries.
func summariesOf(task model.Task) []dialog.Entry {
	switch task {
	case model.Retrieval:
		return runSummaries
	case model.Multiclass, model.Multilabel:
		return classSummaries
	}
	return nil
}

// vocabularyOf lists a task's terms and metrics.
func vocabularyOf(task model.Task) ([]dialog.Entry, []*eval.Metric) {
	switch task {
	case model.Retrieval:
		return runTerms, append(eval.QueryMetrics(), eval.Precision, eval.Recall)
	case model.Detection:
		return detectionTerms,
			eval.MetricsOf(task, eval.KindCOCO, eval.KindRanking, eval.KindArea, eval.KindCount, eval.KindThreshold)
	}
	return terms, eval.MetricsOf(task)
}

// showGlossary starts with the metric under the cursor, the header's means and the tab's other metrics.
func (e *Explorer) showGlossary() {
	task := e.session.View.Data.Task
	taskTerms, unlisted := vocabularyOf(task)
	section := func(heading string, metrics ...*eval.Metric) (entries []dialog.Entry) {
		for _, metric := range metrics {
			if at := slices.Index(unlisted, metric); at >= 0 {
				unlisted = slices.Delete(unlisted, at, at+1)
				entries = append(entries, definitionOf(metric))
			}
		}
		if entries == nil {
			return nil
		}
		return slices.Insert(entries, 0, dialog.Entry{Term: heading, IsHeading: true})
	}
	var selected []dialog.Entry
	if tab, selectsMetric := e.tab().(tabs.MetricSelector); selectsMetric {
		selected = section("Selected", tab.SelectedMetric())
	}
	onTab := section("On the "+e.tab().Name()+" tab", tabs.MetricsOn(e.tab())...)
	others := section("Other metrics", slices.Clone(unlisted)...)
	e.host.Open(dialog.NewSearchPage(e.host.Theme(), "Glossary (↑ higher is better, ↓ lower is better)",
		"type a metric or a term", slices.Concat(selected, summariesOf(task), onTab, taskTerms, others)))
}

func definitionOf(metric *eval.Metric) dialog.Entry {
	arrows := map[eval.Direction]string{eval.Higher: " ↑", eval.Lower: " ↓"}
	text := metric.Help
	// A short name needs explaining unless it is a part of the full one.
	if !strings.Contains(metric.Name, strings.TrimSuffix(metric.ShortName, ".")) {
		text = metric.ShortName + ": " + text
	}
	return dialog.Entry{Term: metric.Name + arrows[metric.Better], Text: text}
}
