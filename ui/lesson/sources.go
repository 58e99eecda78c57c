package lesson

import (
	"bytes"
	"context"
	"encoding/csv"
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/fit"
	"scorelens/model/load"
	"scorelens/model/table"
	"scorelens/samples"
	"scorelens/ui/report"
)

// source makes a table for a lesson.
type source func(context.Context) (made, error)

type made struct {
	name    string
	csv     []byte
	choices load.Choices
	fitted  *fitted
}

// fitted is a table of measurements, and a model's predictions for it.
type fitted struct {
	*fit.Predictions
	settings fit.Settings
	records  [][]string // with the header
}

// loaded is a source that has been read and ranked.
type loaded struct {
	all *model.Evaluation
	*model.Result
	fitted *fitted
}

func sampleCSV(name string) []byte {
	found, _ := samples.Find(name)
	return found.CSV()
}

func sample(name string, choices load.Choices) source {
	return func(context.Context) (made, error) {
		return made{name: name, csv: sampleCSV(name), choices: choices}, nil
	}
}

// reworked is a sample with each of its rows replaced by any number of rows.
func reworked(name string, choices load.Choices, rework func(row []string) [][]string) source {
	return func(context.Context) (made, error) {
		records, err := csv.NewReader(bytes.NewReader(sampleCSV(name))).ReadAll()
		if err != nil {
			return made{}, err
		}
		rows := records[:1:1]
		for _, row := range records[1:] {
			rows = append(rows, rework(row)...)
		}
		var text bytes.Buffer
		err = csv.NewWriter(&text).WriteAll(rows)
		return made{name: name + ", reworked", csv: text.Bytes(), choices: choices}, err
	}
}

// emails is the twenty emails, with each spam and each other email repeated.
func emails(spamCopies, otherCopies int) source {
	return reworked("twenty", load.Choices{Labels: []string{"label"}, Positive: "1"}, func(row []string) [][]string {
		if row[1] == "1" {
			return slices.Repeat([][]string{row}, spamCopies)
		}
		return slices.Repeat([][]string{row}, otherCopies)
	})
}

// irisAnswers is the iris scores, with the highest of each row made 1 and the others 0.
func irisAnswers() source {
	return reworked("iris", load.Choices{Scores: []string{"setosa", "versicolor", "virginica"}}, func(row []string) [][]string {
		scores := make([]float64, len(row)-1)
		for i := range scores {
			scores[i], _ = strconv.ParseFloat(row[1+i], 64)
			row[1+i] = "0"
		}
		row[1+slices.Index(scores, slices.Max(scores))] = "1"
		return [][]string{row}
	})
}

// dogs is the predictions of k nearest neighbours, for the held-out dogs or
// for those that it learnt from.
func dogs(k int, onTrainingRows bool) source {
	return func(ctx context.Context) (made, error) {
		measured, _ := samples.Find("dogs")
		settings := fit.Defaults()
		settings.Target, settings.Model, settings.K, settings.Seed, settings.OnTrainingRows = measured.Target, fit.KNN, k, 42, onTrainingRows
		input := &table.Source{Name: measured.Name, Stream: bytes.NewReader(measured.CSV())}
		defer input.Close()
		predictions, err := fit.Run(ctx, input, table.Options{}, settings)
		if err != nil {
			return made{}, err
		}
		records, err := csv.NewReader(bytes.NewReader(measured.CSV())).ReadAll()
		if err != nil {
			return made{}, err
		}
		var text bytes.Buffer
		err = report.Predictions(&text, predictions, false)
		return made{name: "predictions", csv: text.Bytes(), fitted: &fitted{predictions, settings, records}}, err
	}
}
