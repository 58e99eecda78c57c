// Package xlsx reads a sheet of an Excel workbook.
//
// The library excelize reads the stored values, not the displayed ones. They are
// written out as CSV in the background, and package delimited reads that text,
// so a sheet's titles and header are found as those of any other table are.
package xlsx

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"scorelens/model/message"
	"scorelens/model/table/formats/delimited"
	"scorelens/model/table/part"
	"scorelens/model/table/source"
)

const formatName = "xlsx"

// Open is the [part.Opener] of workbooks.
func Open(ctx context.Context, in *source.Input, options part.Options) (part.Part, error) {
	archive, err := in.ArchiveWith(ctx, "workbook.xml")
	if archive == nil {
		return nil, cmp.Or(err, part.ErrOtherFormat)
	}
	sheets, err := openWorkbook(ctx, in, archive)
	if err != nil {
		return nil, in.Explain(formatName, err)
	}
	var chosen *sheet
	switch {
	case options.Sheet != "":
		chosen, err = findSheet(in.Name, sheets, options.Sheet)
	case len(sheets) == 1:
		chosen = sheets[0]
	default:
		chosen, err = chooseSheet(ctx, in.Name, sheets)
	}
	if err != nil {
		return nil, err
	}
	sample, err := chosen.takeSample(ctx, in)
	if err != nil {
		return nil, err
	}
	return sample.Open(ctx, message.SheetFormat(chosen.name))
}

// takeSample replaces the input with the sheet as CSV, and returns the top of it.
func (s *sheet) takeSample(ctx context.Context, in *source.Input) (*delimited.Sample, error) {
	in.Replace(formatName, func(_ context.Context, _ *source.Input, out io.Writer) error { return s.writeCSV(out) })
	return delimited.TakeSample(ctx, in, delimited.Dialect{Delimiter: ',', IsSheet: true})
}

// findSheet takes a sheet's name or its number from 1.
func findSheet(file string, sheets []*sheet, name string) (*sheet, error) {
	var names []string
	for _, s := range sheets {
		if strings.EqualFold(s.name, name) {
			return s, nil
		}
		names = append(names, s.name)
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(sheets) {
		return sheets[number-1], nil
	}
	return nil, message.NoSuchSheet(file, name, names)
}

// content is what a sheet holds. The greater it is, the likelier the sheet is the one to read.
type content int

const (
	nothing content = iota
	notes
	columnOfNumbers
	hiddenTable
	visibleTable
)

// chooseSheet returns the sheet with the likeliest content, or a question if several tie.
func chooseSheet(ctx context.Context, file string, sheets []*sheet) (*sheet, error) {
	best := notes
	var candidates []message.SheetSummary
	for _, s := range sheets {
		found, columns, err := s.classify(ctx, file)
		if err != nil {
			return nil, err
		}
		if found > best {
			best = found
			candidates = nil
		}
		if found == best {
			candidates = append(candidates, message.SheetSummary{Name: s.name, Columns: columns})
		}
	}
	switch len(candidates) {
	case 0:
		return nil, part.ErrNoRows
	case 1:
		return findSheet(file, sheets, candidates[0].Name)
	}
	return nil, message.WhichSheet(file, candidates)
}

// classify reads the top of the sheet, and returns its content and its column names.
func (s *sheet) classify(ctx context.Context, file string) (content, []string, error) {
	text := &source.Input{Name: file}
	defer text.Close()
	sample, err := s.takeSample(ctx, text)
	switch {
	case err != nil || sample.IsEmpty():
		return nothing, nil, err
	case sample.HasSeveralColumns() && s.isVisible:
		return visibleTable, sample.Names(), nil
	case sample.HasSeveralColumns():
		return hiddenTable, sample.Names(), nil
	case sample.HasNumbers():
		return columnOfNumbers, sample.Names(), nil
	}
	return notes, sample.Names(), nil
}
