package eval

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/modeltest"
)

var recordedWeights = []float64{3.5, 3.5, 2, 1.5, 1, 4, 1, 2, 1, 3.5, 2.5, 1}

func multiclassOf(truth []uint16, columns ...[]float64) *model.Dataset {
	data := &model.Dataset{Task: model.Multiclass, HasScores: true, Rows: len(truth), Truth: truth}
	for i, scores := range columns {
		data.Classes = append(data.Classes, model.Class{Name: strconv.Itoa(i), Scores: scores})
	}
	return data
}

func TestTopKAccuracyAndMicroF1MatchScikitLearn(t *testing.T) {
	data := multiclassOf([]uint16{0, 1, 2, 3, 4, 5, 2, 4, 5, 4, 3, 0},
		[]float64{51, 32, 7, 34, 21, 66, 28, 10, 46, 8, 1, 17},
		[]float64{25, 33, 55, 35, 60, 26, 68, 49, 16, 13, 2, 37},
		[]float64{59, 53, 11, 45, 6, 64, 44, 0, 70, 24, 63, 29},
		[]float64{14, 18, 19, 40, 23, 4, 54, 15, 48, 20, 57, 31},
		[]float64{43, 5, 71, 12, 58, 52, 3, 36, 56, 62, 50, 30},
		[]float64{61, 67, 39, 38, 9, 27, 41, 42, 47, 22, 69, 65})
	data.Weights = recordedWeights
	result := evaluate(t, OperatingPoint{}, data).Models[0]
	for m, want := range map[*Metric]float64{
		Top2Accuracy: 0.22641509433962265, Top3Accuracy: 0.6981132075471698, Top5Accuracy: 0.9622641509433962,
		MicroF1: 0.1320754716981132, SamplesAP: math.NaN(),
	} {
		near(t, m.Key, result.Of(m), want)
	}
}

func TestSamplesAPAndMicroF1MatchScikitLearn(t *testing.T) {
	data := &model.Dataset{Task: model.Multilabel, HasScores: true, Rows: 12, Weights: recordedWeights}
	for _, label := range []*model.Dataset{
		modeltest.Binary("110000001000", 0.1, 0.7, 0.4, 0.5, 0.8, 0.5, 0.5, 0.2, 0.5, 0.3, 0.7, 0.3),
		modeltest.Binary("111100111111", 0.1, 0.4, 0.5, 0.6, 0.7, 0.8, 0.5, 0.1, 0.1, 0.4, 0.1, 0.4),
		modeltest.Binary("011011000000", 0.1, 0.1, 0.4, 0.5, 0.7, 0.5, 0.8, 0.6, 0.1, 0.8, 0.1, 0.1),
		modeltest.Binary("011111001000", 0.7, 0.3, 0.5, 0.4, 0.1, 0.2, 0.5, 0.8, 0.7, 0.3, 0.1, 0.5),
	} {
		data.Classes = append(data.Classes, label.Classes[0])
	}
	result := evaluate(t, OperatingPoint{}, data).Models[0]
	near(t, "samples AP", result.Of(SamplesAP), 0.5597484276729559)
	near(t, "micro F1", result.Of(MicroF1), 0.3383084577114428)
	near(t, "top-2 accuracy", result.Of(Top2Accuracy), math.NaN())
}

// rowsOverSeveralSpans has weights and two groups, and no classes yet.
func rowsOverSeveralSpans(random *rand.Rand, task model.Task) *model.Dataset {
	data := &model.Dataset{Task: task, HasScores: true, Rows: 5000, Groups: &model.Groups{Names: []string{"a", "b"}}}
	for range data.Rows {
		data.Weights = append(data.Weights, 0.5+random.Float64())
		data.Groups.Of = append(data.Groups.Of, random.Uint32N(2))
	}
	return data
}

// sameMeans checks a metric of the whole and of each group against the mean of each row's value.
func sameMeans(t *testing.T, result *Result, m *Metric, valueOf func(row int) float64) {
	t.Helper()
	var whole metrics.Mean
	groups := make([]metrics.Mean, len(result.Groups))
	for row, weight := range result.Data.Weights {
		whole.Add(valueOf(row), weight)
		groups[result.Data.Groups.Of[row]].Add(valueOf(row), weight)
	}
	near(t, m.Key, result.Of(m), whole.Value())
	for i, group := range result.Groups {
		near(t, m.Key+" of a group", group.Of(m), groups[i].Value())
	}
}

