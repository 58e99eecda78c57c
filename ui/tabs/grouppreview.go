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
// and with its prevalence unless the chart shows that.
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
	sizes := shareColumn{"Rows", choice.sharesOfRows(), theme.Muted}
	if c.chartArea.isEmpty() {
		c.drawShares(inside, sizes, choice.prevalenceColumn())
	} else {
		c.drawShares(inside, sizes)
	}
}

// shareColumn is a share for each group.
type shareColumn struct {
	title  string
	shares []float64
	colour theme.Role
}

func (c groupChoice) prevalenceColumn() shareColumn {
	return shareColumn{"Positive", c.prevalences(len(c.names)), theme.Accent}
}

func (c groupChoice) sharesOfRows() []float64 {
	total := 0.0
	for _, size := range c.sizes {
		total += size
	}
	shares := make([]float64, len(c.sizes))
	for i, size := range c.sizes {
		shares[i] = size / total
	}
	return shares
}

// drawShares lists the selected choice's groups with some shares, and draws the last of those as bars.
func (c *groupChooser) drawShares(area canvas.Area, values ...shareColumn) {
	choice := c.choices[c.cursor.At]
	shown := len(choice.names)
	if shown > area.H-1 {
		shown = max(area.H-2, 0)
		area.Text(2, area.H-1, "and "+format.Count(len(choice.names)-shown)+" more", theme.Muted.Style())
	}
	drawn := values[len(values)-1]
	highest := cmp.Or(slices.Max(append(slices.Clone(drawn.shares[:shown]), 0)), 1)
	rows, nameWidth := make([]widget.Row, shown), 0
	for i := range rows {
		cells := []widget.Cell{textCell(choice.names[i])}
		for _, column := range values {
			cells = append(cells, textCell(format.Percent(column.shares[i])))
		}
		bar := func(line canvas.Area) {
			line.Repeat(0, 0, int(math.Round(drawn.shares[i]/highest*float64(line.W))), '━', drawn.colour.Style())
		}
		rows[i].Cells = append(cells, widget.Cell{Draw: bar})
		nameWidth = max(nameWidth, area.Width(choice.names[i]))
	}
	columns := []widget.Column{{Title: "Group", Kind: widget.NameColumn}}
	if c.first != "" || choice.bins != (grouping.Bins{}) {
		columns[0] = wholeNames(columns[0], nameWidth, area.W)
	}
	for i, column := range values {
		columns = append(columns, widget.Column{Title: column.title, DropOrder: i})
	}
	widget.Table(area, append(columns, widget.Column{Kind: widget.BarColumn, DropOrder: len(values)}), rows)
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
	panel := widget.Panel{Title: "Prevalence in each group"}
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
	inside, names := panel.Draw(area), choice.names[:len(shares)]
	labels := wrapColumnNames(inside, names)
	if labels == nil && len(choice.names) < inside.H {
		c.drawShares(inside, choice.prevalenceColumn())
		return
	}
	drawShareColumns(inside, names, labels, shares)
}

// wrapColumnNames breaks each name into a few lines as wide as its column. It returns nil if any does not fit.
func wrapColumnNames(area canvas.Area, names []string) [][]string {
	width, maxLines := area.W/len(names)-1, min(3, area.H/4)
	labels := make([][]string, len(names))
	for i, name := range names {
		if slices.ContainsFunc(strings.Fields(name), func(word string) bool { return area.Width(word) > width }) {
			return nil
		}
		labels[i] = area.Theme().Wrap(name, max(width, 1))
		if len(labels[i]) > maxLines {
			return nil
		}
	}
	return labels
}

// drawShareColumns draws named shares as columns, of which the highest fills the area.
// Without labels, which are the names in lines, only the first and the last are named.
func drawShareColumns(area canvas.Area, names []string, labels [][]string, shares []float64) {
	const widthForGaps, widthForValues, maxBarWidth = 2, 6, 12
	step := area.W / len(shares)
	labelHeight := 1
	for _, lines := range labels {
		labelHeight = max(labelHeight, len(lines))
	}
	above, below := area.SplitBottom(labelHeight)
	_, bars := above.SplitTop(1)
	highest := slices.Max(shares)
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
		if labels != nil {
			for y, line := range labels[i] {
				below.Sub(left, y, right-left, 1).Centre(0, line, theme.Muted.Style())
			}
		}
	}
	if labels == nil {
		first, last := below.SplitLeft(below.W / 2)
		first.Text(0, 0, names[0], theme.Muted.Style())
		last.Right(last.W, 0, names[len(names)-1], theme.Muted.Style())
	}
}
