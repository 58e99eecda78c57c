package tabs

import (
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/model/slicing"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

func (t *sliceList) Draw(area canvas.Area) {
	panel := widget.Panel{Title: "Where the model fails"}
	switch view := t.session.View; {
	case view.Data.Task != model.Binary:
		panel.Title += " on " + view.Class
	case len(t.session.Models) > 1:
		panel.Title = "Where " + view.Data.Name + " fails"
	}
	switch {
	case t.isStopped:
		drawPlaceholder(panel.Draw(area), "The search was stopped. Press enter to start it again.")
	case t.current == nil:
		t.drawProgress(panel.Draw(area))
	case t.current.err != nil:
		panel.Draw(area).Paragraph(0, t.current.err.Error(), theme.Warning.Style())
	case t.Slices() == nil:
		t.drawNothingFound(area, panel)
	default:
		panel.Aside = format.Count(len(t.Slices())) + " of " + format.Count(t.current.Candidates) + " tested"
		list := t.list.in(area)
		inside := panel.Draw(list)
		t.drawList(inside)
		note := " " + message.SliceSharesOverlap + " "
		if len(t.Slices()) > 1 && t.session.View.Data.HasScores && inside.H < list.H && len(note) <= inside.W {
			list.Right(list.W-2, list.H-1, note, theme.Muted.Style())
		}
		sentence := t.Slices()[t.cursor.At].Sentence(t.countsOf(t.cursor.At))
		t.sentence.in(area).Inset(2, 0).Paragraph(0, sentence, theme.Plain.Style())
		t.curve.draw(area, t.panels.drawCurve)
		t.scores.draw(area, t.panels.drawScores)
	}
}

// drawNothingFound says what was searched, over the curve and the scores of all the rows.
func (t *sliceList) drawNothingFound(area canvas.Area, panel widget.Panel) {
	const borders, textWidth = 2, 72
	search := t.current
	width, _ := widget.PanelInside(area.W, area.H)
	top, below := area.SplitTop(max(len(area.Theme().Wrap(search.Summary(), width)), 2) + borders)
	if search.whole == nil || below.H < minSlicePanelHeight {
		inside := panel.Draw(area)
		drawPlaceholder(inside.Inset(max(inside.W-textWidth, 0)/2, 0), search.Summary())
		return
	}
	panel.Draw(top).Paragraph(0, search.Summary(), theme.Plain.Style())
	series := t.session.SeriesOf(search.whole)
	if below.W >= minWidthForSliceScores {
		var scores canvas.Area
		below, scores = below.SplitLeft(below.W / 2)
		scoresPanel{series: series, slideTo: t.session.SlideTo}.draw(scores)
	}
	inside := widget.Panel{Title: prCurveTitle, Aside: "all rows"}.Draw(below)
	markers := plot.Markers(plot.PrecisionRecall, []session.Series{series})
	plotted := search.curve.Draw(inside, markers, chart.Band{To: 1, Shade: theme.AccentShade})
	labelCurve(search.curve, series, plotted.W)
}

func (t *sliceList) drawProgress(area canvas.Area) {
	const barWidth = 40
	stage := "Searching the columns, alone and in pairs"
	if t.progress.IsReading() {
		stage = "Reading the file's other columns"
	}
	middle := area.H / 2
	area.Centre(middle-1, stage, theme.Plain.Style())
	widget.Bar(area.Sub(max(area.W-barWidth, 0)/2, middle, barWidth, 1), t.progress.Share(), theme.Accent)
	area.Centre(middle+1, "The other tabs work meanwhile.", theme.Muted.Style())
}

func (t *sliceList) drawList(area canvas.Area) {
	// A narrow table drops these columns from the last.
	const (
		always = iota
		rowCount
		detail
		bar
	)
	data := t.session.View.Data
	// A regression is set against the baseline, and any other slice against the rest.
	contrast := "Rest"
	if slices.ContainsFunc(t.Slices(), func(s *slicing.Slice) bool { return s.Baseline != nil }) {
		contrast = "Versus"
	}
	columns := []widget.Column{
		{Title: "Slice", Kind: widget.NameColumn},
		{Title: "Rows", DropOrder: rowCount},
		{Title: "Problem", Kind: widget.TextColumn},
		{Title: "Here"},
		{Title: contrast},
	}
	if data.HasScores {
		columns = append(columns, widget.Column{Title: "Holds", DropOrder: detail},
			widget.Column{Title: "Lost AP"}, widget.Column{Kind: widget.BarColumn, DropOrder: bar})
	} else {
		title := eval.PrimaryMetric(data).ShortName + " here, " + strings.ToLower(contrast)
		columns = append(columns, widget.Column{Title: title, DropOrder: detail})
	}
	var rows []widget.Row
	from, to := t.cursor.Visible()
	for index := from; index < to; index++ {
		rows = append(rows, widget.Row{
			Cells: t.cellsOf(index, area.W), IsSelected: index == t.cursor.At, OnClick: func() { t.cursor.At = index },
		})
	}
	widget.Table(area, columns, rows)
}

func (t *sliceList) cellsOf(index, tableWidth int) []widget.Cell {
	const widthForFullNames = 84
	slice := t.current.Slices[index]
	colour, side, sizeOfSide := theme.FP, "negatives", metrics.Confusion.Negatives
	if slice.IsOfPositives {
		colour, side, sizeOfSide = theme.FN, "positives", metrics.Confusion.Positives
	}
	here, contrast := t.countsOf(index)
	metric := slice.Metric()
	name := metric.Name
	if metric == eval.Recall && tableWidth < widthForFullNames {
		name = "TPR"
	}
	cells := []widget.Cell{
		textCell(slice.Name()),
		countCell(slice.Subset.Size()),
		{Text: slice.Problem(), Colour: colour},
		textCell(name + " " + format.Metric(metric.OfCounts(here))),
		mutedCell(format.Metric(metric.OfCounts(contrast))),
	}
	if !t.session.View.Data.HasScores {
		return append(cells, textCell(format.Metric(slice.Here.Primary())+", "+format.Metric(slice.Contrast().Primary())))
	}
	held := sizeOfSide(slice.Here.Counts) / (sizeOfSide(slice.Here.Counts) + sizeOfSide(slice.Rest.Counts))
	return append(cells, mutedCell(format.Percent(held)+" of "+side),
		textCell(format.Percent(slice.LostShare)), widget.Cell{Share: slice.LostShare, Colour: colour})
}
