package detect

import (
	"slices"
)

// findScorers chooses the score columns and arranges them into models.
// It finds none where there are only predictions.
func (d *detector) findScorers(truth *labels, predictions []*labels) ([]scorer, error) {
	columns := d.givenScores
	if len(columns) == 0 {
		columns = d.namedScores(truth)
	}
	if len(columns) == 0 {
		var err error
		if columns, err = d.unnamedScores(truth, predictions); len(columns) == 0 {
			return nil, err
		}
	}
	if err := firstFault(columns); err != nil {
		return nil, err
	}
	scorers, err := d.arrange(columns, truth, predictions)
	if err != nil || len(d.givenScores) > 0 {
		return scorers, err
	}
	return dropEchoes(scorers), nil
}

// firstFault wants all the columns and returns the first one's bad cell.
func firstFault(columns []*column) (first error) {
	for _, c := range columns {
		if err := c.fault(c.numberKind()); first == nil {
			first = err
		}
	}
	return first
}

func isNamedAsScore(c *column) bool {
	n := c.name()
	return n.has(scoreWord) && c.isNumeric() || n.has(predictionWord) && c.isFractional()
}

// namedScores lists the columns named as scores or for a class.
func (d *detector) namedScores(truth *labels) []*column {
	named := d.free(d.Scores, func(c *column) bool {
		return isNamedAsScore(c) || d.sharesTruthName(c, truth) && c.isFractional()
	})
	named = d.dropOtherTargets(dropFeatures(named), truth)
	numeric := d.free(d.Scores, func(c *column) bool { return c.head().shape <= numberShape && c.title != "" })
	hasNamed := len(named) > 0
	for _, f := range findFamilies(numeric, truth) {
		if f.holdsScores(numeric, hasNamed) {
			named = append(named, f.columns...)
		}
	}
	if len(named) > 0 {
		d.reason("The scores are told by their names.")
	}
	return inColumnOrder(named)
}

// sharesTruthName says that a column beside the scores is named as the one in the truth file.
func (d *detector) sharesTruthName(c *column, truth *labels) bool {
	return d.hasTruthFile() && c.title != "" && c.name().joined() == truth.column.name().joined()
}

// holdsScores says whether a family with no score word in its names is scores all the same.
// Numbers make weak evidence, since features are numbered too.
func (f *family) holdsScores(numeric []*column, hasNamed bool) bool {
	around := f.affix.name()
	if around.has(scoreWord|strongWord) || !f.isWhole && !around.isPlain() {
		return false
	}
	if !slices.ContainsFunc(f.columns, (*column).isFractional) {
		return false
	}
	if around.has(predictionWord) {
		return true
	}
	isNumbered := all(f.columns, f.isNumbered)
	if f.isWhole {
		f.adoptAbsent(numeric, false)
	}
	switch {
	case shareOutOne(f.columns):
		return true
	case isNumbered:
		others := filter(f.relatives(numeric).classes, isNumber)
		return around.isPlain() && f.isWhole && !hasNamed && len(others) == 0
	}
	return around.isPlain() && (f.isWhole || !hasNamed) || len(f.columns) > 1 && !hasNamed
}

// dropFeatures passes over whole numbers such as credit_score where there are finer scores.
func dropFeatures(columns []*column) []*column {
	if len(columns) < 2 || !slices.ContainsFunc(columns, func(c *column) bool { return c.head().hasFraction }) {
		return columns
	}
	return filter(columns, func(c *column) bool {
		return c.name().isPlain() || c.head().hasFraction || areProbabilities(c.firstSeries()) || c.isFractional()
	})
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

// unnamedScores falls back on the columns of fractions.
func (d *detector) unnamedScores(truth *labels, predictions []*labels) ([]*column, error) {
	found := d.free(d.Scores, func(c *column) bool { return !isWeightName(c.name()) && !c.name().has(idWord) && c.isFractional() })
	if width := len(firstSeriesOf(found)); width > 2 && width >= len(truth.names) &&
		(len(found) == 1 || all(found, isNameless) || shareOutOne(found)) && len(truth.names) > 2 {
		d.reason("The scores are the fractions, of which there is one for each class.")
		return found, nil
	}
	if len(predictions) > 0 { // fractions that do not explain the predictions are features
		found = filter(found, func(c *column) bool {
			return slices.ContainsFunc(predictions, func(p *labels) bool { return explains(c, p) })
		})
		if len(found) == 0 {
			return nil, nil
		}
	}
	switch len(found) {
	case 0:
		return nil, d.askForScores(truth)
	case 1:
		d.reason("%s is the score because no other column of fractions could be.", found[0])
		return found, nil
	}
	return nil, d.Scores.ask("Several columns could hold the scores (give --score more than once to use several). Which does?", offer("score", likeliestScores(found))...)
}

// likeliestScores puts probabilities first.
func likeliestScores(columns []*column) []*column {
	likely := filter(columns, func(c *column) bool { return areProbabilities(c.firstSeries()) })
	return append(likely, without(columns, likely)...)
}

// explains says that two-class predictions are a cut of the column, or that it is their confidence.
func explains(c *column, predictions *labels) bool {
	if len(predictions.names) > 2 {
		return false
	}
	series := c.series()
	scores := series[len(series)-1]
	if len(predictions.names) == 1 {
		return areProbabilities(series)
	}
	return countSplit(predictions.Marks, scores) > 0 || countWithin(scores, 0.5, 1) > 0
}

func (d *detector) askForScores(truth *labels) error {
	// A column named as a score that holds text is best explained by its first bad cell.
	if err := firstFault(d.free(d.Scores, func(c *column) bool { return c.name().has(scoreWord) })); err != nil {
		return err
	}
	answers := d.free(d.Scores, func(c *column) bool { return inTermsOf(c.firstLabels(), truth, true) != nil })
	numbers := d.free(d.Scores, func(c *column) bool { return c.isNumeric() && !c.isCounter() })
	if len(answers)+len(numbers) == 0 {
		return d.Scores.noOutputs(truth, d.namedPredictions())
	}
	return d.Scores.ask("No column looks like scores or predictions. Which holds the model's output?",
		append(offer("pred", answers), offer("score", numbers)...)...)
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
