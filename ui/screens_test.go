package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/ui/theme"
)

const hostile = "note,label,score\n\"\x1b[2J\x1b]0;x\a\",1,0.9\n日本語のテキスト👍🏽,0,inf\n\"שלום\u202e\ntwo lines\",1,-inf\né́,0,1e308\n,0,-1e308\n"

// manyClasses is a synthetic table with a score column for each of n classes.
func manyClasses(n, rows int) string {
	random := rand.New(rand.NewPCG(3, 4))
	name := func(class int) string { return fmt.Sprintf("порода собаки номер %d", class) }
	var csv strings.Builder
	csv.WriteString("truth")
	for class := range n {
		csv.WriteString("," + name(class))
	}
	for row := range rows {
		csv.WriteString("\n" + name(row%n))
		for class := range n {
			score := random.Float64() * 0.7
			if class == row%n {
				score += 0.3
			}
			fmt.Fprintf(&csv, ",%.3f", score)
		}
	}
	return csv.String()
}

// scenes reach every screen.
var scenes = []struct {
	name    string
	options func() Options
	keys    string
}{
	{"start", func() Options { return Options{} }, ""},
	{"lessons", func() Options { return Options{} }, "down enter"},
	{"lesson", func() Options { return Options{Lesson: "ap"} }, "b enter down"},
	{"lesson-table", func() Options { return Options{Lesson: "cycle"} }, ""},
	{"four-rows", on("four-rows"), ""},
	{"threshold", on("twenty"), ""},
	{"fraud", on("fraud"), "left left"},
	{"ties", on("ties"), ""},
	{"answers", on("never-spam"), ""},
	{"ranks", on("four-rows"), "2"},
	{"ranks-large", on("fraud"), "2 down"},
	{"what-if", on("twenty"), "2 g J J"},
	{"rows", on("fraud"), "3 f s"},
	{"row", on("fraud"), "3 down enter"},
	{"curves", on("fraud"), "4 down"},
	{"classes", on("iris"), "5"},
	{"many-classes", func() Options { return Options{Inputs: text("many.csv", manyClasses(60, 600))} }, "5 s"},
	{"groups", func() Options { return Options{Inputs: sample("two-models"), Choices: load.Choices{Group: "region"}} }, "5"},
	{"compare", on("two-models"), "5"},
	{"rules", on("fraud"), "b"},
	{"type", on("twenty"), "t f3 enter"},
	{"help", on("twenty"), "?"},
	{"notes", on("never-spam"), "n"},
	{"export", on("twenty"), "e"},
	{"picker", on("fraud"), "c right"},
	{"question", func() Options { return Options{Inputs: text("pets.csv", "label,score\ncat,0.9\ndog,0.2\ncat,0.6\n")} }, ""},
	{"error", func() Options { return Options{Inputs: text("bad.csv", "label,score\n1,0.9\n0,0.5x\n1,0.2\n")} }, ""},
	{"no-positives", func() Options { return Options{Inputs: text("none.csv", "label,score\n0,0.9\n0,0.2\n")} }, ""},
	{"hostile", func() Options { return Options{Inputs: text("odd\x1b.csv", hostile)} }, "3 F"},
}

func on(name string) func() Options { return func() Options { return Options{Inputs: sample(name)} } }

func TestScreens(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			u := start(t, scene.options()).keys(scene.keys)
			golden.RequireEqual(t, u.screen()+"\n\n"+u.resize(140, 45).screen()+"\n")
		})
	}
}

func TestColours(t *testing.T) {
	look := theme.New(termenv.TrueColor, false)
	golden.RequireEqual(t, start(t, Options{Inputs: sample("twenty"), Theme: look}).View())
}

func TestNoSizeBreaksAScreen(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			u := start(t, scene.options()).keys(scene.keys)
			for _, width := range []int{1, 2, 5, 9, 16, 21, 40, 63, 64, 72, 110, 120, 300} {
				for _, height := range []int{1, 2, 3, 5, 7, 9, 12, 15, 17, 20, 31, 42, 80} {
					u.resize(width, height).fits()
				}
			}
		})
	}
}

func TestASCIIIsASCII(t *testing.T) {
	for _, scene := range scenes {
		options := scene.options()
		options.Theme = theme.New(termenv.Ascii, true)
		u := start(t, options).keys(scene.keys)
		screens := u.screen() + u.resize(140, 45).screen()
		if at := strings.IndexFunc(screens, func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) }); at >= 0 && scene.name != "hostile" {
			t.Errorf("%s shows %q", scene.name, screens[at:min(at+12, len(screens))])
		}
	}
}

func TestRandomUseNeverBreaksAFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	names := strings.Fields("left right up down shift+left shift+right shift+up shift+down pgup pgdown tab shift+tab enter enter esc esc esc backspace")
	names = append(names, strings.Split("1234567,.tbrycnegGwKJ<>fFx+-uURsSmM[]?adpT", "")...)
	for seed, scene := range scenes {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		u := start(t, scene.options()).keys(scene.keys)
		for range *randomActs {
			// Paths typed at random stay in the temporary folder: none has a slash, and none is browsed.
			if _, isBrowsing := u.top().(*browser); isBrowsing {
				u.keys("esc")
			}
			switch act := random.IntN(20); act {
			case 0:
				u.resize(1+random.IntN(200), 1+random.IntN(60))
			case 1:
				u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q\x1b[2J日本\n0.3"), Paste: true})
			case 2, 3:
				u.click(random.IntN(u.width), random.IntN(u.height))
				u.send(tea.MouseMsg{X: random.IntN(400) - 100, Y: random.IntN(90), Action: tea.MouseActionMotion})
			default:
				u.keys(names[random.IntN(len(names))])
			}
			u.fits()
		}
	}
}

var randomActs = flag.Int("acts", 300, "how many random acts to try from each screen")
