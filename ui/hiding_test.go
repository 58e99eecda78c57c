package ui

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/ui/screens"
	"scorelens/ui/tabs"
)

// countOnScreen matches an outcome's count, as the matrix, the histograms and the live sentence write it.
var countOnScreen = regexp.MustCompile(`\b(TP|FP|FN|TN):? +\d|(?i:finds?|found|misses|missed) \d|\d false alarm`)

// results are the values of every metric of the view and of the model, as they would be written.
func (u *user) results() map[string]string {
	s := u.explorer.Session()
	names := map[string]string{}
	for _, metric := range eval.Metrics() {
		if metric.Kind == eval.KindLabels || metric.Kind == eval.KindCount {
			continue
		}
		for _, values := range []eval.Values{s.Values(), s.Result().Values} {
			if text := format.Metric(values.Of(metric)); text != format.Undefined {
				names[text] = metric.Name
			}
		}
	}
	ranking := s.View.Ranking
	for place := range ranking.Places(0, ranking.Len()) { // a score may happen to equal a metric
		delete(names, format.Metric(ranking.Entry(place).Score))
	}
	return names
}

// leak is the first result on the screen, or empty if it has none. Where no score
// has three decimals, any such number is a result, and so is any fraction but a step in recall.
func (u *user) leak(hasShortScores bool) string {
	screen := strings.ReplaceAll(u.screen(), "FP 1, FN 5", "") // those are a rule's costs
	for value, name := range u.results() {
		if regexp.MustCompile(regexp.QuoteMeta(value) + `\b`).MatchString(screen) {
			return name + " " + value
		}
	}
	if found := fractional.FindString(strings.ReplaceAll(screen, "× 1/", "")); found != "" && hasShortScores {
		return found
	}
	return countOnScreen.FindString(screen)
}

func TestHidingLeavesNoResultOnAnyTabOrDialog(t *testing.T) {
	const classes = "truth,cat,dog,owl\ncat,0.7,0.2,0.1\ndog,0.5,0.4,0.1\nowl,0.2,0.2,0.6\ndog,0.1,0.8,0.1\n" +
		"cat,0.3,0.3,0.4\nowl,0.1,0.5,0.4\ncat,0.6,0.1,0.3\n"
	const labels = "true_a,true_b,prob_a,prob_b\n1,1,0.9,0.3\n0,0,0.2,0.6\n1,1,0.5,0.7\n1,0,0.4,0.2\n0,0,0.6,0.1\n"
	twoRankings, _ := load.RankingInputs("+-+--+", "-++-+-")
	for _, c := range []struct {
		name           string
		options        func() Options
		keys           string
		hasShortScores bool
	}{
		{"binary", onSample("twenty"), "", true},
		{"edited", onSample("twenty"), "2 g J down f + 1", false},
		{"costs", onSample("twenty"), "t cost=1:5 enter", true},
		{"restated", onSample("twenty"), "p 10% enter", true},
		{"large", onSample("fraud"), "", false},
		{"predictions", onSample("never-spam"), "", true},
		{"own predictions", onTable("reviewed.csv", reviewed), "", true},
		{"multiclass", onTable("pets.csv", classes), "", true},
		{"multilabel", onTable("tags.csv", labels), "", true},
		{"models and groups", onGroups, "", false},
		{"typed rankings", func() Options { return Options{Inputs: twoRankings} }, "", true},
		{"retrieval", onTwoQueries, "", true},
		{"one query", onTwoQueries, "2 enter", true},
		{"runs", onAnySample("search"), "", false},
		{"detection", onAnySample("street"), "", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := start(t, c.options()).keys(c.keys)
			if u.leak(c.hasShortScores) == "" {
				t.Fatalf("no result is found even before hiding:\n%s", u.screen())
			}
			check := func(pressed string) {
				t.Helper()
				for _, size := range [][2]int{{80, 24}, {140, 45}, {220, 70}} {
					if leak := u.resize(size[0], size[1]).leak(c.hasShortScores); leak != "" {
						t.Fatalf("after %q, %s is on the screen:\n%s", pressed, leak, u.screen())
					}
				}
			}
			u.keys(tabs.HideKey)
			for tab := 1; tab <= 8; tab++ {
				for _, pressed := range []string{strconv.Itoa(tab), "right down"} {
					u.keys(pressed)
					check(pressed)
				}
			}
			u.keys("t").send(keyNamed("precision=1 cautious")).keys("enter")
			check("a rule that cannot be met")
			for _, pressed := range []string{"n", "b", "e", "c"} {
				u.CloseAll()
				u.keys(pressed)
				check(pressed)
			}
		})
	}
}

func TestHiddenScreens(t *testing.T) {
	for _, scene := range []scene{
		{name: "threshold", options: onSample("twenty")},
		{name: "what-if", options: onSample("twenty"), keys: "2 g J"},
		{name: "cut-off", options: onTwoQueries},
		{name: "queries", options: onTwoQueries, keys: "2"},
	} {
		t.Run(scene.name, func(t *testing.T) {
			u := scene.start(t).keys(tabs.HideKey)
			small := u.screen()
			golden.RequireEqual(t, small+"\n\n"+u.resize(140, 45).screen()+"\n")
		})
	}
}

func TestRevealingFillsInTheSameLayoutAfterTheSameKeys(t *testing.T) {
	corners := func(screen string) (places [][2]int) {
		for y, line := range strings.Split(screen, "\n") {
			for x, glyph := range []rune(line) {
				if strings.ContainsRune("╭╯┌┘┼", glyph) && (x == 0 || x == len([]rune(line))-1 || glyph == '┼') {
					places = append(places, [2]int{x, y})
				}
			}
		}
		return places
	}
	const pressed = "left left 2 g J 1 down"
	for _, size := range [][2]int{{80, 24}, {140, 45}} {
		shown := start(t, Options{Inputs: sample("twenty")}).resize(size[0], size[1]).keys(pressed)
		hidden := start(t, Options{Inputs: sample("twenty")}).resize(size[0], size[1]).keys("Z " + pressed)
		hidden.sees(tabs.HiddenNotice, "Z reveal")
		if !slices.Equal(corners(hidden.screen()), corners(shown.screen())) {
			t.Errorf("hidden:\n%s\nshown:\n%s", hidden.screen(), shown.screen())
		}
		if hidden.keys("Z").frame != shown.frame {
			t.Errorf("revealed:\n%s\nnever hidden:\n%s", hidden.screen(), shown.screen())
		}
	}
}

func TestTheKeyThatHidesIsHintedOnlyOnSmallData(t *testing.T) {
	start(t, Options{Inputs: sample("twenty")}).sees("Z hide")
	u := start(t, Options{Inputs: sample("fraud")}).resize(200, 60).doesNotSee("Z hide")
	u.keys("?").sees("hide the results").keys("esc : predict enter").sees(tabs.HiddenNotice)
}

func TestTheNextFileOpensHiddenToo(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")}).keys(tabs.HideKey)
	u.Load(screens.Request{Inputs: sample("four-rows")})
	u.resize(80, 24).sees("four-rows", tabs.HiddenNotice).doesNotSee("0.833").keys(tabs.HideKey).sees("0.833")
}
