package ui

import "testing"

func TestTheClassInViewFollowsTheCursor(t *testing.T) {
	u := start(t, onSample("iris")()).keys("down").sees("truth = versicolor", "versicolor: Flagging")
	u.doesNotSee("…").keys("]").sees("▸ virginica", "virginica: Flagging")
	u.keys("v").sees("versicolor: Flagging").keys("v x up up").sees("setosa: Flagging")
	u.keys("down").sees("of 15 versicolor").doesNotSee("…")
	start(t, onStreet()).keys("down").sees("car AP 0.926", "bg background")
}

func TestClassesExportsItsCurve(t *testing.T) {
	start(t, onSample("iris")()).keys("e").sees("recall")
}

func TestADetectorsTwoMeansAreToldApart(t *testing.T) {
	start(t, onStreet()).sees("mean AP 0.664, uninterpolated", "interpolated at 101 recalls")
}

func TestTheChooserKeepsKeysTypedWhileItLoads(t *testing.T) {
	u := start(t, onSample("churn")())
	loading := u.update(keyNamed("5"))
	u.sees("Reading the columns").keys("down down down down enter").run(loading)
	u.sees("APAC", "Recall").doesNotSee("Group the rows by")
}
