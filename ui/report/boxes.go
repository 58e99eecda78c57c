package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
)

// addDetector adds COCO's numbers, the classes, where their AP is lost, and the confusion matrix.
func (d *Document) addDetector(result *eval.Result, point eval.OperatingPoint) {
	iou := result.Data.Boxes.Matching.IoU
	d.add("COCO metrics", cocoBlocks(result)...)
	d.addClasses(result, point)
	mean, _ := result.BoxLosses()
	lost := Table{Columns: []Column{{}, {IsNumeric: true}, {}}}
	for _, kind := range costliestFirst(mean) {
		share := strconv.FormatFloat(mean[kind], 'f', 3, 64) // so that the parts line up and add up
		lost.Rows = append(lost.Rows, []string{message.BoxKind(kind), share, message.BoxErrorMeaning(kind)})
	}
	d.add("Where AP is lost "+message.AtIoU(iou)+" (mean over the classes)", lost)
	matrix := plot.OfBoxMatrix(result)
	d.add(matrix.Title, Plot{matrix}, Paragraph(message.BackgroundRemark))
}

func costliestFirst(losses boxes.Losses) []boxes.Kind {
	return slices.SortedStableFunc(slices.Values(eval.LossKinds), func(a, b boxes.Kind) int {
		return cmp.Compare(losses[b], losses[a])
	})
}

// cocoBlocks have the twelve COCO numbers, but for those of sizes where the boxes are not in pixels.
func cocoBlocks(result *eval.Result) []Block {
	headline := Table{Columns: make([]Column, 3)}
	for _, m := range eval.COCO[:boxes.APSmall] {
		headline.Rows = append(headline.Rows, []string{m.Name, format.Metric(result.Of(m)), interval(result.Interval(m))})
	}
	blocks := []Block{headline}
	if result.Data.Boxes.Overlaps.IsInPixels {
		bySize := func(name string, small boxes.Number) []string {
			row := []string{name}
			for _, m := range eval.COCO[small : small+3] {
				row = append(row, format.Metric(result.Of(m)))
			}
			return row
		}
		blocks = append(blocks, Table{
			Columns: []Column{{Title: "By size"}, {Title: "small"}, {Title: "medium"}, {Title: "large"}},
			Rows:    [][]string{bySize(eval.MeanAP.Name, boxes.APSmall), bySize(eval.COCO[boxes.AR100].Name, boxes.ARSmall)},
		})
	}
	return append(blocks, Paragraph(listed(result.Values, eval.COCO[boxes.AR1:boxes.ARSmall])+". "+message.COCORemark))
}

// stepAPName is what a detector's step AP is called, so that it is not taken for COCO's.
func stepAPName(result *eval.Result) string {
	return eval.AveragePrecision.ShortName + "@" + format.Exact(result.Data.Boxes.Matching.IoU)
}

// detectorFindings say which class is weakest, and which kind of error costs most.
func detectorFindings(result *eval.Result) string {
	order := eval.Ascending(len(result.Classes), func(class int) float64 { return result.Classes[class].Of(eval.MeanAP) })
	class := &result.Classes[order[0]]
	text := "Class " + class.Name + " has the lowest mAP, " + format.Metric(class.Of(eval.MeanAP)) + ", with " +
		format.Count(class.Counts.TP) + " of its " + format.Plural(class.Counts.Positives(), "object") + " found."
	mean, _ := result.BoxLosses()
	if kind := costliestFirst(mean)[0]; mean[kind] > 0 {
		text += " Over all classes, the costliest error " + message.AtIoU(result.Data.Boxes.Matching.IoU) + " is “" +
			message.BoxKind(kind) + "”, at " + format.Metric(mean[kind]) + " of AP."
	}
	return text
}

// writeDetector writes what a detector has in JSON besides its metrics and classes.
func writeDetector(w *jsonWriter, result *eval.Result, losses boxes.Losses) {
	read := result.Data.Boxes
	w.number("iou", read.Matching.IoU)
	w.number("images", float64(len(read.ImageNames)))
	w.number("detections", float64(len(read.Overlaps.Detections)))
	writeBoxLosses(w, losses)
}

func writeBoxLosses(w *jsonWriter, losses boxes.Losses) {
	w.open("lost_ap", '{')
	for _, kind := range eval.LossKinds {
		w.number(strings.ReplaceAll(message.BoxKind(kind), " ", "_"), losses[kind])
	}
	w.close('}')
}

// writeBoxConfusion lists the cells that are not 0. The background is null.
func writeBoxConfusion(w *jsonWriter, result *eval.Result) {
	writeClass := func(key string, class int) {
		if class == len(result.Classes) {
			w.number(key, math.NaN())
		} else {
			w.string(key, result.Classes[class].Name)
		}
	}
	w.open("confusion_cells", '[')
	for _, cell := range result.BoxConfusion() {
		w.open("", '{')
		writeClass("actual", cell.Actual)
		writeClass("predicted", cell.Predicted)
		w.number("count", float64(cell.Count))
		w.close('}')
	}
	w.close(']')
}
