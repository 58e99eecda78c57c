package ui

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"scorelens/model/exercise"
	"scorelens/model/load"
	"scorelens/ui/lesson"
	"scorelens/ui/screens"
	"scorelens/ui/theme"
)

// hostile has control characters, wide and right-to-left text, and extreme scores.
const hostile = "note,label,score\n\"\x1b[2J\x1b]0;x\a\",1,0.9\n日本語のテキスト👍🏽,0,inf\n" +
	"\"שלום\u202e\ntwo lines\",1,-inf\né́,0,1e308\n,0,-1e308\n"

// reviewed has predictions that follow from no cut of its scores.
const reviewed = `note,label,prediction,score
a,1,1,0.95
b,0,0,0.9
c,1,1,0.8
d,1,0,0.7
e,0,1,0.6
f,0,0,0.55
g,1,1,0.3
h,0,0,0.2
i,0,0,0.1
`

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

// scene is a way to reach a screen.
type scene struct {
	name    string
	options func() Options
	keys    string
	content string // on the screen at every usable size
}

func (s scene) start(t *testing.T) *user { return start(t, s.options()).keys(s.keys) }

func onNothing() Options { return Options{} }

func onSample(name string) func() Options {
	return func() Options { return Options{Inputs: sample(name)} }
}

func onTable(name, csv string) func() Options {
	return func() Options { return Options{Inputs: stream(name, csv)} }
}

// onLesson starts a built-in lesson at a step, counted from 1.
func onLesson(name string, step int) func() Options {
	return func() Options {
		source, _ := lesson.Find(name)
		opened, err := lesson.Open(context.Background(), source)
		if err != nil {
			panic(err)
		}
		return Options{Lesson: opened, LessonStep: step - 1}
	}
}

func onGroups() Options {
	return Options{Inputs: sample("two-models"), LoadOptions: load.Options{Groups: []string{"region"}}}
}

// scenes reach every screen but the file browser, which shows the disk.
var scenes = []scene{
	{"start", onNothing, "", "Open a file"},
	{"lessons", onNothing, "down enter", "1 threshold"},
	{"lesson-reading", onLesson("threshold", 1), "", "step 1"},
	{"lesson-task", onLesson("threshold", 2), "right enter right", "step 2"},
	{"lesson-number", onLesson("ap", 3), "2.417 enter 0.8", "Not 2.417."},
	{"lesson-choice", onLesson("accuracy", 3), "a enter c enter", "Right."},
	{"lesson-dogs", onLesson("cycle", 2), "right", "step 2"},
	{"lesson-draws", onLesson("noise", 1), "d d d", "step 1"},
	{"lesson-steps", onLesson("ap", 1), "2/3 enter s", "Precision at"},
	{"practice-matrix", onPractice(1, exercise.Matrix), "w enter w enter 9 enter", "(FP)"},
	{"practice-ties", onPractice(1, exercise.Ties), "w enter", "Question 2"},
	{"practice-compare", onPractice(1, exercise.Compare), "w enter", "ranking B?"},
	{"practice-summary", onPractice(1, exercise.Matrix), "n w s", "solved"},
	{"four-rows", onSample("four-rows"), "", "TP"},
	{"threshold", onSample("twenty"), "", "TP"},
	{"fraud", onSample("fraud"), "left left", "TP"},
	{"ties", onSample("ties"), "", "TP"},
	{"predictions", onSample("never-spam"), "", "TN"},
	{"own-predictions", onTable("reviewed.csv", reviewed), "", "TP"},
	{"prevalence", onSample("twenty"), "b enter p 1% enter", "TP"},
	{"ranks", onSample("four-rows"), "2", "0.9"},
	{"ranks-large", onSample("fraud"), "2 down", "0.4361"},
	{"what-if", onSample("twenty"), "2 g J J", "WHAT-IF"},
	{"rows", onSample("fraud"), "3 f s", "FN"},
	{"row", onSample("fraud"), "3 down enter", "fraud, line"},
	{"curves", onSample("fraud"), "4 down", "┤"},
	{"classes", onSample("iris"), "5", "setosa"},
	{"class-thresholds", onSample("iris"), "5 ] left left", "setosa"},
	{"many-classes", onTable("many.csv", manyClasses(60, 600)), "5 s", "60 classes"},
	{"groups", onGroups, "5", "5 groups"},
	{"compare", onSample("two-models"), "6", "score_new"},
	{"slices", onSample("churn"), "shift+tab down", "age>=75"},
	{"no-slices", onTable("reviewed.csv", reviewed+"i,1,1,0.4\ni,0,0,0.3\n"), "shift+tab", "Nothing stands out"},
	{"type-ranking", onNothing, toRankingPrompt + " +-x enter", "rank 3"},
	{"typed-ranking", onRankings("++-+--+"), "", "TP"},
	{"side-by-side", onRankings("+-+-", "-++-+-"), "", "0.589"},
	{"many-rankings", onRankings("1", strings.Repeat("+--+-", 40), "000", "0110"), "right", "undefined"},
	{"simulate", onSimulation, "d d d d d left", "1.5 SD"},
	{"rules", onSample("fraud"), "b", "▸ f1"},
	{"type", onSample("twenty"), "t 0.3x enter", "is not a"},
	{"help", onSample("twenty"), "?", "lower or raise"},
	{"glossary", onSample("twenty"), "i", "AP: the"},
	{"glossary-search", onSample("twenty"), "i false", "FP"},
	{"actions", onSample("two-models"), ":", "threshold"},
	{"notes", onSample("never-spam"), "n", "Accuracy 0.950"},
	{"export", onSample("twenty"), "e", "Confusion matrix"},
	{"picker", onSample("fraud"), "c left", "label"},
	{"positives", onSample("iris"), "c +", "setosa"},
	{"question", onTable("pets.csv", "label,score\ncat,0.9\ndog,0.2\ncat,0.6\n"), "", "--positive dog"},
	{"error", onTable("bad.csv", "label,score\n1,0.9\n0,0.5x\n1,0.2\n"), "", "0.5x"},
	{"no-positives", onTable("none.csv", "label,score\n0,0.9\n0,0.2\n"), "", "undefined"},
	{"hostile", onTable("odd\x1b.csv", hostile), "3 F", "0.9"},
}

