package theme

import (
	"math"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/metrics"
)

// terminal is a theme with the terminal's own colours.
type terminal struct {
	*Theme
	text, background string
}

func terminals(profiles ...termenv.Profile) []terminal {
	var all []terminal
	for _, profile := range profiles {
		light := New(profile, false)
		light.SetLight(true)
		all = append(all, terminal{New(profile, false), "#e5e5e5", "#1e1e1e"}, terminal{light, "#202020", "#ffffff"})
	}
	return all
}

// contrast is the ratio that WCAG 2 defines.
func (t terminal) contrast(text, background Role) float64 {
	luminance := func(role Role, own string) float64 {
		if role != Plain {
			own = t.ColourCode(role)
		}
		r, g, b := termenv.ConvertToRGB(termenv.TrueColor.Color(own)).LinearRgb()
		return 0.2126*r + 0.7152*g + 0.0722*b + 0.05
	}
	a, b := luminance(text, t.text), luminance(background, t.background)
	return max(a, b) / min(a, b)
}

func TestTextIsReadable(t *testing.T) {
	for _, terminal := range terminals(termenv.TrueColor, termenv.ANSI256) {
		check := func(text, background Role) {
			if ratio := terminal.contrast(text, background); ratio < 4.5 {
				t.Errorf("%q on %q has a contrast of %.2f", terminal.ColourCode(text), terminal.ColourCode(background), ratio)
			}
		}
		for role := Muted; role < Shade; role++ {
			if role != Faint {
				check(role, Plain)
				check(role, Selection)
			}
		}
		for background := Shade; background < roleCount; background++ {
			check(Plain, background)
		}
		for outcome := metrics.TP; outcome <= metrics.TN; outcome++ {
			check(OfOutcome(outcome), TintOf(outcome))
		}
	}
}

func TestAreasUnderCurvesAreVisible(t *testing.T) {
	for _, terminal := range terminals(termenv.TrueColor, termenv.ANSI256) {
		for shade := Shade; shade <= AccentShade; shade++ {
			if ratio := terminal.contrast(Plain, Plain) / terminal.contrast(Plain, shade); ratio < 1.3 {
				t.Errorf("%q has a contrast of %.2f with the background", terminal.ColourCode(shade), ratio)
			}
		}
	}
}

func TestOutcomesAndWarningsOwnTheirColours(t *testing.T) {
	for _, terminal := range terminals(termenv.TrueColor, termenv.ANSI256, termenv.ANSI) {
		for _, owner := range []Role{TP, FP, FN, TN, Warning, Highlight} {
			for role := Muted; role < Shade; role++ {
				if code := terminal.ColourCode(role); role != owner && code == terminal.ColourCode(owner) {
					t.Errorf("roles %d and %d are both %q", owner, role, code)
				}
			}
		}
	}
}

func TestHeatGrowsWithTheShare(t *testing.T) {
	tint := TintOf(metrics.TN)
	for share, want := range map[float64]Role{math.NaN(): Plain, 0: Plain, 0.01: tint, 0.5: tint + 2, 1: roleCount - 1} {
		if got := HeatOf(metrics.TN, share); got != want {
			t.Errorf("a share of %v has role %d, want %d", share, got, want)
		}
	}
}

func TestDimmingKeepsShadedAreasWhole(t *testing.T) {
	for style, want := range map[Style]Style{
		TP.Badge():                          Faint.Style(),
		Shade.Style():                       OddRestShade.Style(),
		{Background: HighlightShade}:        {Colour: Faint, Background: OddRestShade},
		{Colour: FP, Background: Selection}: Faint.Style(),
	} {
		if got := style.Dimmed(); got != want {
			t.Errorf("%+v is dimmed to %+v, want %+v", style, got, want)
		}
	}
}
