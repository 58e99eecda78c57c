package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/samples"
	"scorelens/ui/explorer"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
)

const (
	tiedRows   = "label,score\n1,0.9\n1,0.6\n0,0.6\n1,0.6\n0,0.3\n0,0.1\n"
	twoQueries = "query,item,score,relevance\njaguar,a,4,1\njaguar,b,3,0\njaguar,c,2,0\njaguar,d,1,1\n" +
		"python,e,4,0\npython,f,3,1\npython,g,2,0\npython,h,1,0\npython,i,,1\n"
	forecasts = "label,score,count\n1,0.01,10\n0,0.01,90\n1,0.05,30\n0,0.05,70\n1,0.5,50\n0,0.5,50\n" +
		"1,0.95,70\n0,0.95,30\n1,0.99,90\n0,0.99,10\n"
)

// presentation is some panels of some data. Its metrics are given by their keys. The counts are always taught.
type presentation struct {
	name                   string
	options                func() Options
	panels, taught, masked string
}

func onAnySample(name string) func() Options {
	found, _ := samples.Find(name)
	return func() Options { return Options{Inputs: []load.Input{found.Input()}} }
}

func onMarks(marks string) func() Options {
	inputs, _ := load.RankingInputs(marks)
	return func() Options { return Options{Inputs: inputs} }
}

func onTwoQueries() Options {
	return Options{Inputs: stream("search.csv", twoQueries), LoadOptions: load.Options{Query: "query"}}
}

func onForecasts() Options {
	return Options{Inputs: stream("rain.csv", forecasts), LoadOptions: load.Options{Count: "count"}}
}

const upToAP = "precision recall average_precision"

var presentations = []presentation{
	{"counts", onSample("twenty"), "matrix slider", "", ""},
	{"masked-counts", onSample("twenty"), "matrix", "precision", "tp fp fn tn"},
	{"accuracy", onSample("never-spam"), "matrix", "accuracy", ""},
	{"recall", onSample("twenty"), "matrix", "precision recall", "recall"},
	{"fpr", onSample("twenty"), "matrix", upToAP + " prevalence fpr", "fpr"},
	{"curve", onSample("twenty"), "curve slider", "precision recall", ""},
	{"prevalence", onSample("twenty"), "curve", upToAP + " prevalence", ""},
	{"ledger", onMarks("+-++--"), "curve ledger slider", upToAP, ""},
	{"ranking", onMarks("+-++--"), "ranking", upToAP, "average_precision"},
	{"ties", onTable("tied.csv", tiedRows), "ranking", upToAP, "precision"},
	{"ranks", onSample("twenty"), "ranks", upToAP, ""},
	{"roc", onSample("twenty"), "roc slider", upToAP + " fpr", ""},
	{"roc-and-curve", onSample("fraud"), "roc curve slider", upToAP + " prevalence fpr roc_auc", ""},
	{"scores", onSample("fraud"), "scores slider", "", ""},
	{"calibration", onForecasts, "calibration", "average_precision", ""},
	{"cost", onSample("fraud"), "cost slider", "precision recall", ""},
	{"class", onSample("iris"), "curve", upToAP + " prevalence", ""},
	{"classes", onSample("iris"), "classes", upToAP + " prevalence", ""},
	{"queries", onTwoQueries, "queries", upToAP, "average_precision"},
	{"boxes", onAnySample("street"), "boxes", upToAP, ""},
	{"detected-classes", onAnySample("street"), "classes", upToAP, ""},
}

func (p *presentation) visibility(metric *eval.Metric) tabs.Visibility {
	switch {
	case slices.Contains(strings.Fields(p.masked), metric.Key):
		return tabs.Masked
	case slices.Contains(strings.Fields(p.taught), metric.Key), metric.Kind == eval.KindCount:
		return tabs.Shown
	}
	return tabs.Absent
}

// start shows the panels in the room that a lesson leaves them at 80 by 24. A nil theme is the usual one.
func (p *presentation) start(t testing.TB, look *theme.Theme) *user {
	options := p.options()
	options.Theme = look
	u := start(t, options)
	if u.explorer == nil {
		t.Fatalf("the data did not open:\n%s", u.screen())
	}
	s := u.explorer.Session()
	costs, _ := eval.ParseOperatingPoint("cost=1:20")
	s.CostRule = costs.Rule
	u.show(explorer.NewPresented(u.app, s,
		explorer.Presentation{Panels: strings.Fields(p.panels), Visibility: p.visibility}))
	return u.resize(80, 15)
}

func TestPanels(t *testing.T) {
	for _, p := range presentations {
		t.Run(p.name, func(t *testing.T) {
			u := p.start(t, nil)
			small := u.screen()
			golden.RequireEqual(t, small+"\n\n"+u.resize(140, 36).screen()+"\n")
		})
	}
}

func TestNoSizeBreaksAPanelAndASCIIHasNoSymbols(t *testing.T) {
	for _, p := range presentations {
		t.Run(p.name, func(t *testing.T) {
			u := p.start(t, theme.New(termenv.Ascii, true))
			for _, width := range []int{1, 5, 16, 21, 40, 72, 80, 200} {
				for _, height := range []int{1, 2, 3, 5, 7, 12, 15, 60} {
					u.resize(width, height).keys("down right").fits()
					if symbol := regexp.MustCompile(`[^\x00-\x7f]`).FindString(u.frame); symbol != "" {
						t.Fatalf("%q at %dx%d", symbol, width, height)
					}
				}
			}
		})
	}
}

