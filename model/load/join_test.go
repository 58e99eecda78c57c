package load

import (
	"strings"
	"testing"
)

var withTruth = Options{Truth: "t.csv"}

func TestTruthFileJoins(t *testing.T) {
	const joined = "score: 1[--+][0.3 0.2 0.1]"
	for name, c := range map[string]struct{ scores, truth string }{
		"shared id":           {"id,score;c,0.3;b,0.2;a,0.1", "id,label;a,1;b,0;c,0"},
		"ids named apart":     {"file,score;c,0.3;b,0.2;a,0.1", "image,label;a,1;b,0;c,0"},
		"id before a counter": {"id,name,score;0,c,0.3;1,b,0.2;2,a,0.1", "id,name,label;0,a,1;1,b,0;2,c,0"},
		"ids are text":        {"id,score;7,0.3;07,0.2;007,0.1", "id,label;007,1;07,0;7,0"},
		"combined id":         {"user_id,day,score;b,1,0.3;a,2,0.2;a,1,0.1", "user_id,day,label;a,1,1;a,2,0;b,1,0"},
		"label beside scores": {"id,label,score;c,1,0.3;b,0,0.2;a,0,0.1", "id,label;a,1;b,0;c,0"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, files{"s.csv": c.scores, "t.csv": c.truth}.open(t, "s.csv"), withTruth, joined)
		})
	}
}

func TestTruthFileByOrder(t *testing.T) {
	for scores, truth := range map[string]string{
		"score;0.3;0.2;0.1":                "label;0;0;1",
		"model_id,score;m,0.3;m,0.2;m,0.1": "id,label;a,0;b,0;c,1",
		"idx,score;0,0.3;1,0.2;2,0.1":      "id,label;a,0;b,0;c,1",
		"fold,score;1,0.3;1,0.2;2,0.1":     "fold,label;1,0;1,0;2,1",
		",score;0,0.3;1,0.2;2,0.1":         ",label;17,0;2,0;40,1",
	} {
		expect(t, files{"s.csv": scores, "t.csv": truth}.open(t, "s.csv"), withTruth, "score: 1[--+][0.3 0.2 0.1]",
			"joined-by-order")
	}
	loader := files{"s.csv": "score;0.3;0.2"}.open(t, "s.csv")
	loader.Stdin = strings.NewReader("label\n1\n0\n")
	expect(t, loader, Options{Truth: "-"}, "score: 1[+-][0.3 0.2]", "joined-by-order")
}

func TestTruthFileRefusals(t *testing.T) {
	for scores, words := range map[string][]string{
		"id,score;a,0.1;b,0.2;a,0.3":                   {"s.csv, line 4", `"a" is also on line 2`},
		"id,score;a,0.1;b,0.2;d,0.3":                   {"s.csv, line 4", `"d" is not in t.csv`},
		"id,score;a,0.1;c,0.2":                         {`"b", on line 3`, "--unscored skip", "--unscored miss"},
		"key,score;b,0.1;a,0.2;d,0.3":                  {`"d" is not in t.csv`},
		"image_id,score;b.png,0.1;a.png,0.2;c.png,0.3": {`"b.png" is not in t.csv`, "--id none"},
		"score;0.1;0.2":                                {"2 rows", "has 3"},
		"id,score;a,0.1;b,0.2;c,0.3;d,0.4":             {`"d"`, "--id none"},
	} {
		_ = expectRefusal(t, files{"s.csv": scores, "t.csv": "id,label;a,1;b,0;c,0"}.open(t, "s.csv"), withTruth, words...)
	}
}

func TestADefaultIndexAgainstShuffledIDsIsAQuestion(t *testing.T) {
	loader := files{"s.csv": ",score;0,0.3;1,0.2;2,0.1", "t.csv": "id,label;2,1;0,0;1,0"}.open(t, "s.csv")
	_ = expectRefusal(t, loader, withTruth, "--id none", "--id id")
	expect(t, loader, Options{Truth: "t.csv", ID: "id"}, "score: 1[--+][0.3 0.2 0.1]")
	expect(t, loader, Options{Truth: "t.csv", ID: None}, "score: 1[+--][0.3 0.2 0.1]", "joined-by-order")
}

func TestTheTruthFileMayHoldGapsWeightsAndGroups(t *testing.T) {
	loader := files{"s.csv": "id,target;c,0.3;b,0.2;a,0.1", "t.csv": "id,target,w,g;a,1,2,x;b,,3,y;c,0,4,z"}.open(t,
		"s.csv")
	expect(t, loader, Options{Truth: "t.csv", Weight: "w", Groups: []string{"g"}},
		"target: 1[-+][0.3 0.1] weights=[4 2] groups=[x z] [1 0] rows=[0 2] skipped=1", "skipped-rows")
}

func TestAFeatureInTheTruthFileIsNoSecondClass(t *testing.T) {
	for _, scores := range []string{"p0,p1;0.2,0.8;0.6,0.4", "prediction,probability;1,0.8;0,0.4",
		"score_old,score_new;0.3,0.8;0.1,0.4"} {
		loader := files{"s.csv": scores + ";1,0", "t.csv": "survived,female;1,1;0,0;0,1"}.open(t, "s.csv")
		_ = expectRefusal(t, loader, withTruth, "--label survived", "--label female")
	}
	loader := files{"s.csv": "0.1,0.2;0.3,0.4", "t.csv": "rock,pop;1,1;0,1"}.open(t, "s.csv")
	expect(t, loader, withTruth, "scores: rock[+-][0.1 0.3] pop[++][0.2 0.4]", "paired-by-position", "joined-by-order")
}

