package ui

import (
	"encoding/base64"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/load"
	"scorelens/ui/lesson"
)

func TestFourRowsShowTheirWholeLedger(t *testing.T) {
	start(t, Options{Inputs: sample("four-rows")}).sees("1/1 = 1.000", "2/3 = 0.667", "AP 0.833").
		keys("2").sees("rank 3: 2 of the top 3 are positive, 2/3 × 1/2 = 0.333")
}

func TestMacroAPIsOnEveryTab(t *testing.T) {
	u := start(t, Options{Inputs: sample("iris")})
	for range u.explorer.tabs {
		u.sees("macro AP 0.969").keys("tab")
	}
	u.keys("5 down enter").sees("= versicolor", "0.946").keys("]").sees("= virginica")
}

func TestThresholdKeys(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")})
	u.sees("top 10").keys("right").sees("top 9", "score ≥ 0.6").keys("hhh").sees("top 12").keys("L").sees("top 2").keys("r").sees("top 10")
	u.keys("t 0.9 enter").sees("top 2").keys("t recall=1 enter").sees("top 18").keys("b enter").sees("top 9")
	u.keys("t precision=0.99cautious enter").sees("the best in reach is", "precision=0.358").keys("esc y")
	if want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("0.6")); !strings.Contains(u.terminal.String(), want) {
		t.Errorf("the terminal got %q", u.terminal.String())
	}
	if parting, _ := u.keys("q").parting(); !u.hasQuit || !strings.Contains(parting, "score ≥ 0.6\n") || !strings.Contains(parting, "TP 6 · FP 3") {
		t.Errorf("parting words: %q", parting)
	}
}

func TestLowerIsPositiveShowsTheFilesUnits(t *testing.T) {
	start(t, Options{Inputs: text("d.csv", "label,distance\n1,0.2\n1,1.5\n0,2.5\n1,3\n0,7\n"), Choices: load.Choices{LowerIsPositive: true}}).
		sees("score ≤ 3", "top 4").keys("left").sees("score ≤ 2.5", "top 3").keys("t 1 enter").sees("top 1")
}

func TestMouse(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")})
	u.click(16, 0).sees("Every positive").click(3, 0).click(76, 21).sees("Flagging nothing")
	u.send(tea.MouseMsg{X: 0, Y: 3, Action: tea.MouseActionMotion}).sees("Flagging every row")
	u.click(8, 5).sees("top 1 ").send(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).sees("top 2 ")
}

func TestQuestionAndPicker(t *testing.T) {
	u := start(t, Options{Inputs: text("pets.csv", "label,score,other\ncat,0.9,0.1\ndog,0.2,0.8\ncat,0.6,0.3\ndog,0.1,0.2\ndog,0,0\n")})
	if _, err := u.sees("--positive cat").parting(); err == nil {
		t.Error("quitting at a question should report it")
	}
	u.keys("enter").sees("= cat", "AP 1.000")
	u.keys("c right right s").sees("--score other", "--positive cat").keys("enter").sees("ranked by other", "AP 0.500")
	u.keys("c + down enter").sees("= dog", "AP 0.756").keys("c esc").sees("AP 0.756")
}

func TestErrorHasAWayOn(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: []load.Input{{Name: "later.csv"}}}).sees("later.csv", "Try again")
	for name, csv := range map[string]string{"later.csv": "label,score\n1,0.9\n0,0.2\n", "other.csv": "label,score\n0,0.9\n1,0.2\n"} {
		if err := os.WriteFile(name, []byte(csv), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u.keys("enter").sees("AP 1.000").keys("o oth enter").sees("other.csv", "AP 0.500")
}

func TestGroupAlone(t *testing.T) {
	start(t, Options{Inputs: text("g.csv", "site,label,score\na,1,0.9\na,0,0.2\nb,0,0.8\nb,1,0.3\n"), Choices: load.Choices{Group: "site"}}).
		keys("5").sees("mean AP 0.750").keys("enter").sees("only b", "AP 0.500").keys("esc").sees("AP 0.833", "2 groups")
}

func TestRowsFollowThresholdAndFilter(t *testing.T) {
	start(t, Options{Inputs: sample("twenty")}).keys("3").sees("FREE pizza", "1 of 4").keys("right").sees("1 of 3").
		keys("/ SALE enter").sees("summer sale", "1 of 1").keys("enter").sees("line 10", "It costs").keys("esc esc f").sees("Quick favour?")
}

func TestFilteredRowsAreExported(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, Options{Inputs: sample("twenty")}).keys("3 / pizza enter e enter enter")
	if got, _ := os.ReadFile("twenty-fp.csv"); strings.Count(string(got), "\n") != 2 || !strings.Contains(string(got), "pizza") {
		t.Errorf("exported:\n%s", got)
	}
}

func TestRuleCutsEveryModel(t *testing.T) {
	u := start(t, Options{Inputs: sample("two-models")}).keys("t top=100 enter")
	u.sees("top 100").keys("m").sees("score_new", "top 100")
}

