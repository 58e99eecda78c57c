package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/ui/theme"
)

// matrixOnScreen is the lines of the first tab's confusion matrix, from the left border of its panel.
func matrixOnScreen(u *user) string {
	var lines []string
	left := -1
	for line := range strings.Lines(u.screen()) {
		if before, _, found := strings.Cut(line, "╭─ Confusion matrix"); found {
			left = len([]rune(before))
		}
		if left >= 0 {
			lines = append(lines, string([]rune(line)[left:]))
			if strings.HasPrefix(lines[len(lines)-1], "╰") {
				break
			}
		}
	}
	return strings.Join(lines, "")
}

func TestEveryRowHasADotInItsCellAtEveryThreshold(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {140, 45}} {
		u := start(t, Options{Inputs: sample("twenty")}).resize(size[0], size[1]).keys(strings.Repeat("left ", 25))
		for range 25 {
			matrix := matrixOnScreen(u)
			upper, lower, _ := strings.Cut(matrix, "┼")
			for _, row := range [][3]string{{upper, "TP", "FN"}, {lower, "FP", "TN"}} {
				var dots [2]int
				for line := range strings.Lines(row[0]) {
					if cells := strings.Split(line, "│"); len(cells) > 4 {
						dots[0] += strings.Count(cells[2], "●")
						dots[1] += strings.Count(cells[3], "●")
					}
				}
				u.sees(fmt.Sprintf("%s %2d ", row[1], dots[0]), fmt.Sprintf("%s %2d ", row[2], dots[1]))
			}
			if dots := strings.Count(matrix, "●"); dots != 20 {
				t.Fatalf("%d dots for 20 rows:\n%s", dots, matrix)
			}
			u.keys("right")
		}
	}
}

func TestTheMatrixKeepsItsShapeAsCountsChange(t *testing.T) {
	inner := regexp.MustCompile(`[^┌┬┐├┼┤└┴┘│◂▸\n]`)
	for name, options := range map[string]Options{
		"twenty": {Inputs: sample("twenty")}, "fraud": {Inputs: sample("fraud")}, "boxes": onPets(),
	} {
		u := start(t, options)
		for _, size := range [][2]int{{80, 24}, {100, 30}, {200, 55}} {
			u.resize(size[0], size[1]).keys("1").sees("Confusion matrix")
			want := inner.ReplaceAllString(matrixOnScreen(u), " ")
			for _, keys := range []string{"g", "G", "g right right"} {
				if got := inner.ReplaceAllString(matrixOnScreen(u.keys(keys)), " "); got != want {
					t.Errorf("%s at %v after %q:\n%s\nwant\n%s", name, size, keys, got, want)
				}
			}
		}
	}
}

func TestTheMatrixNamesItsClasses(t *testing.T) {
	const longNames = "a_very_long_name_%d_with_the_same_end"
	for _, test := range []struct{ positive, negative, want string }{
		{"1", "0", "predicted class 1 class 0 total"},
		{"spam", "ham", "predicted spam ham total"},
		{"垃圾", "正常", "predicted 垃圾 正常 total"},
		{fmt.Sprintf(longNames, 1), fmt.Sprintf(longNames, 2), "predicted positive negative total"},
	} {
		csv := fmt.Sprintf("label,score\n%[1]s,0.9\n%[2]s,0.6\n%[1]s,0.4\n%[2]s,0.2\n%[2]s,0.1\n",
			test.positive, test.negative)
		options := Options{Inputs: stream("mail.csv", csv), LoadOptions: load.Options{Positives: []string{test.positive}}}
		screen := start(t, options).sees("actual", "TP 1", "TN 2").screen()
		if !strings.Contains(strings.Join(strings.Fields(screen), " "), test.want) {
			t.Errorf("no %q on the screen:\n%s", test.want, screen)
		}
	}
}

func TestANumberedClassIsNotReadAsACount(t *testing.T) {
	numbered := strings.NewReplacer("bird", "0", "cat", "1", "dog", "2").Replace(pets)
	start(t, Options{Inputs: stream("pets.csv", numbered)}).keys("x").sees("1 of 1 in class 0 correct")
}

