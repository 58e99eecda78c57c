package chart

import (
	"testing"

	"scorelens/model/plot"
)

func TestLabelsFitBesideTheYAxis(t *testing.T) {
	for want, tick := range map[string]plot.Tick{
		".025": {Value: 0.025, Label: "0.025"}, "5000": {Value: 5000, Label: "5,000"},
		"25k": {Value: 25_000, Label: "25,000"},
	} {
		if got := gutterLabel(tick); got != want {
			t.Errorf("%s becomes %q, want %q", tick.Label, got, want)
		}
	}
}
