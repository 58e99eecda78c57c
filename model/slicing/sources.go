package slicing

import (
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/eval"
)

// file is one of the files that describe a dataset's rows.
type file struct {
	model.File
	// partners gives, for each of the dataset's rows, that of the model which the file belongs to,
	// or NoRow. It is nil when they are the same.
	partners []uint32
	// names are those of all its columns, as a test gives them.
	names []string
	// columns are those that may make slices.
	columns []int
	order   rowOrder // set when the columns are read
}

// row is one of the dataset's rows in the file, or -1.
func (f *file) row(row int) int {
	switch {
	case f.partners == nil:
		return f.Row(row)
	case f.partners[row] == model.NoRow:
		return -1
	}
	return f.Row(int(f.partners[row]))
}

// HasColumns reports whether the files of a model, or of those that pair with it, have any column to search.
// It goes by names alone, so it is quick.
func HasColumns(e *eval.Evaluation, data *model.Dataset) bool {
	return slices.ContainsFunc(filesOf(e, data), func(f *file) bool {
		return slices.ContainsFunc(f.columns, func(column int) bool { return !isNamedAsID(f.Source.Columns(), column) })
	})
}

func isNamedAsID(names []string, column int) bool {
	isSavedIndex := column == 0 && names[0] == "" && slices.Max(names) != ""
	return isSavedIndex || detect.NamesAnID(names[column])
}

// relatedModels lists a dataset, and then the others whose rows it can follow without a pass over them.
func relatedModels(e *eval.Evaluation, data *model.Dataset) []*model.Dataset {
	related := []*model.Dataset{data}
	first := e.Models[0].Data
	for _, other := range e.Models {
		hasBaselineRows := other.Data == first || other.Data.IsPaired && other.Data.BaselineRows == nil
		if other.Data != data && hasBaselineRows && (data == first || data.IsPaired) {
			related = append(related, other.Data)
		}
	}
	return related
}

// filesOf lists the files that describe a dataset's rows: its own, its truth file, and
// those of the models that it pairs with. A name that several have is taken from the first.
func filesOf(e *eval.Evaluation, data *model.Dataset) []*file {
	var files []*file
	for _, related := range relatedModels(e, data) {
		partners := data.BaselineRows
		if related == data {
			partners = nil
		}
		for _, next := range related.Files() {
			if !slices.ContainsFunc(files, func(f *file) bool { return f.Source == next.Source }) {
				files = append(files, &file{File: next, partners: partners})
			}
		}
	}
	isTaken := map[string]bool{}
	for _, result := range e.Models {
		for _, name := range columnsWithRoles(result.Data.Origin) {
			isTaken[name] = true
		}
	}
	for _, f := range files {
		f.names = detect.FlagValues(f.Source.Columns())
		for column, title := range f.Source.Columns() {
			if name := f.names[column]; !isTaken[name] && !detect.NamesAnOutput(title) {
				f.columns = append(f.columns, column)
				isTaken[name] = true
			}
		}
	}
	return files
}

func columnsWithRoles(o model.Origin) []string {
	return slices.Concat(o.Labels, o.Scores, []string{o.Prediction, o.Weight, o.ID, o.Cluster, o.Models})
}
