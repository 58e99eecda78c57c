package table

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/records"
	"scorelens/model/table/seq"
)

func asNumbers(column int) model.ColumnRequest {
	return model.ColumnRequest{Column: column, Kind: model.Numbers}
}

func asLists(column int) model.ColumnRequest {
	return model.ColumnRequest{Column: column, Kind: model.Lists}
}

func asTexts(column int) model.ColumnRequest {
	return model.ColumnRequest{Column: column, Kind: model.Texts}
}

func asTimes(column int) model.ColumnRequest {
	return model.ColumnRequest{Column: column, Kind: model.Times}
}

func asCategories(column int) model.ColumnRequest {
	return model.ColumnRequest{Column: column, Kind: model.Categories}
}

func fileOf(t testing.TB, content string) *Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return &Source{Name: "input", Paths: []string{path}}
}

func streamOf(t testing.TB, content string) *Source {
	source := &Source{Name: "input", Stream: strings.NewReader(content)}
	t.Cleanup(func() { source.Close() })
	return source
}

func fixture(names ...string) *Source {
	source := &Source{Name: names[0]}
	for _, name := range names {
		source.Paths = append(source.Paths, filepath.Join("testdata", name))
	}
	return source
}

func fixtureBytes(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func mustOpen(t testing.TB, source *Source, options Options) Table {
	t.Helper()
	opened, err := Open(t.Context(), source, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { opened.Close() })
	return opened
}

func mustRead(t testing.TB, opened Table, requests ...model.ColumnRequest) []model.Column {
	t.Helper()
	columns, err := opened.Read(t.Context(), requests)
	if err != nil {
		t.Fatal(err)
	}
	return columns
}

func expect[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

// expectRefusal checks that an error is one for the user, and says the given things.
func expectRefusal(t testing.TB, err error, parts ...string) {
	t.Helper()
	_, isError := errors.AsType[*message.Error](err)
	_, isQuestion := errors.AsType[*message.Question](err)
	if !isError && !isQuestion {
		t.Fatalf("got %#v, want a refusal with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Fatalf("%q lacks %q", err, part)
		}
	}
}

// firstError opens a source and reads its first column.
func firstError(ctx context.Context, source *Source, options Options) error {
	opened, err := Open(ctx, source, options, nil)
	if err != nil {
		return err
	}
	defer opened.Close()
	return readError(ctx, opened, asCategories(0))
}

func readError(ctx context.Context, opened Table, requests ...model.ColumnRequest) error {
	_, err := opened.Read(ctx, requests)
	return err
}

// allRows reads a table in every way, checks that they agree, and returns the cells.
func allRows(t testing.TB, opened Table) [][]string {
	t.Helper()
	width := len(opened.Columns())
	var requests []model.ColumnRequest
	for column := range width {
		requests = append(requests, asTexts(column), asCategories(column))
	}
	columns := mustRead(t, opened, requests...)
	rows := make([][]string, columns[0].Len)
	scanned := make([][]string, columns[0].Len)
	for row := range rows {
		for column := range width {
			texts := columns[2*column]
			categories := columns[2*column+1]
			rows[row] = append(rows[row], string(texts.Texts.At(row)))
			if got := categories.Values[categories.Codes.At(row)]; got != rows[row][column] {
				t.Fatalf("row %d has the category %q and the text %q", row, got, rows[row][column])
			}
		}
	}
	err := opened.Scan(t.Context(), func(_, first int, cells [][]byte) error {
		for i := range len(cells) / width {
			scanned[first+i] = seq.Strings(cells[i*width:][:width])
		}
		return nil
	})
	expect(t, "Scan's error", err, nil)
	expect(t, "Scan", scanned, rows)
	for _, row := range []int{len(rows) - 1, len(rows) / 2, len(rows) / 3} {
		fetched, err := opened.Fetch(t.Context(), []int{row, 0, row})
		expect(t, "Fetch's error", err, nil)
		expect(t, "Fetch", fetched, [][]string{rows[row], rows[0], rows[row]})
	}
	preview := opened.Preview()
	expect(t, "the preview", preview.Rows, rows[:len(preview.Rows)])
	if preview.IsWhole {
		expect(t, "the rows of a whole preview", len(preview.Rows), len(rows))
	}
	return rows
}

// formatTable writes a table as "name|name / cell|cell / ...".
func formatTable(t testing.TB, opened Table) string {
	t.Helper()
	lines := []string{strings.Join(opened.Columns(), "|")}
	for _, row := range allRows(t, opened) {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, " / ")
}

// setBlockSize makes a text table read in tiny blocks, so that every byte can be a boundary.
func setBlockSize(opened Table, size int) {
	opened.(*joinedTable).members[0].Part.(*records.Part).BlockSize = size
}