func TestChangedSourceIsNoticed(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(csv string) {
		if err := os.WriteFile("p.csv", []byte(csv), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("name,label,score\nann,1,0.9\nbob,0,0.8\n")
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	write("name,label,score\neve,0,0.1\n")
	u.keys("3").sees("changed").keys("1").sees("AP 1.000")
}

func TestWhatIfIsMarkedEverywhereAndExported(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("four-rows")}).keys("2 K").sees("AP 0.833 → 1.000 (+0.167)")
	for range u.explorer.tabs {
		u.keys("tab").sees("WHAT-IF")
	}
	u.keys("- e G enter enter").sees("Wrote four-rows-what-if-rows.csv")
	const want = "what_if,line,label,score,outcome,ap_cost,edited_score,edited_truth\n" +
		"edited,2,1,0.9,TP,0,,\nedited,,,,FP,0.16666666666666666,0.87,negative\nedited,4,1,0.7,TP,0.16666666666666666,0.85,positive\n" +
		"edited,3,0,0.8,FP,0,,\nedited,5,0,0.1,TN,0,,\n"
	if got, _ := os.ReadFile("four-rows-what-if-rows.csv"); string(got) != want {
		t.Errorf("exported:\n%s", got)
	}
	if u.keys("u u").sees("AP 0.833"); strings.Contains(u.screen(), "WHAT-IF") {
		t.Error("still marked after undoing every edit")
	}
}

func TestExportAsksBeforeReplacingAndSparesTheInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const csv = "label,score\n1,0.9\n0,0.2\n"
	for _, name := range []string{"p.csv", "p-rows.csv"} {
		if err := os.WriteFile(name, []byte(csv), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	isIntact := func(name string) bool {
		got, _ := os.ReadFile(name)
		return string(got) == csv
	}
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	u.keys("e G enter ctrl+u ./p.csv enter").sees("never replaced").keys("ctrl+u p-rows.csv enter").sees("already exists").keys("enter")
	if !isIntact("p-rows.csv") {
		t.Error("replaced without a yes")
	}
	if u.keys("enter down enter").sees("Wrote"); isIntact("p-rows.csv") || !isIntact("p.csv") {
		t.Error("the wrong file was replaced")
	}
	u.keys("e enter enter").sees("Wrote p-pr.png")
	if figure, _ := os.ReadFile("p-pr.png"); !strings.HasPrefix(string(figure), "\x89PNG") {
		t.Error("the figure is no PNG")
	}
}

func TestEveryLessonCanBeWalked(t *testing.T) {
	// The keys that do each step's task; a dash where there is only reading.
	walks := map[string][]string{
		"threshold":        {"-", "right right", "hhhhhhhh", "b"},
		"accuracy":         {"a b", "c", "-"},
		"precision-recall": {"llllllll", "hhhhhhhh", "llll", "hhhhhhhh"},
		"ap":               {"b", "down", "jjjjjjj", "a", "J"},
		"scores":           {"c", "-", "down", "-"},
		"prevalence":       {"a", "b", "-"},
		"classes":          {"b", "-", "] ]", "-"},
		"cycle":            {"-", "c", "c", "-"},
	}
	u := start(t, Options{ListsLessons: true})
	for _, l := range lesson.All() {
		run := u.keys("enter").explorer.lesson
		if run.Name != l.Name || len(run.steps) != len(walks[l.Name]) {
			t.Fatalf("in %s, of %d steps, wanting %s", run.Name, len(run.steps), l.Name)
		}
		for i, keys := range walks[l.Name] {
			if run.feedback != "" || (keys == "-") != (run.step().Try == "") {
				t.Fatalf("%s step %d starts with %q", l.Name, i+1, run.feedback)
			}
			if keys != "-" {
				if u.keys(keys); !strings.HasPrefix(run.feedback, "Done") && !strings.HasPrefix(run.feedback, "Right") {
					t.Fatalf("%s step %d:\n%s", l.Name, i+1, u.screen())
				}
			}
			if height := u.explorer.lessonHeight(u.canvas.Begin(80, 24)); height > 6 {
				t.Errorf("%s step %d takes %d lines", l.Name, i+1, height)
			}
			u.keys("enter")
		}
		u.sees("That was")
	}
}

func TestLessonsComputeTheirFigures(t *testing.T) {
	start(t, Options{Lesson: "ap"}).keys("enter down").sees("1/2 × 1/1 + 1/2 × 2/3 = 5/6 = 0.833")
	start(t, Options{Lesson: "scores"}).keys("enter").sees("0.969", "macro AP 0.865")
	start(t, Options{Lesson: "cycle"}).keys("enter enter").sees("3/4 = 0.750")
}

func TestInputMendsPieces(t *testing.T) {
	alt := func(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Alt: true} }
	for want, messages := range map[string][]tea.KeyMsg{
		"l l l":          {keyNamed("lll")},
		"[ll]":           {{Type: tea.KeyRunes, Runes: []rune("ll"), Paste: true}},
		"shift+right 2":  {alt("["), keyNamed("1;"), keyNamed("2C2")},
		"esc esc ctrl+c": {keyNamed("esc"), keyNamed("esc"), keyNamed("ctrl+c")},
		"q m":            {alt("]"), keyNamed("qm")},
		"left":           {keyNamed("esc"), keyNamed("[D")},
		"q":              {alt("["), keyNamed("<35;10;5Mq")},
		"light q":        {alt("]"), keyNamed("11;rgb:ffff/"), keyNamed("ffff/eeee"), keyNamed("ctrl+g"), keyNamed("q")},
		"dark":           {alt("]"), keyNamed("11;rgb:1010/1010/1010"), alt(`\`)},
		"ctrl+c ]":       {alt("]"), keyNamed("ctrl+c"), keyNamed("]")},
	} {
		var in input
		var got []string
		for _, message := range messages {
			pressed, reply := in.read(message, time.Unix(1, 0))
			for _, key := range pressed {
				got = append(got, key.String())
			}
			if isLight, found := parseBackground(reply); found {
				got = append(got, map[bool]string{true: "light", false: "dark"}[isLight])
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
