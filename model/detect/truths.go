package detect

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
)

// proposeTruths starts a reading for each candidate for the truth, with the
// evidence of names and of the first rows.
func (d *detector) proposeTruths() []*reading {
	var readings []*reading
	candidates := d.givenLabels
	if len(candidates) == 0 {
		candidates = d.unassigned(d.Truth, d.mayBeTruth)
	}
	if multilabel := d.proposeIndicators(); multilabel != nil {
		readings = append(readings, multilabel)
		candidates = without(candidates, multilabel.columns)
	}
	for _, c := range d.inOrderOfLikelihood(candidates) {
		r := &reading{columns: []*column{c}, evidence: d.evidenceForTruth(c)}
		if holdsClassLists(c) {
			if r.points() > 0 {
				r.fault = d.readClassLists(r)
				readings = append(readings, r)
			}
			continue
		}
		// A column of many values needs some evidence. Any column of two might be the truth.
		if len(d.givenLabels) > 0 || r.points() > 0 || len(c.headLabels().names) <= 3 {
			readings = append(readings, r)
		}
	}
	return readings
}

// inOrderOfLikelihood orders the candidates that will have equal points. Labels such as
// 0 and 1 come first, and then the columns nearest the outputs, where tools put the truth.
func (d *detector) inOrderOfLikelihood(candidates []*column) []*column {
	output := max(0, slices.IndexFunc(d.Truth.columns, func(c *column) bool { return c.name().isOutput() }))
	distance := func(c *column) int { return max(c.index-output, output-c.index) }
	nearestFirst := slices.SortedStableFunc(slices.Values(candidates), func(a, b *column) int {
		return distance(a) - distance(b)
	})
	return preferring(nearestFirst, func(c *column) bool {
		return slices.ContainsFunc(c.headLabels().names, isConventionalLabel)
	})
}

// mayBeTruth rules out outputs, measurements, ids and other facts about a row.
func (d *detector) mayBeTruth(c *column) bool {
	n := c.name()
	switch {
	case c.head().cellType == listCells || n.is("fold", "usage") || n.isOnly(modelWord):
		return false
	case n.is("correct", "iscorrect", "error", "iserror", "wrong", "match", "hit"):
		return len(d.namedPredictions()) == 0 // beside predictions, it says whether they are right
	case n.isOutput():
		return isOutcome(c) || d.namesake(c) != nil && !c.head().hasFraction
	case d.isMeasured(c):
		return n.has(truthWord)
	}
	return !hasIDValues(c) && (!c.headLabels().areFractions() || d.predictedValues(c) != nil)
}

// isOutcome recognises names such as true_score and prob1_outcome, which have an
// output's word in them but hold what happened. prob_true is not one of them.
func isOutcome(c *column) bool {
	words := c.name().words
	isNamed := words[0] != "y" && vocabulary[words[0]]&strongTruthWord != 0 || words[len(words)-1] == "outcome"
	return isNamed && !c.name().has(predictionWord) && len(c.headLabels().names) <= 3 && !c.headLabels().areFractions()
}

// isGenericTruthName reports whether a column is named as the truth and as nothing else.
func isGenericTruthName(c *column) bool {
	n := c.name()
	return n.has(truthWord) && n.isGeneric() && !n.isOutput() && !hasIDValues(c)
}

// hasIDValues reports whether the head has a new value on every row.
func hasIDValues(c *column) bool {
	const enoughRows = 20
	isClassName := c.name().has(truthWord) && c.name().isGeneric() && !c.name().has(idWord) && !c.isCounter()
	// One row of each class, in order, looks like a counter.
	isCounter := c.isCounter() && (!c.name().has(strongTruthWord) || !c.name().has(weakTruthWord))
	return isCounter || len(c.cells()) >= enoughRows && !isClassName && c.hasDistinctHead()
}

func mayBeID(c *column) bool { return c.name().has(idWord) || hasIDValues(c) }

func (d *detector) evidenceForTruth(c *column) evidence {
	head := c.headLabels()
	n := c.name()
	hasWords := c.head().cellType == textCells && !areConventionalLabels(head.names)
	named := filter(head.names, func(class string) bool { return d.wordsOfOutputs()[joinWords(ClassKey(class))] })
	predicted := d.predictedValues(c)
	isNamedByOutputs := d.isNamedByScoreFile(c) ||
		d.hasOutputsNamedAfter(c) && (len(head.names) <= max(3, d.scoreWidth()) || len(predicted) > 0)
	isInFileName := len(n.stem) > 0 && !isNumber(n.stemKey()) && hasRun(splitWords(filepath.Base(d.Truth.file)), n.stem)

	nameClue := d.clueFromTruthName(c)
	e := evidence{nameClue}.
		adding(outputsNameIt, isNamedByOutputs).
		adding(hasPredictedTwin, !isNamedByOutputs && nameClue != noTruthName && d.hasTwin(c)).
		adding(scoresNameValues, hasWords && 2*len(named) >= len(head.names)).
		adding(predictedValues, len(predicted) > 2 || hasWords && len(predicted) > 0).
		adding(sameClassCount, len(head.names) > 2 && len(head.names) <= d.scoreWidth()).
		adding(fileNamesIt, isInFileName && (d.hasTruthFile() || n.has(outcomeWord)))
	if !d.hasTruthFile() {
		return e
	}
	isRival := func(other *column) bool { return other != c && !d.hasRole[other] && !mayBeID(other) }
	return e.adding(onlyTruthInFile, !slices.ContainsFunc(d.Truth.columns, isRival) && !n.has(idWord))
}

