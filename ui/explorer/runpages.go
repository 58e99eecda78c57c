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
	"scorelens/ui/tabs"
)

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
			plotChoice(plotLabels[plot.PrecisionRecall], plot.PrecisionRecall, plotted),
			plotChoice("Metrics at each cut-off", plot.ByThreshold, plotted),
		},
		reports, summaries,
		[]exportChoice{
			table("Table of cut-offs", "the metrics at each k", export.Curve),
			table("The relevant items' ranks", "what each adds to AP and loses", export.Ranks),
			table("All rows", "the file's columns, rank, grade and cost", export.Rows),
		})
}
