package plotfile

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"scorelens/metrics"
	"scorelens/model/plot"
)

var keep = flag.String("keep", "", "a directory to save the example plots in")

// cut is the counts at one score of a synthetic model.
type cut struct{ score, tp, fp float64 }

const positives, negatives = 150, 1350

func cutsOf(seed uint64, separation float64) []cut {
	random := rand.New(rand.NewPCG(seed, 0))
	cuts := make([]cut, positives+negatives)
	for i := range cuts {
		signal := random.NormFloat64()
		cuts[i].fp = 1
		if i < positives {
			signal += separation
			cuts[i] = cut{tp: 1}
		}
		cuts[i].score = 1 / (1 + negatives/positives*math.Exp(-separation*(signal-separation/2)))
	}
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(b.score, a.score) })
	for i := 1; i < len(cuts); i++ {
		cuts[i].tp += cuts[i-1].tp
		cuts[i].fp += cuts[i-1].fp
	}
	return cuts
}

func (c cut) precision() float64         { return c.tp / (c.tp + c.fp) }
func (c cut) recall() float64            { return c.tp / positives }
func (c cut) falsePositiveRate() float64 { return c.fp / negatives }
func (c cut) f1() float64                { return 2 * c.tp / (c.tp + c.fp + positives) }
func (c cut) flaggedShare() float64      { return (c.tp + c.fp) / (positives + negatives) }
func (c cut) threshold() float64         { return c.score }

func trace(cuts []cut, x, y func(cut) float64) (points []plot.Point) {
	for _, c := range cuts {
		points = append(points, plot.Point{X: x(c), Y: y(c)})
	}
	return points
}

func steps(cuts []cut) (points []plot.Point) {
	recall := 0.0
	for _, c := range cuts {
		if c.recall() > recall {
			points = append(points, plot.Point{X: recall, Y: c.precision()}, plot.Point{X: c.recall(), Y: c.precision()})
			recall = c.recall()
		}
	}
	return points
}

func pairs(values ...float64) (points []plot.Point) {
	for pair := range slices.Chunk(values, 2) {
		points = append(points, plot.Point{X: pair[0], Y: pair[1]})
	}
	return points
}

func bell(mean, height float64) (points []plot.Point) {
	for x := -8.0; x < 6; x += 0.5 {
		y := math.Round(height * math.Exp(-(x-mean)*(x-mean)/5))
		points = append(points, pairs(x, y, x+0.5, y)...)
	}
	return points
}

func unitPlot(title, x, y string, lines []plot.Line, markers ...plot.Marker) plot.Plot {
	return plot.Plot{
		Title: title, Subtitle: "payments.csv · 1,500 rows · 150 positive",
		X: plot.Axis{Label: x, Max: 1}, Y: plot.Axis{Label: y, Max: 1}, Lines: lines, Markers: markers,
	}
}

func modelsPlot(count int, name string) plot.Plot {
	var lines []plot.Line
	for i := range count {
		lines = append(lines, plot.Line{
			Name: fmt.Sprintf("%s %d (AP 0.%d)", name, i+1, 812-21*i), Colour: plot.Colour(i),
			Points: steps(cutsOf(uint64(i), 2.6-1.8*float64(i)/float64(count))),
		})
	}
	lines = append(lines, plot.Line{Name: "chance", Style: plot.Guide, Points: pairs(0, 0.1, 1, 0.1)})
	return unitPlot("Precision vs recall", "Recall", "Precision", lines)
}

func matrixPlot(classes int, name string, unit float64) plot.Plot {
	random := rand.New(rand.NewPCG(1, 0))
	matrix := &plot.Matrix{}
	for actual := range classes {
		counts := make([]float64, classes)
		for range 200 {
			predicted := actual
			if random.IntN(10) < 1+actual%6 {
				predicted = (actual + random.IntN(4)*7) % classes
			}
			counts[predicted] += unit
		}
		matrix.Cells = append(matrix.Cells, counts)
		matrix.Actual = append(matrix.Actual, fmt.Sprint(name, actual))
	}
	matrix.Predicted = matrix.Actual
	return plot.Plot{Title: "Confusion matrix", Subtitle: "synthetic.csv", Matrix: matrix}
}

const awkwardName = "Порода $x^2$ <b> & (a\\b) \x1b[31m\x00\n\xff 猫🙂"

