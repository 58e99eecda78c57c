package export

import (
	"io"
	"math"

	"scorelens/model/eval"
	"scorelens/model/slicing"
)

// sliceMetrics are given for each slice, for the other rows, and for a regression's baseline.
var sliceMetrics = []*eval.Metric{
	eval.Positives, eval.AveragePrecision, eval.Precision, eval.Recall, eval.FalsePositiveRate,
}

// WriteSlices writes a line for each slice, strongest first. Its where column is a filter that keeps those rows.
func WriteSlices(w io.Writer, found []*slicing.Slice, mayBeShown bool) error {
	header := []string{"where", "kind", "model", "class", "rows", "lost_ap_share", "threshold"}
	for _, prefix := range []string{"", "rest_", "baseline_"} {
		for _, m := range sliceMetrics {
			header = append(header, prefix+m.Key)
		}
	}
	text := appendRecord(nil, header, mayBeShown)
	for _, s := range found {
		for _, cell := range []string{s.Name(), string(s.Kind), s.Whole.Name, s.Whole.Classes[s.Class].Name} {
			text = append(appendCell(text, []byte(cell), mayBeShown), ',')
		}
		text = appendNumbers(text, float64(s.Subset.Rows), s.LostShare, s.Whole.Data.DisplayScore(s.Here.Threshold))
		for _, values := range []eval.Values{s.Here, s.Rest} {
			for _, m := range sliceMetrics {
				text = appendNumbers(text, values.Of(m))
			}
		}
		for _, m := range sliceMetrics {
			value := math.NaN()
			if s.Baseline != nil {
				value = s.Baseline.Here.Of(m)
			}
			text = appendNumbers(text, value)
		}
		text = endLine(text)
	}
	_, err := w.Write(text)
	return err
}
