package report

import (
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// ExitSummary is the few lines that the explorer leaves in the scrollback.
func ExitSummary(s *session.Session, isASCII bool) string {
	t := &textRenderer{isASCII: isASCII}
	if s.View.Data.Run != nil {
		return runExitSummary(t, s)
	}
	view, values := s.View, s.Values()
	title := view.Data.Origin.File + " · " + message.TermsOf(view.Data.Task).Class + " " + view.Class
	if origin := view.Data.Origin; origin.Split != "" {
		title += " · " + message.HeldOutRows(origin.Split, origin.HeldOut)
	}
	if len(s.Models) > 1 {
		title += " · model " + view.Data.Name
	}
	if view.Data.Task == model.Detection {
		title += " · " + message.ImagesAtIoU(view.Data.Boxes)
		for _, m := range []*eval.Metric{eval.MeanAP, eval.MeanAP50} {
			title += " · " + m.Name + " " + format.Metric(s.Result().Of(m))
		}
	}
	t.line(title + view.Qualifiers())
	if view.Data.HasScores {
		t.line("AP " + format.Metric(values.Of(eval.AveragePrecision)) + " · flagging " + s.Series().CriterionWithSource())
	}
	var rates, counts []string
	for _, m := range []*eval.Metric{eval.Precision, eval.Recall, eval.F1, eval.Accuracy} {
		if m.HasMeaningFor(view.Data.Task) {
			rates = append(rates, m.Name+" "+format.Metric(values.Of(m)))
		}
	}
	for _, outcome := range eval.OutcomesOf(view.Data.Task) {
		counts = append(counts, outcome.String()+" "+format.Count(outcome.Of(values.Counts)))
	}
	t.line(strings.Join(rates, " · "))
	t.line(strings.Join(counts, " · "))
	return t.String()
}
