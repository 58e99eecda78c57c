package screens

import (
	"scorelens/model/load"
	"scorelens/model/simulation"
	"scorelens/samples"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

const (
	startMenuWidth = 80
	// A preview of a sample is shown under the menu where it has this much room.
	previewWidth, minSampleHeight, maxSampleHeight = 108, 13, 24
	// defaultPreview is the sample that is shown while the cursor is on none.
	defaultPreview = "twenty"
)

// StartHost is what the start menu and the lesson menu lead to.
type StartHost interface {
	dialog.Opener
	Load(Request)
	// Preview loads a request in the background, and passes a screen of its first tab to show.
	Preview(request Request, show func(dialog.Screen))
	OpenFile()
	Simulate(simulation.Settings)
	ShowHome()
	ShowPractice()
	ShowLessons(selected int)
}

// StartMenu is a menu under the program's name.
type StartMenu struct {
	host        StartHost
	menu        *dialog.Menu
	width       int
	menuHeight  int
	back        func()
	samplesFrom int  // the first item that is a sample; 0 if there are none
	isSplit     bool // the samples have a box of their own

	samples       []samples.Sample
	previews      map[string]dialog.Screen // by sample; nil while one is loading
	preview       dialog.Screen            // the latest that was ready, so that the screen does not blink
	previewHeight int
}

// NewStartMenu returns the first screen, which offers files, lessons and samples.
func NewStartMenu(host StartHost) *StartMenu {
	items := []dialog.Item{
		{Label: "Open a file", Detail: "Labels and scores: CSV, JSON, Parquet, xlsx, NumPy", Do: host.OpenFile},
		{Label: "Lessons", Detail: "From a threshold to AP, a few minutes each", Do: func() { host.ShowLessons(0) }},
		{Label: "Practice", Detail: "Exercises with typed answers, up to AP by hand", Do: host.ShowPractice},
		{Label: "Type a ranking", Detail: "Such as ++-+-, or two to see side by side", Do: func() { askForRankings(host) }},
		{Label: "Simulate", Detail: "Move prevalence, separation and sample size", Do: func() {
			host.Simulate(simulation.Defaults())
		}},
	}
	s := &StartMenu{host: host, samplesFrom: len(items), previews: map[string]dialog.Screen{}}
	for _, sample := range samples.All() {
		if sample.Target != "" {
			continue // it has no scores until a model is fitted
		}
		s.samples = append(s.samples, sample)
		items = append(items, dialog.Item{Label: sample.Name, Detail: sample.About, Do: func() {
			host.Load(sampleRequest(sample))
		}})
	}
	s.menu = dialog.NewMenu(host.Theme(), "Start", items)
	return s
}

func sampleRequest(sample samples.Sample) Request {
	return Request{Inputs: []load.Input{sample.Input()}, IsFromStartMenu: true}
}

// NewLessonMenu returns a list of lessons, with the cursor on one of them.
func NewLessonMenu(host StartHost, lessons []dialog.Item, selected int) *StartMenu {
	menu := dialog.NewMenu(host.Theme(), "Lessons", lessons)
	menu.Select(selected)
	return &StartMenu{host: host, menu: menu, back: host.ShowHome}
}

// Back is what esc does, or nil on the first screen.
func (s *StartMenu) Back() func() { return s.back }

// Actions are the screen's keys.
func (s *StartMenu) Actions() []keys.Action {
	return append(s.menu.Actions(), keys.On("o", "open a file", s.host.OpenFile, "o"))
}

// Update lays the menu out, and the preview where there is room for one.
func (s *StartMenu) Update(width, height int) {
	s.width = min(width, startMenuWidth)
	s.menuHeight = s.menu.Resize(s.width, height)
	const frameHeight = 2
	insideWidth, _ := dialog.InsideSize(width, height)
	s.isSplit = s.samplesFrom > 0 && insideWidth < width && s.menu.Len()+2*frameHeight <= height
	if s.isSplit {
		s.menuHeight += frameHeight
	}
	s.previewHeight = min(height-s.menuHeight-bannerHeight-2, maxSampleHeight)
	if s.samples == nil || s.previewHeight < minSampleHeight || width < startMenuWidth {
		s.previewHeight = 0
		return
	}
	s.width = min(width, previewWidth)
	s.menu.Resize(s.width, height)
	s.updatePreview()
}

func (s *StartMenu) previewedSample() samples.Sample {
	if at := s.menu.Index() - s.samplesFrom; at >= 0 {
		return s.samples[at]
	}
	sample, _ := samples.Find(defaultPreview)
	return sample
}

func (s *StartMenu) updatePreview() {
	sample := s.previewedSample()
	preview, isAskedFor := s.previews[sample.Name]
	if !isAskedFor {
		s.previews[sample.Name] = nil
		s.host.Preview(sampleRequest(sample), func(ready dialog.Screen) { s.previews[sample.Name] = ready })
	}
	if preview != nil {
		s.preview = preview
	}
	if s.preview != nil {
		s.preview.Update(s.width, s.previewHeight)
	}
}

// Draw draws the menu and, if there is room for them, the banner and a preview of the selected sample.
func (s *StartMenu) Draw(all canvas.Area) {
	area := all.Centred(s.width)
	top := 0
	if spare := area.H - s.menuHeight - s.previewHeight - bannerHeight; spare >= 0 {
		top = spare / 2
		drawBanner(area.Sub(0, top, area.W, bannerHeight).Centred(startMenuWidth).Inset(2, 0))
		top += bannerHeight + min(spare, 1)
	}
	area = area.Sub(0, top, area.W, s.menuHeight)
	if s.isSplit {
		s.menu.DrawSplit(area, s.samplesFrom, "Or try a sample")
	} else {
		s.menu.DrawIn(area)
	}
	if s.previewHeight > 0 && s.preview != nil {
		area = all.Centred(s.width).Sub(0, top+s.menuHeight, s.width, s.previewHeight)
		s.preview.Draw(area)
		area.OnClick(func() { s.host.Load(sampleRequest(s.previewedSample())) })
	}
}
