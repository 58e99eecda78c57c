package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// hardThreshold parts the 0s and 1s that stand for hard answers.
const hardThreshold = 0.5

// ErrNeedsScores is the error for asking about thresholds or ranks where
// there are only answers.
var ErrNeedsScores = errors.New("this needs scores, and the file has only predicted answers; if a column holds scores, name it with --score")

// mostClassGroups bounds classes times groups, since each pair has figures of its own.
const mostClassGroups = 5_000_000

// ErrTooManyGroups is the error for passing that bound.
var ErrTooManyGroups = errors.New("classes times groups is over the limit of 5 million; look at one class with --positive, or group by a coarser column")

// Evaluation is a study with all its figures. It never changes.
type Evaluation struct {
	Operating    Operating
	Models       []*Result
	Comparisons  []Comparison // each paired later model against the first
	ReadingNotes []Note
}

// Result is one model's figures, on all its rows or on one group's.
type Result struct {
	Name    string
	Data    *Dataset
	Rows    int
	Figures // the positive class's, or the macro means
	Classes []ClassResult

	MicroAP, WeightedAP float64         // with several classes
	Matrix              *metrics.Matrix // of a multiclass task's answers
	answers             []uint16

	Groups      []*Result
	MeanGroupAP float64

	Notes []Note // on these figures; none for a group
}

// ClassResult is one class against the rest.
type ClassResult struct {
	Name    string
	Ranking *metrics.Ranking // nil for a multiclass task without scores
	Figures
	// Start is the threshold given, picked or taken by default, even where the
	// counts come from the highest score instead.
	Start float64
}

// CountsAt is the class's counts at another threshold, if it has scores.
func (c *ClassResult) CountsAt(threshold float64) metrics.Confusion {
	if c.Ranking == nil {
		return c.Counts
	}
	return c.Ranking.ConfusionAt(threshold)
}

// ConfusedWith returns a class and then, up to n in all, those that it is most
// often mistaken for or that are mistaken for it. It needs a matrix.
func (r *Result) ConfusedWith(class, n int) []int {
	mixed := r.Matrix.Row(class)
	related := []int{}
	for other := range mixed {
		if mixed[other] += r.Matrix.At(other, class); mixed[other] > 0 && other != class {
			related = append(related, other)
		}
	}
	slices.SortStableFunc(related, func(a, b int) int { return cmp.Compare(mixed[b], mixed[a]) })
	return append([]int{class}, related[:min(n-1, len(related))]...)
}

// Evaluate ranks a study. keepRows must be set to explore or export it.
// A rule that cannot be met gives an [*UnmetError].
func Evaluate(ctx context.Context, study *Study, operating Operating, keepRows bool) (*Evaluation, error) {
	e := &Evaluation{Operating: operating, ReadingNotes: study.Notes}
	for _, data := range study.Models {
		result, err := evaluateModel(ctx, data, operating, keepRows || len(study.Models) > 1)
		if err != nil && len(study.Models) > 1 {
			return nil, fmt.Errorf("%s: %w", data.Name, err)
		} else if err != nil {
			return nil, err
		}
		e.Models = append(e.Models, result)
	}
	e.Comparisons = compare(e.Models)
	return e, ctx.Err()
}

