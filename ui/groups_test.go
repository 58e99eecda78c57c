package ui

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/load"
)

func init() {
	scenes = append(scenes,
		scene{"group-chooser", onSample("churn"), "5", "60 days"},
		scene{"timeline", onSample("churn"), "5 down enter", "9 weeks"})
}

func TestTheChooserMakesCrossesAndRemovesGroups(t *testing.T) {
	u := start(t, onSample("churn")()).keys("5").sees("Group the rows by", "region   4 groups").doesNotSee("id  ")
	u.clickOn("age      4 ranges").keys("- -").sees("age:2", "2 ranges").keys("-").sees("age:2")
	u.keys("enter").sees("2 ranges by age", "AP 0.621")
	u.keys("a").clickOn("region ").keys("x").sees("Cross region with").keys("esc").sees("Group the rows by")
	u.keys("esc").sees("2 ranges by age")
	u.keys("a").clickOn("region ").keys("x").clickOn("device ").sees("12 groups", "APAC / android")
	u.keys("enter").sees("12 groups by region and device", "▸ ▼ APAC / android", "AP 0.621")
	u.keys("a G").sees("All the rows stay together.").keys("enter").sees("Group the rows by").doesNotSee("(none)")
}

func TestTheTimelineMarksAChangeAndFollowsTheThreshold(t *testing.T) {
	u := start(t, onSample("churn")()).keys("5 down enter")
	u.sees("! From 2026-05-18 the positives score lower", "values for 2026-03-30", "0.514")
	u.keys("G").sees("values for 2026-05-25", "0.343", "0.180")
	u.keys("t 0 enter").sees("! From 2026-05-18", "0.343", "1.000").doesNotSee("0.180")
	u.keys("v").sees("▸ ▼ 2026-05-25").keys("v enter").sees("only 2026-05-25")
	u.keys("esc /").types("time<2026-05-18").keys("enter 5").sees("7 weeks", "No lasting change").doesNotSee("! From")
}

func TestASmallTerminalShowsPrecisionAndSaysWhatAGapMeans(t *testing.T) {
	u := start(t, Options{Inputs: sample("churn"), LoadOptions: load.Options{Groups: []string{"region"}}}).keys("5")
	u.sees("Precision  Recall    FPR", "(0.128 to 0.415) excludes 0", "0.557 in Europe, 0.279 in APAC", "could be chance")
	u.keys("s s s s").sees("Flag rate↓", "0.096–0.128")
	u.resize(140, 45).sees("95% CI excludes 0", "could be chance")
}

func TestATunedThresholdSaysWhichGroupsItSaw(t *testing.T) {
	u := start(t, Options{Inputs: sample("churn"), LoadOptions: load.Options{Groups: []string{"region"}}}).resize(140, 45)
	u.keys("b enter").sees("flatters")
	u.keys("5 enter").sees("only region=APAC", "tuned on all groups together").doesNotSee("flatters")
	u.keys("b enter").sees("flatters").keys("esc").sees("tuned on APAC").doesNotSee("flatters")
}

func TestAReloadKeepsATypedFilterAndChosenGroups(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "cities.csv", cities)
	u := start(t, Options{Inputs: []load.Input{{Name: "cities.csv"}}})
	u.keys("/ amount>10 enter 5 enter").sees("amount>10 · 5 of 6 rows", "3 groups by city")
	appendFile(t, "cities.csv", "Rome,65,1,0.6\nQuito,1,0,0.5\n")
	u.keys("f5").sees("amount>10 · 6 of 8 rows", "4 groups by city", "Rome").doesNotSee("Quito")
}

func TestRowsPutIdsAndTimesAfterTheOtherColumns(t *testing.T) {
	u := start(t, onSample("churn")()).keys("3").sees("message                 region  device")
	titles := strings.Fields(strings.Split(u.resize(300, 24).screen(), "\n")[4])
	if got := fmt.Sprint(titles); !strings.Contains(got, "age time id") {
		t.Errorf("the columns are %s", got)
	}
}

func TestGroupsOpenOnOneThatHasACurve(t *testing.T) {
	start(t, onSample("fraud")()).resize(140, 45).keys("5 enter").sees("undefined").doesNotSee("no curve")
}
