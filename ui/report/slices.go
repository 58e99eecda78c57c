package report

import (
	"fmt"
	"io"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/slicing"
)

// Slices makes the report on where the models fail.
func Slices(e *eval.Evaluation, findings *slicing.Findings) *Document {
	d := &Document{}
	d.addSlices(e, findings)
	return d
}

func (d *Document) addSlices(e *eval.Evaluation, findings *slicing.Findings) {
	summary := findings.Summary()
	if len(findings.Slices) > 1 && findings.Slices[0].Whole.Data.HasScores {
		summary += " " + message.SliceSharesOverlap
	}
	d.add("Where the model fails", Paragraph(summary))
	for i, slice := range findings.Slices {
		title := fmt.Sprintf("%d. %s · %s · %s", i+1, slice.Name(), slice.Problem(),
			format.Plural(slice.Subset.Size(), "row"))
		if slice.Whole.HasSeveralClasses() {
			title += " · class " + slice.Whole.Classes[slice.Class].Name
		}
		if slice.OtherClasses != nil {
			title += ", and " + format.Count(len(slice.OtherClasses)) + " more"
		}
		if len(e.Models) > 1 {
			title += " · model " + slice.Whole.Name
		}
		var arguments []string
		for _, test := range slice.Where() {
			arguments = append(arguments, message.Argument(message.FlagWhere), format.ShellQuote(test))
		}
		d.add(title, Paragraph(slice.Sentence(slice.Here.Counts, slice.Contrast().Counts)), sliceTable(slice),
			Code(strings.Join(arguments, " ")))
	}
}

// sliceTable sets a slice's metrics beside those of the other rows and, for a regression, the baseline's.
func sliceTable(slice *slicing.Slice) Table {
	var columns []valueColumn
	for _, m := range slice.Metrics() {
		columns = append(columns, metricColumn(m))
		if m == eval.AveragePrecision {
			columns = append(columns, intervalColumn(m))
		}
	}
	table := newBreakdown("", eval.Positives.Name, columns)
	add := func(name string, values eval.Values) {
		table.Rows = append(table.Rows, breakdownRow(name, format.Count(values.Counts.Positives()), values, columns))
	}
	add("here", slice.Here)
	add("the rest", slice.Rest)
	if slice.Baseline != nil {
		add("here, baseline", slice.Baseline.Here)
		add("the rest, baseline", slice.Baseline.Rest)
	}
	return table
}

// SlicesJSON writes the slices for programs.
func SlicesJSON(out io.Writer, e *eval.Evaluation, findings *slicing.Findings) error {
	w := &jsonWriter{out: out}
	w.open("", '{')
	w.number("rows", float64(e.Models[0].Rows))
	w.strings("where", e.Models[0].Data.Origin.Where)
	w.number("candidates", float64(findings.Candidates))
	w.strings("columns", findings.Columns)
	w.strings("derived_columns", findings.Derived)
	writeNotes(w, e)
	w.open("slices", '[')
	for _, slice := range findings.Slices {
		w.open("", '{')
		w.string("kind", string(slice.Kind))
		w.strings("where", slice.Where())
		w.string("model", slice.Whole.Name)
		w.string("class", slice.Whole.Classes[slice.Class].Name)
		w.strings("other_classes", slice.OtherClasses)
		w.number("rows", float64(slice.Subset.Rows))
		w.number("lost_ap_share", slice.LostShare)
		w.string("sentence", slice.Sentence(slice.Here.Counts, slice.Contrast().Counts))
		writePart(w, &slice.Part)
		if slice.Baseline != nil {
			w.open("baseline", '{')
			w.string("model", slice.Baseline.Whole.Name)
			writePart(w, slice.Baseline)
			w.close('}')
		}
		w.close('}')
	}
	w.close(']')
	return w.finish()
}

func writePart(w *jsonWriter, part *slicing.Part) {
	writeValues(w, part.Whole.Data, part.Here, ofClassIn(part.Whole.Data))
	w.open("rest", '{')
	writeValues(w, part.Whole.Data, part.Rest, ofClassIn(part.Whole.Data))
	w.close('}')
}
