package queries

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/seq"
)

// The words that name each role, as a whole name or as its last or first word.
var (
	queryWords = strings.Fields("query qid topic user session question")
	itemWords  = strings.Fields("doc docid docno document item pid passage corpus chunk product article movie url " +
		"candidate result")
	gradeWords = strings.Fields("relevance relevant rel grade label judgement judgment qrel rating target y truth " +
		"click clicked")
	scoreWords = strings.Fields("score scores similarity sim prediction pred prob probability logit rsv bm25 distance")
	rankWords  = strings.Fields("rank position pos")
)

// noColumn stands for a role that no column has.
const noColumn = -1

// layout is the columns of a table of results, of judgements, or of both.
type layout struct {
	query, item, grade int
	scores             []int
	isRank             bool // the only score is a rank, and so the lowest comes first
}

// chooser gives the columns of one table their roles.
type chooser struct {
	File
	preview table.Preview
	taken   []int
}

func newChooser(f File) *chooser { return &chooser{File: f, preview: f.Table.Preview()} }

func (c *chooser) hasNames() bool { return slices.Max(c.preview.Names) != "" }

// all reports whether a test holds of every cell of a column in the preview.
func (c *chooser) all(column int, holds func(cell string) bool) bool {
	return !slices.ContainsFunc(c.preview.Rows, func(row []string) bool { return !holds(row[column]) })
}

func (c *chooser) isConstant(column int) bool {
	return c.all(column, func(cell string) bool { return cell == c.preview.Rows[0][column] })
}

// isNumeric lets a few cells be wrong, so that reading the column names them.
func (c *chooser) isNumeric(column int) bool {
	numbers := 0
	for _, row := range c.preview.Rows {
		if _, isNumber := table.ParseNumber(row[column]); isNumber || table.IsMissing(row[column]) {
			numbers++
		}
	}
	return 2*numbers > len(c.preview.Rows)
}

func (c *chooser) hasFractions(column int) bool {
	return c.isNumeric(column) && !c.all(column, func(cell string) bool {
		number, isNumber := table.ParseNumber(cell)
		return !isNumber || number == math.Trunc(number)
	})
}

// countsUp reports whether a column runs 0, 1, 2 or 1, 2, 3 within each query.
func (c *chooser) countsUp(column, query int) bool {
	last := map[string]float64{}
	for _, row := range c.preview.Rows {
		number, isNumber := table.ParseNumber(row[column])
		previous, isSeen := last[row[query]]
		if !isNumber || isSeen && number != previous+1 || !isSeen && number != 0 && number != 1 {
			return false
		}
		last[row[query]] = number
	}
	return len(last) < len(c.preview.Rows)
}

// isTRECRun recognises lines of query, Q0, item, rank, score and tag.
func (c *chooser) isTRECRun() bool {
	return len(c.preview.Names) == 6 && !c.hasNames() && c.isConstant(1) && c.isNumeric(3) && c.isNumeric(4) &&
		!c.hasFractions(3) && (strings.EqualFold(c.preview.Rows[0][1], "Q0") || c.isConstant(5) && !c.isNumeric(5))
}

// isQrels recognises lines of query, iteration, item and grade.
func (c *chooser) isQrels() bool {
	return len(c.preview.Names) == 4 && !c.hasNames() && c.isNumeric(3) && !c.hasFractions(2) &&
		c.all(1, func(cell string) bool { return cell == "0" || strings.EqualFold(cell, "Q0") })
}

// free lists the columns that have no role yet and pass a test.
func (c *chooser) free(passes func(column int) bool) []int {
	return slices.DeleteFunc(seq.Indexes(len(c.preview.Names)), func(column int) bool {
		return slices.Contains(c.taken, column) || !passes(column)
	})
}

// named tests whether a column's name begins or ends with one of some words.
func (c *chooser) named(words []string) func(column int) bool {
	return func(column int) bool {
		own := detect.WordsOf(c.preview.Names[column])
		return len(own) > 0 && (slices.Contains(words, own[0]) || slices.Contains(words, own[len(own)-1]))
	}
}

func (c *chooser) namedNumber(words []string) func(column int) bool {
	return func(column int) bool { return c.named(words)(column) && c.isNumeric(column) }
}

// given resolves a flag's column, and takes it.
func (c *chooser) given(flag, value string) (int, error) {
	column, exists := detect.ColumnIndex(c.preview.Names, value)
	if !exists {
		return 0, message.FlagNamesNoColumn(flag, value, c.names(seq.Indexes(len(c.preview.Names)))).At(c.Name, 0)
	}
	c.taken = append(c.taken, column)
	return column, nil
}

// choose takes the column that a flag names, or else the only free one that passes the first test that
// any passes. Several are a question, and with none it returns noColumn.
func (c *chooser) choose(flag, value string, tests ...func(column int) bool) (int, error) {
	if value != "" {
		return c.given(flag, value)
	}
	for _, passes := range tests {
		switch candidates := c.free(passes); {
		case len(candidates) == 1:
			c.taken = append(c.taken, candidates[0])
			return candidates[0], nil
		case len(candidates) > 1:
			return 0, message.WhichRetrievalColumn(c.Name, flag, c.names(candidates))
		}
	}
	return noColumn, nil
}

func (c *chooser) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = model.ColumnName(c.preview.Names, column)
	}
	return names
}

// at tests for one position in a table without a header.
func (c *chooser) at(position int) func(column int) bool {
	return func(column int) bool { return !c.hasNames() && column == position }
}

