package lesson

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"scorelens/model/fit"
	"scorelens/model/load"
	"scorelens/model/table"
	"scorelens/ui/export"
)

const maxSplits = 100

// fit fits a model to a table, once for each split. It returns the first split's
// predictions, and those of all the splits as a table to load.
func (r *reader) fit(ctx context.Context, block setting, input load.Input) (*fit.Predictions, load.Input) {
	settings, splits := r.fitSettings(block)
	source := &table.Source{Name: input.Name, Stream: input.Stream}
	defer source.Close()
	var first *fit.Predictions
	var pooled fit.Predictions
	for range splits {
		if r.err != nil {
			return nil, input
		}
		predictions, err := fit.Run(ctx, source, table.Options{}, settings)
		if err != nil {
			r.failToLoad(block, err)
			return nil, input
		}
		first = cmp.Or(first, predictions)
		pooled.Classes = predictions.Classes
		pooled.Rows = append(pooled.Rows, predictions.Rows...)
		pooled.Probabilities = append(pooled.Probabilities, predictions.Probabilities...)
		pooled.Truth = append(pooled.Truth, predictions.Truth...)
		pooled.Predicted = append(pooled.Predicted, predictions.Predicted...)
		settings.Seed++
	}
	var text bytes.Buffer
	r.failWith(block, export.Predictions(ctx, &text, &pooled, false))
	return first, load.Input{Name: "the predictions", Stream: &text}
}

func (r *reader) fitSettings(block setting) (settings fit.Settings, splits int) {
	given := r.settings(block, "target", "model", "k", "scale", "test-size", "seed", "splits", "on")
	settings = fit.Defaults()
	settings.Target = r.text(given["target"])
	settings.Model = cmp.Or(r.text(given["model"]), settings.Model)
	if settings.Model == fit.Logistic {
		r.refuse(given, "does not apply to the logistic model", "k", "scale")
	}
	decode(r, given["k"], &settings.K)
	decode(r, given["scale"], &settings.Scale)
	decode(r, given["test-size"], &settings.TestSize)
	decode(r, given["seed"], &settings.Seed)
	splits = 1
	decode(r, given["splits"], &splits)
	if splits < 1 || splits > maxSplits {
		r.fail(given["splits"].line, fmt.Sprintf("there cannot be %d splits", splits),
			fmt.Sprintf("Give 1 to %d.", maxSplits))
	}
	switch rows := r.text(given["on"]); rows {
	case "", "held-out":
	case "training":
		settings.OnTrainingRows = true
	default:
		r.failUnknown(given["on"].line, "set of rows", rows, []string{"held-out", "training"})
	}
	return settings, splits
}
