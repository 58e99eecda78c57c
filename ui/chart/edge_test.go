package chart

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func TestWithoutColoursAnAreaLeavesDotsToAnotherCurve(t *testing.T) {
	draw := func(lines ...plot.Line) string {
		return drawn(10, 4, func(area canvas.Area) {
			rest := Band{To: 1, Shade: theme.RestShade}
			New(unitPlot(lines...)).Draw(area, nil, rest, rest)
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

func TestWithoutColoursACurveDoesNotEraseTheAreaThatItCrosses(t *testing.T) {
	screen := canvas.New(theme.New(termenv.Ascii, false))
	area := screen.Begin(10, 4)
	New(unitPlot(stairs(0.75, 0.75), level("other", 0.6))).Draw(area, nil, Band{To: 1, Shade: theme.RestShade})
	lines := strings.Split(screen.String(), "\n")
	if crossed := lines[1]; !strings.Contains(crossed, "7m") || strings.Contains(crossed, "█") {
		t.Errorf("the curve is not drawn in reverse on the area's top line: %q", crossed)
	}
}
