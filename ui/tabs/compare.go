package tabs

import (
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// CompareName is the name of the tab that compares models.
const CompareName = "Compare"

// The colours of the two models that are compared.
const (
	baselineColour plot.Colour = iota
	comparedColour
)

// compare shows a leaderboard of the models. Under it are the selected model's curve over
// the baseline's, their paired differences, and the rows that contribute most to the one in AP.
type compare struct {
	base
	cursor widget.Cursor // follows the model in view
	layout compareLayout

	shown    []modelColumn
	sortedBy int   // an index into shown
	order    []int // of the models, as they are listed

	overlays  jobs.Slot[overlayKey, *overlay]
	overlay   *overlay // the latest that was ready, if any
	isLoading bool     // the overlay is of another class or group, and is not shown
	charts    jobs.Memo[chartKey, *chart.Chart]
	chart     *chart.Chart

	pairings jobs.Slot[pairingKey, pairing]
	pairing  pairing

	differences differencesPanel
}

type compareLayout struct{ curves, models, differences, movers region }

// overlayKey names what the models are compared on.
type overlayKey struct {
	evaluation   *eval.Evaluation
	class, group string
}

// overlay is all the models' views of one class and group, and their curves.
type overlay struct {
	evaluation *eval.Evaluation
	views      []*session.View // nil for a model that lacks the class or the group
	curves     plot.Plot       // without lines if no model has scores
	board      eval.Leaderboard
}

type chartKey struct {
	overlay *overlay
	model   int
}

func newCompare(b base) Tab {
	if len(b.session.Models) < 2 || b.session.View.Data.IsTypedRanking() { // those are side by side instead
		return nil
	}
	return &compare{base: b}
}

func (*compare) Name() string  { return CompareName }
func (*compare) IgnoresEdits() {}

func (t *compare) Actions() []keys.Action {
	actions := keys.Scroll("move the cursor", "model", t.layout.models.tableRows()-1,
		len(t.session.Models), t.moveSelection)
	actions = append(actions, keys.On("s", "sort by the next metric, the best first", t.sortByNext, "s").Hinted("sort"))
	if t.host.CanReload() && t.session.View.Focus.Model != 0 {
		actions = append(actions, keys.On("B", "make this model the baseline", t.makeBaseline, "B").Hinted("baseline"))
	}
	return actions
}

// moveSelection goes down the list as it is sorted.
func (t *compare) moveSelection(by int) {
	evaluation, order := t.session.Evaluation, t.order
	if t.overlay == nil || t.overlay.evaluation != evaluation {
		order = t.orderAfterReload()
	}
	t.host.Refocus(func(focus session.Focus) session.Focus {
		at := max(min(slices.Index(order, focus.Model)+by, len(order)-1), 0)
		next, _ := session.Counterpart(evaluation, focus, order[at])
		return next
	})
}

// orderAfterReload lists the session's models as their namesakes were last listed, until they are sorted anew.
func (t *compare) orderAfterReload() []int {
	return eval.Ascending(len(t.session.Models), func(model int) float64 {
		isNamesake := func(earlier int) bool { return t.overlay.board.Entries[earlier].Name == t.session.Models[model].Name }
		return float64(slices.IndexFunc(t.order, isNamesake))
	})
}

func (t *compare) makeBaseline() {
	name := t.session.View.Data.Name
	t.host.Reload(func(options *load.Options) { options.Baseline = name }, func(err error) {
		if err != nil {
			t.host.ShowPage("The baseline was not changed", []dialog.Entry{{Text: err.Error()}})
		}
	})
}

func (t *compare) Plot() (plot.Kind, []session.Series) {
	if t.overlay == nil || t.overlay.curves.Lines == nil {
		return plot.Confusion, t.series()
	}
	return plot.PrecisionRecall, t.seriesAtThresholds()
}

// newOverlay may be slow.
func newOverlay(e *eval.Evaluation, focus session.Focus) *overlay {
	o := &overlay{evaluation: e, views: make([]*session.View, len(e.Models))}
	for i := range e.Models {
		if other, isSame := session.Counterpart(e, focus, i); isSame {
			o.views[i] = session.NewView(e, other)
		}
	}
	for _, c := range e.Comparisons {
		c.Differences() // measured here, so that no key waits for them
	}
	o.board = e.Leaderboard()
	if focus.Group != session.AllRows {
		o.board = e.LeaderboardWithin(session.NamesOf(e, focus).Group)
	}
	if series := o.series(); series != nil {
		o.curves = plot.Curves(plot.PrecisionRecall, series)
	}
	return o
}

// series lists the views that have scores, without their thresholds.
func (o *overlay) series() []session.Series {
	var series []session.Series
	for i, view := range o.views {
		if view != nil && view.Data.HasScores {
			series = append(series, session.Series{Name: view.Data.Name, View: view, Number: i})
		}
	}
	return series
}

func (t *compare) seriesAtThresholds() []session.Series {
	series := t.overlay.series()
	for i, s := range series {
		series[i] = t.session.SeriesOf(s.View)
		series[i].Name, series[i].Number = s.Name, s.Number
	}
	return series
}

// newChart shades the area under the baseline's curve, which so shows even
// where the other model's curve covers it.
func (k chartKey) newChart() *chart.Chart {
	p := k.overlay.curves
	p.Lines = nil
	for _, line := range k.overlay.curves.Lines {
		switch {
		case line.Style == plot.Guide:
		case line.Colour == 0:
			line.Style, line.Colour = plot.Filled, baselineColour
		case line.Colour == plot.Colour(k.model):
			line.Style, line.Colour = plot.Solid, comparedColour
		default:
			continue
		}
		p.Lines = append(p.Lines, line)
	}
	return chart.New(p)
}

func (t *compare) Update(width, height int) {
	evaluation, view := t.session.Evaluation, t.session.View
	key := overlayKey{evaluation: evaluation, group: view.Group}
	if view.Data.Task != model.Binary {
		key.class = view.Class
	}
	latest, isReady := t.overlays.Get(t.host.Jobs(), key, func(context.Context) *overlay {
		return newOverlay(evaluation, view.Focus)
	})
	t.isLoading = !isReady
	if t.isLoading {
		return
	}
	t.overlay = latest
	onTop := chartKey{latest, comparedModel(t.session)}
	t.chart = t.charts.Get(onTop, onTop.newChart)
	t.pairing = t.requestPairing()
	t.differences = newDifferencesPanel(t.session, t.pairing)
	t.layout = t.layOut(region{width: width, height: height})
	t.sortModels(width)
	t.cursor.At = slices.Index(t.order, view.Focus.Model)
	t.cursor.Window(len(evaluation.Models), t.layout.models.tableRows())
}

// layOut puts the leaderboard across the top, and the curves beside the
// differences under it. The movers go under the differences, if there is room.
func (t *compare) layOut(all region) (l compareLayout) {
	const (
		frameAndHeader        = 3
		leastModels           = 3
		leastDetailHeight     = 11
		leastMoversHeight     = 6
		leastDifferencesWidth = 40
		widthForCurves        = 72
	)
	room := max(min(all.height-leastDetailHeight, all.height*2/5+1), leastModels+frameAndHeader)
	l.models, l.differences = all.splitTop(min(len(t.session.Models)+frameAndHeader, room))
	if l.differences.height <= frameAndHeader {
		return compareLayout{models: all}
	}
	if t.overlay.curves.Lines == nil {
		return l
	}
	if all.width >= widthForCurves {
		curvesWidth := max(all.width*9/20, min(all.width-leastDifferencesWidth, all.width/2))
		l.curves, l.differences = l.differences.splitLeft(curvesWidth)
	}
	if needed := t.differences.height(l.differences.width); l.differences.height-needed >= leastMoversHeight {
		l.differences, l.movers = l.differences.splitTop(max(needed, frameAndHeader+1))
	}
	return l
}

func (t *compare) Draw(area canvas.Area) {
	if t.isLoading {
		return
	}
	t.layout.models.draw(area, t.drawLeaderboard)
	t.layout.curves.draw(area, t.drawCurves)
	t.layout.differences.draw(area, t.differences.draw)
	t.layout.movers.draw(area, t.pairing.drawMovers)
}

// drawCurves names the two curves on the panel's bottom border.
func (t *compare) drawCurves(area canvas.Area) {
	inside := widget.Panel{Title: prCurveTitle}.Draw(area)
	legend := area.Inset(2, 0).Line(area.H - 1)
	areaKey, areaStyle := chart.AreaKey(area.Theme(), theme.AccentShade)
	lineKey := chart.LineKey(area.Theme())
	lineStyle := theme.OfPlotColour(comparedColour).Style()
	var series []session.Series
	x := 0
	for _, curve := range []struct {
		model  int
		colour plot.Colour
		key    canvas.Span
	}{
		{0, baselineColour, canvas.Span{Text: areaKey, Style: areaStyle}},
		{comparedModel(t.session), comparedColour, canvas.Span{Text: lineKey, Style: lineStyle}},
	} {
		view := t.overlay.views[curve.model]
		if view == nil || !view.Data.HasScores {
			continue
		}
		s := t.session.SeriesOf(view)
		s.Number = int(curve.colour)
		series = append(series, s)
		name := format.TruncateMiddle(format.Clean(view.Data.Name), max(legend.W/2-len(" xx  "), 1))
		x = legend.Spans(x, 0, canvas.Span{Text: " "}, curve.key)
		x = legend.Text(x, 0, " "+name+" ", theme.OfPlotColour(curve.colour).Style())
	}
	t.chart.Draw(inside, plot.Markers(plot.PrecisionRecall, series), chart.Band{To: 1, Shade: theme.AccentShade})
	if len(series) > 0 && series[0].View.Data.Task.HasTrueNegatives() {
		prevalence := series[0].View.Ranking.Prevalence()
		t.chart.LabelGuide(prevalence, "prevalence "+format.Metric(prevalence), "prevalence")
	}
}
