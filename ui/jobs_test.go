package ui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/load"
	"scorelens/ui/explorer"
	"scorelens/ui/lesson"
)

// largeTable has too many rows for views to be made on the key press.
func largeTable(seed uint64, sites int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var csv strings.Builder
	csv.WriteString("site,label,score\n")
	for row := range explorer.InstantRows + 1 {
		fmt.Fprintf(&csv, "s%d,%d,%.6f\n", row%sites, row%3/2, 0.7*random.Float64()+0.3*float64(row%3/2))
	}
	return csv.String()
}

func startLarge(t *testing.T) *user {
	inputs := append(stream("a.csv", largeTable(1, 9)), stream("b.csv", largeTable(2, 2))...)
	return start(t, Options{Inputs: inputs, LoadOptions: load.Options{Groups: []string{"site"}}})
}

func TestKeysOvertakeJobs(t *testing.T) {
	t.Chdir(t.TempDir())
	u := startLarge(t)
	random := rand.New(rand.NewPCG(9, 9))
	names := strings.Fields("1 2 3 4 5 6 m m enter enter esc left right up down G J K f x + u U R s b p 1% enter " +
		"B / site=s1 enter")
	var waiting []tea.Cmd
	for range *randomEvents * 3 {
		var message tea.Msg = keyNamed(names[random.IntN(len(names))])
		if at := random.IntN(2*len(waiting) + 1); at < len(waiting) { // some job ends, in any order
			message = waiting[at]()
			waiting = slices.Delete(waiting, at, at+1)
		}
		if batch, isBatch := message.(tea.BatchMsg); isBatch {
			waiting = append(waiting, batch...)
		} else if command := u.update(message); command != nil {
			waiting = append(waiting, command)
		}
		if u.failure != nil {
			t.Fatal(u.failure)
		}
		u.fits()
	}
}

func TestSlowRuleYieldsToALaterThreshold(t *testing.T) {
	u := startLarge(t).keys("t top=100")
	search := u.update(keyNamed("enter"))
	u.keys("t 0.9 enter").run(search)
	u.sees("score ≥ 0.9 ", "top=100 was dropped")
}

func TestCompareLeavesOutAModelWithoutTheGroup(t *testing.T) {
	u := startLarge(t).keys("5 enter")
	for u.explorer.Session().View.Group < "s2" {
		u.keys("esc down enter")
	}
	u.keys("6").sees("no such rows", "No paired comparison")
}

func TestKeysTypedWhileLoadingReachTheExplorer(t *testing.T) {
	u := start(t, Options{}).keys("end up up up up up up up")
	loading := u.update(keyNamed("enter"))
	u.sees("Opening twenty").keys("lll").run(loading)
	u.sees("top 7")
}

func TestSlowLoadShowsProgress(t *testing.T) {
	u := start(t, Options{}).keys("down down down down down")
	loading := u.update(keyNamed("enter"))
	u.doesNotSee("working")
	for range progressTicks {
		u.update(u.footer.spinner.Tick())
	}
	u.sees("working", "0.0 MB read").doesNotSee("NaN")

	counters := &u.loaders[0].Progress
	counters.Total.Store(100)
	counters.Done.Store(25)
	u.resize(80, 24).sees(strings.Repeat("━", 10)+strings.Repeat("─", 30), "25%").run(loading)
	u.sees("4,000 rows").doesNotSee("working")
}

func TestQuitAsksWhileAnExportIsBeingWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: sample("twenty")}).keys("e G enter")
	writing := u.update(keyNamed("enter"))
	u.keys("q").sees("still being written").keys("enter").run(writing)
	if u.hasQuit {
		t.Fatal("it quit without waiting")
	}
	if !u.sees("Wrote").keys("q").hasQuit {
		t.Error("it did not quit after the export")
	}
}

func TestALessonIsClosedAfterItsJobs(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{ListsLessons: true}).keys("enter")
	data := u.course.opened[0].Steps[0].NewState().Session.View.Data
	u.jobs.Go(func(ctx context.Context) func() {
		if _, err := data.CellsByFile(ctx, []int{0}); err != nil {
			t.Error(err)
		}
		return func() {}
	})
	reading := u.takeCommands()
	u.startLesson(lesson.BuiltIn()[1], 0)
	u.run(u.takeCommands())
	u.run(reading)
	if len(u.course.opened) != 1 {
		t.Errorf("%d lessons are open", len(u.course.opened))
	}
}
