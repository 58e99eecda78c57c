package tabs

import (
	"image"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// boxesPanel shows one image's boxes and, beside it, how one detection overlaps its object.
type boxesPanel struct {
	plainPanel
	base
	row            int
	image, pair    boxPicture
	whole, closeUp region
}

func newBoxesPanel(b base) panel {
	return &boxesPanel{base: b, row: clearestOverlap(b.session.Result()), pair: boxPicture{showsOverlap: true}}
}

func needsMatch(s *session.Session) error {
	return unless(clearestOverlap(s.Result()) >= 0, "needs a detection that matches an object")
}

// clearestOverlap is the row of the confident match whose two boxes are easiest to tell apart, or -1 if none matches.
// It prefers a wide box, which a short panel can draw larger.
func clearestOverlap(result *eval.Result) (row int) {
	const candidatesOfEachClass, clearestIoU, costOfBeingTall = 50, 0.6, 0.2
	row, least := -1, math.Inf(1)
	for _, class := range result.Classes {
		matches := class.Ranking.Positives
		for i := range min(matches.Len(), candidatesOfEachClass) {
			match := result.Data.Boxes.Matching.Row(matches.Row(i))
			cost := math.Abs(match.IoU - clearestIoU)
			if match.Height > match.Width {
				cost += costOfBeingTall
			}
			if cost < least {
				row, least = matches.Row(i), cost
			}
		}
	}
	return row
}

func (*boxesPanel) room(_, _ int) room { return room{width: 40, height: 12} }

func (p *boxesPanel) Update(width, height int) {
	const minWidthForBoth = 72
	data := p.session.View.Data
	p.whole, p.closeUp = region{}, region{width: width, height: height}
	if width >= minWidthForBoth {
		p.whole, p.closeUp = p.closeUp.splitLeft(width / 2)
		p.image.update(p.base, data, p.row, metrics.TP, p.whole)
	}
	p.pair.update(p.base, data, p.row, metrics.TP, p.closeUp)
}

func (p *boxesPanel) Draw(area canvas.Area) {
	p.whole.draw(area, p.image.draw)
	p.closeUp.draw(area, p.pair.draw)
}

// around is the least box that holds two others, with a margin.
func around(a, b boxes.Box) boxes.Box {
	const margin = 0.03
	left, top := min(a.X, b.X), min(a.Y, b.Y)
	width, height := max(a.X+a.Width, b.X+b.Width)-left, max(a.Y+a.Height, b.Y+b.Height)-top
	return boxes.Box{
		X: left - margin*width, Y: top - margin*height, Width: (1 + 2*margin) * width, Height: (1 + 2*margin) * height,
	}
}

// overlapGlyph fills the area that two boxes share.
const overlapGlyph = '░'

// shade fills the cells of a rectangle that no outline crosses.
func (p *picture) shade(shared image.Rectangle) {
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		for x := shared.Min.X; x < shared.Max.X; x++ {
			if cell := &p.cells[y*p.width+x]; cell.glyph == 0 {
				*cell = pictureCell{overlapGlyph, theme.Muted.Style()}
			}
		}
	}
}

func drawOverlapLegend(line canvas.Area) {
	x := 0
	for _, entry := range []struct {
		glyph  rune
		colour theme.Role
		name   string
	}{{'┄', theme.Plain, "object"}, {'━', theme.Highlight, "detection"}, {overlapGlyph, theme.Muted, "shared"}} {
		line.Set(x, 0, entry.glyph, entry.colour.Style())
		x = line.Text(x+2, 0, entry.name, theme.Muted.Style()) + 2
	}
}
