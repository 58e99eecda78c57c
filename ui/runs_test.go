package ui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/ui/theme"
)

// smallRun is worked by hand. In "cats" the relevant items stand at ranks 1 and 4 (d ties with e, which
// goes first), and f is never retrieved: AP = (1 + 2/4) / 3 = 0.5. In "dogs" AP = 0.5, and in "eels" 0.
const smallRun = `query,doc_id,score,grade
cats,a,0.9,2
cats,b,0.8,
cats,d,0.6,1
cats,e,0.6,0
cats,f,,1
dogs,a,0.4,0
dogs,g,0.3,1
eels,h,0.7,0
`

func onQueries(name, csv string) func() Options {
	return func() Options { return Options{Inputs: stream(name, csv), LoadOptions: load.Options{Query: "query"}} }
}

func onSearch() Options {
	return Options{Inputs: sample("search"), LoadOptions: load.Options{Query: "query"}}
}

var runScenes = []scene{
	{"run", onSearch, "left left", "P@8"},
	{"run-queries", onSearch, "2 down", "0.120"},
	{"run-query", onQueries("small.csv", smallRun), "2 enter", "unjudged"},
	{"run-score", onQueries("small.csv", smallRun), "t score=0.6 enter", "Precision"},
	{"run-rows", onSearch, "3 f s", "FN"},
	{"run-compare", onSearch, "4", "unclear"},
	{"run-export", onSearch, "e", "Precision vs recall"},
}

func init() { scenes = append(scenes, runScenes...) }

func TestTheArrowsMoveTheCutoffOfEveryQueryAndRun(t *testing.T) {
	u := start(t, onSearch()).sees("k = 10", "P@10           0.390", "MAP 0.566", "nDCG 0.712")
	u.keys("left left left left left").sees("k = 5", "P@5            0.540", "Kaggle AP@5    0.500")
	u.keys("m").sees("k = 5", "MAP 0.552")
	u.keys("shift+right").sees("k = 15").keys("shift+right").sees("k = 20")
	u.keys("shift+left shift+left").sees("k = 1 ").keys("r").sees("k = 10")
}

func TestATypedNumberIsACutoffUnlessItIsCalledAScore(t *testing.T) {
	u := start(t, onQueries("small.csv", smallRun)())
	u.keys("t 0.6 enter").sees("score=0.5").keys("esc")
	u.keys("t 2 enter").sees("k = 2", "finds 2 of 4 relevant items, in 5 results")
	// The means of 2/4, 0 and 0, and of 2/3, 0 and 0. Pooled, they would be 0.400 and 0.500.
	u.keys("t score=0.6 enter").sees("score ≥ 0.6", "Precision      0.167", "Recall         0.222")
	u.keys("2 enter").sees("cats", "finds 2 of 3 relevant items, in 4 results")
	u.keys(">").sees("dogs", "finds 0 of 1 relevant item, in 0 results")
	u.keys("shift+right").sees("k = 4").keys("r").sees("score ≥ 0.6")
}

func TestAQueryShowsItsTiesAndWhatWasNeverRetrieved(t *testing.T) {
	u := start(t, onQueries("small.csv", smallRun)()).resize(100, 30)
	u.sees("0.222 ranked low + 0.111 never retrieved + 0.333 nothing relevant", "The order within ties")
	u.keys("2 enter").sees("query: cats", "=3", "=4", "2/4 = 0.500", "never retrieved", "AP 0.500")
	u.keys("> >").sees("query: eels", "Nothing is relevant")
	u.keys("esc").sees("3 of 3").doesNotSee("query: ")
}

func TestAQueryThatMovedOpensInEitherRun(t *testing.T) {
	u := start(t, onSearch()).keys("4").sees("18 won · 11 lost · 1 tied", "1.000 → 0.167")
	u.keys("enter").sees("kettle model X200", "AP 0.167").keys("m").sees("AP 1.000")
	u.keys(">").sees("camera model X200", "AP 0.893").keys("esc").sees("Queries that moved most")
}

func TestARowCostsItsOwnQuery(t *testing.T) {
	u := start(t, onQueries("small.csv", smallRun)()).keys("3 s enter")
	u.sees("dogs", "0.500 of its query's AP")
}

func TestRunsShowNothingThatNeedsTrueNegatives(t *testing.T) {
	for _, keys := range []string{"1", "2", "2 enter", "3", "3 enter", "4", "n", "e", "?", "3 ?", "p", "b", "/", "c"} {
		u := start(t, onSearch()).resize(160, 200).keys(keys)
		for word := range strings.FieldsSeq("TN ccuracy ROC alibration revalence hance hat-if ilter lices cluster") {
			u.doesNotSee(word)
		}
	}
}

func TestTheReportOfARunIsAtTheCutoffInView(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, onSearch()).keys("t 7 enter e").clickOn("Report for a pull request").keys("enter")
	if text := readFile(t, "search-report.md"); !strings.Contains(text, "--at 7") || !strings.Contains(text, "| 7 |") {
		t.Errorf("the report is not at 7:\n%s", text)
	}
}

// BenchmarkRunFrame times an arrow key and its frame at 200x60, with the jobs that it starts, on synthetic runs.
func BenchmarkRunFrame(b *testing.B) {
	for _, size := range []struct{ queries, results int }{{5000, 1000}, {200_000, 10}} {
		random := rand.New(rand.NewPCG(1, 2))
		csv := []byte("query,doc_id,score,score_b,grade\n")
		for row := range size.queries * size.results {
			grade := random.IntN(20) / 19
			csv = fmt.Appendf(csv, "q%d,d%d,%.5f,%.5f,%d\n", row/size.results, row%size.results,
				random.NormFloat64()+float64(grade), random.NormFloat64()+float64(grade), grade)
		}
		options := onQueries("large.csv", string(csv))()
		options.Theme = theme.New(termenv.TrueColor, false)
		u := start(b, options).resize(200, 60)
		for _, keys := range []string{"1", "2", "2 enter", "esc 3", "4"} {
			u.keys(keys)
			b.Run(fmt.Sprint(size.queries, "/", keys), func(b *testing.B) {
				for press := 0; b.Loop(); press++ {
					u.keys([]string{"left", "right"}[press/5%2])
				}
			})
		}
	}
}

func TestARunAndItsJudgementsNameTheItemsAndTheOneSidedQueries(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "qrels.txt", "q1 0 found 1\nq1 0 overlooked 2\nq2 0 x 1\n")
	run := "q1 Q0 found 1 0.5 tag\nq1 Q0 other 2 0.5 tag\nq9 Q0 x 1 0.5 tag\n"
	u := start(t, Options{Inputs: stream("run.txt", run), LoadOptions: load.Options{Truth: "qrels.txt", Unscored: "miss"}})
	u.sees("2 queries · 1 with no results · 1 more not judged", "! The order within ties")
	u.keys("2").sees("no results").keys("enter").sees("query: q2", "never retrieved").keys(">").sees("overlooked")
	u.keys("3 f").sees("overlooked").doesNotSee("Q0")
}

func TestEscFromAComparedQueryRestoresTheRun(t *testing.T) {
	for _, opening := range []string{"4", "m 4"} {
		for _, keys := range []string{"enter esc", "enter > > < esc"} {
			u := start(t, onSearch()).keys(opening)
			before := u.explorer.Session().View.Focus
			if after := u.keys(keys).explorer.Session().View.Focus; after != before {
				t.Errorf("after %s %s the focus is %v, want %v", opening, keys, after, before)
			}
		}
	}
}