func TestScreens(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			u := scene.start(t)
			small := u.screen()
			large := u.resize(140, 45).screen()
			golden.RequireEqual(t, small+"\n\n"+large+"\n")
		})
	}
}

func TestColours(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty"), Theme: theme.New(termenv.TrueColor, false)})
	firstTab := u.frame
	golden.RequireEqual(t, firstTab+"\n\n"+u.keys("e").frame)
}

func TestNoSizeBreaksAScreen(t *testing.T) {
	const usableWidth, usableHeight = 40, 15
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			for _, width := range []int{1, 2, 5, 9, 16, 21, 40, 63, 64, 72, 110, 120, 300} {
				u := scene.start(t)
				for _, height := range []int{1, 2, 3, 5, 7, 9, 12, 15, 17, 20, 31, 42, 80} {
					u.resize(width, height).fits()
					if width >= usableWidth && height >= usableHeight {
						u.sees(scene.content)
					} else if width >= 16 && height >= 3 && strings.TrimSpace(u.screen()) == "" {
						t.Fatalf("the screen is blank at %dx%d", width, height)
					}
				}
			}
		})
	}
}

func TestViewChangesNothingAndStartsNoJob(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			// Both get the same messages, but only one is drawn after each.
			drawn := start(t, scene.options())
			undrawn := start(t, scene.options())
			undrawn.skipsView = true
			for name := range strings.FieldsSeq(scene.keys + " down pgdown right") {
				undrawn.keys(name)
				command := drawn.update(keyNamed(name))
				if drawn.View() != drawn.frame || len(drawn.jobs.Take()) > 0 {
					t.Fatalf("after %s, drawing changed the frame or started a job", name)
				}
				drawn.run(command)
			}
			if got := undrawn.View(); got != drawn.frame {
				t.Errorf("without drawing:\n%s\nwith drawing:\n%s", got, drawn.frame)
			}
		})
	}
}

func TestASCIIWithoutColourHasNeitherSymbolsNorColours(t *testing.T) {
	isSymbol := func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) && r != unicode.ReplacementChar }
	boldOrReverse := regexp.MustCompile("^\x1b\\[[017;]*m$")
	for _, scene := range scenes {
		options := scene.options()
		options.Theme = theme.New(termenv.Ascii, true)
		u := start(t, options).keys(scene.keys)
		frames := u.frame
		frames += u.resize(140, 45).frame
		if at := strings.IndexFunc(frames, isSymbol); at >= 0 && scene.name != "hostile" {
			t.Errorf("%s shows %q", scene.name, frames[at:min(at+12, len(frames))])
		}
		for _, sequence := range styles.FindAllString(frames, -1) {
			if !boldOrReverse.MatchString(sequence) {
				t.Fatalf("%s uses %q", scene.name, sequence)
			}
		}
	}
}

var randomEvents = flag.Int("acts", 300, "how many random events to send from each screen")

// scenesWithGaps have models and classes that lack rows, or count rows without
// ranking them. It writes their truth file to the working folder.
func scenesWithGaps(t *testing.T) []scene {
	const (
		truth   = "id,truth,g\nu,1,a\nv,0,a\nw,1,a\nx,0,b\ny,1,c\nz,0,c\n"
		stacked = "id,model,score\nu,old,0.9\nv,old,0.6\nx,old,0.2\nw,new,0.8\nv,new,0.1\nu,new,0.7\nx,new,\n"
		classes = "true_a,true_b,prob_a,prob_b,g\n1,1,0.9,,a\n0,,0.2,0.6,a\n,1,0.5,0.7,b\n1,0,0.4,0.3,c\n0,0,0.6,0.1,c\n"
	)
	if err := os.WriteFile("truth.csv", []byte(truth), 0o600); err != nil {
		t.Fatal(err)
	}
	var scenes []scene
	for _, unscored := range []string{"skip", "miss"} {
		add := func(csv string, options load.Options) {
			options.Groups, options.Unscored = []string{"g"}, unscored
			s := scene{options: func() Options { return Options{Inputs: stream("gaps.csv", csv), LoadOptions: options} }}
			if screen := s.start(t).screen(); !strings.Contains(screen, "Groups") {
				t.Fatalf("the explorer did not open:\n%s", screen)
			}
			scenes = append(scenes, s)
		}
		add(stacked, load.Options{Truth: "truth.csv", Models: "model"})
		add(classes, load.Options{})
	}
	return scenes
}

func TestRandomUseNeverBreaksAFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	names := strings.Fields("left right up down shift+left shift+right shift+up shift+down pgup pgdown " +
		"tab shift+tab enter enter esc esc esc backspace")
	for key := '!'; key <= '~'; key++ {
		if !strings.ContainsRune(`q/\~`, key) { // these would quit, or type a path outside the folder
			names = append(names, string(key))
		}
	}
	for seed, scene := range slices.Concat(scenes, scenesWithGaps(t)) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		u := scene.start(t)
		for range *randomEvents {
			// Paths typed at random stay in the temporary folder: none has a slash, and none is browsed.
			if _, isBrowsing := u.top().(*screens.Browser); isBrowsing {
				u.keys("esc")
			}
			switch random.IntN(20) {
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
