package ui

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/model/session"
)

// exportAs chooses a line of the export menu, and returns the file that it writes.
func (u *user) exportAs(t *testing.T, label, name string) string {
	t.Helper()
	u.keys("e").clickOn(label).keys("ctrl+u " + name + " enter").sees("Wrote " + name)
	return readFile(t, name)
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestReportFromTheExplorerHasEachModelsThreshold(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("two-models"), LoadOptions: load.Options{Groups: []string{"region"}}})
	u.keys("t top=100 enter")
	mustContain(t, u.exportAs(t, "Report for a pull request", "a.md"), "--group region --pick top=100\n")

	u.keys("1 m right right")
	s := u.explorer.Session()
	report := u.exportAs(t, "Report for a pull request", "b.md")
	mustContain(t, report, "score_new · Flagging "+s.Series().Criterion(), "--threshold-for score_old=", "by top=100")
	_, threshold, _ := strings.Cut(s.Series().Criterion(), "≥ ")
	mustContain(t, report, "--threshold-for score_new="+threshold+"\n")
	mustContain(t, u.exportAs(t, "Table of groups", "c.csv"), "west,score_new,300,1,"+threshold+",given,")
}

func TestReportFromTheExplorerSaysThatItLeavesOutEdits(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("four-rows")}).keys("2 K").sees("AP 0.833 → 1.000")
	mustContain(t, u.exportAs(t, "Report as a web page", "a.html"), "what-if edits", "<b>0.833</b>")
}

func TestReportFromTheExplorerHasTheFilterAndThePrevalence(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("churn"), Prevalence: 0.05}).keys("/ region=APAC enter t 0.4 enter")
	s := u.explorer.Session()
	mustContain(t, u.exportAs(t, "Report for a pull request", "a.md"),
		message.EffectOn(s.View.Data, s.Values().Counts, true, false),
		"--where region=APAC --prevalence 0.05 --threshold 0.4\n")
}

func TestReportFromTheExplorerHasEachClassesThreshold(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("iris")}).keys("t 0.001 enter")
	s := u.explorer.Session()
	lines := strings.Split(u.exportAs(t, "Table of classes", "a.csv"), "\n")
	report := u.exportAs(t, "Report for a pull request", "a.md")
	for class, result := range s.Result().Classes {
		focus := session.Focus{Class: class, Group: session.AllRows}
		threshold, c := format.Exact(s.ThresholdOf(focus)), s.CountsOf(focus)
		mustContain(t, lines[1+class], ","+threshold+",given,", fmt.Sprintf(",%v,%v,%v,%v,", c.TP, c.FP, c.FN, c.TN))
		mustContain(t, report, "--threshold-for "+result.Name+"="+threshold)
	}
}
