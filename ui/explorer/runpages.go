package explorer

import (
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/export"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

var runTerms = []dialog.Entry{
	{Term: "Terms", IsHeading: true},
	{Term: "cut-off, k", Text: "how many of each query's results are flagged, from the top"},
	{Term: "grade", Text: "how relevant the judgements say that an item is"},
	{Term: "unjudged", Text: "not in the judgements, and so counted as not relevant"},
	{Term: "=", Text: "marks a rank whose score ties with its neighbour's"},
	{Term: "ranked low", Text: "the AP lost because relevant items stand below others; a better ranker would win it back"},
	{Term: "not found", Text: "the AP lost because relevant items were never retrieved; no ranker would win it back"},
	{Term: "mean curve", Text: "each query's precision at a recall, averaged over the queries; its area is MAP"},
	{Term: "AP@k", Text: message.CappedAPRemark},
	{Term: "95% CI", Text: "the confidence interval: where the mean would likely fall, given far more such queries"},
}

// runHelp is [Explorer.Help] for search results.
func (e *Explorer) runHelp(rootActions []keys.Action) []dialog.Entry {
	return slices.Concat(
		dialog.KeyList("The cut-off, on every tab", e.cutoffActions()),
		dialog.KeyList("The "+e.tab().Name()+" tab", e.tab().Actions()),
		dialog.KeyList("Everywhere", slices.Concat(e.focusActions(), e.otherActions(), rootActions)),
		runTerms, metricGlossary(append(eval.QueryMetrics(), eval.Precision, eval.Recall)), tips)
}

// runIntervalEntries lists the means over all the queries, even with one in view.
func (e *Explorer) runIntervalEntries() []dialog.Entry {
	result := e.session.Result()
	entries := []dialog.Entry{{Term: "Means over " + message.Queries(len(result.Groups)), IsHeading: true}}
	for _, m := range eval.QueryMetrics() {
		text := format.Metric(result.Of(m))
		if interval := result.Interval(m); interval.IsDefined() {
			text += "  95% CI " + format.Interval(interval)
		}
		entries = append(entries, dialog.Entry{Term: m.NameIn(result), Text: text})
	}
	return append(entries, dialog.Entry{Text: "The intervals are Student's, and take the queries to be independent."})
}

// runExportChoices lists what can be exported of search results, starting with what the tab shows.
func (e *Explorer) runExportChoices(series []session.Series) (choices []exportChoice) {
	plotted := series
	switch tab := e.tab().(type) {
	case tabs.RowLister:
		outcome, search := tab.Selection()
		rows := export.Export{Table: export.Rows, Only: &outcome, Search: session.Search(search)}
		name := outcome.String()
		choices = append(choices, tableChoice("These "+name+" rows", "CSV, by query", strings.ToLower(name), series, rows))
	case tabs.Plotter:
		_, plotted = tab.Plot()
	}
	table := func(label, detail string, table export.Table) exportChoice {
		return tableChoice(label, "CSV: "+detail, string(table), series, export.Export{Table: table})
	}
	summaries := e.summaryChoices()
	for i, choice := range summaries {
		summaries[i].label = strings.NewReplacer("groups", "queries", "models", "runs").Replace(choice.label)
		summaries[i].detail = "CSV: the metrics of each"
	}
	reports := e.reportChoices()
	for i, choice := range reports {
		fileFormat, _, _ := strings.Cut(choice.detail, ":")
		reports[i].detail = fileFormat
	}
	return slices.Concat(choices,
		[]exportChoice{
			plotChoice("Precision vs recall", plot.PrecisionRecall, plotted),
			plotChoice("Metrics at each cut-off", plot.ByThreshold, plotted),
		},
		reports, summaries,
		[]exportChoice{
			table("Table of cut-offs", "the metrics at each k", export.Curve),
			table("The relevant items' ranks", "what each adds to AP and loses", export.Ranks),
			table("All rows", "the file's columns, rank, grade and cost", export.Rows),
		})
}
