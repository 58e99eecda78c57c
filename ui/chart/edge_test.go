package chart

import (
	"strings"
	"testing"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func TestWithoutColoursAnAreaLeavesDotsToAnotherCurve(t *testing.T) {
	draw := func(lines ...plot.Line) string {
		return drawn(10, 4, func(area canvas.Area) {
			New(unitPlot(lines...)).Draw(area, nil, Band{To: 1, Shade: theme.RestShade})
		})
	}
	if alone := draw(stairs(0.3, 0.4)); !strings.Contains(alone, "⣀⣀⣀⣀⣀⣶⣶⣶⣶⣶") {
		t.Errorf("an area alone has no edge of dots:\n%s", alone)
	}
	paired := draw(stairs(0.3, 0.4), level("other", 1))
	if strings.ContainsAny(paired, "⣀⣤⣶⣿") || strings.Count(paired, "░") != 15 {
		t.Errorf("an area under another curve is not rounded to whole cells:\n%s", paired)
	}
}
