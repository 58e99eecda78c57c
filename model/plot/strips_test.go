package plot

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/modeltest"
	"scorelens/model/session"
)

func seriesOf(t rapid.TB, data *model.Dataset) []session.Series {
	t.Helper()
	e, err := eval.Evaluate(context.Background(), modeltest.Study(data), eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return session.AllSeries(e)
}

// checkStrips checks that the strips stand side by side, that their area is AP,
// and that the flagged ones end at the threshold's recall.
func checkStrips(t rapid.TB, s session.Series) {
	t.Helper()
	var area, recall float64
	for i, group := range ofStrips(s).Strips {
		for _, strip := range group.Strips {
			modeltest.Near(t, "start of a strip", strip.From, recall)
			area += (strip.To - strip.From) * strip.Height
			recall = strip.To
		}
		if i == 0 {
			modeltest.Near(t, "end of the flagged strips", recall, s.Counts().Recall())
		}
	}
	modeltest.Near(t, "area of the strips", area, s.View.Of(eval.AveragePrecision))
}

func TestStripsSumToAP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.DrawBinary(t)
		data.Classes[0].IsPositive[0] = true
		checkStrips(t, seriesOf(t, data)[0])
	})
}

func TestALargeRankingHasAStripForEachTenth(t *testing.T) {
	labels := strings.Repeat("110", 70) + strings.Repeat("100", 60)
	scores := make([]float64, len(labels))
	for i := range scores {
		scores[i] = 1 - float64(i)/float64(len(scores))
	}
	s := seriesOf(t, modeltest.Binary(labels, scores...))[0]
	checkStrips(t, s)
	if title := ofStrips(s).Title; strings.Contains(title, "each positive") {
		t.Errorf("strips of many positives have the title %q", title)
	}
	// The threshold cuts one tenth in two.
	if p := ofStrips(s); len(p.Strips[0].Strips)+len(p.Strips[1].Strips) != 11 || len(p.Lines) != 1 {
		t.Errorf("the strips are %+v, under %d lines", p.Strips, len(p.Lines))
	}
}

func TestTheCaptionOfStripsIsTheirSum(t *testing.T) {
	p := ofStrips(seriesOf(t, modeltest.Binary("10110", 0.9, 0.8, 0.4, 0.4, 0.1))[0])
	if want := "AP = (1/1 + 2 × 3/4) / 3 = 0.833"; p.Caption != want {
		t.Errorf("the caption is %q, want %q", p.Caption, want)
	}
}

func TestCalibrationHasNoThresholdLine(t *testing.T) {
	p, err := OfSeries(Calibration, seriesOf(t, modeltest.Binary("1010", 0.9, 0.8, 0.4, 0.1)))
	if err != nil || len(p.Markers) > 0 {
		t.Errorf("got the markers %+v and the error %v", p.Markers, err)
	}
}

func TestHistogramsAreCutIntoOutcomesAtTheThreshold(t *testing.T) {
	p, _ := OfSeries(Scores, seriesOf(t, modeltest.Binary("1010", 0.9, 0.8, 0.4, 0.1)))
	for outcome, span := range map[metrics.Outcome][2]float64{
		metrics.TP: {0.5, 1}, metrics.FP: {0.5, 1}, metrics.FN: {0, 0.5}, metrics.TN: {0, 0.5},
	} {
		line := p.Lines[slices.IndexFunc(p.Lines, func(line Line) bool { return line.Colour == ColourOf(outcome) })]
		got := [2]float64{line.Points[0].X, line.Points[len(line.Points)-1].X}
		if got != span || !strings.HasPrefix(line.Name, outcome.String()) {
			t.Errorf("%q spans %v, want %v", line.Name, got, span)
		}
	}
}

func TestStripsNeedAPositive(t *testing.T) {
	if _, err := OfSeries(Strips, seriesOf(t, modeltest.Binary("00", 0.9, 0.1))); err == nil {
		t.Error("rows without a positive have strips")
	}
}