// examples has a plot of every kind, and some awkward ones.
func examples() map[string]plot.Plot {
	cuts := cutsOf(1, 2.1)
	point := cuts[110]
	diagonal := plot.Line{Name: "chance", Style: plot.Guide, Points: pairs(0, 0, 1, 1)}
	threshold := plot.Marker{Name: "threshold 0.42", At: plot.Point{X: 0.42}, IsVerticalLine: true}
	return map[string]plot.Plot{
		"pr": unitPlot("Precision vs recall", "Recall", "Precision", []plot.Line{
			{Name: "AP 0.703", Style: plot.Filled, Points: steps(cuts)},
			{Name: "chance 0.100", Style: plot.Guide, Points: pairs(0, 0.1, 1, 0.1)},
		}, plot.Marker{Name: "threshold 0.42", At: plot.Point{X: point.recall(), Y: point.precision()}}),
		"models": modelsPlot(3, "forest"),
		"dozen":  modelsPlot(12, "gradient_boosting_depth_8_learning_rate_0.05_with_all_the_new_features_fold"),
		"crowd":  modelsPlot(30, "m"),
		"roc": unitPlot("ROC curve", "False positive rate", "Recall", []plot.Line{
			{Name: "ROC AUC 0.931", Points: trace(cuts, cut.falsePositiveRate, cut.recall)}, diagonal,
		}, plot.Marker{Name: "threshold 0.42", At: plot.Point{X: point.fp / negatives, Y: point.recall()}}),
		"threshold": unitPlot("Metrics by threshold", "Threshold", "", []plot.Line{
			{Name: "precision", Points: trace(cuts, cut.threshold, cut.precision)},
			{Name: "recall", Colour: 1, Points: trace(cuts, cut.threshold, cut.recall)},
			{Name: "F1", Colour: 2, Points: trace(cuts, cut.threshold, cut.f1)},
		}, threshold),
		"scores": {
			Title: "Scores of each class",
			X:     plot.Axis{Label: "Score", Min: -8, Max: 6}, Y: plot.Axis{Label: "Rows", Max: 12600},
			Markers: []plot.Marker{threshold}, Lines: []plot.Line{
				{Name: "negative", Style: plot.Filled, Colour: plot.ColourOf(metrics.FP), Points: bell(-3, 12000)},
				{Name: "positive", Style: plot.Filled, Colour: plot.ColourOf(metrics.TP), Points: bell(1, 5000)},
			},
		},
		"calibration": unitPlot("Calibration", "Mean score", "Observed positive rate", []plot.Line{
			diagonal,
			{Name: "Brier 0.052", Style: plot.Dotted, Points: pairs(0.02, 0, 0.15, 0.11, 0.3, 0.36, 0.7, 0.79, 0.95, 1)},
		}),
		"gain": unitPlot("Gain", "Share of rows flagged", "Recall", []plot.Line{
			{Name: "model", Points: trace(cuts, cut.flaggedShare, cut.recall)},
			diagonal, {Name: "perfect", Style: plot.Guide, Points: pairs(0, 0, 0.1, 1, 1, 1)},
		}),
		"awkward": {
			Title: awkwardName,
			X:     plot.Axis{Label: awkwardName, Min: 0.9999991, Max: 0.9999999},
			Y:     plot.Axis{Min: -1.7e308, Max: 1.7e308},
			Lines: []plot.Line{
				{Name: awkwardName, Style: plot.Filled},
				{Name: "one point", Style: plot.Dotted, Colour: 1, Points: pairs(0.9999995, 0)},
				{Name: "beyond the axes", Style: plot.Filled, Colour: 2, Points: pairs(-1e300, 1e308, 1e300, 1e308)},
			},
			Markers: []plot.Marker{{At: plot.Point{X: 5}}, {At: plot.Point{X: 5}, IsVerticalLine: true}},
		},
		"confusion": {Title: "Confusion matrix", Subtitle: "payments.csv · threshold 0.5", Matrix: &plot.Matrix{
			Actual: []string{"positive", "negative"}, Predicted: []string{"flagged", "not flagged"},
			Cells: [][]float64{{55.25, 67}, {0, 3_868_000_123}},
		}},
		"confusion-3":   matrixPlot(3, "ирис ", 0.37),
		"confusion-10":  matrixPlot(10, "a class with a very long name indeed, number ", 12_345_678),
		"confusion-30":  matrixPlot(30, "class ", 1),
		"confusion-200": matrixPlot(200, "", 1),
	}
}
