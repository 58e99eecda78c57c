package eval

import (
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// measureBoxes sets the COCO numbers of a detector and of its classes.
func (r *Result) measureBoxes() {
	summary := r.Data.Boxes.Overlaps.Summary()
	for number, m := range COCO {
		r.numbers[m.offset] = summary.Overall[number]
		for class := range r.Classes {
			r.Classes[class].numbers[m.offset] = summary.Classes[class][number]
		}
	}
	r.setInterval(MeanAP, summary.Interval())
}

// BoxLosses splits the step AP that a detector loses, at the IoU of its matches, by kind of error.
// It gives each class's, and their mean over the classes that have objects. It passes over the rows.
func (r *Result) BoxLosses() (mean boxes.Losses, classes []boxes.Losses) {
	classes = make([]boxes.Losses, len(r.Classes))
	parallel.For(len(classes), func(_, class int) {
		classes[class] = r.Data.Boxes.Matching.Losses(r.Classes[class].Ranking)
	})
	for kind := range mean {
		var ofKind metrics.Mean
		for _, losses := range classes {
			ofKind.Add(losses[kind], 1)
		}
		mean[kind] = ofKind.Value()
	}
	return mean, classes
}

// LostToOtherClasses is the part of the loss to objects never found that is due to their being
// detected as another class: its mean over the classes, and each class's.
func (r *Result) LostToOtherClasses() (mean float64, classes []float64) {
	var ofAll metrics.Mean
	for class := range r.Classes {
		classes = append(classes, r.Data.Boxes.Matching.LostToOtherClasses(r.Classes[class].Ranking))
		ofAll.Add(classes[class], 1)
	}
	return ofAll.Value(), classes
}

// LossKinds are the kinds of error that cost a detector AP.
var LossKinds = []boxes.Kind{boxes.Duplicate, boxes.WrongClass, boxes.PoorBox, boxes.Background, boxes.NeverFound}

// BoxConfusion is a detector's confusion matrix at its classes' thresholds. It passes over the rows.
func (r *Result) BoxConfusion() []boxes.Cell {
	thresholds := make([]float64, len(r.Classes))
	for class := range thresholds {
		thresholds[class] = r.Classes[class].Threshold
	}
	return r.Data.Boxes.Matching.Confusion(thresholds)
}

// compareDetectors compares the mAP of each later detector with the first's, image by image.
// Since mAP is of a whole set, it leaves out any that has other images or objects.
func compareDetectors(models []*Result) []Comparison {
	baseline := models[0]
	var comparisons []Comparison
	var differences []Difference
	for _, later := range models[1:] {
		if !later.Data.Boxes.HasObjectsOf(baseline.Data.Boxes.Detections) {
			continue
		}
		c := Comparison{Baseline: baseline, Model: later, Rows: len(later.Data.Boxes.ImageNames)}
		d := Difference{Metric: MeanAP, Value: later.Of(MeanAP) - baseline.Of(MeanAP)}
		d.spread = later.Data.Boxes.DifferenceSpread(baseline.Data.Boxes.Detections)
		d.setInterval(1, float64(c.Rows))
		comparisons = append(comparisons, c)
		differences = append(differences, d)
	}
	for i := range comparisons {
		comparisons[i].count = len(comparisons)
	}
	setOutcomes(differences, len(differences))
	addDifferences(comparisons, MeanAP, func() []Difference { return differences })
	return comparisons
}

// imageRemarks follow the verdict on two detectors.
func (c Comparison) imageRemarks() string {
	objects := 0.0
	for class := range c.Model.Classes {
		objects += c.Model.Classes[class].Counts.Positives()
	}
	switch {
	case c.Rows < minReliableUnits:
		return " " + message.RoughInterval(minReliableUnits, "images")
	case objects < minReliableUnits:
		return " " + message.RoughInterval(minReliableUnits, "objects")
	}
	return ""
}

// uncomparedDetectors has a note if any detector was scored on other objects than the first.
func (e *Evaluation) uncomparedDetectors() []model.Note {
	var names []string
	for _, result := range e.Models[1:] {
		isCompared := slices.ContainsFunc(e.Comparisons, func(c Comparison) bool { return c.Model == result })
		if result.Data.Boxes != nil && !isCompared {
			names = append(names, result.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []model.Note{message.DetectorsDiffer(names, e.Models[0].Name)}
}
