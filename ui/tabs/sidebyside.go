package tabs

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// SideBySideName is the name of the tab that works out the AP of each of several typed rankings.
const SideBySideName = "Side by side"

// sideBySide has a column for each ranking: its marks, its strips and their sum.
// If not all have room, the arrows scroll them.
type sideBySide struct {
	base
	view           *session.View // the session's, when the columns were made
	columns, shown []*rankingColumn
	first          int // of the columns that are shown

	marksHeight, sumHeight int // the same in every column, so that the curves have one scale
}

// rankingColumn is one of the rankings, with any what-if edits.
type rankingColumn struct {
	view  *session.View
	curve prCurve
	terms []string // of the sum that gives AP
	place region
}

func newSideBySide(b base) Tab {
	if len(b.session.Models) < 2 || !b.session.View.Data.IsTypedRanking() {
		return nil
	}
	return &sideBySide{base: b}
}

func (*sideBySide) Name() string  { return SideBySideName }
func (*sideBySide) masksResults() {}

func (t *sideBySide) Actions() []keys.Action {
	if len(t.shown) == len(t.columns) {
		return nil
	}
	scroll := func(direction int) { t.first += direction }
	return []keys.Action{keys.Horizontal("show the other rankings", scroll).
		Each("show an earlier ranking", "show a later ranking").Hinted("rankings")}
}

// newColumns gives each curve a copy of the session that looks at its ranking.
func (t *sideBySide) newColumns() []*rankingColumn {
	viewOf := t.session.ViewFinder()
	var columns []*rankingColumn
	for model := range t.session.Models {
		own := t.session.Showing(viewOf(session.Focus{Model: model, Group: session.AllRows}))
		columns = append(columns, &rankingColumn{
			view: own.View, terms: plot.SumTerms(own.View),
			curve: prCurve{base: base{session: own, host: t.host, hidesThreshold: true}},
		})
	}
	return columns
}

func (t *sideBySide) Update(width, height int) {
	const minColumnWidth, borders, maxSumLines = 26, 2, 3
	if t.view != t.session.View {
		t.view, t.columns = t.session.View, t.newColumns()
	}
	all := t.columns
	perPage := min(max(width/minColumnWidth, 2), len(all))
	t.first = max(min(t.first, len(all)-perPage), 0)
	t.shown = all[t.first : t.first+perPage]
	t.marksHeight, t.sumHeight = 0, 0
	for i, column := range t.shown {
		left, right := i*width/perPage, (i+1)*width/perPage
		column.place = region{left, 0, right - left, height - 1}
		column.curve.update(metrics.Step{})
		insideWidth, _ := widget.PanelInside(right-left, height)
		mostLines := max(height/3-borders, 2)
		marks, _ := column.marks(insideWidth, mostLines, Shown)
		t.marksHeight = max(t.marksHeight, min(marks.Height(insideWidth, mostLines), mostLines)+borders)
		t.sumHeight = max(t.sumHeight, len(column.sum(right-left-borders, min(maxSumLines, max(height/8, 1)))))
	}
}

func (t *sideBySide) Draw(area canvas.Area) {
	for _, column := range t.shown {
		column.place.draw(area, func(area canvas.Area) {
			marks, area := area.SplitTop(t.marksHeight)
			curve, sum := area.SplitBottom(t.sumHeight + 1)
			t.drawMarks(marks, column)
			column.curve.draw(curve)
			t.drawSum(sum.Inset(1, 0), column)
		})
	}
	area.Line(area.H-1).Inset(1, 0).Centre(0, t.verdict(area.W-2), theme.Muted.Style())
}

// marks is as many of the top rows as fit, and how many that leaves out.
// Each positive has its precision under it, unless that would cost any rows.
func (c *rankingColumn) marks(width, height int, precision Visibility) (marks widget.Ranking, leftOut int) {
	ranking := c.view.Ranking
	marks.Rows = widget.RankedRows(ranking, max(width*height/4, 1))
	captioned := marks
	captioned.Captions = map[int]string{}
	for i, row := range marks.Rows {
		if counts := ranking.ConfusionAt(row.Score); row.IsPositive {
			captioned.Captions[i+1] = format.Fraction(counts.TP, counts.Flagged())
		}
	}
	if len(marks.Rows) == ranking.Len() && captioned.Height(width, height) <= height {
		for rank, fraction := range captioned.Captions {
			captioned.Captions[rank] = precision.Text(fraction)
		}
		return captioned, 0
	}
	for len(marks.Rows) > 1 && marks.Height(width, height) > height {
		marks.Rows = marks.Rows[:len(marks.Rows)-1]
	}
	return marks, ranking.Len() - len(marks.Rows)
}

