package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/load"
)

// perfect has an AP of 1. With oneMiss after it, the AP is (1 + 1 + 3/5) / 3.
const (
	perfect = "label,score\n1,0.9\n1,0.8\n0,0.3\n0,0.2\n"
	oneMiss = "1,0.1\n"
)

// watchingUser is a user whose files are really watched.
type watchingUser struct {
	*user
	wakes chan struct{}
}

func startWatching(t *testing.T, path string, options Options) watchingUser {
	wakes := make(chan struct{}, 1)
	options.Inputs = []load.Input{{Name: path}}
	options.wake = func() {
		select {
		case wakes <- struct{}{}:
		default:
		}
	}
	return watchingUser{start(t, options), wakes}
}

// awaits handles changes of the files until some text is on screen.
func (u watchingUser) awaits(text string) *user {
	u.t.Helper()
	for !strings.Contains(u.screen(), text) {
		select {
		case <-u.wakes:
			u.send(filesChanged{})
		case <-time.After(30 * time.Second): // only so that the test cannot hang
			u.sees(text)
		}
	}
	u.fits()
	return u.user
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func appendFile(t *testing.T, name, text string) {
	t.Helper()
	file, err := os.OpenFile(name, os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	_, err = file.WriteString(text)
	must(t, err)
}

func TestEveryKindOfChangeIsAnnouncedAndReloaded(t *testing.T) {
	for name, change := range map[string]func(t *testing.T){
		"appended":  func(t *testing.T) { appendFile(t, "run1/p.csv", oneMiss) },
		"rewritten": func(t *testing.T) { writeFile(t, "run1/p.csv", perfect+oneMiss) },
		"renamed over": func(t *testing.T) {
			writeFile(t, "draft", perfect+oneMiss)
			must(t, os.Rename("draft", "run1/p.csv"))
		},
		"folder made again": func(t *testing.T) {
			must(t, os.RemoveAll("run1"))
			must(t, os.Mkdir("run1", 0o700))
			writeFile(t, "run1/p.csv", perfect+oneMiss)
		},
		"link moved": func(t *testing.T) {
			must(t, os.Mkdir("run2", 0o700))
			writeFile(t, "run2/p.csv", perfect+oneMiss)
			must(t, os.Remove("latest"))
			must(t, os.Symlink("run2", "latest"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(t, os.Mkdir("run1", 0o700))
			writeFile(t, "run1/p.csv", perfect)
			must(t, os.Symlink("run1", "latest"))
			must(t, os.Symlink("latest/p.csv", "link.csv"))
			u := startWatching(t, "link.csv", Options{})
			u.doesNotSee("CHANGED")
			change(t)
			u.awaits("CHANGED").sees("AP 1.000").keys("2").sees("link.csv", "ctrl+l reload")
			u.keys("ctrl+l").sees("AP 0.867", "RELOADED", "0.133").doesNotSee("CHANGED")
		})
	}
}

func TestChangedTruthIsReloaded(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", "id,score\na,0.9\nb,0.8\nc,0.3\nd,0.2\n")
	writeFile(t, "truth.csv", "id,label\na,1\nb,1\nc,0\nd,0\n")
	u := startWatching(t, "p.csv", Options{Watch: true, LoadOptions: load.Options{Truth: "truth.csv"}})
	writeFile(t, "truth.csv", "id,label\na,1\nb,0\nc,0\nd,1\n")
	u.awaits("AP 0.750")
}

func TestReloadKeyNeedsNoEventsAndLeaksNoLoader(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}}).keys("t ctrl+u 0.25 enter 3")
	for reload := range 200 {
		appendFile(t, "p.csv", oneMiss) // the positives become the majority, and stay the positives
		u.keys("f5").sees(fmt.Sprint(reload+5, " rows"), "label = 1")
	}
	if threshold := u.explorer.Session().Threshold(); threshold != 0.25 || len(u.loaders) != 1 {
		t.Fatalf("threshold %v, %d open loaders", threshold, len(u.loaders))
	}
	u.keys("W").sees("AP over the reloads", "↑↓ move", "200", "204").fits()
	for size := range 30 {
		u.resize(3*size+1, size+1).keys("down").fits()
	}
	writeFile(t, "p.csv", strings.Replace(perfect, "label,score", "y_true,y_prob", 1))
	u.keys("esc f5").sees("y_prob")
	writeFile(t, "p.csv", "")
	u.keys("f5").sees("could not be reloaded").keys("esc").sees("NOT RELOADED", "there are no rows", "AP 1.000")
}

