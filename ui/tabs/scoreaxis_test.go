package tabs

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/modeltest"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// drawingHost gives every metric one visibility.
type drawingHost struct {
	*testHost
	visibility Visibility
}

func (h *drawingHost) Visibility(*eval.Metric) Visibility { return h.visibility }

func newDrawingHost(t *testing.T, study *model.Study) *drawingHost {
	h := &drawingHost{testHost: newTestHost(t, study)}
	h.canvas = canvas.New(theme.New(termenv.Ascii, false))
	return h
}

func (h *drawingHost) show(width, height int, names ...string) string {
	panels := NewPanels(names, h.session, h)
	panels.Update(width, height)
	panels.Draw(h.canvas.Begin(width, height))
	return ansi.Strip(h.canvas.String())
}

// tiedEmails is 20 rows with two scores: AP is 0.55, and the trapezoid's area is 0.725.
func tiedEmails() *model.Study {
	scores := make([]float64, 20)
	for i := range 10 {
		scores[i] = 1
	}
	return modeltest.Study(modeltest.Binary("1111110000"+"1100000000", scores...))
}

func TestDrawings(t *testing.T) {
	twenty := newDrawingHost(t, loadSample(t, "twenty", load.Options{}))
	lazy := newDrawingHost(t, loadSample(t, "never-spam", load.Options{}))
	masked := &drawingHost{lazy.testHost, Masked}
	for name, scene := range map[string]struct {
		host   *drawingHost
		panels []string
	}{
		"axis":            {twenty, []string{"axis"}},
		"axis-slider":     {twenty, []string{"axis", SliderPanel}},
		"dots":            {lazy, []string{"dots"}},
		"dots-masked":     {masked, []string{"dots"}},
		"trapezoid":       {newDrawingHost(t, tiedEmails()), []string{"trapezoid"}},
		"trapezoid-below": {twenty, []string{"trapezoid"}},
	} {
		t.Run(name, func(t *testing.T) {
			golden.RequireEqual(t, scene.host.show(80, 14, scene.panels...)+"\n"+scene.host.show(140, 35, scene.panels...)+"\n")
		})
	}
}

func TestDrawingsFitEverySizeAndASCII(t *testing.T) {
	extremes := modeltest.Binary("10101", math.Inf(1), 1e300, 0, -1e300, math.Inf(-1))
	for _, study := range []*model.Study{
		loadSample(t, "twenty", load.Options{}), modeltest.Study(extremes), modeltest.Study(modeltest.Binary("1", 7)),
	} {
		h := newDrawingHost(t, study)
		h.canvas = canvas.New(theme.New(termenv.TrueColor, true))
		for width := 1; width <= 90; width += 1 + width/30 {
			for height := 1; height <= 16; height++ {
				for _, name := range []string{"axis", "dots", "trapezoid"} {
					screen := h.show(width, height, name, SliderPanel)
					if strings.ContainsFunc(screen, func(r rune) bool { return r > '~' }) {
						t.Fatalf("%s at %dx%d is not ASCII:\n%s", name, width, height, screen)
					}
				}
			}
		}
	}
}

// Under --ascii every mark is one character, so the screen can be read back.
func TestEveryMarkIsOnItsSideOfTheThreshold(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		data := modeltest.DrawBinary(r)
		threshold := rapid.OneOf(rapid.SampledFrom(data.Classes[0].Scores), rapid.Float64Range(-0.1, 1.1),
			rapid.Just(math.NaN())).Draw(r, "threshold")
		data.LowerIsPositive = rapid.Bool().Draw(r, "is reversed")
		var want [2][2]int // by whether a row is on the right, and whether it is positive
		for row, score := range data.Classes[0].Scores {
			want[oneIfTrue((score >= threshold) != data.LowerIsPositive)][oneIfTrue(data.Classes[0].IsPositive[row])]++
		}
		h := newDrawingHost(t, modeltest.Study(data))
		h.canvas = canvas.New(theme.New(termenv.Ascii, true))
		h.session.SetThreshold(threshold)
		screen := h.show(rapid.IntRange(20, 200).Draw(r, "width"), 50, "axis", SliderPanel)
		lines := strings.Split(screen, "\n")
		knob := strings.Index(lines[len(lines)-3], "^")
		var got [2][2]int
		for _, line := range lines[2 : len(lines)-3] {
			for side, part := range []string{line[:knob], line[knob+1:]} {
				got[side][0] += strings.Count(part, "o")
				got[side][1] += strings.Count(part, "@")
			}
		}
		if got != want {
			r.Fatalf("got %v, want %v:\n%s", got, want, screen)
		}
	})
}

