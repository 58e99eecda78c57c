// Package eval turns a study into metrics.
//
// Every metric is declared once, in registry.go. [Evaluate] ranks each class of
// each model, chooses its threshold or counts the file's own predictions, and
// computes all the metrics into a [Result], for the whole dataset and for each
// group. It then compares the models. Reports, gates, exports and the explorer
// only read the outcome.
package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

const (
	// predictionThreshold separates the 0s and 1s that stand for predictions.
	predictionThreshold = 0.5
	// maxClassesTimesGroups is a limit because each pair has metrics of its own.
	maxClassesTimesGroups = 5_000_000
)

// Evaluation is a study with all its metrics. It never changes.
type Evaluation struct {
	OperatingPoint OperatingPoint
	Models         []*Result
	Comparisons    []Comparison // each paired later model against the first
	ReadingNotes   []model.Note
}

// Evaluate ranks a study. keepRows must be set if its rows will be listed or
// exported. A rule that no class of a model can meet gives a [*message.UnmetError].
func Evaluate(ctx context.Context, study *model.Study, point OperatingPoint, keepRows bool) (*Evaluation, error) {
	e := &Evaluation{OperatingPoint: point, ReadingNotes: study.Notes}
	hasSeveralModels := len(study.Models) > 1
	for i, data := range study.Models {
		point, err := point.forModel(study.Models, i)
		if err != nil {
			return nil, err
		}
		result, err := evaluateModel(ctx, data, point, keepRows || hasSeveralModels)
		if err != nil && hasSeveralModels {
			err = fmt.Errorf("%s: %w", data.Name, err)
		}
		if err != nil {
			return nil, err
		}
		e.Models = append(e.Models, result)
	}
	e.noteTunedApart()
	e.notePickedRows()
	e.Comparisons = compare(e.Models)
	e.ReadingNotes = slices.Concat(e.ReadingNotes, e.uncomparedRuns(), e.uncomparedDetectors())
	return e, ctx.Err()
}

// EvaluateForExploring evaluates a study at a prevalence, or at its own for 0, and keeps its
// rows. If the operating point cannot be used, it takes the default one and unmet says why.
func EvaluateForExploring(
	ctx context.Context, study *model.Study, prevalence float64, point OperatingPoint,
) (e *Evaluation, unmet, err error) {
	study, err = AtPrevalence(study, prevalence)
	if err != nil {
		return nil, nil, err
	}
	e, err = Evaluate(ctx, study, point, true)
	if _, isUnmet := errors.AsType[*message.UnmetError](err); isUnmet || errors.Is(err, message.ErrNeedsScores) {
		unmet = err
		e, err = Evaluate(ctx, study, OperatingPoint{}, true)
	}
	return e, unmet, err
}

// HasScores reports whether every model has scores, and so a curve.
func (e *Evaluation) HasScores() bool {
	return !slices.ContainsFunc(e.Models, func(r *Result) bool { return !r.Data.HasScores })
}

func evaluateModel(ctx context.Context, data *model.Dataset, point OperatingPoint, keepRows bool) (*Result, error) {
	if !data.HasScores && !point.IsDefault() {
		return nil, message.ErrThresholdNeedsScores
	}
	if data.Groups != nil && len(data.Groups.Names)*len(data.Classes) > maxClassesTimesGroups {
		return nil, fmt.Errorf("%s: %w", data.Origin.File, message.ErrTooManyGroups)
	}
	if data.Task == model.Retrieval && !point.IsDefault() {
		return evaluateAtScore(ctx, data, point, keepRows)
	}
	if point.Rule != nil && !point.Rule.AppliesTo(data.Task) {
		return nil, message.RuleNeedsNegatives(data.Origin.File, point.Rule.Text)
	}
	if err := point.checkCosts(data); err != nil {
		return nil, err
	}
	ranksRows := keepRows || data.Boxes != nil || data.Groups != nil || point.CostColumns() != nil
	if err := checkMemory(data, ranksRows); err != nil {
		return nil, err
	}
	r := &Result{Name: data.Name, Data: data, Rows: data.Rows, point: point}
	for _, weight := range data.AsRead().Weights {
		r.weight += weight
	}
	if data.Boxes != nil {
		data.Boxes.Overlaps.PrepareSummary()
	}
	r.Classes = rankClasses(ctx, data, ranksRows)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := r.checkScale(); err != nil {
		return nil, err
	}
	r.predictClasses()
	if err := r.measureClasses(); err != nil {
		return nil, err
	}
	switch {
	case data.AllSplits != nil:
		r.Groups = r.evaluateSplits(ctx, keepRows)
	case data.Groups != nil:
		r.Groups = r.Divide(data.Groups, keepRows)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if data.Task == model.Retrieval {
		r.measureQueries()
	}
	r.summarise()
	r.Notes = r.notes()
	return r, nil
}
