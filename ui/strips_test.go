package ui

import (
	"strings"
	"testing"
)

func TestTheCurveAndItsExportCarryTheFractions(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: stream("p.csv", "label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n")}).resize(140, 45)
	u.sees("precision 0.667", "recall    1.000", "prevalence 0.500")
	u.keys("e").clickOn("The strips of AP").keys("ctrl+u s.svg enter")
	if want := "AP = (1/1 + 2/3) / 2 = 0.833"; !strings.Contains(exported(t, u, "s.svg"), want) {
		t.Errorf("the plot lacks %q", want)
	}
}
