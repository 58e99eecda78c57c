package report

import (
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// runExitSummary is [ExitSummary] for search results. It is of all the queries, even with one in view.
func runExitSummary(t *textRenderer, s *session.Session) string {
	result := s.Result()
	title := result.Data.Origin.File + " · " + message.Queries(len(result.Groups))
	if len(s.Models) > 1 {
		title += " · run " + result.Name
	}
	t.line(title)
	var means, rates []string
	for _, m := range eval.QueryMetrics() {
		means = append(means, m.NameIn(result)+" "+format.Metric(result.Of(m)))
	}
	t.line(strings.Join(means, " · "))
	if s.UsesPredictions(s.View.Focus.Model) {
		t.line("Flagging " + message.Predictions(result.Data) + ": " +
			listed(result.Values, []*eval.Metric{eval.Precision, eval.Recall}))
		return t.String()
	}
	for _, m := range eval.CutoffMetrics {
		rates = append(rates, m.Name+"@"+format.Count(s.Cutoff())+" "+format.Metric(m.Of(result.AtCutoff(s.Cutoff()))))
	}
	t.line(strings.Join(rates, " · "))
	return t.String()
}