// fractional matches a metric's value, and a fraction with its numerator.
var fractional = regexp.MustCompile(`\d\.\d{3}|\d/\d`)

// everyPanel is each panel with the slider, on each of some data that can show it.
func everyPanel(t *testing.T) (all []presentation) {
	for i, options := range []func() Options{onSample("twenty"), onMarks("-+-++"), onTwoQueries, onAnySample("street")} {
		s := (&presentation{options: options}).start(t, nil).explorer.Session()
		for _, name := range tabs.PanelNames() {
			if tabs.CheckPanel(name, s) == nil {
				all = append(all, presentation{name: fmt.Sprint(name, i), options: options, panels: name + " slider"})
			}
		}
	}
	return all
}

func TestNoPanelNamesAMetricThatIsNotTaught(t *testing.T) {
	// A curve cannot do without the names of its axes.
	untaught := regexp.MustCompile(`\b(M?AP|mAP|F1|AUC|ECE|[Aa]ccuracy|[Pp]revalence|chance|baseline|CI)\b`)
	for _, p := range everyPanel(t) {
		p.taught = "precision recall fpr"
		u := p.start(t, nil)
		for _, screen := range []string{u.screen(), u.resize(140, 36).screen()} {
			if name := untaught.FindString(screen); name != "" {
				t.Errorf("%s names %s:\n%s", p.name, name, screen)
			}
		}
	}
}

func TestAMaskedValueIsOnNoPanelUntilItIsShown(t *testing.T) {
	for _, metric := range []*eval.Metric{
		eval.AveragePrecision, eval.ROCAUC, eval.Precision, eval.Accuracy, eval.FalsePositiveRate, eval.F1,
	} {
		isEverShown := false
		for _, name := range tabs.PanelNames() {
			p := presentation{options: onSample("twenty"), panels: name + " slider", masked: metric.Key}
			p.taught = upToAP + " " + metric.Key
			u := p.start(t, nil).keys("left").resize(140, 36)
			value := format.Metric(u.explorer.Session().Values().Of(metric))
			u.doesNotSee(value)
			p.masked = ""
			isEverShown = isEverShown || strings.Contains(u.resize(140, 36).screen(), value)
		}
		if !isEverShown {
			t.Errorf("no panel shows %s", metric.Name)
		}
	}
}

func TestTheThresholdMovesOnlyWithTheSlider(t *testing.T) {
	for _, p := range everyPanel(t) {
		p.panels, p.taught = strings.TrimSuffix(p.panels, " slider"), upToAP
		if p.panels == tabs.SliderPanel {
			continue
		}
		u := p.start(t, nil)
		s := u.explorer.Session()
		before := s.ThresholdOf(s.View.Focus)
		u.skipsView = true
		for x := 0; x < u.width; x += 5 {
			for y := range u.height {
				u.click(x, y)
			}
		}
		if u.keys("left H down , b enter"); s.Threshold() != before {
			t.Errorf("%s moved the threshold from %v to %v", p.name, before, s.Threshold())
		}
	}
	u := (&presentation{options: onSample("twenty"), panels: "matrix slider"}).start(t, nil)
	s := u.explorer.Session()
	for _, key := range []string{"right", "H", "up"} {
		if before := s.Threshold(); u.keys(key) != nil && s.Threshold() == before {
			t.Errorf("%s did not move the threshold", key)
		}
	}
}

func TestPanelsLeaveALessonItsKeys(t *testing.T) {
	reserved := strings.Fields("enter tab shift+tab backspace s d pgup pgdown b t e")
	for _, p := range everyPanel(t) {
		for _, action := range p.start(t, nil).top().Actions() {
			for _, key := range action.Keys() {
				if slices.Contains(reserved, key) {
					t.Errorf("%s takes %s", p.name, key)
				}
			}
		}
	}
}

func TestTheRanksPanelMovesARowAndUndoesIt(t *testing.T) {
	u := (&presentation{options: onMarks("-+-+"), panels: "ranks", taught: upToAP}).start(t, nil)
	u.sees("AP 0.500").keys("down K").sees("AP 0.750, from 0.500").keys("u").sees("AP 0.500").doesNotSee("from")
}

func TestThePanelsNameTheClassInView(t *testing.T) {
	u := (&presentation{options: onSample("iris"), panels: "curve", taught: upToAP}).start(t, nil)
	u.sees("recall: setosa").keys("]").sees("recall: versicolor").keys("[ [").sees("recall: virginica")
}

func TestAPanelSaysWhatItsDataLacks(t *testing.T) {
	for _, c := range []struct{ sample, panel, want string }{
		{"twenty", "pie", "the panels are slider, "},
		{"never-spam", "curve", "needs scores"},
		{"fraud", "ranking", "at most 60 rows, and this data has 4,000"},
		{"twenty", "cost", "needs the costs"},
		{"twenty", "classes", "several classes"},
		{"twenty", "queries", "search results"},
		{"twenty", "boxes", "a detector's boxes"},
		{"street", "roc", "no true negatives"},
		{"search", "matrix", `show "queries"`},
	} {
		err := tabs.CheckPanel(c.panel, start(t, onAnySample(c.sample)()).explorer.Session())
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s of %s: got %v, want %q", c.panel, c.sample, err, c.want)
		}
	}
}

func BenchmarkPanels(b *testing.B) {
	for _, p := range presentations {
		b.Run(p.name, func(b *testing.B) {
			u := p.start(b, nil).resize(140, 36)
			for b.Loop() {
				u.keys("left right")
			}
		})
	}
}
