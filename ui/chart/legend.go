package chart

import (
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Legend names a plot's lines at the top of an area, and returns the area to draw its chart in.
// The two share a line, at whose start the chart names its Y axis.
func Legend(area canvas.Area, p plot.Plot) canvas.Area { return LegendWithShade(area, p, theme.Shade) }

// LegendWithShade is [Legend] for a chart whose filled line has another shade than that of earned AP.
func LegendWithShade(area canvas.Area, p plot.Plot, shade theme.Role) canvas.Area {
	const keyWidth, gap = 2, 2
	width := -gap
	for _, line := range p.Lines {
		if line.Name != "" {
			width += keyWidth + area.Width(line.Name) + gap
		}
	}
	// A legend that is too long for the shared line starts on one above it.
	rest := area
	line := headingBeside(area.Line(0), p.Y.Label)
	canWrap := width > line.W && area.H > minHeightForHeading
	if canWrap || area.H < minHeightForHeading {
		line, rest = area.SplitTop(1)
	}
	x := 0
	for i, named := range p.Lines {
		if named.Name == "" {
			continue
		}
		if x > 0 && x+keyWidth+area.Width(named.Name) > line.W {
			if !canWrap {
				break
			}
			line, x, canWrap = headingBeside(rest.Line(0), p.Y.Label), 0, false
		}
		key, style := keyOf(area.Theme(), p, i, shade)
		line.Text(x, 0, key, style)
		x = line.Text(x+keyWidth, 0, named.Name, theme.Muted.Style()) + gap
	}
	return rest
}

// keyOf is the glyph that stands for one of a plot's lines.
func keyOf(t *theme.Theme, p plot.Plot, index int, shade theme.Role) (string, theme.Style) {
	line := p.Lines[index]
	style := theme.OfPlotColour(line.Colour).Style()
	switch symbol := symbolOf(p, index); {
	case line.Style == plot.Guide:
		return string(t.Glyph('┄')), theme.Muted.Style()
	case line.Style == plot.Filled:
		return AreaKey(t, shade)
	case symbol != 0 && !t.HasColours():
		return string(t.Glyph(symbol)), style
	}
	return string(t.Glyph('━')), style
}

// symbolOf marks one of a plot's solid lines where there are no colours. It is 0 if there is only one.
func symbolOf(p plot.Plot, index int) rune {
	symbols := []rune("▲x▼+#=")
	before, all := 0, 0
	for i, line := range p.Lines {
		if line.Style == plot.Solid {
			all++
			if i < index {
				before++
			}
		}
	}
	if all < 2 || p.Lines[index].Style != plot.Solid {
		return 0
	}
	return symbols[before%len(symbols)]
}
