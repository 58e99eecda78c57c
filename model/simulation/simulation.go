// Package simulation draws synthetic test sets from a population whose true AP is known.
//
// A row's signal is normal with a standard deviation of 1, and the positives' mean is
// some way above the negatives'. Its score is that signal mapped into 0 to 1, in the
// same order, with 0.5 halfway between the means.
package simulation

import (
	"context"
	"math"
	"math/rand/v2"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/vector"
)

// The limits of the settings.
const (
	minRows, maxRows             = 2, 1_000_000
	minPrevalence, maxPrevalence = 0.0001, 0.9999
	maxSeparation                = 10
)

// Name is what the data is called.
const Name = "synthetic"

// Settings describe a population, and one test set from it.
type Settings struct {
	Rows       int
	Prevalence float64 // the share of positives
	Separation float64 // between the two means, in standard deviations
	Seed       uint64
}

// Defaults are settings under which the classes overlap, and sampling noise is plain to see.
func Defaults() Settings { return Settings{Rows: 500, Prevalence: 0.2, Separation: 1.5, Seed: 1} }

// Check returns an error if a setting is beyond its limits.
func (s Settings) Check() error {
	switch {
	case s.Rows < minRows || s.Rows > maxRows:
		return message.SettingOutOfRange("rows", format.Count(s.Rows), format.Count(minRows), format.Count(maxRows))
	case !(s.Prevalence >= minPrevalence && s.Prevalence <= maxPrevalence):
		return outOfRange("prevalence", s.Prevalence, minPrevalence, maxPrevalence)
	case !(s.Separation >= 0 && s.Separation <= maxSeparation):
		return outOfRange("separation", s.Separation, 0, maxSeparation)
	}
	return nil
}

func outOfRange(setting string, value, low, high float64) error {
	return message.SettingOutOfRange(setting, format.Exact(value), format.Exact(low), format.Exact(high))
}

// Positives is how many every test set has: the nearest whole number, but never none or all.
func (s Settings) Positives() int {
	return min(max(int(math.Round(s.Prevalence*float64(s.Rows))), 1), s.Rows-1)
}

// After gives the settings of the test set that comes some draws later, from the same population.
func (s Settings) After(draws int) Settings {
	s.Seed += uint64(draws)
	return s
}

// Draw draws a test set and evaluates it. Each class has its own sequence of random numbers, which
// depends only on the seed. So another setting moves, adds or removes rows, and keeps the rest.
func Draw(ctx context.Context, s Settings) (*eval.Evaluation, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	const rowBytes = 9 // a score and a label
	if err := memory.CheckRows(s.Rows, rowBytes); err != nil {
		return nil, err
	}
	class := model.Class{Name: "positive", Scores: make([]float64, s.Rows), IsPositive: make([]bool, s.Rows)}
	positives := s.Positives()
	drawScores(class.Scores[:positives], s.Separation/2, rand.NewPCG(s.Seed, 1))
	drawScores(class.Scores[positives:], -s.Separation/2, rand.NewPCG(s.Seed, 0))
	for row := range positives {
		class.IsPositive[row] = true
	}
	data := &model.Dataset{
		Name: Name, Task: model.Binary, HasScores: true, Rows: s.Rows, Classes: []model.Class{class},
		Origin: model.Origin{
			File: Name, Format: Name, FileRows: s.Rows, Negative: "negative",
			Labels: []string{"label"}, Scores: []string{"score"},
		},
	}
	rows, err := tableOf(data).Open(ctx)
	if err != nil {
		return nil, err
	}
	data.Source = rows
	return eval.Evaluate(ctx, &model.Study{Models: []*model.Dataset{data}}, eval.OperatingPoint{}, true)
}

func drawScores(scores []float64, mean float64, source rand.Source) {
	random := rand.New(source)
	for i := range scores {
		scores[i] = scoreOf(mean + random.NormFloat64())
	}
}

// scoreOf is a logistic curve, gentle enough that both distributions keep the shape of a bell.
func scoreOf(signal float64) float64 { return 1 / (1 + math.Exp(-signal/2)) }

// tableOf has the rows, for anything that lists them.
func tableOf(data *model.Dataset) table.Computed {
	class := data.Classes[0]
	return table.Computed{
		Name: Name, Format: Name, Columns: []string{"score", "label"}, Rows: data.Rows,
		Line: func(row int) int { return row + 1 },
		Cells: func(column, from, to int) vector.Vector {
			if column == 0 {
				return vector.Floats(class.Scores[from:to])
			}
			return vector.Lazy(to-from, func(text []byte, i int) []byte {
				return append(text, message.Label(class.IsPositive[from+i])...)
			})
		},
	}
}
