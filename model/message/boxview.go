package message

import (
	"fmt"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// ConfidenceOfClasses says which detections count, given each class's threshold.
func ConfidenceOfClasses(thresholds []float64) string {
	if slices.ContainsFunc(thresholds, func(threshold float64) bool { return threshold != thresholds[0] }) {
		return "each class at its own confidence"
	}
	return ConfidenceAtLeast(thresholds[0])
}

// ConfidenceAtLeast says which detections a threshold keeps.
func ConfidenceAtLeast(threshold float64) string {
	if math.IsNaN(threshold) {
		return "no detections"
	}
	return "confidence ≥ " + format.Exact(threshold)
}

// ImagesAtIoU says what a detector's counts are of.
func ImagesAtIoU(d *model.MatchedDetections) string {
	return format.Plural(len(d.ImageNames), "image") + " · IoU " + format.Exact(d.Matching.IoU)
}

// EffectOnObjects says what the detections that a threshold keeps achieve.
func EffectOnObjects(counts metrics.Confusion) string {
	falseAlarms := format.Plural(counts.FP, "false alarm")
	if counts.FP == 0 {
		falseAlarms = "no false alarms"
	}
	verb := "find"
	if counts.Flagged() == 1 {
		verb = "finds"
	}
	return fmt.Sprintf("%s %s %s of %s, with %s.", format.Plural(counts.Flagged(), "detection"), verb,
		format.Count(counts.TP), format.Plural(counts.Positives(), "object"), falseAlarms)
}
