package ui

import (
	"os"
	"path/filepath"
	"testing"

	"scorelens/model/load"
)

func TestQuestionAndPicker(t *testing.T) {
	const csv = "label,score,other\ncat,0.9,0.1\ndog,0.2,0.8\ncat,0.6,0.3\ndog,0.1,0.2\ndog,0,0\n"
	u := start(t, Options{Inputs: stream("pets.csv", csv)})
	if _, err := u.sees("--positive cat").exitSummary(); err == nil {
		t.Error("quitting at a question should report it")
	}
	u.keys("enter").sees("= cat", "AP 1.000")
	u.keys("c right s").sees("--score other", "--positive cat").keys("enter").sees("ranked by other", "AP 0.500")
	u.keys("c + down enter").sees("= dog", "AP 0.756").keys("c esc").sees("AP 0.756")
}

func TestErrorCanBeRetried(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: []load.Input{{Name: "later.csv"}}}).sees("later.csv", "Try again")
	writeFile(t, "later.csv", "label,score\n1,0.9\n0,0.2\n")
	writeFile(t, "other.csv", "label,score\n0,0.9\n1,0.2\n")
	u.keys("enter").sees("AP 1.000").keys("o oth enter").sees("other.csv", "AP 0.500")
}

func TestBrowserNarrowsCompletesAndOpensAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("runs", 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join("runs", "first.csv"), "label,score\n1,0.9\n0,0.2\n")
	writeFile(t, filepath.Join("runs", "second.csv"), "label,score\n1,0.1\n0,0.2\n")
	writeFile(t, "plot.png", "")
	writeFile(t, "notes.txt", "")
	u := start(t, Options{}).keys("o").sees("notes.txt", "runs").doesNotSee("plot.png")
	for _, size := range []int{1, 3, 9, 17} {
		u.resize(2*size, size).fits()
	}
	u.resize(80, 24).keys("RU").doesNotSee("notes.txt").keys("tab").sees("first.csv", "second.csv")
	u.clickOn("the whole folder").keys("enter").sees("Compare")
}
