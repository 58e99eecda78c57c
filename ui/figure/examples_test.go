package figure

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"scorelens/model"
)

var keep = flag.String("keep", "", "a directory to save the example figures in, to look at them")

// cut is the counts at one score of a synthetic model.
type cut struct{ score, tp, fp float64 }

const positives, negatives = 150, 1350

func cutsOf(seed uint64, skill float64) []cut {
	random := rand.New(rand.NewPCG(seed, 0))
	cuts := make([]cut, positives+negatives)
	for i := range cuts {
		signal := random.NormFloat64()
		cuts[i].fp = 1
		if i < positives {
			signal, cuts[i] = signal+skill, cut{tp: 1}
		}
		cuts[i].score = 1 / (1 + negatives/positives*math.Exp(-skill*(signal-skill/2)))
	}
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(b.score, a.score) })
	for i := 1; i < len(cuts); i++ {
		cuts[i].tp += cuts[i-1].tp
		cuts[i].fp += cuts[i-1].fp
	}
	return cuts
}

func (c cut) precision() float64 { return c.tp / (c.tp + c.fp) }
func (c cut) recall() float64    { return c.tp / positives }

func trace(cuts []cut, place func(cut) (x, y float64)) (points []model.Point) {
	for _, c := range cuts {
		x, y := place(c)
		points = append(points, model.Point{X: x, Y: y})
	}
	return points
}

func steps(cuts []cut) (points []model.Point) {
	recall := 0.0
	for _, c := range cuts {
		if c.recall() > recall {
			points = append(points, model.Point{X: recall, Y: c.precision()}, model.Point{X: c.recall(), Y: c.precision()})
			recall = c.recall()
		}
	}
	return points
}

func pairs(values ...float64) (points []model.Point) {
	for pair := range slices.Chunk(values, 2) {
		points = append(points, model.Point{X: pair[0], Y: pair[1]})
	}
	return points
}

func bell(mean, height float64) (points []model.Point) {
	for x := -8.0; x < 6; x += 0.5 {
		y := math.Round(height * math.Exp(-(x-mean)*(x-mean)/5))
		points = append(points, pairs(x, y, x+0.5, y)...)
	}
	return points
}

func unitPlot(title, x, y string, lines []model.Line, markers ...model.Marker) model.Plot {
	return model.Plot{
		Title: title, Subtitle: "payments.csv · 1,500 rows · 150 positive",
		X: model.Axis{Label: x, Max: 1}, Y: model.Axis{Label: y, Max: 1}, Lines: lines, Markers: markers,
	}
}

func modelsPlot(count int, name string) model.Plot {
	var lines []model.Line
	for i := range count {
		lines = append(lines, model.Line{
			Name: fmt.Sprintf("%s %d (AP 0.%d)", name, i+1, 812-21*i), Hue: model.Hue(i),
			Points: steps(cutsOf(uint64(i), 2.6-1.8*float64(i)/float64(count))),
		})
	}
	lines = append(lines, model.Line{Name: "chance", Style: model.Guide, Points: pairs(0, 0.1, 1, 0.1)})
	return unitPlot("Precision against recall", "Recall", "Precision", lines)
}

func matrixPlot(classes int, name string, unit float64) model.Plot {
	random := rand.New(rand.NewPCG(1, 0))
	matrix := &model.MatrixPlot{}
	for truth := range classes {
		counts := make([]float64, classes)
		for range 200 {
			answer := truth
			if random.IntN(10) < 1+truth%6 {
				answer = (truth + random.IntN(4)*7) % classes
			}
			counts[answer] += unit
		}
		matrix.Cells, matrix.Truths = append(matrix.Cells, counts), append(matrix.Truths, fmt.Sprint(name, truth))
	}
	matrix.Answers = matrix.Truths
	return model.Plot{Title: "Confusion matrix", Subtitle: "synthetic.csv", Matrix: matrix}
}

const awkwardName = "Порода $x^2$ <b> & (a\\b) \x1b[31m\x00\n\xff 猫🙂"

