package tabs

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// fractionHeight is the lines of a numerator, a rule and a denominator.
const fractionHeight = 3

// cellFormula is a metric as one sum of the matrix's cells over another.
type cellFormula struct{ above, below []metrics.Outcome }

// cellFormulas has an entry for each of [teachableMetrics].
var cellFormulas = map[*eval.Metric]cellFormula{
	eval.Precision: {[]metrics.Outcome{metrics.TP}, []metrics.Outcome{metrics.TP, metrics.FP}},
	eval.Recall:    {[]metrics.Outcome{metrics.TP}, []metrics.Outcome{metrics.TP, metrics.FN}},
	eval.F1: {
		[]metrics.Outcome{metrics.TP, metrics.TP},
		[]metrics.Outcome{metrics.TP, metrics.TP, metrics.FP, metrics.FN},
	},
	eval.FalsePositiveRate: {[]metrics.Outcome{metrics.FP}, []metrics.Outcome{metrics.FP, metrics.TN}},
	eval.Prevalence: {
		[]metrics.Outcome{metrics.TP, metrics.FN},
		[]metrics.Outcome{metrics.TP, metrics.FN, metrics.FP, metrics.TN},
	},
	eval.Accuracy: {
		[]metrics.Outcome{metrics.TP, metrics.TN},
		[]metrics.Outcome{metrics.TP, metrics.TN, metrics.FP, metrics.FN},
	},
}

func sumOfCells(cells []metrics.Outcome, counts metrics.Confusion) (sum float64) {
	for _, outcome := range cells {
		sum += outcome.Of(counts)
	}
	return sum
}

// drawArithmetic works each metric out from the cells: in their names, in their counts and,
// where there is room, as a picture of their rows.
func (m outcomeMatrix) drawArithmetic(area canvas.Area) {
	const valueWidth, minPictureWidth, minHelpWidth, longestSum = 12, 12, 36, 4
	nameWidth := m.nameWidth()
	sumWidth := func(termWidth int) int { return longestSum*(termWidth+len(" + ")) - len(" + ") }
	width, _ := widget.PanelInside(area.W, area.H)
	namesWidth := sumWidth(len("TP"))
	fixedWidth := nameWidth + namesWidth + valueWidth + 3*len(" = ")
	formatCount, digits := m.countFormat((width - fixedWidth - sumWidth(0)) / longestSum)
	pictureWidth := width - fixedWidth - sumWidth(digits)

	shown, most := m.shownMetrics(), 0.0
	for _, metric := range shown {
		most = max(most, sumOfCells(cellFormulas[metric].below, m.values.Counts))
	}
	picture := rowsPicture{m.values.Counts, most, m.countsRows() && most <= float64(pictureWidth)}
	panel := widget.Panel{Title: "Each metric, from the cells"}
	switch {
	case pictureWidth < minPictureWidth || m.visible.ofCounts(metrics.TP, metrics.FP, metrics.FN, metrics.TN) != Shown:
	case picture.hasDots:
		panel.Aside = "a dot is a row"
	default:
		panel.Aside = "the bars are the same sums, to scale"
	}
	inside := panel.Draw(area)
	step := max((inside.H+1)/len(shown), fractionHeight)
	top := (inside.H - step*(len(shown)-1) - fractionHeight) / 2
	for i, metric := range shown {
		formula := cellFormulas[metric]
		working := max(m.visible.of(metric), m.visible.ofCounts(formula.below...))
		countOf := func(outcome metrics.Outcome) string { return working.Text(formatCount(outcome.Of(m.values.Counts))) }
		rest := inside.Sub(0, top+i*step, inside.W, fractionHeight)
		next := func(width int) (part canvas.Area) {
			part, rest = rest.SplitLeft(width)
			rest.Text(1, 1, "=", theme.Muted.Style())
			_, rest = rest.SplitLeft(len(" = "))
			return part
		}
		next(nameWidth).Text(0, 1, metric.Name, theme.Plain.Bold())
		if m.taught != nil && !m.visible.shows(metric) { // in a lesson, the formula is a part of the answer
			rest.Text(0, 1, MaskedValue, theme.Plain.Bold())
			continue
		}
		formula.draw(next(namesWidth), metrics.Outcome.String)
		formula.draw(next(sumWidth(digits)), countOf)
		rest.Text(0, 1, m.visible.format(metric, m.values.Of(metric)), theme.Plain.Bold())
		_, rest = rest.SplitLeft(valueWidth)
		if pictureWidth >= minPictureWidth && working == Shown {
			picture.draw(rest, formula)
		}
		if _, spare := rest.SplitLeft(int(2*most) + 2); picture.hasDots && spare.W >= minHelpWidth {
			spare.Paragraph((fractionHeight-len(spare.Wrap(metric.Help)))/2, metric.Help, theme.Muted.Style())
		}
	}
}

// draw writes the fraction in the middle of an area, with each cell in its outcome's colour.
func (f cellFormula) draw(area canvas.Area, textOf func(metrics.Outcome) string) {
	width := 0
	for i, cells := range [][]metrics.Outcome{f.above, f.below} {
		var spans []canvas.Span
		for _, outcome := range cells {
			spans = append(spans,
				canvas.Span{Text: " + ", Style: theme.Muted.Style()},
				canvas.Span{Text: textOf(outcome), Style: theme.OfOutcome(outcome).Style()})
		}
		spans = slices.Delete(spans, 0, 1)
		width = max(width, area.SpansWidth(spans...))
		area.Spans((area.W-area.SpansWidth(spans...))/2, 2*i, spans...)
	}
	area.Repeat((area.W-width)/2, 1, width, '─', theme.Muted.Style())
}

// rowsPicture draws sums of cells to one scale, as a dot for each row or else as bars.
type rowsPicture struct {
	counts  metrics.Confusion
	most    float64 // the largest sum
	hasDots bool
}

func (p rowsPicture) draw(area canvas.Area, formula cellFormula) {
	width := max(p.drawSum(area.Line(0), formula.above), p.drawSum(area.Line(2), formula.below))
	area.Repeat(0, 1, width, '─', theme.Muted.Style())
}

// drawSum returns the width that it takes. A bar gives a column to any cell that is not empty.
func (p rowsPicture) drawSum(line canvas.Area, cells []metrics.Outcome) (width int) {
	const roundingRoom = 4
	glyph, spacing, scale := '█', 1, float64(line.W-roundingRoom)/p.most
	if p.hasDots {
		glyph, scale = '●', 1
		if 2*p.most <= float64(line.W) {
			spacing = 2
		}
	}
	x := 0
	for _, outcome := range cells {
		count := outcome.Of(p.counts)
		if count == 0 {
			continue
		}
		for range max(int(math.Round(count*scale)), 1) {
			line.Set(x, 0, glyph, theme.OfOutcome(outcome).Style())
			width = x + 1
			x += spacing
		}
	}
	return width
}
