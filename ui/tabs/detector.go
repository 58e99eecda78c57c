package tabs

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// detector is the Classes tab of a detector. Around the list of classes it shows
// where AP is lost, the confusion matrix, COCO's numbers and the selected class's curve.
type detector struct {
	*classes
	layout    detectorLayout
	listed    *eval.Result // at the last update
	confusion boxMatrix
	splitting jobs.Slot[*eval.Result, lostAP]
	lost      lostAP // stays on screen until the next is ready
}

type detectorLayout struct{ list, lost, matrix, coco, curve region }

// lostAP is what each kind of error costs a detector.
type lostAP struct {
	result  *eval.Result // nil before the first is ready
	mean    boxes.Losses
	classes []boxes.Losses
	// These are the part of the loss to objects never found that were detected as another class.
	meanMisclassified float64
	misclassified     []float64
}

func newDetector(b base) Tab { return &detector{classes: classesOf(b)} }

func (t *detector) Update(width, height int) {
	result := t.session.Result()
	t.layout = layOutDetector(region{width: width, height: height}, len(result.Classes), t.matrix.hasCursor)
	if t.listed != nil && t.listed != result && t.listed.Data.Boxes.Detections == result.Data.Boxes.Detections {
		// Another IoU may put the classes in another order. The cursor stays on its class.
		t.cursor.At = slices.Index(t.sorted(), t.selected().Class)
	}
	t.listed = result
	t.updateSelection()
	t.cursor.Window(len(t.order), t.layout.list.tableRows())
	if !t.layout.matrix.isEmpty() {
		t.confusion.update(t.base)
	}
	if cells := t.confusion.counted.cells; t.confusion.isReady() && !t.layout.matrix.isEmpty() {
		t.updateMatrix(cells, append(slices.Clip(t.order), cells.background), t.layout.matrix)
	} else {
		t.matrix = heatMap{}
	}
	if !t.layout.curve.isEmpty() {
		t.curve.update(t.base, t.selected())
	}
	t.lost, _ = t.splitting.GetWithoutCancelling(t.host.Jobs(), result, func(context.Context) lostAP {
		lost := lostAP{result: result}
		lost.mean, lost.classes = result.BoxLosses()
		lost.meanMisclassified, lost.misclassified = result.LostToOtherClasses()
		return lost
	})
}

func layOutDetector(all region, classes int, needsMatrix bool) (l detectorLayout) {
	const sideWidth, lostHeight, cocoHeight, minCurveHeight = 36, 8, 8, 10
	listHeight, matrixHeight := classes+tableFrame, classes+1+heatMapFrame
	switch {
	case needsMatrix && (listHeight+matrixHeight > all.height || all.width < minSideBySideWidth):
		l.matrix = all
	case all.width < minSideBySideWidth && all.height < 2*lostHeight:
		l.list = all
	case all.width < minSideBySideWidth:
		l.list, l.lost = all.splitBottom(lostHeight)
	case all.height < lostHeight+cocoHeight:
		l.list, l.lost = all.splitRight(sideWidth)
	case all.height < lostHeight+cocoHeight+minCurveHeight:
		left, right := all.splitRight(max(sideWidth, all.width*2/5))
		top := max(lostHeight, min(max((all.height-1)/2, lostHeight+2), all.height-cocoHeight))
		l.list, l.matrix = left.splitTop(min(top, listHeight))
		l.lost, l.coco = right.splitTop(top)
	default:
		left, right := all.splitRight(max(sideWidth, all.width*2/5))
		l.lost, right = right.splitTop(lostHeight + 2) // with its total and the misclassified
		l.coco, right = right.splitTop(cocoHeight)
		l.list, l.matrix = left.splitTop(min(max(listHeight, lostHeight+2), all.height*2/5))
		l.curve = right
	}
	return l
}

