package plot

import (
	"math"
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
)

// The APs are 1/2 and (1 + 2/3) / 3. The AP of the pooled ranks is not their mean.
const twoQueries = "query,doc_id,score,grade\nx,a,2,0\nx,b,1,1\ny,a,3,1\ny,b,2,0\ny,c,1,1\ny,d,,1\n"

func plotOfRun(t *testing.T, kind Kind) (Plot, error) {
	t.Helper()
	loader := load.New(load.Input{Name: "run.csv", Stream: strings.NewReader(twoQueries)})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), load.Options{Query: "query", Cutoffs: []string{"1"}})
	if err != nil {
		t.Fatal(err)
	}
	e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return OfEvaluation(kind, e)
}

func TestTheAreasOfARunsCurvesAreMAPAndAPAtTheCutoff(t *testing.T) {
	p, err := plotOfRun(t, PrecisionRecall)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{(0.5 + 5.0/9) / 2, 1.0 / 6} {
		points, area := p.Lines[i].Points, 0.0
		for at := 1; at < len(points); at++ {
			area += (points[at].X - points[at-1].X) * points[at].Y
		}
		if math.Abs(area-want) > 1e-9 {
			t.Errorf("the area under %q is %v, want %v", p.Lines[i].Name, area, want)
		}
	}
}

func TestARunHasOnlyTheMeanCurveAndTheMetricsByCutoff(t *testing.T) {
	for _, kind := range Kinds {
		p, err := plotOfRun(t, kind)
		if applies := kind == PrecisionRecall || kind == ByThreshold; applies != (err == nil) {
			t.Errorf("%s: the error is %v", kind, err)
		}
		if kind != ByThreshold {
			continue
		}
		// The mean of 1 and 1/3, where the pooled recall is 2/4.
		if recall := p.Lines[1].Points[1]; recall.X != 2 || math.Abs(recall.Y-2.0/3) > 1e-9 {
			t.Errorf("the recall at 2 is %v", recall)
		}
	}
}
