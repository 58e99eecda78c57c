package ui

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"weak"

	"scorelens/model/eval"
	"scorelens/model/load"
)

// behind presses a key whose job ends only after some more keys.
func (u *user) behind(key, more string) *user {
	job := u.update(keyNamed(key))
	u.keys(more).run(job)
	return u
}

func startOnLargeFile(t *testing.T, options load.Options) *user {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", largeTable(1, 9))
	return start(t, Options{Inputs: []load.Input{{Name: "a.csv"}}, LoadOptions: options})
}

var bySite = load.Options{Groups: []string{"site"}}

func TestAMoveBehindAReloadGoesByName(t *testing.T) {
	third := startOnLargeFile(t, bySite).keys("5 down down enter").explorer.Session().View.Group
	for filter, want := range map[string]string{"site=" + third: third, "site!=" + third: ""} {
		u := startOnLargeFile(t, bySite).keys("5 / "+filter).behind("enter", "down down enter").sees(filter)
		if got := u.explorer.Session().View.Group; got != want {
			t.Errorf("with %s the group is %q, want %q", filter, got, want)
		}
	}
}

func TestAnEditBehindAReloadIsDropped(t *testing.T) {
	for _, edit := range []string{"x", "f", "+", "K"} {
		u := startOnLargeFile(t, bySite).keys("2 / site=s1").behind("enter", edit).sees("edit was dropped")
		if u.explorer.Session().HasEdits() {
			t.Errorf("%s edited a row of the other ranking", edit)
		}
	}
}

func TestAReloadKeepsWhatTheOneBeforeItChanged(t *testing.T) {
	startLarge(t).keys("m 6 / site=s1").behind("enter", "B").sees("WHERE  site=s1", "baseline b")
	startLarge(t).keys("m 6").behind("B", "/ site=s1 enter").sees("WHERE  site=s1", "baseline b")
	startLarge(t).keys("/ site=s1").behind("enter", "t cost=1:score enter").sees("WHERE  site=s1")
	startLarge(t).keys("/ site=s1").behind("enter", "/ enter").doesNotSee("WHERE")
	startLarge(t).keys("5 a G / site=s1").behind("enter", "enter").sees("WHERE  site=s1")
}

func TestTheGroupChooserWorksAfterAReloadIsCalledOff(t *testing.T) {
	startOnLargeFile(t, load.Options{}).keys("3 w 5 enter").sees("Export the flipped").
		keys("esc enter").sees("Export the flipped")
}

func TestClickingTheColumnsAsksAboutFlipsOutOfView(t *testing.T) {
	const csv = "label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.2\n1,0.6\n0,0.1\n"
	inputs := append(stream("a.csv", csv), stream("b.csv", strings.Replace(csv, "0.8", "0.3", 1))...)
	start(t, Options{Inputs: inputs}).keys("3 w m").clickOn("c columns").sees("Export the flipped").
		keys("down enter").sees("Loading drops your what-if edits")
}

func TestTheHistoryComparesOnlyLikeWithLike(t *testing.T) {
	const unchanged = "0.000 · 1 reload"
	startOnLargeFile(t, load.Options{Where: []string{"site=s2"}}).keys("/ ctrl+u enter ctrl+l").
		sees(unchanged).doesNotSee("new row")

	writeFile(t, "b.csv", largeTable(2, 9))
	start(t, Options{Inputs: []load.Input{{Name: "a.csv"}, {Name: "b.csv"}}}).keys("m ctrl+l 6 B m ctrl+l").
		sees("0.000 · 2 reloads").keys("W").doesNotSee("  b  ")

	writeFile(t, "t.json", petObjects)
	writeFile(t, "d.json", petDetections)
	start(t, Options{Inputs: []load.Input{{Name: "d.json"}}, LoadOptions: load.Options{Truth: "t.json"}}).
		keys("+ + + + + + + + + ctrl+l").sees(unchanged)
}

func TestTabsOutOfViewLetGoOfReplacedEvaluations(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", largeTable(1, 9))
	writeFile(t, "b.csv", largeTable(2, 9))
	u := start(t, Options{Inputs: []load.Input{{Name: "a.csv"}, {Name: "b.csv"}}, LoadOptions: bySite})
	replaced := map[string]weak.Pointer[eval.Result]{}
	for tab := range strings.FieldsSeq("2 3 4 5 6 7") {
		replaced[tab] = weak.Make(u.keys(tab).explorer.Session().Result())
		u.keys("1 ctrl+l")
	}
	runtime.GC()
	for tab, result := range replaced {
		if result.Value() != nil {
			t.Errorf("tab %s holds a replaced evaluation", tab)
		}
	}
	runtime.KeepAlive(u)
}

func TestTabsOutOfViewKeepTheirPlaces(t *testing.T) {
	bodyOf := func(u *user) string { return u.screen()[strings.Index(u.screen(), "╭"):] }
	for _, c := range []struct{ sample, group, keys string }{
		{"fraud", "", "2 down down"}, {"fraud", "", "3 f s down down"}, {"fraud", "", "3 down enter"},
		{"fraud", "", "4 down down"}, {"fraud", "channel", "5 s S down"}, {"iris", "", "5 s s down down"},
		{"search", "", "2 s down down"}, {"search", "", "4 down down"},
	} {
		t.Chdir(t.TempDir())
		text, _ := io.ReadAll(sample(c.sample)[0].Stream)
		writeFile(t, "a.csv", string(text))
		options := load.Options{Groups: strings.Fields(c.group)}
		if c.sample == "search" {
			options.Query = "query"
		}
		u := start(t, Options{Inputs: []load.Input{{Name: "a.csv"}}, LoadOptions: options}).keys("ctrl+l " + c.keys)
		before := bodyOf(u)
		if after := bodyOf(u.keys("1 ctrl+l ctrl+l " + c.keys[:1])); after != before {
			t.Errorf("%s, %s: before\n%s\nand after\n%s", c.sample, c.keys, before, after)
		}
	}
}
