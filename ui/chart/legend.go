package chart

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Legend names a plot's lines at the top of an area, and returns the area to draw its chart in.
// The two share a line, at whose start the chart names its Y axis.
func Legend(area canvas.Area, p plot.Plot) canvas.Area { return LegendWithShade(area, p, theme.Shade) }

// LegendWithShade is [Legend] for a chart whose filled line has another shade than that of earned AP.
func LegendWithShade(area canvas.Area, p plot.Plot, shade theme.Role) canvas.Area {
	const gap = 2
	shade = wholeShade(area.Theme(), p, shade)
	width := -gap
	for i, line := range p.Lines {
		if line.Name != "" {
			key, _ := keyOf(area.Theme(), p, i, shade)
			width += area.Width(key+" "+line.Name) + gap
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
		key, style := keyOf(area.Theme(), p, i, shade)
		keyWidth := area.Width(key) + 1
		if x > 0 && x+keyWidth+area.Width(named.Name) > line.W {
			if !canWrap {
				break
			}
			line, x, canWrap = headingBeside(rest.Line(0), p.Y.Label), 0, false
		}
		line.Text(x, 0, key, style)
		x = line.Text(x+keyWidth, 0, named.Name, theme.Muted.Style()) + gap
	}
	return rest
}

// keyOf is what stands for one of a plot's lines.
func keyOf(t *theme.Theme, p plot.Plot, index int, shade theme.Role) (string, theme.Style) {
	line := p.Lines[index]
	style := theme.OfPlotColour(line.Colour).Style()
	switch symbol := symbolOf(p, index); {
	case line.Style == plot.Guide:
		return string(t.Glyph('┄')), theme.Muted.Style()
	case line.Style == plot.Filled:
		key, style := AreaKey(t, shade)
		return strings.Replace(key, "█", "■", 1), style // a full cell would join the area under the legend
	case line.Style == plot.Dotted:
		return string(t.Glyph(pointGlyph)), style
	case symbol != 0:
		style.IsBold = true
		return string(symbol), style
	}
	return LineKey(t), style
}

// LineKey stands in a legend for a curve, in the dots that it is drawn with.
func LineKey(t *theme.Theme) string { return strings.Repeat(string(t.Glyph('⠤')), 2) }

// symbolOf is written along one of a plot's named solid lines, so that colour need not tell them
// apart. It is the name's initial if they all have their own, and 0 if there is only one such line.
func symbolOf(p plot.Plot, index int) rune {
	var initials []rune
	position := -1
	areDistinct := true
	for i, line := range p.Lines {
		if line.Style != plot.Solid || line.Name == "" {
			continue
		}
		if i == index {
			position = len(initials)
		}
		initial, _ := utf8.DecodeRuneInString(line.Name)
		initial = unicode.ToUpper(initial)
		areDistinct = areDistinct && initial >= 'A' && initial <= 'Z' && !slices.Contains(initials, initial)
		initials = append(initials, initial)
	}
	switch {
	case position < 0 || len(initials) < 2:
		return 0
	case areDistinct:
		return initials[position]
	}
	return 'a' + rune(position%('z'-'a'+1))
}
