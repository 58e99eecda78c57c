package detect

import "slices"

// dropFeatures passes over whole numbers such as credit_score where there are
// finer scores, or predictions that do not follow from them.
func dropFeatures(columns []*column, predictions []*labels) []*column {
	hasFiner := slices.ContainsFunc(columns, func(c *column) bool { return c.head().hasFraction })
	if !hasFiner && len(predictions) == 0 {
		return columns
	}
	return filter(columns, func(c *column) bool {
		return c.name().isPlain() || c.head().hasFraction || areProbabilities(c.firstSeries()) || c.isFractional() ||
			!hasFiner && (explains(c, predictions) || len(predictions[0].names) != 2 || countUpperHalf(c.series()[0]) > 0)
	})
}

// isOutcome spots such as prob1_outcome, which is named for a score but holds what happened.
func isOutcome(c *column) bool {
	const mostOutcomes = 3
	words := c.name().words
	return len(words) > 1 && c.firstLabels().Rows >= tellingRows && vocabulary[words[len(words)-1]]&truthWord != 0 && len(c.firstLabels().names) <= mostOutcomes
}

// explains says that some two-class predictions are a cut of the column.
func explains(c *column, predictions []*labels) bool {
	return slices.ContainsFunc(predictions, func(p *labels) bool {
		if len(p.names) > 2 {
			return false
		}
		series := c.series()
		if len(p.names) == 1 {
			return areProbabilities(series)
		}
		return countSplit(p.Marks, series[len(series)-1]) > 0
	})
}

// dropDerived passes over such as prob_std and z_score where there are other scores.
func dropDerived(columns []*column) []*column {
	if kept := filter(columns, func(c *column) bool { return !c.name().has(derivedWord) && !scoresTrueClass(c) && !isOutcome(c) }); len(kept) > 0 {
		return kept
	}
	return columns
}

// scoresTrueClass spots prob_true_class and p_correct.
func scoresTrueClass(c *column) bool {
	words := c.name().words
	for i, word := range words {
		if word == "correct" || vocabulary[word]&strongWord != 0 && i+1 < len(words) && vocabulary[words[i+1]]&weakWord != 0 {
			return c.name().isPlain()
		}
	}
	return false
}

// dropOtherTargets keeps toxic_score alone when the truth is toxic and threat_score has its own.
func (d *detector) dropOtherTargets(columns []*column, truth *labels) []*column {
	own := truth.column.name().stemKey()
	if own == "" || !slices.ContainsFunc(columns, func(c *column) bool { return c.name().stemKey() == own }) {
		return columns
	}
	isOtherTarget := map[string]bool{}
	for _, c := range d.free(d.Truth, func(c *column) bool { return !c.name().isOutput() && !c.head().hasFraction }) {
		stem := c.name().stemKey()
		isOtherTarget[stem] = stem != "" && stem != own
	}
	return filter(columns, func(c *column) bool { return !isOtherTarget[c.name().stemKey()] })
}

// dropEchoes passes over models that only restate another: a raw score in
// step with a probability, or the highest of the classes' scores.
func dropEchoes(scorers []scorer) []scorer {
	const mostCompared = 64
	if len(scorers) < 2 || len(scorers) > mostCompared {
		return scorers
	}
	probabilities := filter(scorers, func(s scorer) bool { return areProbabilities(s.series) })
	hasPlain := slices.ContainsFunc(scorers, func(s scorer) bool { return !s.isSummary() })
	return filter(scorers, func(s scorer) bool {
		if hasPlain && s.isSummary() {
			return false
		}
		return areProbabilities(s.series) ||
			!slices.ContainsFunc(probabilities, func(p scorer) bool { return areInStep(s.series, p.series) })
	})
}

func (s scorer) isSummary() bool {
	return s.classes == nil && s.columns[0].name().has(summaryWord) && countUpperHalf(s.series[0]) > 0
}
