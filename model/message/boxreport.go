package message

import (
	"fmt"
	"slices"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/format"
)

// AtIoU says at which overlap some counts or a step AP were taken.
func AtIoU(iou float64) string { return "at IoU " + format.Exact(iou) }

// BoxSize counts what a detector was scored on. Crowds are no objects.
func BoxSize(d *model.MatchedDetections) string {
	objects := 0
	for i := range d.Overlaps.Objects {
		if !d.Overlaps.Objects[i].IsCrowd {
			objects++
		}
	}
	return format.Plural(len(d.ImageNames), "image") + " · " + format.Plural(objects, "object") + " · " +
		format.Plural(len(d.Overlaps.Detections), "detection")
}

// BoxReading lists how a detector's boxes were read and matched.
func BoxReading(d *model.Dataset) []ReadingEntry {
	read := d.Boxes
	var images, leftOut []string
	if read.Undetected > 0 {
		images = append(images, format.Count(read.Undetected)+" without detections")
	}
	if read.Unlabelled > 0 {
		images = append(images, format.Count(read.Unlabelled)+" without a label file")
	}
	var counts [boxes.NeverFound + 1]int
	for _, outcome := range read.Matching.Outcomes {
		counts[outcome.Kind]++
	}
	for _, kind := range []boxes.Kind{boxes.OnCrowd, boxes.OverCap} {
		if counts[kind] > 0 {
			leftOut = append(leftOut, format.Plural(counts[kind], "detection")+" "+BoxKind(kind))
		}
	}
	entries := []ReadingEntry{
		{"truth", d.Origin.TruthFile + ", with " + format.Plural(len(d.Classes), "class")},
		{"match", "an IoU of " + format.Exact(read.Matching.IoU) + " or more"},
		{"images", strings.Join(images, ", ")},
		{"left out", strings.Join(leftOut, ", ")},
		{"why", strings.Join(d.Origin.Reasons, "\n")},
	}
	return slices.DeleteFunc(entries, func(entry ReadingEntry) bool { return entry.Text == "" })
}

// COCORemark follows the average recalls.
const COCORemark = "ARn is the recall with n detections for each image and class. No threshold changes these numbers."

// StepAPRemark tells the two APs in a table of classes apart.
func StepAPRemark(iou float64) string {
	return fmt.Sprintf("mAP is over the IoUs from 0.5 to 0.95. AP@%s is the step AP %s alone, as are its interval "+
		"and the counts. It is not interpolated, so it differs a little from COCO's value there.",
		format.Exact(iou), AtIoU(iou))
}

// BoxErrorMeaning says what a kind of error is.
func BoxErrorMeaning(kind boxes.Kind) string {
	return map[boxes.Kind]string{
		boxes.Duplicate:  "a second box on an object that was already found",
		boxes.WrongClass: "a box on an object of another class",
		boxes.PoorBox:    "a box that overlaps an object too little",
		boxes.Background: "a box on no object",
		boxes.NeverFound: "an object that no box matches, at any confidence",
	}[kind]
}

// ClassesWithMostErrors says which classes a detector's confusion matrix shows.
func ClassesWithMostErrors(shown, total int) string {
	return fmt.Sprintf("the %d of %s with most errors", shown, format.Plural(total, "class"))
}

// BackgroundRemark explains the last row and column of a detector's confusion matrix.
const BackgroundRemark = "The background row has the false alarms on no missed object, " +
	"and its column the objects that nothing was flagged on."

// RuleNeedsNegatives is the error for a rule that counts true negatives, which detections lack.
func RuleNeedsNegatives(file, rule string) *Error {
	return &Error{
		File: file, Cause: "the rule " + rule + " counts true negatives, and detections have none",
		Remedy: "Pick by f1, f2, f0.5, precision=X, recall=X, top=N or cost=A:B",
	}
}

// CostsNeedColumns is the error for a cost rule that names a column, which detections lack.
func CostsNeedColumns(file, column string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("detections have no column %q to take costs from", column),
		Remedy: "Give two numbers, as in --pick cost=1:5",
	}
}

// InputOf names what a dataset without true negatives holds.
func InputOf(d *model.Dataset) string {
	if d.Boxes != nil {
		return Detections
	}
	return SearchResults
}

// NoSlicesFor is the error for a search for slices in a task that has none.
func NoSlicesFor(d *model.Dataset) *Error {
	remedy := "The report lists the worst queries, and export groups has them all"
	if d.Boxes != nil {
		remedy = "The report splits the lost AP by kind of error, and mAP by class and by size"
	}
	return &Error{File: d.Origin.File, Cause: "slices cannot be found in " + InputOf(d), Remedy: remedy}
}
