package exercise

import (
	"slices"

	"scorelens/metrics"
)

// MaxTries is how many wrong answers a question takes before its working is shown.
const MaxTries = 3

// Result is how a question ended.
type Result struct {
	WrongTries int
	WasShown   bool // its working was shown, and the student did not answer it
}

// Attempt is a student's way through one exercise. It knows which answers may be shown.
type Attempt struct {
	*Exercise
	Results    []Result // of the questions that have ended
	WrongTries int      // at the current question
}

// IsOver reports whether every question has ended.
func (a *Attempt) IsOver() bool { return len(a.Results) == len(a.Questions) }

// Current is the question being asked, or nil if the attempt is over.
func (a *Attempt) Current() *Question {
	if a.IsOver() {
		return nil
	}
	return &a.Questions[len(a.Results)]
}

// CanCount reports whether the student has had no more help than a solved exercise allows: no working shown
// and, at the final level, no diagnosis either.
func (a *Attempt) CanCount() bool {
	isHelped := func(r Result) bool { return r.WasShown || a.Level == Final && r.WrongTries > 0 }
	return !slices.ContainsFunc(a.Results, isHelped) && !isHelped(Result{WrongTries: a.WrongTries})
}

// IsSolved reports whether the attempt is over, and counts.
func (a *Attempt) IsSolved() bool { return a.IsOver() && a.CanCount() }

func (a *Attempt) hasEnded(isWanted func(Question) bool) bool {
	return slices.ContainsFunc(a.Questions[:len(a.Results)], isWanted)
}

// KnowsFlagged reports whether the flagged rows may be marked.
func (a *Attempt) KnowsFlagged() bool {
	return a.Level == PrecisionRecall || a.hasEnded(func(q Question) bool { return q.Kind == FlaggedCount })
}

// KnowsCell reports whether a cell of the matrix may be shown.
func (a *Attempt) KnowsCell(outcome metrics.Outcome) bool {
	return a.GivesMatrix || a.IsOver() || a.hasEnded(func(q Question) bool {
		return q.Kind == CellCount && q.Outcome == outcome || q.Kind == Precision && outcome.IsFlagged()
	})
}

// KnownAP is the AP of the ranking with an index, as a decimal. It is empty until it may be shown.
func (a *Attempt) KnownAP(ranking int) string {
	if !a.hasEnded(func(q Question) bool { return q.Kind == AP && q.Ranking == ranking }) {
		return ""
	}
	ap, _ := exactAP(a.Rankings[ranking])
	return decimal(ap)
}

// KnownStrips are the strips of the ranking with an index that may be shown.
func (a *Attempt) KnownStrips(ranking int) []Strip {
	if a.KnownAP(ranking) != "" {
		return Strips(a.Rankings[ranking])
	}
	var strips []Strip
	for _, q := range a.Questions[:len(a.Results)] {
		if q.Kind == StripPrecision {
			strips = append(strips, q.Strip)
		}
	}
	return strips
}
