package chart

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func TestAShadedColumnWithoutColoursKeepsItsHeight(t *testing.T) {
	for share, want := range map[float64]string{0: "", 0.01: "⣀", 0.5: "░░", 0.55: "⣀░░", 0.7: "⣶░░", 1: "░░░░"} {
		screen := canvas.New(theme.New(termenv.Ascii, false))
		ShadedColumn(screen.Begin(1, 4), 0, share)
		if got := strings.Join(strings.Fields(ansi.Strip(screen.String())), ""); got != want {
			t.Errorf("a share of %v is drawn as %q, want %q", share, got, want)
		}
	}
}
