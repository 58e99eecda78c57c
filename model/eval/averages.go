package eval

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
)

// summarise sets the result's own values, once its classes and groups have theirs.
func (r *Result) summarise() {
	if r.HasSeveralClasses() {
		if r.division == nil { // groups get theirs together, in one pass
			r.byRow = r.meansByRow(nil)[0]
		}
		r.Values = r.averageClasses()
	} else {
		// The numbers are shared: those set below mean nothing for a class.
		r.Values = r.Classes[0].Values
	}
	for _, m := range registry {
		if m.OfResult != nil && m.AppliesTo(r) {
			r.numbers[m.offset] = m.OfResult(r)
		}
	}
	if r.Data.Boxes != nil && r.division == nil {
		r.measureBoxes()
	}
}

func (r *Result) averageClasses() Values {
	averages := undefinedValues()
	averages.task = r.Data.Task
	averages.ThresholdSource = r.Classes[0].ThresholdSource
	averages.Bill = r.billOfClasses()
	if picked := r.point.picked; picked != nil {
		averages.PickedOn = &picked.Promise
	}
	for _, m := range registry {
		switch {
		case m.OfMatrix != nil && r.Matrix != nil:
			averages.numbers[m.offset] = m.OfMatrix(r.Matrix)
		case m.Macro != NoAverage:
			averages.numbers[m.offset] = r.macroAverage(m)
		}
	}
	return averages
}

func (r *Result) macroAverage(m *Metric) float64 {
	var mean metrics.Mean
	for i := range r.Classes {
		class := &r.Classes[i]
		value := class.Of(m)
		if math.IsNaN(value) && m.Macro == MeanWithUndefinedAsZero && class.Counts.Positives() > 0 {
			value = 0
		}
		mean.Add(value, 1)
	}
	return mean.Value()
}

func (r *Result) weightedAP() float64 {
	var mean metrics.Mean
	for i := range r.Classes {
		mean.Add(r.Classes[i].Of(AveragePrecision), r.Classes[i].Counts.Positives())
	}
	return mean.Value()
}

func (r *Result) microAP() float64 {
	if !r.Data.HasScores {
		return math.NaN()
	}
	rankings := make([]*metrics.Ranking, len(r.Classes))
	for i := range r.Classes {
		rankings[i] = r.Classes[i].Ranking
	}
	return metrics.MicroAveragePrecision(rankings)
}

func (r *Result) microF1() float64 {
	var pooled metrics.Confusion
	for i := range r.Classes {
		counts := r.Classes[i].Counts
		pooled.TP += counts.TP
		pooled.FP += counts.FP
		pooled.FN += counts.FN
	}
	return pooled.F1()
}

func (r *Result) meanGroupAP() float64 {
	if r.Data.Groups != nil && r.Data.Groups.Kind == model.Splits { // the training rows would flatter it
		return math.NaN()
	}
	return r.MeanOverGroups(func(group *Result) float64 { return group.Of(AveragePrecision) })
}

// MeanOverGroups averages a value over the groups for which it is defined.
func (r *Result) MeanOverGroups(value func(group *Result) float64) float64 {
	var mean metrics.Mean
	for _, group := range r.Groups {
		mean.Add(value(group), 1)
	}
	return mean.Value()
}
