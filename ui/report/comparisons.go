package report

import (
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

func (d *Document) addComparisons(e *eval.Evaluation) {
	for _, c := range e.Comparisons {
		table := Table{Columns: []Column{
			{Title: "Metric"}, {Title: "Difference", IsNumeric: true}, {Title: "95% CI"}, {Title: "Outcome"},
		}}
		for _, difference := range c.Defined() {
			name, outcome := difference.Metric.NameIn(c.Model), string(difference.Outcome)
			if c.IsMacro(difference.Metric) {
				name += " (macro)"
			}
			if difference.IsUnclearAmongMany() {
				outcome += " (" + c.Correction() + ")"
			} else if difference.Metric.Better == eval.Lower {
				outcome += " (lower is better)"
			}
			table.Rows = append(table.Rows,
				[]string{name, format.Signed(difference.Value), message.DifferenceInterval(difference.Interval), outcome})
		}
		blocks := []Block{table, Paragraph(c.Verdict())}
		if moved := movedQueries(c); moved.Rows != nil {
			blocks = append(blocks, moved)
		}
		d.add(c.Model.Name+" − "+c.Baseline.Name, blocks...)
	}
}

func writeComparisons(w *jsonWriter, e *eval.Evaluation) {
	w.open("comparisons", '[')
	for _, c := range e.Comparisons {
		w.open("", '{')
		w.string("baseline", c.Baseline.Name)
		w.string("model", c.Model.Name)
		writeDifference(w, c.Headline())
		w.string("verdict", c.Verdict())
		if c.Queries != nil {
			wins, losses, ties := c.Record()
			w.number("wins", float64(wins))
			w.number("losses", float64(losses))
			w.number("ties", float64(ties))
		}
		w.open("differences", '{')
		for _, difference := range c.Differences() {
			if difference.Metric != c.Headline().Metric {
				w.open(difference.Metric.Key, '{')
				writeDifference(w, difference)
				w.close('}')
			}
		}
		w.close('}')
		w.close('}')
	}
	w.close(']')
}

func writeDifference(w *jsonWriter, difference eval.Difference) {
	w.number("difference", difference.Value)
	w.interval("interval", difference.Interval)
	w.stringOrNull("outcome", string(difference.Outcome))
}
