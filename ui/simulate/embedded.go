package simulate

import (
	"slices"

	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/model/simulation"
	"scorelens/ui/canvas"
	"scorelens/ui/explorer"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

// Embedded is a simulation for a lesson to put its text under. Its settings are fixed.
type Embedded struct {
	stage
	panels     *tabs.Panels
	panelCount int // besides the draws and the slider
	hasDraws   bool
	hasSlider  bool

	panelsWidth, panelsHeight int
}

// NewEmbedded returns a screen of a presentation's panels, among which may be [DrawsPanel].
// It starts from first, which [simulation.Draw] gave for the settings.
func NewEmbedded(
	host explorer.Host, settings simulation.Settings, first *eval.Evaluation, p explorer.Presentation,
) *Embedded {
	e := &Embedded{
		stage:     newStage(host, testSet{settings, session.New(first)}, p.Visibility),
		hasDraws:  slices.Contains(p.Panels, DrawsPanel),
		hasSlider: slices.Contains(p.Panels, tabs.SliderPanel),
	}
	names := slices.DeleteFunc(slices.Clone(p.Panels), func(name string) bool { return name == DrawsPanel })
	e.panels = e.newPanels(names...)
	e.panelCount = len(names)
	if e.hasSlider {
		e.panelCount--
	}
	return e
}

// Session is of the latest draw.
func (e *Embedded) Session() *session.Session { return e.sampler.session }

// Draws is the AP of each draw so far, from the first. That of a large test set comes when its job is done.
func (e *Embedded) Draws() []float64 { return slices.Clip(e.sampler.aps) }

// Actions are the key that draws again, and those of the slider and the panels.
func (e *Embedded) Actions() []keys.Action {
	actions := []keys.Action{e.drawAction()}
	if e.hasSlider {
		actions = append(actions, keys.NotHiddenBy(e.panels.Actions(), e.slider.Actions())...)
	}
	return append(actions, keys.NotHiddenBy(actions, e.panels.Actions())...)
}

// Update puts the draws beside the other panels if all of them have the width, and otherwise under them.
func (e *Embedded) Update(width, height int) {
	const minPanelWidth, minDrawsHeight = 25, 5
	if e.hasSlider {
		e.slider.Update(width, 1)
		height--
	}
	e.panelsWidth, e.panelsHeight = width, height
	switch {
	case !e.hasDraws:
	case e.panelCount == 0:
		e.panelsHeight = 0
	case e.panelCount == 1 && width >= 2*minPanelWidth:
		e.panelsWidth = width * 9 / 20
	default:
		e.panelsHeight = height - max(height/3, minDrawsHeight)
	}
	e.panelsHeight = max(e.panelsHeight, 0)
	e.panels.Update(e.panelsWidth, e.panelsHeight)
}

// Draw draws the panels.
func (e *Embedded) Draw(area canvas.Area) {
	if e.hasSlider {
		var slider canvas.Area
		area, slider = area.SplitBottom(1)
		e.slider.Draw(slider)
	}
	e.panels.Draw(area.Sub(0, 0, e.panelsWidth, e.panelsHeight))
	if !e.hasDraws {
		return
	}
	_, rest := area.SplitTop(e.panelsHeight)
	if e.panelsWidth < area.W {
		_, rest = area.SplitLeft(e.panelsWidth)
	}
	e.drawDraws(rest)
}
