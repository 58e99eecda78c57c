package ui

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
)

func TestFourRowsShowTheirWholeLedger(t *testing.T) {
	u := start(t, Options{Inputs: sample("four-rows")}).sees("1/1 = 1.000", "2/3 = 0.667", "AP 0.833")
	u.keys("2").sees("rank 3: 2 of the top 3 are positive, 2/3 × 1/2 = 0.333")
}

func TestMacroAPIsOnEveryTab(t *testing.T) {
	u := start(t, Options{Inputs: sample("iris")})
	for _, tab := range strings.Fields("1 2 3 4 5") {
		u.keys(tab).sees("macro AP 0.969")
	}
	u.keys("down enter").sees("= versicolor", "0.946").keys("]").sees("= virginica")
}

func TestThresholdKeys(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")})
	u.sees("top 10").keys("right").sees("top 9", "score ≥ 0.6").keys("hhh").sees("top 12")
	u.keys("L").sees("top 2").keys("r").sees("top 10")
	u.keys("t 0.9 enter").sees("top 2").keys("t recall=1 enter").sees("top 18").keys("b enter").sees("top 9")
	u.keys("t precision=0.99cautious enter").sees("the best in reach is", "precision=0.358").keys("esc y")
	want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("0.6"))
	if !strings.Contains(u.terminal.String(), want) {
		t.Errorf("the terminal got %q", u.terminal.String())
	}
	summary, _ := u.keys("q").exitSummary()
	if !u.hasQuit || !strings.Contains(summary, "score ≥ 0.6 (tuned") || !strings.Contains(summary, "TP 6 · FP 3") {
		t.Errorf("the exit summary is %q", summary)
	}
}

func TestLowerIsPositiveShowsTheFilesUnits(t *testing.T) {
	inputs := stream("d.csv", "label,distance\n1,0.2\n1,1.5\n0,2.5\n1,3\n0,7\n")
	u := start(t, Options{Inputs: inputs, LoadOptions: load.Options{LowerIsPositive: true}})
	u.sees("score ≤ 3", "top 4").keys("left").sees("score ≤ 2.5", "top 3").keys("t 1 enter").sees("top 1")
}

func TestMouse(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")})
	u.click(16, 0).sees("Every positive").click(3, 0).click(76, 21).sees("Flagging nothing")
	u.send(tea.MouseMsg{X: 0, Y: 3, Action: tea.MouseActionMotion}).sees("Flagging every row")
	u.click(8, 5).sees("top 1 ").send(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).sees("top 2 ")
}

func TestMouseInDialogs(t *testing.T) {
	u := start(t, Options{}).clickOn("twenty").sees("top 10")
	u.keys("b").click(16, 0).sees("by a rule") // the tabs behind a dialog take no clicks
	u.clickOn("recall=0.9").sees("top 18")
	u.keys("?").sees("on every tab").send(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).doesNotSee("on every tab")
}

func TestHintsKeepHelpAndQuitWhenNarrow(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")}).resize(32, 24)
	u.sees("\n ←→ threshold  ? help  q quit")
}

func TestGlossaryAndNotesListTheRegistry(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")}).resize(80, 200)
	u.keys("n").sees("0.728   95% CI ")
	glossary := start(t, Options{Inputs: sample("twenty")}).resize(78, 24)
	for _, metric := range eval.MetricsOf(model.Binary) {
		glossary.keys("esc i").send(keyNamed(metric.Name))
		help := strings.Join(strings.Fields(strings.ReplaceAll(glossary.screen(), "│", " ")), " ")
		if !strings.Contains(help, metric.Name) || !strings.Contains(help, metric.Help) {
			t.Errorf("the glossary lacks %s", metric.Name)
		}
		if metric.HasInterval() {
			u.sees("│ " + metric.Name + "  ")
		}
	}
}

