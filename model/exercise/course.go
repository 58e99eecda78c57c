package exercise

import (
	"cmp"
	"maps"
	"slices"
)

// Record is what a student has done at one level.
type Record struct {
	Dealt, Solved, Skipped int // exercises
	Ended, FirstTry, Shown int // questions
}

// Course is a student's way through the levels.
type Course struct {
	Seed    uint32
	Attempt *Attempt
	Records [levelCount]Record

	unfinished [levelCount]*Attempt // kept while the student is at another level
	slips      map[Slip]int
}

// NewCourse starts at a level.
func NewCourse(seed uint32, level Level) *Course {
	c := &Course{Seed: seed, slips: map[Slip]int{}}
	c.GoTo(level)
	return c
}

// GoTo takes up the exercise that was left unfinished at a level, or else deals a new one.
func (c *Course) GoTo(level Level) {
	if c.unfinished[level] == nil {
		c.unfinished[level] = &Attempt{Exercise: Deal(c.Seed, level, c.Records[level].Dealt)}
		c.Records[level].Dealt++
	}
	c.Attempt = c.unfinished[level]
}

// Skip gives up an exercise that is not over for another of its level.
func (c *Course) Skip() {
	level := c.Attempt.Level
	c.Records[level].Skipped++
	c.unfinished[level] = nil
	c.GoTo(level)
}

// Answer judges an answer to the current question, which there must be. The question ends if the answer is
// right, or if it uses up the last try.
func (c *Course) Answer(text string) Verdict {
	verdict := c.Attempt.Current().Judge(text)
	if verdict.Slip != "" {
		c.slips[verdict.Slip]++
	}
	if verdict.IsWrong {
		c.Attempt.WrongTries++
	}
	if verdict.IsRight || c.Attempt.WrongTries == MaxTries {
		c.endQuestion(!verdict.IsRight)
	}
	return verdict
}

// ShowWorking ends the current question, which there must be, without an answer.
func (c *Course) ShowWorking() { c.endQuestion(true) }

func (c *Course) endQuestion(wasShown bool) {
	attempt := c.Attempt
	record := &c.Records[attempt.Level]
	record.Ended++
	if wasShown {
		record.Shown++
	} else if attempt.WrongTries == 0 {
		record.FirstTry++
	}
	attempt.Results = append(attempt.Results, Result{WrongTries: attempt.WrongTries, WasShown: wasShown})
	attempt.WrongTries = 0
	if attempt.IsOver() {
		c.unfinished[attempt.Level] = nil
	}
	if attempt.IsSolved() {
		record.Solved++
	}
}

// IsFinished reports whether enough of a level's exercises have been solved.
func (c *Course) IsFinished(level Level) bool { return c.Records[level].Solved >= level.Goal() }

// NextLevel is the level of the exercise that follows one that is over: the next level once this one is
// finished, and otherwise the same. There is none after the final exercise is solved.
func (c *Course) NextLevel() (level Level, found bool) {
	level = c.Attempt.Level
	if !c.Attempt.IsSolved() || !c.IsFinished(level) {
		return level, true
	}
	return min(level+1, Final), level < Final
}

// Slips lists the usual mistakes that the student has made, the most frequent first.
func (c *Course) Slips() []Slip {
	return slices.SortedFunc(maps.Keys(c.slips), func(a, b Slip) int {
		return cmp.Or(c.slips[b]-c.slips[a], cmp.Compare(a, b))
	})
}
