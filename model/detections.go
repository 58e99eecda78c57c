package model

import (
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
)

// Detections is a detector's boxes beside the labelled objects, as package detections
// reads them. It does not depend on the IoU of a match, and never changes.
type Detections struct {
	Origin   Origin
	Overlaps *boxes.Overlaps
	// ImageNames and ClassNames are distinct, and are indexed as the boxes number them.
	ImageNames, ClassNames []string
	// DetectionLines and ObjectLines give each box's line in its file.
	DetectionLines, ObjectLines []uint32
	// Undetected counts the truth's images that the detections lack, whether or not they
	// were left out. Unlabelled counts the images that only the detections have.
	Undetected, Unlabelled int
	Notes                  []Note
}

// MatchedDetections is what a dataset of detections has besides its rankings.
// The dataset's rows are those of the matching.
type MatchedDetections struct {
	*Detections
	Matching *boxes.Matching
}

// HasObjectsOf reports whether two detectors are scored on the same labelled objects,
// given that they have one truth. They are not if either has left out images that hold some.
func (d *Detections) HasObjectsOf(other *Detections) bool {
	return slices.EqualFunc(d.Overlaps.Objects, other.Overlaps.Objects, func(a, b boxes.Object) bool {
		return a.Box == b.Box && d.ImageNames[a.Image] == other.ImageNames[b.Image]
	})
}

// DifferenceSpread is that of the difference between two detectors' COCO AP.
// Their images are paired by name.
func (d *Detections) DifferenceSpread(baseline *Detections) metrics.Spread {
	imageOf := make(map[string]int, len(d.ImageNames))
	for image, name := range d.ImageNames {
		imageOf[name] = image
	}
	differences := slices.Clone(d.Overlaps.Summary().Influence)
	for i, influence := range baseline.Overlaps.Summary().Influence {
		if image, isShared := imageOf[baseline.ImageNames[i]]; isShared {
			differences[image] -= influence
		} else {
			differences = append(differences, -influence)
		}
	}
	return metrics.SpreadOf(differences, metrics.Design{})
}
