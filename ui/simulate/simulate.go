// Package simulate shows synthetic test sets from two distributions. In a [Screen], keys
// change the population and the sample size. An [Embedded] is the same for a lesson.
//
// The distributions and the curves are the explorer's own panels, on a session whose
// evaluation is replaced at each draw (sampler.go).
package simulate

import (
	"context"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/simulation"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
)

// Screen is the whole screen of a simulation.
type Screen struct {
	stage
	hiding tabs.Hiding
	back   func()

	scores, curve, roc *tabs.Panels
	layout             layout
}

// layout is the sizes of the screen's parts. The scores stand above the two curves. The
// draws are beside the scores or, on a tall terminal, in a band of their own at the bottom.
type layout struct {
	heading, controls, upper, lower, slider, band int // heights, from the top
	scoresWidth, curveWidth                       int
}

// New makes the first draw at once, and returns a simulation that starts from it. back is what esc does.
func New(host explorer.Host, settings simulation.Settings, back func()) (*Screen, error) {
	first, err := drawTestSet(context.Background(), settings)
	if err != nil {
		return nil, err
	}
	s := &Screen{back: back}
	s.stage = newStage(host, first, s.hiding.Visibility)
	s.scores = s.newPanels("scores", tabs.SliderPanel)
	s.curve = s.newPanels("curve", tabs.SliderPanel)
	s.roc = s.newPanels("roc", tabs.SliderPanel)
	return s, nil
}

// Back is what esc does.
func (s *Screen) Back() func() { return s.back }

// Actions are the screen's keys. The controls show their own, which therefore have no hints.
func (s *Screen) Actions() []keys.Action {
	actions := []keys.Action{s.drawAction(), s.hiding.Action()}
	for _, c := range controls {
		actions = append(actions, c.action(s.sampler))
	}
	return append(actions, s.slider.Actions()...)
}

const explanation = "The scores are synthetic. Each class has a normal distribution, mapped into 0 to 1, and the " +
	"separation is the gap between their means in standard deviations (SD). A draw is one test set, with as " +
	"many positives as the prevalence gives. The true AP is that of the whole population. Changing a setting " +
	"keeps the random numbers, and forgets the earlier draws."

// Help lists the keys, and says what is simulated.
func (s *Screen) Help(rootActions []keys.Action) []dialog.Entry {
	return append(dialog.KeyList("Keys", slices.Concat(s.Actions(), rootActions)),
		dialog.Entry{}, dialog.Entry{Text: explanation})
}

// Update lays the screen out. A short terminal loses the upper panels first.
func (s *Screen) Update(width, height int) {
	const minHeightForBoth, minHeightForSlider, minHeightForBand = 13, 8, 33
	const roomyScoresHeight = 9
	l := layout{heading: 1, controls: 2, scoresWidth: width * 11 / 20, curveWidth: width * 11 / 20}
	if height >= minHeightForSlider {
		l.slider = 1
	}
	if height >= minHeightForBand {
		l.band, l.scoresWidth = height/5+1, width
	}
	room := max(height-l.heading-l.controls-l.slider-l.band, 0)
	if room >= minHeightForBoth {
		l.upper = max(room*2/5, min(room/2, roomyScoresHeight))
	}
	l.lower = room - l.upper
	s.layout = l
	s.scores.Update(l.scoresWidth, l.upper)
	s.curve.Update(l.curveWidth, l.lower)
	s.roc.Update(width-l.curveWidth, l.lower)
	s.slider.Update(width, l.slider)
}

// Draw draws the screen.
func (s *Screen) Draw(area canvas.Area) {
	l := s.layout
	heading, area := area.SplitTop(l.heading)
	settings, area := area.SplitTop(l.controls)
	upper, area := area.SplitTop(l.upper)
	lower, area := area.SplitTop(l.lower)
	slider, band := area.SplitTop(l.slider)

	s.drawHeading(heading)
	s.drawControls(settings.Inset(1, 0))
	scores, draws := upper.SplitLeft(l.scoresWidth)
	if l.band > 0 {
		draws = band
	}
	s.scores.Draw(scores)
	s.drawDraws(draws)
	curve, roc := lower.SplitLeft(l.curveWidth)
	s.curve.Draw(curve)
	s.roc.Draw(roc)
	s.slider.Draw(slider)
}

func (s *Screen) drawControls(area canvas.Area) {
	gap := area.W / 13
	pitch := (area.W + gap) / len(controls)
	for i, c := range controls {
		c.draw(area.Sub(i*pitch, 0, pitch-gap, area.H), s.sampler)
	}
}

// drawHeading says what was drawn, and gives its AP and ROC AUC.
func (s *Screen) drawHeading(line canvas.Area) {
	view := s.sampler.session.View
	muted := theme.Muted.Style()
	var results []canvas.Span
	for _, metric := range []*eval.Metric{eval.AveragePrecision, eval.ROCAUC} {
		value := s.hiding.Visibility(metric).Text(format.Metric(view.Of(metric)))
		results = append(results,
			canvas.Span{Text: "  " + metric.ShortName + " ", Style: muted}, canvas.Span{Text: value, Style: theme.Plain.Bold()})
	}
	line, right := line.SplitRight(line.SpansWidth(results...) + 1)
	right.Spans(0, 0, results...)
	end := line.Text(0, 0, " Simulate ", theme.Accent.Badge())
	positives := format.Count(view.Ranking.TotalPositives()) + " positive"
	for _, text := range []string{format.Count(view.Rows) + " synthetic rows, " + positives, simulation.Name} {
		if end+1+line.Width(text) <= line.W {
			line.Text(end+1, 0, text, muted)
			return
		}
	}
}
