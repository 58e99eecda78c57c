package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/words"
)

// document appends indented JSON. Unlike encoding/json it can write an
// undefined or infinite number, and it is quick enough for 100,000 groups.
type document struct {
	text    []byte
	depth   int
	isFirst bool // nothing has been written in the open object or list
}

func (d *document) open(key string, bracket byte) {
	d.member(key)
	d.text, d.depth, d.isFirst = append(d.text, bracket), d.depth+1, true
}

func (d *document) close(bracket byte) {
	if d.depth--; !d.isFirst {
		d.newline()
	}
	d.text, d.isFirst = append(d.text, bracket), false
}

func (d *document) newline() {
	d.text = append(d.text, "\n                "[:1+2*d.depth]...)
}

// member starts a value: under a key, or in a list if the key is empty.
func (d *document) member(key string) {
	if d.depth > 0 {
		if !d.isFirst {
			d.text = append(d.text, ',')
		}
		d.newline()
	}
	if d.isFirst = false; key != "" {
		d.text = append(append(append(d.text, '"'), key...), `": `...)
	}
}

func (d *document) number(key string, value float64) {
	d.member(key)
	d.appendNumber(value)
}

func (d *document) appendNumber(value float64) {
	switch {
	case math.IsNaN(value):
		d.text = append(d.text, "null"...)
	case math.IsInf(value, 0):
		d.text = strconv.AppendQuote(d.text, words.Exact(value))
	default:
		d.text = words.AppendExact(d.text, value)
	}
}

// numbers writes a list on one line.
func (d *document) numbers(key string, values ...float64) {
	d.member(key)
	d.text = append(d.text, '[')
	for i, value := range values {
		if i > 0 {
			d.text = append(d.text, ", "...)
		}
		d.appendNumber(value)
	}
	d.text = append(d.text, ']')
}

func (d *document) interval(key string, interval metrics.Interval) {
	if math.IsNaN(interval.Low) {
		d.number(key, math.NaN())
		return
	}
	d.numbers(key, interval.Low, interval.High)
}

func (d *document) string(key, value string) {
	d.member(key)
	quoted, _ := json.Marshal(value) // a string always marshals
	for _, r := range string(quoted) {
		if unicode.IsControl(r) { // DEL and the C1 controls, which it leaves bare
			d.text = fmt.Appendf(d.text, `\u%04x`, r)
		} else {
			d.text = append(d.text, string(r)...)
		}
	}
}

// JSON writes the report for programs.
func JSON(w io.Writer, e *model.Evaluation) error {
	d, first := &document{}, e.Models[0]
	d.open("", '{')
	d.string("task", string(first.Data.Task))
	d.number("rows", float64(first.Rows))
	d.number("skipped", float64(first.Data.Skipped))
	d.open("notes", '[')
	for _, note := range e.Notes() {
		d.open("", '{')
		d.string("code", note.Code)
		d.string("message", note.Message)
		d.close('}')
	}
	d.close(']')

	d.open("comparisons", '[')
	for _, c := range e.Comparisons {
		d.open("", '{')
		d.string("baseline", c.Baseline.Name)
		d.string("model", c.Model.Name)
		d.number("difference", c.Difference)
		d.interval("interval", c.Interval)
		d.string("verdict", c.Verdict())
		d.close('}')
	}
	d.close(']')

	d.open("models", '[')
	for _, result := range e.Models {
		d.open("", '{')
		d.result(result)
		if err := d.groups(w, result); err != nil {
			return err
		}
		d.close('}')
	}
	d.close(']')
	d.close('}')
	_, err := w.Write(append(d.text, '\n'))
	return err
}

// groups writes out what has gathered so far, and then the groups, which are
// spelled on all cores.
func (d *document) groups(w io.Writer, result *model.Result) error {
	if result.Groups == nil {
		return nil
	}
	d.open("groups", '[')
	if _, err := w.Write(d.text); err != nil {
		return err
	}
	err := writeInOrder(w, len(result.Groups), 1+512/len(result.Classes), func(text []byte, from, to int) ([]byte, error) {
		part := document{text: text, depth: d.depth, isFirst: from == 0}
		for _, group := range result.Groups[from:to] {
			part.open("", '{')
			part.result(group)
			part.close('}')
		}
		return part.text, nil
	})
	d.text, d.isFirst = d.text[:0], false
	d.close(']')
	return err
}

func (d *document) result(result *model.Result) {
	d.string("name", result.Name)
	d.number("rows", float64(result.Rows))
	if result.Data.Task == model.Binary {
		d.string("positive", result.Classes[0].Name)
	}
	d.figures(result.Data, &result.Figures)
	if result.Groups != nil {
		d.number("mean_group_average_precision", result.MeanGroupAP)
	}
	if result.Data.Task == model.Binary {
		return
	}
	d.number("average_precision_micro", result.MicroAP)
	d.number("average_precision_weighted", result.WeightedAP)
	d.open("classes", '[')
	for i := range result.Classes {
		class := &result.Classes[i]
		d.open("", '{')
		d.string("name", class.Name)
		d.string("positive", class.Name)
		d.figures(result.Data, &class.Figures)
		d.close('}')
	}
	d.close(']')
	if result.Matrix != nil {
		d.open("confusion", '[')
		for truth := range result.Classes {
			d.numbers("", result.Matrix.Row(truth)...)
		}
		d.close(']')
	}
}

func (d *document) figures(data *model.Dataset, f *model.Figures) {
	d.number("positives", f.Counts.Positives())
	d.number("prevalence", f.Counts.Prevalence())
	d.number("average_precision", f.AveragePrecision)
	d.interval("average_precision_interval", f.APInterval)
	d.number("roc_auc", f.ROCAUC)
	d.number("brier", f.Brier)
	d.open("areas", '{')
	d.number("trapezoid", f.Areas.Trapezoid)
	d.number("interpolated", f.Areas.Interpolated)
	d.number("voc11", f.Areas.VOC11)
	d.number("coco101", f.Areas.COCO101)
	d.close('}')
	d.number("threshold", data.FileScore(f.Threshold))
	for _, outcome := range model.Outcomes {
		d.number(strings.ToLower(outcome.String()), outcome.Of(f.Counts))
	}
	d.number("accuracy", f.Accuracy)
	d.number("precision", f.Precision)
	d.number("recall", f.Recall)
	d.number("f1", f.F1)
	d.number("mcc", f.MCC)
	d.interval("precision_interval", f.PrecisionInterval)
	d.interval("recall_interval", f.RecallInterval)
}
