package report

import (
	"cmp"
	"math"
	"slices"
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
	d.add("COCO metrics", Table{Columns: make([]Column, 3), Rows: [][]string{
		{eval.MeanAP.Name, format.Metric(result.Of(eval.MeanAP)), interval(result.Interval(eval.MeanAP))},
		{eval.MeanAP50.Name, format.Metric(result.Of(eval.MeanAP50))},
		{eval.COCO[boxes.AP75].Name, format.Metric(result.Of(eval.COCO[boxes.AP75]))},
	}}, sizesAndRecalls(result), Paragraph(message.COCORemark))
	d.addClasses(result, point)
	mean, _ := result.BoxLosses()
	d.add("Where AP is lost "+message.AtIoU(iou)+" (mean over the classes)",
		Definitions(message.WhereBoxAPIsLost(mean, costliestFirst(mean))))
	matrix := plot.OfBoxMatrix(result)
	d.add(matrix.Title, Plot{matrix}, Paragraph(message.BackgroundRemark))
}

func costliestFirst(losses boxes.Losses) []boxes.Kind {
	return slices.SortedStableFunc(slices.Values(eval.LossKinds), func(a, b boxes.Kind) int {
		return cmp.Compare(losses[b], losses[a])
	})
}

// sizesAndRecalls has the other nine COCO numbers, but for those of sizes where the boxes are not in pixels.
func sizesAndRecalls(result *eval.Result) Table {
	rows := [][]boxes.Number{{boxes.AR1, boxes.AR10, boxes.AR100}}
	if result.Data.Boxes.Overlaps.IsInPixels {
		rows = append(rows,
			[]boxes.Number{boxes.APSmall, boxes.APMedium, boxes.APLarge},
			[]boxes.Number{boxes.ARSmall, boxes.ARMedium, boxes.ARLarge})
	}
	table := Table{Columns: slices.Repeat([]Column{{}, {IsNumeric: true}}, 3)}
	for _, numbers := range rows {
		var row []string
		for _, number := range numbers {
			m := eval.COCO[number]
			row = append(row, m.Name, format.Metric(result.Of(m)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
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
