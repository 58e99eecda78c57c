// Package exercise deals exercises that lead from a confusion matrix to AP by hand, and judges their answers.
//
// [Deal] draws a small synthetic ranking from a seed, and asks its questions. Each [Question] takes its answer
// from package metrics, and knows its working and the values that the usual mistakes lead to. A ranking is drawn
// again until none of those is near the answer. An [Attempt] follows a student through one exercise, and a
// [Course] through the levels.
//
// The exercises' sentences are here and not in package message, so that each stands beside its arithmetic.
package exercise

import (
	"slices"

	"scorelens/metrics"
)

// Level is a kind of exercise. The levels rise in difficulty.
type Level int

// The levels.
const (
	Matrix Level = iota
	PrecisionRecall
	AveragePrecision
	Ties
	Compare
	Final
	levelCount
)

// Levels lists them all.
var Levels = []Level{Matrix, PrecisionRecall, AveragePrecision, Ties, Compare, Final}

var levels = [levelCount]struct {
	name, title string
	goal        int
	method      string
}{
	{"matrix", "Matrix", 1,
		"A flagged row is a TP if it is +, and an FP if it is −. Any other row is an FN if it is +, and a TN if it is −."},
	{"precision-recall", "Precision, recall", 2,
		"Precision is the share of the flagged rows that are positive. " +
			"Recall is the share of the positives that are flagged."},
	{"ap", "AP", 2,
		"At each positive, note the precision of the rows down to it. Average precision (AP) is the mean of those."},
	{"ties", "Ties", 2,
		"No threshold splits rows with one score, so each positive in a tie gets the precision at the tie's last rank."},
	{"compare", "Compare", 1, "Work out the AP of each ranking. The higher AP is the better."},
	{"final", "On your own", 1, ""},
}

// Name is the level's name on the command line.
func (l Level) Name() string { return levels[l].name }

// Title is the level's name on a screen or a page.
func (l Level) Title() string { return levels[l].title }

// Goal is how many exercises must be solved to finish the level.
func (l Level) Goal() int { return levels[l].goal }

// Method says how the level's exercises are done. The final level has none.
func (l Level) Method() string { return levels[l].method }

// HasThreshold reports whether the level's exercises are about the rows that a threshold flags.
func (l Level) HasThreshold() bool { return l <= PrecisionRecall }

// LevelNames lists the levels' names, in order.
func LevelNames() []string {
	var names []string
	for _, level := range Levels {
		names = append(names, level.Name())
	}
	return names
}

// LevelNamed finds a level by its name.
func LevelNamed(name string) (level Level, found bool) {
	index := slices.Index(LevelNames(), name)
	return Level(max(index, 0)), index >= 0
}

// RankingNames names the rankings of an exercise that has two.
var RankingNames = []string{"A", "B"}

// Exercise is one or two rankings, and the questions on them. It never changes.
type Exercise struct {
	Level     Level
	Task      string // one short sentence that sets the scene
	Rankings  []*metrics.Ranking
	Questions []Question

	// These are for the levels that have a threshold.
	Threshold   float64
	GivesMatrix bool // the confusion matrix is filled in from the start
}

// ShowsScores reports whether the student needs the rows' scores.
func (e *Exercise) ShowsScores() bool { return e.Level.HasThreshold() || e.Level == Ties }

// Counts is the confusion matrix at the exercise's threshold.
func (e *Exercise) Counts() metrics.Confusion { return e.Rankings[0].ConfusionAt(e.Threshold) }

// Strip is one step of the precision-recall curve: a positive, or the positives of a tie.
type Strip struct {
	Step     metrics.Step
	Ranks    []int   // of its positives, from 1
	From, To float64 // in recall
	Height   float64 // its precision
	Fraction string  // the same, as positives over rows
}

// Strips lists a ranking's strips from the top down. Their areas sum to AP.
func Strips(ranking *metrics.Ranking) []Strip {
	var strips []Strip
	for next := 0; next < ranking.Positives.Len(); {
		step := ranking.StepOf(next)
		counts := ranking.Confusion(step.Through)
		strip := Strip{
			Step: step, From: ranking.Confusion(step.Above).Recall(), To: counts.Recall(),
			Height: counts.Precision(), Fraction: fraction(step.Through.Pos, step.Through.Rows()),
		}
		for ; next < step.Through.Pos; next++ {
			strip.Ranks = append(strip.Ranks, rankOf(ranking, next))
		}
		strips = append(strips, strip)
	}
	return strips
}

// PrecisionsByRank gives the fraction that each positive of some strips gets, by its rank.
func PrecisionsByRank(strips []Strip) map[int]string {
	precisions := map[int]string{}
	for _, strip := range strips {
		for _, rank := range strip.Ranks {
			precisions[rank] = strip.Fraction
		}
	}
	return precisions
}

// rankOf is the rank, from 1, of the positive with an index.
func rankOf(ranking *metrics.Ranking, positive int) int {
	return ranking.Position(metrics.Place{IsPositive: true, Index: positive}) + 1
}
