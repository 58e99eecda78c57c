// Package fit trains a simple classifier on a table of features, for teaching.
//
// [Run] reads the table (dataset.go), holds out a stratified test set
// (split.go), learns the scaling (matrix.go) and a model (logistic.go or
// neighbours.go) from the other rows, and scores the test set. Each step gives
// scikit-learn's result, so that students can check it in a notebook.
package fit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"scorelens/model/message"
	"scorelens/model/table"
)

// The values of [Settings.Model].
const (
	Logistic = "logistic"
	KNN      = "knn"
)

// Settings say what to predict, and how.
type Settings struct {
	Target   string  // the column of classes: a name, or a number from 1
	Model    string  // [Logistic] or [KNN]
	K        int     // how many neighbours vote
	Scale    bool    // standardise the features for KNN; logistic regression always does
	TestSize float64 // the share of the rows to hold out
	Seed     uint32  // chooses the rows to hold out

	// OnTrainingRows scores the training set instead of the test set, which
	// overstates how good the model is.
	OnTrainingRows bool
}

// Defaults returns the default for every setting but the target.
func Defaults() Settings { return Settings{Model: Logistic, K: 5, TestSize: 0.25} }

// Predictions are a model's output for the rows that it scored.
type Predictions struct {
	Classes   []string // in sorted order
	Ignored   []string // the columns of ids and row numbers, which are not used as features
	TrainRows int

	Rows             []int       // from 0, in file order
	Truth, Predicted []int       // indexes into Classes; of equally likely classes, the first is predicted
	Probabilities    [][]float64 // for each of Rows, the probability of each class

	Table *Table // that the model was fitted to
}

// Run fits a model to a table and scores the test set. A fault in the table or
// the settings is a [*message.Error] or a [*message.Question]. The source stays open.
func Run(ctx context.Context, source *table.Source, options table.Options, settings Settings) (*Predictions, error) {
	if fault := settings.validate(); fault != nil {
		return nil, fault.At(source.Name, 0)
	}
	data, err := readDataset(ctx, source, options, settings.Target)
	if err != nil {
		return nil, err
	}
	train, scored, fault := data.holdOut(settings)
	if fault != nil {
		return nil, fault.At(source.Name, 0)
	}
	if settings.OnTrainingRows {
		scored = train
	}
	scalings := learnScalings(data.features, train, settings.Model == Logistic || settings.Scale)
	probabilities, err := data.fitAndScore(ctx, settings, scalings, train, scored)
	if err != nil {
		return nil, err
	}

	result := &Predictions{
		Classes: data.classes, Ignored: data.ignored,
		TrainRows: len(train), Rows: scored, Truth: data.labelsOf(scored),
		Table: newTable(data, settings, scalings, train),
	}
	for i := range scored {
		result.Probabilities = append(result.Probabilities, probabilities.row(i))
		result.Predicted = append(result.Predicted, floats.MaxIdx(probabilities.row(i)))
	}
	return result, nil
}

func (s Settings) validate() *message.Error {
	switch {
	case s.Model != Logistic && s.Model != KNN:
		return message.UnknownFitModel(s.Model, Logistic, KNN)
	case !(s.TestSize > 0 && s.TestSize < 1): // true for NaN too
		return message.TestSizeOutOfRange(s.TestSize)
	case s.Model == KNN && s.K < 1:
		return message.TooFewNeighbours(s.K)
	}
	return nil
}

// holdOut splits the rows into a training and a test set. It fails if either is too small to use.
func (d *dataset) holdOut(settings Settings) (train, test []int, fault *message.Error) {
	rows, classes := len(d.labels), len(d.classes)
	testRows := testCount(rows, settings.TestSize)
	if min(testRows, rows-testRows) < classes {
		return nil, nil, message.SplitTooUneven(settings.TestSize, testRows, rows, classes)
	}
	train, test = split(d.labels, classes, testRows, settings.Seed)
	if class := slices.Index(countClasses(d.labelsOf(train), classes), 0); class >= 0 {
		return nil, nil, message.ClassNotInTraining(settings.TestSize, d.classes[class])
	}
	if settings.Model == KNN && settings.K > len(train) {
		return nil, nil, message.TooManyNeighbours(settings.K, len(train))
	}
	return train, test, nil
}

// fitAndScore returns each scored row's probability of each class. The model
// is learnt from the training rows alone.
func (d *dataset) fitAndScore(
	ctx context.Context, settings Settings, scalings []scaling, trainRows, scoredRows []int,
) (matrix, error) {
	train := scaledRows(d.features, trainRows, scalings)
	queries := scaledRows(d.features, scoredRows, scalings)
	if settings.Model == KNN {
		return neighbourVotes(ctx, train, d.labelsOf(trainRows), len(d.classes), queries, settings.K)
	}
	return logisticProbabilities(ctx, train, d.labelsOf(trainRows), len(d.classes), queries)
}
