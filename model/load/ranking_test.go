package load

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/modeltest"
)

func loadTyped(t *testing.T, options Options, rankings ...string) (*model.Study, error) {
	inputs, err := RankingInputs(rankings...)
	if err != nil {
		return nil, err
	}
	return New(inputs...).Load(t.Context(), options)
}

// apOfMarks is the mean precision at the positives.
func apOfMarks(marks string) float64 {
	var found, sum float64
	for i, mark := range strings.ReplaceAll(marks, " ", "") {
		if mark == '1' || mark == '+' {
			found++
			sum += found / float64(i+1)
		}
	}
	return sum / found
}

func TestTypedRankingsHaveTheirAPAndNoClaimAboutScores(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rankings := rapid.SliceOfN(rapid.StringMatching(`[01+-][01+ -]{0,30}`), 1, 3).Draw(r, "rankings")
		study, err := loadTyped(t, Options{}, rankings...)
		if err != nil {
			r.Fatal(err)
		}
		e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
		if err != nil {
			r.Fatal(err)
		}
		lackingAClass := 0
		for i, marks := range rankings {
			modeltest.Near(r, "AP", e.Models[i].Of(eval.AveragePrecision), apOfMarks(marks))
			modeltest.Near(r, "Brier score", e.Models[i].Of(eval.Brier), math.NaN())
			if !strings.ContainsAny(marks, "1+") || !strings.ContainsAny(marks, "0-") {
				lackingAClass++
			}
		}
		if len(e.Notes()) != lackingAClass || e.Comparisons != nil {
			r.Fatalf("notes %v, and %d comparisons", e.Notes(), len(e.Comparisons))
		}
	})
}

func FuzzTypedRanking(f *testing.F) {
	for _, marks := range []string{"1010", "+ - − +\n", "0", "10x", "", "\xe2 \x88\x920"} {
		f.Add(marks)
	}
	onlyMarks := regexp.MustCompile(`^[01+-]+$`)
	f.Fuzz(func(t *testing.T, typed string) {
		marks := strings.Join(strings.Fields(strings.ReplaceAll(typed, "−", "-")), "")
		study, err := loadTyped(t, Options{}, typed)
		if (err == nil) != onlyMarks.MatchString(marks) {
			t.Fatalf("%q gives the error %v", typed, err)
		}
		if err != nil {
			return
		}
		e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
		if err != nil || study.Models[0].Rows != len(marks) {
			t.Fatalf("%q has %d rows, %v", typed, study.Models[0].Rows, err)
		}
		modeltest.Near(t, "AP", e.Models[0].Of(eval.AveragePrecision), apOfMarks(marks))
	})
}

func TestTypedRankingsAreNamedApartAndListTheirRows(t *testing.T) {
	study, err := loadTyped(t, Options{Baseline: "01"}, "+ −", "+-", "01")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, data := range study.Models {
		rows, err := data.Source.Fetch(t.Context(), []int{1})
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, data.Name+": "+strings.Join(rows[0], " "))
	}
	if want := "01: 2 1, +-: 2 -, +- (2): 2 -"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatATypedRankingRefuses(t *testing.T) {
	for _, c := range []struct {
		marks   string
		options Options
		want    string
	}{
		{"1 0 x1", Options{}, `"x" at rank 3`},
		{"1\x1b", Options{}, `"\x1b" at rank 2`},
		{" ", Options{}, "no labels"},
		{"10", Options{LowerIsPositive: true}, "--lower-is-positive does not apply"},
		{"10", Options{Positives: []string{"0"}}, "--positive does not apply"},
		{"10", Options{Filter: []string{"rank<2"}}, "no columns to filter by"},
		{"10", Options{Costs: []model.CostColumn{{}}}, "no column of costs"},
	} {
		if _, err := loadTyped(t, c.options, c.marks); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.marks, err, c.want)
		}
	}
}
