package message

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/format"
)

// The flags of search results, and the name of their one class.
const (
	FlagQuery     = "query"
	FlagAt        = "at"
	RelevantClass = "relevant"
)

// The codes of the notes on queries or images that only one file has, and on models that cannot be compared.
const (
	CodeOneSided      = "one-sided"
	CodeDifferentRows = "different-rows"
)

// WhichRetrievalColumn asks which of some columns of results or judgements a flag should name.
func WhichRetrievalColumn(file, flag string, columns []string) error {
	role := map[string]string{FlagQuery: "query", FlagID: "item", FlagScore: "score or rank", FlagLabel: "grade"}[flag]
	if len(columns) == 0 {
		return &Error{File: file, Cause: "no column holds the " + role, Remedy: "Save the query, the item and a number"}
	}
	question := &Question{File: file, Prompt: "Which column holds the " + role + "?"}
	for _, column := range columns {
		question.Answers = append(question.Answers, Answer{Flag: flag, Value: column})
	}
	return question
}

// ResultsLackGrades asks where the judgements of some results are.
func ResultsLackGrades(file string, columns []string) *Question {
	question := &Question{
		File: file, Prompt: "No column is named as a grade. Which says how relevant each item is?",
		Answers: []Answer{{Flag: FlagTruth, Hint: "a file of query, item and grade"}},
	}
	for _, column := range columns {
		question.Answers = append(question.Answers, Answer{Flag: FlagLabel, Value: column})
	}
	return question
}

// ResultsHaveDistances asks which way a column that is named as a distance ranks.
func ResultsHaveDistances(file, column string) *Question {
	return &Question{File: file, Prompt: fmt.Sprintf("%q is named as a distance. Which end comes first?", column),
		Answers: []Answer{
			{Flag: lowerIsPositiveFirst + FlagScore, Value: column, Hint: "the lowest"},
			{Flag: FlagScore, Value: column, Hint: "the highest"},
		}}
}

// LacksItems is the error for results or judgements that cannot be matched.
func LacksItems(file string) *Error {
	return &Error{File: file, Cause: "there is no column of items beside the queries",
		Remedy: "Save a line for each query and item"}
}

// RunNeedsJudgements is the error for a TREC run by itself.
func RunNeedsJudgements(file string) *Question {
	return &Question{File: file, Prompt: "This is a TREC run. Which file holds its judgements?",
		Answers: []Answer{{Flag: FlagTruth, Hint: "the qrels"}}}
}

// RunGivenAsTruth is the error for results and judgements in the wrong order.
func RunGivenAsTruth(file, truthFile string) *Error {
	return &Error{File: truthFile, Cause: "this is a TREC run, and was given as the truth",
		Remedy: fmt.Sprintf("Give the run first: %s --truth %s", format.ShellQuote(truthFile), format.ShellQuote(file))}
}

// NotAGrade is the error for a judgement that is no number.
func NotAGrade(column, cell string) *Error {
	return &Error{Column: column, Cause: fmt.Sprintf("%q is not a grade", format.Snippet(cell, 40)),
		Remedy: "Write a number, such as 0 for not relevant and 1 or more for relevant"}
}

// RetrievalCellIsEmpty is the error for a result or a judgement that lacks a part.
func RetrievalCellIsEmpty(column, role string) *Error {
	return &Error{Column: column, Cause: "the " + role + " is missing", Remedy: "Fill it in, or delete the line"}
}

// RepeatedItem is the error for an item that a query lists twice.
func RepeatedItem(query, item string, firstLine int) *Error {
	return &Error{
		Cause: fmt.Sprintf("query %q lists %q again, after line %d",
			format.Snippet(query, 40), format.Snippet(item, 40), firstLine),
		Remedy: "Keep one line for each query and item",
	}
}

// NoQueryInCommon is the error for a run and judgements that name their queries differently.
func NoQueryInCommon(file, query, truthFile, judgedQuery string) *Error {
	return nothingInCommon("query", file, query, truthFile, judgedQuery)
}

// NoItemInCommon is the same for their items.
func NoItemInCommon(file, item, truthFile, judgedItem string) *Error {
	return nothingInCommon("item", file, item, truthFile, judgedItem)
}

