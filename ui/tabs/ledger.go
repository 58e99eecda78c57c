package tabs

import (
	"fmt"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// precisionBarTitle heads a bar of a positive's precision. The filled part is
// what the positive adds to AP, and the rest is what it loses.
const precisionBarTitle = "Added / lost"

// drawLedger lists what the positives on either side of the threshold add to AP.
// Tied positives are one step, and share a line.
func (t *threshold) drawLedger(area canvas.Area) {
	view := t.session.View
	ranking := view.Ranking
	panel := widget.Panel{
		Title: "What each " + t.terms().Positive + " adds to AP", IsHighlighted: t.host.IsHighlighted(TablePart),
	}
	switch {
	case ranking.TotalPositives() == 0:
		drawPlaceholder(panel.Draw(area), "There are no "+t.terms().Positive+"s, so AP is undefined.")
		return
	case ranking.Positives.Len() == 0:
		drawPlaceholder(panel.Draw(area), noPositiveIsRanked(view)+", so AP is 0.")
		return
	}
	cut := t.session.Cut()
	panel.Aside = fmt.Sprintf("%s of %s so far",
		format.Metric(ranking.Earned(cut)), format.Metric(view.Of(eval.AveragePrecision)))
	divider := "↑ flagged: " + message.Flagged(view.Data, t.session.Threshold())
	if view.Data.Task == model.Detection {
		divider = "↑ " + message.ConfidenceAtLeast(t.session.Threshold())
	}
	if t.session.Series().UsesPredictions {
		panel.Aside = format.Metric(view.Of(eval.AveragePrecision)) + " in all"
		divider = "↑ about as many rows as the predictions flag"
	}
	inside := panel.Draw(area)
	if t.endsInUnranked() && inside.H > 3 {
		var last canvas.Area
		inside, last = inside.SplitBottom(1)
		drawUnranked(last, view)
	}

	above, below := stepsAround(ranking, cut, inside.H-2)
	var rows []widget.Row
	for _, step := range above {
		rows = append(rows, t.ledgerRow(step, cut))
	}
	rows = append(rows, widget.Row{Divider: divider})
	for _, step := range below {
		rows = append(rows, t.ledgerRow(step, cut))
	}
	widget.Table(inside, ledgerColumns(ranking, t.terms(), inside.W), rows)
}

// endsInUnranked reports whether the ledger has a last line for the positives that were never put forward.
func (t *threshold) endsInUnranked() bool {
	view := t.session.View
	return !view.Data.Task.HasTrueNegatives() && view.Ranking.UnrankedLen(true) > 0
}

func drawUnranked(line canvas.Area, view *session.View) {
	ranking := view.Ranking
	missed := format.Plural(ranking.UnrankedLen(true), message.TermsOf(view.Data.Task).Positive)
	loss := format.Fraction(float64(ranking.UnrankedLen(true)), ranking.TotalPositives()) +
		" = " + format.Metric(ranking.LostToUnranked())
	line.Text(tableMargin, 0, missed+" never found: "+loss+" of AP is lost at any threshold", theme.FN.Style())
}

// ledgerColumns are as wide as the last rank needs, so that they do not shift as
// the threshold moves.
func ledgerColumns(ranking *metrics.Ranking, terms message.Terms, width int) []widget.Column {
	all := ranking.Confusion(ranking.FlagAll())
	rankWidth := len(format.CompactCount(all.Flagged()))
	precisionWidth := len(format.Fraction(all.TP, all.Flagged())) + len(" = 0.000")
	return []widget.Column{
		{Title: "Rank", MinWidth: rankWidth},
		{Title: capitalised(terms.Score), Kind: widget.ScoreColumn, MinWidth: min(6, 2+rankWidth), DropOrder: 1},
		{Title: eval.Precision.Name, MinWidth: min(precisionWidth, width/3)},
		{Title: "× 1/" + format.CompactCount(ranking.TotalPositives()), MinWidth: 6},
		{Title: "AP so far"},
		{Title: precisionBarTitle, Kind: widget.BarColumn, DropOrder: 2},
	}
}

// stepsAround returns at most n steps, about half of them on each side of a cut.
func stepsAround(ranking *metrics.Ranking, cut metrics.Cut, n int) (above, below []metrics.Step) {
	top, bottom := cut.Pos, cut.Pos // the positives from top to bottom-1 are taken
	for range n {
		hasMoreBelow := bottom < ranking.Positives.Len()
		switch {
		case top > 0 && (len(above) <= len(below) || !hasMoreBelow):
			step := ranking.StepOf(top - 1)
			above = append(above, step)
			top = step.Above.Pos
		case hasMoreBelow:
			step := ranking.StepOf(bottom)
			below = append(below, step)
			bottom = step.Through.Pos
		}
	}
	slices.Reverse(above)
	return above, below
}

func (t *threshold) ledgerRow(step metrics.Step, cut metrics.Cut) widget.Row {
	view := t.session.View
	ranking := view.Ranking
	counts := ranking.Confusion(step.Through)
	positives := ranking.PositivesIn(step)
	adds := format.Signed(ranking.ShareOf(step, positives).Adds)
	if positives != 1 {
		adds = "× " + format.CompactCount(positives) + " = " + adds
	}
	usesPredictions := t.session.Series().UsesPredictions
	barColour := theme.TP
	switch {
	case usesPredictions:
		barColour = noOutcomeColour
	case step.Through.Pos > cut.Pos:
		barColour = theme.FN
	}
	row := widget.Row{
		IsSelected: step.Through.Pos == cut.Pos && !usesPredictions,
		OnClick:    func() { t.session.SetCut(step.Through) },
		Cells: []widget.Cell{
			countCell(counts.Flagged()),
			textCell(view.FormatScore(ranking.Positives.Score(step.Above.Pos))),
			textCell(format.Fraction(counts.TP, counts.Flagged()) + " = " + format.Metric(counts.Precision())),
			textCell(adds),
			metricCell(ranking.Earned(step.Through)),
			{Share: counts.Precision(), Colour: barColour},
		},
	}
	if run := view.Data.Run; run != nil { // the ranking's own scores are the ranks
		row.Cells[1].Text = session.FormatResultScore(run, ranking.Positives.Row(step.Above.Pos))
	}
	if row.IsSelected {
		row.Colour = theme.Highlight
	}
	return row
}
