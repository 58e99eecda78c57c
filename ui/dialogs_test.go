package ui

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/eval"
	"scorelens/ui/theme"
)

func TestDialogsSayWhoseMetricsTheyGive(t *testing.T) {
	start(t, onSample("iris")()).keys("] n").sees("intervals for class versicolor").
		keys("esc b").sees("for class versicolor.").keys("esc e").sees("Confusion matrix of this class")
	start(t, onSample("two-models")()).keys("m n").sees("intervals for model score_new").
		keys("esc b").sees("for model score_new.")
	start(t, onGroups()).keys("5 enter n").sees("model score_old, group ")
	start(t, onSample("twenty")()).keys("n").doesNotSee("intervals for").keys("esc b").doesNotSee("These metrics")
}

func TestThePickerOpensOnTheColumnsInUse(t *testing.T) {
	start(t, onSample("churn")()).keys("c").sees("column 10 of 10", "0.00978").keys("left").sees("column 9 of 10")
}

func TestADialogStandsApartWithoutColour(t *testing.T) {
	options := Options{Inputs: sample("twenty"), Theme: theme.New(termenv.Ascii, false)}
	u := start(t, options).doesNotSee("╔").keys("p").sees("╔═ Prevalence")
	before, _, _ := strings.Cut(u.screen(), "╔")
	if lines := strings.Split(before, "\n"); strings.TrimSpace(lines[len(lines)-2]) != "" {
		t.Errorf("no blank line above the dialog:\n%s", u.screen())
	}
	u.keys("esc ?").fits()
}

func TestGlossaryExplainsTheHeadersMeans(t *testing.T) {
	start(t, onSample("iris")()).keys("i").sees("macro ", "weighted ", "micro ")
	start(t, onSearch()).keys("i").sees("MAP ↑", "P@10 is", "Kaggle AP@k")
}

func TestTheThresholdPromptShowsEveryRule(t *testing.T) {
	u := start(t, onSample("twenty")()).keys("t")
	for _, name := range regexp.MustCompile(`[a-z][a-z0-9.]+=?`).FindAllString(eval.RuleUsage(), -1) {
		u.sees(name)
	}
}

func TestExportNamesThePlotOfEveryCurve(t *testing.T) {
	const curves = 7
	u := start(t, onSample("fraud")()).keys("t cost=1:5 enter 4")
	isNamed := regexp.MustCompile(`▸ \w[\w ]+ PNG`)
	for range curves {
		if !isNamed.MatchString(u.keys("e").screen()) {
			t.Errorf("the plot has no name:\n%s", u.screen())
		}
		u.keys("esc down")
	}
}

func TestActionsLeaveOutTheCursorKeysOfOtherTabs(t *testing.T) {
	start(t, onSample("churn")()).keys(": group").sees("group by this").doesNotSee("pgdn")
}

func TestTheBrowserNamesTheFolderThatItLists(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("runs", 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir("runs")
	start(t, Options{}).keys("enter").sees("runs ").keys("../").doesNotSee("runs ")
}
