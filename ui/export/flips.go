package export

import (
	"context"
	"io"
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/session"
)

// Flips writes a line for each changed label: where its row is, the row's own cells,
// and the old and the new label. There must be at least one.
func Flips(ctx context.Context, w io.Writer, flips []session.Flip, mayBeShown bool) error {
	added := flipColumnsOf(flips)
	var merged []string
	layouts := map[*model.Dataset][]int{}
	for _, flip := range flips {
		if layouts[flip.Data] == nil {
			merged, layouts[flip.Data] = mergeColumns(merged, columnsOfFiles(flip.Data), added.names())
		}
	}
	text := appendRecord(nil, slices.Insert(added.names(), len(added.leading), merged...), mayBeShown)
	for _, flip := range flips {
		byFile, err := flip.Cells(ctx)
		if err != nil {
			return err
		}
		cells := slices.Concat(byFile...)
		own := make([]string, len(merged))
		for i, column := range layouts[flip.Data] {
			if column >= 0 {
				own[i] = cells[column]
			}
		}
		text = appendRecord(text, slices.Insert(added.values(flip), len(added.leading), own...), mayBeShown)
	}
	_, err := w.Write(text)
	return err
}

// columnsOfFiles names a dataset's columns and then its truth file's, which
// get "truth_" in front where both have a name.
func columnsOfFiles(data *model.Dataset) []string {
	names := slices.Clone(data.Source.Columns())
	if data.TruthSource == nil {
		return names
	}
	for _, name := range data.TruthSource.Columns() {
		if name != "" && slices.Contains(names, name) {
			name = "truth_" + name
		}
		names = append(names, name)
	}
	return names
}

type flipColumn struct {
	name  string
	value func(session.Flip) string
}

// flipColumns are those that the export adds before and after the files' own.
type flipColumns struct{ leading, trailing []flipColumn }

func flipColumnsOf(flips []session.Flip) (c flipColumns) {
	first := flips[0].Data
	if slices.ContainsFunc(flips, func(f session.Flip) bool { return f.Data.Origin.File != first.Origin.File }) {
		c.leading = append(c.leading, flipColumn{"file", func(f session.Flip) string { return f.Data.Origin.File }})
	}
	c.leading = append(c.leading, flipColumn{"line", func(f session.Flip) string { return lineIn(f, 0) }})
	if slices.ContainsFunc(flips, func(f session.Flip) bool { return f.Data.TruthSource != nil }) {
		c.leading = append(c.leading, flipColumn{"truth_line", func(f session.Flip) string { return lineIn(f, 1) }})
	}
	if first.Task == model.Multilabel {
		c.trailing = []flipColumn{{"class", func(f session.Flip) string { return f.Data.Classes[f.Class].Name }}}
	}
	c.trailing = append(c.trailing,
		flipColumn{"old_label", func(f session.Flip) string { return session.LabelName(f.Data, f.From) }},
		flipColumn{"new_label", func(f session.Flip) string { return session.LabelName(f.Data, f.To) }})
	return c
}

// lineIn is a flipped row's line in one of its dataset's files. It is empty if the row is not there.
func lineIn(flip session.Flip, file int) string {
	files := flip.Data.Files()
	if file >= len(files) || files[file].Row(flip.Row) < 0 {
		return ""
	}
	return strconv.Itoa(files[file].Line(flip.Row))
}

func (c flipColumns) names() (names []string) {
	for _, column := range slices.Concat(c.leading, c.trailing) {
		names = append(names, column.name)
	}
	return names
}

func (c flipColumns) values(flip session.Flip) (values []string) {
	for _, column := range slices.Concat(c.leading, c.trailing) {
		values = append(values, column.value(flip))
	}
	return values
}
