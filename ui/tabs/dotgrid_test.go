package tabs

import (
	"maps"
	"strings"
	"testing"

	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"scorelens/model/modeltest"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func TestTheGridHasADotForEachRow(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		labels := rapid.SliceOfN(rapid.Bool(), 1, maxGridDots).Draw(r, "labels")
		scores := rapid.SliceOfN(rapid.Float64Range(0, 1), len(labels), len(labels)).Draw(r, "scores")
		data := modeltest.Binary("", scores...)
		data.Classes[0].IsPositive = labels
		h := newDrawingHost(t, modeltest.Study(data))
		h.canvas = canvas.New(theme.New(termenv.Ascii, true))
		h.session.SetThreshold(0.5)
		h.visibility = rapid.SampledFrom([]Visibility{Shown, Masked}).Draw(r, "visibility")

		want := map[rune]int{'o': 1, '@': 1} // the legend has one of each
		if h.visibility == Shown {
			want['x'], want['#'] = 1, 1
		}
		for row, isPositive := range labels {
			isSquare := h.visibility == Shown && scores[row] >= 0.5
			want[rune("o@x#"[2*oneIfTrue(isSquare)+oneIfTrue(isPositive)])]++
		}
		screen := h.show(80, 14, "dots")
		got := map[rune]int{}
		for _, word := range strings.Fields(strings.ReplaceAll(screen, "|", " ")) {
			if strings.Trim(word, "o@x#") == "" {
				for _, glyph := range word {
					got[glyph]++
				}
			}
		}
		if !maps.Equal(got, want) || strings.Contains(screen, "TN") != (h.visibility == Shown) {
			r.Fatalf("got %v, want %v:\n%s", got, want, screen)
		}
	})
}

func TestAFullGridFitsUpToTheLimit(t *testing.T) {
	const width, height = 52, 12 // beside the legend, in a panel of 80 by 14
	for total := 1; total <= maxGridDots; total++ {
		grid, fits := fitGrid(total, width, height, 4)
		if !fits || grid.columns*grid.lines < total || total == 100 && grid.columns != 10 {
			t.Fatalf("%d dots get %+v", total, grid)
		}
	}
}
