package message

import (
	"fmt"
	"strings"

	"scorelens/model/format"
)

// maxListedModels is the most models that a sentence names.
const maxListedModels = 3

// BaselineNeedsModels is the error for choosing a baseline where there is one model.
func BaselineNeedsModels(name string) *Error {
	return &Error{
		File:   Argument(FlagBaseline),
		Cause:  "comparing with " + QuoteFileText(name) + " needs several models, and there is one",
		Remedy: "Name the baseline's file among the inputs too",
	}
}

// UnknownBaseline is the error for a baseline that is none of the models.
func UnknownBaseline(name string, models []string) *Error {
	remedy := "The models are " + format.List(models, 40)
	if near := format.Nearest(name, models); len(near) > 0 {
		remedy = offerNearMatches(near)
	}
	return &Error{File: Argument(FlagBaseline), Cause: "there is no model " + QuoteFileText(name), Remedy: remedy}
}

// AmbiguousBaseline is the error for a file's name that stands for several models.
func AmbiguousBaseline(name string, models []string) *Error {
	return &Error{
		File:   Argument(FlagBaseline),
		Cause:  QuoteFileText(name) + " stands for " + format.Plural(len(models), "model"),
		Remedy: "Name one of " + format.List(models, 40),
	}
}

// ForModels starts a note with the names of the models or files that it is about.
func ForModels(names []string, note string) string {
	return format.List(names, maxListedModels) + ": " + note
}

// LikewiseFor ends a note with other models that it holds for, though with other numbers.
func LikewiseFor(note string, names []string) string {
	return note + " Likewise for " + format.List(names, maxListedModels) + "."
}

// Standings is what a leaderboard shows. Its lists are of models' names.
type Standings struct {
	Baseline, Metric       string
	Best                   []string
	BestValue              float64
	Better, Unclear, Worse []string
	Partial, NotCompared   []string
	Comparisons            int
}

func (s Standings) String() string {
	var sentences []string
	say := func(names []string, ofOne, ofSeveral string) {
		if len(names) == 1 {
			sentences = append(sentences, names[0]+" "+ofOne+".")
		} else if len(names) > 1 {
			sentences = append(sentences, format.List(names, maxListedModels)+" "+ofSeveral+".")
		}
	}
	highest := "the highest " + s.Metric + ", " + format.Metric(s.BestValue)
	say(s.Best, "has "+highest, "share "+highest)
	if outcomes := s.outcomes(); outcomes != "" {
		sentences = append(sentences, outcomes)
	}
	onShared := "compared only on the rows shared with " + s.Baseline
	say(s.Partial, "is "+onShared, "are "+onShared)
	notCompared := "cannot be compared with " + s.Baseline + " in " + s.Metric
	say(s.NotCompared, notCompared, notCompared)
	return strings.Join(sentences, " ")
}

func (s Standings) outcomes() string {
	var counts []string
	for _, outcome := range []struct {
		names []string
		words string
	}{{s.Better, "better"}, {s.Unclear, "not clearly different"}, {s.Worse, "worse"}} {
		switch count := len(outcome.names); {
		case count == 1:
			counts = append(counts, outcome.names[0]+" is "+outcome.words)
		case count > 1:
			counts = append(counts, format.Count(count)+" models are "+outcome.words)
		}
	}
	if counts == nil {
		return ""
	}
	text := "Against " + s.Baseline + ", " + listMetrics(counts, "and")
	if s.Comparisons > 1 {
		text += fmt.Sprintf(", allowing for %d comparisons", s.Comparisons)
	}
	return text + "."
}
