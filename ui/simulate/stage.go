package simulate

import (
	"scorelens/model/eval"
	"scorelens/ui/canvas"
	"scorelens/ui/explorer"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

// stage is what both screens are made of: the draws, and the explorer's panels of the latest.
type stage struct {
	sampler *sampler
	host    panelHost
	slider  *explorer.Presented
}

// panelHost is an explorer that is never on screen, with the visibility that the stage was given.
type panelHost struct {
	*explorer.Explorer
	visibility func(*eval.Metric) tabs.Visibility
}

func (h panelHost) Visibility(metric *eval.Metric) tabs.Visibility {
	if h.visibility == nil {
		return tabs.Shown
	}
	return h.visibility(metric)
}

func newStage(host explorer.Host, first testSet, visibility func(*eval.Metric) tabs.Visibility) stage {
	sampler := newSampler(host, first)
	onlySlider := explorer.Presentation{Panels: []string{tabs.SliderPanel}, Visibility: visibility}
	return stage{
		sampler: sampler,
		host:    panelHost{explorer.New(host, sampler.session, explorer.Source{}), visibility},
		slider:  explorer.NewPresented(host, sampler.session, onlySlider),
	}
}

func (s stage) newPanels(names ...string) *tabs.Panels {
	return tabs.NewPanels(names, s.sampler.session, s.host)
}

func (s stage) drawAction() keys.Action {
	return keys.On("d", "draw another test set from the same population", s.sampler.drawAgain, "d").Hinted("draw again")
}

func (s stage) drawDraws(area canvas.Area) {
	drawsPlot{s.sampler.aps, s.sampler.trueAP, s.host.Visibility(eval.AveragePrecision)}.draw(area)
	area.OnClick(s.sampler.drawAgain)
}
