package ui

import (
	"strings"
	"testing"

	"scorelens/model/load"
	"scorelens/ui/tabs"
)

// toRankingPrompt are the keys that lead there from the start menu.
const toRankingPrompt = "down down down enter"

func onRankings(rankings ...string) func() Options {
	return func() Options {
		inputs, _ := load.RankingInputs(rankings...)
		return Options{Inputs: inputs}
	}
}

func TestTheStartMenuOpensTypedRankings(t *testing.T) {
	u := start(t, Options{}).keys(toRankingPrompt + " enter").sees("it has no labels")
	u.keys("1010,01x enter").sees(`"x" at rank 3`).keys("backspace 10 enter")
	u.sees("(1/1 + 2/3) / 2", "AP = 0.833", "(1/2 + 2/3) / 2", "AP = 0.583", "1010 has the highest AP")
	u.doesNotSee("prevalences").doesNotSee("flag ")
	u.keys("1 m").sees("typed ranking 0110", "AP 0.583", "flag rank ≤ 2").keys("esc").sees("Open a file")
}

func TestSideBySideFollowsEditsAndScrolls(t *testing.T) {
	u := start(t, onRankings("+-", "-+")()).keys("2 g J 5")
	u.sees("edited", "+-, -+ share the highest AP, 0.500")

	u = start(t, onRankings("+", "-+", "--+", "---+")()).sees("Showing 1–3 of 4", "prevalences differ")
	u.doesNotSee("AP = 0.250").keys("right right").sees("Showing 2–4 of 4", "AP = 0.250").keys("left").sees("1–3")
}

func TestHidingSideBySideLeavesOnlyTheMarks(t *testing.T) {
	u := start(t, onRankings("+-+-", "-++-")()).keys(tabs.HideKey).sees("AP = ?", "2 of 4 positive", "Which has")
	for _, result := range []string{"0.833", "0.583", "1/1", "1/2", "2/3", "█"} {
		u.doesNotSee(result)
	}
	u.keys(tabs.HideKey).sees("AP = 0.833", "█")
}

func TestALongSumKeepsItsEnds(t *testing.T) {
	u := start(t, onRankings(strings.Repeat("-+", 500), "+-")())
	u.sees("(1/2 + 2/4", "…", "500/1,000) / 500", "AP = 0.500", " more ")
}
