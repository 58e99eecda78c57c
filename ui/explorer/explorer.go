// Package explorer is the main screen: a session's tabs, the lines above and
// below them, and the keys that work on every tab. [Presented] shows some of
// its panels by themselves, for a lesson.
//
// The tabs themselves are in package tabs. The explorer is their host, and
// knows them only by [tabs.Tab] and the optional interfaces beside it.
package explorer

import (
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

// Host is what the explorer needs of the root.
type Host interface {
	dialog.Opener
	CloseAll()
	Jobs() *jobs.Runner
	// Inform and Warn show a line until the next key.
	Inform(text string)
	Warn(text string)
	Copy(text string)
}

// Source is where a session came from. A lesson's is empty.
type Source struct {
	Protected []string     // the paths that no export may replace
	Loader    *load.Loader // holds what has been read
	Options   load.Options // that the session was loaded with
	State     load.State   // what that load found
	// PickColumns leaves for the column picker.
	PickColumns func(Source)
	OpenAnother func()
	// Leave goes back to the start menu. It is nil unless the session is a sample that was chosen there.
	Leave func()
}

// Explorer is the screen of one session.
type Explorer struct {
	host    Host
	session *session.Session
	source  Source
	point   eval.OperatingPoint // that the session began with

	presentation *Presentation // nil unless it is the host of a [Presented]
	hiding       tabs.Hiding

	tabs    []tabs.Tab
	current int
	awaited *keys.Command // chosen from another tab, and not yet run
	layout  layout
	frame   frame

	hasStaleTabs bool // the evaluation has been replaced since the last update

	predictedModel *eval.Result // the model in view at the last update, if its predictions were counted

	earlierFilters []earlierFilter // the latest last

	pending    []viewChange // oldest first; the first is running
	cancelRule func()       // stops the latest search for a threshold; may be nil

	files followedFiles
	iou   iouControl // of a detector
}

// New returns the explorer of a session.
func New(host Host, s *session.Session, source Source) *Explorer {
	e := &Explorer{host: host, session: s, source: source, point: s.OperatingPoint}
	e.iou.explorer = e
	e.frame = e.frameFor(s.View.Data.Task)
	e.tabs = tabs.For(s, e)
	if s.View.Data.Task != model.Binary {
		e.ShowTab(tabs.ClassesName)
	} else {
		e.ShowTab(tabs.SideBySideName)
	}
	return e
}

// Session is the session on screen.
func (e *Explorer) Session() *session.Session { return e.session }

func (e *Explorer) tab() tabs.Tab { return e.asShown(e.tabs[e.current]) }

// Jobs runs slow work for a tab.
func (e *Explorer) Jobs() *jobs.Runner { return e.host.Jobs() }

// ShowTab goes to the tab of that name, or else to the first.
func (e *Explorer) ShowTab(name string) { e.current = max(e.indexOfTab(name), 0) }

// ShowPair lists the rows of a confused pair on the Rows tab.
func (e *Explorer) ShowPair(pair tabs.Pair) {
	e.Refocus(func(session.Focus) session.Focus { return pair.Focus })
	e.ShowTab(tabs.RowsName)
	if rows, listsPairs := e.tab().(tabs.PairLister); listsPairs {
		rows.ListPair(pair)
	}
}

func (e *Explorer) indexOfTab(name string) int {
	return slices.IndexFunc(e.tabs, func(tab tabs.Tab) bool { return tab.Name() == name })
}

// Visibility says how much of a metric the tabs may show.
func (e *Explorer) Visibility(metric *eval.Metric) tabs.Visibility {
	if e.presentation != nil && e.presentation.Visibility != nil {
		return e.presentation.Visibility(metric)
	}
	return e.hiding.Visibility(metric)
}

// Ask opens a prompt for a tab, and closes it when submit succeeds.
func (e *Explorer) Ask(title, help, text string, submit func(string) error) {
	e.host.Open(dialog.NewPrompt(e.host.Theme(), title, help, text, func(text string) error {
		err := submit(text)
		if err == nil {
			e.host.Close()
		}
		return err
	}))
}

// Dialogs opens any dialog for a tab.
func (e *Explorer) Dialogs() dialog.Opener { return e.host }

// ShowPage opens a page to read.
func (e *Explorer) ShowPage(title string, entries []dialog.Entry) {
	e.host.Open(dialog.NewPage(e.host.Theme(), title, entries...))
}

// Back is what esc does: it leaves a group, or else the filter, or else a sample. It is nil when there is none.
func (e *Explorer) Back() func() {
	if e.session.View.Group == "" && len(e.source.Options.Filter) > 0 {
		return e.leaveFilter
	}
	if e.session.View.Group == "" && e.source.Leave != nil {
		return func() { e.ConfirmLosingFlips("Go back", e.source.Leave) }
	}
	if e.session.View.Group == "" {
		return nil
	}
	return func() {
		e.Refocus(func(focus session.Focus) session.Focus {
			focus.Group = session.AllRows
			return focus
		})
		if e.session.View.Data.Task != model.Retrieval { // each tab of a run has its own way to show all the queries
			e.ShowTab(tabs.GroupsName)
		}
	}
}

// Actions are all the keys, in the order of their hints.
func (e *Explorer) Actions() []keys.Action {
	threshold := e.thresholdKeys()
	first := min(len(threshold), 2) // their hints come before the tab's
	if e.tabUsesArrows() {
		first = 0
	}
	actions := slices.Concat(threshold[:first], e.tab().Actions(), e.focusActions(), threshold[first:], e.otherActions())
	if e.hiding.IsOn { // its hint must not be crowded out
		reveal := []keys.Action{e.hideAction()}
		actions = slices.Insert(keys.NotHiddenBy(reveal, actions), first, reveal...)
	}
	return actions
}

func (e *Explorer) tabUsesArrows() bool {
	tab, mayUseArrows := e.tab().(tabs.ArrowUser)
	return mayUseArrows && tab.UsesArrows()
}

// thresholdKeys are those of the threshold's keys that the tab leaves to it.
func (e *Explorer) thresholdKeys() []keys.Action {
	if e.tabUsesArrows() {
		return keys.NotHiddenBy(e.tab().Actions(), e.frame.sliderKeys().all())
	}
	return e.frame.sliderKeys().all()
}

// shift moves the focus that many models and classes on.
func (e *Explorer) shift(models, classes int) {
	evaluation := e.session.Evaluation
	e.Refocus(func(focus session.Focus) session.Focus { return session.Shifted(evaluation, focus, models, classes) })
}

func (e *Explorer) classAction() keys.Action {
	return keys.Pair("[ ]", "go to the previous or the next class",
		func(direction int) { e.shift(0, direction) }, []string{"["}, []string{"]"}).
		Each("go to the previous class", "go to the next class").Hinted("class")
}

func (e *Explorer) focusActions() []keys.Action {
	var actions []keys.Action
	if len(e.session.Result().Classes) > 1 {
		actions = append(actions, e.classAction())
	}
	if len(e.session.Models) > 1 && !e.isSideBySide() {
		noun := "model"
		if e.session.View.Data.Task == model.Retrieval {
			noun = "run"
		}
		actions = append(actions, keys.Pair("m", "go to the next "+noun+" (M: the previous)",
			func(direction int) { e.shift(direction, 0) }, []string{"M"}, []string{"m"}).
			Each("go to the previous "+noun, "go to the next "+noun).Hinted(noun))
	}
	return actions
}

func (e *Explorer) otherActions() []keys.Action {
	cycle := func(direction int) { e.current = (e.current + direction + len(e.tabs)) % len(e.tabs) }
	actions := []keys.Action{
		keys.On("i", "explain the metrics and terms: the glossary", e.showGlossary, "i").Hinted("terms"),
		keys.Pair("tab", "go to the next tab (also shift+tab and the digits)",
			cycle, []string{"shift+tab"}, []string{"tab"}).
			Each("go to the previous tab", "go to the next tab").Hinted("next"),
		keys.On("e", "export or save a table, a plot or a report", e.offerExports, "e").Hinted("export"),
		keys.On("n", "show the notes, the 95% CIs and how the file was read", e.showNotes, "n"),
	}
	for i, tab := range e.tabs {
		actions = append(actions, keys.On("", helpForTab(tab.Name()), func() { e.current = i }, strconv.Itoa(i+1)))
	}
	f := e.frame
	actions = slices.Insert(actions, 0, e.hideAction())
	return append(slices.Concat(e.fileActions(), f.prevalenceActions(), actions, f.filterActions(), f.columnActions()),
		keys.On("o", "open another file", func() { e.leaveFor(e.source.OpenAnother) }, "o"))
}

func (e *Explorer) columnActions() []keys.Action {
	return []keys.Action{keys.On("c", "choose the columns and the positive class", e.pickColumns, "c")}
}

func (e *Explorer) pickColumns() { e.leaveFor(func() { e.source.PickColumns(e.source) }) }

// leaveFor goes to a screen that may replace the session.
func (e *Explorer) leaveFor(show func()) {
	e.ConfirmLosingFlips("Go on", func() {
		show()
		if e.session.HasEdits() {
			e.host.Warn("Loading drops your what-if edits; esc goes back to them.")
		}
	})
}
