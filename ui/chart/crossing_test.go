package chart

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func TestACurveKeepsTheAreaBehindItOnEveryTerminal(t *testing.T) {
	codes := map[termenv.Profile]string{termenv.TrueColor: "48;2;", termenv.ANSI: "7", termenv.Ascii: "7"}
	for profile, behind := range codes {
		for _, isASCII := range []bool{false, true} {
			for _, shade := range []theme.Role{theme.RestShade, theme.AccentShade, theme.Shade} {
				screen := canvas.New(theme.New(profile, isASCII))
				New(unitPlot(stairs(1, 1), level("other", 0.6))).Draw(screen.Begin(10, 4), nil, Band{To: 1, Shade: shade})
				crossed := strings.Split(screen.String(), "\n")[1]
				if !strings.Contains(crossed, "["+behind) && !strings.Contains(crossed, ";"+behind) {
					t.Errorf("profile %v, ASCII %v, shade %v: nothing is behind the curve in %q", profile, isASCII, shade, crossed)
				}
			}
		}
	}
}

func TestAGuidePassesBehindAPattern(t *testing.T) {
	guide := level("", 0.4)
	guide.Style = plot.Guide
	text := drawn(12, 4, func(area canvas.Area) {
		New(unitPlot(guide, stairs(1, 1))).Draw(area, nil, Band{To: 1, Shade: theme.RestShade})
	})
	if strings.Count(text, "░") != 12*4 {
		t.Errorf("the guide leaves holes:\n%s", text)
	}
}

func TestLinesCarryLettersInColourToo(t *testing.T) {
	p := unitPlot(level("run 1", 1), level("run 2", 0.2))
	screen := canvas.New(theme.New(termenv.TrueColor, false))
	New(p).Draw(Legend(screen.Begin(40, 8), p), nil)
	legend, lines, _ := strings.Cut(ansi.Strip(screen.String()), "\n")
	lines, _, _ = strings.Cut(lines, "└")
	if !strings.Contains(legend, "a run 1  b run 2") || !strings.Contains(lines, "a") || !strings.Contains(lines, "b") {
		t.Errorf("the lines are not lettered:\n%s\n%s", legend, lines)
	}
}

func TestLabelsLeaveNarrowPatternedStripsWhole(t *testing.T) {
	guide := level("", 0.4)
	guide.Style = plot.Guide
	c := New(unitPlot(guide, stairs(1, 0.9, 0.8, 0.7, 0.6, 0.5)))
	draw := func(area canvas.Area) {
		c.Draw(area, nil, Band{To: 1, Shade: theme.RestShade}, Band{To: 0.5, Shade: theme.Shade})
	}
	bare := drawn(18, 8, draw)
	labelled := drawn(18, 8, func(area canvas.Area) {
		draw(area)
		c.LabelFractions([]Fraction{{0, 1.0 / 6, "7", "77"}, {5.0 / 6, 1, "9", "99"}})
		c.LabelPoint(plot.Point{X: 0.7, Y: 0.2}, []string{"dot"})
		c.LabelGuide(0.4, "a long guide", "guide")
	})
	if strings.Count(labelled, "░") != strings.Count(bare, "░") || !strings.Contains(labelled, "77") ||
		!strings.Contains(labelled, "guide") {
		t.Errorf("without and with labels:\n%s\n%s", bare, labelled)
	}
}
