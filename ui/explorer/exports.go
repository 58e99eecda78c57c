package explorer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/model/slicing"
	"scorelens/ui/dialog"
	"scorelens/ui/export"
	"scorelens/ui/output"
	"scorelens/ui/plotfile"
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
		outcome, search := tab.Selection()
		rows := export.Export{Table: export.Rows, Only: &outcome, Search: session.Search(search)}
		rows.Cell = tab.Cell()
		name := outcome.String()
		detail := "CSV, by score"
		view := e.session.View
		if !outcome.IsFlagged() && view.Ranking.UnrankedLen(outcome.IsPositive()) > 0 && view.Data.Boxes == nil {
			detail = "CSV: those that have a score"
		}
		choices = append(choices, tableChoice("These "+name+" rows", detail, strings.ToLower(name), series, rows))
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

func (e *Explorer) offerExports() {
	var items []dialog.Item
	for _, choice := range e.exportChoices() {
		name := choice.fileName(e.session.View)
		items = append(items, dialog.Item{Label: choice.label, Detail: choice.detail, Do: func() {
			e.host.Close()
			e.askForPath(choice, name)
		}})
	}
	e.host.Open(dialog.NewMenu(e.host.Theme(), "Export", items))
}

// fileName suggests a name from the input's, the group and the choice.
func (c exportChoice) fileName(view *session.View) string {
	stem, _, _ := strings.Cut(filepath.Base(view.Data.Origin.File), ".")
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	if c.flips == nil && !c.isOfAllGroups { // flips are of every group
		stem += " " + view.Group
	}
	words := strings.FieldsFunc(stem, isSeparator)
	if slices.ContainsFunc(c.series, func(series session.Series) bool { return series.View.IsEdited() }) {
		words = append(words, "what-if")
	}
	return strings.Join(append(words, c.suffix), "-")
}

// writer returns what writes the export, or an error if the path does not suit it.
func (c exportChoice) writer(path string) (func(context.Context, io.Writer) error, error) {
	if c.table != nil {
		return func(ctx context.Context, w io.Writer) error { return c.table(ctx, w, output.MayBeShown(w)) }, nil
	}
	if c.report != nil {
		as, err := report.FormatOf(path)
		return func(ctx context.Context, w io.Writer) error { return c.report(ctx, w, as) }, err
	}
	fileFormat, err := plotfile.FormatOf(path)
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, w io.Writer) error {
		p, err := c.plot()
		if err != nil {
			return err
		}
		return plotfile.Write(w, p, fileFormat)
	}, nil
}

func (e *Explorer) askForPath(choice exportChoice, suggestion string) {
	folder, _ := os.Getwd()
	help := "The file to write, in " + folder + " unless you give a folder."
	if choice.plot != nil {
		help += " End it with .png, .svg or .pdf."
	}
	e.host.Open(dialog.NewPrompt(e.host.Theme(), "Export: "+choice.label, help, suggestion, func(path string) error {
		return e.exportTo(dialog.ExpandHome(strings.TrimSpace(path)), choice)
	}))
}

// exportTo checks a path, and starts the export. It asks before replacing a file.
func (e *Explorer) exportTo(path string, choice exportChoice) error {
	if path == "" {
		return errors.New("type a name for the file")
	}
	exists, err := output.CheckDestination(path, e.source.Protected)
	if err != nil {
		return err
	}
	write, err := choice.writer(path)
	if err != nil {
		return err
	}
	if !exists {
		e.startExport(path, choice, write)
		return nil
	}
	menu := dialog.NewMenu(e.host.Theme(), "Replace it?", []dialog.Item{
		{Label: "No, choose another name", Do: e.host.Close},
		{Label: "Yes, replace it", Do: func() { e.startExport(path, choice, write) }},
	})
	menu.Intro = path + " already exists."
	e.host.Open(menu)
	return nil
}

func (e *Explorer) startExport(path string, choice exportChoice, write func(context.Context, io.Writer) error) {
	e.ignoreExport(path)
	e.host.CloseAll()
	e.host.Inform("Writing " + path + "…")
	e.Jobs().GoWrite(func(ctx context.Context) func() {
		err := output.Save(path, e.source.Protected, func(w io.Writer) error { return write(ctx, w) })
		return func() {
			if err != nil {
				e.host.Inform("")
				e.ShowPage("Nothing was exported", []dialog.Entry{{Text: err.Error()}})
				return
			}
			if choice.flips != nil {
				e.session.MarkExported(choice.flips)
			}
			e.host.Inform("Wrote " + path)
		}
	})
}
