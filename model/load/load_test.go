package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"scorelens/model"
	"scorelens/model/message"
)

// files maps paths to contents, with ";" for a line end.
type files map[string]string

// open writes the files in a new working folder and returns a loader of some paths.
func (f files) open(t testing.TB, paths ...string) *Loader {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range f {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755),
			os.WriteFile(path, []byte(strings.ReplaceAll(content, ";", "\n")+"\n"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var inputs []Input
	for _, path := range paths {
		inputs = append(inputs, Input{Name: path})
	}
	loader := New(inputs...)
	t.Cleanup(func() { loader.Close() })
	return loader
}

// describe shows what a dataset holds, leaving out what it lacks.
func describe(d *model.Dataset) string {
	text := d.Name + ":"
	for _, class := range d.Classes {
		text += " " + class.Name
		if class.IsPositive != nil {
			text += strings.NewReplacer("true", "+", "false", "-", " ", "").Replace(fmt.Sprint(class.IsPositive))
		}
		if class.Scores != nil {
			text += fmt.Sprint(class.Scores)
		}
		if class.Rows != nil {
			text += fmt.Sprint("@", class.Rows)
		}
		if class.Unranked != nil || class.UnrankedNegatives != nil {
			text += fmt.Sprint("+", class.Unranked, "-", class.UnrankedNegatives)
		}
	}
	groups, clusters := "", ""
	if d.Groups != nil {
		groups = fmt.Sprint(d.Groups.Names, d.Groups.Of)
	}
	if d.Clusters != nil {
		clusters = fmt.Sprint(d.Origin.Cluster, d.Clusters.Of, d.Clusters.Count)
	}
	for _, part := range []struct {
		name  string
		value any
	}{
		{"truth", d.Truth}, {"predictions", d.Predictions}, {"weights", d.Weights}, {"groups", groups},
		{"clusters", clusters}, {"rows", d.SourceRows},
		{"skipped", d.Skipped}, {"paired", d.IsPaired}, {"with", d.BaselineRows}, {"lower", d.LowerIsPositive},
		{"counts", d.AreCounts},
	} {
		if !reflect.ValueOf(part.value).IsZero() {
			text += fmt.Sprint(" ", part.name, "=", part.value)
		}
	}
	return strings.ReplaceAll(text, fmt.Sprint(uint32(model.NoRow)), "-")
}

func describeModels(study *model.Study) string {
	var models []string
	for _, d := range study.Models {
		models = append(models, describe(d))
	}
	return strings.Join(models, " | ")
}

// expect checks the models and note codes, and that the settled options give the same models.
func expect(t *testing.T, loader *Loader, options Options, want string, codes ...string) *model.Study {
	t.Helper()
	study, err := loader.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if got := describeModels(study); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if !slices.EqualFunc(study.Notes, codes, func(note model.Note, code string) bool { return note.Code == code }) {
		t.Errorf("got notes %v, want %v", study.Notes, codes)
	}
	settled := loader.State().Settled
	if again, err := loader.Load(t.Context(), settled); err != nil || describeModels(again) != describeModels(study) {
		t.Errorf("%v does not repeat the load: %v", settled.Args(), err)
	}
	return study
}

func expectRefusal(t *testing.T, loader *Loader, options Options, words ...string) error {
	t.Helper()
	_, err := loader.Load(t.Context(), options)
	_, isError := errors.AsType[*message.Error](err)
	if _, isQuestion := errors.AsType[*message.Question](err); !isError && !isQuestion {
		t.Fatalf("got %v, want an error or a question", err)
	}
	expectWords(t, err.Error(), words...)
	return err
}

func expectWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q lacks %q", text, word)
		}
	}
}

func one(t testing.TB, content string) *Loader { return files{"a.csv": content}.open(t, "a.csv") }

