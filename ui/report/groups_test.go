package report

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/format"
	"scorelens/model/load"
)

func TestLongGroupNamesStayWholeAndWithinThePage(t *testing.T) {
	const long = "Asian and Pacific Islander communities"
	text := "origin,sex,label,score\n"
	for i := range 400 {
		text += fmt.Sprintf("%s,%s,%d,0.%03d\n", []string{long, "Other"}[i%2], []string{"F", "M"}[i/2%2], i/4%2, i)
	}
	d := &Document{}
	d.addGroups(evaluate(t, text, load.Options{Groups: []string{"origin", "sex"}}).Models[0])
	page := Text(d, false)
	for line := range strings.SplitSeq(page, "\n") {
		if format.Width(line) > textWidth {
			t.Errorf("too wide: %s", line)
		}
	}
	if strings.Count(page, "  "+long+" / F\n") != 2 || strings.Count(page, "\n  Other / F  ") != 2 {
		t.Errorf("each table should have a line for the long name alone, and none for the short one:\n%s", page)
	}
}

func TestSeveralClassesHaveGaps(t *testing.T) {
	text := "site,label,p_a,p_b,p_c\n" + strings.Repeat(
		"x,a,.8,.1,.1\nx,b,.1,.8,.1\nx,c,.1,.1,.8\ny,a,.8,.1,.1\ny,b,.1,.8,.1\ny,c,.1,.7,.2\n", 50)
	d := &Document{}
	d.addGroups(evaluate(t, text, load.Options{Groups: []string{"site"}}).Models[0])
	page := Text(d, false)
	for _, want := range []string{"class c: 1.000 in x, 0.000 in y", "class b: 0.500 in y, 0.000 in x"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}
