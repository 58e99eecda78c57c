// Package tabs has the explorer's tabs, one to a file. A tab draws the
// session and declares its keys; it computes no figure, and slow work goes to
// the host's jobs.
package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/words"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// Tab is one view of a session.
type Tab interface {
	Name() string
	dialog.Screen
}

// Plotter is a tab that shows a figure which can be saved.
type Plotter interface {
	Plot() (model.PlotKind, []model.Series)
}

// Host is what a tab may ask of the explorer.
type Host interface {
	Jobs() *jobs.Runner
	// Edit and Refocus change the view, in the order asked, in the background
	// if that is slow.
	Edit(change func(*model.View) *model.View)
	Refocus(change func(model.Focus) model.Focus)
	ShowTab(name string)
	Open(dialog.Screen)
	Close()
	// IsPointedAt reports whether a lesson points at a part of the screen.
	IsPointedAt(Part) bool
	// IsAlone reports whether a lesson shows that part and no other.
	IsAlone(Part) bool
}

// Part names a part of the screen that a lesson can point at.
type Part uint8

// The parts.
const (
	NoPart Part = iota
	CurvePart
	MatrixPart
	LedgerPart
	StripPart
	SliderPart
)

// The tabs' names.
const (
	ThresholdName = "Threshold"
	AnswersName   = "Answers" // the first tab, where there are no scores
	RanksName     = "Ranks"
	RowsName      = "Rows"
	CurvesName    = "Curves"
	ClassesName   = "Classes"
	GroupsName    = "Groups"
	CompareName   = "Compare"
)

// base is what every tab holds.
type base struct {
	*model.Session
	host Host
}

// For returns the tabs that a session has something for. Which they are
// depends on the model in view.
func For(session *model.Session, host Host) []Tab {
	b, result := base{session, host}, session.Result()
	var tabs []Tab
	add := func(applies bool, tab Tab) {
		if applies {
			tabs = append(tabs, tab)
		}
	}
	add(true, &threshold{base: b})
	add(!result.Data.IsHard, &ranks{base: b})
	add(true, &Rows{base: b, outcome: model.FP})
	add(!result.Data.IsHard, &curves{base: b})
	add(result.Data.Task != model.Binary, &classes{base: b})
	add(result.Groups != nil, &groups{base: b})
	add(len(session.Models) > 1, &compare{base: b})
	return tabs
}

// lookAt goes to the first tab, with a focus taken from what is on screen now.
func (b base) lookAt(focus model.Focus) {
	b.host.Refocus(func(model.Focus) model.Focus { return focus })
	b.host.ShowTab(ThresholdName)
}

func (b base) series() []model.Series {
	return []model.Series{{View: b.View, Threshold: b.Threshold()}}
}

// line spells a row's line in the file.
func (b base) line(row int) string {
	if line := b.View.Data.Line(row); line > 0 {
		return words.Count(line)
	}
	return "new"
}

func (b base) outcomeCell(place metrics.Place, cut metrics.Cut) widget.Cell {
	outcome := model.OutcomeAt(place, cut)
	return widget.Cell{Text: outcome.String(), Colour: theme.OfOutcome(outcome)}
}

func text(text string) widget.Cell    { return widget.Cell{Text: text} }
func muted(text string) widget.Cell   { return widget.Cell{Text: text, Colour: theme.Muted} }
func ratio(value float64) widget.Cell { return text(words.Ratio(value)) }

// say puts a message in the middle of an area that has nothing else to show.
func say(area canvas.Area, message string) {
	lines := area.Wrap(message)
	for i, line := range lines {
		area.Centre(max(area.H-len(lines), 0)/2+i, line, theme.Muted.Style())
	}
}

// fact draws a name at the left of a line and its value at the right.
func fact(line canvas.Area, name, value string) {
	start := line.Right(line.W, 0, value, theme.Plain.Style())
	line.Sub(0, 0, start-1, 1).Text(0, 0, name, theme.Muted.Style())
}
