package json

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"scorelens/model/table/number"
)

// This file recognises sibling arrays that are parts of one table, one below
// another: the records of several groups, or the scores of several classes.

var splitWords = strings.Fields("train training test testing val valid validation dev eval holdout heldout")

// columnWords name columns or curves, and never a class.
var columnWords = strings.Fields(`y label labels truth true gold gt actual target targets class classes id ids index idx
	pred preds predicted prediction predictions score scores prob probs proba probabilities logit logits confidence
	weight weights threshold thresholds precision recall fpr tpr loss losses accuracy acc auc f1`)

// oppositeClasses are pairs of names that are surely classes. So are any name and its negation.
var oppositeClasses = strings.Fields(`0/1 neg/pos negative/positive negatives/positives genuine/impostor
	genuine/imposter fake/real bonafide/spoof background/signal bkg/sig different/same diff/same in/out id/ood
	inlier/outlier inliers/outliers anomaly/normal anomalous/normal abnormal/normal attack/benign benign/malicious`)

// findRecordGroups returns the lists of records if there are several and all have the same keys.
func (l *layoutFinder) findRecordGroups(arrays []*sequence) []*sequence {
	isColumnLength := columnLengths(arrays)
	tables := filter(arrays, func(q *sequence) bool { return !isColumnLength[q.count] })
	if len(tables) < 2 {
		return nil
	}
	largest := longestOf(tables)
	keys := l.recordKeys(largest)
	groups := filter(tables, func(q *sequence) bool { return slices.Equal(l.recordKeys(q), keys) })
	isLong := func(q *sequence) bool { return q.count > fewItems }
	isExcerpt := func(q *sequence) bool { return q != largest && l.isExcerptOf(q, largest) }
	hasOtherTable := len(filter(tables, isLong)) > len(filter(groups, isLong))
	if len(groups) < 2 || hasOtherTable || slices.ContainsFunc(groups, isExcerpt) {
		return nil
	}
	return groups
}

// recordKeys returns the sorted keys of a list's first record.
func (l *layoutFinder) recordKeys(list *sequence) (keys []string) {
	l.visitMembers(list.item, func(key []byte, _ int) bool {
		keys = append(keys, string(key))
		return true
	})
	slices.Sort(keys)
	return keys
}

// isExcerptOf reports whether a list seems to repeat records of another, as a list of the worst errors does.
func (l *layoutFinder) isExcerptOf(list, whole *sequence) bool {
	isSeen := map[string]bool{}
	for _, record := range l.firstItems(list, fewItems) {
		if isSeen[string(record)] || !bytes.Contains(l.data[whole.start:whole.end()], record) {
			return false
		}
		isSeen[string(record)] = true
	}
	return true
}

// addRecordGroups adds the records' columns, then their groups' keys under a name that is free.
func (l *layoutFinder) addRecordGroups(ctx context.Context, groups []*sequence) error {
	if err := l.addGroup(ctx, &rowSplitter{opener: '{'}, 0, groups...); err != nil {
		return err
	}
	name := "key"
	isSplit := func(key string) bool { return containsAny(wordsOf(key), splitWords) }
	if all(distinctKeys(groups), isSplit) && !slices.Contains(l.preview.Names, "split") {
		name = "split"
	}
	for slices.Contains(l.preview.Names, name) {
		name += "_"
	}
	keys := distinctKeys(groups)
	l.addKeyColumn(name, groups, func(i int) string { return keys[i] })
	return nil
}

// findClassLists returns the lists of numbers if each holds one class's scores. Lists of equal
// length are columns unless they are named as opposite classes, and lists of unequal length
// are not classes if one is named as a column or holds labels.
func (l *layoutFinder) findClassLists(arrays []*sequence) []*sequence {
	lists := filter(arrays, func(q *sequence) bool { return isScore(q.itemByte) })
	isRival := func(q *sequence) bool {
		isAsLong := func(list *sequence) bool { return list.count == q.count && q.count > len(lists) }
		return !isScore(q.itemByte) && (q.isRecordList() || slices.ContainsFunc(lists, isAsLong))
	}
	if len(lists) < 2 || slices.ContainsFunc(arrays, isRival) {
		return nil
	}
	most := longest(lists)
	isShort := func(q *sequence) bool { return q.count <= min(4, most/10) }
	long := slices.DeleteFunc(slices.Clone(lists), isShort)
	for _, pair := range [][]*sequence{lists, long} {
		if len(pair) == 2 && areOpposites(distinctWords(pair)) && !l.sumToOne(pair[0], pair[1]) {
			return pair
		}
	}
	lengths := map[int]bool{}
	for _, list := range long {
		lengths[list.count] = true
	}
	isColumnName := func(words []string) bool {
		return len(words) == 0 || containsAny(words, columnWords) || containsAny(words, splitWords)
	}
	if len(lengths) < len(lists) || slices.ContainsFunc(distinctWords(lists), isColumnName) || !all(lists, l.holdsScores) {
		return nil
	}
	return lists
}

// areOpposites reports whether the words of two keys name two classes, as "target" and "nontarget" do.
func areOpposites(words [][]string) bool {
	a := strings.Join(words[0], "")
	b := strings.Join(words[1], "")
	isNegation := func(prefix string) bool { return a == prefix+b || b == prefix+a }
	return slices.Contains(oppositeClasses, min(a, b)+"/"+max(a, b)) ||
		slices.ContainsFunc([]string{"non", "not", "mis"}, isNegation)
}

// sumToOne reports whether two lists are columns of complementary probabilities.
func (l *layoutFinder) sumToOne(a, b *sequence) bool {
	return a.count == b.count && slices.EqualFunc(l.firstNumbers(a), l.firstNumbers(b), func(p, q float64) bool {
		return math.IsNaN(p+q) || math.Abs(p+q-1) < 0.011
	})
}

// holdsScores reports whether a list has a fraction, as labels and ids do not.
func (l *layoutFinder) holdsScores(list *sequence) bool {
	return slices.ContainsFunc(l.firstNumbers(list), func(x float64) bool { return math.Abs(x-math.Trunc(x)) > 0 })
}

func (l *layoutFinder) firstNumbers(list *sequence) (numbers []float64) {
	for _, item := range l.firstItems(list, pageRows) {
		value, _ := number.Parse(item, '.')
		numbers = append(numbers, value)
	}
	return numbers
}

// distinctKeys names each array by the keys on its path that not all the arrays share.
func distinctKeys(arrays []*sequence) (keys []string) {
	for _, path := range withoutShared(arrays, (*sequence).keys) {
		keys = append(keys, strings.Join(path, "."))
	}
	return keys
}

// distinctWords gives "pos" and "neg" for the paths "pos_scores" and "neg_scores". A key that
// extends another, as "non_member" does, is left with only its extension.
func distinctWords(arrays []*sequence) [][]string {
	return withoutShared(arrays, func(q *sequence) []string { return wordsOf(q.path) })
}

// withoutShared splits each array's path, and removes the pieces with which all start or end.
func withoutShared(arrays []*sequence, split func(*sequence) []string) [][]string {
	paths := make([][]string, len(arrays))
	for i, q := range arrays {
		paths[i] = split(q)
	}
	for range 2 { // from the start, and then from the end
		for all(paths, func(path []string) bool { return len(path) > 0 && path[0] == paths[0][0] }) {
			for i := range paths {
				paths[i] = paths[i][1:]
			}
		}
		for _, path := range paths {
			slices.Reverse(path)
		}
	}
	return paths
}

func wordsOf(key string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(key), isSeparator)
}

func containsAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
