package export

import (
	"bufio"
	"context"
	"io"
	"iter"
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/ui/report"
)

// Summaries are the tables that have a line of metrics for each group, class or model.
var Summaries = []Table{Groups, Classes, Models}

var firstColumns = map[Table]string{Groups: "group", Classes: "class", Models: "model"}

// CheckSummary returns an error if an evaluation has nothing for one of the [Summaries].
func CheckSummary(table Table, e *eval.Evaluation) error {
	hasGroups := slices.ContainsFunc(e.Models, func(r *eval.Result) bool { return r.Groups != nil })
	switch first := e.Models[0]; {
	case table == Groups && first.Data.Boxes != nil:
		return message.FlagDoesNotApply(first.Data.Origin.File, message.FlagGroup, message.Detections, "Use export classes")
	case table == Groups && !hasGroups:
		return message.NoGroupsToExport(first.Data.Origin.File)
	case table == Classes && !first.HasSeveralClasses():
		return message.NoClassesToExport(first.Data.Origin.File)
	}
	return nil
}

// WriteSummary writes one of the [Summaries], with the keys of the JSON report as its columns.
func WriteSummary(ctx context.Context, w io.Writer, table Table, e *eval.Evaluation, mayBeShown bool) error {
	header, columnOf := summaryColumns(table, e)
	out := bufio.NewWriter(w)
	_, _ = out.Write(appendRecord(nil, header, mayBeShown)) // Flush reports any error
	empty := slices.Repeat(report.Record{{Number: math.NaN()}}, len(header))
	for _, result := range e.Models {
		for record := range summaryRecords(table, e, result) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			line := slices.Clone(empty)
			for _, field := range record {
				if column, isKnown := columnOf[field.Key]; isKnown {
					line[column] = field
				}
			}
			_, _ = out.Write(appendFields(out.AvailableBuffer(), line, mayBeShown))
		}
	}
	return out.Flush()
}

// summaryColumns lists the columns, and gives the index of each key's.
func summaryColumns(table Table, e *eval.Evaluation) (header []string, columnOf map[string]int) {
	// Models may differ in their keys, but the groups or classes of one do not.
	columnOf = map[string]int{}
	for _, result := range e.Models {
		for record := range summaryRecords(table, e, result) {
			for _, field := range record {
				if _, isKnown := columnOf[field.Key]; !isKnown {
					columnOf[field.Key] = len(header)
					header = append(header, field.Key)
				}
			}
			if table == Groups {
				break
			}
		}
	}
	header[0] = firstColumns[table]
	return header, columnOf
}

func appendFields(text []byte, fields report.Record, mayBeShown bool) []byte {
	for _, field := range fields {
		if math.IsNaN(field.Number) {
			text = append(appendCell(text, []byte(field.Text), mayBeShown), ',')
		} else {
			text = appendNumbers(text, field.Number)
		}
	}
	return endLine(text)
}

// summaryRecords gives a model's lines of a table. Each starts with its name.
func summaryRecords(table Table, e *eval.Evaluation, result *eval.Result) iter.Seq[report.Record] {
	var qualifiers report.Record
	if len(e.Models) > 1 && table != Models {
		qualifiers = append(qualifiers, report.Field{Key: "model", Text: result.Name, Number: math.NaN()})
	}
	if share := result.Data.Prevalence; share > 0 {
		qualifiers = append(qualifiers, report.Field{Key: "at_prevalence", Number: share})
	}
	return func(yield func(report.Record) bool) {
		give := func(record report.Record) bool { return yield(slices.Insert(record, 1, qualifiers...)) }
		switch table {
		case Groups:
			for _, group := range result.Groups {
				if !give(report.ResultRecord(group)) {
					return
				}
			}
		case Classes:
			for _, record := range report.ClassRecords(result) {
				if !give(record) {
					return
				}
			}
		default:
			give(append(report.ResultRecord(result), comparisonFields(e, result)...))
		}
	}
}

// comparisonFields are those of a model's comparison with the baseline, if it has one.
func comparisonFields(e *eval.Evaluation, result *eval.Result) report.Record {
	at := slices.IndexFunc(e.Comparisons, func(c eval.Comparison) bool { return c.Model == result })
	if at < 0 {
		return nil
	}
	fields := slices.DeleteFunc(report.ComparisonRecords(e)[at], func(f report.Field) bool { return f.Key == "model" })
	for i := range fields {
		fields[i].Key = "comparison." + fields[i].Key
	}
	return fields
}
