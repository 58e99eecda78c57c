package detect

import (
	"math"
	"slices"
	"sync"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/table"
)

// prediction is a column of predicted classes, written as the truth writes them.
type prediction struct {
	*labels
	// isWeak says that nothing in its name makes it one. Beside scores, such a
	// column counts only if it follows from them.
	isWeak bool
}

// findPredictions returns the columns that hold predictions of a truth.
func (d *detector) findPredictions(truth *labels) ([]prediction, error) {
	if c := d.givenPrediction; c != nil {
		if err := c.labels().validate(message.FlagPrediction); err != nil {
			return nil, err
		}
		if p := d.predictionsOf(c, truth, false); p != nil {
			return []prediction{{labels: p}}, nil
		}
		return nil, c.error(message.PredictionsShareNoClass(c, truth.names))
	}
	if d.Flags.Prediction == None {
		return nil, nil
	}
	var found []prediction
	others := d.columnsBeside(truth)
	for _, c := range d.unassigned(d.Scores, func(c *column) bool { return c != truth.column }) {
		isNamed := d.isNamedAsPrediction(c, truth)
		if !isNamed && !d.mayBePrediction(c, truth, others) || d.predictsOtherTruth(c, truth) {
			continue
		}
		if p := d.predictionsOf(c, truth, !isNamed); p != nil && !isRating(p, truth) {
			found = append(found, prediction{p, !isNamed && !isTwinOf(c, truth)})
		}
	}
	if strong := filter(found, func(p prediction) bool { return !p.isWeak }); len(strong) > 0 {
		return strong, nil
	}
	return found, nil
}

// predictsOtherTruth reports whether a column is named after another truth, as pred_genus is beside
// true_genus when the truth is true_species.
func (d *detector) predictsOtherTruth(c *column, truth *labels) bool {
	isNamedAfter := func(other *column) bool {
		return len(other.name().stem) > 0 && hasRun(c.name().stem, other.name().stem)
	}
	return !isNamedAfter(truth.column) && slices.ContainsFunc(d.Truth.columns, func(other *column) bool {
		return other != c && other.name().has(strongTruthWord) && isNamedAfter(other) &&
			!other.headLabels().partitionsLike(truth.column.headLabels())
	})
}

func (d *detector) isNamedAsPrediction(c *column, truth *labels) bool {
	if truth.areFractions() { // the classes are codes such as 1.1
		return c.name().has(predictionWord) && all(c.headLabels().names, truth.has)
	}
	// .pred_yes is a score, even if it holds only 0 and 1.
	stem := c.name().stemKey()
	isForClass := c.head().cellType != textCells && !isNumber(stem) && truth.has(stem)
	return slices.Contains(d.namedPredictions(), c) && !isForClass
}

// mayBePrediction reports whether a column that is not named as a prediction is
// likely one: a second label, the truth's own words, or all that a file has.
func (d *detector) mayBePrediction(c *column, truth *labels, others *otherColumns) bool {
	n := c.name()
	if c.head().hasFraction || n.isOutput() || n.has(strongTruthWord) || slices.Contains(n.words, "annotation") {
		return false
	}
	isNamedAsLabel := n.has(labelWord) || n.has(weakTruthWord) && n.isGeneric() || n.isOnly(looseScoreWord|modelWord)
	hasTruthsWords := func() bool {
		return c.head().cellType == textCells && all(c.headLabels().names, truth.has) && !areYesOrNo(truth.names)
	}
	isTrusted := len(d.givenLabels) > 0 || d.hasTruthFile() || truth.column.name().has(truthWord)
	isLikely := c == d.namesake(truth.column) || isTwinOf(c, truth) ||
		isTrusted && (isNamedAsLabel || hasTruthsWords() || len(d.givenScores) == 0 && others.leaveOnly(c))
	return isLikely && !hasIDValues(c) && inTermsOf(c.headLabels(), truth, true) != nil
}

// otherColumns are those of the scores' file that are neither ids nor a truth. They are looked
// at once for each truth, and only if need be, since a file may have tens of thousands.
type otherColumns struct {
	list      func() []*column
	areModels func() bool // each holds the classes of a truth that is plainly named
}

func (d *detector) columnsBeside(truth *labels) *otherColumns {
	list := sync.OnceValue(func() []*column {
		return d.unassigned(d.Scores, func(c *column) bool { return c != truth.column && !mayBeID(c) })
	})
	holdsClasses := func(c *column) bool { return inTermsOf(c.headLabels(), truth, true) != nil }
	return &otherColumns{list, sync.OnceValue(func() bool {
		return truth.column.name().has(strongTruthWord) && all(list(), holdsClasses)
	})}
}

// leaveOnly reports whether nothing but a column, or others like it, could be the model's output.
func (o *otherColumns) leaveOnly(c *column) bool {
	return !slices.ContainsFunc(o.list(), func(other *column) bool { return other != c }) || o.areModels()
}

// areYesOrNo reports whether the classes are values that any feature might hold.
func areYesOrNo(classes []string) bool {
	return all(classes, func(class string) bool {
		return slices.Contains([]string{"yes", "no", "y", "n", "true", "false", "t", "f"}, ClassKey(class))
	})
}

// isRating recognises whole-number scores, which share only 0 and 1 with a two-class truth.
func isRating(p, truth *labels) bool {
	return len(truth.names) <= 2 && len(p.names) > 3 && all(p.names, isNumber)
}