// examples has a plot of every kind, and some awkward ones.
func examples() map[string]model.Plot {
	cuts := cutsOf(1, 2.1)
	point := cuts[110]
	diagonal := model.Line{Name: "chance", Style: model.Guide, Points: pairs(0, 0, 1, 1)}
	rule := model.Marker{Name: "threshold 0.42", At: model.Point{X: 0.42}, IsRule: true}
	return map[string]model.Plot{
		"pr": unitPlot("Precision against recall", "Recall", "Precision", []model.Line{
			{Name: "AP 0.703", Style: model.Filled, Points: steps(cuts)},
			{Name: "chance 0.100", Style: model.Guide, Points: pairs(0, 0.1, 1, 0.1)},
		}, model.Marker{Name: "threshold 0.42", At: model.Point{X: point.recall(), Y: point.precision()}}),
		"models": modelsPlot(3, "forest"),
		"dozen":  modelsPlot(12, "gradient_boosting_depth_8_learning_rate_0.05_with_all_the_new_features_fold"),
		"crowd":  modelsPlot(30, "m"),
		"roc": unitPlot("ROC curve", "False positive rate", "Recall", []model.Line{
			{Name: "ROC AUC 0.931", Points: trace(cuts, func(c cut) (x, y float64) { return c.fp / negatives, c.recall() })}, diagonal,
		}, model.Marker{Name: "threshold 0.42", At: model.Point{X: point.fp / negatives, Y: point.recall()}}),
		"threshold": unitPlot("Figures against the threshold", "Threshold", "", []model.Line{
			{Name: "precision", Points: trace(cuts, func(c cut) (x, y float64) { return c.score, c.precision() })},
			{Name: "recall", Hue: 1, Points: trace(cuts, func(c cut) (x, y float64) { return c.score, c.recall() })},
			{Name: "F1", Hue: 2, Points: trace(cuts, func(c cut) (x, y float64) { return c.score, 2 * c.tp / (c.tp + c.fp + positives) })},
		}, rule),
		"scores": {
			Title: "Scores of each class", X: model.Axis{Label: "Score", Min: -8, Max: 6}, Y: model.Axis{Label: "Rows", Max: 12600},
			Markers: []model.Marker{rule}, Lines: []model.Line{
				{Name: "negative", Style: model.Filled, Hue: model.NegativeHue, Points: bell(-3, 12000)},
				{Name: "positive", Style: model.Filled, Hue: model.PositiveHue, Points: bell(1, 5000)},
			},
		},
		"calibration": unitPlot("Calibration", "Mean score", "Share of positives", []model.Line{
			diagonal, {Name: "Brier score 0.052", Style: model.Dotted, Points: pairs(0.02, 0, 0.15, 0.11, 0.3, 0.36, 0.5, 0.44, 0.7, 0.79, 0.95, 1)},
		}),
		"gain": unitPlot("Gain", "Share of rows flagged", "Recall", []model.Line{
			{Name: "model", Points: trace(cuts, func(c cut) (x, y float64) { return (c.tp + c.fp) / float64(len(cuts)), c.recall() })},
			diagonal, {Name: "perfect", Style: model.Guide, Points: pairs(0, 0, 0.1, 1, 1, 1)},
		}),
		"awkward": {
			Title: awkwardName, X: model.Axis{Label: awkwardName, Min: 0.9999991, Max: 0.9999999}, Y: model.Axis{Min: -1.7e308, Max: 1.7e308},
			Lines: []model.Line{
				{Name: awkwardName, Style: model.Filled}, {Name: "one point", Style: model.Dotted, Hue: 1, Points: pairs(0.9999995, 0)},
				{Name: "beyond the axes", Style: model.Filled, Hue: 2, Points: pairs(-1e300, 1e308, 1e300, 1e308)},
			},
			Markers: []model.Marker{{At: model.Point{X: 5}}, {At: model.Point{X: 5}, IsRule: true}},
		},
		"confusion": {Title: "Confusion matrix", Subtitle: "payments.csv · threshold 0.5", Matrix: &model.MatrixPlot{
			Truths: []string{"positive", "negative"}, Answers: []string{"flagged", "not flagged"},
			Cells: [][]float64{{55.25, 67}, {0, 3_868_000_123}},
		}},
		"confusion-3":   matrixPlot(3, "ирис ", 0.37),
		"confusion-10":  matrixPlot(10, "a class with a very long name indeed, number ", 12_345_678),
		"confusion-30":  matrixPlot(30, "class ", 1),
		"confusion-200": matrixPlot(200, "", 1),
	}
}
