package ui

import "testing"

func TestCrossedGroupsKeepTheirWholeNames(t *testing.T) {
	u := start(t, onSample("two-models")()).keys("5 x").sees("central / 0.04487 to <0.12172")
	u.keys("enter down").sees("0.820 in north / >=0.289", "0.000 in west / 0.12172 to <0.289").doesNotSee("…")
	u.sees("central / 0.04487 to ", "<0.12172 AP 0.076", "No group is shown to be worse")
	u.resize(140, 45).sees("0.000 in west / 0.12172 to <0.289", "central / 0.04487 to <0.12172: ROC AUC").doesNotSee("…")
}

func TestFiveGroupsFitASmallTerminal(t *testing.T) {
	start(t, onGroups()).keys("5").seesMatch(`north +288`).sees("allowing for 5 groups.").doesNotSee("1 of 5")
}

func TestOnlyAnIntervalThatHoldsThePooledValueCrossesItsLine(t *testing.T) {
	// The pooled AP is 0.624.
	u := start(t, onGroups()).keys("5").resize(140, 45)
	u.seesMatch(`0\.401–0\.653 +─+●─+┼`).seesMatch(`0\.247–0\.536 +─+●─+ +┊`).seesMatch(`0\.626–0\.841 +┊─`)
}

func TestAnArrowPointsUpForAnAscendingOrder(t *testing.T) {
	start(t, onSearch()).keys("2").sees("AP↑").keys("s").sees("Ranked low↓")
	start(t, onSample("two-models")()).keys("6 s").sees("AP↓")
	start(t, onGroups()).keys("5 s").sees("AP↑").keys("S").sees("AP↓")
}

func TestTheBriefVerdictNamesItsMetric(t *testing.T) {
	start(t, onSample("two-models")()).keys("5 down enter").sees("No group is shown to be worse by ROC AUC")
}

func TestTheHeaderNamesTheColumnOfTheGroupInView(t *testing.T) {
	u := start(t, onSample("churn")()).keys("5").doesNotSee("label  ")
	u.clickOn("age      4 ranges").keys("enter enter").sees("only age <34")
}

func TestTheChooserNamesEveryBar(t *testing.T) {
	u := start(t, onSample("churn")()).resize(140, 45).keys("5 down down down down x down")
	u.seesMatch(`APAC / +APAC / pro +APAC / +Europe /`).doesNotSee("Positive")
	start(t, onSample("two-models")()).resize(140, 45).keys("5 x").seesMatch(`west / >=0\.289 +\d+\S +━`)
}
