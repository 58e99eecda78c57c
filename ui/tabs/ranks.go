package tabs

import (
	"context"
	"fmt"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// RanksName is the name of the tab that lists the ranking.
const RanksName = "Ranks"

// ranks lists every positive and its share of AP. For what-if edits it lists
// every row, with the curve beside them.
type ranks struct {
	base
	isWhatIf bool
	cursor   widget.Cursor
	selected metrics.Entry // the row under the cursor

	// The view and the cut at the last update, to notice when they change.
	lastView *session.View
	lastCut  metrics.Cut

	layout      ranksLayout
	curve       prCurve
	costs       jobs.Slot[*session.View, metrics.Costs]
	explanation string // of the selected row's effect on AP
}

type ranksLayout struct{ strip, losses, list, curve, explanation region }

func newRanks(b base) Tab {
	if !b.session.View.Data.HasScores {
		return nil
	}
	return &ranks{base: b, curve: prCurve{base: b}}
}

func (*ranks) Name() string { return RanksName }

func (*ranks) masksResults() {}

func (t *ranks) Plot() (plot.Kind, []session.Series) { return plot.PrecisionRecall, t.series() }

func (t *ranks) Actions() []keys.Action {
	if !t.hasList() {
		return nil
	}
	setCut := func() { t.session.SetCut(t.ranking().CutAt(t.selected.Score)) }
	cutHere := keys.On("enter", "put the threshold at this row", setCut, "enter")
	if t.isWhatIf {
		return slices.Concat(t.cursor.Actions(""), t.editActions(), []keys.Action{cutHere})
	}
	if t.session.Series().UsesPredictions || t.session.Cut() != t.ranking().CutAt(t.selected.Score) {
		cutHere = cutHere.Hinted("cut here")
	}
	return slices.Concat(t.cursor.Actions("move"), []keys.Action{cutHere}, t.editActions())
}

func (t *ranks) ranking() *metrics.Ranking { return t.session.View.Ranking }

func (t *ranks) hasList() bool { return t.ranking().Len() > 0 }

// listsAll reports whether the negatives are listed too.
func (t *ranks) listsAll() bool { return t.isWhatIf || t.ranking().Positives.Len() == 0 }

// listed is how many rows the list has.
func (t *ranks) listed() int {
	if t.listsAll() {
		return t.ranking().Len()
	}
	return t.ranking().Positives.Len()
}

// placeAt is the place in the ranking of the row at an index of the list.
func (t *ranks) placeAt(index int) metrics.Place {
	if t.listsAll() {
		return t.ranking().Place(index)
	}
	return metrics.Place{IsPositive: true, Index: index}
}

// selectPlace puts the cursor on a place, or on the next positive if only they are listed.
func (t *ranks) selectPlace(place metrics.Place) {
	t.cursor.At = t.ranking().Position(place)
	if !t.listsAll() {
		t.cursor.At = t.ranking().Top(t.cursor.At).Pos
	}
}

// reselect puts the cursor back on the selected row, if the ranking still has it.
func (t *ranks) reselect() {
	if entry, exists := t.session.View.Current(t.selected); exists {
		t.selectPlace(t.ranking().Find(entry))
	}
}

func (t *ranks) Update(width, height int) {
	if !t.hasList() {
		return
	}
	t.layout = t.layOut(region{width: width, height: height})
	place := t.updateList(t.layout.list.tableRows() - len(t.totalRows(0)))
	switch {
	case !t.visible().shows(eval.AveragePrecision, eval.Precision):
		t.explanation = t.askAbout(place)
	case place.IsPositive:
		t.explanation = t.explainPositive(t.ranking().StepOf(place.Index))
	default:
		t.explanation = t.explainNegative(place)
	}
}

// updateList moves the cursor in a list of some height, and highlights its row on the curve. It returns that row.
func (t *ranks) updateList(height int) metrics.Place {
	isFirstUpdate := t.lastView == nil
	t.followSession()
	if isFirstUpdate { // scroll past the cursor, so that the list opens on both sides of the threshold
		at := t.cursor.At
		t.cursor.At += height/2 - 1
		t.cursor.Window(t.listed(), height)
		t.cursor.At = at
	}
	t.cursor.Window(t.listed(), height)
	place := t.placeAt(t.cursor.At)
	t.selected = t.ranking().Entry(place)

	var highlighted metrics.Step
	if place.IsPositive {
		highlighted = t.ranking().StepOf(place.Index)
	}
	if !t.layout.curve.isEmpty() {
		t.curve.update(highlighted)
	}
	return place
}

// layOut puts the ranking on top: as a strip if every row fits, and otherwise as the
// chart of losses. That chart also takes the lines that a short list leaves.
func (t *ranks) layOut(rest region) (l ranksLayout) {
	const minRestHeight = 8
	rest, l.explanation = rest.splitBottom(min(2, rest.height/4))
	spareLines := func(list region) int { return list.tableRows() - t.listed() - len(t.totalRows(0)) }
	hasStrip := t.fitsEveryRow(rest.width)
	if hasStrip && rest.height >= t.stripHeight(rest)+minRestHeight-2 {
		l.strip, rest = rest.splitTop(t.stripHeight(rest))
	}
	hasCurve := t.isWhatIf && rest.width >= 72 || rest.width >= 120
	if !hasStrip && rest.height >= minLossChartHeight+minRestHeight {
		height := max(minLossChartHeight, rest.height*3/10, min(spareLines(rest), rest.height/2))
		l.losses, rest = rest.splitTop(height)
	}
	l.list = rest
	if hasCurve {
		const minCurveWidth = 36
		l.list, l.curve = rest.splitRight(max(rest.width*2/5, minCurveWidth))
	}
	if spare := spareLines(l.list); hasStrip && spare >= minLossChartHeight {
		l.list, l.losses = l.list.splitBottom(spare)
	}
	return l
}

// followSession keeps the cursor on its row through an edit. When the threshold or
// the focus changes, it moves the cursor to the last flagged row.
func (t *ranks) followSession() {
	view := t.session.View
	cut := t.session.Cut()
	isNewView := view != t.lastView
	switch {
	case isNewView && t.lastView != nil && view.Focus == t.lastView.Focus:
		if added, isAdded := view.LastAdded(); isAdded && view.Edits() > t.lastView.Edits() {
			t.selected = added
		}
		t.reselect()
	case isNewView && t.hidesThreshold:
		t.cursor.At = 0
	case isNewView || cut != t.lastCut && t.selected.Score != view.Ranking.LowestFlagged(cut):
		t.cursor.At = cut.Pos - 1
		if t.listsAll() {
			t.cursor.At = cut.Rows() - 1
		}
	}
	t.lastView, t.lastCut = view, cut
}

// isRestated reports whether the counts are restated at another prevalence, and so are rarely whole.
func (t *ranks) isRestated() bool { return t.session.View.Data.Prevalence > 0 }

// formatRank formats the rank of a row, given the rows that tie with it.
func (t *ranks) formatRank(tie metrics.Step) string {
	flagged := t.ranking().Confusion(tie.Through).Flagged()
	rank := "rank " + format.Count(flagged)
	if whole := math.Round(flagged); t.isRestated() && whole != flagged {
		rank = "rank about " + format.Count(whole)
	}
	if tie.Rows() > 1 {
		rank += fmt.Sprintf(" (%s rows tie)", format.Count(tie.Rows()))
	}
	return rank
}

// askAbout takes the place of the selected row's explanation while the results are hidden.
func (t *ranks) askAbout(place metrics.Place) string {
	rank := t.formatRank(t.ranking().Tie(t.selected.Score))
	if place.IsPositive {
		return rank + ": what is the precision here, and what does it add to AP?"
	}
	return rank + ": what does this " + t.terms().Negative + " cost in AP?"
}

// explainNegative says what the selected negative costs. The costs take a pass
// over the positives, so the number comes later, from a job.
func (t *ranks) explainNegative(place metrics.Place) string {
	ranking := t.ranking()
	tie := ranking.Tie(t.selected.Score)
	outranked := ranking.Between(tie.Above, ranking.FlagAll()).TP
	text := t.formatRank(tie) + ": a " + t.terms().Negative + " that lowers the precision of " +
		format.Plural(outranked, t.terms().Positive)
	compute := func(context.Context) metrics.Costs { return ranking.Costs() }
	if costs, isReady := t.costs.Get(t.host.Jobs(), t.session.View, compute); isReady {
		text += ", and so costs " + format.Metric(costs.Of(place)) + " of AP."
	}
	return text
}

// explainPositive writes out the arithmetic of the selected positive's share of AP.
func (t *ranks) explainPositive(step metrics.Step) string {
	const longRank = 10_000 // from here on, the fractions would not fit on the line
	ranking := t.ranking()
	counts := ranking.Confusion(step.Through)
	share := ranking.ShareOf(step, t.selected.Weight)
	adds, loses := format.Metric(share.Adds), format.Metric(share.Loses)
	recallStep := format.Fraction(t.selected.Weight, ranking.TotalPositives())
	positive, negative := t.rankedWords()
	found := t.formatRank(step) + ": " + format.Count(counts.TP)
	if counts.Flagged() >= longRank || t.isRestated() {
		return fmt.Sprintf("%s up to here are %s, a precision of %s\nIt adds %[3]s × %s = %s to AP, and loses %s.",
			found, positive, format.Metric(counts.Precision()), recallStep, adds, loses)
	}
	verb := "are"
	if counts.TP == 1 {
		verb = "is"
	}
	if t.session.Series().UsesPredictions { // TP and FN are then not decided by the rank
		verb = "by score " + verb
	}
	loss := "nothing, since no " + negative + " scores as high"
	if counts.FP > 0 {
		loss = fmt.Sprintf("%s × %s = %s to %s",
			format.Fraction(counts.FP, counts.Flagged()), recallStep, loses, format.Plural(counts.FP, negative))
	}
	return fmt.Sprintf("%s of the top %s %s %s, %s × %s = %s\nIt adds that to AP, and loses %s.",
		found, format.Count(counts.Flagged()), verb, positive,
		format.Fraction(counts.TP, counts.Flagged()), recallStep, adds, loss)
}

func (t *ranks) Draw(area canvas.Area) {
	if !t.hasList() {
		drawPlaceholder(area, t.noRanking())
		return
	}
	t.layout.strip.draw(area, t.drawStrip)
	t.layout.losses.draw(area, t.drawLosses)
	t.layout.list.draw(area, t.drawList)
	t.layout.curve.draw(area, t.curve.draw)
	t.layout.explanation.in(area).Inset(1, 0).Paragraph(0, t.explanation, theme.Highlight.Style())
}

func (t *ranks) noRanking() string {
	if t.session.View.Data.Task == model.Detection {
		return "This class has no detections, so there is no ranking."
	}
	return "No row has a score, so there is no ranking."
}

// rankedWords are what to say that a positive with a score is, and how to count the negatives.
func (t *ranks) rankedWords() (positive, negative string) {
	if t.session.View.Data.Task == model.Detection {
		return "matched", t.terms().Negative
	}
	return "positive", t.terms().Negative
}