func TestGroupAlone(t *testing.T) {
	inputs := stream("g.csv", "site,label,score\na,1,0.9\na,0,0.2\nb,0,0.8\nb,1,0.3\n")
	u := start(t, Options{Inputs: inputs, LoadOptions: load.Options{Groups: []string{"site"}}})
	u.keys("5").sees("mean over groups 0.750").keys("enter").sees("only site=b", "AP 0.500").keys("esc").sees("AP 0.833",
		"2 groups")
}

func TestRowsFollowThresholdAndSearch(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")}).keys("3").sees("FREE pizza", "1 of 4")
	u.keys("right").sees("1 of 3").keys("ctrl+f SALE enter").sees("summer sale", "1 of 1")
	u.keys("enter").sees("line 10", "at rank 5").keys("esc esc f").sees("Quick favour?")
}

func TestFoundRowsAreExported(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, Options{Inputs: sample("twenty")}).keys("3 ctrl+f pizza enter e enter enter")
	if got := readFile(t, "twenty-fp.csv"); strings.Count(got, "\n") != 2 || !strings.Contains(got, "pizza") {
		t.Errorf("exported:\n%s", got)
	}
}

func TestRuleAppliesToEveryModel(t *testing.T) {
	u := start(t, Options{Inputs: sample("two-models")}).keys("t top=100 enter")
	u.sees("top 100").keys("m").sees("score_new", "top 100")
}

func TestChangedSourceIsNoticed(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", "name,label,score\nann,1,0.9\nbob,0,0.8\n")
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	writeFile(t, "p.csv", "name,label,score\neve,0,0.1\n")
	u.keys("3").sees("changed").keys("1").sees("AP 1.000")
}

func TestWhatIfIsMarkedEverywhereAndExported(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("four-rows")}).keys("2 K").sees("AP 0.833 → 1.000 (+0.167)")
	for _, tab := range strings.Fields("3 4 1 2") {
		u.keys(tab).sees("WHAT-IF")
	}
	u.keys("- e G enter enter").sees("Wrote four-rows-what-if-rows.csv")
	const want = `what_if,line,label,score,outcome,ap_cost,edited_score,edited_truth
edited,2,1,0.9,TP,0,,
edited,,,,FP,0.16666666666666666,0.87,negative
edited,4,1,0.7,TP,0.16666666666666666,0.85,positive
edited,3,0,0.8,FP,0,,
edited,5,0,0.1,TN,0,,
`
	if got := readFile(t, "four-rows-what-if-rows.csv"); got != want {
		t.Errorf("exported:\n%s", got)
	}
	u.keys("u u").sees("AP 0.833").doesNotSee("WHAT-IF")
}

func TestTabThatIgnoresEditsSaysSo(t *testing.T) {
	start(t, Options{Inputs: sample("iris")}).keys("2 x").doesNotSee("without the").keys("5").sees("without the 1 edit")
}

func TestExportAsksBeforeReplacingAndNeverReplacesTheInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const csv = "label,score\n1,0.9\n0,0.2\n"
	writeFile(t, "p.csv", csv)
	writeFile(t, "p-rows.csv", csv)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	u.keys("e G enter ctrl+u ./p.csv enter").sees("never replaced")
	u.keys("ctrl+u p-rows.csv enter").sees("already exists").keys("enter")
	if readFile(t, "p-rows.csv") != csv {
		t.Error("the file was replaced after the answer was no")
	}
	u.keys("enter down enter").sees("Wrote")
	if readFile(t, "p-rows.csv") == csv || readFile(t, "p.csv") != csv {
		t.Error("the wrong file was replaced")
	}
	u.keys("e enter enter").sees("Wrote p-pr.png")
	if !strings.HasPrefix(readFile(t, "p-pr.png"), "\x89PNG") {
		t.Error("the plot is not a PNG")
	}
}

func TestADigitAnswersAQuestion(t *testing.T) {
	u := start(t, Options{Inputs: stream("pets.csv", "label,score\ncat,0.9\ndog,0.2\ncat,0.6\n")})
	u.sees("2  --positive dog", "1-2 answer").keys("3").sees("A question").keys("2").sees("label = dog")
}

