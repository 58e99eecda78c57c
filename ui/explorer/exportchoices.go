package explorer

import (
	"context"
	"io"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/model/slicing"
	"scorelens/ui/export"
	"scorelens/ui/report"
	"scorelens/ui/tabs"
)

// exportChoice is a line of the export menu. It has a table, a plot or a report.
type exportChoice struct {
	label, detail string
	suffix        string           // ends the suggested file name
	series        []session.Series // what is exported; nil if it is the whole model

	table func(ctx context.Context, w io.Writer, mayBeShown bool) error
	plot  func() (plot.Plot, error)
	// report is given the format that the file's name asks for.
	report func(ctx context.Context, w io.Writer, as report.Format) error
	flips  []session.Flip // that the table holds

	isOfAllGroups bool // whichever is in view
}

func tableChoice(label, detail, name string, series []session.Series, table export.Export) exportChoice {
	table.Series = series
	write := func(ctx context.Context, w io.Writer, mayBeShown bool) error {
		table.MayBeShown = mayBeShown
		return table.Write(ctx, w)
	}
	return exportChoice{label: label, detail: detail, suffix: name + ".csv", series: series, table: write}
}

// rowsChoice exports the rows that a tab lists.
func rowsChoice(tab tabs.RowLister, detail string, series []session.Series) exportChoice {
	outcome, search := tab.Selection()
	rows := export.Export{Table: export.Rows, Only: &outcome, Search: session.Search(search), Cell: tab.Cell()}
	name := outcome.String()
	return tableChoice("These "+name+" rows", detail, strings.ToLower(name), series, rows)
}

func slicesChoice(found []*slicing.Slice) exportChoice {
	return exportChoice{
		label: "These slices", detail: "CSV, at the first threshold", suffix: "slices.csv",
		table: func(_ context.Context, w io.Writer, mayBeShown bool) error {
			return export.WriteSlices(w, found, mayBeShown)
		},
	}
}

// plotLabels name the plots that a tab can show.
var plotLabels = map[plot.Kind]string{
	plot.PrecisionRecall: "Precision vs recall",
	plot.ROC:             "ROC curve",
	plot.ByThreshold:     "Metrics by threshold",
	plot.Scores:          "Histogram of scores",
	plot.Calibration:     "Calibration curve",
	plot.Gain:            "Gain curve",
	plot.Cost:            "Cost by threshold",
}

func plotChoice(label string, kind plot.Kind, series []session.Series) exportChoice {
	return exportChoice{
		label: label, detail: "PNG, SVG or PDF", suffix: string(kind) + ".png", series: series,
		plot: func() (plot.Plot, error) { return plot.OfSeries(kind, series) },
	}
}

// exportChoices lists what can be exported, starting with any flips and what the tab shows.
func (e *Explorer) exportChoices() (choices []exportChoice) {
	series := []session.Series{e.session.Series()}
	if e.session.View.Data.Run != nil {
		return e.runExportChoices(series)
	}
	if flips := e.session.Flips(); len(flips) > 0 {
		choices = append(choices, flipsChoice(flips))
	}
	if tab, listsRows := e.tab().(tabs.RowLister); listsRows {
		outcome, _ := tab.Selection()
		detail := "CSV, by score"
		view := e.session.View
		if !outcome.IsFlagged() && view.Ranking.UnrankedLen(outcome.IsPositive()) > 0 && view.Data.Boxes == nil {
			detail = "CSV: those that have a score"
		}
		choices = append(choices, rowsChoice(tab, detail, series))
	}
	if tab, listsSlices := e.tab().(tabs.SliceLister); listsSlices && tab.Slices() != nil {
		choices = append(choices, slicesChoice(tab.Slices()))
	}
	if tab, hasPlot := e.tab().(tabs.Plotter); hasPlot {
		if kind, plotted := tab.Plot(); kind != plot.Confusion {
			choices = append(choices, plotChoice(plotLabels[kind], kind, plotted))
		}
	}
	if scope := e.session.ResultInView(); scope.Matrix != nil && series[0].UsesPredictions && !e.session.View.IsEdited() {
		choice := plotChoice("Confusion matrix of all classes", plot.Confusion, nil)
		choice.plot = func() (plot.Plot, error) { return plot.OfClassMatrix(scope), nil }
		choices = append(choices, choice)
	}
	if result := e.session.Result(); result.Data.Task == model.Detection {
		thresholds := e.session.ClassThresholds()
		choice := plotChoice("Confusion matrix of all classes", plot.Confusion, nil)
		choice.plot = func() (plot.Plot, error) { return plot.OfBoxMatrixAt(result, thresholds), nil }
		choices = append(choices, choice)
	}
	matrixLabel := "Confusion matrix"
	if e.session.Result().HasSeveralClasses() {
		matrixLabel += " of this class"
	}
	choices = append(choices, plotChoice(matrixLabel, plot.Confusion, series))
	if e.session.View.Data.HasScores {
		choices = append(choices, plotChoice("The strips of AP", plot.Strips, series))
	}
	choices = slices.Concat(choices, e.reportChoices(), e.summaryChoices())
	if e.session.View.Data.HasScores {
		choices = append(choices,
			tableChoice("The curve", "CSV: the counts at each distinct score", "curve",
				series, export.Export{Table: export.Curve}),
			tableChoice("The "+message.TermsOf(e.session.View.Data.Task).Positive+"s' ranks",
				"CSV: what each adds to AP and loses", "ranks",
				series, export.Export{Table: export.Ranks}))
	}
	return append(choices, tableChoice("All rows", "CSV: each with its outcome and cost", "rows",
		series, export.Export{Table: export.Rows}))
}

// runExportChoices lists what can be exported of search results, starting with what the tab shows.
func (e *Explorer) runExportChoices(series []session.Series) (choices []exportChoice) {
	plotted := series
	switch tab := e.tab().(type) {
	case tabs.RowLister:
		choices = append(choices, rowsChoice(tab, "CSV, by query", series))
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
