package plotfile

import (
	"math"
	"regexp"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/plot"
)

// defaultStyles matches the start of a text's style. Users' text cannot match, since its quotes are escaped.
var defaultStyles = regexp.MustCompile(
	`\s+style="font-family:[^;]*;font-variant:normal;(?:font-weight:normal;|(font-weight:bold;))font-style:normal;`)

// InlineChart draws a chart as an svg element for a web page, in few bytes. The page gives it its font.
func InlineChart(p plot.Plot) (string, error) {
	page := newPage(p.Title, p.Subtitle, newTextStyles(true, noOutlines))
	page.caption = p.Caption
	if err := page.addChart(p); err != nil {
		return "", err
	}
	canvas := newSVGCanvas(page.size())
	page.draw(draw.New(coarseCanvas{canvas}))
	var file strings.Builder
	if _, err := canvas.WriteTo(&file); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(file.String(), "<svg ")
	return "<svg " + defaultStyles.ReplaceAllString(element, ` style="$1`), nil
}

// coarseCanvas leaves out the detail of a path that is too fine to see.
type coarseCanvas struct{ vg.CanvasWriterTo }

func (c coarseCanvas) Stroke(path vg.Path) { c.CanvasWriterTo.Stroke(coarsen(path)) }
func (c coarseCanvas) Fill(path vg.Path)   { c.CanvasWriterTo.Fill(coarsen(path)) }

// coarsen rounds a path's corners to a tenth of a point, and drops those that are very near the one before.
func coarsen(path vg.Path) vg.Path {
	const nearest = 0.6
	round := func(x vg.Length) vg.Length { return vg.Length(math.Round(float64(x)*10) / 10) }
	var kept vg.Path
	for i, part := range path {
		part.Pos = vg.Point{X: round(part.Pos.X), Y: round(part.Pos.Y)}
		if len(kept) > 0 && part.Type == vg.LineComp && i+1 < len(path) && path[i+1].Type == vg.LineComp {
			step := part.Pos.Sub(kept[len(kept)-1].Pos)
			if step.Dot(step) < nearest*nearest {
				continue
			}
		}
		kept = append(kept, part)
	}
	return kept
}