// predictionsOf reads a column in the truth's terms. Where the positive class is given or
// conventional, predictions such as true and false mean that class and any other.
func (d *detector) predictionsOf(c *column, truth *labels, isStrict bool) *labels {
	predicted := c.labels()
	if p := inTermsOf(predicted, truth, isStrict); p != nil {
		return p
	}
	if positives, _ := d.givenPositives(truth, truth.names); len(positives) > 0 {
		return asPositiveOrNot(predicted, truth, positives)
	}
	positive, isConventional := conventionalPositive(truth.names)
	if !isConventional || isStrict || d.hasTruthFile() {
		return nil
	}
	// The label 1 may stand for "benign". The predictions would then seem mostly wrong, so they are refused.
	p := asPositiveOrNot(predicted, truth, []string{positive})
	if p == nil || !p.mostlyEqual(truth) {
		return nil
	}
	return p
}

// asPositiveOrNot reads predictions that have a conventional positive class as
// the truth's positive and negative. It returns nil for any others.
func asPositiveOrNot(predicted, truth *labels, positives []string) *labels {
	flagged, isConventional := conventionalPositive(predicted.names)
	if !isConventional {
		return nil
	}
	negative := message.NegatedClass(positives[0])
	if others := withoutClasses(truth.names, positives); len(others) == 1 {
		negative = others[0]
	}
	return predicted.renamed(truth, func(value string) string {
		switch {
		case !predicted.has(value):
			return value
		case ClassKey(value) == ClassKey(flagged):
			return positives[0]
		}
		return negative
	})
}

func (l *labels) mostlyEqual(other *labels) bool {
	inOthersTerms := l.renumbered(func(name string) int32 { return int32(other.find(name)) })
	rows := min(l.Rows, other.Rows)
	equal := 0
	for row := range rows {
		if inOthersTerms.At(row) == other.At(row) {
			equal++
		}
	}
	return 2*equal > rows
}

// inTermsOf writes predictions as the truth does. It returns nil if they share
// no value with it or, when strict, have any that it lacks.
func inTermsOf(predicted, truth *labels, isStrict bool) *labels {
	isTwoWay := len(predicted.names) <= 2
	shared, strangers := 0, 0
	renamed := predicted.renamed(truth, func(value string) string {
		label := value
		if stem := parseName(value).stem; !truth.has(value) && len(stem) == 1 && isNumber(stem[0]) && !isNumber(value) {
			label = stem[0] // as in LABEL_1
		}
		if class, ok := translate(label, truth); ok && (isTwoWay || truth.has(label)) {
			shared++
			return class
		}
		if !table.IsMissing(value) {
			strangers++
		}
		return value
	})
	// One class may always be predicted, and its conventional opposite always be true.
	_, isPair := conventionalPositive(slices.Concat(predicted.names, truth.names))
	areOpposites := isPair && len(predicted.names) == 1 && len(truth.names) == 1
	if isStrict && strangers > 0 || shared == 0 && !areOpposites {
		return nil
	}
	return renamed
}

func (l *labels) renamed(truth *labels, rename func(value string) string) *labels {
	cells := &model.Column{Len: l.Rows, Codes: l.Codes, Values: mapped(l.values, rename)}
	return newLabels(l.column, cells, truth.has("none"))
}

func allClasses(truth *labels, predictions ...prediction) []string {
	classes := truth.names
	for _, p := range predictions {
		classes = slices.Concat(classes, p.names)
	}
	return sorted(distinct(classes))
}

// predictionOf picks the predictions that go with one of some models' scores:
// those with the same stem, or that follow from the scores, or the only ones of
// the only model. It returns nil if there are none.
func (d *detector) predictionOf(s scoreSet, models int, predictions []prediction) *prediction {
	subject := s.columns[0].name().subject()
	for _, goesWith := range []func(prediction) bool{
		func(p prediction) bool { return p.column.name().subject() == subject && (subject != "" || models == 1) },
		func(p prediction) bool { return s.agreementWith(p.labels).rows > 0 },
		func(p prediction) bool {
			return len(predictions) == 1 && (models == 1 || p.column == d.givenPrediction)
		},
	} {
		if at := slices.IndexFunc(predictions, goesWith); at >= 0 {
			return &predictions[at]
		}
	}
	return nil
}

// isOffByOne reports whether the predictions are the labels' numbers, each off by one.
func isOffByOne(p, truth *labels) bool {
	isOffBy := func(step float64) bool {
		return all(p.names, func(name string) bool {
			number, ok := table.ParseNumber(name)
			return ok && truth.has(format.Exact(number+step))
		})
	}
	return len(p.names) > 1 && len(p.names) == len(truth.names) && (isOffBy(1) || isOffBy(-1))
}

// areMostlyFreeText reports whether most rows' predictions are words that the
// labels never have, as the unparsed replies of a language model are.
func areMostlyFreeText(p, truth *labels) bool {
	isStranger := func(name string) bool { return !truth.has(name) && !isNumber(name) }
	if len(truth.names) < 2 || len(p.names) <= 2 || !slices.ContainsFunc(p.names, isStranger) {
		return false
	}
	balance := 0.0
	for class, rows := range p.sizes(nil) {
		if isStranger(p.names[class]) {
			balance += rows
		} else {
			balance -= rows
		}
	}
	return balance > 0
}

// inOrderOf gives each predicted class the name of the true class at its place in sorted order.
func (p prediction) inOrderOf(truth *labels) prediction {
	return prediction{labels: p.renamed(truth, func(value string) string {
		if class := p.find(value); class != Missing {
			return truth.names[class]
		}
		return value
	})}
}

// asScores turns two-class predictions into scores of 0 and 1.
func asScores(predicted RowClasses) []float64 {
	scoreOf := [...]float64{Missing + 1: math.NaN(), 1: 0, 2: 1}
	scores := make([]float64, predicted.Rows)
	for row := range scores {
		scores[row] = scoreOf[predicted.At(row)+1]
	}
	return scores
}
