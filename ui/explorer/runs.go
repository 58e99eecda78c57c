package explorer

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// runFrame is the frame of search results, whose threshold is the cut-off k.
func (e *Explorer) runFrame() frame {
	const reason = "That key is for a classifier's rows, and does not apply to search results."
	return frame{
		headlines:         e.runHeadlines,
		contextSpans:      e.runContextSpans,
		drawSlider:        e.drawCutoffSlider,
		drawSentence:      e.drawRunSentence,
		sliderKeys:        e.cutoffKeys,
		filterActions:     e.refusing("/", reason),
		prevalenceActions: e.refusing("p", reason),
		columnActions:     e.refusing("c", reason),
	}
}

// runHeadlines are of all the queries, even with one in view.
func (e *Explorer) runHeadlines() [][]canvas.Span {
	result := e.session.Result()
	metric := func(m *eval.Metric) []canvas.Span {
		return []canvas.Span{
			muted("  " + m.NameIn(result) + " "), {Text: e.formatHeadline(result.Of(m)), Style: theme.Plain.Bold()},
		}
	}
	meanAP, ndcg := metric(eval.AveragePrecision), metric(eval.NDCG)
	var interval []canvas.Span
	if ends := result.Interval(eval.AveragePrecision); ends.IsDefined() {
		interval = e.intervalSpans(ends)
	}
	return [][]canvas.Span{
		slices.Concat(meanAP, interval, ndcg, metric(eval.ReciprocalRank)), slices.Concat(meanAP, interval, ndcg),
		slices.Concat(meanAP, ndcg), meanAP,
	}
}

func (e *Explorer) runContextSpans(detail contextDetail) []canvas.Span {
	view := e.session.View
	data := view.Data
	var spans contextParts
	add, short := spans.add, detail.short
	if len(e.session.Models) == 1 || !strings.Contains(data.Origin.File, data.Name) {
		add("", detail.shortFile(data.Origin.File), theme.Plain.Style())
	}
	if len(e.session.Models) > 1 {
		add("run: ", short(data.Name), theme.Accent.Bold())
	}
	add("query: ", short(view.Group), theme.Highlight.Bold())
	add("", message.Queries(len(e.session.Result().Groups)), theme.Plain.Style())
	if missing := data.Run.Missing; missing > 0 {
		add("", format.Count(missing)+" with no results", theme.Warning.Style())
	}
	if unjudged := data.Run.Unjudged; unjudged > 0 {
		add("", format.Count(unjudged)+" more not judged", theme.Warning.Style())
	}
	if detail.file > 12 && view.Group == "" {
		add("relevant: ", data.Run.Relevance, theme.Plain.Style())
	}
	return spans
}

// flaggedResults says which results are flagged in every query: "the top 10".
func (e *Explorer) flaggedResults() string {
	s := e.session
	if s.UsesPredictions(s.View.Focus.Model) {
		return message.Predictions(s.View.Data)
	}
	return message.Flagged(s.View.Data, s.Threshold())
}

// drawCutoffSlider has a track from rank 1 to the last. A long one is logarithmic, since the first ranks matter most.
func (e *Explorer) drawCutoffSlider(line canvas.Area) {
	const labelWidth, longestLinear = 28, 50
	s := e.session
	usesScore := s.UsesPredictions(s.View.Focus.Model)
	label := []canvas.Span{muted("cut-off "), {Text: "k = " + format.Count(s.Cutoff()), Style: theme.Plain.Bold()}}
	if usesScore {
		label = []canvas.Span{muted("flag "), {Text: e.flaggedResults(), Style: theme.Plain.Bold()}}
	}
	end := line.Spans(0, 0, label...)
	if s.Depth() == 1 {
		return
	}
	axis := plot.Axis{Min: 1, Max: float64(s.Depth()), IsLog: s.Depth() > longestLinear}
	slider := widget.Slider{
		Share: axis.Share(float64(s.Cutoff())), Colour: theme.Flagged,
		OnDrag: func(share float64) { s.SetCutoff(int(math.Round(axis.At(min(max(share, 0), 1))))) },
	}
	if usesScore {
		slider.Fill, slider.Colour = widget.NoFill, theme.Plain
	}
	_, rest := line.SplitLeft(max(end+2, labelWidth))
	drawBetween(rest, slider, "rank 1", format.Count(s.Depth()))
}

func (e *Explorer) drawRunSentence(line canvas.Area) {
	sentence := message.EffectOnResults(e.flaggedResults(), e.session.Series().Counts())
	subject, brief := "All queries pooled: ", "Pooled: "
	if e.session.View.Group != "" {
		subject, brief = "This query: ", ""
	}
	if line.Width(subject+sentence) > line.W {
		subject = brief
	}
	line.Spans(0, 0, canvas.Span{Text: subject, Style: theme.Accent.Style()}, canvas.Span{Text: sentence})
}

func (e *Explorer) cutoffKeys() *sliderKeys {
	s := e.session
	reset := keys.On("r", "reset the cut-off", s.ClearCutoff, "r")
	if s.Result().UsesPredictions() {
		reset = keys.On("r", "go back to "+message.Predictions(s.View.Data), s.ClearCutoff, "r")
	}
	if s.Result().UsesPredictions() && !s.UsesPredictions(s.View.Focus.Model) {
		reset = reset.Hinted("score")
	}
	return &sliderKeys{
		step: keys.Horizontal("lower or raise the cut-off k, for all queries (also h l)", s.StepCutoff).
			Each("lower the cut-off k", "raise the cut-off k").Hinted("k"),
		second: reset,
		leap: keys.Pair("H L", "move it by ten (also shift+← →)", func(direction int) { s.StepCutoff(10 * direction) },
			[]string{"shift+left", "H"}, []string{"shift+right", "L"}).
			Each("lower the cut-off by ten", "raise the cut-off by ten"),
		others: []keys.Action{keys.On("t", "type a cut-off, or a score threshold", e.askForCutoff, "t").Hinted("type")},
	}
}

func (e *Explorer) askForCutoff() {
	help := "A whole number such as 10 flags that many results of each query."
	if e.session.View.Data.Run.Scores != nil {
		help += " To flag them by their scores instead, whatever their ranks, type such as score=0.5."
	}
	e.Ask("Cut-off", help, "", func(text string) error {
		text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
		if number, isScore := strings.CutPrefix(text, "score="); isScore {
			return e.flagByScore(number)
		}
		k, err := strconv.ParseInt(strings.TrimPrefix(text, "k="), 10, 32)
		if err != nil || k < 1 {
			return message.ErrNotACutoffOrScore
		}
		e.session.SetCutoff(int(k))
		return nil
	})
}

// flagByScore queues an evaluation at a threshold on the results' own scores.
func (e *Explorer) flagByScore(number string) error {
	score, err := eval.ParseNumber(number)
	if err != nil {
		return err
	}
	for _, result := range e.session.Models {
		if result.Data.Run.Scores == nil {
			return message.ErrRunHasOnlyRanks
		}
	}
	point := eval.OperatingPoint{Threshold: &score}
	e.enqueue(func() viewWork {
		study, focus := e.session.StudyAsRead(), e.session.View.Focus
		return func(ctx context.Context) func() {
			evaluation, err := eval.Evaluate(ctx, study, point, true)
			if err != nil {
				return func() { e.host.Warn(err.Error()) }
			}
			view := session.NewView(evaluation, focus).Prepare()
			return func() {
				e.point = point
				e.replace(evaluation, view, true)
				e.session.ClearCutoff()
			}
		}
	})
	return nil
}
