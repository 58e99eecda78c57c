package load

import (
	"slices"
	"testing"

	"scorelens/model/message"
)

func unscored(value string) Options { return Options{Truth: "t.csv", Unscored: value} }

func TestLabelsWithoutScores(t *testing.T) {
	loader := files{"s.csv": "id,score;c,0.3;a,0.9;f,", "t.csv": "id,label,g;a,1,x;b,1,y;c,0,x;d,0,y;e,,z;f,1,x"}.open(t,
		"s.csv")
	_ = expectRefusal(t, loader, withTruth, "2 of the 6 rows", "--unscored skip", "--unscored miss")
	_ = expectRefusal(t, loader, unscored("drop"), `"drop"`, "skip", "miss")
	expect(t, loader, unscored("skip"), "score: 1[-+][0.3 0.9] rows=[0 1] skipped=3", "skipped-rows")

	options := unscored("miss")
	options.Groups = []string{"g"}
	study := expect(t, loader, options,
		"score: 1[-+][0.3 0.9]@[0 1]+[2 3]-[4] groups=[x y] [0 0 0 1 1] rows=[0 1 2]", "unscored-rows")
	expectWords(t, study.Notes[0].Message, "3 rows (2 positive)")
	data := study.Models[0]
	cells, err := data.Source.Fetch(t.Context(), []int{data.SourceRow(1)})
	if err != nil || !slices.Equal(slices.Concat(cells...), []string{"a", "0.9"}) || data.Line(4) != 0 {
		t.Errorf("got %q, %v", cells, err)
	}
}

func TestRowsThatWouldNotCountNeedNoScore(t *testing.T) {
	loader := files{"s.csv": "id,score;b,0.3;a,0.9", "t.csv": "id,label,w;a,1,2;b,0,3;c,,1;d,1,0"}.open(t, "s.csv")
	expect(t, loader, Options{Truth: "t.csv", Weight: "w"}, "score: 1[-+][0.3 0.9] weights=[3 2]")
}

func TestARowIndexDoesNotSayWhichLabelsLackScores(t *testing.T) {
	loader := files{"s.csv": ",score;0,0.3;1,0.9;2,0.5", "t.csv": "id,label;0,1;1,0;2,1;3,0"}.open(t, "s.csv")
	_ = expectRefusal(t, loader, unscored("skip"), "3 rows", "has 4")
}

func TestMissingNeedsWeightsAndOneClassAgainstTheRest(t *testing.T) {
	loader := files{"s.csv": "id,score,sample_weight;a,0.9,2;b,0.3,1", "t.csv": "id,label;a,1;b,0;c,1"}.open(t, "s.csv")
	_ = expectRefusal(t, loader, unscored("miss"), "sample_weight", "--unscored skip")

	loader = files{"s.csv": "id,pred;1,a;2,b;4,c", "t.csv": "id,label;1,a;2,c;3,b;4,b"}.open(t, "s.csv")
	_ = expectRefusal(t, loader, unscored("miss"), "multiclass", "--positive")
	expect(t, loader, unscored("skip"), "pred: a b c truth=[0 2 1] predictions=[0 1 2] rows=[0 1 2] skipped=1",
		"skipped-rows")
}

func TestModelsThatMissDifferentRowsPairOnAllOfThem(t *testing.T) {
	loader := files{
		"a.csv": "id,score;x,0.9;y,0.1", "b.csv": "id,score;z,0.8;y,0.2", "t.csv": "id,label;x,1;y,0;z,1",
	}.open(t, ".")
	expect(t, loader, unscored("miss"), "a: 1[+-][0.9 0.1]@[0 1]+[2]-[] rows=[0 1] | "+
		"b: 1[+-][0.8 0.2]@[0 1]+[2]-[] rows=[0 1] paired=true with=[2 1 0]", "unscored-rows", "unscored-rows")
}

func TestABlankLeavesARowOutOfItsOwnClass(t *testing.T) {
	loader := one(t, "true_a,true_b,prob_a,prob_b;,,0.5,0.5;1,1,0.9,0.8;,0,0.7,0.2;0,1,0.1,")
	study := expect(t, loader, Options{}, "prob_*: a[+-][0.9 0.1]@[0 2] b[+-][0.8 0.2]@[0 1] rows=[1 2 3] skipped=1",
		"skipped-rows", "skipped-rows")
	expectWords(t, study.Notes[1].Message, "Some classes", "2 rows", "line 4")
	expect(t, loader, Options{Unscored: message.UnscoredMiss},
		"prob_*: a[+-][0.9 0.1]@[0 2] b[+-][0.8 0.2]@[0 1]+[2]-[] rows=[1 2 3] skipped=1",
		"skipped-rows", "skipped-rows", "unscored-rows")
}
