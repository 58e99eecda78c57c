package detect

import (
	"cmp"
	"slices"
	"strings"
)

// family is columns whose names differ only in the class: prob_cat, prob_dog.
type family struct {
	affix   affix
	columns []*column
	classes []string // each column's
	isWhole bool     // every class of the truth has a column
}

// affix is what a family's names have round the class, in lower case.
type affix struct{ before, after string }

func affixOf(s span) affix { return affix{strings.ToLower(s.before), strings.ToLower(s.after)} }

func (a affix) name() *name { return parseName(a.before + " " + a.after) }

// bounds is where the class would stand in a name. They cross if it is too short.
func (a affix) bounds(title string) (from, to int) { return len(a.before), len(title) - len(a.after) }

// naming is one way to read a column's name as holding a class.
type naming struct {
	span
	class string
}

// classFinder finds classes in names: as they are spelled, or else by their
// words alone, since tools rewrite "Iris-setosa" as Iris.setosa.
type classFinder struct {
	classes *labels
	byWords map[string]string // empty for words that several classes have
}

func newClassFinder(classes *labels) classFinder {
	f := classFinder{classes, map[string]string{}}
	for _, class := range classes.names {
		words := joinWords(class)
		if _, isShared := f.byWords[words]; isShared || isNumber(class) {
			class = ""
		}
		f.byWords[words] = class
	}
	return f
}

func (f classFinder) namings(title string) []naming {
	var found []naming
	for _, s := range spans(title) {
		if class, ok := f.classIn(s); ok && !isFalseLead(s) {
			found = append(found, naming{s, class})
		}
	}
	return found
}

func (f classFinder) classIn(s span) (string, bool) {
	// A lone letter is too often something else to stand for another spelling.
	if f.classes.has(s.middle) || len(s.middle) > 1 || isNumber(s.middle) {
		if class, ok := translate(s.middle, f.classes); ok && (f.classes.has(s.middle) || s.middle[0] != '-') {
			return class, true
		}
	}
	isWords := strings.TrimFunc(s.middle, func(r rune) bool { return !isWordRune(r) }) == s.middle
	class := f.byWords[joinWords(s.middle)]
	return class, isWords && class != ""
}

// isFalseLead spots what only looks like a class: model_1, not_fraud, no_show.
func isFalseLead(s span) bool {
	before, after := splitWords(s.before), splitWords(s.after)
	if len(before) > 0 {
		last := before[len(before)-1]
		if slices.Contains(negations, last) || vocabulary[last]&serialWord != 0 && isNumber(s.middle) {
			return true
		}
	}
	return len(after) > 0 && vocabulary[after[0]]&^measureWord == 0 && slices.Contains(negations, strings.ToLower(s.middle)) && !parseName(s.before).isOutput()
}

// findFamilies sorts the columns that name a class into families, in column
// order. A name that can be read several ways joins the largest family.
func findFamilies(columns []*column, classes *labels) []*family {
	type seat struct {
		affix affix
		class string
	}
	finder := newClassFinder(classes)
	namings := mapped(columns, func(c *column) []naming { return finder.namings(c.title) })
	sizes, isOffered := map[affix]int{}, map[seat]bool{}
	for _, n := range slices.Concat(namings...) {
		if s := (seat{affixOf(n.span), n.class}); !isOffered[s] {
			isOffered[s] = true
			sizes[s.affix]++
		}
	}
	var families []*family
	byAffix := map[affix]*family{}
	for i, c := range columns {
		if len(namings[i]) == 0 {
			continue
		}
		best := slices.MaxFunc(namings[i], func(a, b naming) int {
			return cmp.Or(cmp.Compare(sizes[affixOf(a.span)], sizes[affixOf(b.span)]),
				cmp.Compare(len(a.middle), len(b.middle)), cmp.Compare(len(a.before), len(b.before)))
		})
		s := seat{affixOf(best.span), best.class}
		isRoleWord := sizes[s.affix] == 1 && vocabulary[strings.ToLower(best.middle)]&^(measureWord|derivedWord) != 0 // p, beside classes e and p
		isPosition := sizes[s.affix] == 1 && s.affix == affix{} && isNumber(best.middle)                              // pandas' 0
		if !isOffered[s] || isRoleWord || isPosition {
			continue
		}
		isOffered[s] = false
		if byAffix[s.affix] == nil {
			byAffix[s.affix] = &family{affix: s.affix}
			families = append(families, byAffix[s.affix])
		}
		byAffix[s.affix].add(c, s.class)
	}
	for _, f := range families {
		f.isWhole = len(filter(f.classes, classes.has)) == len(classes.names)
	}
	return families
}

func (f *family) add(c *column, class string) {
	f.columns, f.classes = append(f.columns, c), append(f.classes, class)
}

// relatives returns the columns that are named like the family's, each with what stands for the class.
func (f *family) relatives(columns []*column) *family {
	found := &family{affix: f.affix}
	isMember := setOf(f.columns)
	for _, c := range columns {
		from, to := f.affix.bounds(c.title)
		if from < to && !isMember[c] && strings.EqualFold(c.title[:from], f.affix.before) && strings.EqualFold(c.title[to:], f.affix.after) {
			found.add(c, strings.TrimSpace(c.title[from:to]))
		}
	}
	return found
}

// adoptAbsent adds the columns of classes that have no rows. Where the rows
// sum to 1 the sums tell which those are; otherwise only the names can.
func (f *family) adoptAbsent(columns []*column, trustsNames bool) {
	kin := f.relatives(columns)
	absent := &family{}
	areNumbered := all(f.classes, isNumber)
	for i, c := range kin.columns {
		class := parseName(kin.classes[i])
		isOther := class.isPlain() || class.has(summaryWord) || areNumbered && !isNumber(kin.classes[i])
		if !isOther && (trustsNames || areProbabilities(c.firstSeries()) && c.head().hasFraction) {
			absent.add(c, kin.classes[i])
		}
	}
	if len(absent.columns) == 0 {
		return
	}
	if shareOutOne(slices.Concat(f.columns, absent.columns)) || trustsNames && (len(f.columns) > 1 || !areNumbered) && !shareOutOne(f.columns) {
		f.columns, f.classes = append(f.columns, absent.columns...), append(f.classes, absent.classes...)
	}
}

// countsModels tells score_0 and score_1 of two models from the two classes'
// scores of one: the models' probabilities rise together.
func (f *family) countsModels(truth *labels) bool {
	if len(truth.names) > 2 || len(f.columns) < 2 || !all(f.columns, f.isNumbered) {
		return false
	}
	series := seriesOf(f.columns)
	return !sumToOne(series) && areProbabilities(series) && riseTogether(series[0], series[1])
}

func (f *family) isNumbered(c *column) bool {
	from, to := f.affix.bounds(c.title)
	return from < to && isNumber(c.title[from:to])
}

// modelName is what the family's names have in common.
func (f *family) modelName() string {
	title := f.columns[0].title
	from, to := f.affix.bounds(title)
	if len(f.columns) == 1 || from > to {
		return title
	}
	if f.affix == (affix{}) {
		return "scores"
	}
	return title[:from] + "*" + title[to:]
}
