package report

import (
	"fmt"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

const filePredictionsTitle = "The file's own predictions"

// Build makes the report for people. Many models get only their leaderboard, unless hasDetail is set.
func Build(e *eval.Evaluation, hasDetail bool) *Document {
	d := &Document{}
	d.within(Models, "", func() { d.addLeaderboard(e) })
	if hasDetail || len(e.Models) <= eval.MaxDetailedModels {
		d.addModels(e)
	} else {
		d.addPointerToDetail(e)
		d.within(Reading, "", func() { d.addFile(e.Models[0].Data, e.Models) })
	}
	for _, note := range e.Notes() {
		d.within(Notes, "", func() { d.add("Note ("+note.Code+")", Paragraph(note.Message)) })
	}
	return d
}

// addModels gives each model's own report, and then its differences from the baseline.
func (d *Document) addModels(e *eval.Evaluation) {
	for i, result := range e.Models {
		if i == 0 || result.Data.Source != e.Models[i-1].Data.Source {
			d.within(Reading, "", func() { d.addFile(result.Data, e.Models) })
		}
		name := ""
		if len(e.Models) > 1 {
			name = result.Name
			d.Sections = append(d.Sections, Section{Title: "Model " + result.Name, IsDivider: true})
		}
		d.within(Metrics, name, func() { d.addMetrics(result, e.OperatingPoint) })
		d.within(Groups, name, func() { d.addGroups(result) })
	}
	d.within(Metrics, "", func() { d.addComparisons(e) })
}

func (d *Document) addMetrics(result *eval.Result, point eval.OperatingPoint) {
	if result.Data.Task == model.Retrieval {
		d.addRun(result)
		return
	}
	switch {
	case result.Data.Boxes != nil:
		d.addDetector(result, point)
	case result.HasSeveralClasses():
		d.addClasses(result, point)
		d.addMatrix(result)
	default:
		d.addRanking(result)
		d.addThreshold(result, point)
	}
	d.addDecision(result)
}

// addFile says how a file was read, for all the models in it.
func (d *Document) addFile(data *model.Dataset, models []*eval.Result) {
	title := data.Origin.File + " · " + data.Origin.Format + " · " + format.Plural(data.Rows, "row")
	if data.Run != nil {
		title = data.Origin.File + " · " + data.Origin.Format + " · " + format.Plural(len(data.SourceRows), "result")
	}
	if data.Boxes != nil {
		title = data.Origin.File + " · " + data.Origin.Format + " · " + message.BoxSize(data.Boxes)
	}
	var scores, predictions []string
	haveEqualRows := true
	for _, result := range models {
		other := result.Data
		if other.Source != data.Source {
			continue
		}
		haveEqualRows = haveEqualRows && other.Rows == data.Rows && other.Skipped == data.Skipped
		if own := other.Origin.Scores; len(own) > 0 && !slices.Contains(scores, own[0]) { // stacked models share theirs
			scores = append(scores, own...)
		}
		if !slices.Contains(predictions, other.Origin.Prediction) {
			predictions = append(predictions, other.Origin.Prediction)
		}
	}
	if !haveEqualRows {
		title += " for " + data.Name
	}
	if data.Skipped > 0 {
		title += " (" + format.Count(data.Skipped) + " more left out)"
	}
	reading := message.Reading(data, scores, predictions...)
	if data.Prevalence > 0 {
		reading = slices.Insert(reading, 0, message.RestatedReading(data.Prevalence))
	}
	d.add(title, Definitions(reading))
}

func (d *Document) addThreshold(result *eval.Result, point eval.OperatingPoint) {
	var title string
	isByThreshold := false
	switch {
	case !result.Data.HasScores:
		title = "The model's own predictions"
	case result.UsesFilePredictions(0):
		title = filePredictionsTitle + ", which follow from no threshold"
	default:
		title = "Flagging " + message.Flagged(result.Data, result.RoundedThreshold) + countsRemark(result, point)
		isByThreshold = true
	}
	counts := result.Counts
	cell := func(outcome metrics.Outcome) string { return outcome.String() + " " + format.Count(outcome.Of(counts)) }
	matrix := Table{
		Columns: []Column{{}, {Title: "predicted positive"}, {Title: "predicted negative"}},
		Rows: [][]string{
			{"actual positive", cell(metrics.TP), cell(metrics.FN)},
			{"actual negative", cell(metrics.FP), cell(metrics.TN)},
		},
	}
	rates := Table{Columns: []Column{{}, {}, {IsNumeric: true}, {}}}
	for _, m := range eval.Metrics(eval.KindThreshold) {
		fraction, remark := "", interval(result.Interval(m))
		if m.Fraction != nil {
			fraction = format.Fraction(m.Fraction(counts))
		}
		if m == eval.Accuracy {
			remark = baseline(message.MajorityClass(result.Data, result.Classes[0].Name, counts), counts.MajorityBaseline())
		}
		rates.Rows = append(rates.Rows, []string{m.Name, format.Metric(result.Of(m)), fraction, remark})
	}
	d.add(title, matrix, rates, Paragraph(message.EffectOn(result.Data, counts, isByThreshold, false)))
}

func interval(ends metrics.Interval) string {
	if !ends.IsDefined() {
		return ""
	}
	return "95% CI " + format.Interval(ends)
}

func baseline(class string, accuracy float64) string {
	return fmt.Sprintf("majority-class baseline (%s) %s", class, format.Metric(accuracy))
}

// listed names some metrics with their values, in a phrase.
func listed(values eval.Values, shown []*eval.Metric) string {
	phrases := make([]string, len(shown))
	for i, m := range shown {
		phrases[i] = m.ShortName + " " + format.Metric(values.Of(m))
	}
	return strings.Join(phrases, ", ")
}

// countsRemark follows a title, and says where the counts or their threshold came from.
func countsRemark(result *eval.Result, point eval.OperatingPoint) string {
	switch {
	case result.UsesFilePredictions(0):
		return " (counting " + message.FilePredictions + ")"
	case !result.Data.HasScores, point.IsDefault() && result.Matrix != nil:
		return ""
	}
	return " (" + result.ThresholdRemark() + ")"
}
