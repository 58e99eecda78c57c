package scatter

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"scorelens/model/fit"
	"scorelens/model/table"
	"scorelens/samples"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

func knn(k int) fit.Settings {
	return fit.Settings{Target: "breed", Model: fit.KNN, K: k, TestSize: 0.25, Seed: 42}
}

func fitted(t testing.TB, text string, settings fit.Settings) *fit.Predictions {
	t.Helper()
	source := &table.Source{Name: "the table", Stream: strings.NewReader(text)}
	defer source.Close()
	p, err := fit.Run(t.Context(), source, table.Options{}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// dogs is the sample, in English.
func dogs() string {
	sample, _ := samples.Find("dogs")
	_, rows, _ := strings.Cut(string(sample.Text()), "\n")
	return "weight,height,breed\n" + strings.NewReplacer("бульдог", "bulldog", "спаниель", "spaniel").Replace(rows)
}

func show(s *Screen, t *theme.Theme, width, height int) string {
	frame := canvas.New(t)
	s.Update(width, height)
	s.Draw(frame.Begin(width, height))
	return ansi.Strip(frame.String())
}

func press(s *Screen, key tea.KeyType) bool { return keys.Press(tea.KeyMsg{Type: key}, s.Actions()) }

func TestScreens(t *testing.T) {
	plain := theme.New(termenv.Ascii, false)
	for name, showsNeighbours := range map[string]bool{"split": false, "neighbours": true} {
		t.Run(name, func(t *testing.T) {
			s := New(fitted(t, dogs(), knn(3)), showsNeighbours)
			small := show(s, plain, 80, 14)
			for range 2 { // round to the third of the four dogs, which is misjudged
				if press(s, tea.KeyLeft) != showsNeighbours {
					t.Error("the arrows should work only where neighbours are shown")
				}
			}
			golden.RequireEqual(t, small+"\n"+show(s, plain, 140, 35)+"\n")
		})
	}
}

func TestEverySizeIsDrawnInASCII(t *testing.T) {
	ascii := theme.New(termenv.TrueColor, true)
	logistic := knn(0)
	logistic.Model = fit.Logistic
	constant := "x,y,breed\n" + strings.Repeat("1e90,0,a\n1e90,0,b\n", 4)
	extreme := "x,y,breed\n" + strings.Repeat("1e99,1e-300,a\n-1e99,3e-300,b\n", 4)
	for _, s := range []*Screen{
		New(fitted(t, dogs(), knn(12)), true), New(fitted(t, dogs(), logistic), false),
		New(fitted(t, constant, knn(3)), true), New(fitted(t, extreme, knn(3)), true),
	} {
		for width := 1; width <= 150; width += 1 + width/20 {
			for height := 1; height <= 40; height += 1 + height/12 {
				if screen := show(s, ascii, width, height); strings.ContainsFunc(screen, func(r rune) bool { return r > '~' }) {
					t.Fatalf("%dx%d is not ASCII:\n%s", width, height, screen)
				}
			}
		}
	}
}

// drawFit fits nearest neighbours to points on a small grid, so that distances often tie.
func drawFit(t *testing.T, r *rapid.T) (*fit.Predictions, fit.Settings) {
	text := "x,y,breed\n"
	stretch := rapid.SampledFrom([]float64{1, 0.25, 30}).Draw(r, "stretch")
	for row := range rapid.IntRange(12, 40).Draw(r, "rows") {
		x, y := rapid.IntRange(0, 9).Draw(r, "x"), rapid.IntRange(-5, 5).Draw(r, "y")
		text += fmt.Sprintf("%v,%d,%c\n", stretch*(float64(x)+0.5), y, 'a'+row%3)
	}
	settings := knn(rapid.IntRange(1, 7).Draw(r, "k"))
	settings.Seed = rapid.Uint32().Draw(r, "seed")
	settings.Scale = rapid.Bool().Draw(r, "scale")
	settings.OnTrainingRows = rapid.Bool().Draw(r, "on training rows")
	return fitted(t, text, settings), settings
}

// plainDistance measures between two rows without the model's help.
func plainDistance(s *Screen, isScaled bool) func(a, b int) float64 {
	units := []float64{1, 1}
	for feature, values := range s.table.Features {
		var training []float64
		for _, row := range s.rowsOf(false) {
			training = append(training, values[row])
		}
		if isScaled && slices.Min(training) < slices.Max(training) {
			units[feature] = stat.PopStdDev(training, nil)
		}
	}
	xs, ys := s.table.Features[0], s.table.Features[1]
	return func(a, b int) float64 { return math.Hypot((xs[a]-xs[b])/units[0], (ys[a]-ys[b])/units[1]) }
}

func TestTheLitNeighboursAreTheNearestAndGiveTheModelsVote(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, settings := drawFit(t, r)
		s := New(p, true)
		distance := plainDistance(s, settings.Scale)
		for i, row := range p.Rows {
			nearest := s.rowsOf(false)
			rounded := func(other int) float64 { return math.Round(distance(row, other) * 1e9) }
			slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(rounded(a), rounded(b)) })
			votes := make([]float64, len(p.Classes))
			for place, lit := range s.neighbours {
				// Scaling rounds, and so may part rows that tie.
				isRight := lit.Row == nearest[place] || settings.Scale && !s.table.IsHeldOut(lit.Row)
				if !isRight || math.Abs(lit.Distance-distance(row, nearest[place])) > 1e-9 {
					r.Fatalf("row %d has the neighbours %v, want %v", row, s.neighbours, nearest[:settings.K])
				}
				votes[s.table.Labels[lit.Row]]++
			}
			for class, count := range votes {
				if count/float64(settings.K) != p.Probabilities[i][class] {
					r.Fatalf("row %d has the votes %v, and the probabilities %v", row, votes, p.Probabilities[i])
				}
			}
			press(s, tea.KeyRight)
		}
	})
}

