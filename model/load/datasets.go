package load

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// datasets makes a dataset for each of the block's models, and says which rows
// each leaves out. Those that use all the rows share their labels, weights and
// groups. The first block's must be made first.
func (b *block) datasets() ([]*model.Dataset, []message.ModelRows, error) {
	var (
		datasets []*model.Dataset
		tallies  []message.ModelRows
		labelled []model.Class
		truth    []uint16
	)
	for i, m := range b.roles.Models {
		if i == 0 || !slices.Equal(m.Classes, b.roles.Models[i-1].Classes) {
			labelled, truth = b.truthOf(m)
		}
		classes := b.withScores(labelled, m)
		usable := b.selectRows(m, classes, nil)
		if usable.unranked.Rows > 0 && b.roles.Task == model.Multiclass {
			return nil, nil, message.CannotMissMulticlass(b.scores.name, usable.unranked.Rows)
		}
		d, s := b.headlineDataset(m, classes, truth, usable)
		if d.Rows == 0 || !slices.ContainsFunc(d.Classes, ranksRows) {
			return nil, nil, b.noUsableRows(d)
		}
		if err := cmp.Or(b.setCosts(d, s.rows), b.setCosts(d.AllSplits, usable.rows)); err != nil {
			return nil, nil, err
		}
		if first := b.pairing.first; b == first && i == 0 {
			b.baselineRows = s.rows
			b.baselineRowsOfAllSplits = usable.rows
		} else if b.pairing.isPaired[i] {
			b.pairDataset(d, s, first.baselineRows)
			b.pairDataset(d.AllSplits, usable, first.baselineRowsOfAllSplits)
		}
		if d.Clusters != nil && b.clusters.from.roles.Cluster.IsRowID {
			b.addNote(message.RepeatedIDs(b.clusters.name))
		}
		datasets = append(datasets, d)
		tallies = append(tallies, message.ModelRows{
			Model: d.Name, Skipped: s.skipped, Partial: s.partial, Unranked: s.unranked,
		})
	}
	return datasets, tallies, nil
}

func (b *block) noUsableRows(d *model.Dataset) error {
	if tests := b.tests(); tests != nil {
		return message.TestsKeepNoUsableRow(b.scores.name, tests)
	}
	return message.NoUsableRows(b.scores.name, d.Name, len(b.blocks) > 1 || len(b.roles.Models) > 1)
}

func ranksRows(class model.Class) bool { return class.Rows == nil || len(class.Rows) > 0 }

// dataset takes a model's classes and multiclass truth on all the block's rows,
// and keeps the selected rows.
func (b *block) dataset(m detect.Model, classes []model.Class, truth []uint16, s selection) *model.Dataset {
	d := &model.Dataset{
		Name: b.modelName(m), Origin: b.origin(m), Task: b.roles.Task, Rows: b.countOf(s), Skipped: s.skipped.Rows,
		Classes: slices.Clone(classes), Truth: gather(truth, s.rows, 0),
		HasScores: !b.roles.IsHard, LowerIsPositive: b.lowerIsPositive(),
		DefaultThreshold: m.DefaultThreshold, IsFileThreshold: m.IsFileThreshold, HasFloat32Scores: m.HasFloat32Scores,
		Weights: gather(b.weights.values, s.rows, 0), AreCounts: b.hasCounts(),
		Groups: b.groupsOn(s.rows),
		Source: b.scores.table, SourceRows: compose(b.own, s.rows),
	}
	if b.hasTruthFile() {
		d.TruthSource = b.truth.table
		d.TruthRows = compose(b.inTruth, s.rows)
	}
	b.setClusters(d, s.rows)
	for k := range classes {
		b.restrict(&d.Classes[k], s, k)
	}
	if m.Predictions != nil {
		d.Predictions = decode(*m.Predictions, d.SourceRows, classNumber)
	}
	if end := slices.Index(d.SourceRows, model.NoRow); end >= 0 {
		d.SourceRows = d.SourceRows[:end]
	}
	return d
}

// pairDataset pairs a dataset with some rows of the baseline, unless it is nil or they have no row in common.
func (b *block) pairDataset(d *model.Dataset, s selection, baselineRows []uint32) {
	if d == nil {
		return
	}
	partners := indexesIn(compose(b.pairing.partners, s.rows), baselineRows, b.pairing.first.count)
	if partners == nil || slices.Min(partners) != model.NoRow {
		d.IsPaired, d.BaselineRows = true, partners
	}
}

// modelName is the stacked model's name, the score column's, or both if both vary.
func (b *block) modelName(m detect.Model) string {
	if b.name != "" && len(b.roles.Models) > 1 {
		return b.name + ": " + m.Name
	}
	return cmp.Or(b.name, m.Name)
}

func (t *tableImporter) lowerIsPositive() bool { return t.options.LowerIsPositive && !t.roles.IsHard }

func classNumber(class int32) uint16 { return uint16(class) }

func isPositive(class int32) bool { return class == 1 }

// truthOf returns a model's classes, without their scores, and its multiclass truth.
func (b *block) truthOf(m detect.Model) ([]model.Class, []uint16) {
	classes := make([]model.Class, len(m.Classes))
	for k, name := range m.Classes {
		classes[k].Name = name
		if b.roles.Task != model.Multiclass {
			classes[k].IsPositive = decodeFlags(m.Truth[k], b.inTruth, isPositive)
		}
	}
	if b.roles.Task != model.Multiclass {
		return classes, nil
	}
	return classes, decode(m.Truth[0], b.inTruth, classNumber)
}

// withScores returns a copy of some classes with a model's scores and predictions.
func (b *block) withScores(labelled []model.Class, m detect.Model) []model.Class {
	classes := slices.Clone(labelled)
	for k, scores := range m.Scores {
		classes[k].Scores = gather(scores, b.own, math.NaN())
		if b.lowerIsPositive() {
			classes[k].Scores = negated(classes[k].Scores)
		}
	}
	for k, predicted := range m.Predicted {
		classes[k].Predicted = decodeFlags(predicted, b.own, isPositive)
	}
	return classes
}

func negated(scores []float64) []float64 {
	result := make([]float64, len(scores))
	parallel.Spans(len(scores), spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			result[row] = -scores[row]
		}
	})
	return result
}

func (b *block) origin(m detect.Model) model.Origin {
	origin := model.Origin{
		File: b.scores.name, Format: b.scores.table.Preview().Format,
		Labels: b.roles.Labels, Scores: m.Columns, Prediction: m.Prediction,
		Weight: b.weights.name, Group: b.groups.name, ID: cmp.Or(b.join.id(), b.pairing.id),
		Negative: b.roles.Negative, Reasons: slices.Clip(b.roles.Reasons), Ignored: b.roles.Ignored,
		RunnerUp: b.roles.RunnerUp, Groupable: b.roles.Groupable, Where: b.tests(), FileRows: b.fileRows(),
	}
	if b.hasTruthFile() {
		origin.TruthFile = b.truth.name
	}
	if stacked := b.roles.Stacked; stacked != nil {
		origin.Models = stacked.Name
	}
	noteBorrowed := func(column string, from *tableImporter) {
		if from != nil && from != b.tableImporter {
			origin.Reasons = append(origin.Reasons, message.ColumnBorrowed(column, from.scores.name))
		}
	}
	noteBorrowed(b.weights.name, b.weights.from)
	noteBorrowed(b.groups.name, b.groups.from)
	return origin
}
