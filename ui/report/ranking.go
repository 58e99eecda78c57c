package report

import (
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
)

func (d *Document) addRanking(result *eval.Result) {
	if !result.Data.HasScores {
		return
	}
	table := Table{Columns: make([]Column, 3)}
	for _, m := range eval.Metrics(eval.KindRanking) {
		if m.NeedsProbabilities && math.IsNaN(result.Of(m)) {
			continue
		}
		remark := interval(result.Interval(m))
		if m == eval.CalibrationError { // a small error can still be a large part of a small prevalence
			remark = "mean score " + format.Metric(result.Classes[0].Ranking.Calibration().MeanScore)
		}
		table.Rows = append(table.Rows, []string{m.Name, format.Metric(result.Of(m)), remark})
	}
	// AP is read against chance and the prevalence, so those go right under it.
	counts := result.Counts
	table.Rows = slices.Insert(table.Rows, 1, []string{
		eval.Chance.Name, format.Metric(result.Of(eval.Chance)), "the mean AP of a random ranking",
	}, []string{
		eval.Prevalence.Name, format.Metric(result.Of(eval.Prevalence)),
		format.Count(counts.Positives()) + " of " + format.Count(counts.Total()) + " positive",
	})
	blocks := []Block{table}
	if result.TiesMatter() {
		blocks = append(blocks, Paragraph("Tied scores are one step. Putting them in an order would give an AP from "+
			format.Metric(result.Of(eval.LowestAP))+" to "+format.Metric(result.Of(eval.HighestAP))+"."))
	}
	d.add("Ranking", blocks...)
}
