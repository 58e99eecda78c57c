package plotfile

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Vertical alignments, in line heights. gonum aligns a whole line, descenders
// included, so its own constants leave digits and capitals a little off.
const (
	capitalsCentred text.YAlignment = -0.4
	besideTick      text.YAlignment = -0.59
	belowTick       text.YAlignment = -1.3
	besideThumbnail text.YAlignment = -0.12
)

// textStyles are the kinds of text on a page.
type textStyles struct{ title, axis, name, note textStyle }

// newTextStyles takes whether the file's viewer will supply the characters
// that our font lacks, as it does for SVG. If not, they come from the outlines, where those have them.
func newTextStyles(viewerHasFonts bool, outlines outlineSource) textStyles {
	if viewerHasFonts {
		outlines = noOutlines
	}
	style := func(size vg.Length, weight xfont.Weight, colour color.Color) textStyle {
		return textStyle{viewerHasFonts: viewerHasFonts, outlines: outlines, Style: text.Style{
			Color:   colour,
			Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size},
			Handler: textHandler{text.Plain{Fonts: font.DefaultCache}, outlines},
		}}
	}
	return textStyles{
		title: style(12, xfont.WeightBold, nearBlack),
		axis:  style(10, xfont.WeightNormal, nearBlack),
		name:  style(9, xfont.WeightNormal, nearBlack),
		note:  style(9, xfont.WeightNormal, darkGrey),
	}
}

// textStyle is a gonum text style that can prepare users' text.
type textStyle struct {
	text.Style
	viewerHasFonts bool
	outlines       outlineSource
}

func (s textStyle) aligned(x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign = x
	s.YAlign = y
	return s.Style
}

func (s textStyle) widestLabel(ticks []gonum.Tick) vg.Length {
	var widest vg.Length
	for _, tick := range ticks {
		widest = max(widest, s.Width(tick.Label))
	}
	return widest
}

// fit makes users' text one line of at most a width. An unprintable character
// becomes a space, and one that no font will draw becomes its code point, so
// that different names stay different.
func (s textStyle) fit(raw string, width vg.Length) string {
	const maxLength = 300 // characters, which is more than any line holds
	var printable strings.Builder
	for _, r := range norm.NFC.String(elide([]rune(raw), maxLength)) {
		switch {
		case !unicode.IsPrint(r):
			printable.WriteByte(' ')
		case s.viewerHasFonts || hasGlyph(s.Font, r) || s.outlines(r) != nil:
			printable.WriteRune(r)
		default:
			fmt.Fprintf(&printable, "<%U>", r)
		}
	}
	line := strings.Join(strings.Fields(printable.String()), " ")
	runes := []rune(line)
	for length := min(len(runes)-1, maxLength); length > 0 && s.Width(line) > width; length-- {
		line = elide(runes, length)
	}
	return line
}

// elide keeps length characters and replaces the middle with an ellipsis. Names
// often differ only at the end, and a legend entry has its metric there.
func elide(runes []rune, length int) string {
	if len(runes) <= length {
		return string(runes)
	}
	tail := length * 2 / 5
	return string(runes[:length-tail]) + "…" + string(runes[len(runes)-tail:])
}

func hasGlyph(f font.Font, r rune) bool {
	glyph, err := font.DefaultCache.Lookup(f, f.Size).Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// textHandler is gonum's handler for text without markup. In addition, it allows a
// full em for each character that our font lacks, as Chinese needs, and draws those that have an outline.
type textHandler struct {
	text.Plain
	outlines outlineSource
}

func (h textHandler) extraWidth(line string, f font.Font) vg.Length {
	var extra vg.Length
	for _, r := range line {
		if !hasGlyph(f, r) {
			measured, _, _ := h.Plain.Box(string(r), f)
			extra += f.Size - measured
		}
	}
	return extra
}

func (h textHandler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = h.Plain.Box(line, f)
	return width + h.extraWidth(line, f), height, depth
}

func (h textHandler) Draw(canvas vg.Canvas, line string, style text.Style, at vg.Point) {
	shift := vg.Length(style.XAlign) * h.extraWidth(line, style.Font)
	sin, cos := math.Sincos(style.Rotation)
	at = at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(shift))
	h.Plain.Draw(outlineCanvas{canvas, h.outlines}, line, style, at)
}
