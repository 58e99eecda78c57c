package chart

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func unitPlot(lines ...plot.Line) plot.Plot {
	return plot.Plot{X: plot.Axis{Label: "recall", Max: 1}, Y: plot.Axis{Label: "precision", Max: 1}, Lines: lines}
}

// stairs has steps of equal width.
func stairs(heights ...float64) plot.Line {
	line := plot.Line{Style: plot.Filled}
	for i, height := range heights {
		for _, edge := range []int{i, i + 1} {
			line.Points = append(line.Points, plot.Point{X: float64(edge) / float64(len(heights)), Y: height})
		}
	}
	return line
}

func level(name string, height float64) plot.Line {
	return plot.Line{Name: name, Points: []plot.Point{{X: 0, Y: height}, {X: 1, Y: height}}}
}

// drawn is the text of a chart with some cells inside its axes, on a terminal without colours.
func drawn(width, height int, draw func(canvas.Area)) string {
	frame := canvas.New(theme.New(termenv.Ascii, false))
	draw(frame.Begin(gutter+width, height+2))
	return ansi.Strip(frame.String())
}

func TestTheInkIsTheArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.Float64Range(0.05, 1), 1, 8).Draw(t, "heights")
		width, height := 5*len(heights), rapid.IntRange(3, 30).Draw(t, "height")
		text := drawn(width, height, func(area canvas.Area) {
			New(unitPlot(stairs(heights...))).Draw(area, nil, Band{To: 1, Shade: theme.Shade})
		})
		var ink, want float64
		for _, glyph := range text {
			ink += float64(slices.Index([]rune("▁▂▃▄▅▆▇█"), glyph)+1) / eighths
		}
		for _, step := range heights {
			want += step / float64(len(heights))
		}
		if got := ink / float64(width*height); math.Abs(got-want) > 0.501/float64(eighths*height) {
			t.Fatalf("the ink covers %v, want %v:\n%s", got, want, text)
		}
	})
}

func TestTheAreaShowsInThreePartsWithoutColours(t *testing.T) {
	text := drawn(12, 4, func(area canvas.Area) {
		New(unitPlot(stairs(1, 0.75, 0.5))).Draw(area, nil, Band{To: 1, Shade: theme.RestShade},
			Band{To: 2.0 / 3, Shade: theme.Shade}, Band{From: 1.0 / 3, To: 2.0 / 3, Shade: theme.HighlightShade})
	})
	if !strings.Contains(text, "███▉▒▒▒▒░░░░") || !strings.HasPrefix(text, "precision") {
		t.Errorf("the chart is\n%s", text)
	}
}

func TestLinesInOneCellBothShowAndHaveTheirOwnSymbols(t *testing.T) {
	p := unitPlot(level("old", 1), level("new", 0.86), level("low", 0.1))
	text := drawn(40, 4, func(area canvas.Area) { New(p).Draw(Legend(area, p), nil) })
	heading, rest, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(heading, "precision  O old  N new  L low") {
		t.Errorf("the legend is %q", heading)
	}
	for _, glyph := range []string{string('⠉' | '⠤'), "O", "N", "L"} {
		if !strings.Contains(rest, glyph) {
			t.Errorf("the chart lacks %s:\n%s", glyph, text)
		}
	}
}

func TestLabelsCoverNeitherTheCurveNorEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.Float64Range(0, 1), 1, 9).Draw(t, "heights")
		width, height := rapid.IntRange(5, 70).Draw(t, "width"), rapid.IntRange(3, 20).Draw(t, "height")
		dot := plot.Point{X: rapid.Float64Range(0, 1).Draw(t, "x"), Y: rapid.Float64Range(0, 1).Draw(t, "y")}
		guide := level("", rapid.Float64Range(0, 1).Draw(t, "guide"))
		guide.Style = plot.Guide
		c := New(unitPlot(guide, stairs(heights...)))
		draw := func(area canvas.Area) { c.Draw(area, []plot.Marker{{At: dot}}, Band{To: 1, Shade: theme.Shade}) }
		bare := drawn(width, height, draw)
		labelled := drawn(width, height, func(area canvas.Area) {
			draw(area)
			c.LabelFractions([]Fraction{{To: 1, Part: "A", Whole: "B"}})
			c.LabelPoint(dot, []string{"DOT"})
			c.LabelGuide(guide.Points[0].Y, "GUIDE")
		})
		_, inside, _ := strings.Cut(labelled, "\n")
		_, bareInside, _ := strings.Cut(bare, "\n")
		for _, glyph := range "●▁▂▃▄▅▆▇" {
			if strings.Count(inside, string(glyph)) != strings.Count(bareInside, string(glyph)) {
				t.Fatalf("a label covers %c:\n%s\n%s", glyph, bare, labelled)
			}
		}
		for _, label := range []string{"A/B", "DOT", "GUIDE"} {
			if strings.ContainsAny(labelled, strings.NewReplacer("D", "", "/", "").Replace(label)) &&
				!strings.Contains(labelled, label) {
				t.Fatalf("%s is partly covered:\n%s", label, labelled)
			}
		}
	})
}

func TestFractionsAreStackedInNarrowStrips(t *testing.T) {
	for width, want := range map[int]string{12: "10/12", 6: "──"} {
		text := drawn(width, 8, func(area canvas.Area) {
			c := New(unitPlot(stairs(1, 0.8)))
			c.Draw(area, nil, Band{To: 1, Shade: theme.Shade})
			c.LabelFractions([]Fraction{{0, 0.5, "1", "1"}, {0.5, 1, "10", "12"}})
		})
		if inside, _, _ := strings.Cut(text, "└"); !strings.Contains(inside, want) || !strings.Contains(inside, "12") {
			t.Errorf("a chart %d wide lacks %q:\n%s", width, want, text)
		}
	}
}

func TestAStepStaysLevelWhereALineCrossesItsEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.Float64Range(0.2, 1), 4, 4).Draw(t, "heights")
		crossing := plot.Line{Points: []plot.Point{{X: 0, Y: 1}, {X: 1, Y: 0.2}}}
		crossing.IsBehindArea = rapid.Bool().Draw(t, "is behind")
		c := New(unitPlot(stairs(heights...), crossing))
		drawn(40, 8, func(area canvas.Area) { c.Draw(area, nil, Band{To: 1, Shade: theme.Shade}) })
		for x, height := range c.heights {
			cover := height % eighths
			if cover > 0 {
				line := c.lineAt(x, c.height-1-height/eighths)
				if line.glyph != 0 && !line.yieldsTo(cover) {
					t.Fatalf("a line hides the edge in column %d", x)
				}
			}
			exact := c.eighthsOf(heights[x/10])
			if height != c.heights[x/10*10] || crossing.IsBehindArea && height != exact {
				t.Fatalf("column %d is %d eighths high, in a step of %d", x, height, exact)
			}
		}
	})
}
