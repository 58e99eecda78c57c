package widget

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"scorelens/metrics"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func drawn(ranking Ranking, width, height int) string {
	frame := canvas.New(theme.New(termenv.Ascii, false))
	ranking.Draw(frame.Begin(width, height))
	lines := strings.Split(ansi.Strip(frame.String()), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}

func TestRankingShowsRanksTiesCaptionsAndThePrefix(t *testing.T) {
	sample := metrics.Sample{Scores: []float64{0.5, 0.9, 0.5, 0.1}, IsPositive: []bool{false, true, true, false}}
	sample.KeepRows = true
	ranking := Ranking{
		Rows: RankedRows(metrics.Rank(sample), 10), Captions: map[int]string{3: "2/3"}, Prefix: 3, PrefixLabel: "top 3",
	}
	want := `      ━━━━━ top 3 ━━━━━
rank    1     2     3     4
      ▄▄▄▄▄ ╭───╮ ▄▄▄▄▄ ╭───╮
label   +   │ − │   +   │ − │
      ▀▀▀▀▀ ╰───╯ ▀▀▀▀▀ ╰───╯
score       ╰── 0.5 ──╯
                   2/3`
	if got := drawn(ranking, 29, 7); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRankingShowsEveryRowInTheHeightThatItAsksFor(t *testing.T) {
	var ranking Ranking
	for rows := 1; rows <= 40; rows++ {
		ranking.Rows = append(ranking.Rows, metrics.Entry{IsPositive: rows%3 == 0, Score: float64(-rows / 2)})
		for width := range 90 {
			text := drawn(ranking, width, ranking.Height(width, width%12))
			if width > 2 && (strings.Count(text, "+") != rows/3 || strings.Count(text, "−") != rows-rows/3) {
				t.Fatalf("%d rows in %d columns:\n%s", rows, width, text)
			}
		}
	}
}
