package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model/message"
)

// confusionMatrix counts some rows, or all of them for nil.
func (r *Result) confusionMatrix(rows []uint32) *metrics.Matrix {
	data := r.Data
	return metrics.NewMatrix(len(data.Classes), data.Truth, r.Predictions, data.Weights, data.AreCounts, rows)
}

// measureClasses chooses each class's threshold and computes its metrics. It fails
// only if no class meets the rule.
func (r *Result) measureClasses() error {
	fallback := r.defaultThreshold()
	r.point.lacksDefault = math.IsNaN(fallback)
	parallel.For(len(r.Classes), func(_, class int) {
		c := &r.Classes[class]
		if r.Data.HasScores && r.UsesPredictions() {
			r.measureClass(class, math.NaN(), r.tallyPredictions(class, nil))
			c.InitialThreshold = RoundedThreshold(r.Data, c.Ranking, c.Ranking.NearestCut(c.Counts.Flagged()))
			return
		}
		var threshold float64
		threshold, c.InitialThreshold, c.Unmet = r.chooseThreshold(c, fallback)
		r.measureClass(class, threshold, nil)
		c.Confirmation = r.confirm(class)
	})
	isUnmet := func(c ClassResult) bool { return c.Unmet != nil }
	isMet := func(c ClassResult) bool { return c.Unmet == nil && c.Counts.Positives() > 0 }
	first := slices.IndexFunc(r.Classes, isUnmet)
	if first < 0 || slices.ContainsFunc(r.Classes, isMet) {
		return nil
	}
	return r.unmetIn(first)
}

// unmetIn says why a class cannot meet the rule, and names it if there are several.
func (r *Result) unmetIn(class int) error {
	if !r.HasSeveralClasses() {
		return r.Classes[class].Unmet
	}
	return message.InClass(r.Classes[class].Name, r.Classes[class].Unmet)
}

// UnmetRules has a sentence for each class that the rule is out of reach for. Such a
// class has no threshold, and flags nothing.
func (e *Evaluation) UnmetRules() []string {
	var sentences []string
	for _, result := range e.Models {
		for class := range result.Classes {
			if result.Classes[class].Unmet == nil {
				continue
			}
			sentence := result.unmetIn(class).Error()
			if len(e.Models) > 1 {
				sentence = result.Name + ": " + sentence
			}
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// measureClass computes a class's metrics. Its counts come from the tallies of
// the file's predictions, if there are any, or from the matrix or the threshold.
func (r *Result) measureClass(index int, threshold float64, tallies []tally) {
	r.measureClassInto(make([]float64, valueCount), index, threshold, tallies)
}

// measureClassInto keeps the class's numbers in the given memory.
func (r *Result) measureClassInto(numbers []float64, index int, threshold float64, tallies []tally) {
	class := &r.Classes[index]
	class.Values = undefinedIn(numbers)
	class.setRanking(r.Data, class.Ranking)
	switch {
	case tallies != nil:
		class.setTally(tallies[r.part], r.Data.AreCounts)
	case r.CountsComeFromMatrix():
		class.setPredictedCounts(r.Matrix.Confusion(index), r.Matrix.SampleSizes(index))
	case r.Data.HasScores:
		class.setThreshold(class.Ranking, threshold)
		class.RoundedThreshold = class.InitialThreshold
		class.ThresholdSource = r.thresholdSource()
		class.Bill = r.billAt(class.Ranking, threshold)
		class.PickedOn = r.promiseFor(class)
	default:
		class.setThreshold(class.Ranking, predictionThreshold)
		class.Threshold, class.RoundedThreshold = math.NaN(), math.NaN()
	}
}
