package load

import (
	"bytes"
	"cmp"
	"context"
	"hash/maphash"
	"os"
	"slices"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/idindex"
	"scorelens/model/table"
)

// fingerprint summarises a partition's ids and labels, to compare them with another's.
type fingerprint struct {
	rows int // that the hashes cover
	ids  struct {
		hash      uint64 // the same in any order; 0 if there are no ids
		isCounter bool   // they count the rows, so any two partitions of one length have the same
	}
	labels struct {
		hash    uint64 // of their sequence
		changes int    // from one row to the next; the more there are, the less likely a match is chance
	}
}

// identity is equal for partitions that may hold the same rows.
func (f fingerprint) identity() [2]uint64 {
	if f.ids.hash != 0 && !f.ids.isCounter {
		return [2]uint64{f.ids.hash}
	}
	return [2]uint64{uint64(f.rows), f.labels.hash}
}

// fingerprinter takes the fingerprints of one table's partitions.
type fingerprinter struct {
	options     table.Options
	ids, labels []string // the columns, as options name them
	seed        maphash.Seed
}

// fingerprints returns the fingerprint of each partition, by its index. One that
// cannot be read gets none, and its error is reported when its table is read.
func (l *Loader) fingerprints(ctx context.Context, s *source, partitions []partition, o Options) map[int]fingerprint {
	largest := slices.MaxFunc(partitions, func(a, b partition) int { return cmp.Compare(a.size(), b.size()) })
	example := s.keep(largest.source())
	f, err := example.open(ctx, o.Reading, &l.Progress)
	if err != nil {
		return nil
	}
	printer := fingerprinter{options: o.Reading, ids: idColumns(f, o.ID), seed: maphash.MakeSeed()}
	if o.Truth == "" {
		o.Labels = withoutFileNames(o.Labels, f)
		o.Scores = withoutFileNames(o.Scores, f)
		printer.labels = l.labelColumns(ctx, example, o)
	}
	prints := map[int]fingerprint{}
	for i, p := range partitions {
		result, err := printer.take(ctx, p)
		if table.IsLateKey(err) {
			printer.options.AllKeys = true
			result, err = printer.take(ctx, p)
		}
		hasEvidence := result.labels.hash != 0 || result.ids.hash != 0 && !result.ids.isCounter || o.Truth != ""
		if err == nil && hasEvidence {
			prints[i] = result
		}
	}
	return prints
}

