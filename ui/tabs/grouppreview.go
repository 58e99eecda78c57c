package tabs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/grouping"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const ungroupedRemark = "All the rows stay together."

// drawPreview lists the groups that the selected choice would give, each with its share of the rows,
// and with its prevalence as a number and a bar.
func (c *groupChooser) drawPreview(area canvas.Area) {
	choice := c.choices[c.cursor.At]
	panel := widget.Panel{Title: strings.TrimPrefix(message.CrossedColumns([]string{c.first, choice.value()}), " and ")}
	if !c.sample.IsWhole {
		panel.Aside = "in a sample"
	}
	inside := panel.Draw(area)
	if choice.column == "" {
		drawPlaceholder(inside, ungroupedRemark)
		return
	}
	total := 0.0
	for _, size := range choice.sizes {
		total += size
	}
	shown := len(choice.names)
	if shown > inside.H-1 {
		shown = max(inside.H-2, 0)
		inside.Text(2, inside.H-1, "and "+format.Count(len(choice.names)-shown)+" more", theme.Muted.Style())
	}
	rows := make([]widget.Row, shown)
	prevalences := choice.prevalences(shown)
	highest := slices.Max(append(prevalences, 0))
	for i := range rows {
		bar := func(line canvas.Area) {
			line.Repeat(0, 0, int(math.Round(prevalences[i]/cmp.Or(highest, 1)*float64(line.W))), '━', theme.Accent.Style())
		}
		rows[i].Cells = []widget.Cell{
			textCell(choice.names[i]), mutedCell(format.Percent(choice.sizes[i] / total)),
			textCell(format.Percent(prevalences[i])), {Draw: bar},
		}
	}
	columns := []widget.Column{
		{Title: "Group", Kind: widget.NameColumn}, {Title: "Rows"},
		{Title: "Positive", DropOrder: 1}, {Kind: widget.BarColumn, DropOrder: 2},
	}
	if c.first != "" || choice.bins != (grouping.Bins{}) {
		width := 0
		for _, name := range choice.names[:shown] {
			width = max(width, inside.Width(name))
		}
		columns[0] = wholeNames(columns[0], width, inside.W)
	}
	widget.Table(inside, columns, rows)
}

// prevalences are the shares of positives in the first n groups, and 0 for an empty one.
func (c groupChoice) prevalences(n int) []float64 {
	shares := make([]float64, n)
	for i := range shares {
		if c.sizes[i] > 0 {
			shares[i] = c.positives[i] / c.sizes[i]
		}
	}
	return shares
}

// drawPrevalences draws a column for each of the selected choice's groups, as high as its share of positives.
func (c *groupChooser) drawPrevalences(area canvas.Area) {
	choice := c.choices[c.cursor.At]
	panel := widget.Panel{Title: "Share of positives in each group"}
	if view := c.session.View; view.Data.Task != model.Binary {
		panel.Title = "Share of " + view.Class + " in each group"
	}
	if choice.column == "" {
		drawPlaceholder(panel.Draw(area), ungroupedRemark)
		return
	}
	width, _ := widget.PanelInside(area.W, area.H)
	shares := choice.prevalences(min(len(choice.names), width))
	panel.Aside = "highest " + format.Percent(slices.Max(shares))
	if len(shares) < len(choice.names) {
		panel.Aside += " of the first " + format.Count(len(shares))
	}
	if !c.sample.IsWhole {
		panel.Aside += ", in a sample"
	}
	drawShareColumns(panel.Draw(area), choice.names[:len(shares)], shares)
}

// drawShareColumns draws named shares as columns, of which the highest fills the area.
// Where they are narrower than the names, only the first and the last are named.
func drawShareColumns(area canvas.Area, names []string, shares []float64) {
	const widthForGaps, widthForValues, maxBarWidth = 2, 6, 12
	step := area.W / len(shares)
	above, labels := area.SplitBottom(1)
	_, bars := above.SplitTop(1)
	highest := slices.Max(shares)
	isTooLong := func(name string) bool { return area.Width(name) >= step }
	namesAll := !slices.ContainsFunc(names[:len(shares)], isTooLong)
	for i, share := range shares {
		left, right := i*area.W/len(shares), (i+1)*area.W/len(shares)
		barWidth := right - left
		if step >= widthForGaps {
			barWidth = min(step*2/3, maxBarWidth)
		}
		for x := range barWidth {
			chart.Column(bars, (left+right-barWidth)/2+x, share/highest, theme.Accent)
		}
		if step >= widthForValues {
			y := bars.H
			if share > 0 {
				y -= int(math.Ceil(share / highest * float64(bars.H)))
			}
			above.Sub(left, y, right-left, 1).Centre(0, format.Percent(share), theme.Plain.Style())
		}
		if namesAll {
			labels.Sub(left, 0, right-left, 1).Centre(0, names[i], theme.Muted.Style())
		}
	}
	if !namesAll {
		first, last := labels.SplitLeft(labels.W / 2)
		first.Text(0, 0, names[0], theme.Muted.Style())
		last.Right(last.W, 0, names[len(names)-1], theme.Muted.Style())
	}
}
