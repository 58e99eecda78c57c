package plot

import (
	"slices"
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/modeltest"
	"scorelens/model/session"
)

// rarePositives has 1,000 rows with small scores. The positives are the top 10 and the very last.
func rarePositives(t *testing.T) []session.Series {
	t.Helper()
	labels := strings.Repeat("1", 10) + strings.Repeat("0", 989) + "1"
	scores := make([]float64, len(labels))
	for i := range scores {
		scores[i] = 0.9 / float64(i+1)
	}
	return seriesOf(t, modeltest.Binary(labels, scores...))
}

func TestALogCalibrationCurveKeepsBinsWithoutPositives(t *testing.T) {
	series := rarePositives(t)
	p, _ := OfSeries(Calibration, series)
	curve := p.Lines[len(p.Lines)-1].Points
	empty := 0
	for _, bin := range series[0].View.Ranking.CalibrationCurve() {
		if bin.PositiveRate > 0 {
			continue
		}
		empty++
		at := Point{bin.MeanScore, p.Y.Min}
		if !slices.Contains(curve, at) || !slices.Contains(p.Markers, Marker{At: at, IsReference: true}) {
			t.Errorf("the bin at %v has no point or no ring", bin.MeanScore)
		}
	}
	if !p.Y.IsLog || empty == 0 || !strings.Contains(p.Caption, "95%") {
		t.Errorf("%d bins are empty on the axis %+v, over the caption %q", empty, p.Y, p.Caption)
	}
}

func TestACostCurveThatIsCutRunsOffTheTop(t *testing.T) {
	series := rarePositives(t)
	rule, err := eval.ParseRule("cost=1:5", false)
	if err != nil {
		t.Fatal(err)
	}
	series[0].CostRule = rule
	p, _ := OfSeries(Cost, series)
	if start := p.Lines[0].Points[0]; start.Y != p.Y.Max || p.Y.Max >= 989 {
		t.Errorf("the curve starts at %v, under a top of %v", start, p.Y.Max)
	}
}

func TestSeveralHistogramsHaveAPanelEach(t *testing.T) {
	series := slices.Repeat(seriesOf(t, modeltest.Binary("1010", 0.9, 0.8, 0.4, 0.1)), maxPanels+1)
	series[1].Name, series[1].Threshold, series[1].IsMoved = "new", 0.3, true
	p, _ := OfSeries(Scores, series)
	if len(p.Panels) != maxPanels || p.Lines != nil || p.Caption != "These are the first 24 of 25." {
		t.Fatalf("got %d panels, %d lines and the caption %q", len(p.Panels), len(p.Lines), p.Caption)
	}
	if panel := p.Panels[1]; !strings.HasPrefix(panel.Name, "new: score ≥ 0.3") || panel.Markers[0].At.X != 0.3 {
		t.Errorf("the panel %q has the markers %+v", panel.Name, panel.Markers)
	}
}

func TestASharedSourceOfThresholdsIsNamedOnce(t *testing.T) {
	series := slices.Repeat(seriesOf(t, modeltest.Binary("1010", 0.9, 0.8, 0.4, 0.1)), 2)
	series[1].Name, series[1].Threshold = "new", 0.3
	p, _ := OfSeries(ByThreshold, series)
	if p.Caption != "Each threshold: the default." || p.Markers[1].Name != "new: score ≥ 0.3" {
		t.Errorf("got the caption %q and the markers %+v", p.Caption, p.Markers)
	}
}

func TestCaptionsGivePrecisionAndRecall(t *testing.T) {
	series := seriesOf(t, modeltest.Binary("10110", 0.9, 0.8, 0.4, 0.3, 0.1))
	for kind, want := range map[Kind]string{
		PrecisionRecall: "At the dot, precision is 0.500 and recall is 0.333.",
		Confusion:       "precision 1/2 = 0.500 · recall 1/3 = 0.333",
	} {
		if p, _ := OfSeries(kind, series); p.Caption != want {
			t.Errorf("%s: got %q, want %q", kind, p.Caption, want)
		}
	}
}