func TestTasks(t *testing.T) {
	for content, want := range map[string]string{
		"label,score;Yes,0.9;no,0.2;YES,0.4": "score: Yes[+-+][0.9 0.2 0.4]",
		"y,p_b,p_c,p_a;c,0.2,0.7,0.1;a,0.3,0.1,0.6;b,0.1,0.4,0.5": "p_*: a[0.1 0.6 0.5] " +
			"b[0.2 0.3 0.1] c[0.7 0.1 0.4] truth=[2 0 1]",
		"actual,predicted;b,a;a,c;b,b":              "predicted: a b c truth=[1 0 1] predictions=[0 2 1]",
		"actual,predicted;1,FALSE;0,TRUE;1,TRUE":    "predicted: 1[+-+][0 1 1]",
		"x,w,w_prob,x_prob;1,1,0.1,0.2;0,1,0.3,0.4": "*_prob: x[+-][0.2 0.4] w[++][0.1 0.3]",
		"label,score_a,score_b;1,0.9,0.1;0,0.2,0.3": "score_a: 1[+-][0.9 0.2] | " +
			"score_b: 1[+-][0.1 0.3] paired=true",
		"row,truth,predicted,prob_кот,prob_пёс;3,пёс,кот,1,0;5,кот,кот,1,0;6,кот,пёс,0,1": "prob_пёс: пёс[+--][0 0 1]",
	} {
		t.Run(content, func(t *testing.T) { expect(t, one(t, content), Options{}, want) })
	}
}

func TestABlankLeavesARowOutOfItsOwnModel(t *testing.T) {
	loader := one(t, "label,score_a,score_b;1,0.9,0.8;1,NA,0.1;,0.5,0.5;0,0.2,;0,0.3,0.4")
	study := expect(t, loader, Options{}, "score_a: 1[+--][0.9 0.2 0.3] rows=[0 3 4] skipped=2 | "+
		"score_b: 1[++-][0.8 0.1 0.4] rows=[0 1 4] skipped=2 paired=true with=[0 - 2]", "skipped-rows")
	expectWords(t, study.Notes[0].Message, "2 rows (1 positive) of score_a", "2 rows (0 positive) of score_b", "line 3")
	expect(t, one(t, "label,score_a,score_b;1,0.9,;0,0.2,;1,,0.3;0,,0.4"), Options{},
		"score_a: 1[+-][0.9 0.2] rows=[0 1] skipped=2 | score_b: 1[+-][0.3 0.4] rows=[2 3] skipped=2",
		"skipped-rows", "different-rows")
	_ = expectRefusal(t, one(t, "label,score;1,;,0.5"), Options{}, "every row")
	expect(t, one(t, "label,score;1,inf;0,-inf;1,1;0,2"), Options{}, "score: 1[+-+-][+Inf -Inf 1 2]")
}

func TestWeightsGroupsAndLowerIsPositive(t *testing.T) {
	loader := one(t, "label,score,w,g;1,0.9,2,10;0,0.8,0,7;0,0.7,3,9;1,0.6,1,10")
	expect(t, loader, Options{Weight: "w", Groups: []string{"g"}},
		"score: 1[+-+][0.9 0.7 0.6] weights=[2 3 1] groups=[9 10] [1 0 1] rows=[0 2 3]")
	expect(t, loader, Options{Count: "3"}, "score: 1[+-+][0.9 0.7 0.6] weights=[2 3 1] rows=[0 2 3] counts=true")
	expect(t, loader, Options{LowerIsPositive: true}, "score: 1[+--+][-0.9 -0.8 -0.7 -0.6] lower=true")
	expect(t, loader, Options{}, "score: 1[+--+][0.9 0.8 0.7 0.6]")
}

func TestOnlyUsedColumnsMustBeSound(t *testing.T) {
	expect(t, one(t, "name,label,score;Zo\xeb,1,0.5;x,0,0.25"), Options{}, "score: 1[+-][0.5 0.25]")
	_ = expectRefusal(t, one(t, "label,score;x,0.5;Zo\xeb,0.25"), Options{Positives: []string{"x"}},
		"line 3", "--encoding")
	_ = expectRefusal(t, one(t, "label,score;1,0.5;0,0.2;0,0.5x"), Options{}, "line 4", "0.5x")
}

