package detect

import (
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

var (
	// modelColumnNames are the names of a column that says which model made each row.
	modelColumnNames = []string{
		"model", "models", "modelname", "modelid", "modeltype", "classifier", "algorithm", "algo", "learner", "learnerid",
		"estimator", "method", "config", "configuration", "wflowid", "checkpoint",
	}
	// runColumnNames may say so too, or may only divide the rows.
	runColumnNames = []string{
		"run", "runid", "seed", "epoch", "trial", "experiment", "variant", "version", "system", "key",
	}
)

// findStackedModels looks for a column that names several models, one under
// another. Every model must have been given the same rows.
func (d *detector) findStackedModels(r *reading) error {
	if d.givenModels != nil || d.Flags.Models != "" {
		return d.useStacked(d.givenModels)
	}
	const maxModels = 500
	for _, c := range d.unassigned(d.Scores, func(c *column) bool {
		return (c.name().is(modelColumnNames...) || c.name().is(runColumnNames...)) && !hasIDValues(c)
	}) {
		names := c.labels()
		if len(names.names) < 2 || len(names.names) > maxModels || len(names.names) > names.Rows/2 {
			continue
		}
		if d.haveSameRows(names, r) {
			d.addReason(message.ModelsAreStacked(c))
			d.Settled.Models = c.FlagValue()
			return d.useStacked(c)
		}
		if c.name().is(modelColumnNames...) && d.pointsForAbsence(r) == absentPoints {
			return d.Scores.ask(message.AreModelsStacked(c))
		}
	}
	return nil
}

func (d *detector) useStacked(c *column) error {
	if c == nil {
		return nil
	}
	d.assign(c)
	d.Stacked = groupBy(c)
	return c.readError(model.Categories)
}

// haveSameRows reports whether each model has as many rows as the others, of each
// class, and no id shows that they are different rows.
func (d *detector) haveSameRows(models *labels, r *reading) bool {
	hasOwnIDs := func(c *column) bool {
		if !c.name().has(strongIDWord) || c.isCounter() || len(c.headLabels().names) < len(c.cells()) {
			return false
		}
		ids := c.clusters(model.IDs)
		return ids == nil || ids.Count == models.Rows
	}
	if len(d.unassigned(d.Scores, hasOwnIDs)) > 0 {
		return false
	}
	type key struct{ model, class int32 }
	keyOf := func(row int) key {
		if r.truth != nil && !d.hasTruthFile() && row < r.truth.Rows {
			return key{models.At(row), r.truth.At(row)}
		}
		return key{model: models.At(row)}
	}
	counts := map[key]int{}
	for row := 0; row < models.Rows; {
		k, first := keyOf(row), row
		for row < models.Rows && keyOf(row) == k {
			row++
		}
		counts[k] += row - first
	}
	for k, count := range counts {
		for other := range int32(len(models.names)) {
			if counts[key{other, k.class}] != count {
				return false
			}
		}
	}
	return !slices.Contains(models.ClassOf, Missing)
}
