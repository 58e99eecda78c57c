package detect

import (
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/message"
)

// applySoftmax turns each set of class logits into probabilities. Each row must
// have exactly one true class.
func (d *detector) applySoftmax(sets []scoreSet) error {
	for i := range sets {
		s := &sets[i]
		hasEveryClass := len(s.series) > 1
		isUnbounded := hasEveryClass && !areProbabilities(s.series) && !sumToOne(s.series)
		isDistance := d.Flags.LowerIsPositive || s.columns[0].name().has(distanceWord)
		isNamed := all(s.columns, func(c *column) bool { return c.name().has(logitWord) })
		switch {
		case d.Flags.Softmax == "true" && (!hasEveryClass || d.Flags.LowerIsPositive):
			return s.columns[0].error(message.SoftmaxNeedsClasses())
		case d.Flags.Softmax == "true",
			d.Flags.Softmax == "" && isUnbounded && !isDistance && (isNamed || len(s.series) == 2):
			s.series = metrics.Softmax(s.series)
			s.isSoftmax = true
			d.addNote(message.SoftmaxApplied(refs(s.columns)))
		case d.Flags.Softmax == "" && isUnbounded && !isDistance && !areLogProbabilities(*s):
			d.addNote(message.RawScores(refs(s.columns)))
		}
	}
	return nil
}

// areLogProbabilities goes by the name and the range together.
func areLogProbabilities(s scoreSet) bool {
	n := s.columns[0].name()
	isNamed := n.has(probWord) && slices.ContainsFunc(n.words, func(word string) bool {
		return word == "ln" || strings.HasPrefix(word, "log") && vocabulary[word]&logitWord == 0
	})
	return isNamed && all(s.series, func(scores []float64) bool { return countIfWithin(scores, math.Inf(-1), 0) > 0 })
}

// defaultThreshold is where the file puts a model's threshold, by a column or by
// the scale of the scores. It is nil where the usual default serves.
func (d *detector) defaultThreshold(s scoreSet) (threshold *float64, isFromColumn bool) {
	n := s.columns[0].name()
	columns := d.unassigned(d.Scores, func(c *column) bool {
		if !c.name().has(thresholdWord) {
			return false
		}
		stem := filter(c.name().stem, func(word string) bool { return vocabulary[word]&thresholdWord == 0 })
		isOwn := len(stem) == 0 || hasRun(n.stem, stem) || c.name().is(thresholdNames...)
		return isOwn && c.head().cellType == numberCells && len(c.headLabels().names) == 1
	})
	if len(columns) == 1 {
		values := columns[0].series()[0]
		if countIfWithin(values, values[0], values[0]) > 0 && !math.IsNaN(values[0]) {
			d.addReason(message.ThresholdFromColumn(columns[0], values[0]))
			d.thresholdColumn = columns[0]
			return &values[0], true
		}
	}
	isPercent := func(scores []float64) bool { return countIfWithin(scores, 0, 100) > 0 }
	switch {
	case s.isSoftmax || d.Flags.LowerIsPositive:
	case areLogProbabilities(s):
		d.addReason(message.ThresholdOfLogProbabilities)
		return new(math.Log(0.5)), false
	case (n.has(probWord|summaryWord) && !n.has(logitWord) || sumToOne(s.series)) && !areProbabilities(s.series):
		if all(s.series, isPercent) && scaleOf(s.series...) == 100 {
			d.addReason(message.ThresholdOfPercentages)
			return new(50.0), false
		}
	}
	return nil, false
}

var thresholdNames = []string{"decisionthreshold", "bestthreshold", "optimalthreshold", "thresholdused"}

// scaleOf is what a certain prediction scores: 1, or 100.
func scaleOf(series ...[]float64) float64 {
	const rounding = 1e-6
	for _, scores := range series {
		if slices.ContainsFunc(scores, func(score float64) bool { return score > 1+rounding }) {
			return 100
		}
	}
	return 1
}
