package queries_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/message"
)

// lines are the fields of each line of a TREC file.
type lines [][]string

func readLines(t *testing.T, name string) lines {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return splitLines(string(text))
}

func splitLines(text string) (all lines) {
	for line := range strings.Lines(text) {
		all = append(all, strings.Fields(line))
	}
	return all
}

// write gives each line's fields to a format, under a header.
func (l lines) write(header, format string) string {
	for _, fields := range l {
		header += os.Expand(format, func(index string) string { return fields[index[0]-'1'] }) + "\n"
	}
	return header
}

func (l lines) nested(number int) string {
	members := map[string][]string{}
	for _, fields := range l {
		members[fields[0]] = append(members[fields[0]], fmt.Sprintf("%q: %s", fields[2], fields[number]))
	}
	queries := []string{`"unused": {}`}
	for query, items := range members {
		queries = append(queries, fmt.Sprintf("%q: {%s}", query, strings.Join(items, ", ")))
	}
	return "{" + strings.Join(queries, ",\n") + "}"
}

func evaluate(t *testing.T, truth string, o load.Options, point eval.OperatingPoint, runs ...string,
) (*eval.Evaluation, error) {
	t.Chdir(t.TempDir())
	if truth != "" {
		o.Truth = "truth"
		if err := os.WriteFile(o.Truth, []byte(truth), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var inputs []load.Input
	for i, run := range runs {
		inputs = append(inputs, load.Input{Name: fmt.Sprint("run", i+1), Stream: strings.NewReader(run)})
	}
	loader := load.New(inputs...)
	defer loader.Close()
	study, err := loader.Load(t.Context(), o)
	if err != nil {
		return nil, err
	}
	return eval.Evaluate(t.Context(), study, point, true)
}

func mustEvaluate(t *testing.T, truth string, o load.Options, runs ...string) *eval.Evaluation {
	t.Helper()
	e, err := evaluate(t, truth, o, eval.OperatingPoint{}, runs...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func summary(r *eval.Result) []float64 {
	at := r.AtCutoff(5)
	return []float64{
		r.Of(eval.AveragePrecision), r.Of(eval.RPrecision), r.Of(eval.ReciprocalRank), at.Precision, at.Recall,
		r.Of(eval.NDCG), at.NDCG, at.AveragePrecision,
	}
}

func expectNear(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 5.1e-5 }) {
		t.Errorf("got %.4f, want %.4f", got, want)
	}
}

// The values are those of trec_eval 9.0.8 -c. The run has ties, unjudged items and a query that is not
// judged. The judgements have negative grades, a query with no results and one with nothing relevant.
func TestEveryLayoutAgreesWithTrecEval(t *testing.T) {
	run, qrels := readLines(t, "synthetic.run"), readLines(t, "synthetic.qrels")
	trecRun, trecQrels := run.write("", "$1 $2 $3 $4 $5 $6"), qrels.write("", "$1 $2 $3 $4")
	reversed := slices.Clone(run)
	slices.Reverse(reversed)
	for name, c := range map[string]struct {
		run, truth string
		options    load.Options
	}{
		"TREC":          {run: trecRun, truth: trecQrels},
		"in any order":  {run: reversed.write("", "$1\t0\t$3\t1\t  $5\t$6\r"), truth: trecQrels},
		"three columns": {run: trecRun, truth: qrels.write("", "$1\t$3\t$4")},
		"BEIR":          {run: trecRun, truth: qrels.write("query-id\tcorpus-id\tscore\n", "$1\t$3\t$4")},
		"tables": {
			run.write("score,rank,movie_id,user\n", "$5,$4,$3,$1"), qrels.write("rating,user,movie_id\n", "$4,$1,$3"),
			load.Options{Query: "user"},
		},
		"distances": {
			run.write("q,doc,distance\n", "$1,$3,-$5"), trecQrels, load.Options{Query: "q", LowerIsPositive: true},
		},
		"nested JSON": {run.nested(4), qrels.nested(3), load.Options{Query: "1"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.run = strings.ReplaceAll(c.run, "--", "")
			c.options.Unscored = message.UnscoredMiss
			e := mustEvaluate(t, c.truth, c.options, c.run)
			expectNear(t, summary(e.Models[0]), 0.2217, 0.2750, 0.3333, 0.25, 0.2750, 0.2867, 0.2353, 0.1571)
			c.options.Positives = []string{">=2"}
			e = mustEvaluate(t, c.truth, c.options, c.run)
			expectNear(t, summary(e.Models[0]), 0.0312, 0, 0.0625, 0.05, 0.125, 0.2867, 0.2353, 0.0312)
		})
	}
}

func TestRanksListsAndGradesBesideTheScores(t *testing.T) {
	// The relevant items are second and third, and one more is not retrieved.
	const want = (1.0/2 + 2.0/3) / 3
	const qrels = "7 0 20 1\n7 0 30 1\n7 0 40 1\n7 0 10 0\n"
	for name, c := range map[string]struct{ run, truth, query string }{
		"ranks":           {"7\t10\t1\n7\t20\t2\n7\t30\t3\n", qrels, ""},
		"named ranks":     {"qid,pid,rank\n7,30,2\n7,20,1\n7,10,0\n", qrels, "qid"},
		"a list of items": {"user,item,score\n7,10,3\n7,20,2\n7,30,1\n", "user,item\n7,20\n7,30\n7,40\n", "user"},
		"one table":       {"q,clicked,sim\n7,False,0.9\n7,True,0.5\n7,True,0.1\n7,True,\n7,False,\n", "", "q"},
		"pandas' JSON": {
			`{"query": {"0": 7, "1": 7, "2": 7}, "item": {"0": 10, "1": 20, "2": 30}, "score": {"0": 3, "1": 2, "2": 1}}`,
			qrels, "query",
		},
		"numbers as text":             {`{"7": {"10": "3", "20": "2", "30": "1"}}`, qrels, "1"},
		"a word among numbered items": {"7 Q0 x 1 3 a\n7 Q0 20 2 2 a\n7 Q0 30 3 1 a\n", "7 0 y 1\n7 0 20 1\n7 0 30 1\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := mustEvaluate(t, c.truth, load.Options{Query: c.query}, c.run).Models[0]
			losses := r.Losses()
			expectNear(t, []float64{r.Primary(), losses.NotRetrieved, losses.RankedLow}, want, 1.0/3, 2.0/3-want)
		})
	}
}

func TestTiesGoByItemAndTheirRangeIsGiven(t *testing.T) {
	r := mustEvaluate(t, "1 0 b 1\n1 0 a 0\n", load.Options{}, "1 Q0 b 1 5 t\n1 Q0 a 2 5 t\n1 Q0 c 3 5 t\n").Models[0]
	expectNear(t, []float64{r.Primary(), r.Of(eval.LowestAP), r.Of(eval.HighestAP)}, 0.5, 1.0/3, 1)
	if len(r.Notes) != 1 || r.Notes[0].Code != message.CodeTiesMatter {
		t.Errorf("notes: %v", r.Notes)
	}
}

func TestAScoreThresholdGivesMeansOverTheQueries(t *testing.T) {
	const table = "q,label,score\na,1,9\na,0,8\na,1,1\nb,1,7\nb,0,2\nc,1,3\n"
	threshold := 5.0
	e, err := evaluate(t, "", load.Options{Query: "q"}, eval.OperatingPoint{Threshold: &threshold}, table)
	if err != nil {
		t.Fatal(err)
	}
	r := e.Models[0]
	expectNear(t, []float64{r.Of(eval.Precision), r.Of(eval.Recall), r.Counts.TP, r.Counts.FP}, 0.5, 0.5, 2, 1)
	if !math.IsNaN(r.Of(eval.Accuracy)) || !math.IsNaN(r.Of(eval.TrueNegatives)) {
		t.Error("search results have an accuracy")
	}
	atTwo := r.At(r.Classes[0].Ranking, -2)
	expectNear(t, []float64{atTwo.Of(eval.Precision), atTwo.Of(eval.Recall)}, 0.5, 2.5/3)
}

func TestRunsGetAPairedTestOverQueries(t *testing.T) {
	// Each query has one relevant item, so its AP is 1 over that item's rank.
	runWith := func(ranks ...int) (run string) {
		for query, rank := range ranks {
			for place := 1; place <= 5; place++ {
				run += fmt.Sprintf("%d Q0 d%d %d %d t\n", query, place-rank, place, 9-place)
			}
		}
		return run
	}
	const qrels = "0 0 d0 1\n1 0 d0 1\n2 0 d0 1\n3 0 d0 1\n4 0 d0 1\n5 0 d0 1\n"
	c := mustEvaluate(t, qrels, load.Options{}, runWith(2, 4, 1, 5, 2, 1), runWith(1, 1, 2, 4, 1, 1)).Comparisons[0]
	d := c.Of(eval.AveragePrecision)
	// scipy.stats.ttest_rel([1, 1, 1/2, 1/4, 1, 1], [1/2, 1/4, 1, 1/5, 1/2, 1]).confidence_interval()
	expectNear(t, []float64{d.Value, d.Interval.Low, d.Interval.High}, 0.21667, -0.26041, 0.69375)
	wins, losses, ties := c.Record()
	if wins != 4 || losses != 1 || ties != 1 || c.Queries[0].After.Name != "1" || d.Outcome != eval.Unclear {
		t.Errorf("%d wins, %d losses, %d ties, %s; %s moved most", wins, losses, ties, d.Outcome, c.Queries[0].After.Name)
	}
}

func TestBadInputNamesThePlaceAndTheRemedy(t *testing.T) {
	const run, qrels = "1 Q0 a 1 3 t\n1 Q0 b 2 2 t\n2 Q0 a 1 3 t\n", "1 0 a 1\n1 0 b 0\n2 0 b 1\n"
	for _, c := range []struct {
		run, truth string
		options    load.Options
		want       string
	}{
		{run: run + "1 Q0 a 3 1 t\n", truth: qrels, want: `run1, line 4: query "1" lists "a" again, after line 1. Keep one`},
		{run: run, truth: qrels + "2 0 b 0\n", want: `truth, line 4: query "2" lists "b" again, after line 3`},
		{run: run + "2 Q0 b 2\n", truth: qrels, want: "run1, line 4"},
		{run: run + "2 Q0 b 2 nan t\n", truth: qrels, want: `run1, line 4, column "5": the score is missing`},
		{run: run, truth: qrels + "2 0 c high\n", want: `truth, line 4, column "4": "high" is not a grade`},
		{run: qrels, truth: run, want: "Give the run first: truth --truth run1"},
		{run: run, want: "This is a TREC run. Which file holds its judgements?"},
		{run: run, truth: "q1 0 a 1\nq2 0 b 1\n", want: `no query is judged in truth; this file has such as "1"`},
		{run: run, truth: "1 0 A 1\n2 0 B 1\n", want: `no item is judged in truth; this file has such as "a"`},
		{run: run, truth: qrels + "3 0 a 1\n", want: "no results for 1 of the 3 queries"},
		{run, qrels, load.Options{Cutoffs: []string{"0"}}, `--at "0" is not a rank`},
		{run, qrels, load.Options{Positives: []string{"good"}}, `--positive "good" names no grades`},
		{run, qrels, load.Options{Weight: "4"}, "--weight does not apply to search results"},
		{"label,score\n1,0.9\n0,0.2\n", "", load.Options{Cutoffs: []string{"5"}}, "--at does not apply to a single ranking"},
		{"q,doc,score,grade\n1,a,0.9,1\n1,a,0.8,0\n", "", load.Options{Query: "q"}, `lists "a" again`},
		{"q,doc,score\n1,a,0.9\n", "", load.Options{Query: "q"}, "No column is named as a grade"},
		{"q,doc,distance\n1,a,0.9\n", qrels, load.Options{Query: "q"}, "--lower-is-positive --score distance"},
	} {
		_, err := evaluate(t, c.truth, c.options, eval.OperatingPoint{}, c.run)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestQueriesThatTheRunLacksCanBeSkipped(t *testing.T) {
	const run, qrels = "1 Q0 a 1 3 t\n1 Q0 b 2 2 t\n", "1 0 a 1\n2 0 b 1\n"
	for unscored, want := range map[string]float64{message.UnscoredSkip: 1, message.UnscoredMiss: 0.5} {
		e := mustEvaluate(t, qrels, load.Options{Unscored: unscored}, run)
		if notes := e.Notes(); e.Models[0].Primary() != want || len(notes) != 1 || notes[0].Code != message.CodeOneSided {
			t.Errorf("%s: MAP %v, notes %v", unscored, e.Models[0].Primary(), notes)
		}
	}
}
