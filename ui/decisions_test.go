package ui

import (
	"context"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
)

const payments = "label,score,Amount,city\n1,0.9,10,Oslo\n0,0.85,7,Lima\n1,0.8,20,Oslo\n" +
	"0,0.6,7,Oslo\n1,0.5,100,Lima\n0,0.1,,Lima\n"

// pickedOn opens the payments at the threshold that a rule picks on other rows.
func pickedOn(ruleText string) func() Options {
	const validation = "label,score,Amount\n1,0.95,40\n1,0.7,30\n0,0.4,5\n1,0.3,2\n0,0.2,5\n"
	return func() Options {
		ctx := context.Background()
		point, err := eval.ParseOperatingPoint(ruleText)
		if err != nil {
			panic(err)
		}
		loader := load.New(stream("val.csv", validation)...)
		defer loader.Close()
		study, err := loader.Load(ctx, load.Options{Costs: point.CostColumns()})
		if err != nil {
			panic(err)
		}
		point.PickOn, err = eval.NewPickOn(ctx, "val.csv", study, point.Rule)
		if err != nil {
			panic(err)
		}
		return Options{Inputs: stream("payments.csv", payments), OperatingPoint: point}
	}
}

func init() {
	scenes = append(scenes,
		scene{"picked-on", pickedOn("precision=0.9"), "", "Within the interval"},
		scene{"costs", onSample("churn"), "t cost=5:spend enter", "0.0"})
}

func TestAPromiseOutlastsFiltersAndMoves(t *testing.T) {
	u := start(t, pickedOn("precision=0.9")())
	u.sees("score ≥ 0.7 (picked on val.csv)", "Within the interval: precision 0.667", "○ promised ● here")
	u.keys("/ city=Oslo enter").sees("score ≥ 0.7 (picked on val.csv)", "Held: precision 1.000")
	u.keys("t 0.55 enter").sees("○ val.csv: precision 1.000, recall 0.667 at score ≥ 0.7").doesNotSee("Held")
	u.keys("r").sees("Held: precision 1.000")
}

func TestTypedCostsFollowTheThresholdAndTheFilter(t *testing.T) {
	u := start(t, onTable("payments.csv", payments)()).doesNotSee("Cost vs threshold")
	u.keys("t cost=5:Amount enter").sees("cost=5:Amount", "score ≥ 0.5 ")
	u.seesMatch(`caught +130 `).seesMatch(`missed \+ review +10 `)
	u.keys("t 0.8 enter").seesMatch(`missed +100 `).seesMatch(`missed \+ review +105 `).seesMatch(`least cost +10 `)
	u.keys("/ city=Oslo enter").seesMatch(`caught +30 `).seesMatch(`least cost +0 `)
}

func TestATypedColumnThatLacksACostNamesItsLine(t *testing.T) {
	u := start(t, onTable("payments.csv", payments)())
	u.keys("t cost=Amount:5 enter").sees("line 7").keys("esc").doesNotSee("Cost vs threshold")
}

func TestAnAddedRowHasNoCost(t *testing.T) {
	start(t, pickedOn("cost=5:Amount")()).sees("Cost vs threshold").keys("2 + 1").sees("has no cost")
}

func TestTheAmountsStayOnAShortScreen(t *testing.T) {
	u := start(t, pickedOn("cost=5:Amount")()).keys("/ city=Oslo enter")
	for _, height := range []int{24, 21, 19} {
		u.resize(80, height).sees("caught", "review of false alarms", "cost: missed + review", "TP")
	}
}

func TestAReportsCommandKeepsAThresholdThatWasPickedBeforeAFilter(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, pickedOn("precision=0.9")())
	mustContain(t, u.exportAs(t, "Report for a pull request", "a.md"), "--pick precision=0.9 --pick-on val.csv\n")
	u.keys("/ city=Oslo enter")
	mustContain(t, u.exportAs(t, "Report for a pull request", "b.md"),
		"**Held**", "--where city=Oslo --threshold-for score=0.7\n", "does not repeat the promise")
}
