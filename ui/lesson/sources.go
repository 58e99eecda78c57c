package lesson

import (
	"bytes"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/fit"
	"scorelens/model/load"
	"scorelens/model/table"
	"scorelens/samples"
	"scorelens/ui/export"
	"scorelens/ui/widget"
)

// source makes a table for a lesson.
type source func(context.Context) (input, error)

// input is a table to load, and how to read it.
type input struct {
	name    string
	csv     []byte
	choices load.Options
	fitted  *fitted // nil unless the table is the predictions of a model fitted here
}

// fitted is a table of measurements, and a model's predictions for it.
type fitted struct {
	fit.Predictions
	settings fit.Settings
	records  [][]string // with the header
}

// dataset is a source that has been loaded and evaluated.
type dataset struct {
	*eval.Result
	evaluation *eval.Evaluation
	fitted     *fitted
}

// ap formats the dataset's AP, which is the macro AP if it has several classes.
func (d dataset) ap() string { return metric(d.Of(eval.AveragePrecision)) }

func sampleCSV(name string) []byte {
	found, _ := samples.Find(name)
	return found.Text()
}

// records parses a built-in table, which the samples' tests check is well formed.
func records(text string) [][]string {
	parsed, _ := csv.NewReader(strings.NewReader(text)).ReadAll()
	return parsed
}

func sheetOf(name string) *widget.Sheet {
	all := records(string(sampleCSV(name)))
	return &widget.Sheet{Names: all[0], Rows: all[1:], Cursor: -1}
}

func sample(name string, choices load.Options) source {
	return func(context.Context) (input, error) {
		return input{name: name, csv: sampleCSV(name), choices: choices}, nil
	}
}

// transformed is a sample with each of its rows replaced by any number of rows.
func transformed(name string, choices load.Options, transform func(row []string) [][]string) source {
	return func(context.Context) (input, error) {
		all := records(string(sampleCSV(name)))
		rows := all[:1:1]
		for _, row := range all[1:] {
			rows = append(rows, transform(row)...)
		}
		var text bytes.Buffer
		err := csv.NewWriter(&text).WriteAll(rows)
		return input{name: name + ", modified", csv: text.Bytes(), choices: choices}, err
	}
}

// emails is the twenty emails, with each spam and each other email repeated.
func emails(spamCopies, otherCopies int) source {
	choices := load.Options{Labels: []string{"label"}, Positives: []string{"1"}}
	return transformed("twenty", choices, func(row []string) [][]string {
		if row[1] == "1" {
			return slices.Repeat([][]string{row}, spamCopies)
		}
		return slices.Repeat([][]string{row}, otherCopies)
	})
}

// irisPredictions is the iris scores, with the highest of each row made 1 and the others 0.
func irisPredictions() source {
	choices := load.Options{Scores: []string{"setosa", "versicolor", "virginica"}}
	return transformed("iris", choices, func(row []string) [][]string {
		scores := make([]float64, len(row)-1)
		for i := range scores {
			scores[i], _ = strconv.ParseFloat(row[1+i], 64)
			row[1+i] = "0"
		}
		row[1+slices.Index(scores, slices.Max(scores))] = "1"
		return [][]string{row}
	})
}

// inEnglish translates the dogs' table, and keeps its breeds in the same order.
var inEnglish = strings.NewReplacer(
	"Вес", "weight", "ВысотаВХолке", "height", "Порода", "breed", "бульдог", "bulldog", "спаниель", "spaniel")

// dogs is the predictions of k nearest neighbours over a number of splits, for
// the held-out dogs or for the training dogs.
func dogs(k, splits int, onTrainingRows bool) source {
	const firstSeed = 42
	return func(ctx context.Context) (input, error) {
		measured := inEnglish.Replace(string(sampleCSV("dogs")))
		file := &table.Source{Name: "dogs", Stream: strings.NewReader(measured)}
		defer file.Close()
		f := &fitted{settings: fit.Defaults(), records: records(measured)}
		f.settings.Target = "breed"
		f.settings.Model = fit.KNN
		f.settings.K = k
		f.settings.OnTrainingRows = onTrainingRows
		for split := range splits {
			f.settings.Seed = uint32(firstSeed + split)
			p, err := fit.Run(ctx, file, table.Options{}, f.settings)
			if err != nil {
				return input{}, err
			}
			f.Classes = p.Classes
			f.TrainRows = p.TrainRows
			f.Rows = append(f.Rows, p.Rows...)
			f.Probabilities = append(f.Probabilities, p.Probabilities...)
			f.Truth = append(f.Truth, p.Truth...)
			f.Predicted = append(f.Predicted, p.Predicted...)
		}
		var text bytes.Buffer
		err := export.Predictions(ctx, &text, &f.Predictions, false)
		return input{name: "predictions", csv: text.Bytes(), fitted: f}, err
	}
}
