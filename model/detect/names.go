package detect

import (
	"slices"
	"strings"
	"unicode"
)

// meaning is a set of things that a name's words say about a column.
type meaning uint16

const (
	strongWord     meaning = 1 << iota // the truth, surely
	weakWord                           // the truth, or perhaps the model's answer
	predictionWord                     // a class, or a score when its values are fractions
	scoreWord
	summaryWord // a figure drawn from all of a row's scores
	derivedWord // a figure about a score, not the score
	idWord
	sureIDWord   // an id word that has no other sense
	reversedWord // a measure that falls as a row grows likelier
	featureWord  // a measure of the row, not a model's opinion of it
	backingWord  // makes a weak word strong, as in y_test
	serialWord   // a number after it counts models, not classes
	fillerWord   // says nothing
)

const (
	truthWord = strongWord | weakWord
	// measureWord may as well be a class, as "loss" is beside "win".
	measureWord = reversedWord | featureWord
	// roleWords are left out of a name's stem.
	roleWords = truthWord | predictionWord | scoreWord | backingWord | fillerWord
)

var vocabulary = func() map[string]meaning {
	meanings := map[string]meaning{}
	for sense, words := range map[meaning]string{
		strongWord:     "truth truths true actual actuals gold golden observed obs gt",
		weakWord:       "label labels target targets class classes y outcome outcomes response responses expected reference references",
		predictionWord: "pred preds predict predicted prediction predictions hat fitted assigned scored",
		scoreWord: "score scores prob probs proba probas probability probabilities p phat logit logits " +
			"confidence confidences conf posterior softmax sigmoid",
		summaryWord: "confidence confidences conf max top best highest",
		derivedWord: "z std sd stdev stddev se var variance err error resid residual loss threshold cutoff rank decile bin bucket lower upper",
		idWord:      "id ids uuid guid key idx index filename",
		sureIDWord:  "id uuid guid",
		reversedWord: "loss losses logloss nll error errors err mse mae rmse residual residuals resid deviance perplexity " +
			"distance distances dist dissimilarity divergence cost rank pval pvalue pvalues qval qvalue evalue padj fdr",
		featureWord: "age weight weights wt height width length size area mass bmi income salary price amount fare balance revenue " +
			"time timestamp date year duration latency seconds temperature latitude longitude lat lon entropy uncertainty threshold cutoff",
		backingWord: "test val valid validation real correct human manual annotated",
		serialWord:  "model fold run seed epoch version trial",
		fillerWord:  "ground is has of id ids idx index name names text value values",
	} {
		for word := range strings.FieldsSeq(words) {
			meanings[word] |= sense
		}
	}
	return meanings
}()

// name is a column's name as words.
type name struct {
	words   []string
	meaning meaning
	stem    []string // the words that tell no role
}

func parseName(title string) *name {
	n := &name{}
	for _, word := range splitWords(title) {
		n.words = append(n.words, unglue(word)...)
	}
	for _, word := range n.words {
		n.meaning |= vocabulary[word]
		if vocabulary[word]&roleWords == 0 {
			n.stem = append(n.stem, word)
		}
	}
	if n.is("hat") { // R's leverage, unlike y_hat
		n.meaning = 0
	}
	if n.has(weakWord) && n.has(backingWord) {
		n.meaning |= strongWord
	}
	return n
}

func (n *name) has(words meaning) bool { return n.meaning&words != 0 }

// isPlain says that the name is nothing but its role, as in "true label".
func (n *name) isPlain() bool { return len(n.stem) == 0 }

// isPValue tells p_value from a probability p.
func (n *name) isPValue() bool {
	at := slices.Index(n.words, "p")
	return at >= 0 && at+1 < len(n.words) && slices.Contains([]string{"val", "value", "values", "adj"}, n.words[at+1])
}

func (n *name) isOutput() bool { return n.has(scoreWord | predictionWord) }

// is says that the name is one of the spellings, which have no joints.
func (n *name) is(spellings ...string) bool { return slices.Contains(spellings, n.joined()) }

func (n *name) joined() string { return strings.Join(n.words, "") }

func (n *name) stemKey() string { return strings.Join(n.stem, "") }

// unglue splits a word made wholly of known ones, such as "ytrue".
func unglue(word string) []string {
	const longest = 30
	if vocabulary[word] != 0 || len(word) > longest {
		return []string{word}
	}
	for cut := len(word) - 2; cut > 0; cut-- {
		if vocabulary[word[:cut]] == 0 {
			continue
		}
		// A lone p is glued to nothing: "pclass" and "pid" are no scores.
		if rest := unglue(word[cut:]); vocabulary[rest[0]] != 0 && word[:cut] != "p" {
			return append([]string{word[:cut]}, rest...)
		}
	}
	return []string{word}
}

// splitWords returns a text's runs of letters and of digits, in lower case.
func splitWords(text string) []string {
	var words []string
	cuts := joints(text)
	for i := range len(cuts) - 1 {
		if piece := text[cuts[i]:cuts[i+1]]; strings.ContainsFunc(piece, isWordRune) {
			words = append(words, strings.ToLower(piece))
		}
	}
	return words
}

func joinWords(text string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// joints returns the offsets, with both ends, that part a text into words and single signs.
func joints(text string) []int {
	var (
		cuts         []int
		second, last rune
		lastAt       int
	)
	for at, r := range text {
		switch {
		case !isWordRune(r), !isWordRune(last), unicode.IsDigit(r) != unicode.IsDigit(last),
			unicode.IsLower(last) && unicode.IsUpper(r):
			cuts = append(cuts, at)
		case unicode.IsUpper(second) && unicode.IsUpper(last) && unicode.IsLower(r): // XGBScore
			cuts = append(cuts, lastAt)
		}
		second, last, lastAt = last, r, at
	}
	return append(cuts, len(text))
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// span is a name cut in three, where the middle might be a class.
type span struct{ before, middle, after string }

// spans lists the ways to cut a name so that few words are left on each side.
func spans(title string) []span {
	const reach = 10
	var found []span
	cuts := joints(title)
	for i, from := range cuts[:min(reach, len(cuts))] {
		for _, to := range cuts[max(i+1, len(cuts)-reach):] {
			if middle := title[from:to]; middle == strings.TrimSpace(middle) {
				found = append(found, span{title[:from], middle, title[to:]})
			}
		}
	}
	return found
}
