package tabs

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// differencesPanel shows the paired differences between two models, and their verdict.
type differencesPanel struct {
	comparison  *eval.Comparison // nil if there is none
	differences []eval.Difference
	verdict     string
}

func newDifferencesPanel(s *session.Session, p pairing) differencesPanel {
	switch {
	case p.isPending:
		return differencesPanel{}
	case p.comparison == nil:
		return differencesPanel{
			verdict: "No paired comparison. It needs both models' results for the same rows. Press n for details.",
		}
	}
	differences := p.comparison.Defined()
	isOnAccuracy := func(d eval.Difference) bool { return d.Metric == eval.Accuracy }
	hasMoved := haveCountsChanged(s, 0) || haveCountsChanged(s, comparedModel(s))
	if !hasMoved || !slices.ContainsFunc(differences, isOnAccuracy) {
		return differencesPanel{p.comparison, differences, p.comparison.Verdict()}
	}
	// The difference in accuracy was measured at other thresholds.
	differences = slices.DeleteFunc(differences, isOnAccuracy)
	verdict := "Accuracy is compared only at the starting thresholds."
	if len(differences) > 0 {
		verdict = p.comparison.VerdictOn(differences) + " " + verdict
	}
	return differencesPanel{p.comparison, differences, verdict}
}

// haveCountsChanged reports whether a model's counts are no longer those of the evaluation.
func haveCountsChanged(s *session.Session, index int) bool {
	result := s.Models[index]
	if !result.Data.HasScores {
		return false
	}
	for class := range result.Classes {
		if s.CountsOf(session.Focus{Model: index, Class: class, Group: session.AllRows}) != result.Classes[class].Counts {
			return true
		}
	}
	return false
}

// height is how many lines the panel needs at a width, with its borders.
func (p differencesPanel) height(width int) int {
	const borders, marginsAndBorders = 2, 4
	return borders + len(p.differences) + len(format.Wrap(format.Clean(p.verdict), width-marginsAndBorders))
}

func (p differencesPanel) draw(area canvas.Area) {
	inside := p.frame(area).Draw(area)
	p.drawDifferences(inside)
	y := len(p.differences)
	if y > 0 && area.H > p.height(area.W) {
		y++
	}
	inside.Paragraph(y, p.verdict, theme.Plain.Style())
}

// frame shortens the models' names, so that the title leaves room for the aside.
func (p differencesPanel) frame(area canvas.Area) widget.Panel {
	if p.comparison == nil {
		return widget.Panel{Title: "Differences"}
	}
	const (
		aside      = "95% CI"
		decoration = len("+- ") + len(" - ") + len(" - ") + len(" -+")
	)
	room := max(area.W-decoration-len(aside), 2)
	later, baseline := format.Clean(p.comparison.Model.Data.Name), format.Clean(p.comparison.Baseline.Data.Name)
	later = format.TruncateMiddle(later, max(room/2, room-area.Width(baseline)))
	baseline = format.TruncateMiddle(baseline, room-area.Width(later))
	return widget.Panel{Title: later + " − " + baseline, Aside: aside}
}

func (p differencesPanel) drawDifferences(area canvas.Area) {
	// From this width on, the ends of each interval are written out.
	const widthForEnds = 52
	var names, values, intervals, outcomes []string
	for _, d := range p.differences {
		name, interval := d.Metric.ShortName, "± "+format.Metric(d.HalfWidth())
		if mean := d.Metric.NameIn(p.comparison.Model); mean != d.Metric.Name {
			name = mean
		} else if p.comparison.IsMacro(d.Metric) {
			name = "Macro " + name
		}
		if area.W >= widthForEnds {
			interval = message.DifferenceInterval(d.Interval)
		}
		outcome := string(d.Outcome)
		if d.IsUnclearAmongMany() {
			outcome += " (" + p.comparison.Correction() + ")"
		}
		outcomes = append(outcomes, outcome)
		names = append(names, name)
		values = append(values, format.Signed(d.Value))
		intervals = append(intervals, interval)
	}
	textWidth := widest(area, names) + widest(area, values) + widest(area, intervals) + widest(area, outcomes)
	gap := min(max((area.W-textWidth)/3, 1), 2)
	valueX := widest(area, names) + gap
	intervalX := valueX + widest(area, values) + gap
	outcomeX := intervalX + widest(area, intervals) + gap
	plotX := outcomeX + widest(area, outcomes) + gap
	reach := reachOf(p.differences)
	for y, d := range p.differences {
		style := theme.Style{Colour: outcomeColour(d), IsBold: d.Outcome != eval.Unclear}
		area.Text(0, y, names[y], theme.Plain.Style())
		area.Text(valueX, y, values[y], style)
		area.Text(intervalX, y, intervals[y], theme.Muted.Style())
		area.Text(outcomeX, y, outcomes[y], style)
		drawAroundZero(area.Sub(plotX, y, area.W-plotX, 1), d, reach, style.Colour)
	}
}

func widest(area canvas.Area, texts []string) int {
	width := 0
	for _, text := range texts {
		width = max(width, area.Width(text))
	}
	return width
}

// reachOf is the farthest that any interval goes from 0.
func reachOf(differences []eval.Difference) float64 {
	reach := math.SmallestNonzeroFloat64
	for _, d := range differences {
		reach = max(reach, -d.Interval.Low, d.Interval.High)
	}
	return reach
}

// drawAroundZero draws a difference and its interval on an axis from −reach to reach, if
// the line is long enough. Each end is rounded away from 0 to a whole cell, so that
// the interval crosses the mark for 0 just when it includes 0.
func drawAroundZero(line canvas.Area, d eval.Difference, reach float64, colour theme.Role) {
	const minWidth = 11
	if line.W < minWidth {
		return
	}
	side := float64((line.W - 1) / 2)
	inCells := func(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)/reach*side), x) }
	axis := intervalAxis{Range: metrics.Range{Low: -side, High: side}}
	interval := metrics.Interval{Low: inCells(d.Interval.Low), High: inCells(d.Interval.High)}
	axis.drawInterval(line.Sub(0, 0, 2*int(side)+1, 1), inCells(d.Value), interval, colour)
}
