package report

import (
	"strconv"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

// maxListedQueries is how many of the worst queries, or of those that moved most, the report for people lists.
const maxListedQueries = 10

// addRun adds the metrics of search results, where their AP is lost, and the worst queries.
func (d *Document) addRun(result *eval.Result) {
	means := Table{Columns: make([]Column, 3)}
	for _, m := range eval.QueryMetrics() {
		means.Rows = append(means.Rows, []string{m.NameIn(result), format.Metric(result.Of(m)), interval(result.Interval(m))})
	}
	d.add("Means over "+message.Queries(len(result.Groups)), means, cutoffTable(result), Paragraph(message.CappedAPRemark))
	if result.Data.Run.Threshold != nil {
		rates := listed(result.Values, []*eval.Metric{eval.Precision, eval.Recall})
		d.add("Flagging "+message.Predictions(result.Data),
			Paragraph(rates+", as means over the queries."), Paragraph(message.Effect(result.Counts, false, false)))
	}
	d.add("Where MAP is lost", Definitions(message.WhereMAPIsLost(result.Losses())))
	d.addWorstQueries(result)
}

func cutoffTable(result *eval.Result) Table {
	table := Table{Columns: []Column{{Title: "k", IsNumeric: true}}}
	for _, m := range eval.CutoffMetrics {
		table.Columns = append(table.Columns, Column{Title: m.Name + "@k", IsNumeric: true})
	}
	for _, k := range result.Data.Run.Cutoffs {
		row, at := []string{format.Count(k)}, result.AtCutoff(k)
		for _, m := range eval.CutoffMetrics {
			row = append(row, format.Metric(m.Of(at)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (d *Document) addWorstQueries(result *eval.Result) {
	retrieved := func(v eval.Values) string { return format.Count(v.Of(eval.Positives)) }
	columns := []valueColumn{
		{"Relevant", retrieved},
		metricColumn(eval.AveragePrecision), metricColumn(eval.NDCG), metricColumn(eval.ReciprocalRank),
	}
	table := newBreakdown("Query", "Results", columns)
	table.Columns = append(table.Columns, Column{Title: "Not retrieved", IsNumeric: true})
	order := result.WorstQueries()
	for _, index := range order[:min(len(order), maxListedQueries)] {
		query := result.Groups[index]
		ranking := query.Classes[0].Ranking
		row := breakdownRow(query.Name, format.Count(ranking.Len()), query.Values, columns)
		table.Rows = append(table.Rows, append(row, format.Count(ranking.UnrankedLen(true))))
	}
	blocks := []Block{table}
	if rest := len(order) - maxListedQueries; rest > 0 {
		blocks = append(blocks, Paragraph("The other "+format.Count(rest)+" are in export groups and report --json."))
	}
	d.add("Queries, worst first", blocks...)
}

// movedQueries lists the queries whose AP differs most between two runs. It has no rows if none does.
func movedQueries(c eval.Comparison) Table {
	table := Table{Columns: []Column{
		{Title: "Moved most"}, {Title: "AP before", IsNumeric: true}, {Title: "AP after", IsNumeric: true},
		{Title: "Difference", IsNumeric: true},
	}}
	wins, losses, _ := c.Record()
	for _, query := range c.Queries[:min(wins+losses, maxListedQueries)] {
		table.Rows = append(table.Rows, []string{
			query.After.Name, format.Metric(query.Before.Primary()), format.Metric(query.After.Primary()),
			format.Signed(query.Difference()),
		})
	}
	return table
}

// writeRun writes what a model or a query has in JSON besides its metrics.
func writeRun(w *jsonWriter, result *eval.Result) {
	if result.Groups != nil {
		w.number("queries", float64(len(result.Groups)))
	}
	w.open("at", '{')
	for _, k := range result.Data.Run.Cutoffs {
		at := result.AtCutoff(k)
		w.open(strconv.Itoa(k), '{')
		for _, m := range eval.CutoffMetrics {
			w.number(m.Key, m.Of(at))
		}
		w.close('}')
	}
	w.close('}')
	losses := result.Losses()
	w.open("lost_ap", '{')
	w.number("ranked_low", losses.RankedLow)
	w.number("not_retrieved", losses.NotRetrieved)
	w.number("nothing_relevant", losses.NothingRelevant)
	w.close('}')
}
