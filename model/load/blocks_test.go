package load

import "testing"

var byStep = Options{Models: "step"}

func TestStackedModelsPairByIDInNaturalOrder(t *testing.T) {
	loader := one(t, "case,step,label,score;x,step_10,1,0.9;y,step_10,0,0.1;y,step_2,0,0.4;x,step_2,1,0.6")
	expect(t, loader, byStep,
		"step_2: 1[-+][0.4 0.6] rows=[2 3] | step_10: 1[+-][0.9 0.1] rows=[0 1] paired=true with=[1 0]")

	loader = one(t, "user,item,step,truth,score;u,a,0.1,1,0.9;u,b,0.1,0,0.1;v,a,0.1,0,0.2;"+
		"v,a,0.05,0,0.3;u,b,0.05,0,0.4;u,a,0.05,1,0.6")
	expect(t, loader, byStep,
		"0.05: 1[--+][0.3 0.4 0.6] rows=[3 4 5] | 0.1: 1[+--][0.9 0.1 0.2] rows=[0 1 2] paired=true with=[2 1 0]")
}

func TestStackedModelsPairByOrder(t *testing.T) {
	const want = "a: 1[+-][0.9 0.1] rows=[0 2] | b: 1[+-][0.6 0.4] rows=[1 3] paired=true"
	expect(t, one(t, "model,label,score;a,1,0.9;b,1,0.6;a,0,0.1;b,0,0.4"), Options{}, want)
	// This id numbers the file's lines, and not the examples.
	expect(t, one(t, "id,step,label,score;1,a,1,0.9;2,b,1,0.6;3,a,0,0.1;4,b,0,0.4"), byStep, want)
	expect(t, one(t, "id,step,label,score;w,a,1,0.9;x,b,1,0.6;y,a,0,0.1;z,b,0,0.4"), byStep,
		"a: 1[+-][0.9 0.1] rows=[0 2] | b: 1[+-][0.6 0.4] rows=[1 3]", "different-rows")
}

func TestStackedModelsJoinATruthFile(t *testing.T) {
	const scores = "case,step,score;x,a,0.9;y,a,0.1;y,b,0.4;x,b,0.6"
	options := Options{Truth: "t.csv", Models: "step"}
	for _, truth := range []string{"case,label;y,0;x,1", "case,step,label;x,b,1;x,a,1;y,a,0;y,b,0"} {
		expect(t, files{"s.csv": scores, "t.csv": truth}.open(t, "s.csv"), options,
			"a: 1[+-][0.9 0.1] rows=[0 1] | b: 1[-+][0.4 0.6] rows=[2 3] paired=true with=[1 0]")
	}
	truth := "case,label;y,0;x,1;z,1"
	_ = expectRefusal(t, files{"s.csv": scores + ";z,a,0.5", "t.csv": truth}.open(t, "s.csv"), options,
		"Model b has no score for 1")
	_ = expectRefusal(t, files{"s.csv": scores + ";x,a,0.5", "t.csv": truth}.open(t, "s.csv"), options,
		"line 6", `"x" is also on line 2`)
}

func TestStackedModelsWithSeveralScoresAndGroups(t *testing.T) {
	loader := one(t, "step,g,label,score_m1,score_m2;a,n,1,0.9,0.8;b,s,1,0.6,0.5")
	study, err := loader.Load(t.Context(), Options{Models: "step", Groups: []string{"g"}})
	if err != nil {
		t.Fatal(err)
	}
	expectWords(t, describeModels(study),
		"a: score_m2: 1[+][0.8] groups=[n] [0]", "b: score_m1: 1[+][0.6] groups=[s] [0]")
}
