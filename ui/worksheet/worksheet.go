// Package worksheet writes exercises for paper, and their answer key with the working, as Markdown or as a
// printable page. They are the exercises that package exercise deals from a seed.
package worksheet

import (
	"fmt"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/exercise"
	"scorelens/model/format"
)

// Sheet is the exercises of a seed, to be written with or without their answers.
type Sheet struct {
	Seed  uint32
	IsKey bool
}

// Title is the sheet's heading.
func (s Sheet) Title() string {
	if s.IsKey {
		return "Answer key"
	}
	return "From a confusion matrix to average precision"
}

// Subtitle says how to read the sheet, and names its seed.
func (s Sheet) Subtitle() string {
	if s.IsKey {
		return fmt.Sprintf("For the worksheet with seed %d. Accept a fraction, or a decimal of two digits or more.", s.Seed)
	}
	return fmt.Sprintf("Worksheet with seed %d. The rows are synthetic: + is a positive, and − is a negative. "+
		"Answer with fractions, or with decimals of two digits or more.", s.Seed)
}

// item is an exercise as it stands on a sheet.
type item struct {
	*exercise.Exercise
	Heading string
	Method  string // empty if it has been given already, or is not wanted
	Tables  []rankingTable
	Parts   []part
}

// part is a question with its letter.
type part struct {
	exercise.Question
	Letter string
}

// rankingTable is a ranking laid out with a column for each row.
type rankingTable struct {
	Name   string // empty unless it is one of two
	Ranks  []string
	Lines  []tableLine
	Strips []exercise.Strip
}

type tableLine struct {
	Name  string
	Cells []string
}

// items are one exercise of each level, and a second of AP itself.
func (s Sheet) items() []item {
	var items []item
	add := func(level exercise.Level, number int) {
		e := exercise.Deal(s.Seed, level, number)
		it := item{Exercise: e, Heading: fmt.Sprintf("Exercise %d: %s", len(items)+1, level.Title())}
		if !s.IsKey && (len(items) == 0 || items[len(items)-1].Level != level) {
			it.Method = level.Method()
		}
		for i := range e.Rankings {
			it.Tables = append(it.Tables, s.tableOf(e, i))
		}
		for i, question := range e.Questions {
			it.Parts = append(it.Parts, part{question, string(rune('a' + i))})
		}
		items = append(items, it)
	}
	add(exercise.Matrix, 0)
	add(exercise.PrecisionRecall, 1) // the first gives its matrix away
	add(exercise.AveragePrecision, 0)
	add(exercise.AveragePrecision, 1)
	add(exercise.Ties, 0)
	add(exercise.Compare, 0)
	add(exercise.Final, 0)
	return items
}

// tableOf lays out one of an exercise's rankings. The key adds each row's outcome, or each positive's precision.
func (s Sheet) tableOf(e *exercise.Exercise, index int) rankingTable {
	ranking := e.Rankings[index]
	table := rankingTable{Strips: exercise.Strips(ranking)}
	if len(e.Rankings) > 1 {
		table.Name = exercise.RankingNames[index]
	}
	addLine := func(name string, cellOf func(metrics.Place) string) {
		line := tableLine{Name: name}
		for place := range ranking.Places(0, ranking.Len()) {
			line.Cells = append(line.Cells, cellOf(place))
		}
		table.Lines = append(table.Lines, line)
	}
	for position := range ranking.Len() {
		table.Ranks = append(table.Ranks, strconv.Itoa(position+1))
	}
	if e.ShowsScores() {
		addLine("score", func(place metrics.Place) string { return format.Score(ranking.Entry(place).Score) })
	}
	addLine("label", func(place metrics.Place) string {
		if place.IsPositive {
			return "+"
		}
		return "−"
	})
	switch {
	case s.IsKey && e.Level.HasThreshold():
		addLine("outcome", func(place metrics.Place) string { return ranking.CutAt(e.Threshold).Outcome(place).String() })
	case s.IsKey:
		precisions := exercise.PrecisionsByRank(table.Strips)
		addLine("precision", func(place metrics.Place) string { return precisions[ranking.Position(place)+1] })
	}
	return table
}
