package report

import (
	"strings"
	"testing"

	"scorelens/model/load"
)

func TestTheTextReportExplainsOnlyWhatIsNotObvious(t *testing.T) {
	const rows = "1,0.9,yes\n0,0.2,no\n1,0.6,no\n0,0.7,yes\n"
	for _, c := range []struct {
		header              string
		hasWhy, hasRunnerUp bool
	}{
		{"label,score,smoker", false, false},
		{"label,score,default", false, true},
		{"label,xyz,smoker", true, false},
	} {
		r := Report{Evaluation: evaluate(t, c.header+"\n"+rows, load.Options{})}
		var text, markdown strings.Builder
		if err := r.Write(t.Context(), &text, TextFormat); err != nil {
			t.Fatal(err)
		}
		got := text.String()
		if strings.Contains(got, "  why ") != c.hasWhy || strings.Contains(got, "runner-up") != c.hasRunnerUp {
			t.Errorf("%+v gives\n%s", c, got)
		}
		err := r.Write(t.Context(), &markdown, MarkdownFormat)
		if err != nil || !strings.Contains(markdown.String(), "The truth is") {
			t.Errorf("%s: Markdown lacks the evidence (error %v)", c.header, err)
		}
	}
}