func (t *sideBySide) drawMarks(area canvas.Area, c *rankingColumn) {
	width, height := widget.PanelInside(area.W, area.H)
	marks, leftOut := c.marks(width, height, t.visible().of(eval.Precision))
	ranking := c.view.Ranking
	panel := widget.Panel{
		Title: c.view.Data.Name,
		Aside: format.Count(ranking.Positives.Len()) + " of " + format.Count(ranking.Len()) + " positive",
	}
	if c.view.IsEdited() {
		panel.Aside = "edited"
	}
	inside := panel.Draw(area)
	_, middle := inside.SplitTop(max(height-marks.Height(width, height), 0) / 2)
	marks.Draw(middle)
	if leftOut > 0 && inside.H < area.H {
		area.Right(area.W-2, area.H-1, " and "+format.Count(leftOut)+" more ", theme.Muted.Style())
	}
}

// sum writes out the mean of the precisions in at most some lines. If
// that is too long, it leaves out the terms before the last.
func (c *rankingColumn) sum(width, mostLines int) []string {
	if len(c.terms) == 0 {
		return nil
	}
	positives := c.view.Ranking.TotalPositives()
	kept := min(len(c.terms), width*mostLines/len("1/1 + ")+1)
	for ; kept > 1; kept-- {
		terms := c.terms
		if kept < len(terms) {
			terms = slices.Concat(terms[:kept-1], []string{"…"}, terms[len(terms)-1:])
		}
		if lines := wrapEvenly(message.MeanOfTerms(terms, positives), width); len(lines) <= mostLines {
			return lines
		}
	}
	if len(c.terms) == 1 {
		return []string{message.MeanOfTerms(c.terms, positives)}
	}
	return nil
}

// wrapEvenly breaks text into as few lines as fit a width, all of about one length.
func wrapEvenly(text string, width int) []string {
	const slack = 6 // for the breaks to fall between terms
	lines := format.Wrap(text, width)
	if even := format.Wrap(text, min(format.Width(text)/max(len(lines), 1)+slack, width)); len(even) == len(lines) {
		return even
	}
	return lines
}

func (t *sideBySide) drawSum(area canvas.Area, c *rankingColumn) {
	area, result := area.SplitBottom(1)
	ap := c.view.Of(eval.AveragePrecision)
	if t.visible().shows(eval.AveragePrecision, eval.Precision) {
		lines := c.sum(area.W, area.H)
		for i, line := range lines {
			area.Centre(area.H-len(lines)+i, line, theme.Plain.Style())
		}
	} else {
		area.Centre(area.H-1, "the mean of the precisions", theme.Muted.Style())
	}
	result.Centre(0, " AP = "+t.visible().format(eval.AveragePrecision, ap)+" ", theme.Accent.Badge())
}

// verdict says which ranking has the highest AP, and as much more as has room.
func (t *sideBySide) verdict(width int) string {
	more := ""
	if len(t.shown) < len(t.columns) {
		more = fmt.Sprintf(" Showing %d–%d of %d.", t.first+1, t.first+len(t.shown), len(t.columns))
	}
	if !t.visible().shows(eval.AveragePrecision) {
		return "Which has the highest AP?" + more
	}
	var best []string
	highest, caveat := math.Inf(-1), ""
	for _, column := range t.columns {
		switch ap := column.view.Of(eval.AveragePrecision); {
		case ap > highest+metrics.Rounding:
			highest, best = ap, []string{column.view.Data.Name}
		case ap >= highest-metrics.Rounding:
			best = append(best, column.view.Data.Name)
		}
		if math.Abs(column.view.Ranking.Prevalence()-t.columns[0].view.Ranking.Prevalence()) > metrics.Rounding {
			caveat = " Their prevalences differ."
		}
	}
	text := message.Standings{Metric: "AP", Best: best, BestValue: highest}.String()
	if format.Width(text+caveat+more) > width {
		return strings.TrimSpace(caveat + more)
	}
	return text + caveat + more
}
