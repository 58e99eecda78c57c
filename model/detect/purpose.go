package detect

import "slices"

// NamesAnID reports whether a column's name says that it identifies something, as user_id and index do.
func NamesAnID(title string) bool {
	n := parseName(title)
	return len(n.words) > 0 && (vocabulary[n.words[len(n.words)-1]]&strongIDWord != 0 ||
		n.is("index", "unnamed0", "indexlevel0") || n.isOnly(idWord))
}

// NamesAnOutput reports whether a column's name says that a model wrote it, or that it
// judges what a model wrote. credit_score is no such name, and old_score and is_correct are.
func NamesAnOutput(title string) bool {
	n := parseName(title)
	switch {
	case n.has(predictionWord | logitWord | explanationWord), n.has(probWord) && !n.isPValue():
		return true
	case n.has(scoreWord):
		return n.isPlainScore() || n.isOnly(scoreWord|summaryWord|derivedWord|modelWord) || n.words[0] == "score" ||
			slices.Contains([]string{"old", "new", "baseline", "previous", "raw"}, n.words[0])
	}
	return n.is("correct", "iscorrect", "incorrect", "wrong", "iswrong", "exactmatch", "entropy", "uncertainty")
}

// WordsOf splits a column's name into its words, in lower case.
func WordsOf(title string) []string { return parseName(title).words }
