package tabs

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The Rows tab of a detector describes each box from the matching, and not from the cells of a file.

var boxOutcomeTitles = [...]string{
	metrics.TP: "Objects found",
	metrics.FP: "False alarms",
	metrics.FN: "Objects missed",
}

// withPicture makes room beside the list for the selected box's image, and under the list for its description.
func (l rowsLayout) withPicture(isOpen bool) rowsLayout {
	const rowHeight, minListHeight, minPictureWidth = 8, 9, 32
	body := l.list
	switch {
	case isOpen && body.width >= minSideBySideWidth:
		l.row, l.picture = body.splitLeft(max(body.width/3, minPictureWidth))
	case isOpen && body.height >= rowHeight+minListHeight:
		l.row, l.picture = body.splitTop(rowHeight)
	case isOpen:
		l.row = body
	case body.width >= minSideBySideWidth:
		l.list, l.picture = body.splitRight(max(body.width*2/5, minPictureWidth))
		if body.height >= 3*rowHeight {
			l.list, l.row = l.list.splitBottom(rowHeight - 1)
		}
	}
	return l
}

func (k rowTableKey) buildOfBoxes() rowTable {
	const minNameWidth, maxNameWidth, otherWidth = 8, 32, 30 // the last of the confidence, the kind and the IoU
	nameWidth := min(max(k.width-otherWidth, minNameWidth), maxNameWidth)
	view := k.page.view
	read := view.Data.Boxes
	table := rowTable{from: k.from}
	table.columns = []widget.Column{
		{Title: "Image", Kind: widget.TextColumn},
		{Title: "Conf.", Kind: widget.ScoreColumn},
		{Title: "Kind", Kind: widget.TextColumn, MinWidth: len("wrong class")},
		{Title: "IoU", DropOrder: 1},
		{Title: "AP cost", DropOrder: 2},
		{Title: "Box: x, y, width × height", Kind: widget.TextColumn, DropOrder: 3, MinWidth: 25},
		{Title: "Line", DropOrder: 4},
	}
	const confidenceAt, takenForAt = 1, 3
	if k.page.pairing != nil {
		takenFor := widget.Column{Title: "Taken for", Kind: widget.TextColumn, MinWidth: len("Taken for")}
		table.columns = slices.Insert(table.columns, takenForAt, takenFor)
		table.columns[confidenceAt].DropOrder = 1
	}
	colour := theme.OfOutcome(k.page.outcome)
	for index := k.from; index < k.to && k.page.at(index) != nil; index++ {
		row := k.page.at(index)
		box := read.Matching.Row(row.Row)
		confidence, kind, iou := "none", message.BoxKind(box.Kind), ""
		if row.IsRanked() {
			confidence = view.FormatScore(row.Score)
		}
		if box.Kind == boxes.Matched && k.page.outcome == metrics.FN {
			kind = "low conf."
		}
		if box.IoU > 0 {
			iou = formatIoU(box.IoU)
		}
		image := format.TruncateMiddle(format.Clean(read.ImageNames[box.Image]), nameWidth)
		table.columns[0].MinWidth = max(table.columns[0].MinWidth, format.Width(image))
		cells := []widget.Cell{
			textCell(image), {Text: confidence, Colour: colour}, textCell(kind), textCell(iou),
			{Text: format.Metric(row.Cost), Colour: colour}, textCell(formatBox(read, box.Box)),
			mutedCell(formatLine(view.Data, row.Row)),
		}
		if k.page.pairing != nil {
			cells = slices.Insert(cells, takenForAt, textCell(k.page.takenFor(box.Object)))
		}
		table.rows = append(table.rows, widget.Row{Cells: cells})
	}
	return table
}

// pairBoxes finds what a detector's missed objects are taken for, unless the previous page has that already.
func (p *rowPage) pairBoxes(thresholds []float64, previous *rowPage) {
	switch {
	case p.view.Data.Task != model.Detection || p.outcome != metrics.FN:
	case previous.pairing != nil && previous.view.Data == p.view.Data && previous.boxThresholds == p.boxThresholds:
		p.pairing = previous.pairing
	default:
		p.pairing = p.view.Data.Boxes.Matching.Pair(thresholds)
	}
}