func (t *detector) Draw(area canvas.Area) {
	t.layout.list.draw(area, t.drawList)
	t.layout.lost.draw(area, t.drawLost)
	t.layout.matrix.draw(area, t.drawMatrix)
	t.layout.coco.draw(area, t.drawCOCO)
	t.layout.curve.draw(area, t.curve.draw)
}

func (t *detector) drawMatrix(area canvas.Area) {
	if t.confusion.isReady() {
		t.matrix.draw(area, widget.Panel{})
	} else {
		drawPlaceholder(widget.Panel{Title: "Confusion matrix"}.Draw(area), "Counting…")
	}
}

func (t *detector) drawList(area canvas.Area) {
	result := t.session.Result()
	panel := widget.Panel{
		Title: format.Plural(len(t.order), "class") + ", " + classOrders[t.sortBy].name,
		Aside: "at IoU " + format.Exact(result.Data.Boxes.Matching.IoU),
	}
	// A narrow table drops these columns from the last.
	const (
		precisionAndRecall = iota + 1
		objects
		bar
		interval
	)
	counted := valueColumn(eval.Positives, objects)
	counted.Title = "Objects"
	precision := valueColumn(eval.Precision, precisionAndRecall)
	if area.W < 60 {
		precision.Title = "Prec."
	}
	columns := slices.Concat([]metricColumn{counted}, primaryColumns(result.Data, bar, interval),
		[]metricColumn{precision, valueColumn(eval.Recall, precisionAndRecall)})
	header := metricHeader(columns, widget.Column{Title: "Class", Kind: widget.NameColumn})
	hasOwnThresholds := !t.session.SharesThreshold()
	if hasOwnThresholds {
		header = append(header, widget.Column{Title: "Conf.", Kind: widget.ScoreColumn})
	}
	rows := t.visibleRows(func(focus session.Focus) []widget.Cell {
		cells := metricCells(columns, result.Classes[focus.Class].Values, t.session.CountsOf(focus), t.nameCell(focus))
		if hasOwnThresholds {
			cells = append(cells, textCell(cmp.Or(format.Exact(t.session.ThresholdOf(focus)), "none")))
		}
		return cells
	})
	widget.Table(panel.Draw(area), header, rows)
}

// drawLost lists the kinds of error from the costliest, for the mean over the classes and for the selected one.
func (t *detector) drawLost(area canvas.Area) {
	const nameWidth, valueWidth = 12, 7
	result := t.lost.result
	if result == nil || result.Data.Boxes.Detections != t.session.View.Data.Boxes.Detections {
		drawPlaceholder(widget.Panel{Title: "Where AP is lost"}.Draw(area), "Measuring…")
		return
	}
	inside := widget.Panel{
		Title: "Where AP is lost", Aside: "IoU " + format.Exact(result.Data.Boxes.Matching.IoU),
	}.Draw(area)
	class := t.selected().Class
	mean, ofClass := t.lost.mean, t.lost.classes[class]
	kinds := slices.Clone(eval.LossKinds)
	slices.SortStableFunc(kinds, func(a, b boxes.Kind) int { return cmp.Compare(mean[b], mean[a]) })
	worstOfClass := slices.Max(ofClass[:])

	ofAll, ofSelected := inside.SplitRight(max(valueWidth+2, inside.W/5))
	showsMisclassified := t.lost.meanMisclassified > 0 && inside.H > len(kinds)+1
	lines := len(kinds) + 2
	if showsMisclassified {
		lines++
	}
	for y := range lines {
		ofSelected.Set(1, y, '│', theme.Faint.Style())
	}
	ofAll.Right(ofAll.W, 0, "mean", theme.Muted.Style())
	name := format.TruncateMiddle(format.Clean(result.Classes[class].Name), ofSelected.W-3)
	ofSelected.Right(ofSelected.W, 0, name, theme.Muted.Style())
	drawRemark := func(y int, name string, mean, ofClass float64) {
		ofAll.Text(0, y, name, theme.Muted.Style())
		ofAll.Right(ofAll.W, y, formatLoss(mean), theme.Muted.Style())
		if !math.IsNaN(ofClass) {
			ofSelected.Right(ofSelected.W, y, formatLoss(ofClass), theme.Muted.Style())
		}
	}
	total, y := 0.0, 1
	for i, kind := range kinds {
		total += mean[kind]
		colour := colourOfKind(kind)
		style := theme.Style{IsBold: i == 0}
		ofAll.Text(0, y, message.BoxKind(kind), style)
		bar := ofAll.Sub(nameWidth, y, ofAll.W-nameWidth-valueWidth, 1)
		drawSolidBar(bar, mean[kind]/mean[kinds[0]], colour)
		ofAll.Right(ofAll.W, y, formatLoss(mean[kind]), style)
		if !math.IsNaN(ofClass[kind]) {
			style = theme.Style{IsBold: ofClass[kind] == worstOfClass && worstOfClass > 0}
			ofSelected.Right(ofSelected.W, y, formatLoss(ofClass[kind]), style)
		}
		y++
		if kind == boxes.NeverFound && showsMisclassified {
			name := " of which taken for another class"
			if len(name)+valueWidth > ofAll.W {
				name = " taken for other"
			}
			drawRemark(y, name, t.lost.meanMisclassified, t.lost.misclassified[class])
			y++
		}
	}
	drawRemark(y, "in all, 1 − AP", total, 1-result.Classes[class].Of(eval.AveragePrecision))
	if inside.H < area.H && !math.IsNaN(total) { // COCO's mAP at the same IoU differs a little
		area.Inset(2, 0).Text(0, area.H-1, " mean AP "+formatLoss(1-total)+", uninterpolated ", theme.Muted.Style())
	}
}

