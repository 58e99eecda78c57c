package tabs

import (
	"image"
	"slices"

	"scorelens/model/format"
	"scorelens/ui/theme"
)

// pictureLabel names a box in a picture.
type pictureLabel struct {
	x, y   int
	text   string
	colour theme.Role
}

func (l pictureLabel) cells() image.Rectangle {
	return image.Rect(l.x, l.y, l.x+format.Width(l.text), l.y+1)
}

// drawnBox is an outline with the cells that it spans.
type drawnBox struct {
	outline
	name  string // of its class
	cells image.Rectangle
}

// outcomeSuffixes say in words what a box's colour does.
var outcomeSuffixes = map[theme.Role]string{theme.TP: " TP", theme.FP: " FP", theme.FN: " FN"}

// addLabels labels the selected box, which is the last, and then each other box for which there is a clear place.
func (p *picture) addLabels(drawn []drawnBox) {
	for _, box := range slices.Backward(drawn) {
		suffix, hasOutcome := outcomeSuffixes[box.colour]
		selected := drawn[len(drawn)-1]
		isSelectedAgain := box.Box == selected.Box && box.class == selected.class && box.isObject == selected.isObject
		switch {
		case box.colour == theme.Highlight:
			p.labelSelected(box)
		case hasOutcome && !isSelectedAgain:
			p.labelOther(box, box.name+suffix, drawn)
		}
	}
}

// labelSelected points an arrow at the selected box. If every place has an outline, it covers one.
func (p *picture) labelSelected(box drawnBox) {
	const reach = 2
	var places []pictureLabel
	for distance := range reach {
		places = append(places, p.arrowsAt(box.cells, "this "+p.outcome.String(), distance)...)
	}
	isInside := func(label pictureLabel) bool { return label.cells().In(p.bounds()) }
	for _, fits := range []func(pictureLabel) bool{p.isClear, isInside} {
		if at := slices.IndexFunc(places, fits); at >= 0 {
			p.labels = append(p.labels, places[at])
			return
		}
	}
	// The box fills the picture, so its label goes within it.
	corner := box.cells.Min.Add(image.Pt(1, 1))
	p.labels = append(p.labels, pictureLabel{corner.X, corner.Y, "this " + p.outcome.String(), theme.Highlight})
}

// arrowsAt are the labels that point at a box from each of its sides, some cells away.
func (p *picture) arrowsAt(box image.Rectangle, text string, distance int) []pictureLabel {
	middle := box.Min.Add(box.Max).Sub(image.Pt(1, 1)).Div(2)
	width := format.Width(text) + 2
	above, below := box.Min.Y-1-distance, box.Max.Y+distance
	return []pictureLabel{
		{box.Max.X + distance, middle.Y, "← " + text, theme.Highlight},
		{box.Min.X - distance - width, middle.Y, text + " →", theme.Highlight},
		{middle.X, above, "↓ " + text, theme.Highlight},
		{middle.X, below, "↑ " + text, theme.Highlight},
		{middle.X + 1 - width, below, text + " ↑", theme.Highlight},
		{middle.X + 1 - width, above, text + " ↓", theme.Highlight},
	}
}

// labelOther writes above or below a box, unless the text would be as near to a box that it is not true of.
func (p *picture) labelOther(box drawnBox, text string, drawn []drawnBox) {
	for _, y := range []int{box.cells.Min.Y - 1, box.cells.Max.Y} {
		for _, x := range []int{box.cells.Min.X, box.cells.Max.X - format.Width(text)} {
			label := pictureLabel{x, y, text, box.colour}
			misleads := func(other drawnBox) bool { return !box.sharesLabelWith(other) && other.touches(label.cells()) }
			if p.isClear(label) && !slices.ContainsFunc(drawn, misleads) {
				p.labels = append(p.labels, label)
				return
			}
		}
	}
}

// sharesLabelWith reports whether a label can stand by two boxes: they have the same one, or mark the same thing.
func (b drawnBox) sharesLabelWith(other drawnBox) bool {
	const sameThingIoU = 0.5
	return b.class == other.class && b.colour == other.colour || b.IoU(other.Box) >= sameThingIoU
}

// touches reports whether the box's outline is next to some cells.
func (b drawnBox) touches(cells image.Rectangle) bool {
	around := cells.Inset(-1)
	return around.Overlaps(b.cells) && !around.In(b.cells.Inset(1))
}

func (p *picture) bounds() image.Rectangle { return image.Rect(0, 0, p.width, p.height) }

// isClear reports whether a label is within the picture, covers no outline, and crowds no other label.
func (p *picture) isClear(label pictureLabel) bool {
	cells := label.cells()
	crowds := func(other pictureLabel) bool { return other.cells().Inset(-1).Overlaps(cells) }
	isDrawn := func(cell pictureCell) bool { return cell.glyph != 0 }
	return cells.In(p.bounds()) && !slices.ContainsFunc(p.labels, crowds) &&
		!slices.ContainsFunc(p.cells[label.y*p.width+label.x:][:cells.Dx()], isDrawn)
}
