package ui

import (
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/ui/screens"
	"scorelens/ui/theme"
)

func TestAnErrorOffersOnlyWhatCanMendIt(t *testing.T) {
	t.Chdir(t.TempDir())
	open := func(name string) *user { return start(t, Options{Inputs: []load.Input{{Name: name}}}) }
	open("absent.csv").sees("no such file", "once the file has been written").doesNotSee("--").doesNotSee("flag")
	writeFile(t, "cell.csv", "label,score\n1,0.9\n0,0.5x\n1,0.2\n")
	open("cell.csv").sees("after fixing line 3").doesNotSee("--encoding")
	start(t, onTable("pipe", "label,score\n1,0.9\n0,0.5x\n1,0.2\n")()).doesNotSee("Try again")
	writeFile(t, "ragged.csv", "label,score\n1,0.9\n0,0.5,7,8\n1,0.2\n0,0.1\n")
	open("ragged.csv").sees("▸ Give --delimiter").keys("enter").sees("> --delimiter")
}

func TestTextAmongCostsIsNotToBeEmptied(t *testing.T) {
	point, err := eval.ParseOperatingPoint("cost=1:amount")
	if err != nil {
		t.Fatal(err)
	}
	const csv = "label,score,amount\n1,0.9,10\n0,0.5,20\n1,0.2,lots\n0,0.1,30\n"
	start(t, Options{Inputs: stream("costs.csv", csv), OperatingPoint: point}).
		sees(`"lots" is not a number`, "another column of costs").doesNotSee("empty it")
}

func TestTheBadCellIsMarkedAndInView(t *testing.T) {
	rows := func(n int) string { return strings.Repeat("1,0.9\n0,0.2\n", n/2) }
	wide := strings.Repeat("some words here,", 12)
	for line, csv := range map[string]string{
		"3":    "label,score\n1,0.9\n0,0.5x\n1,0.2\n",
		"504":  "# a comment\nlabel,score\n" + rows(500) + "\n0,0.5x\n" + rows(100),
		"5002": "label,score\n" + rows(5000) + "0,0.5x\n" + rows(100),
		"4":    "a,b,c,d,e,f,g,h,i,j,k,l,label,score\n" + wide + "1,0.9\n" + wide + "0,0.3\n" + wide + "0,0.5x\n",
	} {
		u := start(t, Options{Inputs: stream("bad.csv", csv), Theme: theme.New(termenv.Ascii, false)})
		isMarked := regexp.MustCompile(`▸ +` + line + ` .*0\.5x`).MatchString(u.screen())
		if isReversed := strings.Contains(u.frame, "7m0.5x"); !isMarked || !isReversed {
			t.Errorf("line %s is not marked:\n%s", line, u.frame)
		}
	}
}

func TestABadCellOfTheTruthFileIsShownInThatFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "truth.csv", "id,label,weight\na,1,1\nb,0,heavy\nc,0,2\n")
	options := load.Options{Truth: "truth.csv", Weight: "weight"}
	u := start(t, Options{Inputs: stream("scores.csv", "id,score\na,0.9\nb,0.4\nc,0.1\n"), LoadOptions: options})
	if !regexp.MustCompile(`▸ +3 +b +0 +heavy`).MatchString(u.sees("─ truth.csv").screen()) {
		t.Errorf("the cell is not marked:\n%s", u.screen())
	}
}

func TestASlowLoadShowsItsProgressAtEverySize(t *testing.T) {
	u := start(t, Options{})
	u.Load(screens.Request{Inputs: sample("twenty")})
	u.footer.busyTicks = progressTicks
	for _, size := range []int{1, 2, 5, 9, 20, 40} {
		u.update(tea.WindowSizeMsg{Width: 2 * size, Height: size}) // the load's job is left unrun
		u.fits()
	}
	u.sees("Opening twenty", "MB read", "esc cancel")
}

func TestTryingAgainSaysThatTheFileWasReadAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "cell.csv", "label,score\n1,0.9\n0,0.5x\n1,0.2\n")
	u := start(t, Options{Inputs: []load.Input{{Name: "cell.csv"}}}).doesNotSee("read again")
	u.keys("enter").sees("read again (attempt 2)").keys("enter").sees("(attempt 3)")
	writeFile(t, "cell.csv", "label,score\n1,0.9\n0,0.5\n1,0.2y\n")
	u.keys("enter").sees("line 4").doesNotSee("read again")
}