// hasOutputsNamedAfter reports whether an output has the column's stem in its
// name, as churn_prob has, or the end of it, as "predicted failure" has of "machine failure".
func (d *detector) hasOutputsNamedAfter(c *column) bool {
	n := c.name()
	if len(n.stem) == 0 {
		return false
	}
	if d.wordsOfOutputs()[n.stemKey()] && !isNumber(n.stemKey()) {
		return true
	}
	end := n.stem[len(n.stem)-1]
	predictor, isOutcome := strings.CutSuffix(n.joined(), "outcome")
	return slices.ContainsFunc(d.namedOutputs(), func(other *column) bool {
		output := other.name()
		sharesEnd := output.stemKey() == end && !isNumber(end) && !isConventionalLabel(end)
		return other != c && (sharesEnd || isOutcome && output.is(predictor))
	})
}

func (d *detector) clueFromTruthName(c *column) clue {
	n := c.name()
	isLabel := func(word string) bool { return vocabulary[word]&(strongTruthWord|labelWord) != 0 }
	// Merging two tables in pandas gives names such as file_x and file_y.
	merged, isMerged := strings.CutSuffix(c.title, "_y")
	switch {
	case !n.has(truthWord|outcomeWord) || isMerged && n.meaning == vocabulary["y"] && c.table.lookUp(merged+"_x") != nil:
		return noTruthName
	case n.isGeneric() && n.has(strongTruthWord) && !n.isOutput():
		return strongTruthName
	case n.isGeneric() && n.has(labelWord), n.has(strongTruthWord) && n.has(weakTruthWord):
		return labelName
	case isLabel(n.words[len(n.words)-1]) || n.words[0] == "label":
		return labelEndsName
	}
	return looseTruthName
}

// predictedValues returns the values in the head of a column that is named as
// predictions, if they are mostly those of this column.
func (d *detector) predictedValues(c *column) []string {
	head := c.headLabels()
	if head.areFractions() && 3*len(head.names) > head.Rows {
		return nil
	}
	for _, other := range d.possiblePredictions() {
		if other == c {
			continue
		}
		predicted := other.headLabels().names
		if 2*len(filter(predicted, head.has)) > max(len(predicted), len(head.names)/2) {
			return predicted
		}
	}
	return nil
}

// hasTwin reports whether another column has this one's stem and values, as
// grader.passes has those of gold_passes.
func (d *detector) hasTwin(c *column) bool {
	fewest := d.Scores.columns
	for _, word := range c.name().stem {
		if columns := d.scoresByStemWord()[word]; len(columns) < len(fewest) {
			fewest = columns
		}
	}
	return slices.ContainsFunc(fewest, func(other *column) bool { return isTwinOf(other, c.headLabels()) })
}

func isTwinOf(c *column, truth *labels) bool {
	stem := truth.column.name().stem
	return c != truth.column && len(stem) > 0 && !c.name().has(strongTruthWord) && hasRun(c.name().stem, stem) &&
		!c.head().hasFraction && inTermsOf(c.headLabels(), truth, true) != nil
}

// isNamedByScoreFile reports whether the scores' file has a column of the same
// name as this one of the truth file, and not as one of several shared features.
func (d *detector) isNamedByScoreFile(c *column) bool {
	namesake := d.namesake(c)
	if namesake == nil {
		return false
	}
	return namesake.head().hasFraction ||
		d.sharedColumns() == 1 && !slices.ContainsFunc(d.Truth.columns, isGenericTruthName)
}

// namesake returns the column of the scores' file that is named as one of the truth file is, if any.
func (d *detector) namesake(c *column) *column {
	if !d.hasTruthFile() || c.title == "" {
		return nil
	}
	return d.scoresByName()[c.name().joined()]
}

// readTruth reads a whole column as classes.
func (d *detector) readTruth(c *column) (*labels, error) {
	if d.isMeasured(c) {
		return d.compareMeasurements(c), c.readError(model.Numbers)
	}
	truth := c.labels()
	if slices.ContainsFunc(truth.values, isNone) && !truth.has("none") && d.wordsOfOutputs()["none"] {
		truth = newLabels(c, &model.Column{Len: truth.Rows, Codes: truth.Codes, Values: truth.values}, true)
	}
	return truth, truth.validate(message.FlagLabel)
}

func (d *detector) holdsClasses(truth *labels) bool {
	return len(truth.names) > 0 && (!truth.areFractions() || d.predictedValues(truth.column) != nil)
}

