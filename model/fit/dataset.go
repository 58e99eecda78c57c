package fit

import (
	"context"
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
	"scorelens/model/table"
)

// maxFeatureValue keeps sums of squares finite.
const maxFeatureValue = 1e100

// dataset is a table as labels and features, with no missing values.
type dataset struct {
	classes  []string    // in sorted order
	labels   []int       // for each row, an index into classes
	features [][]float64 // column by column
	names    []string    // of the features
	ignored  []string    // the names of the id columns
}

func (d *dataset) labelsOf(rows []int) []int {
	labels := make([]int, len(rows))
	for i, row := range rows {
		labels[i] = d.labels[row]
	}
	return labels
}

// reader fills a dataset from an open table.
type reader struct {
	dataset
	file    string
	table   table.Table
	columns *detect.Table
}

// readDataset reads every column but the target as a feature. Ids and row
// numbers are ignored, because in a table sorted by class they leak the label.
func readDataset(ctx context.Context, source *table.Source, options table.Options, target string) (*dataset, error) {
	opened, err := table.Open(ctx, source, options, nil)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if err := table.CheckOptionsApply(source.Name, options, opened.Preview()); err != nil {
		return nil, err
	}
	r := &reader{file: source.Name, table: opened, columns: detect.NewTable(source.Name, opened.Preview(), opened.Line)}
	requests, err := r.chooseColumns(target)
	if err != nil {
		return nil, err
	}
	columns, err := opened.Read(ctx, requests)
	if err != nil {
		return nil, err
	}
	if err := r.setLabels(requests[0].Column, columns[0]); err != nil {
		return nil, err
	}
	for i := 1; i < len(columns); i++ {
		if err := r.checkFeature(ctx, requests[i].Column, columns[i]); err != nil {
			return nil, err
		}
		r.features = append(r.features, columns[i].Numbers)
		r.names = append(r.names, r.columns.Name(requests[i].Column))
	}
	return &r.dataset, nil
}

// chooseColumns returns a request for the target, followed by one for each feature.
func (r *reader) chooseColumns(target string) ([]model.ColumnRequest, error) {
	targetColumn, err := r.columns.Find(message.FlagTarget, target)
	if err != nil {
		return nil, err
	}
	requests := []model.ColumnRequest{{Column: targetColumn, Kind: model.Categories}}
	for column := range r.table.Columns() {
		switch {
		case column == targetColumn:
		case r.columns.IsID(column):
			r.ignored = append(r.ignored, r.columns.Name(column))
		default:
			requests = append(requests, model.ColumnRequest{Column: column, Kind: model.Numbers})
		}
	}
	if len(requests) == 1 {
		return nil, message.NoFeatures().At(r.file, 0)
	}
	return requests, nil
}

// setLabels sets the classes and the labels from the target column.
func (r *reader) setLabels(column int, cells model.Column) error {
	if cells.Err != nil {
		return cells.Err
	}
	classes, marks := detect.Classes(&cells)
	r.classes = classes
	r.labels = make([]int, cells.Len)
	checked := 0 // codes are numbered in order of first use, so each value is checked once
	for row := range r.labels {
		r.labels[row] = int(marks.At(row))
		if cells.Codes.At(row) < checked {
			continue
		}
		if fault := checkLabel(cells.Values[checked], r.labels[row]); fault != nil {
			return r.errorAt(row, column, fault)
		}
		checked++
	}

	switch {
	case len(classes) > detect.MaxClasses:
		return r.errorAt(0, column, message.TargetHasTooManyClasses(len(classes)))
	case len(classes) == 1:
		return r.errorAt(0, column, message.TargetHasOneClass(classes[0]))
	}
	if class := slices.Index(countClasses(r.labels, len(classes)), 1); class >= 0 {
		return r.errorAt(slices.Index(r.labels, class), column, message.ClassTooSmallToSplit(classes[class]))
	}
	return nil
}

func checkLabel(cell string, class int) *message.Error {
	switch number, _ := table.ParseNumber(cell); {
	case !utf8.ValidString(cell):
		return message.TargetNotUTF8(cell)
	case number != math.Trunc(number):
		return message.TargetIsContinuous(cell)
	case class == detect.Missing:
		return message.TargetMissing(cell)
	}
	return nil
}

// checkFeature returns the error for the first cell that is missing, too large or not a number.
func (r *reader) checkFeature(ctx context.Context, column int, cells model.Column) error {
	row := slices.IndexFunc(cells.Numbers, func(value float64) bool {
		return math.IsNaN(value) || math.Abs(value) > maxFeatureValue
	})
	if _, isQuestion := errors.AsType[*message.Question](cells.Err); row < 0 || isQuestion {
		return cells.Err
	}
	fetched, err := r.table.Fetch(ctx, []int{row})
	if err != nil {
		return err
	}
	cell := fetched[0][column]
	switch _, isNumber := table.ParseNumber(cell); {
	case table.IsMissing(cell):
		return r.errorAt(row, column, message.FeatureMissing(cell))
	case !math.IsNaN(cells.Numbers[row]):
		return r.errorAt(row, column, message.FeatureTooLarge(cell))
	case isNumber && cells.Err != nil: // the cell has the wrong decimal separator
		return cells.Err
	}
	return r.errorAt(row, column, message.FeatureNotANumber(cell))
}

// errorAt fills in the place of an error.
func (r *reader) errorAt(row, column int, fault *message.Error) error {
	fault.Column = r.columns.Name(column)
	return fault.At(r.file, r.table.Line(row))
}