func nothingInCommon(noun, file, example, truthFile, truthExample string) *Error {
	return &Error{
		File: file,
		Cause: fmt.Sprintf("no %s is judged in %s; this file has such as %q, and that one %q",
			noun, truthFile, format.Snippet(example, 40), format.Snippet(truthExample, 40)),
		Remedy: "Check that the two belong together, and write their ids in the same way",
	}
}

// NotACutoff is the error for a value of --at.
func NotACutoff(file, text string) *Error {
	return &Error{File: file, Cause: fmt.Sprintf("--%s %q is not a rank", FlagAt, text),
		Remedy: "Give a whole number from 1, such as 10"}
}

// NotRelevantGrades is the error for a value of --positive.
func NotRelevantGrades(file, text string) *Error {
	return &Error{File: file, Cause: fmt.Sprintf("--%s %q names no grades", FlagPositive, text),
		Remedy: "Give a comparison such as '>=2', or repeat it with each grade that is relevant"}
}

// Relevance says which items are relevant, given the values of --positive.
func Relevance(grades []string, hasGrades bool) string {
	switch {
	case !hasGrades:
		return "every item that is listed"
	case grades == nil:
		return "grade >=1"
	}
	return "grade " + format.Alternatives(grades)
}

// FlagDoesNotApply is the error for a flag that means nothing for a task. The remedy may be empty.
func FlagDoesNotApply(file, flag, task, remedy string) *Error {
	return &Error{File: file, Cause: fmt.Sprintf("--%s does not apply to %s", flag, task),
		Remedy: cmp.Or(remedy, "Leave it out")}
}

// OneSidedQueries counts the queries that only a run, or only its judgements, have.
type OneSidedQueries struct {
	File, TruthFile           string
	Judged, Missing, Unjudged int
	FirstMissing              string
	AreSkipped                bool // the missing ones are left out, and do not score 0
}

// Question asks what should become of the missing queries.
func (s OneSidedQueries) Question() *Question {
	return &Question{
		File: s.File,
		Prompt: fmt.Sprintf("It has no results for %s of the %s queries in %s, such as %q. Was it run on only some?",
			format.Count(s.Missing), format.Count(s.Judged), s.TruthFile, format.Snippet(s.FirstMissing, 40)),
		Answers: []Answer{
			{Flag: FlagUnscored, Value: UnscoredSkip, Hint: "yes: leave the others out"},
			{Flag: FlagUnscored, Value: UnscoredMiss, Hint: "no: they score 0"},
		},
	}
}

// Notes has a note if there are any such queries.
func (s OneSidedQueries) Notes() []model.Note {
	var sentences []string
	if s.Missing > 0 {
		fate := "scored as 0"
		if s.AreSkipped {
			fate = "left out"
		}
		sentences = append(sentences, fmt.Sprintf("Judged queries with no results are %s: %s of %s, such as %q.",
			fate, format.Count(s.Missing), format.Count(s.Judged), format.Snippet(s.FirstMissing, 40)))
	}
	if s.Unjudged > 0 {
		sentences = append(sentences, "Queries with results but no judgements are left out: "+format.Count(s.Unjudged)+".")
	}
	if sentences == nil {
		return nil
	}
	return []model.Note{{Code: CodeOneSided, Message: strings.Join(sentences, " ")}}
}

// JSONHasTooManyQueries is the error for nested JSON that is too large to index.
func JSONHasTooManyQueries(file string, limit int) *Error {
	return &Error{File: file, Cause: "it has more than " + format.Count(limit) + " queries",
		Remedy: "Save it as a table of query, item and number"}
}

// QueryTiesMatter is the note on search results whose order within ties moves MAP.
func QueryTiesMatter(lowest, highest float64, hasItems bool) model.Note {
	order := "by item id, highest first, as in trec_eval"
	if !hasItems {
		order = "in the file's order"
	}
	return model.Note{Code: CodeTiesMatter, Message: fmt.Sprintf(
		"The order within ties could put MAP anywhere from %s to %s. Tied scores go %s.",
		format.Metric(lowest), format.Metric(highest), order)}
}

// NothingRelevant is the note on queries that no results could satisfy.
func NothingRelevant(queries, of int) model.Note {
	return model.Note{Code: CodeNoPositives, Message: fmt.Sprintf(
		"Queries with nothing relevant score 0, as in trec_eval: %s of %s.", format.Count(queries), format.Count(of))}
}

