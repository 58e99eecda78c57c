package ui

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/golden"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/simulation"
	"scorelens/ui/explorer"
	"scorelens/ui/simulate"
	"scorelens/ui/tabs"
)

func onSimulation() Options { return Options{Simulation: new(simulation.Defaults())} }

func draw(t *testing.T, settings simulation.Settings) *eval.Evaluation {
	t.Helper()
	e, err := simulation.Draw(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func apOfDraw(t *testing.T, settings simulation.Settings) float64 {
	t.Helper()
	return draw(t, settings).Models[0].Of(eval.AveragePrecision)
}

// hold presses a key many times before any job finishes, and then lets them all finish.
func (u *user) hold(key string, times int) *user {
	var commands []tea.Cmd
	for range times {
		commands = append(commands, u.update(keyNamed(key)))
	}
	u.run(tea.Batch(commands...))
	return u
}

func TestASettingKeepsTheSeedAndTheThresholdAndResetsTheDraws(t *testing.T) {
	u := start(t, Options{}).keys(toRankingPrompt+" esc down enter").sees("synthetic", "1 draw ")
	u.keys("d d left").sees("3 draws")
	threshold := u.screen()[strings.Index(u.screen(), "flag score"):][:22]
	before := u.screen()

	want := simulation.Settings{Rows: 200, Prevalence: 0.25, Separation: 1.6, Seed: 3}
	u.keys("P S n").sees("25%", "1.6 SD", "200 synthetic rows, 50 positive", "1 draw ", threshold,
		"AP "+format.Metric(apOfDraw(t, want)), "true AP "+format.Metric(want.TrueAP()))
	heading, _, _ := strings.Cut(before, "\n")
	u.keys("p s N").sees(heading).keys("esc").sees("Open a file")
}

func TestAControlStepsFromAnyValueAndStopsAtItsEnds(t *testing.T) {
	u := start(t, Options{Simulation: &simulation.Settings{Rows: 3, Prevalence: 0.123, Separation: 7}})
	u.keys("d n S").sees("12.3%", "7 SD", "size 3 ", "2 draws")
	u.keys("p s N").sees("10%", "5 SD", "size 10 ")
	u.hold("p", 40).hold("s", 60).sees("0.1%", " 0 SD", "1 positive")
}

func TestAHeldKeyEndsOnItsLastSetting(t *testing.T) {
	want := simulation.Defaults()
	want.Rows, want.Separation = 100_000, 2
	u := start(t, onSimulation()).hold("N", 12).hold("S", 5)
	u.sees("100,000 synthetic rows", "1 draw ", "AP "+format.Metric(apOfDraw(t, want)))
}

func TestAllThePlotsMoveInTheFrameOfTheKey(t *testing.T) {
	u := start(t, onSimulation())
	command := u.update(keyNamed("S"))
	first := u.frame
	if u.run(command); u.frame != first {
		t.Errorf("the frame changed later, to:\n%s", u.screen())
	}
}

func TestHidingASimulationLeavesNoResult(t *testing.T) {
	settings := simulation.Defaults()
	u := start(t, onSimulation())
	shown := u.screen()
	u.keys(tabs.HideKey).sees("AP ?", "20%")
	for _, result := range []float64{apOfDraw(t, settings), settings.TrueAP()} {
		u.doesNotSee(format.Metric(result))
	}
	if u.keys(tabs.HideKey).screen() != shown {
		t.Errorf("after revealing:\n%s", u.screen())
	}
}

func embed(t *testing.T, settings simulation.Settings, panels ...string) (*user, *simulate.Embedded) {
	u := start(t, Options{})
	embedded := simulate.NewEmbedded(u.app, settings, draw(t, settings), explorer.Presentation{Panels: panels})
	u.show(embedded)
	return u.resize(80, 15), embedded
}

func TestALessonGetsEveryDraw(t *testing.T) {
	for _, rows := range []int{100, 30_000} {
		settings := simulation.Settings{Rows: rows, Prevalence: 0.1, Separation: 1.5, Seed: 7}
		u, embedded := embed(t, settings, "curve", simulate.DrawsPanel)
		u.hold("d", 5).keys("P S N").sees("6 draws")
		var want []float64
		for i := range 6 {
			want = append(want, apOfDraw(t, settings.After(i)))
		}
		if !slices.Equal(embedded.Draws(), want) || embedded.Session().View.Of(eval.AveragePrecision) != want[5] {
			t.Errorf("%d rows: got %v, want %v", rows, embedded.Draws(), want)
		}
	}
}

func TestEmbeddedSimulations(t *testing.T) {
	var screens []string
	for _, c := range []struct {
		rows   int
		panels string
	}{{100, "curve draws"}, {10_000, "curve draws"}, {100, "draws"}, {100, "scores draws slider"}} {
		settings := simulation.Settings{Rows: c.rows, Prevalence: 0.1, Separation: 1.5, Seed: 1}
		u, _ := embed(t, settings, strings.Fields(c.panels)...)
		screens = append(screens, u.hold("d", 11).screen())
		for size := 1; size < 60; size += 3 {
			u.resize(size, 1+size/3).fits()
		}
	}
	golden.RequireEqual(t, strings.Join(screens, "\n\n")+"\n")
}

func BenchmarkSimulationKey(b *testing.B) {
	for _, rows := range []int{500, 20_000} {
		b.Run(format.Count(rows), func(b *testing.B) {
			options := onSimulation()
			options.Simulation.Rows = rows
			u := start(b, options)
			for b.Loop() {
				u.keys("d")
			}
		})
	}
}