func TestACellOfTheHeatMapOpensItsRows(t *testing.T) {
	u := start(t, Options{Inputs: stream("pets.csv", pets)}).keys("x").sees("1 of 1 bird correct (100%)")
	u.keys("right").sees("0 of 1 bird predicted as cat").doesNotSee("enter rows")
	u.keys("down enter").sees("cat predicted as cat", "tom").doesNotSee("felix")
	u.keys("esc right").sees("3 of 5 cat predicted as dog (60%)")
	u.keys("enter").sees("felix", "garfield", "salem").doesNotSee("sylvester")
	u.keys("esc >").sees("1 of 2 dog predicted as cat (50%)")
	u.keys(">").sees("1 of 5 cat predicted as bird (20%)")
	u.keys("esc").sees("x matrix").clickOn("3    │").sees("3 of 5 cat predicted as dog")
}

func TestADetectorsHeatMapHasTheBackground(t *testing.T) {
	u := start(t, onPets()).keys("5 x").sees("2 of 4 cat correct")
	u.keys("right right right right").sees("2 of 4 cat missed")
	u.keys("G").sees("A detector has no true negatives.")
	u.keys("left left left left").sees("3 false alarms of cat")
	u.keys("g down").sees("1 of 1 dog detected as cat (100%)")
	u.keys("G enter").sees("duplicate", "1 of 3")
}

// thousandClasses predicts two of every class's three rows correctly, and the third as the next class.
func thousandClasses() []load.Input {
	var csv strings.Builder
	csv.WriteString("label,prediction\n")
	for row := range 3000 {
		fmt.Fprintf(&csv, "c%d,c%d\n", row/3, (row/3+row%3/2)%1000)
	}
	return stream("many.csv", csv.String())
}

func TestTheHeatMapScrollsToItsCursor(t *testing.T) {
	u := start(t, Options{Inputs: thousandClasses()}).keys("3 x").sees("of 1,000", "2 of 3 c0 correct")
	u.keys("G").sees("1 of 3 c999 predicted as c0")
	u.keys("<").sees("1 of 3 c998 predicted as c999", "c997")
	for _, size := range [][2]int{{20, 6}, {50, 16}, {72, 20}, {110, 12}, {200, 60}} {
		u.resize(size[0], size[1]).fits()
	}
}

func TestTheAveragesKeepTopKAt80Columns(t *testing.T) {
	start(t, Options{Inputs: stream("dogs.csv", manyClasses(20, 400))}).sees("Macro AP", "Top-2", "Top-3", "Top-5")
}

// BenchmarkHeatMap times a key and its frame at 200x60, on 1,000 synthetic classes.
func BenchmarkHeatMap(b *testing.B) {
	u := start(b, Options{Inputs: thousandClasses(), Theme: theme.New(termenv.TrueColor, false)})
	u.resize(200, 60).keys("3 x")
	for b.Loop() {
		u.keys(">")
	}
}

func TestTheHeatMapExplainsItsMarks(t *testing.T) {
	var csv strings.Builder
	csv.WriteString("label,pred\n")
	for row := range 2000 {
		fmt.Fprintf(&csv, "class%d,class%d\n", row%10, (row+row/1900)%10)
	}
	start(t, Options{Inputs: stream("ten.csv", csv.String())}).sees("● correct", "confused  · none")
}

func TestATallMatrixWorksItsMetricsOut(t *testing.T) {
	for _, tab := range []string{"1", "2"} {
		u := start(t, onSample("five-answers")()).keys(tab).seesMatch(`class 0 │.*│ 2 +│`).sees("overall ─")
		u.resize(140, 45).sees("Each metric, from the cells").seesMatch(`TP \+ FN +2 \+ 1 +● ● ●  `)
		u.seesMatch(`Recall += +─+ += +─+ += 0\.667`).seesMatch(`class 0 │.*│ 2 +│`)
	}
	start(t, onSample("never-spam")()).resize(140, 45).seesMatch(`0 \+ 95 \+ 0 \+ 5 +█`)
}

func TestTheMatrixGivesSumsOfWeightsOneDecimal(t *testing.T) {
	start(t, onSample("fraud")()).keys("p 20% enter").seesMatch(`FP +1\.3 `).doesNotSee("1.258")
}

func TestTheMatrixKeepsAClassNameThatFits(t *testing.T) {
	start(t, onSample("iris")()).keys("1 ]").seesMatch(`predicted +versicolor +others`).sees("versicolor │")
}