func TestTheLastLineCanChangeTheOutcome(t *testing.T) {
	head := "label,score;" + strings.Repeat("0,0.25;1,0.125;", 3000)
	_ = expectRefusal(t, one(t, head+"unsure,0.5"), Options{}, `"unsure" on line 6002`, "--positive")
	var many strings.Builder
	for class := range 25_001 {
		fmt.Fprintf(&many, ";c%d,c0", class)
	}
	_ = expectRefusal(t, one(t, "actual,predicted"+many.String()), Options{}, "25,000")
}

func TestAPipeCanBeAskedAboutAndLoadedAgain(t *testing.T) {
	loader := New(Input{Name: "pipe", Stream: strings.NewReader("label,score\ncat,0.9\ndog,0.2\ndog,0.3\n")})
	defer loader.Close()
	if names, err := loader.Columns(t.Context()); err != nil || !slices.Equal(names, []string{"label", "score"}) {
		t.Errorf("columns: %v, %v", names, err)
	}
	question, _ := errors.AsType[*message.Question](expectRefusal(t, loader, Options{}, "--positive cat   (1 row)"))
	state := loader.State()
	if got := fmt.Sprint(state.File, state.Classes, state.Settled.Args(),
		len(state.Preview.Rows)); got != "pipe[cat dog] [--label label --score score] 3" {
		t.Errorf("state: %s", got)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := loader.Load(t.Context(), state.Settled.With(question.Answers[0])); err != nil ||
				loader.State().Settled.Positives[0] != "cat" {
				t.Errorf("after the answer: %v", err)
			}
		})
	}
	group.Wait()
}

func TestACancelledLoadSpoilsNothing(t *testing.T) {
	loader := one(t, "label,score;1,0.9;0,0.2")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := loader.Load(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, loader, Options{}, "score: 1[+-][0.9 0.2]")
}

func TestOptionsGiveEveryAnswer(t *testing.T) {
	var options Options
	var want []string
	const flags = "truth label score pred positive id weight count group format delimiter decimal encoding sheet"
	for flag := range strings.FieldsSeq(flags) {
		options = options.With(message.Answer{Flag: flag, Value: "a " + flag})
		want = append(want, "--"+flag+"=a "+flag)
	}
	var got []string
	for pair := range slices.Chunk(options.Args(), 2) {
		got = append(got, strings.Join(pair, "="))
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %v", got)
	}
}

