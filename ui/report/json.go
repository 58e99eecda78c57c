package report

import (
	"io"
	"strings"

	"scorelens/model"
)

// JSON writes the report for programs.
func JSON(w io.Writer, e *model.Evaluation) error {
	d, first := &document{out: w}, e.Models[0]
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
		d.confusion(result)
		d.groups(result)
		d.close('}')
	}
	d.close(']')
	d.close('}')
	d.text = append(d.text, '\n')
	d.flush()
	return d.err
}

// groups spells the groups on all cores.
func (d *document) groups(result *model.Result) {
	if result.Groups == nil {
		return
	}
	d.open("groups", '[')
	if d.flush(); d.err != nil {
		return
	}
	d.err = writeInOrder(d.out, len(result.Groups), 1+512/len(result.Classes), func(text []byte, from, to int) ([]byte, error) {
		part := document{text: text, depth: d.depth, isFirst: from == 0}
		for _, group := range result.Groups[from:to] {
			part.open("", '{')
			part.result(group)
			part.confusion(group)
			part.close('}')
		}
		return part.text, nil
	})
	d.isFirst = false
	d.close(']')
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
}

func (d *document) confusion(result *model.Result) {
	const mostHeld = 1 << 20
	if result.Matrix == nil {
		return
	}
	d.open("confusion", '[')
	for truth := range result.Classes {
		if d.numbers("", result.Matrix.Row(truth)...); len(d.text) > mostHeld {
			d.flush()
		}
	}
	d.close(']')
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