// formatLoss keeps to three decimals, so that a negligible cause is not the longest number.
func formatLoss(loss float64) string {
	if math.IsNaN(loss) {
		return format.Undefined
	}
	return fmt.Sprintf("%.3f", max(loss, 0))
}

// colourOfKind is that of the outcome which such a box has, if it counts.
func colourOfKind(kind boxes.Kind) theme.Role {
	switch {
	case kind.IsLeftOut():
		return theme.Faint
	case kind == boxes.Matched:
		return theme.TP
	case kind == boxes.NeverFound:
		return theme.FN
	}
	return theme.FP
}

// drawSolidBar fills a share of a line, to an eighth of a cell.
func drawSolidBar(line canvas.Area, share float64, colour theme.Role) {
	if !(share > 0) {
		return
	}
	eighths := max(int(math.Round(share*float64(line.W)*8)), 1)
	line.Repeat(0, 0, eighths/8, '█', colour.Style())
	if rest := eighths % 8; rest > 0 {
		line.Set(eighths/8, 0, []rune("▏▎▍▌▋▊▉")[rest-1], colour.Style())
	}
}

// drawCOCO lists the six precisions beside the six recalls.
func (t *detector) drawCOCO(area canvas.Area) {
	const lines, gap = len(eval.COCO) / 2, 2
	inside := widget.Panel{Title: "COCO's numbers", Aside: "all classes"}.Draw(area)
	if inside.H < area.H {
		area.Inset(2, 0).Text(0, area.H-1, " interpolated at 101 recalls ", theme.Muted.Style())
	}
	width := (inside.W - max(gap, inside.W/6-3)) / 2
	left, right := inside.Sub(0, 0, width, inside.H), inside.Sub(inside.W-width, 0, width, inside.H)
	top := max(inside.H-lines, 0) / 2
	for i, m := range eval.COCO {
		line := [...]canvas.Area{left, right}[i/lines].Line(top + i%lines)
		value := "n/a" // no object has that size, or the sizes are not in pixels
		if number := t.session.Result().Of(m); !math.IsNaN(number) {
			value = format.Metric(number)
		}
		name := m.Name
		if len(name)+len(value) >= width {
			name = strings.Replace(name, "medium", "med.", 1)
		}
		drawLabelledValue(line, name, value)
	}
}
