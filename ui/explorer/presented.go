package explorer

import (
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
)

// Presentation says what to show of a session.
type Presentation struct {
	// Panels are some of [tabs.PanelNames].
	Panels []string
	// Visibility is called on each frame. If it is nil, every metric is shown.
	Visibility func(*eval.Metric) tabs.Visibility
}

// Presented is a screen of some panels and nothing else, for a lesson to put its text under.
// Its only keys are the panels' own, those of the class and, with the slider, those that move it.
type Presented struct {
	explorer  *Explorer // the panels' host
	panels    *tabs.Panels
	hasSlider bool

	top, height               int // of all that is drawn
	classHeight, sliderHeight int
}

// NewPresented returns the screen of a presentation.
func NewPresented(host Host, s *session.Session, p Presentation) *Presented {
	e := New(host, s, Source{})
	e.presentation = &p
	panels := tabs.NewPanels(p.Panels, s, e)
	e.tabs, e.current = []tabs.Tab{panels}, 0
	hasSlider := slices.Contains(p.Panels, tabs.SliderPanel) && tabs.CheckPanel(tabs.SliderPanel, s) == nil
	return &Presented{explorer: e, panels: panels, hasSlider: hasSlider}
}

// Session is the session on screen.
func (p *Presented) Session() *session.Session { return p.explorer.session }

// Actions leave out the keys that type or choose a threshold, since those would solve a lesson's tasks.
func (p *Presented) Actions() []keys.Action {
	var actions []keys.Action
	if p.hasSlider {
		slider := p.explorer.frame.sliderKeys()
		actions = []keys.Action{slider.step, slider.leap}
	}
	actions = append(actions, p.panels.Actions()...)
	if p.panels.DependsOnClass() {
		actions = append(actions, p.explorer.classAction())
	}
	return actions
}

// linesAround are the heights, 0 or 1, of the lines above and below the panels.
func (p *Presented) linesAround(height int) (class, slider int) {
	return lineIf(p.panels.DependsOnClass() && height >= 6), lineIf(p.hasSlider && !p.panels.DrawsSlider())
}

// Height is how many lines of an area the screen makes use of. Given more, it draws in the middle of them.
func (p *Presented) Height(width, height int) int {
	class, slider := p.linesAround(height)
	return min(class+slider+p.panels.Height(width, max(height-class-slider, 0)), height)
}

// Update lays the screen out.
func (p *Presented) Update(width, height int) {
	p.classHeight, p.sliderHeight = p.linesAround(height)
	p.height = p.Height(width, height)
	p.top = (height - p.height) / 2
	p.panels.Update(width, p.height-p.classHeight-p.sliderHeight)
}

// Draw draws the panels, with the classes above them and the slider below.
func (p *Presented) Draw(area canvas.Area) {
	class, area := area.Sub(0, p.top, area.W, p.height).SplitTop(p.classHeight)
	area, slider := area.SplitBottom(p.sliderHeight)
	if class.H > 0 {
		p.drawClasses(class.Inset(1, 0))
	}
	if slider.H > 0 {
		p.explorer.frame.drawSlider(slider.Inset(1, 0))
	}
	p.panels.Draw(area)
}

// drawClasses names the class in view, among the others if they all fit.
func (p *Presented) drawClasses(line canvas.Area) {
	s := p.Session()
	classes, current := s.Result().Classes, s.View.Focus.Class
	label := muted("positive class ")
	badge := canvas.Span{Text: " " + s.View.Class + " ", Style: theme.Accent.Badge()}
	spans := []canvas.Span{label}
	for _, class := range classes[:min(len(classes), line.W)] {
		spans = append(spans, muted(" "+class.Name+" "))
	}
	if line.SpansWidth(spans...) > line.W {
		line.Spans(0, 0, label, badge, muted(" "+format.Count(current+1)+" of "+format.Count(len(classes))))
		return
	}
	spans[1+current] = badge
	line.Spans(0, 0, spans...)
}

// lineIf is the height of a line that may be left out.
func lineIf(isShown bool) int {
	if isShown {
		return 1
	}
	return 0
}