func TestWatchWaitsForRowsAndOutlastsBadFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	u := startWatching(t, "out/p.csv", Options{Watch: true})
	u.sees("Waiting for rows in out/p.csv", "no such file")
	must(t, os.Mkdir("out", 0o700))
	writeFile(t, "out/p.csv", "label,score\n")
	u.awaits("there are no rows")
	writeFile(t, "out/p.csv", perfect)
	u.awaits("WATCHING").sees("AP 1.000")
	appendFile(t, "out/p.csv", "1,0.")
	u.awaits("unfinished last line").sees("4 rows")
	appendFile(t, "out/p.csv", "1\n")
	u.awaits("AP 0.867").doesNotSee("unfinished")
	writeFile(t, "out/p.csv", perfect+"1,0.5,surplus\n")
	u.awaits("NOT RELOADED").sees("AP 0.867")
	writeFile(t, "out/p.csv", perfect+"0,0.05\n")
	u.awaits("AP 1.000").doesNotSee("NOT RELOADED")
}

func TestWatchKeepsEdits(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := startWatching(t, "p.csv", Options{Watch: true})
	u.keys("2 f").sees("WHAT-IF")
	appendFile(t, "p.csv", oneMiss)
	u.awaits("PAUSED").sees("WHAT-IF").keys("u")
	u.awaits("AP 0.867")
}

func TestEditDuringAReloadIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}}).keys("2")
	reload := u.update(tea.KeyMsg{Type: tea.KeyF5})
	u.keys("f").run(reload)
	u.sees("WHAT-IF", "edits are kept")
}

func TestWatchTakesInNewFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("parts", 0o700))
	writeFile(t, "parts/part-00000.csv", perfect)
	u := startWatching(t, "parts", Options{Watch: true})
	writeFile(t, "parts/part-00001.csv", "label,score\n"+oneMiss)
	u.awaits("AP 0.867").sees("1 new row")

	must(t, os.Mkdir("runs", 0o700))
	writeFile(t, "runs/epoch1.csv", perfect+oneMiss)
	u = startWatching(t, "runs", Options{Watch: true})
	writeFile(t, "runs/epoch2.csv", perfect+"1,0.7\n")
	u.awaits("epoch2 AP ▁█ 1.000 +0.133").sees("AP 0.867")
}

func TestSampleHasNothingToReload(t *testing.T) {
	start(t, Options{Inputs: sample("twenty")}).keys("ctrl+l").doesNotSee("RELOAD")
}

func TestExportIntoAWatchedFolderIsNoInput(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := startWatching(t, ".", Options{Watch: true})
	u.keys("e end enter ctrl+u out.csv enter").sees("Wrote out.csv")
	appendFile(t, "p.csv", oneMiss)
	u.awaits("AP 0.867")
	if models := len(u.explorer.Session().Models); models != 1 {
		t.Fatalf("%d models", models)
	}
	writeFile(t, "q.csv", perfect+oneMiss)
	u.awaits("q AP").keys("e end enter ctrl+u q.csv enter").sees("that is an input")
}

func TestReloadLeavesTheRowsOfARunningExportOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}}).keys("e end enter ctrl+u out.csv")
	export := u.update(keyNamed("enter"))
	appendFile(t, "p.csv", oneMiss)
	u.keys("f5").sees("AP 0.867").run(export)
	if lines := strings.Count(readFile(t, "out.csv"), "\n"); lines != 5 || len(u.loaders) != 1 {
		t.Fatalf("%d lines, %d open loaders", lines, len(u.loaders))
	}
}

func TestReloadKeepsTheColumnsAndTheFilter(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", "site,label,score\na,1,0.9\na,0,0.2\nb,0,0.95\nb,1,0.5\n")
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}, LoadOptions: load.Options{Where: []string{"site=a"}}})
	writeFile(t, "p.csv", "site,label,score,y_prob\na,1,0.9,0.1\na,0,0.2,0.6\nb,0,0.95,0.5\na,1,0.1,0.2\n")
	u.keys("f5").sees("AP 0.833")
	if models := len(u.explorer.Session().Models); models != 1 {
		t.Fatalf("%d models", models)
	}
}

func TestReloadAndQuitAskBeforeLosingFlips(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", perfect)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	u.keys("2 f q").sees("Quit without them").keys("esc f5").sees("Reload without them")
	u.keys("down enter").sees("RELOADED").doesNotSee("WHAT-IF")
}
