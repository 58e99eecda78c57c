package screens

import (
	"bytes"
	"strconv"

	"scorelens/model/load"
	"scorelens/samples"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/lesson"
	"scorelens/ui/theme"
)

const (
	startMenuWidth = 80
	bannerHeight   = 4
)

// StartHost is what the start menu and the lesson menu lead to.
type StartHost interface {
	Theme() *theme.Theme
	Load(Request)
	OpenFile()
	ShowHome()
	ShowLessons(selected int)
	StartLesson(name string)
}

// StartMenu is a menu under the program's name.
type StartMenu struct {
	host       StartHost
	menu       *dialog.Menu
	menuHeight int
	back       func()
}

// NewStartMenu returns the first screen, which offers files, lessons and samples.
func NewStartMenu(host StartHost) *StartMenu {
	items := []dialog.Item{
		{Label: "Open a file", Detail: "Labels and scores: CSV, JSON, Parquet, xlsx, NumPy", Do: host.OpenFile},
		{Label: "Lessons", Detail: "From a threshold to AP, a few minutes each", Do: func() { host.ShowLessons(0) }},
	}
	for _, sample := range samples.All() {
		if sample.Target != "" {
			continue // it has no scores until a model is fitted
		}
		items = append(items, dialog.Item{Label: "sample " + sample.Name, Detail: sample.About, Do: func() {
			host.Load(Request{Inputs: []load.Input{SampleInput(sample)}})
		}})
	}
	return &StartMenu{host: host, menu: dialog.NewMenu(host.Theme(), "Start", items)}
}

// NewLessonMenu returns the list of lessons, with the cursor on one of them.
// It marks those whose names are in finished.
func NewLessonMenu(host StartHost, finished map[string]bool, selected int) *StartMenu {
	var items []dialog.Item
	for i, l := range lesson.All() {
		item := dialog.Item{Label: strconv.Itoa(i+1) + " " + l.Name, Detail: l.Title}
		item.Do = func() { host.StartLesson(l.Name) }
		if finished[l.Name] {
			item.Detail += " (done)"
		}
		items = append(items, item)
	}
	menu := dialog.NewMenu(host.Theme(), "Lessons", items)
	menu.Select(selected)
	return &StartMenu{host: host, menu: menu, back: host.ShowHome}
}

// Back is what esc does, or nil on the first screen.
func (s *StartMenu) Back() func() { return s.back }

// Actions are the screen's keys.
func (s *StartMenu) Actions() []keys.Action {
	return append(s.menu.Actions(), keys.On("o", "open a file", s.host.OpenFile, "o"))
}

// Update lays the menu out.
func (s *StartMenu) Update(width, height int) {
	s.menuHeight = s.menu.Resize(min(width, startMenuWidth), height)
}

// Draw draws the menu, and the banner if there is room for it.
func (s *StartMenu) Draw(area canvas.Area) {
	top := 0
	if spare := area.H - s.menuHeight - bannerHeight; spare > 0 {
		top = (spare - 1) / 2
		area.Centre(top, "s c o r e l e n s", theme.Accent.Bold())
		area.Centre(top+2, "Move a classifier's threshold, and see how average precision is earned.", theme.Muted.Style())
		top += bannerHeight
	}
	s.menu.DrawIn(area.Sub(max(area.W-startMenuWidth, 0)/2, top, startMenuWidth, s.menuHeight))
}

// SampleInput is a built-in sample as something to open.
func SampleInput(sample samples.Sample) load.Input {
	input := load.Input{Name: sample.Name, Stream: bytes.NewReader(sample.Text())}
	input.Options.Query = sample.Query
	if sample.HasBoxes {
		input.Truth = &load.Input{Name: sample.TruthName(), Stream: bytes.NewReader(sample.Truth())}
	}
	return input
}
