package ui

import (
	"slices"
	"strings"
	"testing"
)

// lineWith is the first line of the screen that has some text.
func (u *user) lineWith(text string) []rune {
	u.t.Helper()
	lines := strings.Split(u.sees(text).screen(), "\n")
	return []rune(lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })])
}

func TestTiesAndWeightsAreWrittenAsProducts(t *testing.T) {
	start(t, Options{Inputs: sample("ties")}).resize(140, 45).sees("12/13 = 0.923  0.923 × 12/67 = +0.165")
	weighted := stream("weighted.csv", "label,score,weight\n1,0.9,2.5\n0,0.8,1\n1,0.7,1.5\n0,0.1,1\n")
	options := Options{Inputs: weighted}
	options.LoadOptions.Weight = "weight"
	start(t, options).sees("0.800 × 1.5/4 = +0.300").keys("2").sees("4/5 × 1.5/4 = 0.300")
}

func TestALargeLedgerShowsRangesOfRanks(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")}).resize(140, 45).sees("Where AP is added and lost", "51–65")
	u.clickOn("21–50").sees("Flagging the top 50 ").doesNotSee("51–65")
}

func TestPositivesWithoutARankCountAsLost(t *testing.T) {
	u := start(t, onStreet()).resize(140, 45).keys("1").sees("not found   +0.000   0.129")
	u.keys("2").sees("not found  +0.000    0.129", "Total  +0.811    0.189")
}

func TestRanksEndInATotal(t *testing.T) {
	start(t, Options{Inputs: sample("twenty")}).keys("2").sees("Total  +0.728  0.272")
	start(t, Options{Inputs: sample("fraud")}).keys("2 home").sees("Total  +0.656   0.344")
}

func TestTheTallestBarLosesMost(t *testing.T) {
	// Of the positives at ranks 1, 3 and 6, the last loses 3/6 × 1/3.
	ranking := stream("six.csv", "label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.4\n0,0.3\n1,0.2\n")
	u := start(t, Options{Inputs: ranking}).resize(100, 45).keys("2")
	const firstBarEnd = 40
	top := u.lineWith("0.167┤")
	if !slices.Contains(top[:firstBarEnd], '█') || slices.Contains(top[firstBarEnd:], '█') {
		t.Errorf("only the bar of rank 6, on the left, should reach the top:\n%s", u.screen())
	}
}

func TestTheSliderAndTheStripMoveTogether(t *testing.T) {
	for _, lowerIsPositive := range []bool{false, true} {
		for _, name := range []string{"twenty", "ties"} {
			options := Options{Inputs: sample(name)}
			options.LoadOptions.LowerIsPositive = lowerIsPositive
			u := start(t, options).keys("2 t 0.5 enter")
			// cuts are where the heavy lines start, or end if lower scores are flagged.
			cuts := func() (columns []int) {
				for _, mark := range []string{"▲", "flag score"} {
					line := u.lineWith(mark)
					isHeavy := func(glyph rune) bool { return glyph == '━' || glyph == '▲' }
					column := slices.IndexFunc(line, isHeavy)
					if lowerIsPositive {
						slices.Reverse(line)
						column = len(line) - slices.IndexFunc(line, isHeavy)
					}
					columns = append(columns, column)
				}
				return columns
			}
			before := cuts()
			u.keys("right")
			if after := cuts(); after[0] <= before[0] || after[1] <= before[1] {
				t.Errorf("the cuts moved from columns %v to %v:\n%s", before, after, u.screen())
			}
		}
	}
}
