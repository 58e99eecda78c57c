package tabs

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/grouping"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// periodSeries is what the timeline draws. Of very many periods, neighbours share a point.
type periodSeries struct {
	starts  []float64
	axis    plot.Axis
	metrics []*eval.Metric
	plots   []plot.Plot  // one for each metric
	volume  []plot.Point // the mean size of the periods at each point
	length  float64      // of a period; 0 for single times
	largest float64      // of the volumes
}

func (l *groupList) seriesOverTime() *periodSeries {
	const maxPoints = 240
	timeline := l.result.Data.Groups.Timeline
	if timeline == nil || len(timeline.Starts) < 2 {
		return nil
	}
	starts := timeline.Starts
	s := &periodSeries{
		starts: starts, length: grouping.Seconds(timeline.Period),
		metrics: []*eval.Metric{eval.PrimaryMetric(l.result.Data), eval.Precision, eval.Recall, eval.Prevalence},
	}
	s.axis = plot.Axis{Min: starts[0] - s.length/2, Max: starts[len(starts)-1] + s.length/2}
	step := (s.axis.Max - s.axis.Min) / maxPoints
	lines := make([][]plot.Point, len(s.metrics))
	for from, to := 0, 0; from < len(starts); from = to {
		var counts metrics.Confusion
		var ap, size metrics.Mean
		for ; to < len(starts) && starts[to] <= starts[from]+step; to++ {
			c := l.rates[to].Counts
			counts = metrics.Confusion{TP: counts.TP + c.TP, FP: counts.FP + c.FP, FN: counts.FN + c.FN, TN: counts.TN + c.TN}
			size.Add(l.result.Groups[to].Size(), 1)
			if c.Positives() > 0 {
				ap.Add(l.valueOf(eval.AveragePrecision, to), c.Positives())
			}
		}
		followsGap := from > 0 && s.length > 0 && starts[from]-starts[from-1] > max(s.length, step)
		for i, m := range s.metrics {
			value := ap.Value()
			if m.OfCounts != nil {
				value = m.OfCounts(counts)
			}
			if followsGap || math.IsNaN(value) {
				lines[i] = append(lines[i], plot.Break)
			}
			if !math.IsNaN(value) {
				lines[i] = append(lines[i], plot.Point{X: starts[from], Y: value})
			}
		}
		s.volume = append(s.volume, plot.Point{X: starts[from], Y: size.Value()})
		s.largest = max(s.largest, size.Value())
	}
	for i, points := range lines {
		y := valueAxis(s.metrics[i], points)
		s.plots = append(s.plots, plot.Plot{X: s.axis, Y: y, Lines: []plot.Line{{Points: points}}})
	}
	return s
}

// valueAxis runs from 0 to 1 or, for prevalence, which is often small, to a round number above its points.
func valueAxis(m *eval.Metric, points []plot.Point) plot.Axis {
	highest := slices.MaxFunc(points, func(a, b plot.Point) int { return cmp.Compare(a.Y, b.Y) }).Y
	if m != eval.Prevalence || highest == 0 {
		return plot.Axis{Max: 1}
	}
	unit := math.Pow10(int(math.Floor(math.Log10(highest))))
	return plot.Axis{Max: format.RoundDown((math.Ceil(highest/unit)+0.5)*unit, 1)}
}

// timeline draws periods in order, as small charts on one time axis.
type timeline struct {
	list        *groupList
	charts      []*chart.Chart
	changes     []eval.Change
	hasSearched bool
}

func (t *timeline) update(list *groupList, changes []eval.Change, hasSearched bool) {
	if list != t.list {
		t.list = list
		t.charts = nil
		for _, p := range list.periods.plots {
			t.charts = append(t.charts, chart.New(p))
		}
	}
	t.changes, t.hasSearched = nil, hasSearched
	if hasSearched {
		t.changes = changes
	}
}

// timelineGutter is the width of a chart's name, value and axis labels.
const timelineGutter = 16

