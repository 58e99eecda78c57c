package ui

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/load"
)

// startCheckpoints opens 200 synthetic models, of which step_150 alone ranks every row rightly.
func startCheckpoints(t *testing.T) *user {
	var text strings.Builder
	text.WriteString("model,id,label,score\n")
	for step := 1; step <= 200; step++ {
		for row := range 40 {
			score := (row*7 + step*13) % 50
			if step == 150 {
				score += 50 * (row % 2)
			}
			fmt.Fprintf(&text, "step_%d,r%d,%d,0.%02d\n", step, row, row%2, score)
		}
	}
	input := load.Input{Name: "steps.csv", Stream: strings.NewReader(text.String())}
	return start(t, Options{Inputs: []load.Input{input}}).keys("6")
}

func TestTheLeaderboardScrollsSortsAndChangesItsBaseline(t *testing.T) {
	u := startCheckpoints(t).sees("200 models, baseline step_1 ", "highest AP: step_150", "1 of 200")
	u.doesNotSee("B baseline")
	u.keys("G").sees("▸ step_200", "200 of 200")
	u.keys("s g").sees("▸ step_150", "AP↓", "step_150 − step_1 ", "better")
	u.keys("B").sees("200 models, baseline step_150", "▸ step_150", "worse")
	u.keys("s s s s s down").sees("▸ step_1 ", "step_1 − step_150").doesNotSee("AP↓")
}

func TestChoosingOtherScoresForgetsTheBaseline(t *testing.T) {
	u := start(t, Options{Inputs: sample("two-models")}).keys("6 down B c").sees("--baseline score_new")
	u.keys("s").doesNotSee("--baseline").keys("enter").sees("ranked by score_old").doesNotSee("Compare")
}
