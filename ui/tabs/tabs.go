// Package tabs has the explorer's tabs.
//
// After every message the explorer calls Update on the current [Tab], and then
// Draw. Update lays the tab out, moves its cursor and starts any slow work as a
// job of the [Host]. Draw shows what Update left. A tab computes no metric: it
// reads values from the session, and their names from the registry in package eval.
//
// To add a tab, write a file with a type that embeds base and implements Tab,
// and add its constructor to the list in constructorsFor. curves.go is an example.
package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/model/slicing"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
)

// For returns the tabs that apply to the model in view, in order.
func For(s *session.Session, host Host) []Tab {
	var tabs []Tab
	for _, construct := range constructorsFor(s.View.Data.Task) {
		if tab := construct(base{session: s, host: host}); tab != nil {
			tabs = append(tabs, tab)
		}
	}
	return tabs
}

// constructorsFor lists a task's tabs. A constructor returns nil if the model in view has nothing for its tab.
func constructorsFor(task model.Task) []func(base) Tab {
	switch task {
	case model.Retrieval:
		return []func(base) Tab{newCutoff, newQueries, newRows, newRunCompare}
	case model.Detection:
		return []func(base) Tab{newThreshold, newRanks, newRows, newCurves, newDetector, newCompare}
	default:
		return []func(base) Tab{
			newThreshold, newRanks, newRows, newCurves, newSideBySide, newClasses, newGroups, newCompare, newSlices,
		}
	}
}

// Tab is one view of a session.
type Tab interface {
	Name() string
	// Actions are the tab's keys, in the order of their hints.
	Actions() []keys.Action
	// Update runs after every message, with the size of the area that Draw will
	// get. It may change the tab's state and start jobs.
	Update(width, height int)
	// Draw only draws, and registers mouse handlers.
	Draw(area canvas.Area)
}

// Plotter is a tab that shows a plot which can be saved.
type Plotter interface {
	Plot() (plot.Kind, []session.Series)
}

// RowLister is a tab that lists rows which can be exported.
type RowLister interface {
	// Selection is the outcome whose rows are listed, and the filter on them.
	Selection() (outcome metrics.Outcome, filter string)
	// Cell is the cell of the confusion matrix whose rows are listed, or nil.
	Cell() *session.Cell
}

// SliceLister is a tab that lists slices which can be exported.
type SliceLister interface {
	// Slices is nil until some have been found.
	Slices() []*slicing.Slice
}

// EditIgnorer is a tab that shows the data as it was read, without the what-if edits.
type EditIgnorer interface {
	IgnoresEdits()
}

// ArrowUser is a tab that at times needs the left and right arrows, which otherwise move the threshold.
type ArrowUser interface {
	UsesArrows() bool
}

// Host is what a tab may ask of the explorer.
type Host interface {
	Jobs() *jobs.Runner
	// The next four change the view. Changes apply in the order asked, and in the background if they
	// are slow. Each is in terms of the evaluation that the session has when it is asked. If a reload
	// comes first, an edit is dropped and a move goes by name.
	Edit(change func(*session.View) *session.View)
	UndoEdit()
	ResetEdits()
	Refocus(change func(session.Focus) session.Focus)
	// Reload loads the session again from the columns that are in memory, and keeps the thresholds and the tab.
	// When its turn comes, change gets the options that the reloads before it left, and must not write into
	// their slices. The outcome goes to done; after an error nothing has changed. If the user calls the reload
	// off, neither is called. CanReload is false for a session without a source.
	CanReload() bool
	Reload(change func(*load.Options), done func(error))
	ShowTab(name string)
	// ShowPair lists the rows of a confused pair on the Rows tab.
	ShowPair(Pair)
	Dialogs() dialog.Opener
	// Ask opens a prompt with some initial text. It closes when submit succeeds.
	Ask(title, help, text string, submit func(text string) error)
	// ShowPage opens a page to read.
	ShowPage(title string, entries []dialog.Entry)
	// Visibility says how much of a metric may be shown. It may differ from one frame to the next.
	Visibility(*eval.Metric) Visibility
}

// base is what every tab holds.
type base struct {
	session *session.Session
	host    Host
	// hidesThreshold is set for panels that are shown without the slider. They neither mark the threshold nor move it.
	hidesThreshold bool
}

// open shows a class or a group on the first tab.
func (b base) open(focus session.Focus) {
	b.host.Refocus(func(session.Focus) session.Focus { return focus })
	b.host.ShowTab(ThresholdName)
}

// series is the view at its threshold, in the form that plots take.
func (b base) series() []session.Series { return []session.Series{b.session.Series()} }