func (t *timeline) draw(area canvas.Area, selected int, choose func(group int)) {
	l, s := t.list, t.list.periods
	title := message.GroupsTitle(l.result.Data, len(l.rates))
	inside := widget.Panel{Title: title, Aside: "values for " + l.result.Groups[selected].Name}.Draw(area)
	_, inside = inside.SplitTop(t.drawSentences(inside))
	strips, _ := inside.SplitBottom(1)
	_, withAxis := inside.SplitLeft(timelineGutter)
	plotted, axisLine := withAxis.SplitBottom(1)
	if plotted.W < 5 {
		return
	}
	t.drawAxisAndChanges(plotted, axisLine)
	count := len(s.metrics) + 1
	topOf := func(i int) int { return (strips.H*i + count - 1) / count }
	for i := range count {
		t.drawStrip(strips.Sub(0, topOf(i), strips.W, topOf(i+1)-topOf(i)), i, selected)
	}
	if selected < len(s.starts) {
		x := s.columnOf(s.starts[selected], plotted.W)
		plotted.Sub(x, 0, 1, plotted.H).Tint(theme.HighlightShade)
		plotted.Set(x, plotted.H-1, '●', theme.Highlight.Bold())
	}
	plotted.OnDrag(func(x, _ int) {
		choose(min(sort.SearchFloat64s(s.starts, s.axis.At(shareAt(x, plotted.W))-s.length/2), len(s.starts)-1))
	})
}

func (t *timeline) drawAxisAndChanges(plotted, axisLine canvas.Area) {
	groups, s := t.list.result.Groups, t.list.periods
	axisLine.Repeat(0, 0, axisLine.W, '─', theme.Faint.Style())
	left := axisLine.Text(0, 0, groups[0].Name, theme.Muted.Style())
	right := axisLine.Right(axisLine.W, 0, groups[len(s.starts)-1].Name, theme.Muted.Style())
	for _, change := range t.changes {
		x := s.columnOf(s.starts[change.Group]-s.length/2, plotted.W)
		for y := range plotted.H {
			plotted.Set(x, y, '┊', theme.Warning.Style())
		}
		if x >= left && x < right {
			axisLine.Set(x, 0, '!', theme.Warning.Style())
		}
	}
}

// drawStrip draws the chart of one metric or, after those, of the volume.
func (t *timeline) drawStrip(strip canvas.Area, i, selected int) {
	const labelWidth, axisX = 10, timelineGutter - 1
	l, s := t.list, t.list.periods
	_, lines := strip.SplitLeft(timelineGutter)
	name, value := "Rows", format.CompactCount(l.result.Groups[selected].Size())
	highest := format.ShortCount(math.Round(s.largest))
	if i%2 == 1 {
		lines.Tint(theme.OddRestShade)
	}
	if i < len(s.metrics) {
		name, value = titleOf(s.metrics[i]), format.Metric(l.valueOf(s.metrics[i], selected))
		highest = format.Exact(s.plots[i].Y.Max)
		t.charts[i].DrawLines(lines)
	} else {
		s.drawVolume(lines)
	}
	strip.Sub(0, 0, labelWidth, 1).Text(0, 0, name, theme.Muted.Style())
	strip.Text(0, 1, value, theme.Plain.Bold())
	strip.Right(axisX, strip.H-1, "0", theme.Muted.Style())
	strip.Right(axisX, 0, highest, theme.Muted.Style())
	strip.Set(axisX, 0, '┤', theme.Faint.Style())
	for y := 1; y < strip.H; y++ {
		strip.Set(axisX, y, '│', theme.Faint.Style())
	}
}

func (s *periodSeries) columnOf(seconds float64, width int) int {
	return min(int(s.axis.Share(seconds)*float64(width)), width-1)
}

func (s *periodSeries) drawVolume(area canvas.Area) {
	heights := make([]metrics.Mean, area.W)
	for _, point := range s.volume {
		first, end := s.columnOf(point.X-s.length/2, area.W), s.columnOf(point.X+s.length/2, area.W)
		for x := first; x < max(end, first+1); x++ {
			heights[x].Add(point.Y, 1)
		}
	}
	for x := range heights {
		chart.ShadedColumn(area, x, heights[x].Value()/s.largest)
	}
}

// drawSentences says what changed, and returns the number of lines that it takes.
func (t *timeline) drawSentences(area canvas.Area) int {
	switch {
	case !t.hasSearched:
		return area.Paragraph(0, "Looking for a change…", theme.Muted.Style())
	case t.changes == nil:
		return area.Paragraph(0, message.NoChangeOverTime, theme.Muted.Style())
	}
	y := 0
	for _, change := range t.changes {
		y = area.Paragraph(y, "! "+change.Sentence, theme.Warning.Style())
	}
	return y
}