// ResultsHaveOnlyRanks is the error for a threshold on results that have no scores.
func ResultsHaveOnlyRanks(file string) *Error {
	return &Error{File: file, Cause: "the results have ranks and no scores, so a threshold does not apply",
		Remedy: "Give a cut-off with --" + FlagAt}
}

// RuleDoesNotSuitResults is the error for --pick with search results.
func RuleDoesNotSuitResults(file string) *Error {
	return FlagDoesNotApply(file, "pick", SearchResults, "Give a cut-off with --"+FlagAt+", or a score with --threshold")
}

// SearchResults names the retrieval task in a sentence.
const SearchResults = "search results"

// CutoffNeedsQueries is the error for --at with a table that is no run.
func CutoffNeedsQueries(file string) *Error {
	return FlagDoesNotApply(file, FlagAt, "a single ranking", "Name the queries with --"+FlagQuery+", or use --pick top=N")
}

// QueryRecord says on how many queries a later run does better and worse.
func QueryRecord(wins, losses, ties int, pValue float64) string {
	p := "p = " + format.Metric(pValue)
	if pValue < 0.001 {
		p = "p < 0.001"
	}
	return fmt.Sprintf("By AP it wins %s, loses %s and ties %s of the queries (paired t-test, %s).",
		format.Count(wins), format.Count(losses), format.Count(ties), p)
}

// OnSharedQueries says that two runs are compared on some queries only.
func OnSharedQueries(count int) string {
	return "This is on the " + Queries(count) + " that both have, with as many relevant items."
}

// Queries counts them.
func Queries(count int) string {
	if count == 1 {
		return "1 query"
	}
	return format.Count(count) + " queries"
}

// RunsDiffer is the note on runs that cannot be compared with the first.
func RunsDiffer(names []string, baseline string) model.Note {
	return model.Note{Code: CodeDifferentRows, Message: fmt.Sprintf(
		"%s cannot be compared with %s: no query has the same judgements in both.", format.List(names, 3), baseline)}
}

// FlaggedResults says which search results are flagged, given a threshold on the dataset's negated ranks.
func FlaggedResults(run *model.Run, threshold float64, usesScores bool) string {
	switch {
	case !usesScores:
		return "the top " + format.Count(retrieval.Cutoff(threshold))
	case run.LowerIsBetter:
		return "score ≤ " + format.Exact(*run.Threshold)
	}
	return "score ≥ " + format.Exact(*run.Threshold)
}

// WhereMAPIsLost says how much is lost to each cause, and what would help with it.
func WhereMAPIsLost(losses retrieval.Losses) []ReadingEntry {
	entries := []ReadingEntry{
		{"ranked low", format.Metric(losses.RankedLow) + "  relevant items below others: rank them better"},
		{"not retrieved", format.Metric(losses.NotRetrieved) + "  relevant items not in the results: retrieve more"},
	}
	if losses.NothingRelevant > 0 {
		text := format.Metric(losses.NothingRelevant) + "  queries that score 0 whatever is retrieved"
		entries = append(entries, ReadingEntry{"nothing relevant", text})
	}
	return entries
}

// RunReading lists the roles of a run's columns.
func RunReading(d *model.Dataset, scores []string) []ReadingEntry {
	run := d.Run
	order := format.List(scores, 6)
	switch {
	case run.Scores == nil:
		order += ", a rank, lowest first"
	case run.LowerIsBetter:
		order += ", lowest first"
	}
	truth := strings.Join(d.Origin.Labels, "")
	if d.Origin.TruthFile != "" {
		truth = strings.TrimSpace(truth + " in " + d.Origin.TruthFile)
	}
	entries := []ReadingEntry{
		{"query", run.Query}, {"item", run.Item}, {"score", order}, {"grade", truth}, {"relevant", run.Relevance},
	}
	for i, entry := range entries {
		if entry.Text != "" && unicode.IsDigit(rune(entry.Text[0])) {
			entries[i].Text = "column " + entry.Text
		}
	}
	return slices.DeleteFunc(entries, func(entry ReadingEntry) bool { return entry.Text == "" })
}

// CappedAPRemark tells the two versions of AP at a cut-off apart.
const CappedAPRemark = "AP@k divides by all the relevant items, as trec_eval does. " +
	"Kaggle AP@k divides by k if that is less."
