package export

import (
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/session"
)

// In "=x" the relevant items stand at ranks 1 and 4, and two more were never retrieved.
const smallRun = `query,doc_id,score,grade
y,g,0.3,1
=x,a,0.9,1
=x,b,0.8,
=x,d,0.6,1
=x,e,0.6,0
=x,f,,1
=x,h,,1
y,a,0.4,0
`

func exportRun(t *testing.T, x Export, point eval.OperatingPoint) string {
	t.Helper()
	loader := load.New(load.Input{Name: "run.csv", Stream: strings.NewReader(smallRun)})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), load.Options{Query: "query", Cutoffs: []string{"1"}})
	if err != nil {
		t.Fatal(err)
	}
	e, err := eval.Evaluate(t.Context(), study, point, true)
	if err != nil {
		t.Fatal(err)
	}
	x.Series = session.AllSeries(e)
	var text strings.Builder
	if err := x.Write(t.Context(), &text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheTablesOfARunAreByQuery(t *testing.T) {
	for _, c := range []struct {
		export Export
		point  eval.OperatingPoint
		want   string
	}{
		{export: Export{Table: Ranks}, want: `query,rank,line,score,precision,adds,loses
'=x,1,3,0.9,1,0.25,0
'=x,4,5,0.6,0.5,0.125,0.125
'=x,,,,,0,0.25
'=x,,,,,0,0.25
y,2,2,0.3,0.5,0.5,0.5
`},
		{export: Export{Table: Rows}, want: `line,query,doc_id,score,file_grade,rank,grade,outcome,ap_cost
3,'=x,a,0.9,1,1,1,TP,0
4,'=x,b,0.8,,2,,,0.0625
6,'=x,e,0.6,0,3,0,,0.0625
5,'=x,d,0.6,1,4,1,FN,0.125
,'=x,f,,,,1,FN,0.25
,'=x,h,,,,1,FN,0.25
9,y,a,0.4,0,1,0,FP,0.5
2,y,g,0.3,1,2,1,FN,0.5
`},
		{Export{Table: Rows, Only: new(metrics.FP)}, eval.OperatingPoint{Threshold: new(0.5)},
			`line,query,doc_id,score,file_grade,rank,grade,outcome,ap_cost
4,'=x,b,0.8,,2,,FP,0.0625
6,'=x,e,0.6,0,3,0,FP,0.0625
`},
	} {
		if got := exportRun(t, c.export, c.point); got != c.want {
			t.Errorf("export %s gave\n%s\nwant\n%s", c.export.Table, got, c.want)
		}
	}
}

func TestTheCurveOfARunHasTheMeansAtEachCutoff(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(exportRun(t, Export{Table: Curve}, eval.OperatingPoint{})), "\n")
	// Pooled, precision and recall at 4 would be 0.5 and 0.6.
	const header = "k,tp,fp,fn,precision,recall,ndcg,average_precision,capped_average_precision"
	if len(lines) != 5 || lines[0] != header || lines[1] != "1,1,1,4,0.5,0.125,0.5,0.125,0.5" ||
		!strings.HasPrefix(lines[4], "4,3,3,2,0.375,0.75,") || !strings.HasSuffix(lines[4], ",0.4375,0.4375") {
		t.Errorf("the curve is\n%s", strings.Join(lines, "\n"))
	}
}
