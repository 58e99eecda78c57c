package ui

import (
	"strings"
	"testing"

	"scorelens/ui/explorer"
)

func TestTheClassInViewFollowsTheCursor(t *testing.T) {
	u := start(t, onSample("iris")()).keys("down").sees("truth = versicolor", "versicolor is predicted")
	u.doesNotSee("…").keys("]").sees("▸ virginica", "virginica is predicted")
	u.keys("v").sees("versicolor is predicted").keys("v x up up").sees("setosa is predicted")
	u.keys("down").sees("of 15 versicolor").doesNotSee("…")
	start(t, onStreet()).keys("down").sees("car AP 0.926", "bg background")
}

func TestClassesExportsItsCurve(t *testing.T) {
	start(t, onSample("iris")()).keys("e").sees("Precision vs recall")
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

func TestTheCursorRunsAheadOfASlowView(t *testing.T) {
	rows := strings.Repeat("ant,0.6,0.3,0.1\nbee,0.2,0.5,0.3\ncat,0.1,0.7,0.2\n", explorer.InstantRows/2)
	u := start(t, Options{Inputs: stream("large.csv", "label,ant,bee,cat\n"+rows)})
	toBee := u.update(keyNamed("down"))
	u.keys("down").sees("▸ cat", "label = ant").run(toBee)
	u.sees("▸ cat", "label = cat")
}

func TestAScoreReadsTheSameOnEveryTab(t *testing.T) {
	csv := "label,score_a,score_b\n0,0.930961111111,0.820991111111\n1,0.8,0.9\n1,0.3,0.7\n0,0.2,0.1\n"
	u := start(t, Options{Inputs: stream("long.csv", csv)}).resize(140, 45)
	u.keys("3").seesMatch(`0\.9309 .* 0\.8209 `).clickOn("Compare").seesMatch(`0\.9309 +→ 0\.8209 `)
}
