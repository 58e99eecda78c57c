package tabs

import (
	"cmp"
	"slices"

	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
)

// markers show where the threshold falls on a kind of curve, unless it is hidden.
func (b base) markers(kind plot.Kind) []plot.Marker {
	if b.hidesThreshold {
		return nil
	}
	return plot.Markers(kind, b.series())
}

// dividedSeries is the series by which to colour rows and areas. It says that it uses
// predictions whenever no threshold divides them, which is also so if the threshold is hidden.
func (b base) dividedSeries() session.Series {
	series := b.session.Series()
	series.UsesPredictions = series.UsesPredictions || b.hidesThreshold
	return series
}

// Panels is a tab made of panels that were chosen by name.
type Panels struct {
	base
	panels    []panel
	regions   []region
	isOfClass bool
}

// NewPanels returns some panels of a session. One that fails [CheckPanel] shows the reason instead.
func NewPanels(names []string, s *session.Session, host Host) *Panels {
	p := &Panels{base: base{session: s, host: host, hidesThreshold: !slices.Contains(names, SliderPanel)}}
	for _, name := range names {
		kind, _ := findPanel(name)
		if err := CheckPanel(name, s); err != nil {
			p.panels = append(p.panels, refusedPanel{reason: capitalised(err.Error()) + "."})
			continue
		}
		p.isOfClass = p.isOfClass || !kind.isOfAllClasses
		if kind.build != nil {
			p.panels = append(p.panels, kind.build(p.base))
		}
	}
	return p
}

// Name is never shown, since the panels have no tab bar.
func (*Panels) Name() string { return "Panels" }

// DependsOnClass reports whether there are several classes, and any panel follows the one in view.
func (p *Panels) DependsOnClass() bool { return p.isOfClass && len(p.session.Result().Classes) > 1 }

// Actions are the panels' own keys and then, with the slider, those that move it from positive to positive.
func (p *Panels) Actions() []keys.Action {
	var actions []keys.Action
	for _, shown := range p.panels {
		actions = append(actions, shown.Actions()...)
	}
	if steps := p.positiveSteps(); !p.hidesThreshold && steps != nil {
		actions = append(actions, keys.NotHiddenBy(actions, steps[:1])...)
	}
	return actions
}

// Height is how many lines the panels can make use of, in an area of some size.
func (p *Panels) Height(width, height int) int {
	total := 0
	for _, shown := range p.panels {
		total += cmp.Or(shown.room(width, height).maxHeight, height)
	}
	return min(total, height)
}

// Update lays the panels out and updates them.
func (p *Panels) Update(width, height int) {
	rooms := make([]room, len(p.panels))
	for i, shown := range p.panels {
		rooms[i] = shown.room(width, height)
	}
	p.regions = arrange(rooms, region{width: width, height: height})
	for i, place := range p.regions {
		if !place.isEmpty() {
			p.panels[i].Update(place.width, place.height)
		}
	}
}

// Draw draws the panels.
func (p *Panels) Draw(area canvas.Area) {
	for i, place := range p.regions {
		place.draw(area, p.panels[i].Draw)
		if p.hidesThreshold && p.panels[i].Actions() == nil { // all that the mouse does there is move the threshold
			place.in(area).OnClick(func() {})
		}
	}
}

// arrange gives each panel a region. Flat panels get bands of their own, unless that
// would squeeze the others and all can go side by side instead.
func arrange(rooms []room, all region) []region {
	bands := bandsOf(rooms, all.width, true)
	if joined := bandsOf(rooms, all.width, false); heightOf(bands) > all.height && heightOf(joined) < heightOf(bands) {
		bands = joined
	}
	// Spare lines go to the bands that can use them, and a shortage is shared by all.
	spare := all.height - heightOf(bands)
	hasTall := slices.ContainsFunc(bands, func(b band) bool { return !b.isFlat })
	weights := make([]int, len(bands))
	for i, b := range bands {
		if spare < 0 || !hasTall || !b.isFlat {
			weights[i] = b.height
		}
	}
	regions := make([]region, len(rooms))
	for i, extra := range apportion(spare, weights) {
		var line region
		line, all = all.splitTop(bands[i].height + extra)
		for j, width := range apportion(line.width, bands[i].widths) {
			regions[bands[i].panels[j]], line = line.splitLeft(width)
		}
	}
	return regions
}

// band is the panels that stand side by side, and the room that they want together.
type band struct {
	room
	panels, widths []int
}

// bandsOf puts each panel in the first band that has the width for it.
func bandsOf(rooms []room, width int, keepsFlatApart bool) []band {
	var bands []band
	for i, wanted := range rooms {
		at := slices.IndexFunc(bands, func(b band) bool {
			return b.width+wanted.width <= width && (!keepsFlatApart || !b.isFlat && !wanted.isFlat)
		})
		if at < 0 {
			at = len(bands)
			bands = append(bands, band{room: room{isFlat: true}})
		}
		b := &bands[at]
		b.width, b.height, b.isFlat = b.width+wanted.width, max(b.height, wanted.height), b.isFlat && wanted.isFlat
		b.panels, b.widths = append(b.panels, i), append(b.widths, wanted.width)
	}
	return bands
}

func heightOf(bands []band) (height int) {
	for _, b := range bands {
		height += b.height
	}
	return height
}

// apportion divides an amount in proportion to some weights, into whole parts that add up to it.
func apportion(amount int, weights []int) []int {
	total := 0
	for _, weight := range weights {
		total += weight
	}
	parts := make([]int, len(weights))
	for i, weight := range weights {
		parts[i] = amount * weight / max(total, 1)
		amount, total = amount-parts[i], total-weight
	}
	return parts
}

// plainPanel supplies the methods of a panel that has no keys and no state.
type plainPanel struct{}

func (plainPanel) Actions() []keys.Action { return nil }
func (plainPanel) Update(_, _ int)        {}

// refusedPanel stands in for a panel that the data cannot fill.
type refusedPanel struct {
	plainPanel
	reason string
}

func (refusedPanel) room(_, _ int) room      { return room{width: 30, height: 3, isFlat: true} }
func (p refusedPanel) Draw(area canvas.Area) { drawPlaceholder(area, p.reason) }
