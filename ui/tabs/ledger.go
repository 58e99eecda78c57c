package tabs

import (
	"slices"
	"unicode/utf8"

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

// ledgerLayout is what a ledger of some width has room for.
type ledgerLayout struct {
	columns []widget.Column
	// With showsProducts each line writes out its precision times its step in recall.
	// Otherwise the header has the step, if every line has the same one.
	showsProducts bool
	// With showsRunningShares the bars are on the scale of AP. Otherwise each is a precision.
	showsRunningShares bool
	decimals           shareFormat
	rangesWidth        int // of the panel beside the ledger; 0 for none
}

// drawLedger lists what the positives on either side of the threshold add to AP.
// Tied positives are one step, and share a line.
func (t *threshold) drawLedger(area canvas.Area) {
	view := t.session.View
	ranking := view.Ranking
	panel := widget.Panel{
		Title: "What each " + t.terms().Positive + " adds to AP",
	}
	visible := t.visible()
	shares := visible.of(eval.AveragePrecision, eval.Precision)
	if shares == Absent {
		panel.Title = "Each " + t.terms().Positive
	}
	switch {
	case shares != Shown && ranking.Positives.Len() == 0:
		drawPlaceholder(panel.Draw(area), "No "+t.terms().Positive+" has a rank.")
		return
	case ranking.TotalPositives() == 0:
		drawPlaceholder(panel.Draw(area), t.undefinedAP())
		return
	case ranking.Positives.Len() == 0:
		drawPlaceholder(panel.Draw(area), noPositiveIsRanked(view)+", so AP is 0.")
		return
	}
	cut := t.session.Cut()
	if t.hidesThreshold {
		cut = metrics.Cut{}
	}
	panel.Aside = t.ledgerTotal(shares)
	width, height := widget.PanelInside(area.W, area.H)
	showsUnranked := t.endsInUnranked() && height > 3
	lines := height - 2 // under the header, and beside the divider
	if showsUnranked {
		lines--
	}
	// A few positives get the line of the divider, whose words the slider repeats.
	const shortHeight, fewSteps = 4, 12
	steps := len(view.Outline())
	hasDivider := height != shortHeight || steps <= lines || steps > fewSteps || cut.Pos == 0 ||
		t.session.Series().UsesPredictions
	hasDivider = hasDivider && !t.hidesThreshold
	if height == 3 || !hasDivider { // at 3, a second step takes the divider's line once every positive is flagged
		lines++
	}
	above, below := stepsAround(ranking, cut, lines)
	layout := t.layOutLedger(slices.Concat(above, below), width, height)
	if layout.rangesWidth > 0 {
		var ranges canvas.Area
		area, ranges = area.SplitRight(layout.rangesWidth)
		t.drawRankRanges(ranges)
	}
	inside := panel.Draw(area)
	if showsUnranked && shares == Shown {
		drawUnranked(inside.Line(height-1), view)
	}
	var rows []widget.Row
	for _, step := range above {
		rows = append(rows, t.ledgerRow(step, cut, layout))
	}
	if hasDivider {
		rows = append(rows, widget.Row{Divider: t.ledgerDivider()})
	}
	for _, step := range below {
		rows = append(rows, t.ledgerRow(step, cut, layout))
	}
	visibility := []Visibility{Shown, Shown, visible.of(eval.Precision), shares, shares, shares, shares}
	widget.Table(inside, concealColumns(layout.columns, rows, visibility), rows)
	if !hasDivider && !t.hidesThreshold {
		mark := string(area.Theme().Glyph('▸'))
		area.Inset(1, 0).Text(0, area.H-1, " "+mark+" last flagged ", theme.Muted.Style())
	}
	if layout.showsRunningShares && shares == Shown {
		drawShareLegend(area)
	}
}

// ledgerTotal is AP and, where a threshold divides it, the part that the flagged positives add.
func (t *threshold) ledgerTotal(visibility Visibility) string {
	view := t.session.View
	total := visibility.Text(format.Metric(view.Of(eval.AveragePrecision)))
	switch {
	case visibility == Absent:
		return ""
	case t.dividedSeries().UsesPredictions:
		return total + " in all"
	}
	return visibility.Text(format.Metric(view.Ranking.Earned(t.session.Cut()))) + " of " + total + " so far"
}

func (b base) undefinedAP() string {
	return "There are no " + b.terms().Positive + "s, so AP is undefined."
}

// ledgerDivider labels the line that stands for the threshold.
func (t *threshold) ledgerDivider() string {
	data := t.session.View.Data
	switch {
	case t.session.Series().UsesPredictions:
		return "↑ the top by score; the matrix counts the predictions"
	case data.Task == model.Detection:
		return "↑ " + message.ConfidenceAtLeast(t.session.Threshold())
	}
	return "↑ flagged: " + message.Flagged(data, t.session.Threshold())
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
	text := missed + " never found: " + loss + " of AP is lost"
	if longer := text + " at any threshold"; tableMargin+len(longer) <= line.W {
		text = longer
	}
	line.Text(tableMargin, 0, text, theme.FN.Style())
}

// layOutLedger takes the steps that are shown, and the room inside the panel. The columns
// are as wide as the last rank needs, so that they do not shift as the threshold moves.
func (t *threshold) layOutLedger(shown []metrics.Step, width, height int) (l ledgerLayout) {
	const cellsPerStep, manySteps, minRangesWidth, minRangesHeight = 3, 20, 50, 5
	fitsRanges := func(room int) bool { return room >= minRangesWidth && height >= minRangesHeight }
	view := t.session.View
	ranking := view.Ranking
	var shares []metrics.Share
	for _, step := range shown {
		shares = append(shares, ranking.ShareOf(step, ranking.PositivesIn(step)))
	}
	l.decimals = shareFormatOf(shares)
	all := ranking.Confusion(ranking.FlagAll())
	rankWidth := len(format.CompactCount(all.Flagged()))
	rank := widget.Column{Title: "Rank", MinWidth: max(rankWidth, len("Rank"))}
	score := widget.Column{
		Title: capitalised(t.terms().Score), Kind: widget.ScoreColumn, DropOrder: 1,
		MinWidth: max(min(9, 1+rankWidth), len(t.terms().Score)),
	}
	precision := widget.Column{
		Title: eval.Precision.Name, MinWidth: min(len(format.Fraction(all.TP, all.Flagged()))+len(" = 0.000"), width/3),
	}
	total := format.CompactCount(ranking.TotalPositives())
	adds := widget.Column{Title: "× 1/" + total, MinWidth: max(len("x 1/"+total), len("+0.000"))}
	soFar := widget.Column{Title: "AP so far", MinWidth: len("AP so far")}

	isUneven := func(step metrics.Step) bool { return ranking.PositivesIn(step) != 1 }
	if slices.ContainsFunc(shown, isUneven) || slices.ContainsFunc(view.Outline(), isUneven) {
		adds.Title = "Adds"
		product := widget.Column{Title: adds.Title}
		for _, step := range append(shown, view.Outline()[len(view.Outline())-1]) {
			product.MinWidth = max(product.MinWidth, utf8.RuneCountInString(formatProduct(ranking, step)))
		}
		// On a long ranking, the ranges of ranks tell more than the products.
		crowdsOutRanges := len(view.Outline()) > manySteps &&
			fitsRanges(width-tableWidth(rank, score, precision, adds, soFar)) &&
			!fitsRanges(width-tableWidth(rank, score, precision, product, soFar))
		l.showsProducts = tableWidth(rank, precision, product, soFar) <= width && !crowdsOutRanges
		if l.showsProducts {
			adds = product
		}
	}
	l.columns = []widget.Column{rank, score, precision, adds, soFar}
	loses := widget.Column{Title: "Loses", MinWidth: len("0.0001"), DropOrder: 2}
	bar := widget.Column{Title: precisionBarTitle, Kind: widget.BarColumn, DropOrder: 3}

	room := width - tableWidth(l.columns...)
	barWidth := room - loses.MinWidth - 2*tableGap
	const slack = 2 // for scores and shares that have more digits than most
	switch {
	case barWidth >= max(cellsPerStep*len(view.Outline()), len(shareBarTitle)):
		l.showsRunningShares = true
		bar.Title = shareBarTitle
		if longer := shareBarTitle + ": added from 0 up, lost from 1 down"; len(longer) <= barWidth {
			bar.Title = longer
		}
	case fitsRanges(room) && !t.hidesThreshold && t.visible().of(eval.AveragePrecision, eval.Precision) != Absent:
		l.rangesWidth = room - slack
		return l
	}
	l.columns = append(l.columns, loses, bar)
	return l
}

// tableWidth is the width of a table whose columns all have their least width.
func tableWidth(columns ...widget.Column) int {
	width := tableMargin - tableGap
	for _, column := range columns {
		width += column.MinWidth + tableGap
	}
	return width
}

// formatProduct writes out what a step adds to AP: its precision times its step in recall.
func formatProduct(ranking *metrics.Ranking, step metrics.Step) string {
	positives := ranking.PositivesIn(step)
	return format.Metric(ranking.Confusion(step.Through).Precision()) + " × " +
		format.Fraction(positives, ranking.TotalPositives()) + " = " + format.Signed(ranking.ShareOf(step, positives).Adds)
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

func (t *threshold) ledgerRow(step metrics.Step, cut metrics.Cut, layout ledgerLayout) widget.Row {
	view := t.session.View
	ranking := view.Ranking
	counts := ranking.Confusion(step.Through)
	share := ranking.ShareOf(step, ranking.PositivesIn(step))
	adds := layout.decimals.adds(share)
	if layout.showsProducts {
		adds = formatProduct(ranking, step)
	}
	usesPredictions := t.dividedSeries().UsesPredictions
	isSelected := step.Through.Pos == cut.Pos && !usesPredictions
	colour := addedColour(step.Through.Pos <= cut.Pos || usesPredictions)
	if isSelected {
		colour = theme.Highlight
	}
	bar := widget.Cell{Share: counts.Precision(), Colour: colour}
	if layout.showsRunningShares {
		bar = runningShareCell(ranking, step, colour)
	}
	row := widget.Row{
		IsSelected: isSelected,
		OnClick:    func() { t.session.SetCut(step.Through) },
		Cells: []widget.Cell{
			countCell(counts.Flagged()),
			textCell(view.FormatScore(ranking.Positives.Score(step.Above.Pos))),
			textCell(format.Fraction(counts.TP, counts.Flagged()) + " = " + format.Metric(counts.Precision())),
			textCell(adds),
			metricCell(ranking.Earned(step.Through)),
			textCell(layout.decimals.loses(share)),
			bar,
		}[:len(layout.columns)],
	}
	if run := view.Data.Run; run != nil { // the ranking's own scores are the ranks
		row.Cells[1].Text = session.FormatResultScore(run, ranking.Positives.Row(step.Above.Pos))
	}
	if row.IsSelected {
		row.Colour = theme.Highlight
	}
	return row
}
