package load

import (
	"errors"
	"testing"

	"scorelens/model/message"
)

func TestAColumnFlagAppliesToTheFilesThatHaveIt(t *testing.T) {
	loader := files{
		"a.csv": "id,sick,old,score;x,1,0,0.9;y,0,1,0.2", "b.csv": "id,target,prob;y,0,0.3;x,1,0.8",
	}.open(t, "a.csv", "b.csv")
	expect(t, loader, Options{Labels: []string{"sick"}},
		"a: 1[+-][0.9 0.2] | b: 1[-+][0.3 0.8] paired=true with=[1 0]")
	_ = expectRefusal(t, loader, Options{Labels: []string{"sick"}, Groups: []string{"absent"}}, `"absent"`)
}

func TestAColumnFlagMayNameItsFile(t *testing.T) {
	const content = "label,s1,s2,old:s1;1,0.9,0.8,0.7;0,0.1,0.2,0.3"
	loader := files{"runs/old.csv": content, "runs/new.csv": content}.open(t, "runs/old.csv", "runs/new.csv")
	for _, name := range []string{"runs/new.csv", "./runs/new.csv", "new.csv", "new"} {
		expect(t, loader, Options{Scores: []string{"old.csv:s1", name + ":s2"}},
			"old: 1[+-][0.9 0.1] | new: 1[+-][0.8 0.2] paired=true")
	}
	expect(t, loader, Options{Scores: []string{"old:s1"}}, "old: 1[+-][0.7 0.3] | new: 1[+-][0.7 0.3] paired=true")
	_ = expectRefusal(t, loader, Options{Scores: []string{"old.csv:s1", "new:s3"}}, "runs/new.csv", `"s3"`)
	_ = expectRefusal(t, loader, Options{Scores: []string{"other:s1"}}, `"other:s1"`)
}

func TestWeightsAndGroupsServeTheFilesThatPair(t *testing.T) {
	const weighted = "b: 1[+-][0.9 0.2] weights=[2 3] groups=[n s] [0 1] rows=[0 1]"
	const borrowing = "a: 1[-+][0.3 0.8] weights=[3 2] groups=[n s] [1 0] rows=[1 2]"
	inputs := files{
		"a.csv": "id,label,score;z,0,0.5;y,0,0.3;x,1,0.8",
		"b.csv": "id,label,score,w,g;x,1,0.9,2,n;y,0,0.2,3,s;z,0,0.1,0,t",
		"c.csv": "id,label,score;u,1,0.6;v,0,0.4",
	}
	options := Options{Weight: "w", Groups: []string{"g"}}
	expect(t, inputs.open(t, "a.csv", "b.csv"), options, borrowing+" | "+weighted+" paired=true with=[1 0]")
	expect(t, inputs.open(t, "b.csv", "a.csv", "c.csv"), options,
		weighted+" | "+borrowing+" paired=true with=[1 0] | c: 1[+-][0.6 0.4]", "different-rows")
}

func TestModelsWithDifferentWeightsDoNotPair(t *testing.T) {
	loader := files{"a.csv": "label,score,w;1,0.9,0.5;0,0.2,1", "b.csv": "label,score,w;1,0.8,1.5;0,0.3,1"}.open(t, ".")
	const first = "a: 1[+-][0.9 0.2] weights=[0.5 1] | b: 1[+-][0.8 0.3] "
	expect(t, loader, Options{Weight: "w"}, first+"weights=[1.5 1]", "different-rows")
	expect(t, loader, Options{Weight: "a:w"}, first+"weights=[0.5 1] paired=true")
}

func TestEachFilesAnswerIsKept(t *testing.T) {
	loader := files{
		"a.csv": "old,sick,score;0,1,0.9;1,0,0.2;1,1,0.3", "b.csv": "male,ill,score;0,1,0.8;1,0,0.3;1,1,0.1",
	}.open(t, "a.csv", "b.csv")
	var options Options
	for _, file := range []string{"a.csv", "b.csv"} {
		question, _ := errors.AsType[*message.Question](expectRefusal(t, loader, options, file, "--label"))
		options = options.With(question.Answers[0])
	}
	expect(t, loader, options, "a: 1[+-+][0.9 0.2 0.3] | b: 1[+-+][0.8 0.3 0.1] paired=true")
}

func TestAFlagThatCannotApplyIsAnError(t *testing.T) {
	const withID, withoutID = "id,label,score;x,1,0.9;y,0,0.2", "label,score;1,0.8;0,0.3"
	_ = expectRefusal(t, one(t, withID), Options{ID: "id"}, "--id id joins nothing", "--truth")
	_ = expectRefusal(t, one(t, withID), Options{ID: "absent"}, `"absent"`)
	_ = expectRefusal(t, one(t, "actual,predicted;1,1;0,1;1,0"), Options{LowerIsPositive: true}, "--lower-is-positive")
	_ = expectRefusal(t, files{"a.csv": withID, "b.csv": withoutID}.open(t, "."), Options{ID: "id"}, "joins nothing")
	_ = expectRefusal(t, files{"s.csv": "score;0.1;0.2", "t.csv": withID}.open(t, "s.csv"),
		Options{Truth: "t.csv", ID: "id"}, "joins nothing")

	const same = "1[+-][0.9 0.2]"
	expect(t, files{"a.csv": withID, "b.csv": withoutID, "c.csv": withID}.open(t, "."), Options{ID: "id"},
		"a: "+same+" | b: 1[+-][0.8 0.3] paired=true | c: "+same+" paired=true")
	expect(t, one(t, withID), Options{ID: None, Unscored: message.UnscoredMiss}, "score: "+same)
}
