package tabs

import (
	"context"
	"fmt"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/ui/jobs"
)

// boxMatrix counts a detector's confusion matrix at the present thresholds.
type boxMatrix struct {
	counting jobs.Slot[thresholdsKey, countedBoxes]
	counted  countedBoxes // stays on screen until the next is ready; without data before the first
}

type countedBoxes struct {
	data  *model.Dataset
	cells classCells
}

// thresholdsKey stands for a dataset at its classes' thresholds, as the key of a job.
type thresholdsKey struct {
	data       *model.Dataset
	thresholds string
}

func keyOfThresholds(data *model.Dataset, thresholds []float64) thresholdsKey {
	return thresholdsKey{data, fmt.Sprint(thresholds)}
}

func (m *boxMatrix) update(b base) {
	data, thresholds := b.session.View.Data, b.session.ClassThresholds()
	m.counted, _ = m.counting.GetWithoutCancelling(b.host.Jobs(), keyOfThresholds(data, thresholds),
		func(context.Context) countedBoxes {
			return countedBoxes{data, cellsOfBoxes(eval.NewBoxMatrix(data, thresholds))}
		})
	if m.isReady() && m.counted.data.Boxes.Detections != data.Boxes.Detections { // it is of other files
		m.counted = countedBoxes{}
	}
}

func (m *boxMatrix) isReady() bool { return m.counted.data != nil }

func cellsOfBoxes(matrix *eval.BoxMatrix) classCells {
	background := matrix.Background()
	totals := make([]float64, background+1)
	for actual := range totals {
		for predicted := range totals {
			totals[actual] += matrix.At(actual, predicted)
		}
	}
	// The width leaves room for more false alarms than objects, so that it seldom follows the thresholds.
	largest := max(slices.Max(totals[:background]), 100)
	for class := range background {
		largest = max(largest, matrix.At(background, class))
	}
	return classCells{
		name: matrix.Name, count: matrix.At, total: func(class int) float64 { return totals[class] },
		background: background, digits: countWidth(largest),
	}
}
