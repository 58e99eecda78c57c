package plot

import (
	"slices"

	"scorelens/metrics/boxes"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

// OfBoxMatrix describes a detector's confusion matrix, with a last row and column for the background.
// Of many classes it shows those with the most errors, and one row and one column for the rest.
func OfBoxMatrix(r *eval.Result) Plot {
	thresholds := make([]float64, len(r.Classes))
	for class := range thresholds {
		thresholds[class] = r.Classes[class].InitialThreshold
	}
	p := OfBoxMatrixAt(r, thresholds)
	p.Subtitle += " (" + r.ThresholdRemark() + ")"
	return p
}

// OfBoxMatrixAt is [OfBoxMatrix] at any threshold for each class. It passes over the rows.
func OfBoxMatrixAt(r *eval.Result, thresholds []float64) Plot {
	cells := r.Data.Boxes.Matching.Confusion(thresholds)
	shown := boxMatrixClasses(len(r.Classes), cells)
	placeOf := slices.Repeat([]int{len(shown)}, len(r.Classes)+1)
	var names []string
	for place, class := range shown {
		placeOf[class] = place
		names = append(names, r.Classes[class].Name)
	}
	title := "Confusion matrix " + message.AtIoU(r.Data.Boxes.Matching.IoU)
	if leftOut := len(r.Classes) - len(shown); leftOut > 0 {
		names = append(names, format.Plural(leftOut, "other"))
		title += ": " + message.ClassesWithMostErrors(len(shown), len(r.Classes))
	}
	placeOf[len(r.Classes)] = len(names)
	names = append(names, message.BoxKind(boxes.Background))
	matrix := &Matrix{Actual: names, Predicted: names, CorrectCells: len(shown), HasBackground: true}
	for range names {
		matrix.Cells = append(matrix.Cells, make([]float64, len(names)))
	}
	for _, cell := range cells {
		matrix.Cells[placeOf[cell.Actual]][placeOf[cell.Predicted]] += float64(cell.Count)
	}
	flagged := message.ConfidenceOfClasses(thresholds)
	subtitle := r.Data.Origin.File + " · " + format.Plural(len(r.Data.Boxes.ImageNames), "image") + " · " + flagged
	return Plot{Title: title, Subtitle: subtitle, Matrix: matrix}
}

// boxMatrixClasses are in the order of the classes. They are few enough for a line of text.
func boxMatrixClasses(classes int, cells []boxes.Cell) []int {
	const maxShown = 8
	errors := make([]float64, classes+1)
	for _, cell := range cells {
		if cell.Actual != cell.Predicted {
			errors[cell.Actual] += float64(cell.Count)
			errors[cell.Predicted] += float64(cell.Count)
		}
	}
	shown := eval.Ascending(classes, func(class int) float64 { return -errors[class] })
	if classes > eval.MaxListedClasses {
		shown = shown[:maxShown]
	}
	slices.Sort(shown)
	return shown
}
