package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/lesson/expression"
	"scorelens/ui/scatter"
	"scorelens/ui/simulate"
	"scorelens/ui/tabs"
)

// The panels that plot the table which a model was fitted to. Each is shown alone.
const (
	SplitPanel      = "split"
	NeighboursPanel = "neighbours"
)

// Step is one screen of a lesson.
type Step struct {
	Title  string
	Line   int // of its heading
	Text   Text
	Data   *Data
	Panels []string
	Task   *Task // nil if there is only reading

	lesson *Lesson
	taught []*eval.Metric // nil if every metric may be shown
	hidden []*eval.Metric // until the task is done

	// These say how the step starts.
	focus     *session.Focus // nil for the session's own choice
	point     eval.OperatingPoint
	threshold float64 // that the point gives, if it is set
	costs     *eval.Rule
}

var stepKeys = []string{
	"data", "show", "metrics", "hide", "class", "query", "threshold", "costs",
	"try", "until", "ask", "choices", "answer", "mistakes", "hint", "then",
}

// readStep takes the data, the panels, the metrics and the costs from the previous step, unless it gives its own.
func (r *reader) readStep(section section, previous *Step) *Step {
	settings := r.settings(r.parseYAML(section.settings), stepKeys...)
	step := &Step{
		Title: section.title.text, Line: section.title.line, lesson: r.lesson,
		Data: previous.Data, Panels: previous.Panels, taught: previous.taught, costs: previous.costs,
	}
	if strings.Contains(step.Title, "{{") {
		r.fail(step.Line, "a heading cannot have a live value", "Move it to the step's text.")
	}
	if data := settings["data"]; data.isSet() {
		name := r.text(data)
		if r.lesson.data[name] == nil {
			r.failUnknown(data.line, "data", name, slices.Sorted(maps.Keys(r.lesson.data)))
			return step
		}
		step.Data = r.lesson.data[name]
	}
	if settings["metrics"].isSet() {
		step.taught = r.readMetrics(settings["metrics"])
	}
	step.hidden = r.readMetrics(settings["hide"])
	r.readStart(step, settings)
	r.readPanels(step, settings["show"])
	if r.err != nil {
		return step
	}
	state := step.NewState()
	step.Text = r.readText(section.prose, state)
	step.Task = r.readTask(step, settings, state)
	if r.err == nil && step.Task != nil && step.Task.answer != nil {
		step.hidden = append(step.hidden, step.Task.answer.RevealingMetrics(state)...)
	}
	return step
}

// readMetrics never returns nil.
func (r *reader) readMetrics(list setting) []*eval.Metric {
	metrics := []*eval.Metric{}
	for _, item := range r.names(list) {
		metric, err := expression.FindMetric(r.text(item))
		r.failWith(item, err)
		metrics = append(metrics, metric)
	}
	return metrics
}

// readStart reads what is in view when the step starts.
func (r *reader) readStart(step *Step, settings map[string]setting) {
	if step.Data.Simulation != nil {
		r.refuse(settings, "does not apply to simulated data", "class", "query", "threshold", "costs")
	}
	if costs := settings["costs"]; costs.isSet() {
		rule, err := expression.ParseRule("cost=" + r.text(costs))
		r.failWith(costs, err)
		step.costs = rule
	}
	result := step.Data.Evaluation.Models[0]
	if class, query := settings["class"], settings["query"]; class.isSet() || query.isSet() {
		step.focus = &session.Focus{Group: session.AllRows}
		var err error
		if class.isSet() {
			step.focus.Class, err = expression.FindClass(result, r.text(class))
			r.failWith(class, err)
		}
		if query.isSet() {
			step.focus.Group, err = expression.FindGroup(result, r.text(query))
			r.failWith(query, err)
		}
	}
	if threshold := settings["threshold"]; threshold.isSet() && r.err == nil {
		r.failWith(threshold, step.findThreshold(r.text(threshold)))
	}
}

// findThreshold takes a number or a rule.
func (s *Step) findThreshold(text string) error {
	view := s.newSession().View
	if !view.Data.HasScores {
		return message.ErrNeedsScores
	}
	point, err := eval.ParseOperatingPoint(text)
	if err != nil {
		return err
	}
	if point.Rule == nil {
		s.point, s.threshold = point, view.Data.ParsedThreshold(*point.Threshold)
		return nil
	}
	if len(point.Rule.CostColumns) > 0 {
		return message.CostsNotRead(point.Rule.CostColumns[0].Name)
	}
	cut, err := point.Rule.Pick(view.Data, view.Ranking)
	s.point, s.threshold = point, view.ThresholdFor(cut)
	return err
}

// readPanels also checks the panels that the step keeps from the previous one, since its data may be other.
func (r *reader) readPanels(step *Step, show setting) {
	line := step.Line
	if show.isSet() {
		line = show.line
		step.Panels = nil
		for _, name := range r.names(show) {
			step.Panels = append(step.Panels, r.text(name))
		}
	}
	known := slices.Concat(tabs.PanelNames(), []string{simulate.DrawsPanel, SplitPanel, NeighboursPanel})
	for i, name := range step.Panels {
		if !slices.Contains(known, name) {
			r.failUnknown(line, "panel", name, known)
		} else if slices.Contains(step.Panels[:i], name) {
			r.fail(line, fmt.Sprintf("the panel %q is listed twice", name), "Remove one of them.")
		} else if err := step.checkPanel(name); err != nil {
			r.fail(line, err.Error(), `Give this step another "show".`)
		}
	}
}

func (s *Step) checkPanel(name string) error {
	isScatter := name == SplitPanel || name == NeighboursPanel
	switch {
	case isScatter && s.Data.Fitted == nil:
		return fmt.Errorf(`the panel %q needs data that has "fit"`, name)
	case isScatter && len(s.Panels) > 1:
		return fmt.Errorf("the panel %q must be the only one", name)
	case isScatter:
		if err := scatter.Check(s.Data.Fitted, name == NeighboursPanel); err != nil {
			return fmt.Errorf("the panel %q cannot be shown: %w", name, err)
		}
		return nil
	case name == simulate.DrawsPanel && s.Data.Simulation == nil:
		return fmt.Errorf("the panel %q needs simulated data", name)
	case name == simulate.DrawsPanel:
		return nil
	}
	return tabs.CheckPanel(name, s.newSession())
}

// NewState returns the step as it starts. Its session is a new one, so the
// step's text is true whatever was done in other steps.
func (s *Step) NewState() *expression.State {
	state := &expression.State{Session: s.newSession(), Start: s.newSession(), Data: s.lesson.sessions}
	if s.Data.Simulation != nil {
		state.Draws = []float64{state.Session.View.Of(eval.AveragePrecision)}
	}
	return state
}

func (s *Step) newSession() *session.Session {
	started := session.New(s.Data.Evaluation)
	if s.focus != nil {
		started.Show(session.NewView(started.Evaluation, *s.focus).Prepare())
	}
	started.CostRule = s.costs
	if s.point.Threshold != nil || s.point.Rule != nil {
		started.SetThreshold(s.threshold)
	}
	return started
}

// Visibility says how the panels show a metric. The four counts need no teaching, so only "hide" affects them.
func (s *Step) Visibility(metric *eval.Metric, isTaskDone bool) tabs.Visibility {
	isHidden := slices.Contains(s.hidden, metric)
	isCount := metric.Kind == eval.KindCount || metric == eval.Positives
	switch {
	case s.taught != nil && !isCount && !slices.Contains(s.taught, metric):
		return tabs.Absent
	case isHidden && (s.Task == nil || !isTaskDone):
		return tabs.Masked
	}
	return tabs.Shown
}
