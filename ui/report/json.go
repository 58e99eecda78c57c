package report

import (
	"context"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/ui/output"
)

// JSON writes the report for programs.
func JSON(ctx context.Context, out io.Writer, e *eval.Evaluation) error {
	w := &jsonWriter{out: out}
	first := e.Models[0]
	w.open("", '{')
	w.string("task", string(first.Data.Task))
	w.number("rows", float64(first.Rows))
	w.number("skipped", float64(first.Data.Skipped))
	w.stringOrNull("cluster", first.Data.Origin.Cluster)
	w.strings("where", first.Data.Origin.Where)
	writeNotes(w, e)

	writeComparisons(w, e)

	w.open("models", '[')
	for _, result := range e.Models {
		w.open("", '{')
		writeResult(w, result)
		writeGroups(ctx, w, result)
		w.close('}')
	}
	w.close(']')
	return w.finish()
}

func writeNotes(w *jsonWriter, e *eval.Evaluation) {
	w.open("notes", '[')
	for _, note := range e.Notes() {
		w.open("", '{')
		w.string("code", note.Code)
		w.string("message", note.Message)
		w.close('}')
	}
	w.close(']')
}

var numberCaches = sync.Pool{New: func() any { return new(numberCache) }}

// writeGroups encodes the groups on all cores.
func writeGroups(ctx context.Context, w *jsonWriter, result *eval.Result) {
	if result.Groups == nil {
		return
	}
	w.open("groups", '[')
	w.flush()
	if w.err != nil {
		return
	}
	encode := func(text []byte, from, to int) ([]byte, error) {
		part := &jsonWriter{text: text, depth: w.depth, isEmpty: from == 0, formatted: numberCaches.Get().(*numberCache)}
		defer numberCaches.Put(part.formatted)
		for _, group := range result.Groups[from:to] {
			part.open("", '{')
			writeResult(part, group)
			part.close('}')
		}
		return part.text, nil
	}
	w.err = output.WriteInOrder(ctx, w.out, len(result.Groups), 1+512/len(result.Classes), encode)
	w.isEmpty = false
	w.close(']')
}

func writeResult(w *jsonWriter, result *eval.Result) {
	w.string("name", result.Name)
	w.number("rows", float64(result.Rows))
	if !result.HasSeveralClasses() {
		w.string("positive", result.Classes[0].Name)
	}
	writeValues(w, result.Data, result.Values, func(m *eval.Metric) bool { return m.AppliesTo(result) })
	if result.Data.Task == model.Retrieval {
		writeRun(w, result)
	}
	if !result.HasSeveralClasses() {
		return
	}
	var losses []boxes.Losses
	if result.Data.Boxes != nil {
		var mean boxes.Losses
		mean, losses = result.BoxLosses()
		writeDetector(w, result, mean)
	}
	w.open("classes", '[')
	for i := range result.Classes {
		class := &result.Classes[i]
		w.open("", '{')
		w.string("name", class.Name)
		w.string("positive", class.Name)
		writeValues(w, result.Data, class.Values, ofClassIn(result.Data))
		if losses != nil {
			writeBoxLosses(w, losses[i])
		}
		w.close('}')
	}
	w.close(']')
	if result.Data.Boxes != nil {
		writeBoxConfusion(w, result)
	}
	if result.Matrix != nil {
		writeConfusedPairs(w, result)
		writeConfusion(w, result)
	}
}

// ofClassIn tells the metrics that one of a dataset's classes has.
func ofClassIn(data *model.Dataset) func(*eval.Metric) bool {
	return func(m *eval.Metric) bool { return m.AppliesToClass(data.Task) }
}

func writeConfusedPairs(w *jsonWriter, result *eval.Result) {
	pairs, _ := result.ConfusedPairs()
	w.open("confused_pairs", '[')
	for _, pair := range pairs {
		w.open("", '{')
		w.string("actual", result.Classes[pair.Actual].Name)
		w.string("predicted", result.Classes[pair.Predicted].Name)
		w.number("count", pair.Count)
		w.number("share", pair.Share)
		w.close('}')
	}
	w.close(']')
}

// writeConfusion writes null for a matrix that would have over a million cells.
func writeConfusion(w *jsonWriter, result *eval.Result) {
	const maxClasses = 1000
	if len(result.Classes) > maxClasses {
		w.number("confusion", math.NaN())
		return
	}
	const maxBuffered = 1 << 20
	w.open("confusion", '[')
	for actual := range result.Classes {
		w.numbers("", result.Matrix.Row(actual)...)
		if len(w.text) > maxBuffered {
			w.flush()
		}
	}
	w.close(']')
}

// jsonField is where a metric goes in JSON.
type jsonField struct {
	metric           *eval.Metric
	object           string // the inner object that holds it, if any
	key, intervalKey string
	upperEnd         *eval.Metric // of a range whose lower end is the metric; nil for any other
}

// jsonFields are worked out once, since a report may have 100,000 groups. The
// metrics of one inner object are next to each other.
var jsonFields = func() []jsonField {
	var fields []jsonField
	for _, m := range eval.Metrics() {
		field := jsonField{metric: m, key: m.Key, intervalKey: m.IntervalKey()}
		at := len(fields)
		switch object, key, isInner := strings.Cut(m.Key, "."); {
		case key == "0":
			field.key = object
		case key == "1":
			fields[at-1].upperEnd = m
			continue
		case isInner:
			field.object, field.key = object, key
			field.intervalKey = strings.TrimPrefix(m.IntervalKey(), object+".")
			for i := range fields {
				if fields[i].object == object {
					at = i + 1
				}
			}
		}
		fields = slices.Insert(fields, at, field)
	}
	return fields
}()

func writeValues(w *jsonWriter, data *model.Dataset, values eval.Values, includes func(*eval.Metric) bool) {
	w.number("threshold", data.DisplayScore(values.Threshold))
	w.stringOrNull("threshold_source", string(values.ThresholdSource))
	object := ""
	moveTo := func(next string) {
		if object != "" && object != next {
			w.close('}')
		}
		if next != "" && object != next {
			w.open(next, '{')
		}
		object = next
	}
	for _, field := range jsonFields {
		if !includes(field.metric) {
			continue
		}
		moveTo(field.object)
		if field.upperEnd != nil {
			w.interval(field.key, metrics.Interval{Low: values.Of(field.metric), High: values.Of(field.upperEnd)})
			continue
		}
		w.number(field.key, values.Of(field.metric))
		if field.metric.HasInterval() {
			w.interval(field.intervalKey, values.Interval(field.metric))
		}
	}
	moveTo("")
	writeDecision(w, values, includes)
}
