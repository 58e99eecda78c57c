package report

import (
	"cmp"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

// maxPromises is the most classes whose promises are listed.
const maxPromises = 12

// addDecision says whether thresholds that were picked on another file held, and
// what the mistakes cost. It adds nothing without such a file or a cost rule.
func (d *Document) addDecision(result *eval.Result) {
	if promise := result.PickedOn; promise != nil && result.HasSeveralClasses() {
		d.add("Did the thresholds from "+promise.File+" hold?", Paragraph(promisesSummary(result)), promisesTable(result))
	} else if result.Confirmation != nil {
		d.add("Did the threshold from "+promise.File+" hold?",
			Paragraph(result.Confirmation.Sentence()), promiseTable(result))
	}
	if bill := result.Bill; bill != nil {
		title := "Cost"
		if result.HasSeveralClasses() {
			title = "Cost, summed over the classes"
		}
		amounts := format.MoneyColumn(bill.Caught, bill.Missed, bill.Review, bill.Total())
		d.add(title, Table{
			Columns: []Column{{}, {IsNumeric: true}, {}},
			Rows: [][]string{
				{"Caught", amounts[0], "of " + format.Money(bill.AtStake()) + " at stake"},
				{"Missed", amounts[1]},
				{"Review", amounts[2], "for the false alarms"},
				{"Cost", amounts[3], "missed + review"},
			},
		})
	}
}

// decisionSentences are the conclusions of [Document.addDecision].
func decisionSentences(result *eval.Result) []string {
	var sentences []string
	if result.PickedOn != nil && result.HasSeveralClasses() {
		sentences = append(sentences, promisesSummary(result))
	} else if result.Confirmation != nil {
		sentences = append(sentences, result.Confirmation.Sentence())
	}
	if result.Bill != nil {
		sentences = append(sentences, message.BillSentence(*result.Bill))
	}
	return sentences
}

func promiseTable(result *eval.Result) Table {
	promise := result.PickedOn
	table := Table{Columns: []Column{
		{}, {Title: "where picked", IsNumeric: true}, {Title: "here", IsNumeric: true}, {Title: "95% CI here"},
	}}
	table.Rows = [][]string{{"Rows", format.Count(promise.Data.Rows), format.Count(result.Rows)}}
	for _, m := range []*eval.Metric{eval.Prevalence, eval.Precision, eval.Recall, eval.FalsePositiveRate, eval.FlagRate} {
		row := []string{m.Name, format.Metric(promise.Of(m)), format.Metric(result.Of(m))}
		if ends := result.Interval(m); ends.IsDefined() {
			row = append(row, format.Interval(ends))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// confirmedClasses lists the classes that made a promise, with those that fell short first.
func confirmedClasses(result *eval.Result) []eval.ClassResult {
	order := []eval.PromiseOutcome{eval.PromiseShort, eval.PromiseUnclear, eval.PromiseHeld}
	madeNoPromise := func(c eval.ClassResult) bool { return c.Confirmation == nil }
	classes := slices.DeleteFunc(slices.Clone(result.Classes), madeNoPromise)
	slices.SortStableFunc(classes, func(a, b eval.ClassResult) int {
		return cmp.Compare(slices.Index(order, a.Confirmation.Outcome()), slices.Index(order, b.Confirmation.Outcome()))
	})
	return classes
}

func promisesSummary(result *eval.Result) string {
	counts := map[eval.PromiseOutcome]int{}
	classes := confirmedClasses(result)
	for _, class := range classes {
		counts[class.Confirmation.Outcome()]++
	}
	text := "The threshold held for " + format.Count(counts[eval.PromiseHeld]) + " of " +
		format.Plural(len(result.Classes), "class")
	clause := func(n int, words string) {
		if n > 0 {
			text += "; " + format.Count(n) + " " + words
		}
	}
	clause(counts[eval.PromiseShort], "fell short")
	clause(counts[eval.PromiseUnclear], "missed it within the interval")
	clause(len(result.Classes)-len(classes), "got no threshold")
	return text + "."
}

func promisesTable(result *eval.Result) Table {
	classes := confirmedClasses(result)
	table := Table{Columns: []Column{
		{Title: "class"}, {Title: "threshold", IsNumeric: true}, {Title: "promised", IsNumeric: true},
		{IsNumeric: true}, {Title: "95% CI"}, {},
	}}
	for _, class := range classes[:min(len(classes), maxPromises)] {
		c := class.Confirmation
		table.Columns[3].Title = c.Name
		table.Rows = append(table.Rows, []string{
			class.Name, cmp.Or(format.Exact(result.Data.DisplayScore(class.Threshold)), "none"),
			c.Format(c.Promised), c.Format(c.Got), c.FormatInterval(), c.Verdict(),
		})
	}
	if rest := len(classes) - maxPromises; rest > 0 {
		table.Rows = append(table.Rows, []string{"and " + format.Count(rest) + " more"})
	}
	return table
}

// writeDecision writes the costs, and what a threshold from another file promised and got.
func writeDecision(w *jsonWriter, values eval.Values, includes func(*eval.Metric) bool) {
	if bill := values.Bill; bill != nil {
		w.number("cost", bill.Total())
		w.open("cost_parts", '{')
		w.number("caught", bill.Caught)
		w.number("missed", bill.Missed)
		w.number("review", bill.Review)
		w.close('}')
	}
	if promise := values.PickedOn; promise != nil {
		w.open("picked_on", '{')
		w.string("file", promise.File)
		w.string("name", promise.Data.Name)
		w.number("rows", float64(promise.Data.Rows))
		writeValues(w, promise.Data, promise.Values, func(m *eval.Metric) bool {
			return includes(m) && m.Kind != eval.KindOverGroups
		})
		w.close('}')
	}
	if c := values.Confirmation; c != nil {
		w.open("promise", '{')
		w.string("metric", c.Key)
		w.number("promised", c.Promised)
		w.number("got", c.Got)
		w.interval("interval", c.Interval)
		w.string("outcome", string(c.Outcome()))
		w.close('}')
	}
}
