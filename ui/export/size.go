package export

import (
	"context"
	"os"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// typicalRowBytes estimates the text of a row. It fails if the lines to be written would be out of
// proportion to their file, as when every row of a Parquet file refers to one long text, or when
// each row is listed for most of many classes.
func typicalRowBytes(ctx context.Context, data *model.Dataset, lines int) (int, error) {
	const sampled, alwaysAllowed, maxExpansion = 16, 2 << 30, 1000
	rows := make([]int, sampled)
	for i := range rows {
		rows[i] = i * data.Rows / sampled
	}
	file := data.Files()[0]
	sample, err := file.Cells(ctx, rows)
	size := 0
	for _, cell := range slices.Concat(sample...) {
		size += len(cell) + 1
	}
	rowBytes := size / sampled
	if total := rowBytes * lines; total > alwaysAllowed && total/maxExpansion > storedBytes(file.Name, data.Rows) {
		return 0, message.ExportTooLarge(file.Name, total)
	}
	return rowBytes, err
}

// storedBytes returns the size of a file, or a generous guess for a pipe or a folder.
func storedBytes(path string, rows int) int {
	const guessedRowBytes = 100
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return int(info.Size())
	}
	return guessedRowBytes * rows
}