func TestModelsPair(t *testing.T) {
	const first = "a: 1[+--][0.1 0.2 0.3] | b: "
	for second, want := range map[string]string{
		"id,label,score;z,0,0.6;x,1,0.4;y,0,0.5": "1[-+-][0.6 0.4 0.5] paired=true with=[2 0 1]",
		"label,score;yes,0.4;no,0.5;no,0.6":      "yes[+--][0.4 0.5 0.6] paired=true",
		"label,score;0,0.4;1,0.5;0,0.6":          "1[-+-][0.4 0.5 0.6]",
		"id,label,score;x,1,0.4;y,0,0.5;w,0,0.6": "1[+--][0.4 0.5 0.6] paired=true with=[0 1 -]",
		"id,label,score;x,1,0.4;v,0,0.5;w,0,0.6": "1[+--][0.4 0.5 0.6]",
		"id,label,score;x,0,0.4;y,1,0.5":         "1[-+][0.4 0.5]",
		"label,score;1,0.4;0,0.5":                "1[+-][0.4 0.5]",
	} {
		var codes []string
		if !strings.Contains(want, "paired") {
			codes = []string{"different-rows"}
		}
		loader := files{"a.csv": "id,label,score;x,1,0.1;y,0,0.2;z,0,0.3", "b.csv": second}.open(t, "a.csv", "b.csv")
		expect(t, loader, Options{}, first+want, codes...)
	}
}

func TestModelsPairOnTheRowsUsed(t *testing.T) {
	loader := files{
		"a.csv": "id,score;x,0.1;y,0.2;z,0.3", "b.csv": "id,score;z,0.6;y,0.5;x,0.4", "t.csv": "id,label;y,;x,1;z,0",
	}.open(t, ".")
	expect(t, loader, withTruth, "a: 1[+-][0.1 0.3] rows=[0 2] skipped=1 | "+
		"b: 1[-+][0.6 0.4] rows=[0 2] skipped=1 paired=true with=[1 0]", "skipped-rows")

	loader = files{"a.csv": "label,score;1,0.1;0,;0,0.3", "b.csv": "label,score;1,0.4;0,0.5;0,"}.open(t, ".")
	expect(t, loader, Options{}, "a: 1[+-][0.1 0.3] rows=[0 2] skipped=1 | "+
		"b: 1[+-][0.4 0.5] rows=[0 1] skipped=1 paired=true with=[0 -]", "skipped-rows", "skipped-rows")

	loader = files{
		"a.csv": "query_id,label,score;q,1,0.1;q,0,0.2", "b.csv": "query_id,label,score;q,1,0.3;q,0,0.4",
	}.open(t, ".")
	expect(t, loader, Options{}, "a: 1[+-][0.1 0.2] | b: 1[+-][0.3 0.4] paired=true")
}

func TestFilesKeepOnePositiveClassAndOneTask(t *testing.T) {
	const header = "truth,p_cat,p_dog;"
	loader := files{"a.csv": header + "cat,1,0;dog,0,1;dog,1,0", "b.csv": header + "cat,1,0;cat,0,1;dog,1,0"}.open(t, ".")
	expect(t, loader, Options{}, "a: cat[+--][1 0 1] | b: cat[++-][1 0 1]", "different-rows")

	loader = files{"a.csv": "label,score;1,0.5;0,0.1", "b.csv": "actual,predicted;a,b;b,c"}.open(t, ".")
	_ = expectRefusal(t, loader, Options{}, "b.csv", "multiclass")
}

func TestPartsAreOneTable(t *testing.T) {
	const a, b = "label,score;1,0.1", "label,score;0,0.2"
	const whole = "score: 1[+-][0.1 0.2]"
	expect(t, files{"out/part-00000-x.csv": a, "out/part-00001-y.csv": b, "out/_SUCCESS": "", "out/.crc": ""}.open(t,
		"out"), Options{}, whole)
	expect(t, files{"data_2.csv": a, "data_10.csv": b}.open(t, "data_10.csv", "data_2.csv"), Options{}, whole)
	expect(t, files{"test-00000-of-00002.csv": a, "test-00001-of-00002.csv": b}.open(t, "."), Options{}, whole)
	expect(t, files{"new/part-0.csv": a, "new/part-1.csv": b, "old/part-0.csv": a, "old/part-1.csv": b}.open(t, "."),
		Options{},
		"new: 1[+-][0.1 0.2] | old: 1[+-][0.1 0.2] paired=true")
	expect(t, files{"x/p.csv": a, "y/p.csv": a}.open(t, "x/p.csv", "y/p.csv"), Options{},
		"x: 1[+][0.1] | y: 1[+][0.1] paired=true")
	_ = expectRefusal(t, files{"out/_SUCCESS": ""}.open(t, "out"), Options{}, "no files")
}