// itemTests prefer an id to a text that has the same name.
func (c *chooser) itemTests() []func(column int) bool {
	isID := func(column int) bool { return detect.NamesAnID(c.preview.Names[column]) }
	isNamed := c.named(itemWords)
	return []func(int) bool{func(column int) bool { return isNamed(column) && isID(column) }, isNamed, isID, c.at(1)}
}

// runLayout finds the columns of the results. Without a truth file they hold the grades too.
func (c *chooser) runLayout(o Options, hasTruth bool) (l layout, err error) {
	if c.isTRECRun() && o.Query == "" {
		o.Query, o.Item = "1", cmp.Or(o.Item, "3")
		if o.Scores == nil {
			o.Scores = []string{"5"}
		}
	}
	l.query, err = c.choose(message.FlagQuery, o.Query, c.named(queryWords), c.at(0))
	if err == nil && l.query == noColumn {
		err = message.WhichRetrievalColumn(c.Name, message.FlagQuery, c.names(seq.Indexes(len(c.preview.Names))))
	}
	for _, value := range o.Scores {
		column, failure := c.given(message.FlagScore, value)
		l.scores, err = append(l.scores, column), cmp.Or(err, failure)
	}
	l.grade = noColumn
	if err == nil && !hasTruth {
		l.grade, err = c.choose(message.FlagLabel, o.Grade, c.namedNumber(gradeWords), c.named(gradeWords))
	}
	if err == nil && !hasTruth && l.grade == noColumn {
		err = message.ResultsLackGrades(c.Name, c.names(c.free(c.isNumeric)))
	}
	if err == nil {
		err = c.findScores(&l, o)
	}
	if err == nil {
		l.item, err = c.findItem(o.Item, hasTruth)
	}
	return l, err
}

func (c *chooser) findItem(value string, isNeeded bool) (int, error) {
	if !isNeeded {
		// It would only break ties, and a row's own id would do that in no way that others could repeat.
		isPlainlyNamed := func(column int) bool {
			return slices.Contains([]string{"doc", "docid", "docno", "document", "item", "pid"},
				strings.ToLower(c.preview.Names[column]))
		}
		return c.choose(message.FlagID, value, c.itemTests()[0], isPlainlyNamed)
	}
	item, err := c.choose(message.FlagID, value, append(c.itemTests(), func(int) bool { return true })...)
	if err == nil && item == noColumn {
		err = message.LacksItems(c.Name)
	}
	return item, err
}

// findScores takes every column that is named as a score, each as a model.
func (c *chooser) findScores(l *layout, o Options) (err error) {
	isRank := func(column int) bool {
		return c.countsUp(column, l.query) && !c.named(itemWords)(column) && !c.at(1)(column) ||
			c.namedNumber(rankWords)(column) && !c.hasFractions(column)
	}
	if l.scores == nil {
		l.scores = c.free(func(column int) bool { return c.namedNumber(scoreWords)(column) && !isRank(column) })
		c.taken = append(c.taken, l.scores...)
		if at := slices.IndexFunc(l.scores, c.named([]string{"distance"})); at >= 0 && !o.LowerIsBetter {
			return message.ResultsHaveDistances(c.Name, c.names(l.scores)[at])
		}
	}
	if len(l.scores) == 0 {
		var column int
		column, err = c.choose(message.FlagScore, "", c.namedNumber(rankWords), c.hasFractions, isRank, c.at(2))
		if err == nil && column == noColumn {
			err = message.WhichRetrievalColumn(c.Name, message.FlagScore, c.names(c.free(c.isNumeric)))
		}
		l.scores = []int{column}
	}
	l.isRank = err == nil && len(l.scores) == 1 && isRank(l.scores[0]) && !c.named(scoreWords)(l.scores[0])
	return err
}

// truthLayout finds the columns of the judgements. With no grades, each item that they list is relevant.
func (c *chooser) truthLayout(o Options, run *chooser, of layout) (l layout, err error) {
	if c.isQrels() && o.Grade == "" {
		return layout{query: 0, item: 2, grade: 3}, nil
	}
	sameAs := func(own int) func(int) bool {
		return func(column int) bool { return run.hasNames() && c.preview.Names[column] == run.preview.Names[own] }
	}
	first := func(column int) bool { return column == 0 }
	l.grade = noColumn
	if o.Grade != "" {
		l.grade, err = c.given(message.FlagLabel, o.Grade)
	}
	if err == nil {
		l.query, err = c.choose(message.FlagQuery, "", sameAs(of.query), c.named(queryWords), first)
	}
	if err == nil && l.grade == noColumn {
		isLastOfThree := func(column int) bool { return column == 2 && len(c.preview.Names) == 3 && c.isNumeric(column) }
		l.grade, err = c.choose(message.FlagLabel, "", c.namedNumber(gradeWords), c.namedNumber(scoreWords), c.at(2))
		if err == nil && l.grade == noColumn && !c.named(itemWords)(min(2, len(c.preview.Names)-1)) {
			l.grade, err = c.choose(message.FlagLabel, "", isLastOfThree)
		}
	}
	if err == nil {
		l.item, err = c.choose(message.FlagID, "", slices.Concat(
			[]func(int) bool{sameAs(of.item)}, c.itemTests(), []func(int) bool{func(int) bool { return true }})...)
	}
	switch others := c.free(c.isNumeric); {
	case err != nil:
	case l.item == noColumn || l.query == noColumn:
		err = message.LacksItems(c.Name)
	case l.grade == noColumn && len(others) > 0:
		err = message.WhichRetrievalColumn(c.Name, message.FlagLabel, c.names(others))
	}
	return l, err
}