func TestTheFilesPredictionsAreCountedUntilTheThresholdMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	const own, sentence = "flag the file's own predictions", "flags 4 rows and finds 3 of 4"
	u := start(t, Options{Inputs: stream("reviewed.csv", reviewed)}).sees(own, sentence, "by prediction")
	u.keys("y").sees("no threshold to copy")
	u.keys("3").sees("TP 3   FP 1   FN 1   TN 4", " e ", "1 of 1").keys("e enter enter")
	if rows := readFile(t, "reviewed-fp.csv"); !strings.Contains(rows, "\n6,e,") || strings.Count(rows, "\n") != 2 {
		t.Errorf("the exported false positives are %q", rows)
	}
	u.keys("left").sees("score ≥ 0.6", "top 5", "FP 2", "r predictions").keys("r").sees(own, sentence)
	summary, _ := u.keys("q").exitSummary()
	if !strings.Contains(summary, "the file's own predictions") || !strings.Contains(summary, "TP 3 · FP 1") {
		t.Errorf("the exit summary is %q", summary)
	}
}

func TestGroupsAndModelsShowTheFilesPredictions(t *testing.T) {
	inputs := slices.Concat(stream("a.csv", reviewed), stream("b.csv", reviewed))
	u := start(t, Options{Inputs: inputs}).keys("5").sees("each by its own predictions", "unclear   0.750")
	u.keys("left").sees("* by its own predictions", "baseline  0.667", "unclear   0.750")

	const sites = "site,label,prediction,score\nx,1,0,0.9\nx,1,1,0.2\nx,0,0,0.8\ny,1,1,0.7\ny,0,1,0.1\n"
	u = start(t, Options{Inputs: stream("sites.csv", sites), LoadOptions: load.Options{Groups: []string{"site"}}})
	u.keys("5").sees("1.000   0.500  0.000", "0.500   1.000  1.000")
	u.keys("enter").sees("only site=x", "flags 1 row and finds 1 of 2")
}

func TestPickerSetsScoresPositivesAndSoftmax(t *testing.T) {
	u := start(t, Options{Inputs: stream("reviewed.csv", reviewed)})
	u.keys("c 0").sees("--score none").keys("enter").sees("1 Predictions", "finds 3 of 4")
	u.keys("c 0 enter").sees("1 Threshold")

	u = start(t, Options{Inputs: sample("iris")}).resize(140, 45).keys("c z").sees("--softmax=true")
	u.keys("z").sees("--softmax=false").keys("z").doesNotSee("--softmax")
	space := tea.KeyMsg{Type: tea.KeySpace}
	u.keys("+ down").send(space).keys("down").send(space).sees("[x] versicolor", "[x] virginica")
	u.keys("enter").sees("of 30 positives")

	u = start(t, Options{Inputs: stream("doses.csv", "label,score\n120,0.9\n480,0.6\n700,0.7\n900,0.1\n")})
	u.clickOn("Choose the columns").keys("t right s +").clickOn("a comparison").keys("500 enter").sees("start with <")
	u.keys("home < enter").sees("of 2 positives")
}

func TestPickerSetsTheModelsColumn(t *testing.T) {
	const stacked = "run,label,score\nold,1,0.4\nold,0,0.6\nnew,1,0.9\nnew,0,0.2\n"
	u := start(t, Options{Inputs: stream("runs.csv", stacked), LoadOptions: load.Options{Models: load.None}})
	u.doesNotSee("Compare").keys("c left left m").sees("--models run").keys("enter").sees("Compare")
}

func TestEveryMetricCanBeReadOnASmallScreen(t *testing.T) {
	start(t, onSample("fraud")()).keys("4").doesNotSee("COCO").keys("x").sees("Every metric", "COCO", "MCC")
}
