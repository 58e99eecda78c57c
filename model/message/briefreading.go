package message

import (
	"slices"
	"strings"
)

// The endings of the sentences that add nothing to the names of the columns and of the positive class.
var (
	obviousTruth  = []string{": " + ClueTruthName + ".", ": " + ClueLabelName + "."}
	obviousScores = []string{": " + ClueScoreName + ".", ": " + ClueScoreName + "; " + ClueWithinZeroToOne + "."}
	obviousClass  = []string{" is the positive class by convention."}
	// A rival with no other clue than its type is no rival to a column with a plain name.
	weakTruth  = []string{": " + ClueNoTruthName + "."}
	weakScores = []string{": " + ClueNoScoreName + "."}
)

// BriefReading is a [Reading] without the evidence that says only what the names do, and
// without a runner-up that has nothing in its favour against such a name.
func BriefReading(entries []ReadingEntry) []ReadingEntry {
	var brief []ReadingEntry
	obvious := slices.Concat(obviousTruth, obviousScores, obviousClass)
	var weak []string
	for _, entry := range entries {
		sentences := strings.Split(entry.Text, "\n")
		switch entry.Term {
		case "why":
			if slices.ContainsFunc(sentences, endsInOneOf(obviousTruth)) {
				weak = append(weak, weakTruth...)
			}
			if slices.ContainsFunc(sentences, endsInOneOf(obviousScores)) {
				weak = append(weak, weakScores...)
			}
			sentences = slices.DeleteFunc(sentences, endsInOneOf(obvious))
		case "runner-up":
			sentences = slices.DeleteFunc(sentences, endsInOneOf(weak))
		}
		if len(sentences) > 0 {
			brief = append(brief, ReadingEntry{entry.Term, strings.Join(sentences, "\n")})
		}
	}
	return brief
}

func endsInOneOf(endings []string) func(string) bool {
	return func(sentence string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(sentence, ending) })
	}
}
