package ui

import (
	"strings"
	"testing"

	"scorelens/model/load"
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