// checkTruth adds the evidence that takes whole columns. It reports false for a
// column that neither its name nor its values make a candidate.
func (d *detector) checkTruth(r *reading) bool {
	c := r.columns[0]
	isNamed := c.name().has(truthWord) || slices.Contains(r.evidence, onlyTruthInFile)
	fits := d.fitsOutputs(r)
	hasOneClass := len(r.truth.names) == 1
	if !isNamed && (!fits || hasOneClass) {
		return false
	}
	isUnpredicted := fits && r.fault == nil && len(r.predictions) == 0 && len(without(d.namedPredictions(), r.columns)) > 0
	r.evidence = r.adding(classesDoNotFit, !fits).adding(isConstant, hasOneClass).
		adding(otherValuesPredicted, isUnpredicted)
	if !d.hasTruthFile() && !c.name().has(strongTruthWord) && r.fault == nil && len(r.sets) > 0 {
		lacksPredictions := all(r.predictions, func(p prediction) bool { return p.isWeak })
		r.suspectPrediction(r.sets[0].agreementWith(r.truth), lacksPredictions && all(r.sets, mayBeConfidence))
	}
	return true
}

// fitsOutputs reports whether a reading's truth has the classes that its model
// knows. Without outputs that show them, it should have two.
func (d *detector) fitsOutputs(r *reading) bool {
	truth := r.truth
	isNamed := truth.column.name().has(truthWord)
	width := 0
	for _, s := range r.sets {
		width = max(width, len(s.classes))
	}
	switch {
	case width > 2:
		covers := slices.ContainsFunc(r.sets, func(s scoreSet) bool { return s.covers(truth) })
		return covers && (isNamed || len(truth.names) == width || slices.Contains(r.evidence, scoresNameValues))
	case len(truth.names) == 1 || truth.isTwoValued() || len(d.Flags.Positives) > 0 && isNamed:
		return true
	}
	return slices.Contains(r.evidence, scoresNameValues) || slices.ContainsFunc(r.predictions, func(p prediction) bool {
		return 2*len(filter(p.names, truth.has)) > len(p.names) && (len(p.names) > 2 || !p.isWeak && isNamed) ||
			isNamed && len(r.sets) == 0
	})
}

// agreement says how closely some classes follow from the scores.
type agreement struct {
	rows int // how many there are, if the scores separate the classes exactly; otherwise 0
	// isRule says that they do so as a model's own rule would: by the highest score, at
	// the default threshold, or with almost no gap between the classes.
	isRule bool
}

func (s scoreSet) agreementWith(l *labels) agreement {
	switch {
	case len(l.names) == 2 && len(s.series) == 2 && s.covers(l), len(l.names) > 2 && s.covers(l):
		if rows := countIfArgmax(l.indexedBy(s.classes), s.series); rows > 0 || len(l.names) > 2 {
			return agreement{rows, rows > 0}
		}
	case len(l.names) > 2 && len(s.series) == 1 && !l.isTwoValued():
		return agreementOfBands(l, s.series[0])
	case len(l.names) != 2 || len(s.series) > 2:
		return agreement{}
	}
	return agreementOf(l.RowClasses, s.series[len(s.series)-1])
}

func agreementOf(classes RowClasses, scores []float64) agreement {
	gap, isSeparable := findGap(classes, scores)
	if !isSeparable {
		return agreement{}
	}
	usual := []float64{0.5, 0, 50, math.Log(0.5)}
	return agreement{gap.rows, slices.ContainsFunc(usual, gap.touches) || gap.isNarrow}
}

// agreementOfBands recognises classes such as low, medium and high, which are ranges of one score.
func agreementOfBands(l *labels, scores []float64) agreement {
	const maxBands = 10
	if len(l.names) > maxBands {
		return agreement{}
	}
	rows := 0
	for i := range l.names {
		for j := range i {
			pair := l.renumbered(func(name string) int32 {
				return int32(slices.Index([]string{l.names[i], l.names[j]}, name))
			})
			gap, isSeparable := findGap(pair, scores)
			if !isSeparable {
				return agreement{}
			}
			rows = max(rows, gap.rows)
		}
	}
	return agreement{rows, true}
}

// suspectPrediction weighs the signs that a truth is really what the model predicted.
func (r *reading) suspectPrediction(a agreement, scoresAreConfidences bool) {
	r.separableRows = a.rows
	switch {
	case scoresAreConfidences || a.isRule && a.rows >= minRowsForPattern:
		r.looksLikePrediction = true
		r.evidence = evidence{{ownPredictionPoints, message.ClueOwnPrediction}}
	case a.rows >= minRowsForPattern || a.rows >= minRowsForCut && r.points() >= labelName.points:
		r.evidence = r.adding(isCutOfScores, true)
	}
}

// hasRun reports whether some words appear together, in order, among others.
func hasRun(words, run []string) bool {
	if len(run) == 0 {
		return len(words) == 0
	}
	for ; len(words) >= len(run); words = words[1:] {
		if slices.Equal(words[:len(run)], run) {
			return true
		}
	}
	return false
}