func TestTopKAccuracyBreaksTiesAsAccuracyDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := rowsOverSeveralSpans(random, model.Multiclass)
	data.Classes = make([]model.Class, 7)
	for range data.Rows {
		data.Truth = append(data.Truth, uint16(random.IntN(7)))
		for i := range data.Classes {
			data.Classes[i].Scores = append(data.Classes[i].Scores, float64(random.IntN(4)))
		}
	}
	result := evaluate(t, OperatingPoint{}, data).Models[0]
	for m, k := range map[*Metric]int{Accuracy: 1, MicroF1: 1, Top2Accuracy: 2, Top3Accuracy: 3, Top5Accuracy: 5} {
		sameMeans(t, result, m, func(row int) float64 {
			order := []uint16{0, 1, 2, 3, 4, 5, 6}
			slices.SortStableFunc(order, func(a, b uint16) int {
				return cmp.Compare(data.Classes[b].Scores[row], data.Classes[a].Scores[row])
			})
			if slices.Contains(order[:k], data.Truth[row]) {
				return 1
			}
			return 0
		})
	}
}

func TestSamplesAPAllowsForBlanksTiesAndRowsWithoutPositives(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	data := rowsOverSeveralSpans(random, model.Multilabel)
	data.Classes = make([]model.Class, 6)
	for row := range uint32(data.Rows) {
		for i := range data.Classes {
			switch c := &data.Classes[i]; random.IntN(12) {
			case 0: // blank
			case 1:
				c.Unranked = append(c.Unranked, row)
			default:
				c.Rows = append(c.Rows, row)
				c.Scores = append(c.Scores, float64(random.IntN(5))/5)
				c.IsPositive = append(c.IsPositive, random.IntN(3) == 0)
			}
		}
	}
	sameMeans(t, evaluate(t, OperatingPoint{}, data).Models[0], SamplesAP, func(row int) float64 {
		var sum, positives float64
		for class := range data.Classes {
			score, isPositive := data.ScoreAndLabel(class, row)
			if !isPositive {
				continue
			}
			positives++
			var found, flagged float64
			for other := range data.Classes {
				if otherScore, isFound := data.ScoreAndLabel(other, row); otherScore >= score {
					flagged++
					if isFound {
						found++
					}
				}
			}
			sum += found / max(flagged, 1)
		}
		return sum / positives
	})
}

// predictionsOf makes a multiclass task from triples of an actual class, a predicted class and a number of rows.
func predictionsOf(classes int, cells ...[3]int) *model.Dataset {
	data := &model.Dataset{Task: model.Multiclass, Classes: make([]model.Class, classes)}
	for _, cell := range cells {
		data.Truth = append(data.Truth, slices.Repeat([]uint16{uint16(cell[0])}, cell[2])...)
		data.Predictions = append(data.Predictions, slices.Repeat([]uint16{uint16(cell[1])}, cell[2])...)
	}
	data.Rows = len(data.Truth)
	return data
}

func TestConfusedPairsGoByCountAndThenByShare(t *testing.T) {
	data := predictionsOf(3, [3]int{0, 0, 6}, [3]int{0, 1, 2}, [3]int{1, 0, 2}, [3]int{2, 1, 5}, [3]int{2, 2, 5})
	pairs, total := evaluate(t, OperatingPoint{}, data).Models[0].ConfusedPairs()
	want := []metrics.ConfusedPair{
		{Actual: 2, Predicted: 1, Count: 5, Share: 0.5},
		{Actual: 1, Predicted: 0, Count: 2, Share: 1},
		{Actual: 0, Predicted: 1, Count: 2, Share: 0.25},
	}
	if !slices.Equal(pairs, want) || total != 3 {
		t.Errorf("got %v of %d", pairs, total)
	}
}

func TestConfusedPairsDoNotGrowWithTheSquareOfTheClasses(t *testing.T) {
	const classes = 120
	var cells [][3]int
	for cell := range classes * classes {
		cells = append(cells, [3]int{cell / classes, cell % classes, 1})
	}
	pairs, total := evaluate(t, OperatingPoint{}, predictionsOf(classes, cells...)).Models[0].ConfusedPairs()
	if len(pairs) != classes || total != classes*(classes-1) {
		t.Errorf("got %d of %d", len(pairs), total)
	}
}

func TestAClassWithOneRowIsNotTheWorst(t *testing.T) {
	data := predictionsOf(3, [3]int{0, 1, 1}, [3]int{1, 1, 900}, [3]int{2, 2, 100}, [3]int{2, 1, 100})
	if worst := evaluate(t, OperatingPoint{}, data).Models[0].WorstClasses(); worst[0] != 2 {
		t.Errorf("got the order %v", worst)
	}
}