// BenchmarkLoadAgain times all that load adds to reading, on a million rows.
func BenchmarkLoadAgain(b *testing.B) {
	loader := one(b, "label,score;"+strings.Repeat("0,0.25;1,0.75;1,0.125;0,0.5;", 250_000))
	for b.Loop() {
		if _, err := loader.Load(b.Context(), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAJSONKeyThatAppearsLateGetsItsRole(t *testing.T) {
	early := strings.Repeat(`{"label":1,"score":0.9,"text":"`+strings.Repeat("x", 500)+`"};`, 2500)
	lines := files{"s.jsonl": early + `{"label":1,"score":0.8,"truth":0,"other":0.1};` +
		`{"label":0,"score":0.3,"truth":1,"other":0.7}`}
	expect(t, lines.open(t, "s.jsonl"), Options{}, "score: 1[-+][0.8 0.3] rows=[2500 2501] skipped=2500", "skipped-rows")
	expect(t, lines.open(t, "s.jsonl"), Options{Labels: []string{"label"}, Scores: []string{"other"}},
		"other: 1[+-][0.1 0.7] rows=[2500 2501] skipped=2500", "skipped-rows")
	_ = expectRefusal(t, lines.open(t, "s.jsonl"), Options{Scores: []string{"absent"}}, "truth, other")
}

func TestTheAnswerThatLowerIsPositive(t *testing.T) {
	loader := files{"s.csv": "label,distance;1,0.5;0,2.5"}.open(t, "s.csv")
	question, _ := errors.AsType[*message.Question](expectRefusal(t, loader, Options{},
		"--lower-is-positive --score distance"))
	expect(t, loader, Options{}.With(question.Answers[0]), "distance: 1[+-][-0.5 -2.5] lower=true")
}

func TestAListOfBooleansIsAMultilabelTruth(t *testing.T) {
	loader := files{"s.jsonl": `{"truth":[true,true],"p":[0.1,0.2]};{"truth":[false,true],"p":[0.3,0.4]}`}.open(t,
		"s.jsonl")
	expect(t, loader, Options{}, "p: 0[+-][0.1 0.3] 1[++][0.2 0.4]")
}

func TestClassesNamedLikeOtherThings(t *testing.T) {
	for text, want := range map[string]string{
		"truth,loss;loss,0.9;win,0.2":            "loss: loss[+-][0.9 0.2]",
		"truth,p_error;error,0.9;ok,0.2":         "p_error: error[+-][0.9 0.2]",
		",label,p;0,0,0.2;1,1,0.9;2,0,0.1":       "p: 1[-+-][0.2 0.9 0.1]",
		"truth,pred;none,mild;mild,bad;bad,none": "pred: bad mild none truth=[2 1 0] predictions=[1 0 2]",
	} {
		expect(t, files{"s.csv": text}.open(t, "s.csv"), Options{}, want)
	}
}

func TestGroupingLeavesNoRowOut(t *testing.T) {
	loader := files{"p.csv": "label,score,g;1,0.9,a;1,0.2,;0,0.1,NA"}.open(t, "p.csv")
	expect(t, loader, Options{Groups: []string{"g"}}, "score: 1[++-][0.9 0.2 0.1] groups=[(empty) NA a] [2 0 1]")
}

func TestOriginListsColumnsInTheOrderOfClasses(t *testing.T) {
	for csv, want := range map[string]string{
		"truth,p_dog,p_ant,p_cat;ant,0.1,0.8,0.1;cat,0.2,0.1,0.7;dog,0.6,0.3,0.1": "[truth] [p_ant p_cat p_dog]",
		"true_rock,true_pop,prob_pop,prob_rock;1,1,0.8,0.7;0,0,0.2,0.1;1,0,0.4,0.6": "[true_rock true_pop] " +
			"[prob_rock prob_pop]",
	} {
		study, err := files{"p.csv": csv}.open(t, "p.csv").Load(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if origin := study.Models[0].Origin; fmt.Sprint(origin.Labels, origin.Scores) != want {
			t.Errorf("got %v %v, want %s", origin.Labels, origin.Scores, want)
		}
	}
}

func TestFilesSortedByScoreDoNotPairByOrder(t *testing.T) {
	sorted := "truth,score"
	for i := range 40 {
		sorted += fmt.Sprintf(";%d,0.%d", i/20, 20+i%20)
	}
	study, err := files{"a.csv": sorted, "b.csv": sorted}.open(t, "a.csv", "b.csv").Load(t.Context(), Options{})
	if err != nil || study.Models[1].IsPaired || study.Notes[0].Code != "different-rows" {
		t.Errorf("got %+v, %v", study, err)
	}
}

func TestAnotherScoresOutcomeIsNoScore(t *testing.T) {
	csv := "home_prob,home_outcome,away_prob_outcome"
	for i := range 40 {
		csv += fmt.Sprintf(";0.%d,%d,%d", 11+i, i%2, 1-i%2)
	}
	study, err := files{"p.csv": csv}.open(t, "p.csv").Load(t.Context(), Options{Labels: []string{"home_outcome"}})
	if err != nil || len(study.Models) != 1 || study.Models[0].Name != "home_prob" {
		t.Errorf("got %+v, %v", study, err)
	}
}

func TestEachInputMayHaveItsOwnOptions(t *testing.T) {
	files{"a.csv": "sick,old,score;1,0,0.9;0,1,0.2", "b.csv": "ill,old,distance;1,0,3;0,1,8"}.open(t)
	own := Options{Labels: []string{"ill"}, Scores: []string{"distance"}, LowerIsPositive: true}
	loader := New(Input{Name: "a.csv"}, Input{Name: "b.csv", Options: own})
	defer loader.Close()
	expect(t, loader, Options{Labels: []string{"sick"}}, "a: 1[+-][0.9 0.2] | b: 1[+-][-3 -8] paired=true lower=true")
}
