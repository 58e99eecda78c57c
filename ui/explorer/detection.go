package explorer

import (
	"context"
	"path/filepath"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// confidenceHelp explains the prompt for a detector's threshold.
const confidenceHelp = "A confidence such as 0.25, or a rule that gives each class its own: f1, f2, f0.5, " +
	"precision=X, recall=X, top=N or cost=A:B (a false alarm costs A, a miss B). " +
	`Add "cautious" to meet a target with its whole 95% CI.`

// detectionFrame changes a classifier's frame into a detector's.
func (e *Explorer) detectionFrame(f frame) frame {
	f.headlines = e.detectionHeadlines
	f.contextSpans = e.detectionContext
	f.drawCriterion = e.drawConfidence
	f.drawSentence = e.drawDetectionSentence
	f.sliderKeys = e.confidenceKeys
	const reason = "That key is for a classifier's rows, and does not apply to detections."
	f.filterActions = e.refusing("/", reason)
	f.prevalenceActions = e.refusing("p", reason)
	f.columnActions = e.refusing("c", reason)
	f.hasColumnPicker = false
	return f
}

func (e *Explorer) detectionHeadlines() [][]canvas.Span {
	result := e.session.Result()
	named := func(m *eval.Metric) []canvas.Span {
		return []canvas.Span{muted("  " + m.Name + " "), {Text: e.formatHeadline(result.Of(m)), Style: theme.Plain.Bold()}}
	}
	mean, mean50 := named(eval.MeanAP), named(eval.MeanAP50)
	interval := e.intervalSpans(result.Interval(eval.MeanAP))
	return [][]canvas.Span{slices.Concat(mean, interval, mean50), slices.Concat(mean, mean50)}
}

// detectionContext names the class in view with its AP at the IoU, and then what was read.
func (e *Explorer) detectionContext(detail contextDetail) []canvas.Span {
	view := e.session.View
	read := view.Data.Boxes
	spans := slices.Concat([]canvas.Span{
		{Text: detail.short(format.ClassInWords(view.Class)), Style: theme.Accent.Bold()},
		muted(" AP "), {Text: e.formatHeadline(view.Of(eval.AveragePrecision)), Style: theme.Plain.Bold()}, muted(" at "),
	}, e.iou.spans())
	name := filepath.Base(view.Data.Origin.File)
	if len(e.session.Models) > 1 {
		name = view.Data.Name
		detail.file = max(detail.file, detail.other)
	}
	if detail.file > 0 {
		spans = append(spans, muted(" · "), canvas.Span{Text: format.TruncateMiddle(format.Clean(name), detail.file)})
	}
	spans = append(spans, muted(" · "+format.Plural(len(read.ImageNames), "image")))
	if oneSided := read.Undetected + read.Unlabelled; oneSided > 0 {
		spans = append(spans, canvas.Span{Text: " (" + format.Count(oneSided) + " one-sided)", Style: theme.Warning.Style()})
	}
	detections := len(read.Overlaps.Detections)
	if detail.isBrief {
		return append(spans, muted(" · "+format.ShortCount(float64(detections))+" boxes"))
	}
	objects := 0.0
	for class := range view.Data.Classes {
		objects += e.session.Result().Classes[class].Ranking.TotalPositives()
	}
	return append(spans, muted(" · "+format.Plural(objects, "object")+" · "+format.Plural(detections, "detection")))
}

// drawConfidence says which detections count, and of which classes the arrow keys move the threshold.
func (e *Explorer) drawConfidence(line canvas.Area) int {
	const trackWidth, nameWidth = 30, 14
	series := e.session.Series()
	scope := canvas.Span{Text: "all classes"}
	if !e.session.SharesThreshold() {
		name := format.TruncateMiddle(format.Clean(format.ClassInWords(series.View.Class)), nameWidth)
		scope = canvas.Span{Text: name + " only", Style: theme.Accent.Style()}
	}
	criterion := canvas.Span{Text: message.ConfidenceAtLeast(series.Threshold), Style: theme.Plain.Bold()}
	end := line.Spans(0, 0, criterion, muted(" for "), scope)
	line.Sub(0, 0, end, 1).OnClick(e.session.ToggleSharing)
	source := " (" + series.Source(true) + ")"
	switch {
	case series.IsTuned():
		if end+line.Width(source)+trackWidth > line.W {
			source = " (tuned)"
		}
		return line.Text(end, 0, source, theme.Warning.Style())
	case series.IsMoved && !series.IsKept || end+line.Width(source)+trackWidth > line.W:
		return end
	}
	return line.Text(end, 0, source, theme.Muted.Style())
}

func (e *Explorer) drawDetectionSentence(line canvas.Area) {
	subject := canvas.Span{Text: format.ClassInWords(e.session.View.Class) + ": ", Style: theme.Accent.Style()}
	sentence := canvas.Span{Text: message.EffectOnObjects(e.session.Series().Counts())}
	if line.SpansWidth(subject, sentence) > line.W {
		subject.Text = ""
	}
	line.Spans(0, 0, subject, sentence)
}

// confidenceKeys are a classifier's keys for the threshold, with those for the IoU in second place.
func (e *Explorer) confidenceKeys() *sliderKeys {
	s := e.session
	arrows := keys.Horizontal("lower or raise the confidence threshold of this class (also h l)", s.Step).
		Each("lower this class's confidence threshold", "raise this class's confidence threshold")
	share := keys.On("a", "give all the classes this threshold, and move them together", s.ToggleSharing, "a").
		Hinted("all classes")
	if s.SharesThreshold() {
		arrows = keys.Horizontal("lower or raise the confidence threshold of all the classes (also h l)", s.Step).
			Each("lower every class's confidence threshold", "raise every class's confidence threshold")
		share = keys.On("a", "move each class's threshold apart from the others'", s.ToggleSharing, "a").Hinted("apart")
	}
	reset := keys.On("r", "reset every class's threshold", s.ResetThreshold, "r")
	k := e.classifierKeys()
	k.step, k.second = arrows.Hinted("confidence"), e.iou.action()
	k.others = append(k.others, share, reset)
	return k
}

// searchEachClass gives every class of every detector its own threshold by a rule, unless
// the evaluation or a threshold has changed meanwhile.
func (e *Explorer) searchEachClass(rule *eval.Rule, onUnmet func(error)) (cancel func()) {
	s := e.session
	evaluation, view, flaggedBefore := s.Evaluation, s.View, s.Series().Flagged()
	return e.runSoon(func(context.Context) func() {
		thresholds, unmet := session.PickForClasses(evaluation, rule)
		if len(thresholds) == 0 {
			_, err := rule.Pick(view.Data, view.Ranking)
			return func() { onUnmet(e.explainUnmet(err)) }
		}
		return func() {
			if s.Evaluation != evaluation || s.SeriesOf(view).Flagged() != flaggedBefore {
				e.warnOfDroppedRule(rule)
				return
			}
			for focus, threshold := range thresholds {
				s.Tune(focus, threshold, rule)
			}
			if unmet != nil {
				e.warnOfUnmetRule(unmet)
			} else {
				e.host.Inform("Each class now has its own threshold. Press a to share one again.")
			}
		}
	})
}
