package detect

import (
	"cmp"
	"slices"
	"strconv"

	"scorelens/model/message"
)

// scoreSet is one model's scores.
type scoreSet struct {
	name                 string
	columns              []*column
	series               [][]float64
	classes              []string // each series' class; nil for a single series that names none
	isByOrder            bool     // the series are paired with the classes by order alone
	isSoftmax            bool     // the series are the softmax of the columns
	isShownByPredictions bool     // the predictions, not a name, say which class is scored
}

func singleColumnSet(c *column) scoreSet {
	return scoreSet{name: modelNameOf(c), columns: []*column{c}, series: c.series()}
}

func (f *family) scoreSet() scoreSet {
	return scoreSet{name: f.modelName(), columns: f.columns, series: seriesOf(f.columns), classes: f.classes}
}

func scoreColumns(sets []scoreSet) []*column {
	return flatMapped(sets, func(s scoreSet) []*column { return s.columns })
}

func scoredClasses(sets []scoreSet) []string {
	return flatMapped(sets, func(s scoreSet) []string { return s.classes })
}

func (s scoreSet) namesEveryClass() bool { return len(s.classes) > 1 }

// has reports whether a class has a score.
func (s scoreSet) has(class string) bool {
	key := ClassKey(class)
	return slices.ContainsFunc(s.classes, func(name string) bool { return ClassKey(name) == key })
}

// covers reports whether every class of the labels has a score.
func (s scoreSet) covers(l *labels) bool {
	return len(s.classes) >= len(l.names) && len(filter(s.classes, l.has)) == len(l.names)
}

// arrange groups the score columns into one set for each model, in column order.
func (d *detector) arrange(columns []*column, truth *labels, predictions []prediction) ([]scoreSet, error) {
	if err := firstReadError(columns); err != nil {
		return nil, err
	}
	var sets []scoreSet
	lists := filter(columns, isList)
	for _, c := range lists {
		s, err := listScoreSet(c, truth)
		if err != nil && (len(columns) == 1 || len(d.givenScores) > 0) {
			return nil, err
		}
		if err == nil {
			sets = append(sets, s)
		}
	}
	complete, rest := completeFamilies(without(columns, lists), truth)
	others, err := d.arrangeRest(rest, truth)
	if err != nil {
		return nil, err
	}
	sets = slices.Concat(sets, complete, others)
	if len(sets) == 0 {
		_, err := listScoreSet(lists[0], truth)
		return nil, err
	}
	if len(d.givenScores) == 0 {
		sets = withoutRawForms(sets)
	}
	for i := range sets {
		sets[i].followPredictions(predictions)
	}
	slices.SortStableFunc(sets, func(a, b scoreSet) int { return cmp.Compare(a.columns[0].index, b.columns[0].index) })
	return sets, nil
}

// completeFamilies makes a score set of each family that has a column for every class.
func completeFamilies(columns []*column, truth *labels) (sets []scoreSet, rest []*column) {
	families := filter(findFamilies(columns, truth), func(f *family) bool { return f.isComplete })
	rest = without(columns, flatMapped(families, func(f *family) []*column { return f.columns }))
	for _, f := range families {
		named := slices.Clone(f.columns)
		f.addAbsentClasses(rest, true)
		if f.numbersModels(rest, truth) {
			rest = inColumnOrder(append(rest, f.columns...))
			continue
		}
		sets = append(sets, f.scoreSet())
		if len(f.columns) > len(named) {
			rest = without(rest, f.columns)
		}
	}
	return sets, rest
}

// arrangeRest makes score sets of the columns that belong to no complete family.
func (d *detector) arrangeRest(columns []*column, truth *labels) ([]scoreSet, error) {
	if len(columns) == 0 {
		return nil, nil
	}
	families := findFamilies(columns, truth)
	// Numbers that leave out a class must count from another start, so they name no class.
	namesNone := all(families, func(f *family) bool { return all(f.columns, f.isNumbered) })
	if namesNone {
		withoutSummaries := filter(columns, func(c *column) bool { return !c.name().has(summaryWord) })
		for _, candidates := range [][]*column{columns, withoutSummaries} {
			if s, ok := pairByOrder(candidates, truth); ok {
				return []scoreSet{s}, nil
			}
		}
	}
	if len(truth.names) <= 2 && len(d.givenScores) == 0 && columnsSumToOne(columns) {
		return nil, d.Scores.ask(message.WhichScoresPositive(refs(columns), truth.names))
	}
	var sets []scoreSet
	rest := columns
	for _, f := range families {
		numbersModels := all(f.columns, f.isNumbered) && slices.ContainsFunc(f.siblings(columns).classes, isNumber)
		if !numbersModels && !f.numbersModels(columns, truth) {
			sets = append(sets, f.scoreSet())
			rest = without(rest, f.columns)
		}
	}
	return append(sets, mapped(rest, singleColumnSet)...), nil
}

