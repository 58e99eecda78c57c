package report

import (
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
)

// maxListedPairs is the most confused pairs that the report for people shows.
const maxListedPairs = 10

// valueColumn is a table's column, and how to get its cell from a class's or a
// group's values.
type valueColumn struct {
	title string
	cell  func(eval.Values) string
}

func metricColumn(m *eval.Metric) valueColumn {
	return valueColumn{m.ShortName, func(v eval.Values) string { return format.Metric(v.Of(m)) }}
}

func intervalColumn(m *eval.Metric) valueColumn {
	return valueColumn{"95% CI", func(v eval.Values) string { return format.Interval(v.Interval(m)) }}
}

// newBreakdown starts a table whose rows have a name, a size and some values.
func newBreakdown(name, size string, columns []valueColumn) Table {
	table := Table{Columns: []Column{{Title: name}, {Title: size, IsNumeric: true}}}
	for _, column := range columns {
		table.Columns = append(table.Columns, Column{Title: column.title, IsNumeric: true})
	}
	return table
}

func breakdownRow(name, size string, values eval.Values, columns []valueColumn) []string {
	row := []string{name, size}
	for _, column := range columns {
		row = append(row, column.cell(values))
	}
	return row
}

// classColumns are the metrics that are averaged over the classes, and what is
// needed to read them. averaged says which columns the macro mean fills.
func classColumns(result *eval.Result) (columns []valueColumn, averaged []bool) {
	add := func(column valueColumn, isAveraged bool) {
		columns = append(columns, column)
		averaged = append(averaged, isAveraged)
	}
	hasScores := result.Data.HasScores
	if result.Data.Boxes != nil {
		add(metricColumn(eval.MeanAP), true)
	} else if hasScores {
		add(metricColumn(eval.Prevalence), false)
	}
	for _, m := range eval.MetricsOf(result.Data.Task, eval.KindRanking, eval.KindThreshold) {
		if m.Macro == eval.NoAverage || m.Kind == eval.KindRanking && !hasScores {
			continue
		}
		column := metricColumn(m)
		if m == eval.AveragePrecision && result.Data.Boxes != nil {
			column.title = stepAPName(result)
		}
		add(column, true)
		if m == eval.AveragePrecision {
			add(intervalColumn(m), false)
		}
	}
	if hasScores && !result.UsesPredictions() {
		threshold := func(v eval.Values) string { return format.Exact(result.Data.DisplayScore(v.RoundedThreshold)) }
		add(valueColumn{"Threshold", threshold}, false)
	}
	return columns, averaged
}

func (d *Document) addClasses(result *eval.Result, point eval.OperatingPoint) {
	columns, averaged := classColumns(result)
	size, remarks := "Rows", averagesOverClasses(result)
	if read := result.Data.Boxes; read != nil {
		size, remarks = "Objects", []Block{Paragraph(message.StepAPRemark(read.Matching.IoU))}
	}
	table := newBreakdown("Class", size, columns)
	shown := listedClasses(result)
	for _, index := range shown {
		class := &result.Classes[index]
		name := class.Name
		if class.Unmet != nil {
			name += unmetMark
		}
		table.Rows = append(table.Rows, breakdownRow(name, format.Count(class.Counts.Positives()), class.Values, columns))
	}
	means := breakdownRow("macro mean", "", result.Values, columns)
	for i, isAveraged := range averaged {
		if !isAveraged {
			means[2+i] = ""
		}
	}
	table.Rows = append(table.Rows, means)

	blocks := []Block{table}
	if total := len(result.Classes); len(shown) < total {
		blocks = append(blocks, Paragraph("These are "+message.WorstOfClasses(len(shown), total)+"; "+
			message.ClassesLeftOut(total-len(shown))+", as does report --json. The means are of all of them. "+
			message.HowWorstClassesAreChosen(result.Data.HasScores)))
	}
	blocks = append(blocks, unmetClasses(result)...)
	d.add(classesTitle(result, point), append(blocks, remarks...)...)
}