func TestThePlotHoldsEveryRowAndKeepsTheModelsDistances(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, settings := drawFit(t, r)
		s := New(p, true)
		distance := plainDistance(s, settings.Scale)
		width, height := rapid.IntRange(2, 120).Draw(r, "width"), rapid.IntRange(2, 40).Draw(r, "height")
		placed := project(p.Table, width, height)
		perLine := placed.up.perCell / p.Table.Unit(1)
		firstX, firstY := placed.cellOf(0)
		for row := range p.Table.Labels {
			x, y := placed.cellOf(row)
			seen := math.Hypot(float64(x-firstX)/cellAspect, float64(y-firstY))
			const rounding = 1.12 // a line and a column, diagonally
			if x < 0 || x >= width || y < 0 || y >= height || math.Abs(seen-distance(0, row)/perLine) > rounding {
				r.Fatalf("row %d is at %d, %d: %v lines from the first, want %v", row, x, y, seen, distance(0, row)/perLine)
			}
		}
	})
}

func TestCheckSaysWhyAFitCannotBeDrawn(t *testing.T) {
	tableOf := func(header, format string, classes, rows int) string {
		text := header + ",breed\n"
		for row := range rows {
			text += fmt.Sprintf(format+",%[2]c\n", float64(row)+0.5, 'a'+row%classes)
		}
		return text
	}
	logistic := knn(0)
	logistic.Model = fit.Logistic
	for _, c := range []struct {
		text, want   string
		settings     fit.Settings
		canShowSplit bool
	}{
		{tableOf("x", "%[1]v", 2, 12), "two numeric features", knn(3), false},
		{tableOf("x,y", "%[1]v,%[1]v", 6, 36), "5 classes", knn(3), false},
		{tableOf("x,y", "%[1]v,%[1]v", 2, maxRows+1), "2,000 rows", knn(3), false},
		{tableOf("x,y,z", "%[1]v,%[1]v,%[1]v", 2, 12), "over 3 features", knn(3), true},
		{dogs(), "only the knn model", logistic, true},
	} {
		p := fitted(t, c.text, c.settings)
		if err := Check(p, true); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if err := Check(p, false); (err == nil) != c.canShowSplit {
			t.Errorf("%s: the split gets %v", c.want, err)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	s := New(fitted(b, dogs(), knn(3)), true)
	frame := canvas.New(theme.New(termenv.TrueColor, false))
	for b.Loop() {
		press(s, tea.KeyRight)
		s.Draw(frame.Begin(140, 35))
		_ = frame.String()
	}
}
