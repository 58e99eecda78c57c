package plotfile

import (
	"io"
	"log"
	"strings"
	"sync"
	"unicode/utf8"

	typeface "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"scorelens/model/format"
)

// outlineSource gives the outline of a character that our font lacks, one em wide in ems, or nil.
// Such characters are drawn as paths because the PDF library cannot embed most CJK fonts.
type outlineSource func(rune) vg.Path

func noOutlines(rune) vg.Path { return nil }

// systemOutlines draws wide characters from the system's fonts, which it scans when it is first asked for one.
// It leaves out other scripts, such as Arabic, whose letters would be wrong if drawn one by one.
func systemOutlines() outlineSource {
	fonts := sync.OnceValue(func() *fontscan.FontMap {
		fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
		_ = fonts.UseSystemFonts("") // without them, characters are written as their code points
		return fonts
	})
	found := map[rune]vg.Path{}
	return func(r rune) vg.Path {
		outline, isKnown := found[r]
		if !isKnown && format.Width(string(r)) == 2 {
			fonts().SetScript(language.LookupScript(r))
			outline = outlineOf(fonts().ResolveFace(r), r)
			found[r] = outline
		}
		return outline
	}
}

// outlineOf is a character's outline in ems, or nil if there is no face or it has none.
func outlineOf(face *typeface.Face, r rune) vg.Path {
	if face == nil {
		return nil
	}
	glyph, hasGlyph := face.NominalGlyph(r)
	if !hasGlyph {
		return nil
	}
	outline, _ := face.GlyphDataOutline(glyph)
	var path vg.Path
	var pen vg.Point
	for _, segment := range outline.Segments {
		var points []vg.Point
		for _, p := range segment.ArgsSlice() {
			points = append(points, vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(1/vg.Length(face.Upem())))
		}
		end := points[len(points)-1]
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(end)
		case opentype.SegmentOpLineTo:
			path.Line(end)
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			control := points[0].Scale(2)
			path.CubeTo(pen.Add(control).Scale(1.0/3), end.Add(control).Scale(1.0/3), end)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(points[0], points[1], end)
		}
		pen = end
	}
	return path
}

// outlineCanvas draws as paths the characters of a text that its font lacks.
type outlineCanvas struct {
	vg.Canvas
	outlines outlineSource
}

func (c outlineCanvas) FillString(face font.Face, at vg.Point, text string) {
	needsOutline := func(r rune) bool { return !hasGlyph(face.Font, r) && c.outlines(r) != nil }
	for text != "" {
		start := strings.IndexFunc(text, needsOutline)
		if start < 0 {
			c.Canvas.FillString(face, at, text)
			return
		}
		if start > 0 {
			c.Canvas.FillString(face, at, text[:start])
			at.X += face.Width(text[:start])
		}
		r, size := utf8.DecodeRuneInString(text[start:])
		c.Fill(placed(c.outlines(r), at, face.Font.Size))
		at.X += face.Font.Size
		text = text[start+size:]
	}
}

// placed is an outline at a size, with its origin at a point.
func placed(outline vg.Path, at vg.Point, size vg.Length) vg.Path {
	path := make(vg.Path, len(outline))
	for i, part := range outline {
		path[i] = vg.PathComp{Type: part.Type, Pos: at.Add(part.Pos.Scale(size))}
		for _, control := range part.Control {
			path[i].Control = append(path[i].Control, at.Add(control.Scale(size)))
		}
	}
	return path
}
