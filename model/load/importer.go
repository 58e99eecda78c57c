package load

import (
	"cmp"
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// importer turns one source into datasets, during one Load. There is an
// implementation for each kind of data, whatever its file format.
type importer interface {
	// read decides what the source holds, and reads that. first is the importer of
	// the first source, which may be this one.
	read(ctx context.Context, first importer) error
	// state describes what read found out, even if it failed.
	state() State
	// models names the models that were read, and their source.
	models() (*source, []string)
	// putFirst moves one of those models to the front.
	putFirst(model int)
	// build makes the datasets. It is called in the order of the sources, once all
	// have been read.
	build() (imported, error)
}

// imported is what one source adds to a study.
type imported struct {
	name     string // what the source is called beside others
	datasets []*model.Dataset
	notes    []model.Note
	mismatch *message.Error // why its rows do not match the first source's, if that is known
}

// openImporter opens a source with the importer for what it holds. After an error the importer still has a state.
func (l *Loader) openImporter(ctx context.Context, s *source, options Options) (importer, error) {
	if truth := l.cocoTruth(ctx, s, options); truth != nil {
		return &detectorImporter{source: s, truth: truth, options: options}, nil
	}
	options.Reading.Query = options.Query
	t := l.newTableImporter(s, options)
	if err := t.open(ctx); err != nil {
		return t, err
	}
	return runOrTable(t)
}

func (l *Loader) newTableImporter(s *source, options Options) *tableImporter {
	return &tableImporter{loader: l, source: s, options: options}
}

// tablesAmong keeps the importers of tables, which share column flags and pair their rows.
func tablesAmong(importers []importer) []*tableImporter {
	var tables []*tableImporter
	for _, next := range importers {
		if t, isTable := next.(*tableImporter); isTable {
			tables = append(tables, t)
		}
	}
	return tables
}

// assemble makes a study of sources that have been read.
func assemble(ctx context.Context, importers []importer) (*model.Study, error) {
	if err := pairTables(ctx, tablesAmong(importers)); err != nil {
		return nil, err
	}
	study := &model.Study{}
	sources := make([]imported, len(importers))
	var mismatch *message.Error
	for i, next := range importers {
		var err error
		sources[i], err = next.build()
		if err != nil {
			return nil, err
		}
		mismatch = cmp.Or(mismatch, sources[i].mismatch)
		for _, data := range sources[i].datasets {
			if len(importers) > 1 {
				data.Name = nameAmongSources(sources[i].name, data.Name, len(sources[i].datasets))
			}
			if data.AllSplits != nil {
				data.AllSplits.Name = data.Name
			}
			study.Models = append(study.Models, data)
			if first := study.Models[0]; data.Task != first.Task {
				return nil, message.DifferentTasks(data, first)
			}
		}
	}
	study.Notes = append(mergeNotes(sources), unpairedNotes(study.Models, mismatch)...)
	return study, ctx.Err()
}

// nameAmongSources is what one of a source's models is called beside other sources' models.
func nameAmongSources(source, own string, models int) string {
	if models == 1 {
		return source
	}
	return source + ": " + own
}

// mergeNotes gives each note once, with its sources' names unless every source has it.
func mergeNotes(sources []imported) []model.Note {
	names := map[model.Note][]string{}
	for _, s := range sources {
		for _, note := range s.notes {
			names[note] = append(names[note], s.name)
		}
	}
	var notes []model.Note
	for _, s := range sources {
		for _, note := range s.notes {
			if len(names[note]) < len(sources) {
				note.Message = message.ForModels(names[note], note.Message)
			}
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// unpairedNotes has a note if any model cannot be compared with the first.
func unpairedNotes(models []*model.Dataset, mismatch *message.Error) []model.Note {
	first := models[0]
	if first.IsTypedRanking() { // nobody takes those for the same rows
		return nil
	}
	var unpaired []string
	positivesDiffer := false
	for _, data := range models[1:] {
		if !data.IsPaired && data.Task.HasTrueNegatives() { // runs are compared by query, and detectors by image
			unpaired = append(unpaired, data.Name)
		}
		if data.Task == model.Binary && !isSameClass(data.Classes[0].Name, first.Classes[0].Name) {
			positivesDiffer = true
		}
	}
	if unpaired == nil {
		return nil
	}
	note := message.DifferentRows(unpaired, first.Name, positivesDiffer, mismatch)
	if areDifferentFolds(unpaired[0], first.Name) && !positivesDiffer {
		note.Message += " " + message.HowToPoolFolds
	}
	return []model.Note{note}
}