func evaluateModel(ctx context.Context, data *Dataset, operating Operating, keepRows bool) (*Result, error) {
	if data.IsHard && !operating.IsDefault() {
		return nil, fmt.Errorf("choosing a threshold: %w", ErrNeedsScores)
	}
	if data.Groups != nil && len(data.Groups.Names)*len(data.Classes) > mostClassGroups {
		return nil, fmt.Errorf("%s: %w", data.Origin.File, ErrTooManyGroups)
	}
	result := &Result{Name: data.Name, Data: data, Rows: data.Rows, Classes: make([]ClassResult, len(data.Classes))}
	labels := make([][]bool, parallel.Workers())
	parallel.For(len(data.Classes), func(worker, class int) {
		result.Classes[class].Name = data.Classes[class].Name
		if data.Answers == nil && ctx.Err() == nil {
			result.Classes[class].Ranking = data.rank(class, keepRows || data.Groups != nil, &labels[worker])
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	if result.answers = data.answers(); result.answers != nil {
		result.Matrix = data.matrix(result.answers, nil)
	}
	fallback, failures := result.defaultThreshold(), make([]error, len(result.Classes))
	parallel.For(len(result.Classes), func(_, class int) { failures[class] = result.score(class, operating, fallback) })
	for _, err := range failures {
		if err != nil {
			return nil, err
		}
	}
	result.average()
	result.Notes = result.notes()
	if data.Groups != nil {
		result.divide(operating, keepRows)
	}
	return result, nil
}

// rank sorts one class against the rest. labels is scratch that it may reuse.
func (d *Dataset) rank(class int, keepRows bool, labels *[]bool) *metrics.Ranking {
	sample := metrics.Sample{
		Scores: d.Classes[class].Scores, IsPositive: d.Classes[class].IsPositive,
		Weights: d.Weights, AreCounts: d.AreCounts, KeepRows: keepRows,
	}
	if d.Truth != nil {
		if *labels == nil {
			*labels = make([]bool, d.Rows)
		}
		sample.IsPositive = *labels
		for row, truth := range d.Truth {
			sample.IsPositive[row] = int(truth) == class
		}
	}
	if d.Answers != nil {
		sample.Scores = make([]float64, d.Rows)
		for row, answer := range d.Answers {
			if int(answer) == class {
				sample.Scores[row] = 1
			}
		}
	}
	return metrics.Rank(sample)
}

// answers gives each row's class in a multiclass task, and nil in any other.
func (d *Dataset) answers() []uint16 {
	if d.Task != Multiclass || d.Answers != nil {
		return d.Answers
	}
	columns := make([][]float64, len(d.Classes))
	for i, class := range d.Classes {
		columns[i] = class.Scores
	}
	return metrics.Highest(columns)
}

func (d *Dataset) matrix(answers []uint16, rows []uint32) *metrics.Matrix {
	return metrics.NewMatrix(len(d.Classes), d.Truth, answers, d.Weights, d.AreCounts, rows)
}

// defaultThreshold is 0.5 for probabilities and 0 for scores of both signs.
// Otherwise it is NaN, and each class takes its best F1.
func (r *Result) defaultThreshold() float64 {
	if r.Data.IsHard {
		return hardThreshold
	}
	whole, finite := metrics.NoRange(), metrics.NoRange()
	for _, class := range r.Classes {
		whole, finite = whole.Join(class.Ranking.Range()), finite.Join(class.Ranking.FiniteRange())
	}
	switch {
	case r.Data.IsMirrored:
		return math.NaN()
	case whole.IsUnit():
		return 0.5
	case finite.Low < 0 && finite.High > 0:
		return 0
	}
	return math.NaN()
}

// score chooses a class's threshold and fills in its figures.
func (r *Result) score(index int, operating Operating, fallback float64) error {
	class := &r.Classes[index]
	threshold, shown := fallback, fallback
	switch {
	case operating.Threshold != nil:
		threshold = r.Data.FileScore(*operating.Threshold)
		shown = threshold
	case operating.Rule != nil || math.IsNaN(fallback):
		cut, err := cmp.Or(operating.Rule, &Rule{metrics.BestF1, "f1"}).Pick(class.Ranking)
		if err != nil && r.Data.Task == Binary {
			return err
		} else if err != nil && class.Ranking.Positives.Len() > 0 { // an absent class has nothing to find
			return fmt.Errorf("class %s: %w", class.Name, err)
		}
		threshold, shown = class.Ranking.Lowest(cut), shortThreshold(class.Ranking, cut)
	}
	r.fill(index, operating, threshold, shown)
	return nil
}

func (r *Result) fill(index int, operating Operating, threshold, shown float64) {
	class := &r.Classes[index]
	class.Figures, class.Start = r.Data.summarise(class.Ranking), shown
	if r.Matrix != nil && operating.IsDefault() {
		class.AtThreshold = fromMatrix(r.Matrix, index)
		return
	}
	class.AtThreshold = fromThreshold(class.Ranking, threshold)
	class.Shown = shown
	if r.Data.IsHard {
		class.Threshold, class.Shown = math.NaN(), math.NaN()
	}
}

// average sets the result's own figures from its classes'.
func (r *Result) average() {
	if r.Data.Task == Binary {
		r.Figures = r.Classes[0].Figures
		return
	}
	r.Figures, r.WeightedAP = macroMeans(r.Classes)
	if r.Matrix != nil {
		r.Accuracy, r.MCC = r.Matrix.Accuracy(), r.Matrix.MCC()
	}
	r.MicroAP = math.NaN()
	if !r.Data.IsHard {
		rankings := make([]*metrics.Ranking, len(r.Classes))
		for i, class := range r.Classes {
			rankings[i] = class.Ranking
		}
		r.MicroAP = metrics.PooledAveragePrecision(rankings)
	}
}
