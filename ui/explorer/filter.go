package explorer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/model/where"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

const filterHelp = "Keep the rows that pass every test. Separate the tests with spaces:\n" +
	"  COLUMN=text  COLUMN!=text  COLUMN>=50  COLUMN<2026-05-20\n" +
	"  COLUMN~text (contains)  COLUMN= (is missing)  len(COLUMN)>100"

// earlierFilter is a filter that a tab has narrowed, and that esc goes back to.
type earlierFilter struct {
	tests []string
	tab   string
}

func (e *Explorer) isFiltered() bool { return len(e.session.View.Data.Origin.Where) > 0 }

func (e *Explorer) filterActions() []keys.Action {
	return []keys.Action{keys.On("/", "filter the rows, for every tab", e.askForFilter, "/").Hinted("filter")}
}

// leaveFilter goes back to the filter and the tab before a tab narrowed it, or else to no filter.
func (e *Explorer) leaveFilter() {
	var earlier earlierFilter
	var rest []earlierFilter
	change := func(options *load.Options) {
		if last := len(e.earlierFilters) - 1; last >= 0 {
			earlier, rest = e.earlierFilters[last], e.earlierFilters[:last]
		}
		options.Filter = earlier.tests
	}
	e.reload(change, func(err error) {
		if err != nil {
			e.host.Warn(err.Error())
			return
		}
		e.earlierFilters = rest
		if earlier.tab != "" {
			e.ShowTab(earlier.tab)
		}
	})
}

// conditionsOf parses tests that have been loaded, and so are valid.
func conditionsOf(tests []string) []where.Condition {
	conditions := make([]where.Condition, len(tests))
	for i, test := range tests {
		conditions[i], _ = where.Parse(test)
	}
	return conditions
}

func (e *Explorer) askForFilter() {
	line := where.Line(conditionsOf(e.session.View.Data.Origin.Where))
	if line != "" {
		line += " "
	}
	e.openFilterPrompt(line, nil)
}

// openFilterPrompt closes the prompt while its tests are applied, so that no
// key waits, and opens it again if they fail.
func (e *Explorer) openFilterPrompt(line string, failure error) {
	offers := &filterOffers{explorer: e, columns: e.testableColumns(), summaries: map[string]*where.Summary{}}
	prompt := dialog.NewPrompt(e.host.Theme(), "Filter", filterHelp, line, func(line string) error {
		tests, err := where.ParseLine(line, offers.columns)
		if err != nil {
			return e.withoutOwnFile(err)
		}
		e.host.Close()
		e.applyTests(tests, func(err error) { e.openFilterPrompt(line, e.withoutOwnFile(err)) })
		return nil
	})
	prompt.Err = failure
	e.host.Open(dialog.NewCompletingPrompt(prompt, offers.of))
}

// withoutOwnFile leaves the file in view out of an error that names no place in it.
func (e *Explorer) withoutOwnFile(err error) error {
	fault, isFault := errors.AsType[*message.Error](err)
	if !isFault || fault.Line > 0 || fault.File != "" && fault.File != e.session.View.Data.Origin.File {
		return err
	}
	return errors.New(strings.ToUpper(fault.Cause[:1]) + fault.Cause[1:] + ". " + fault.Remedy)
}

// applyTests puts some tests in force, in place of all others.
func (e *Explorer) applyTests(tests []where.Condition, fail func(error)) {
	areInForce := func() bool { return slices.Equal(tests, conditionsOf(e.session.View.Data.Origin.Where)) }
	if len(e.pending) == 0 && areInForce() {
		return
	}
	change := func(options *load.Options) {
		if !areInForce() {
			setTests(options, tests)
		}
	}
	e.reload(change, func(err error) {
		if err != nil {
			fail(err)
			return
		}
		e.earlierFilters = nil
	})
}

// setTests replaces the options' tests. Those that came from --where still apply before the roles.
func setTests(options *load.Options, tests []where.Condition) {
	given := options.Where
	conditions := conditionsOf(given)
	options.Where, options.Filter = nil, nil
	for _, test := range tests {
		if i := slices.Index(conditions, test); i >= 0 {
			options.Where = append(options.Where, given[i])
		} else {
			options.Filter = append(options.Filter, test.String())
		}
	}
}

// testableColumns lists the columns of all the files, each name once.
func (e *Explorer) testableColumns() []string {
	var headers [][]string
	for _, result := range e.session.Models {
		for _, source := range []model.RowSource{result.Data.Source, result.Data.TruthSource} {
			if source != nil {
				headers = append(headers, source.Columns())
			}
		}
	}
	return model.DistinctColumnNames(headers)
}

// filterOffers completes the text of one filter prompt.
type filterOffers struct {
	explorer  *Explorer
	columns   []string
	summaries map[string]*where.Summary // by column; nil while one is being read
}

func (f *filterOffers) of(line string) dialog.Offers {
	column, completions := where.Complete(line, f.columns, func(column string) []string {
		if summary := f.summaryOf(column); summary != nil {
			return summary.Values
		}
		return nil
	})
	var offers dialog.Offers
	for _, completion := range completions {
		offers.Words = append(offers.Words, completion.Word)
		offers.Texts = append(offers.Texts, completion.Line)
	}
	switch summary, isAskedFor := f.summaries[column]; {
	case column == "" && len(completions) > 0:
		offers.Caption = "Columns"
	case !isAskedFor:
	case summary == nil:
		offers.Caption = "Reading " + column + "…"
	case summary.Lowest != "":
		offers.Caption = column + " runs from " + summary.Lowest + " to " + summary.Highest
	case len(completions) > 0:
		offers.Caption = "Values of " + column
	}
	return offers
}

// summaryOf starts to read a column if it is new. One that cannot be read offers
// nothing, and its error is shown when a test of it is applied.
func (f *filterOffers) summaryOf(column string) *where.Summary {
	if _, isAskedFor := f.summaries[column]; !isAskedFor {
		f.summaries[column] = nil
		source := f.explorer.source
		f.explorer.runSoon(func(ctx context.Context) func() {
			summary, _ := source.Loader.Summarise(ctx, source.Options, column)
			return func() { f.summaries[column] = &summary }
		})
	}
	return f.summaries[column]
}

// drawFilter shows the tests in force, and how many rows they keep.
func (e *Explorer) drawFilter(line canvas.Area) {
	data := e.session.Result().Data
	line.OnClick(e.askForFilter)
	badge := canvas.Span{Text: " WHERE ", Style: theme.Highlight.Badge()}
	tests := " " + where.Line(conditionsOf(data.Origin.Where))
	count := " · " + format.Count(data.Rows) + " of " + format.Plural(data.Origin.FileRows, "row")
	if line.SpansWidth(badge)+line.Width(tests+count) > line.W {
		count = " · " + format.ShortCount(float64(data.Rows)) + " of " + format.ShortCount(float64(data.Origin.FileRows))
	}
	if n := len(data.Origin.Where); n > 1 && line.SpansWidth(badge)+line.Width(tests+count) > line.W {
		count = " (" + format.Plural(n, "test") + ")" + count
	}
	tests = line.Theme().Fit(tests, line.W-line.SpansWidth(badge)-line.Width(count))
	end := line.Spans(0, 0, badge, canvas.Span{Text: tests, Style: theme.Highlight.Bold()}, muted(count))
	if end+len("  / change") <= line.W {
		drawKeyHint(line, "/", "change")
	}
}
