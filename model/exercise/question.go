package exercise

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/answer"
)

// Kind is what a question asks for.
type Kind int

// The kinds of question.
const (
	FlaggedCount Kind = iota
	CellCount
	Precision
	Recall
	StripPrecision
	AP
	Better // its answer is an index into [RankingNames]
)

func (k Kind) isCount() bool { return k == FlaggedCount || k == CellCount }

// Question is one thing to work out.
type Question struct {
	Kind    Kind
	Prompt  string
	Label   string // names the answer in a word or a few
	Hint    string // for a wrong answer that is none of the usual mistakes; it does not give the answer away
	Working string // ends in the answer

	Answer   float64
	Exact    string // the answer as a whole number, a fraction or a ranking's name
	Mistakes []Mistake

	Ranking int             // the index of the one that it is about
	Outcome metrics.Outcome // of a CellCount
	Strip   Strip           // of a StripPrecision
}

// Mistake is a usual way to go wrong, and the value that it leads to.
type Mistake struct {
	Slip      Slip
	Value     float64
	Diagnosis string

	fraction string // as the student would write it, if it is one; it tells mistakes of equal value apart
}

// Slip names a usual mistake, in words that follow "Watch out for".
type Slip string

// The usual mistakes.
const (
	MissesThreshold Slip = "leaving out the row whose score equals the threshold"
	FlagsLowScores  Slip = "flagging the low scores"
	CountsPositives Slip = "counting the positives in place of the flagged rows"
	OtherCell       Slip = "mixing up the cells of the matrix"
	WholeRow        Slip = "counting a whole row of the matrix"
	WholeColumn     Slip = "counting a whole column of the matrix"
	SwapsRatios     Slip = "mixing up precision and recall"
	Accuracy        Slip = "working out accuracy"
	Complement      Slip = "counting the errors in place of the true positives"
	AllRows         Slip = "dividing by all the rows"
	OnlyThisOne     Slip = "counting only one positive, and not all so far"
	StopsShort      Slip = "stopping short of the positive's own row"
	OnlyTheSum      Slip = "adding the precisions but not dividing"
	OnlyTheLast     Slip = "taking the last precision for AP"
	EveryRank       Slip = "taking a precision at the negatives too"
	SplitsTie       Slip = "splitting a tie"
	OnlyTheTie      Slip = "leaving out the rows above a tie"
	TieOnce         Slip = "counting a tie once, and not once for each positive"
	LowerAP         Slip = "taking the lower AP for the better"
)

func (q *Question) addMistake(slip Slip, value float64, diagnosis string) {
	q.Mistakes = append(q.Mistakes, Mistake{Slip: slip, Value: value, Diagnosis: diagnosis})
}

func (q *Question) addFraction(slip Slip, part, whole int, diagnosis string) {
	q.Mistakes = append(q.Mistakes, Mistake{slip, ratio(part, whole), diagnosis, fraction(part, whole)})
}

// leastGap keeps a mistake apart from the answer when it is typed to two digits. It is no simple fraction, so no
// processor's rounding decides whether an exercise is dealt.
const leastGap = 0.02013

// isClear reports whether none of the usual mistakes could pass for the answer.
func (q *Question) isClear() bool {
	return !slices.ContainsFunc(q.Mistakes, func(m Mistake) bool { return math.Abs(m.Value-q.Answer) < leastGap })
}

// Verdict is what a typed answer comes to.
type Verdict struct {
	IsRight bool
	IsWrong bool   // if it is neither, the answer needs to be typed more carefully, and no try is used up
	Reply   string // empty if it is right
	Slip    Slip   // empty unless just one of the usual mistakes leads to it
}

// Judge judges a typed answer.
func (q *Question) Judge(text string) Verdict {
	if q.Kind == Better {
		return q.judgeChoice(text)
	}
	typed, err := answer.Parse(text)
	if err != nil {
		return Verdict{Reply: err.Error()}
	}
	matches := typed.MatchesStrictly
	switch {
	case q.Kind == AP:
		matches = typed.Matches
	case q.Kind.isCount():
		matches = func(value float64) bool { return typed.Value() == value }
	}
	if matches(q.Answer) {
		return Verdict{IsRight: true}
	}
	matching := slices.DeleteFunc(slices.Clone(q.Mistakes), func(m Mistake) bool {
		// With no allowance, since an AP from coarsely rounded terms would be taken for a mistake that is near it.
		return !matches(m.Value) || !typed.MatchesStrictly(m.Value)
	})
	asWritten := slices.DeleteFunc(slices.Clone(matching), func(m Mistake) bool {
		return m.fraction != strings.ReplaceAll(text, " ", "")
	})
	if len(asWritten) > 0 {
		matching = asWritten
	}
	if len(matching) > 0 {
		return diagnose(typed.Value(), matching)
	}
	unclear := typed.Unclear(q.Answer)
	switch value := typed.Value(); {
	case q.Kind.isCount():
	case unclear != nil:
		return Verdict{Reply: unclear.Error()}
	case value < 0 || value > 1:
		return Verdict{IsWrong: true, Reply: "The answer lies between 0 and 1. " + q.Hint}
	}
	return Verdict{IsWrong: true, Reply: q.Hint}
}

// diagnose picks the nearest of the mistakes that a typed value matches. If there are several, it cannot be sure
// what the student did, and says so.
func diagnose(typed float64, matching []Mistake) Verdict {
	nearest := slices.MinFunc(matching, func(a, b Mistake) int {
		return cmp.Compare(math.Abs(a.Value-typed), math.Abs(b.Value-typed))
	})
	if len(matching) == 1 {
		return Verdict{IsWrong: true, Reply: nearest.Diagnosis, Slip: nearest.Slip}
	}
	return Verdict{IsWrong: true, Reply: strings.Replace(nearest.Diagnosis, "You ", "Perhaps you ", 1)}
}

func (q *Question) judgeChoice(text string) Verdict {
	switch name := strings.ToUpper(strings.TrimSpace(text)); {
	case name == q.Exact:
		return Verdict{IsRight: true}
	case slices.Contains(RankingNames, name):
		return Verdict{IsWrong: true, Reply: q.Mistakes[0].Diagnosis, Slip: q.Mistakes[0].Slip}
	}
	return Verdict{Reply: "Answer A or B."}
}

func fraction(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

func ratio(part, whole int) float64 { return float64(part) / float64(whole) }

// decimal rounds halves up, as a student would.
func decimal(value *big.Rat) string { return value.FloatString(3) }

func withDecimal(part, whole int) string {
	return fraction(part, whole) + " = " + decimal(big.NewRat(int64(part), int64(whole)))
}
