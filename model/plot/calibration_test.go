package plot

import (
	"slices"
	"strings"
	"testing"

	"scorelens/model/modeltest"
)

func TestALogCalibrationPlotSaysWhichBinsItLeavesOut(t *testing.T) {
	labels := strings.Repeat("1", 10) + strings.Repeat("0", 990)
	scores := slices.Concat(slices.Repeat([]float64{0.1}, 500), slices.Repeat([]float64{1e-7}, 500))
	p, _ := OfSeries(Calibration, seriesOf(t, modeltest.Binary(labels, scores...)))
	if !strings.Contains(p.Caption, "1 bin with no positives") {
		t.Errorf("the caption is %q", p.Caption)
	}
	if p, _ = OfSeries(Calibration, rarePositives(t)); strings.Contains(p.Caption, "no positives") {
		t.Errorf("every bin is drawn, but the caption is %q", p.Caption)
	}
}