// takenFor names the class in whose column the confusion matrix counts a missed object. It is empty for the background.
func (p *rowPage) takenFor(object uint32) string {
	read := p.view.Data.Boxes
	if detection := p.pairing.TakenBy[object]; detection != boxes.None {
		return format.Truncate(format.Clean(read.ClassNames[read.Matching.Detections[detection].Class]), maxLabelWidth)
	}
	return ""
}

// mistakeOn describes the detection of another class on a missed object, if there is one.
func (p *rowPage) mistakeOn(object uint32) (line fieldLine, isMistaken bool) {
	if p.pairing == nil {
		return line, false
	}
	read := p.view.Data.Boxes
	name, detection := "Taken for", p.pairing.TakenBy[object]
	if detection == boxes.None {
		name, detection = "Overlaps", read.Matching.MistakenBy[object]
	}
	if detection == boxes.None {
		return line, false
	}
	mistake := read.Matching.Detections[detection]
	text := read.ClassNames[mistake.Class] + ", with confidence " + p.view.FormatScore(mistake.Score)
	if !p.pairing.IsFlagged(detection) {
		text += ", below its threshold"
	}
	return fieldLine{name: name, text: text}, true
}

// formatIoU rounds down, so that a box never seems to reach an IoU that it misses.
func formatIoU(iou float64) string { return fmt.Sprintf("%.2f", math.Floor(iou*100+1e-9)/100) }

// formatBox gives a box as its file does: by its top left corner in pixels, or by its centre in shares of the image.
func formatBox(read *model.MatchedDetections, box boxes.Box) string {
	if read.Overlaps.IsInPixels {
		return fmt.Sprintf("%.0f, %.0f, %.0f × %.0f", box.X, box.Y, box.Width, box.Height)
	}
	return fmt.Sprintf("%.3f, %.3f, %.3f × %.3f", box.X+box.Width/2, box.Y+box.Height/2, box.Width, box.Height)
}

// boxTitle says where a box is written: in the truth, if it is an object that was never found.
func boxTitle(data *model.Dataset, row int) string {
	box := data.Boxes.Matching.Row(row)
	file := data.Origin.File
	if box.Kind == boxes.NeverFound {
		file = data.Origin.TruthFile
	}
	if !data.Boxes.Overlaps.IsInPixels { // YOLO has a file for each image
		return filepath.Base(file) + "/" + data.Boxes.ImageNames[box.Image] + ".txt, line " + formatLine(data, row)
	}
	return filepath.Base(file) + ", line " + formatLine(data, row)
}

// summariseBox is [summarise] for a detection, or for an object that was never found.
func summariseBox(page *rowPage, row *pageRow) []fieldLine {
	view := page.view
	read := view.Data.Boxes
	box := read.Matching.Row(row.Row)
	colour := theme.OfOutcome(page.outcome)
	lines := []fieldLine{
		{"Kind", explainBox(read, box, page.outcome), colour},
		{name: "Image", text: read.ImageNames[box.Image]},
		{name: "Box", text: formatBox(read, box.Box)},
	}
	if line, isMistaken := page.mistakeOn(box.Object); isMistaken {
		lines = slices.Insert(lines, 1, line)
	}
	if row.IsRanked() {
		confidence := view.FormatScore(row.Score) + " for " + view.Class
		rank := format.Count(view.Ranking.ConfusionAt(row.Score).Flagged())
		lines = append(lines, fieldLine{name: "Conf.", text: confidence + ", at rank " + rank})
	}
	return append(lines, fieldLine{name: "AP cost", text: format.Metric(row.Cost)})
}

// explainBox says why a box has its outcome.
func explainBox(read *model.MatchedDetections, box boxes.Row, outcome metrics.Outcome) string {
	m := read.Matching
	text := message.BoxKind(box.Kind) + ": "
	switch box.Kind {
	case boxes.NeverFound:
		return text + "no detection of its class matches it at IoU " + format.Exact(m.IoU)
	case boxes.Background:
		return text + "no object overlaps it by IoU " + format.Exact(boxes.PoorBoxIoU)
	}
	text += "IoU " + formatIoU(box.IoU) + " with the " + read.ClassNames[m.Objects[box.Object].Class]
	switch {
	case box.Kind == boxes.Duplicate:
		return text + " that a better detection matched"
	case box.Kind == boxes.PoorBox:
		return text + ", under " + format.Exact(m.IoU)
	case outcome == metrics.FN:
		return text + ", but below the threshold"
	}
	return text
}