// averagesOverClasses has a line for the averages of AP, and one for the other metrics of all the classes.
func averagesOverClasses(result *eval.Result) []Block {
	var ofAP, others []*eval.Metric
	for _, m := range result.InformativeOverClasses() {
		if strings.HasPrefix(m.Key, eval.AveragePrecision.Key) {
			ofAP = append(ofAP, m)
		} else {
			others = append(others, m)
		}
	}
	var blocks []Block
	if ofAP != nil {
		macro := "Macro AP " + format.Metric(result.Of(eval.AveragePrecision))
		blocks = append(blocks, Paragraph(macro+", "+listed(result.Values, ofAP)))
	}
	if others != nil {
		blocks = append(blocks, Paragraph(listed(result.Values, others)))
	}
	return blocks
}

// listedClasses are all the classes in order or, of many, the worst.
func listedClasses(result *eval.Result) []int {
	if result.HasManyClasses() {
		return result.WorstClasses()[:eval.MaxListedClasses]
	}
	all := make([]int, len(result.Classes))
	for i := range all {
		all[i] = i
	}
	return all
}

// unmetMark follows the name of a class for which the rule is out of reach.
const unmetMark = " !"

// unmetClasses lists the classes for which the rule is out of reach, with the best value in reach.
func unmetClasses(result *eval.Result) []Block {
	table := Table{Columns: make([]Column, 2)}
	total := 0
	for _, index := range result.WorstClasses() {
		class := &result.Classes[index]
		if class.Unmet == nil {
			continue
		}
		total++
		if total <= eval.MaxListedClasses {
			table.Rows = append(table.Rows, []string{class.Name + unmetMark, message.BriefReason(class.Unmet)})
		}
	}
	if total == 0 {
		return nil
	}
	if leftOut := total - len(table.Rows); leftOut > 0 {
		table.Rows = append(table.Rows, []string{"", message.ClassesLeftOut(leftOut)})
	}
	return []Block{Paragraph("No threshold meets the rule for " + format.Plural(total, "class") +
		", marked !, so nothing is flagged there:"), table}
}

// confusedPairs lists the commonest mistakes, in place of a matrix of many classes.
func confusedPairs(result *eval.Result) []Block {
	pairs, total := result.ConfusedPairs()
	if total == 0 {
		return nil
	}
	table := Table{Columns: []Column{
		{Title: "Actual"}, {Title: "Predicted"},
		{Title: "Rows", IsNumeric: true}, {Title: "Of the actual class", IsNumeric: true},
	}}
	for _, pair := range pairs[:min(len(pairs), maxListedPairs)] {
		table.Rows = append(table.Rows, []string{
			result.Classes[pair.Actual].Name, result.Classes[pair.Predicted].Name,
			format.Count(pair.Count), format.Percent(pair.Share),
		})
	}
	blocks := []Block{Paragraph("The most confused pairs:"), table}
	if leftOut := total - len(table.Rows); leftOut > 0 {
		blocks = append(blocks, Paragraph(message.PairsLeftOut(leftOut)))
	}
	return blocks
}

// classesTitle says which predictions the classes' counts come from.
func classesTitle(result *eval.Result, point eval.OperatingPoint) string {
	const title = "Each class against the rest"
	switch {
	case result.Data.Boxes != nil:
		at := message.AtIoU(result.Data.Boxes.Matching.IoU)
		return "Each class " + at + " and its threshold" + countsRemark(result, point)
	case !result.Data.HasScores:
		return title
	case result.UsesPredictions():
		return title + " (counting " + message.Predictions(result.Data) + ")"
	}
	return title + countsRemark(result, point)
}

// addMatrix adds the confusion matrix of a multiclass task. Thresholds give no such
// matrix, so under them it adds only the summary of the predictions that they replace.
func (d *Document) addMatrix(result *eval.Result) {
	if result.Matrix == nil {
		return
	}
	ofMatrix := slices.DeleteFunc(eval.Metrics(), func(m *eval.Metric) bool { return m.OfMatrix == nil })
	majority, accuracy := result.Matrix.MajorityClass()
	summary := Paragraph(listed(result.Values, ofMatrix) + ", " + baseline(result.Classes[majority].Name, accuracy))
	if !result.UsesPredictions() {
		d.add("For comparison, "+message.Predictions(result.Data)+" with no thresholds", summary)
		return
	}
	title := "Predictions by " + message.PredictedBy(result.Data)
	if result.Data.HasScores && result.Data.Predictions != nil {
		title = filePredictionsTitle
	}
	if result.HasManyClasses() {
		d.add(title, append([]Block{summary}, confusedPairs(result)...)...)
		return
	}
	d.add(title, summary, Plot{plot.OfClassMatrix(result)})
}
