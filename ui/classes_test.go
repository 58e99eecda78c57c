package ui

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/session"
)

var animals = []string{"bird", "cat", "dog"}

// animalRow is a row of a synthetic table, with an entry for each class.
type animalRow struct {
	site                  string
	isActual, isPredicted []bool
	scores                []float64
}

// animalTable is a synthetic table of several classes. It counts itself by brute force.
type animalTable struct {
	isMultilabel, hasScores, hasPredictions bool
	rows                                    []animalRow
}

func (a animalTable) withRows(random *rand.Rand) animalTable {
	for i := range 90 {
		row := animalRow{site: []string{"north", "south"}[random.IntN(2)]}
		actual := i % len(animals)
		predicted := (actual + random.IntN(5)/3) % len(animals)
		for class := range animals {
			isActual := class == actual || a.isMultilabel && random.IntN(4) == 0
			score := random.IntN(70)
			if isActual {
				score += 30
			}
			row.isActual = append(row.isActual, isActual)
			row.isPredicted = append(row.isPredicted, class == predicted || a.isMultilabel && random.IntN(4) == 0)
			row.scores = append(row.scores, float64(score)/100)
		}
		a.rows = append(a.rows, row)
	}
	return a
}

func (a animalTable) csv() string {
	var lines []string
	var header []string
	for _, row := range a.rows {
		header = []string{"site"}
		cells := []string{row.site}
		addLabels := func(column, prefix string, labels []bool) {
			if !a.isMultilabel {
				header = append(header, column)
				cells = append(cells, animals[slices.Index(labels, true)])
				return
			}
			for class, name := range animals {
				header = append(header, prefix+name)
				cells = append(cells, map[bool]string{false: "0", true: "1"}[labels[class]])
			}
		}
		addLabels("truth", "true_", row.isActual)
		if a.hasPredictions {
			addLabels("prediction", "pred_", row.isPredicted)
		}
		for class, name := range animals {
			if a.hasScores {
				header = append(header, "prob_"+name)
				cells = append(cells, format.Exact(row.scores[class]))
			}
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(header, ",") + "\n" + strings.Join(lines, "\n") + "\n"
}

// count counts a class in a site, or in all rows for "", by the rule that the slider names.
func (a animalTable) count(class int, site, slider string, threshold float64) metrics.Confusion {
	var counts [4]float64
	for _, row := range a.rows {
		isFlagged := row.scores[class] >= threshold
		switch {
		case !a.hasScores || strings.Contains(slider, "flag the file's own predictions"):
			isFlagged = row.isPredicted[class]
		case strings.Contains(slider, "flag the highest-scoring class"):
			isFlagged = slices.Index(row.scores, slices.Max(row.scores)) == class
		}
		if site == "" || site == row.site {
			counts[metrics.OutcomeOf(row.isActual[class], isFlagged)]++
		}
	}
	return metrics.Confusion{
		TP: counts[metrics.TP], FP: counts[metrics.FP], FN: counts[metrics.FN], TN: counts[metrics.TN],
	}
}

func (u *user) seesMatch(pattern string, values ...any) *user {
	u.t.Helper()
	if pattern = fmt.Sprintf(pattern, values...); !regexp.MustCompile(pattern).MatchString(u.screen()) {
		u.t.Fatalf("nothing matches %q on the screen:\n%s", pattern, u.screen())
	}
	return u
}

// exportedOutcomes exports all rows from the menu, and counts them by outcome.
func (u *user) exportedOutcomes(t *testing.T, name string) map[string]float64 {
	u.keys("e G enter ctrl+u " + name + " enter").sees("Wrote")
	records, err := csv.NewReader(bytes.NewBufferString(readFile(t, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]float64{}
	for _, record := range records[1:] {
		outcomes[record[slices.Index(records[0], "outcome")]]++
	}
	return outcomes
}

// checkEveryTab holds the tabs, the footer and an export to the table's own counts.
func (a animalTable) checkEveryTab(t *testing.T, u *user, s *session.Session, exportName string) {
	slider := u.keys("1").screen()
	countsOf := func(class int, site string) metrics.Confusion {
		focus := s.View.Focus
		focus.Class = class
		return a.count(class, site, slider, s.ThresholdOf(focus))
	}
	c := countsOf(s.View.Focus.Class, s.View.Group)
	u.seesMatch(`TP +%v [ │─┬]+FN +%v `, c.TP, c.FN).seesMatch(`FP +%v [ │─┼]+TN +%v `, c.FP, c.TN)
	u.seesMatch(`%s(: .*(finds %v of %v |(all|none of the) %[3]v )| is predicted .* %[2]v found, .* %[4]v missed)`,
		s.View.Class, c.TP, c.Positives(), c.FN)
	u.clickOn(" Rows ").sees(fmt.Sprintf("TP %v   FP %v   FN %v   TN %v ", c.TP, c.FP, c.FN, c.TN))
	if c.FP > 0 {
		u.seesMatch(`1 of %v ─`, c.FP)
	}
	exported := u.exportedOutcomes(t, exportName)
	for _, outcome := range metrics.Outcomes {
		if got := exported[outcome.String()]; got != outcome.Of(c) {
			t.Fatalf("%v rows were exported as %v, want %v", got, outcome, outcome.Of(c))
		}
	}

	seesRates := func(name string, c metrics.Confusion) {
		u.seesMatch(`%s .* %s +%s `, name, format.Metric(c.Precision()), format.Metric(c.Recall()))
	}
	u.clickOn(" Groups ")
	for _, site := range []string{"north", "south"} {
		seesRates(site, countsOf(s.View.Focus.Class, site))
	}
	u.clickOn(" Classes ")
	for class, name := range animals {
		c := countsOf(class, s.View.Group)
		seesRates(name, c)
		if strings.Contains(u.screen(), "actual ↓") {
			u.seesMatch(`│ +%s( +│ +[\d·]+){%d} +│ +\[%v\] `, name, class, c.TP)
		} else {
			u.seesMatch(`%s .* %v +%v +%v +%v `, name, c.TP, c.FP, c.FN, c.TN)
		}
	}
}

func TestEveryTabAndExportCountsTheSamePredictions(t *testing.T) {
	threshold := 0.4
	rule, _ := eval.ParseRule("f1", false)
	for name, c := range map[string]struct {
		table animalTable
		point eval.OperatingPoint
	}{
		"highest score":                {table: animalTable{hasScores: true}},
		"own predictions":              {table: animalTable{hasScores: true, hasPredictions: true}},
		"predictions alone":            {table: animalTable{hasPredictions: true}},
		"given threshold":              {animalTable{hasScores: true}, eval.OperatingPoint{Threshold: &threshold}},
		"rule":                         {animalTable{hasScores: true, hasPredictions: true}, eval.OperatingPoint{Rule: rule}},
		"multilabel":                   {table: animalTable{isMultilabel: true, hasScores: true}},
		"multilabel own predictions":   {table: animalTable{isMultilabel: true, hasScores: true, hasPredictions: true}},
		"multilabel predictions alone": {table: animalTable{isMultilabel: true, hasPredictions: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			random := rand.New(rand.NewPCG(5, uint64(len(name))))
			table := c.table.withRows(random)
			u := start(t, Options{
				Inputs: stream("animals.csv", table.csv()), LoadOptions: load.Options{Groups: []string{"site"}},
				OperatingPoint: c.point,
			}).resize(140, 45)
			moves := []string{"]", "[", "r", "r"}
			if table.hasScores {
				moves = append(moves, "left", "right", "H", ".", "1 down", "t 0.35 enter", "t top=20 enter", "2 x u")
			}
			for step := range 40 {
				table.checkEveryTab(t, u, u.explorer.Session(), strconv.Itoa(step)+".csv")
				switch {
				case random.IntN(6) > 0:
					u.keys(moves[random.IntN(len(moves))])
				case u.explorer.Session().View.Group == "":
					u.clickOn(" Groups ").keys("enter")
				default:
					u.keys("esc")
				}
			}
		})
	}
}

func TestOneThresholdPutsEveryClassAtOneAndResetGoesBack(t *testing.T) {
	const byScore, byThresholds = "predicted by the highest score", "each at its own threshold"
	u := start(t, Options{Inputs: sample("iris")}).resize(120, 35)
	u.keys("5").sees(byScore, "flag the highest-scoring class", "─ accuracy")
	u.keys("left").sees(byThresholds, "no single", "r goes back").doesNotSee("─ accuracy")
	u.keys("e").doesNotSee("of all classes").keys("esc ]").sees(byThresholds, "flag score ≥", "r predictions")
	u.keys("r").sees(byScore, "flag the highest-scoring class")
	u.keys("2 x 5").sees(byThresholds, "flag score ≥").keys("2 u 5").sees(byScore)
}

func TestCompareTabSaysWhichModelsAreCountedByTheHighestScore(t *testing.T) {
	u := start(t, Options{Inputs: slices.Concat(sample("iris"), sample("iris"))})
	u.keys("6").sees("each by its own predictions").keys("left").sees("* by its own predictions")
}

func TestAClassesPredictionsAreNotWordedAsTheTopOfItsRanking(t *testing.T) {
	u := start(t, onSample("iris")()).keys("] 2").sees("by score are", "versicolor is predicted for 13 rows: 12 found")
	u.doesNotSee("Flagging").keys("enter").sees("Flagging")
}