func oneIfTrue(is bool) int {
	if is {
		return 1
	}
	return 0
}

func TestLargeMarksNeitherOverlapNorTouchTheThreshold(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		h := newDrawingHost(t, modeltest.Study(modeltest.DrawBinary(r)))
		threshold, width := rapid.Float64Range(0, 1).Draw(r, "threshold"), rapid.IntRange(30, 200).Draw(r, "width")
		l := layOutAxis(h.session.View, width, 40, 5)
		knob, cut := l.columnOf(threshold), h.session.View.Ranking.CutAt(threshold)
		l.part(knob, func(place metrics.Place) bool { return cut.Outcome(place).IsFlagged() })
		taken := map[[2]int]bool{}
		for _, row := range l.rows {
			if moved := max(row.middle-l.columnOf(row.score), l.columnOf(row.score)-row.middle); moved > l.reach+1 {
				r.Fatalf("%v was moved by %d columns", row.score, moved)
			}
			for x := row.middle - l.reach; x <= row.middle+l.reach; x++ {
				isWrong := x == knob || (x > knob) != (row.score >= threshold)
				if isWrong || x < 0 || x >= width || taken[[2]int{x, row.level}] {
					r.Fatalf("%v is on column %d, with the threshold on %d", row.score, x, knob)
				}
				taken[[2]int{x, row.level}] = true
			}
		}
	})
}

func TestDraggingTheAxisMovesTheThresholdOnlyWithTheSlider(t *testing.T) {
	h := newDrawingHost(t, loadSample(t, "twenty", load.Options{}))
	h.show(80, 14, "axis")
	if h.canvas.Click(60, 6) != nil || h.session.Threshold() != 0.5 {
		t.Fatal("the threshold can be dragged without the slider")
	}
	h.show(80, 14, "axis", SliderPanel)
	drag := h.canvas.Click(40, 6)
	for x, want := range map[int]int{0: 20, 60: 4, 79: 0} { // column 60 is at a score of 0.82
		drag(x, 6)
		if got := h.session.Cut().Rows(); got != want {
			t.Errorf("column %d flags %d rows, want %d", x, got, want)
		}
	}
}

func TestDrawingsRefuseDataThatTheyCannotShow(t *testing.T) {
	weighted := modeltest.Binary("10", 0.9, 0.1)
	weighted.Weights = []float64{0.5, 2}
	large := loadSample(t, "fraud", load.Options{})
	for _, c := range []struct {
		panel, want string
		study       *model.Study
	}{
		{"axis", "can draw 100 rows", large},
		{"dots", "can draw 500 rows", large},
		{"axis", "weights", modeltest.Study(weighted)},
		{"dots", "weights", modeltest.Study(weighted)},
		{"axis", "needs scores", loadSample(t, "never-spam", load.Options{})},
		{"trapezoid", "needs a positive", modeltest.Study(modeltest.Binary("00", 0.9, 0.1))},
	} {
		if err := CheckPanel(c.panel, newTestHost(t, c.study).session); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.panel, err, c.want)
		}
	}
}

func BenchmarkDrawings(b *testing.B) {
	evaluation, err := eval.Evaluate(b.Context(), tiedEmails(), eval.OperatingPoint{}, true)
	if err != nil {
		b.Fatal(err)
	}
	h := &drawingHost{testHost: &testHost{session: session.New(evaluation)}}
	frame := canvas.New(theme.New(termenv.TrueColor, false))
	for _, name := range []string{"axis", "dots", "trapezoid"} {
		b.Run(name, func(b *testing.B) {
			panels := NewPanels([]string{name, SliderPanel}, h.session, h)
			for b.Loop() {
				panels.Update(140, 35)
				panels.Draw(frame.Begin(140, 35))
				_ = frame.String()
			}
		})
	}
}
