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

const startMenuWidth = 80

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
	host        StartHost
	menu        *dialog.Menu
	menuHeight  int
	back        func()
	samplesFrom int  // the first item that is a sample; 0 if there are none
	isSplit     bool // the samples have a box of their own
}

// NewStartMenu returns the first screen, which offers files, lessons and samples.
func NewStartMenu(host StartHost) *StartMenu {
	items := []dialog.Item{
		{Label: "Open a file", Detail: "Labels and scores: CSV, JSON, Parquet, xlsx, NumPy", Do: host.OpenFile},
		{Label: "Lessons", Detail: "From a threshold to AP, a few minutes each", Do: func() { host.ShowLessons(0) }},
	}
	samplesFrom := len(items)
	for _, sample := range samples.All() {
		if sample.Target != "" {
			continue // it has no scores until a model is fitted
		}
		items = append(items, dialog.Item{Label: sample.Name, Detail: sample.About, Do: func() {
			host.Load(Request{Inputs: []load.Input{SampleInput(sample)}, IsFromStartMenu: true})
		}})
	}
	return &StartMenu{host: host, menu: dialog.NewMenu(host.Theme(), "Start", items), samplesFrom: samplesFrom}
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
	const frameHeight = 2
	insideWidth, _ := dialog.InsideSize(width, height)
	s.isSplit = s.samplesFrom > 0 && insideWidth < width && s.menu.Len()+2*frameHeight <= height
	if s.isSplit {
		s.menuHeight += frameHeight
	}
}

// Draw draws the menu, and the banner if there is room for it.
func (s *StartMenu) Draw(area canvas.Area) {
	area = area.Sub(max(area.W-startMenuWidth, 0)/2, 0, startMenuWidth, area.H)
	top := 0
	if spare := area.H - s.menuHeight - bannerHeight - 1; spare >= 0 {
		top = spare / 2
		drawBanner(area.Sub(0, top, area.W, bannerHeight).Inset(2, 0))
		top += bannerHeight + 1
	}
	area = area.Sub(0, top, area.W, s.menuHeight)
	if s.isSplit {
		s.menu.DrawSplit(area, s.samplesFrom, "Or try a sample")
	} else {
		s.menu.DrawIn(area)
	}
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
