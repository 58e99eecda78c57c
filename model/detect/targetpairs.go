package detect

import (
	"slices"
	"strings"
)

// pairTargetsByName keeps the truth columns whose class the scores name, and
// makes a model of each family that names all of those.
func pairTargetsByName(columns, outputs []*column) (paired []*column, classes []string, scorers []scorer) {
	outputs = filter(outputs, func(c *column) bool { return !isList(c) })
	// Of true_rock and rock, the named one is the truth.
	for _, set := range [][]*column{filter(columns, func(c *column) bool { return c.name().has(strongWord) }), columns} {
		if len(set) < 2 {
			continue
		}
		names := targetNames(set)
		families := filter(findFamilies(outputs, labelsOfCells(nil, names)), func(f *family) bool {
			around := f.affix.name()
			return len(f.columns) > 1 && (around.isOutput() || around.isPlain())
		})
		if len(families) == 0 {
			continue
		}
		largest := slices.MaxFunc(families, func(a, b *family) int { return len(a.columns) - len(b.columns) })
		isScored := indexClasses(largest.classes)
		for i, c := range set {
			if _, ok := isScored[ClassKey(names[i])]; ok {
				paired, classes = append(paired, c), append(classes, names[i])
			}
		}
		scored := labelsOfCells(nil, classes)
		return paired, classes, filter(mapped(families, (*family).scorer), func(s scorer) bool { return s.covers(scored) })
	}
	return nil, nil, nil
}

// targetNames names each truth column's class: its name without the words for
// the truth, and without a first word that all share.
func targetNames(columns []*column) []string {
	names := mapped(columns, func(c *column) string { return trimRoleWords(c.title) })
	if len(names) > 1 {
		if first := splitWords(names[0]); len(first) > 1 && all(names, func(name string) bool {
			words := splitWords(name)
			return len(words) > 1 && words[0] == first[0] && !isNumber(words[1])
		}) {
			names = mapped(names, func(name string) string { return trimSigns(name[joints(name)[1]:]) })
		}
	}
	if slices.Contains(names, "") || len(distinct(names)) < len(names) {
		return flagValues(columns)
	}
	return names
}

func trimRoleWords(title string) string {
	cuts := joints(title)
	isRole := func(i int) bool {
		piece := parseName(title[cuts[i]:cuts[i+1]])
		return piece.isPlain() && !piece.has(backingWord) || piece.is("test")
	}
	from, to := 0, len(cuts)-1
	for from < to && isRole(from) {
		from++
	}
	for from < to && isRole(to-1) {
		to--
	}
	if from == to {
		return title
	}
	return title[cuts[from]:cuts[to]]
}

func trimSigns(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return !isWordRune(r) })
}

// scorersInOrder pairs lists, or else columns, that have one score for each class.
func scorersInOrder(outputs []*column, classes []string) []scorer {
	if len(classes) < 2 {
		return nil
	}
	var scorers []scorer
	for _, c := range filter(outputs, isList) {
		if len(c.firstSeries()) == len(classes) && (c.name().isOutput() || len(outputs) == 1) {
			s := loneScorer(c)
			s.classes, s.isByOrder = classes, true
			scorers = append(scorers, s)
		}
	}
	for _, set := range [][]*column{filter(outputs, isNamedAsScore), outputs} {
		if len(scorers) == 0 && len(set) == len(classes) && !slices.ContainsFunc(set, isList) {
			scorers = []scorer{{name: "scores", columns: set, series: seriesOf(set), classes: classes, isByOrder: true}}
		}
	}
	return scorers
}

// mayPairInOrder stops a truth and a yes-or-no feature from being paired with
// two models, with a prediction and its score, or with one truth's two scores.
func (d *detector) mayPairInOrder(truths []*column, s scorer) bool {
	if len(d.givenLabels) > 0 {
		return true
	}
	unnumbered := func(c *column) string { return strings.TrimRight(c.name().joined(), "0123456789") }
	areAlike := all(s.columns, func(c *column) bool { return unnumbered(c) == unnumbered(s.columns[0]) })
	areNamed := all(truths, func(c *column) bool { return c.name().has(truthWord) }) && all(s.columns, (*column).isFractional)
	if !areAlike && !areNamed {
		return false
	}
	if !sumToOne(s.series) {
		return true
	}
	targets, err := readTargets(truths, s.classes)
	return err == nil && oneHot(targets) != nil
}