// pairByOrder pairs columns with classes by their order. That needs one column for each of
// three or more classes, or two columns numbered 0 and 1 that sum to 1. Unnamed columns
// that sum to 1 are indexed by class, as a list is.
func pairByOrder(columns []*column, truth *labels) (scoreSet, bool) {
	if len(columns) < 2 {
		return scoreSet{}, false
	}
	s := scoreSet{name: message.UnnamedModel, columns: columns, classes: truth.names, isByOrder: true}
	numbers := mapped(columns, lastNumber)
	if !slices.Contains(numbers, -1) && areDistinct(numbers) {
		byNumber := func(a, b *column) int { return cmp.Compare(lastNumber(a), lastNumber(b)) }
		s.columns = slices.SortedFunc(slices.Values(columns), byNumber)
	}
	switch {
	case all(columns, isNameless) && (len(truth.names) > 2 || columnsSumToOne(columns)):
		s.classes, _ = indexedClasses(len(columns), truth)
	case len(columns) != len(truth.names):
		return s, false
	case len(columns) == 2 &&
		(lastNumber(s.columns[0]) != 0 || lastNumber(s.columns[1]) != 1 || !columnsSumToOne(columns)):
		return s, false
	}
	s.series = seriesOf(s.columns)
	return s, s.classes != nil && !areTopScores(s.series)
}

// lastNumber is the last whole number in a column's name, or -1.
func lastNumber(c *column) int {
	for _, word := range slices.Backward(c.name().words) {
		if number, err := strconv.Atoi(word); err == nil {
			return number
		}
	}
	return -1
}

func listScoreSet(c *column, truth *labels) (scoreSet, error) {
	s := singleColumnSet(c)
	if len(s.series) == 1 {
		return s, nil
	}
	s.classes, s.isByOrder = indexedClasses(len(s.series), truth)
	if s.classes == nil {
		return s, c.error(message.ScoreListsDoNotPair(len(s.series), truth.names))
	}
	return s, nil
}

// indexedClasses returns the class of each of width positions: the label that equals its
// index, or else the labels in sorted order. It returns nil if neither fits.
func indexedClasses(width int, truth *labels) (classes []string, isByOrder bool) {
	for position := range width {
		class := strconv.Itoa(position)
		if translated, ok := translate(class, truth); ok {
			class = translated
		}
		classes = append(classes, class)
	}
	switch {
	case len(filter(classes, truth.has)) == len(truth.names):
		return classes, false
	case width == len(truth.names):
		return truth.names, true
	}
	return nil, false
}

// followPredictions corrects a pairing by order from the predictions. It applies
// if each class is mostly predicted where one and the same position has the highest score.
func (s *scoreSet) followPredictions(predictions []prediction) {
	if !s.isByOrder || len(predictions) != 1 || !s.covers(predictions[0].labels) {
		return
	}
	p := predictions[0]
	classes := make([]string, len(s.series))
	for pair, share := range sharesOfTopScores(p.RowClasses, s.series) {
		if share > 0.5 {
			classes[pair.top] = p.names[pair.class]
		}
	}
	unmatched := withoutClasses(s.classes, classes)
	if gap := slices.Index(classes, ""); gap >= 0 && len(unmatched) == 1 {
		classes[gap] = unmatched[0]
	}
	if !slices.Contains(classes, "") && len(distinct(classes)) == len(classes) {
		s.isByOrder = slices.Equal(classes, s.classes)
		s.classes = classes
	}
}

// withoutRawForms leaves out the sets that only restate another: raw scores that
// rank as its probabilities do, or the highest of its classes' scores.
func withoutRawForms(sets []scoreSet) []scoreSet {
	const maxCompared = 64
	if len(sets) < 2 || len(sets) > maxCompared {
		return sets
	}
	isSummary := func(s scoreSet) bool {
		return s.classes == nil && s.columns[0].name().has(summaryWord) && countIfUpperHalf(s.series[0]) > 0
	}
	probabilities := filter(sets, func(s scoreSet) bool { return areProbabilities(s.series) })
	kept := filter(sets, func(s scoreSet) bool {
		isRaw := !areProbabilities(s.series) &&
			slices.ContainsFunc(probabilities, func(p scoreSet) bool { return rankAlike(s.series, p.series) })
		return !isRaw && (!isSummary(s) || all(sets, isSummary))
	})
	if len(kept) == 0 { // they only restate one another
		return probabilities
	}
	return kept
}