func (p partition) size() (total int64) {
	for _, path := range p.paths {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	return total
}

// withoutFileNames turns each FILE:COL into COL, since the runs of a sweep have the same columns.
func withoutFileNames(given []string, f *file) (columns []string) {
	for _, column := range given {
		if _, exists := ColumnIndex(f.table.Columns(), column); !exists {
			column = column[strings.LastIndex(column, ":")+1:]
		}
		columns = append(columns, column)
	}
	return columns
}

// labelColumns returns the columns that are the truth when one partition is read alone.
func (l *Loader) labelColumns(ctx context.Context, example *source, options Options) []string {
	if options.Labels != nil {
		return options.Labels
	}
	// These may name keys, which the partition alone lacks.
	options.Groups = nil
	options.Models = ""
	alone := l.newTableImporter(example, options)
	if alone.open(ctx) == nil {
		_ = alone.read(ctx, alone) // the truth may be settled even if another role is not
	}
	return alone.state().Settled.Labels
}

// idColumns returns the columns that identify a file's rows: one if that is
// enough, and preferably not one that only counts them.
func idColumns(f *file, given string) []string {
	preview := f.table.Preview()
	if _, exists := ColumnIndex(preview.Names, given); exists {
		return []string{given}
	}
	var all []int
	var best, counter []string
	for column := range preview.Names {
		if given == None || !f.evidence.IsID(column) {
			continue
		}
		all = append(all, column)
		switch ids := previewTexts(preview, column); {
		case countsRows(ids):
			counter = columnOptions(preview, column)
		case areDistinct(ids) && best == nil:
			best = columnOptions(preview, column)
		}
	}
	switch {
	case best != nil:
		return best
	case counter == nil && len(all) > 1 && areDistinct(joinColumns(previewColumns(preview, all))):
		return columnOptions(preview, all...)
	}
	return counter
}

// columnOptions names columns as an option would.
func columnOptions(preview table.Preview, columns ...int) (names []string) {
	for _, column := range columns {
		names = append(names, cmp.Or(preview.Names[column], strconv.Itoa(column+1)))
	}
	return names
}

// take reads no more than the preview, unless there are ids or its labels say too little.
func (p *fingerprinter) take(ctx context.Context, from partition) (fingerprint, error) {
	const enoughChanges = 50
	opened, err := table.Open(ctx, &from.source().Source, p.options, nil)
	if err != nil {
		return fingerprint{}, err
	}
	defer opened.Close()
	preview := opened.Preview()
	ids := findColumns(preview, p.ids)
	labels := findColumns(preview, p.labels)
	result := p.summarise(len(preview.Rows), previewColumns(preview, ids), previewColumns(preview, labels))
	if preview.IsWhole || ids == nil && result.labels.changes >= enoughChanges {
		return result, nil
	}
	requests := []model.ColumnRequest{{Kind: model.Numbers}} // to count the rows, whatever else is read
	for _, column := range slices.Concat(ids, labels) {
		requests = append(requests, model.ColumnRequest{Column: column, Kind: model.Texts})
	}
	columns, err := opened.Read(ctx, requests[min(1, len(requests)-1):])
	if err != nil {
		return fingerprint{}, err
	}
	texts := make([]model.PackedTexts, len(ids)+len(labels))
	for i := range texts {
		texts[i] = columns[i].Texts
	}
	return p.summarise(columns[0].Len, texts[:len(ids)], texts[len(ids):]), nil
}

func (p *fingerprinter) summarise(rows int, idColumns, labelColumns []model.PackedTexts) fingerprint {
	result := fingerprint{rows: rows}
	ids := joinColumns(idColumns)
	result.ids.isCounter = countsRows(ids)
	for row := range ids.Ends {
		result.ids.hash += maphash.Bytes(p.seed, ids.At(row))
	}
	labels := joinColumns(labelColumns)
	var previous, key uint64
	for row := range labels.Ends {
		if row == 0 || !bytes.Equal(labels.At(row), labels.At(row-1)) {
			key = maphash.String(p.seed, detect.ClassKey(string(labels.At(row))))
		}
		if row > 0 && key != previous {
			result.labels.changes++
		}
		previous = key
		result.labels.hash = maphash.Comparable(p.seed, [2]uint64{result.labels.hash, key})
	}
	return result
}

// findColumns resolves the columns that options name, and leaves out those that the table lacks.
func findColumns(preview table.Preview, names []string) (columns []int) {
	for _, name := range names {
		if column, exists := ColumnIndex(preview.Names, name); exists {
			columns = append(columns, column)
		}
	}
	return columns
}

func previewTexts(preview table.Preview, column int) (texts model.PackedTexts) {
	for _, row := range preview.Rows {
		texts.Bytes = append(texts.Bytes, row[column]...)
		texts.Ends = append(texts.Ends, len(texts.Bytes))
	}
	return texts
}

func previewColumns(preview table.Preview, columns []int) (texts []model.PackedTexts) {
	for _, column := range columns {
		texts = append(texts, previewTexts(preview, column))
	}
	return texts
}

// joinColumns makes one text of each row's cells.
func joinColumns(columns []model.PackedTexts) (joined model.PackedTexts) {
	switch len(columns) {
	case 0:
		return joined
	case 1:
		return columns[0]
	}
	for row := range columns[0].Ends {
		for _, column := range columns {
			joined.Bytes = append(append(joined.Bytes, column.At(row)...), '\t')
		}
		joined.Ends = append(joined.Ends, len(joined.Bytes))
	}
	return joined
}

func areDistinct(ids model.PackedTexts) bool {
	_, repeat := idindex.New(ids)
	return repeat == nil
}

// countsRows reports whether the ids are 0, 1, 2 and so on, or 1, 2, 3.
func countsRows(ids model.PackedTexts) bool {
	start := 1
	if len(ids.Ends) > 0 && string(ids.At(0)) == "0" {
		start = 0
	}
	for row := range ids.Ends {
		if number, err := strconv.Atoi(string(ids.At(row))); err != nil || number != start+row {
			return false
		}
	}
	return true
}
