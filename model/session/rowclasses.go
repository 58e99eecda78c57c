package session

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model"
)

// RowClasses names the actual and the predicted classes of a view's rows. It
// never changes, so background work may use it.
type RowClasses struct {
	view            *View
	thresholds      []float64 // of each class, in a multilabel task
	usesPredictions bool
}

// RowClasses is for the view on screen, at the present thresholds.
func (s *Session) RowClasses() RowClasses {
	c := RowClasses{view: s.View, usesPredictions: s.Series().UsesPredictions}
	if s.View.Data.Task == model.Multilabel {
		c.thresholds = s.ClassThresholds()
	}
	return c
}

// Actual lists a row's labels as they are now. Only a multilabel row may have none, or several.
func (c RowClasses) Actual(entry metrics.Entry) []string {
	view, data := c.view, c.view.Data
	if data.Task == model.Binary || data.Task == model.Multiclass && entry.Row < data.Rows {
		_, now := view.Labels(entry)
		return []string{LabelName(data, now)}
	}
	files := data.Files()
	return c.classesWhere(entry, entry.IsPositive, func(class int) bool {
		if flip, isFlipped := view.history.flips[keyOf(files, entry.Row, class)]; isFlipped {
			return flip.To == 1
		}
		_, isPositive := data.ScoreAndLabel(class, entry.Row)
		return isPositive
	})
}

// Predicted lists what a row is predicted to be, given whether the class in view flags it. With
// one true class among several it is the file's prediction or the highest score's, at any threshold.
func (c RowClasses) Predicted(entry metrics.Entry, isFlagged bool) []string {
	data := c.view.Data
	switch {
	case data.Task == model.Binary:
		return []string{LabelName(data, labelOf(isFlagged))}
	case data.Task == model.Multiclass && entry.Row < data.Rows:
		return []string{data.Classes[c.view.result.Predictions[entry.Row]].Name}
	}
	return c.classesWhere(entry, isFlagged, func(class int) bool {
		score, _ := data.ScoreAndLabel(class, entry.Row)
		if !c.usesPredictions || data.Classes[class].Predicted == nil {
			return score >= c.thresholds[class]
		}
		return metrics.Entry{Score: score}.IsRanked() && c.view.result.IsPredicted(class, entry.Row)
	})
}

// classesWhere names the classes that pass a test, with the class in view first if it is
// wanted. A row that an edit added belongs to no other class.
func (c RowClasses) classesWhere(entry metrics.Entry, hasClassInView bool, test func(class int) bool) []string {
	var names []string
	for class := range c.view.Data.Classes {
		if class != c.view.Focus.Class && entry.Row < c.view.Data.Rows && test(class) {
			names = append(names, c.view.Data.Classes[class].Name)
		}
	}
	if hasClassInView {
		names = slices.Insert(names, 0, c.view.Class)
	}
	return names
}
