// Package report writes an evaluation as text, as JSON and as CSV tables, and
// saves files safely. It computes no figure of its own.
package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/words"
)

// listedGroups is how many groups the text report lists; JSON has them all.
const listedGroups = 50

// Text writes the report for people.
func Text(w io.Writer, e *model.Evaluation, isASCII bool) error {
	p := &page{isASCII: isASCII}
	for i, result := range e.Models {
		if i == 0 || result.Data.Source != e.Models[i-1].Data.Source {
			p.origin(result.Data, e.Models)
		}
		if len(e.Models) > 1 {
			p.heading("== Model " + result.Name + " ==")
		}
		if result.Data.Task == model.Binary {
			p.binary(result, e.Operating)
		} else {
			p.classes(result, e.Operating)
		}
		p.groups(result)
	}
	for _, c := range e.Comparisons {
		p.heading(c.Model.Name + " less " + c.Baseline.Name + ": " + c.Spelled())
		p.paragraph(c.Verdict())
	}
	for _, note := range e.Notes() {
		p.heading("Note (" + note.Code + ")")
		p.paragraph(note.Message)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

// Parting is the few lines that the explorer leaves in the scrollback.
func Parting(s *model.Session, isASCII bool) string {
	p, view, figures := &page{isASCII: isASCII}, s.View, s.Figures()
	title := view.Data.Origin.File + " · positive class " + view.Class
	if len(s.Models) > 1 {
		title += " · model " + view.Data.Name
	}
	p.line(title + view.Qualifiers())
	if !view.Data.IsHard {
		p.line("AP " + words.Ratio(figures.AveragePrecision) + " · flagging " + view.Data.Condition(s.Threshold()))
	}
	p.line(fmt.Sprintf("precision %s · recall %s · F1 %s · accuracy %s",
		words.Ratio(figures.Precision), words.Ratio(figures.Recall), words.Ratio(figures.F1), words.Ratio(figures.Accuracy)))
	var counts []string
	for _, outcome := range model.Outcomes {
		counts = append(counts, outcome.String()+" "+words.Count(outcome.Of(figures.Counts)))
	}
	p.line(strings.Join(counts, " · "))
	return p.String()
}

func (p *page) origin(data *model.Dataset, models []*model.Result) {
	title := data.Origin.File + " · " + data.Origin.Format + " · " + words.Counted(data.Rows, "row")
	if data.Skipped > 0 {
		title += " (" + words.Count(data.Skipped) + " more left out)"
	}
	p.heading(title)
	var scores, predictions []string
	for _, result := range models {
		if result.Data.Source == data.Source {
			scores = append(scores, result.Data.Origin.Scores...)
			predictions = append(predictions, result.Data.Origin.Prediction)
		}
	}
	var rows [][]string
	for _, choice := range data.Choices(scores, slices.Compact(predictions)...) {
		rows = append(rows, []string{choice.Role, choice.Columns})
	}
	p.table("ll", rows)
}

func interval(low, high float64) string {
	if math.IsNaN(low) {
		return ""
	}
	return "95%: " + words.Span(low, high)
}

func (p *page) binary(result *model.Result, operating model.Operating) {
	f, c := result.Figures, result.Counts
	if !result.Data.IsHard {
		p.heading("Ranking")
		rows := [][]string{
			{"Average precision", words.Ratio(f.AveragePrecision), interval(f.APInterval.Low, f.APInterval.High)},
			{"Chance level", words.Ratio(c.Prevalence()), words.Count(c.Positives()) + " of " + words.Count(c.Total()) + " positive"},
			{"ROC AUC", words.Ratio(f.ROCAUC)},
		}
		if !math.IsNaN(f.Brier) {
			rows = append(rows, []string{"Brier score", words.Ratio(f.Brier)})
		}
		p.table("lll", rows)
		if c.Positives() > 0 {
			p.paragraph(fmt.Sprintf("Other areas: trapezoid %s, interpolated %s, VOC11 %s, COCO101 %s",
				words.Ratio(f.Areas.Trapezoid), words.Ratio(f.Areas.Interpolated), words.Ratio(f.Areas.VOC11), words.Ratio(f.Areas.COCO101)))
		}
	}

	if result.Data.IsHard {
		p.heading("The model's own answers")
	} else {
		p.heading("Flagging " + result.Data.Condition(f.Shown) + pickedBy(operating))
	}
	p.table("lll", [][]string{
		{"", "flagged", "not flagged"},
		{"positive", "TP " + words.Count(c.TP), "FN " + words.Count(c.FN)},
		{"negative", "FP " + words.Count(c.FP), "TN " + words.Count(c.TN)},
	})
	p.line("")
	p.table("llrl", [][]string{
		{"Precision", words.Ratio(f.Precision), words.Fraction(c.TP, c.Flagged()), interval(f.PrecisionInterval.Low, f.PrecisionInterval.High)},
		{"Recall", words.Ratio(f.Recall), words.Fraction(c.TP, c.Positives()), interval(f.RecallInterval.Low, f.RecallInterval.High)},
		{"F1", words.Ratio(f.F1)},
		{"MCC", words.Ratio(f.MCC)},
		{"Accuracy", words.Ratio(f.Accuracy), words.Fraction(c.Right(), c.Total()),
			fmt.Sprintf("always %q gets %s", result.Data.CommonestAnswer(result.Classes[0].Name, c), words.Ratio(c.Commonest()))},
	})
	p.paragraph(model.Sentence(c, result.Data.IsHard, words.Count))
}

func pickedBy(operating model.Operating) string {
	if operating.Rule == nil {
		return ""
	}
	return " (picked by " + operating.Rule.String() + ")"
}

func (p *page) classes(result *model.Result, operating model.Operating) {
	hasThresholds := !result.Data.IsHard && (result.Matrix == nil || !operating.IsDefault())
	p.heading("Each class against the rest" + pickedBy(operating))
	rows := [][]string{{"class", "rows", "chance", "AP", "95%", "AUC", "precision", "recall", "F1", "threshold"}}
	rates := func(f *model.Figures) []string {
		return []string{words.Ratio(f.ROCAUC), words.Ratio(f.Precision), words.Ratio(f.Recall), words.Ratio(f.F1)}
	}
	for _, class := range result.Classes {
		rows = append(rows, slices.Concat([]string{
			class.Name, words.Count(class.Counts.Positives()), words.Ratio(class.Counts.Prevalence()),
			words.Ratio(class.AveragePrecision), words.Span(class.APInterval.Low, class.APInterval.High),
		}, rates(&class.Figures), []string{words.Exact(result.Data.FileScore(class.Shown))}))
	}
	rows = append(rows, slices.Concat([]string{"macro mean", "", "", words.Ratio(result.AveragePrecision), ""}, rates(&result.Figures), []string{""}))
	for i, row := range rows {
		if !hasThresholds {
			rows[i] = row[:len(row)-1]
		}
		if result.Data.IsHard {
			rows[i] = slices.Delete(rows[i], 2, 6)
		}
	}
	p.table("lrrrrrrrrr", rows)
	if !result.Data.IsHard {
		p.paragraph(fmt.Sprintf("AP: macro %s, weighted %s, micro %s", words.Ratio(result.AveragePrecision), words.Ratio(result.WeightedAP), words.Ratio(result.MicroAP)))
	}
	if result.Matrix != nil {
		p.matrix(result)
	}
}

func (p *page) matrix(result *model.Result) {
	const mostClasses = 20
	commonest, share := result.Matrix.Commonest()
	p.heading("Answers by " + result.Data.Answerer())
	p.paragraph(fmt.Sprintf("Accuracy %s (always %q gets %s), MCC %s",
		words.Ratio(result.Accuracy), result.Classes[commonest].Name, words.Ratio(share), words.Ratio(result.MCC)))
	if len(result.Classes) > mostClasses {
		p.paragraph("The confusion matrix is in report --json.")
		return
	}
	rows := [][]string{{"truth ↓  answer →"}}
	for truth, class := range result.Classes {
		row := []string{class.Name}
		for _, weight := range result.Matrix.Row(truth) {
			row = append(row, words.Count(weight))
		}
		rows[0] = append(rows[0], class.Name)
		rows = append(rows, row)
	}
	p.table("l"+strings.Repeat("r", len(result.Classes)), rows)
}

func (p *page) groups(result *model.Result) {
	if result.Groups == nil {
		return
	}
	title, merit := "Groups by "+result.Data.Origin.Group+", worst first", "F1"
	if !result.Data.IsHard {
		title, merit = title+" · mean AP "+words.Ratio(result.MeanGroupAP), "AP"
	}
	p.heading(title)
	rows := [][]string{{"group", "rows", "chance", merit, "precision", "recall"}}
	order := model.Ascending(len(result.Groups), func(i int) float64 { return result.Groups[i].Merit() })
	for _, index := range order[:min(listedGroups, len(order))] {
		group := result.Groups[index]
		row := []string{group.Name, words.Count(group.Size()), words.Ratio(group.Counts.Prevalence())}
		rows = append(rows, append(row, words.Ratio(group.Merit()), words.Ratio(group.Precision), words.Ratio(group.Recall)))
	}
	if result.Data.Task != model.Binary { // the figures are macro means, which have no one chance level
		for i, row := range rows {
			rows[i] = slices.Delete(row, 2, 3)
		}
	}
	p.table("lrrrrr", rows)
	if rest := len(order) - listedGroups; rest > 0 {
		p.paragraph(words.Counted(rest, "more group") + " in report --json.")
	}
}
