package ui

import (
	"strings"
	"testing"

	"scorelens/model/eval"
)

func TestSliderSaysWhereTheThresholdCameFrom(t *testing.T) {
	const tuned = "(tuned on these rows, so it flatters)"
	u := start(t, Options{Inputs: sample("two-models")}).sees("score ≥ 0.5 (the default)")
	u.keys("b enter").sees(tuned).keys("m").sees(tuned)
	u.keys("left").sees("(set by you)").keys("r").sees("(the default)")
	u.keys("t 0.3 enter").sees("score ≥ 0.3 (set by you)")
	u.keys("t top=9 enter").sees("(picked on these rows)")
	u.resize(140, 45).keys("t mcc enter").sees("(tuned for mcc on these same rows, so it flatters)")

	start(t, Options{Inputs: stream("sizes.csv", "label,score\n1,9\n0,8\n1,7\n0,1\n")}).sees(tuned)
	start(t, Options{Inputs: sample("twenty"), OperatingPoint: eval.OperatingPoint{Threshold: new(0.3)}}).sees("(given)")
}

func TestPrevalenceIsSetAndClearedInPlace(t *testing.T) {
	for _, tab := range strings.Fields("1 2 3 4 5 6") {
		u := start(t, onGroups()).resize(140, 45).keys("m t 0.3 enter " + tab)
		before := u.screen()
		u.keys("p 1% enter").sees("PREVALENCE 1%", "score ≥ 0.3 ", "score_new: At 1% prevalence")
		// Nothing that was computed before is left on the tab.
		options := onGroups()
		options.Prevalence = 0.01
		if want := start(t, options).resize(140, 45).keys("m t 0.3 enter " + tab).screen(); u.screen() != want {
			t.Errorf("tab %s:\n%s\nwant\n%s", tab, u.screen(), want)
		}
		if after := u.keys("p enter").screen(); after != before {
			t.Errorf("tab %s:\n%s\nwant\n%s", tab, after, before)
		}
	}
}

func TestPrevalenceKeepsAPickedThresholdUntilReset(t *testing.T) {
	point, _ := eval.ParseOperatingPoint("f1")
	u := start(t, Options{Inputs: sample("twenty"), OperatingPoint: point})
	s := u.explorer.Session()
	picked := s.Threshold()
	u.keys("p 0.001 enter").sees("tuned")
	if s.Threshold() != picked {
		t.Errorf("the threshold moved from %g to %g", picked, s.Threshold())
	}
	u.keys("r")
	if s.Threshold() <= picked {
		t.Errorf("the rule gives %g for rarer positives, and %g for the file", s.Threshold(), picked)
	}
}

func TestPrevalenceOfALargeFileIsAJob(t *testing.T) {
	u := startLarge(t).keys("5 enter p 2%")
	group := u.explorer.Session().View.Group
	job := u.update(keyNamed("enter"))
	u.doesNotSee("PREVALENCE").keys("t 0.9 enter").run(job)
	u.sees("PREVALENCE 2%", "only site="+group, "score ≥ 0.9 ")
}

func TestPrevalenceThatCannotApplyIsExplained(t *testing.T) {
	start(t, Options{Inputs: sample("twenty")}).keys("p 5 enter").sees("is not a share")
	start(t, Options{Inputs: sample("twenty")}).keys("2 f p").sees("drops")
	start(t, Options{Inputs: sample("iris")}).keys("p").sees("Press c to choose one")
	start(t, Options{Inputs: sample("iris"), Prevalence: 0.1}).sees("one positive class")
	start(t, Options{Inputs: stream("none.csv", "label,score\n0,0.9\n0,0.2\n")}).keys("p 0.1 enter").
		sees("no row is positive").keys("esc").doesNotSee("PREVALENCE")
}
