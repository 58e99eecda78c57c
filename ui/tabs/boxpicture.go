package tabs

import (
	"context"
	"image"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// boxPicture is a panel with the outlines of the boxes in the selected row's image: its objects
// dotted, and the detections that reach their thresholds solid, each in the colour of its outcome.
type boxPicture struct {
	isZoomed     bool
	showsOverlap bool // it has only the row's detection and the object that it matches, and shades what they share
	drawing      jobs.Slot[pictureKey, *picture]
	shown        *picture // stays on screen until the next is ready; nil before the first
}

type pictureKey struct {
	thresholdsKey
	row, width, height     int
	outcome                metrics.Outcome // of the row
	isZoomed, showsOverlap bool
}

// picture is an image's boxes as cells.
type picture struct {
	pictureKey
	image, box string
	labels     []pictureLabel
	cells      []pictureCell // line by line
}

type pictureCell struct {
	glyph rune // 0 if no outline crosses it
	style theme.Style
}

// outline is a box to draw.
type outline struct {
	boxes.Box
	class    uint32
	isObject bool
	colour   theme.Role
}

func (p *boxPicture) action() keys.Action {
	hint := "zoom"
	if p.isZoomed {
		hint = "whole"
	}
	toggle := func() { p.isZoomed = !p.isZoomed }
	return keys.On("z", "zoom in on the box, or show the whole image", toggle, "z").Hinted(hint)
}

func (p *boxPicture) update(b base, data *model.Dataset, row int, outcome metrics.Outcome, place region) {
	thresholds := b.session.ClassThresholds()
	if data.Boxes.Detections != b.session.View.Data.Boxes.Detections { // the page is still of other files
		return
	}
	key := pictureKey{thresholdsKey: keyOfThresholds(data, thresholds), row: row, outcome: outcome, isZoomed: p.isZoomed}
	key.showsOverlap = p.showsOverlap
	key.width, key.height = widget.PanelInside(place.width, place.height)
	key.height = max(key.height-1, 1) // the legend has the last line
	p.shown, _ = p.drawing.GetWithoutCancelling(b.host.Jobs(), key, func(context.Context) *picture {
		return key.draw(thresholds)
	})
}

func (p *boxPicture) draw(area canvas.Area) {
	if p.shown == nil {
		widget.Panel{Title: "Image"}.Draw(area)
		return
	}
	panel := widget.Panel{Title: format.TruncateMiddle(format.Clean(p.shown.image), max(area.W-8, 1))}
	if p.shown.isZoomed {
		panel.Aside = "zoomed"
	}
	if p.shown.showsOverlap {
		panel = widget.Panel{Title: "One match", Aside: "IoU " + formatIoU(p.shown.data.Boxes.Matching.Row(p.shown.row).IoU)}
	}
	inside, legend := panel.Draw(area).SplitBottom(1)
	for i, cell := range p.shown.cells {
		if cell.glyph != 0 {
			inside.Set(i%p.shown.width, i/p.shown.width, cell.glyph, cell.style)
		}
	}
	for _, label := range p.shown.labels {
		inside.Text(label.x, label.y, label.text, label.colour.Style())
	}
	if p.shown.showsOverlap {
		drawOverlapLegend(legend)
		return
	}
	if box := " " + p.shown.box + " "; inside.W < area.W && area.Width(box) <= inside.W {
		area.Right(area.W-2, area.H-1, box, theme.Highlight.Style())
	}
	legend.Set(0, 0, '┄', theme.Muted.Style())
	x := legend.Text(2, 0, "object ", theme.Muted.Style())
	legend.Set(x, 0, '─', theme.Muted.Style())
	x = legend.Text(x+2, 0, "detection ", theme.Muted.Style())
	legend.Set(x, 0, '━', theme.Highlight.Bold())
	legend.Text(x+2, 0, "this", theme.Highlight.Style())
}

// outlinesOf lists the boxes in a row's image, with the row's own last. It passes over all the boxes.
func outlinesOf(m *boxes.Matching, row int, thresholds []float64) []outline {
	selected := m.Row(row)
	isFlagged := func(d *boxes.Detection) bool { return d.Score >= thresholds[d.Class] }
	var outlines []outline
	for i := range m.Objects {
		object := &m.Objects[i]
		if object.Image != selected.Image {
			continue
		}
		colour := theme.FN
		if object.IsCrowd {
			colour = theme.Faint
		} else if finder := m.FoundBy[i]; finder != boxes.None && isFlagged(&m.Detections[finder]) {
			colour = theme.Muted
		}
		outlines = append(outlines, outline{object.Box, object.Class, true, colour})
	}
	for i := range m.Detections {
		if d := &m.Detections[i]; d.Image == selected.Image && isFlagged(d) {
			outlines = append(outlines, outline{d.Box, d.Class, false, colourOfKind(m.Outcomes[i].Kind)})
		}
	}
	return append(outlines, outline{selected.Box, selected.Class, selected.Kind == boxes.NeverFound, theme.Highlight})
}

// window is the part of the image to show. The files need not give an image's size, so the whole is
// taken to reach from the origin to the furthest box.
func (k pictureKey) window(outlines []outline) boxes.Box {
	if k.showsOverlap {
		return around(outlines[0].Box, outlines[1].Box)
	}
	if box := outlines[len(outlines)-1].Box; k.isZoomed && box.Area() > 0 {
		return boxes.Box{X: box.X - box.Width/2, Y: box.Y - box.Height/2, Width: 2 * box.Width, Height: 2 * box.Height}
	}
	left, top, right, bottom := 0.0, 0.0, 1.0, 1.0
	for _, o := range outlines {
		left, top = min(left, o.X), min(top, o.Y)
		right, bottom = max(right, o.X+o.Width), max(bottom, o.Y+o.Height)
	}
	return boxes.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
}

func (k pictureKey) draw(thresholds []float64) *picture {
	read := k.data.Boxes
	selected := read.Matching.Row(k.row)
	p := &picture{
		pictureKey: k, image: read.ImageNames[selected.Image], box: formatBox(read, selected.Box),
		cells: make([]pictureCell, k.width*k.height),
	}
	outlines := outlinesOf(read.Matching, k.row, thresholds)
	if k.showsOverlap {
		object := read.Matching.Objects[selected.Object]
		outlines = []outline{{object.Box, object.Class, true, theme.Plain}, outlines[len(outlines)-1]}
	}
	window := k.window(outlines)
	dots := chart.NewDots(k.width, k.height)
	across, down := dots.Across, dots.Down
	scale := min(float64(across-1)/window.Width, float64(down-1)/window.Height)
	// dotAt centres the window, and puts whatever is beyond the panel just outside it.
	dotAt := func(position, start, length float64, dots int) int {
		at := (position-start-length/2)*scale + float64(dots-1)/2
		if math.IsNaN(at) {
			return -1
		}
		return int(math.Round(min(max(at, -1), float64(dots))))
	}
	var drawn []drawnBox
	for _, o := range outlines {
		left, right := dotAt(o.X, window.X, window.Width, across), dotAt(o.X+o.Width, window.X, window.Width, across)
		top, bottom := dotAt(o.Y, window.Y, window.Height, down), dotAt(o.Y+o.Height, window.Y, window.Height, down)
		if right >= 0 && left < across && bottom >= 0 && top < down {
			first := image.Pt(dots.CellOf(max(left, 0), max(top, 0)))
			last := image.Pt(dots.CellOf(min(right, across-1), min(bottom, down-1)))
			name := format.Truncate(format.Clean(read.ClassNames[o.class]), maxLabelWidth)
			drawn = append(drawn, drawnBox{o, name, image.Rect(first.X, first.Y, last.X+1, last.Y+1)})
		}
		set := func(x, y int) {
			if o.isObject && (x-left+y-top)%2 != 0 {
				return
			}
			if isWithin := dots.Set(x, y); isWithin {
				column, line := dots.CellOf(x, y)
				p.cells[line*k.width+column].style.Colour = o.colour // a cell has one: the last box's
			}
		}
		for x := left; x <= right; x++ {
			set(x, top)
			set(x, bottom)
		}
		for y := top; y <= bottom; y++ {
			set(left, y)
			set(right, y)
		}
	}
	p.setGlyphs(dots)
	if k.showsOverlap && len(drawn) == len(outlines) {
		p.shade(drawn[0].cells.Intersect(drawn[1].cells))
	} else {
		p.addLabels(drawn)
	}
	return p
}

func (p *picture) setGlyphs(dots chart.Dots) {
	for index, glyph := range dots.Glyphs() {
		cell := &p.cells[index]
		cell.glyph = glyph
		if cell.style.Colour == theme.Highlight && !p.showsOverlap {
			cell.style = theme.Style{Colour: theme.Highlight, Background: theme.Selection, IsBold: true}
		}
	}
}

const maxLabelWidth = 14 // of a class's name
