package explorer

import (
	"math"
	"time"

	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// HistoryPage charts and lists the headline metric over the reloads, which go on while it is open.
type HistoryPage struct {
	explorer *Explorer
	loads    []pastLoad
	chart    *chart.Chart
	cursor   widget.Cursor // 0 is the latest load
	reloads  int           // when loads was made
}

func (e *Explorer) showHistory() {
	if e.hiding.IsOn {
		e.host.Warn(tabs.HiddenNotice)
		return
	}
	e.host.Open(&HistoryPage{explorer: e, reloads: -1})
}

// Actions are the page's keys.
func (p *HistoryPage) Actions() []keys.Action {
	e := p.explorer
	return append(p.cursor.Actions("move"),
		keys.On(reloadKey, "read the files again", e.askForReload, reloadKey, "f5").Hinted("reload"),
		keys.On("", "", e.host.Close, "W"))
}

// Update takes in new loads.
func (p *HistoryPage) Update(_, height int) {
	if h := &p.explorer.files.history; h.reloads != p.reloads {
		earlier := len(p.loads)
		p.reloads = h.reloads
		p.loads = h.series(p.explorer, maxLoads)
		p.chart = chart.New(historyPlot(p.loads))
		if p.cursor.At > 0 { // it stays on its load
			p.cursor.At += len(p.loads) - earlier
		}
	}
	const borderAndTitles = 3
	p.cursor.Window(len(p.loads), p.listHeight(height)-borderAndTitles)
}

func (p *HistoryPage) listHeight(height int) int { return min(len(p.loads)+3, max(height*2/5, 4)) }

func historyPlot(loads []pastLoad) plot.Plot {
	const step = 0.02 // so that the ticks have short labels
	var line plot.Line
	for _, load := range loads {
		if !math.IsNaN(load.value) {
			line.Points = append(line.Points, plot.Point{X: float64(load.number), Y: load.value})
		}
	}
	low, high := valueRange(loads)
	first, last := loads[0].number, loads[len(loads)-1].number
	const minSpan = 10 // a shorter axis would have ticks between reloads
	return plot.Plot{
		X:     plot.Axis{Label: "reload", Min: float64(first), Max: float64(max(last, first+minSpan))},
		Y:     plot.Axis{Min: math.Floor(low/step) * step, Max: math.Ceil(high/step) * step},
		Lines: []plot.Line{line},
	}
}

// Draw covers the explorer below its header.
func (p *HistoryPage) Draw(area canvas.Area) {
	listHeight := p.listHeight(area.H)
	l := p.explorer.layout
	_, area = area.SplitTop(l.tabBar + l.context + l.files)
	area.Clear()
	top, bottom := area.SplitBottom(listHeight)
	selected := p.loads[len(p.loads)-1-p.cursor.At]
	var markers []plot.Marker
	if !math.IsNaN(selected.value) {
		markers = []plot.Marker{{At: plot.Point{X: float64(selected.number), Y: selected.value}}}
	}
	p.chart.Draw(widget.Panel{Title: selected.metricName() + " over the reloads"}.Draw(top), markers)

	columns := []widget.Column{
		{Title: "reload"}, {Title: "time", DropOrder: 1}, {Title: "model", Kind: widget.NameColumn, DropOrder: 2},
		{Title: "rows"}, {Title: selected.metricName()}, {Title: "change"}, {Kind: widget.BarColumn, DropOrder: 3},
	}
	var rows []widget.Row
	from, to := p.cursor.Visible()
	for place := from; place < to; place++ {
		rows = append(rows, p.row(place))
	}
	widget.Table(widget.Panel{Title: "Loads", Aside: "latest first"}.Draw(bottom), columns, rows)
}

func (p *HistoryPage) row(place int) widget.Row {
	i := len(p.loads) - 1 - place
	load := p.loads[i]
	change := ""
	if i > 0 {
		change = load.changeFrom(p.loads[i-1])
	}
	return widget.Row{
		Cells: []widget.Cell{
			{Text: format.Count(load.number)}, {Text: load.at.Format(time.TimeOnly)}, {Text: load.model},
			{Text: format.Count(load.rows)}, {Text: format.Metric(load.value)}, {Text: change},
			{Share: load.value, Colour: theme.Accent},
		},
		IsSelected: place == p.cursor.At,
		OnClick:    func() { p.cursor.At = place },
	}
}
