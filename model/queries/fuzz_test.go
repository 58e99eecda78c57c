package queries_test

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/message"
)

// plainRun and plainQrels match the files that [meanAP] can read.
var (
	plainRun   = regexp.MustCompile(`^(\w+ Q0 \w+ \d+ -?\d{1,3}(\.\d{1,3})? \w+\n)+$`)
	plainQrels = regexp.MustCompile(`^(\w+ 0 \w+ -?\d\n)+$`)
)

func FuzzTREC(f *testing.F) {
	const run = "q1 Q0 a 1 0.9 r\nq1 Q0 b 2 0.5 r\nq1 Q0 c 3 0.5 r\nq2 Q0 a 1 -2 r\n"
	f.Add(run, "q1 0 a 0\nq1 0 b 2\nq1 0 z 1\nq2 0 a 1\nq3 0 a -1\n")
	f.Add("1\tQ0\t7\t0\t1e3\tr\r\n1\tQ0\t8\t1\t-inf\tr\r\n", "query-id\tcorpus-id\tscore\n1\t8\t1\n")
	f.Fuzz(func(t *testing.T, run, qrels string) {
		truth := load.Input{Name: "qrels", Stream: strings.NewReader(qrels)}
		loader := load.New(load.Input{Name: "run", Stream: strings.NewReader(run), Truth: &truth})
		defer loader.Close()
		study, err := loader.Load(t.Context(), load.Options{Unscored: message.UnscoredMiss})
		if err != nil {
			_, isError := errors.AsType[*message.Error](err)
			_, isQuestion := errors.AsType[*message.Question](err)
			if !isError && !isQuestion {
				t.Fatalf("the error is not written for users: %v", err)
			}
			return
		}
		e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
		if err != nil || study.Models[0].Task != model.Retrieval {
			return
		}
		for i, value := range summary(e.Models[0]) {
			if !(value >= 0 && value <= 1+1e-9) {
				t.Fatalf("metric %d is %v", i, value)
			}
		}
		if plainRun.MatchString(run) && plainQrels.MatchString(qrels) {
			if got, want := e.Models[0].Of(eval.AveragePrecision), meanAP(run, qrels); math.Abs(got-want) > 1e-9 {
				t.Fatalf("MAP is %v, want %v", got, want)
			}
		}
	})
}

// meanAP is over the judged queries. As in trec_eval, the later name comes first among equal scores.
func meanAP(run, qrels string) float64 {
	relevant := map[string][]string{}
	for _, fields := range splitLines(qrels) {
		items := relevant[fields[0]]
		if grade, _ := strconv.Atoi(fields[3]); grade >= 1 {
			items = append(items, fields[2])
		}
		relevant[fields[0]] = items
	}
	score := func(fields []string) float64 {
		value, _ := strconv.ParseFloat(fields[4], 64)
		return value
	}
	results := splitLines(run)
	slices.SortFunc(results, func(a, b []string) int {
		return cmp.Or(cmp.Compare(score(b), score(a)), cmp.Compare(b[2], a[2]))
	})
	sum, rank, found := 0.0, map[string]float64{}, map[string]float64{}
	for _, fields := range results {
		query := fields[0]
		rank[query]++
		if slices.Contains(relevant[query], fields[2]) {
			found[query]++
			sum += found[query] / rank[query] / float64(len(relevant[query]))
		}
	}
	return sum / float64(len(relevant))
}
