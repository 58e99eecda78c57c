package explorer

import (
	"math"
	"slices"
	"strings"
	"time"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// maxLoads is how many loads a history remembers.
const maxLoads = 10_000

// history is the headline metric at each load.
type history struct {
	loads    []pastLoad
	reloads  int
	loadedAt time.Time
	newModel string // the last that a reload has added, which is followed in place of the one in view
}

type pastLoad struct {
	subject
	number int // 0 for the first load, then that of the reload
	at     time.Time
	model  string
	rows   int
	value  float64
}

// subject is what must be equal for two loads to be compared.
type subject struct {
	metric        *eval.Metric
	class, group  string
	tests, splits string // that choose the rows
	prevalence    float64
	iou           float64
	model         string // empty for the newest
	baseline      string // choosing one reorders the models, and so changes which is taken for the newest
}

// subjectInView leaves out the model.
func (e *Explorer) subjectInView() subject {
	view, origin := e.session.View, e.session.Result().Data.Origin
	s := subject{
		metric: eval.AveragePrecision, class: view.Class, prevalence: view.Data.Prevalence,
		tests: strings.Join(origin.Where, "\x00"), splits: strings.Join(origin.HeldOut, "\x00"),
		baseline: e.source.Options.Baseline,
	}
	if view.Group != "" {
		s.group = origin.Group + "=" + view.Group
	}
	if view.Data.Boxes != nil {
		s.iou = view.Data.Boxes.Matching.IoU
	}
	return s
}

// current measures what is followed, as it is now.
func (h *history) current(e *Explorer) pastLoad {
	view, models := e.session.View, e.session.Models
	now := pastLoad{number: h.reloads, at: h.loadedAt, subject: e.subjectInView()}
	result := e.session.ResultInView()
	now.model = e.session.Result().Name
	newest := slices.IndexFunc(models, func(r *eval.Result) bool { return r.Name == h.newModel })
	switch {
	case h.newModel != "" && newest >= 0:
		result = models[newest]
		now.model = result.Name
		now.group = ""
	case view.Focus.Model != len(models)-1:
		now.subject.model = now.model
	}
	now.rows = result.Rows
	now.value = math.NaN()
	class := slices.IndexFunc(result.Classes, func(c eval.ClassResult) bool { return c.Name == view.Class })
	switch {
	case !result.Data.HasScores:
		now.metric = eval.Accuracy
		now.value = result.Of(eval.Accuracy)
	case class >= 0:
		now.value = result.Classes[class].Of(eval.AveragePrecision)
	}
	return now
}

// record adds the load that has just been shown.
func (h *history) record(e *Explorer) {
	if len(h.loads) > 0 {
		h.reloads++
	}
	h.loadedAt = time.Now()
	h.loads = append(h.loads[max(len(h.loads)+1-maxLoads, 0):], h.current(e))
}

// recordIfNew adds the load that is about to be replaced, if something else is in view than when it was shown.
func (h *history) recordIfNew(e *Explorer) {
	if now := h.current(e); !h.has(now) {
		h.loads = append(h.loads, now)
	}
}

func (h *history) has(load pastLoad) bool {
	return slices.ContainsFunc(h.loads, func(past pastLoad) bool {
		return past.number == load.number && past.subject == load.subject
	})
}

func (h *history) noteNewModels(before, after *eval.Evaluation) {
	if len(after.Models) <= len(before.Models) {
		return
	}
	for _, result := range after.Models {
		if !slices.ContainsFunc(before.Models, func(r *eval.Result) bool { return r.Name == result.Name }) {
			h.newModel = result.Name
		}
	}
}

// series returns at most the last n loads of what is followed now, ending with the one on screen.
func (h *history) series(e *Explorer, n int) []pastLoad {
	now := h.current(e)
	loads := []pastLoad{now}
	for i := len(h.loads) - 1; i >= 0 && len(loads) < n; i-- {
		if past := &h.loads[i]; past.number != now.number && past.subject == now.subject {
			loads = append(loads, *past)
		}
	}
	slices.Reverse(loads)
	return loads
}

// summary is a sparkline of the metric with its latest change, in about a width.
func (h *history) summary(e *Explorer, width int) []canvas.Span {
	loads := h.series(e, min(max(width-48, 6), 40))
	last := loads[len(loads)-1]
	if h.reloads == 0 {
		return []canvas.Span{muted("reloads when the files change")}
	}
	if e.hiding.IsOn {
		return []canvas.Span{muted(format.Plural(h.reloads, "reload"))}
	}
	name := last.metricName()
	if h.newModel != "" {
		name = format.TruncateMiddle(format.Clean(last.model), max(width-44, 10)) + " " + name
	}
	value := canvas.Span{Text: format.Metric(last.value), Style: theme.Plain.Bold()}
	count := " · " + format.Plural(h.reloads, "reload")
	if len(loads) == 1 {
		return []canvas.Span{muted(name + " "), value, muted(count)}
	}
	before := loads[len(loads)-2]
	if last.rows > before.rows && h.newModel == "" {
		count = " · " + format.Plural(last.rows-before.rows, "new row") + count
	}
	spans := []canvas.Span{
		muted(name + " "), {Text: sparkline(loads) + " ", Style: theme.Accent.Style()}, value,
		{Text: strings.TrimRight(" "+last.changeFrom(before), " "), Style: theme.Plain.Style()},
	}
	for _, span := range spans {
		width -= format.Width(span.Text)
	}
	if format.Width(count) > width {
		count = count[:strings.LastIndex(count, " · ")]
	}
	return append(spans, muted(count))
}

// changeFrom is empty if either value is undefined.
func (l pastLoad) changeFrom(before pastLoad) string {
	change := l.value - before.value
	if math.IsNaN(change) {
		return ""
	}
	return format.Signed(change)
}

func (l pastLoad) metricName() string {
	if l.metric == eval.AveragePrecision {
		return "AP"
	}
	return "accuracy"
}

// valueRange spans the loads' values. It has a least size, so that a trifling change looks like one.
func valueRange(loads []pastLoad) (low, high float64) {
	const leastSpan = 0.02
	low, high = 1, 0
	for _, load := range loads {
		if !math.IsNaN(load.value) {
			low = min(low, load.value)
			high = max(high, load.value)
		}
	}
	margin := max(leastSpan-(high-low), 0) / 2
	return max(low-margin, 0), min(high+margin, 1)
}

func sparkline(loads []pastLoad) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	low, high := valueRange(loads)
	line := make([]rune, len(loads))
	for i, load := range loads {
		line[i] = '·'
		if share := (load.value - low) / (high - low); !math.IsNaN(share) {
			line[i] = bars[int(math.Round(min(max(share, 0), 1)*float64(len(bars)-1)))]
		}
	}
	return string(line)
}
