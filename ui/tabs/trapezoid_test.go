package tabs

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/model/eval"
	"scorelens/model/modeltest"
)

func TestTheShadedAreasAreTheMetrics(t *testing.T) {
	const width, height = 4000, 500
	rapid.Check(t, func(r *rapid.T) {
		h := newDrawingHost(t, modeltest.Study(modeltest.DrawBinary(r)))
		if CheckPanel("trapezoid", h.session) != nil {
			r.Skip("there are no positives")
		}
		p := newTrapezoidPanel(base{session: h.session, host: h}).(*trapezoidPanel)
		p.Update(width, height)
		areas := map[*eval.Metric]float64{}
		for _, column := range p.columnsIn(width, height) {
			areas[eval.AveragePrecision] += float64(column.steps) / (width * height * eighths)
			areas[eval.TrapezoidArea] += float64(column.lines) / (width * height * eighths)
		}
		for metric, area := range areas {
			if want := h.session.View.Of(metric); math.Abs(area-want) > 0.002 {
				r.Fatalf("%s is drawn as %v, and is %v", metric.Key, area, want)
			}
		}
	})
}

func TestTheTrapezoidHeedsVisibility(t *testing.T) {
	h := newDrawingHost(t, tiedEmails())
	for visibility, want := range map[Visibility][]string{
		Shown:  {"AP", "trapezoid", "0.550", "0.725", "0.600"},
		Masked: {"AP", "trapezoid"},
		Absent: nil,
	} {
		h.visibility = visibility
		screen := h.show(80, 14, "trapezoid")
		for _, text := range []string{"AP", "trapezoid", "0.550", "0.725", "0.600"} {
			if strings.Contains(screen, text) != slices.Contains(want, text) {
				t.Errorf("visibility %d is wrong about %q:\n%s", visibility, text, screen)
			}
		}
	}
}
