package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func TestASliceOpensOnEveryTabAndEscComesBack(t *testing.T) {
	u := start(t, onSample("churn")()).keys("shift+tab")
	u.sees("age>=75", "region=APAC device=android", "time>=2026-05-21", "flags 103 of 650 negatives")
	u.keys("t 0.2 enter down").sees("finds 6 of 72 positives")
	u.keys("enter").sees("region=APAC device=android", "487", "AP 0.134", "finds 6 of 72")
	u.keys("3").sees("APAC").doesNotSee("Europe")
	// The search is not run again, so no command is needed to show it.
	u.send(keyNamed("esc")).sees("▸ region=APAC device=android", "AP 0.621", "score ≥ 0.2")
}

func TestASearchShowsProgressAndCanBeStopped(t *testing.T) {
	u := start(t, onSample("churn")())
	search := u.update(keyNamed("shift+tab"))
	u.sees("Reading the file's other columns", "x stop")
	u.update(keyNamed("x"))
	u.run(search)
	u.sees("The search was stopped").keys("enter").sees("age>=75")
}

func TestSlicesAreExported(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, onSample("churn")()).keys("shift+tab e").sees("These slices").keys("enter enter")
	text, err := os.ReadFile("churn-slices.csv")
	if err != nil || !strings.Contains(string(text), "\nregion=APAC device=android,misses,score,1,487,") {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestARegressionIsListedWhileTheBaselineIsInView(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table := "shop,label,score_old,score_new\n"
	for row := range 1500 {
		label, shop := row%4/3, random.IntN(5)
		older := random.NormFloat64() + 2.5*float64(label) - 1
		newer := older + 0.2*random.NormFloat64()
		if shop == 2 {
			newer -= 2.5 * float64(label)
		}
		table += fmt.Sprintf("s%d,%d,%.4f,%.4f\n", shop, label, older, newer)
	}
	u := start(t, onTable("two.csv", table)()).keys("shift+tab")
	u.sees("shop=s2", "regression", "Here score_new finds", "where score_old finds").doesNotSee("misses")
	u.keys("m").sees("misses", "regression")
	u.keys("M enter").sees("shop=s2", "score_new − score_old")
}

func TestSlicesFollowTheClassInView(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	table := "light,label,cat,dog,fox\n"
	for row := range 1800 {
		light := []string{"day", "dusk", "night"}[random.IntN(3)]
		scores := []float64{random.Float64(), random.Float64(), random.Float64()}
		if row%3 != 1 || light != "night" {
			scores[row%3] += 0.7
		}
		table += fmt.Sprintf("%s,%s,%.4f,%.4f,%.4f\n",
			light, []string{"cat", "dog", "fox"}[row%3], scores[0]/2, scores[1]/2, scores[2]/2)
	}
	u := start(t, onTable("pets.csv", table)()).keys("1 shift+tab").sees("on cat", "Nothing stands out")
	u.keys("]").sees("on dog", "light=night", "misses")
}

func TestASliceOfFalseAlarmsSaysHowItCostsAP(t *testing.T) {
	u := start(t, onSample("fraud")()).keys("6")
	for _, size := range [][2]int{{80, 24}, {140, 45}} {
		u.resize(size[0], size[1]).sees("outranking positives anywhere in the file", "alone hides this.", "overlap")
		u.doesNotSee("0.661")
	}
	start(t, onSample("churn")()).keys("6").seesMatch(`region=APAC device=android +487 +misses`).doesNotSee("hides")
}
