package load

import (
	"cmp"
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/queries"
)

// runImporter imports search results, whose judgements are among them or in the truth file.
type runImporter struct {
	files    *tableImporter // has opened the files, and does nothing more
	datasets []*model.Dataset
	notes    []model.Note
}

// flagsOfRuns are the only flags that apply to search results, besides those for reading a file.
var flagsOfRuns = []string{
	message.FlagQuery, message.FlagAt, message.FlagTruth, message.FlagID, message.FlagLabel, message.FlagScore,
	message.FlagPositive, message.FlagUnscored, message.FlagBaseline,
}

// runOrTable returns the importer for a table that has been opened.
func runOrTable(t *tableImporter) (importer, error) {
	var truth *queries.File
	if t.hasTruthFile() {
		truth = &queries.File{Name: t.truth.name, Table: t.truth.table}
	}
	isRun, err := queries.IsRun(queries.File{Name: t.scores.name, Table: t.scores.table}, truth)
	switch {
	case err != nil:
		return t, err
	case isRun || t.options.Query != "":
		return &runImporter{files: t}, t.options.refuseAllBut(flagsOfRuns, t.scores.name, message.SearchResults)
	case t.options.IoU != "":
		return t, message.FlagNeedsDetections(t.scores.name, message.FlagIoU)
	case t.options.ShiftCategories != "":
		return t, message.FlagNeedsDetections(t.scores.name, message.FlagShiftCategories)
	case t.options.Cutoffs != nil:
		return t, message.CutoffNeedsQueries(t.scores.name)
	}
	return t, nil
}

func (r *runImporter) read(ctx context.Context, _ importer) (err error) {
	t, o := r.files, r.files.options
	if err := findAllLateKeys(ctx, t.scores, t.truth); err != nil {
		return err
	}
	var truth *queries.Judgements
	if t.hasTruthFile() {
		t.truth.judgements = cmp.Or(t.truth.judgements, &queries.Judgements{})
		truth = t.truth.judgements
		truth.File = queries.File{Name: t.truth.name, Table: t.truth.table}
	}
	if len(o.Labels) > 1 {
		return message.FlagDoesNotApply(t.scores.name, message.FlagLabel, message.SearchResults+" more than once", "")
	}
	r.datasets, r.notes, err = queries.Read(ctx, queries.File{Name: t.scores.name, Table: t.scores.table}, truth,
		queries.Options{
			Query: o.Query, Item: o.ID, Grade: cmp.Or(o.Labels...), Scores: o.Scores, LowerIsBetter: o.LowerIsPositive,
			Relevant: o.Positives, Unscored: o.Unscored, Cutoffs: o.Cutoffs,
		})
	return err
}

func (r *runImporter) state() State { return r.files.state() }

func (r *runImporter) models() (*source, []string) {
	var names []string
	for _, data := range r.datasets {
		names = append(names, data.Name)
	}
	return r.files.source, names
}

func (r *runImporter) putFirst(model int) { moveToFront(r.datasets, model) }

func (r *runImporter) build() (imported, error) {
	source := r.files.source
	return imported{name: source.model, datasets: r.datasets, notes: slices.Concat(source.notes, r.notes)}, nil
}
