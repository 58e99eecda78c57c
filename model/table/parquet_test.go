package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"scorelens/model/message"
	"scorelens/model/table/seq"
)

// unreadable is what expectColumns wants of an unreadable column.
func unreadable(rows int) string { return strings.Repeat(message.UnreadableCell+";", rows) }

// columnError reads a column by its name.
func columnError(t *testing.T, opened Table, name string) error {
	return readError(t.Context(), opened, asCategories(slices.Index(opened.Columns(), name)))
}

// expectPreview is expectColumns for a table that has unreadable columns. It checks that Fetch and Scan agree.
func expectPreview(t *testing.T, opened Table, want map[string]string) {
	t.Helper()
	preview := opened.Preview().Rows
	got := map[string]string{}
	for _, row := range preview {
		for column, name := range opened.Columns() {
			got[name] += row[column] + ";"
		}
	}
	expect(t, "the columns", got, want)
	mustRead(t, opened, asCategories(0))
	fetched, err := opened.Fetch(t.Context(), seq.Indexes(len(preview)))
	expect(t, "Fetch's error", err, nil)
	expect(t, "Fetch", fetched, preview)
	var scanned []string
	err = opened.Scan(t.Context(), func(_, _ int, cells [][]byte) error {
		scanned = append(scanned, seq.Strings(cells)...)
		return nil
	})
	expect(t, "Scan's error", err, nil)
	expect(t, "Scan", scanned, slices.Concat(preview...))
}

const eighths, eighthsLeft = "0;0.125;0.25;0.375;0.5;", "1;0.875;0.75;0.625;0.5;"

func TestKeyedScoresPairByKey(t *testing.T) {
	opened := mustOpen(t, fixture("keyed.parquet"), Options{})
	expectPreview(t, opened, map[string]string{
		"map.no": "1;0.875;0.75;;;", "map.yes": "0;0.125;0.25;;;", "ints.0": eighthsLeft, "ints.1": eighths,
		"records.no": eighthsLeft, "records.yes": eighths, "top": unreadable(5), "twice": unreadable(5),
	})
	expectRefusal(t, columnError(t, opened, "top"), `keyed.parquet, line 2, column "top"`, `a score for "yes"`)
	expectRefusal(t, columnError(t, opened, "twice"), "line 1", "more than one score")
	expectColumns(t, mustOpen(t, fixture("keyed-polars.parquet"), Options{}),
		map[string]string{"p.no": eighthsLeft, "p.yes": eighths})
	expectColumns(t, mustOpen(t, fixture("keyed-duckdb.parquet"), Options{}),
		map[string]string{"p.no": strings.Repeat("0.5;", 5), "p.yes": eighths})
}

func TestKeysThatChangeLateAreRefused(t *testing.T) {
	opened := mustOpen(t, fixture("keyed-late.parquet"), Options{})
	for row, score := range mustRead(t, opened, asNumbers(slices.Index(opened.Columns(), "good.yes")))[0].Numbers {
		expect(t, fmt.Sprint("row ", row), score, float64(row%5)/8)
	}
	expectRefusal(t, columnError(t, opened, "late.yes"), "line 1201", `"maybe"`)
	expectRefusal(t, columnError(t, opened, "absent.no"), "line 1201", `"yes"`)
}

func TestPandasRangeIndex(t *testing.T) {
	for name, want := range map[string]string{
		"index-named.parquet":   "label|score|id / 1|0|0 / 0|0.125|1 / 0|0.25|2 / 1|0.375|3 / 0|0.5|4",
		"index-stepped.parquet": "label|score| / 1|0|20 / 0|0.125|17 / 0|0.25|14 / 1|0.375|11 / 0|0.5|8",
		"index-default.parquet": "label|score / 1|0 / 0|0.125 / 0|0.25 / 1|0.375 / 0|0.5",
		"index-stale.parquet":   "label|score / 0|0.125 / 0|0.25 / 1|0.375 / 0|0.5",
	} {
		expect(t, name, formatTable(t, mustOpen(t, fixture(name), Options{})), want)
	}
	parts := mustOpen(t, fixture("index-default.parquet", "index-stepped.parquet"), Options{})
	expect(t, "the columns of parts", parts.Columns(), []string{"label", "score"})
}

func TestParquetEncodingsAndCodecs(t *testing.T) {
	for i, row := range allRows(t, mustOpen(t, fixture("encodings.parquet"), Options{})) {
		want := fmt.Sprintf("%d|%v|w%d|%t|", seq.OneIf(i%3 == 0), float64(i)/8, i, i%3 == 0)
		expect(t, "the row", strings.Join(row, "|"), want)
	}
}

func TestParquetCodecIsNamedIfUnsupported(t *testing.T) {
	const lz4Raw, lz4, lzo = "\x15\x0e", "\x15\x0a", "\x15\x06" // the field that follows a column's name in the footer
	content := fixtureBytes(t, "lz4.parquet")
	bare := mustOpen(t, fileOf(t, strings.Replace(content, "score"+lz4Raw, "score"+lz4, 1)), Options{})
	expect(t, "a bare LZ4 block", allRows(t, bare)[39], []string{"1", "4.875"})

	content = strings.Replace(content, "score"+lz4Raw, "score"+lzo, 1)
	opened := mustOpen(t, fileOf(t, content), Options{})
	expect(t, "the first row", opened.Preview().Rows[0], []string{"1", message.UnreadableCell})
	expect(t, "the other column's error", columnError(t, opened, "label"), nil)
	expectRefusal(t, columnError(t, opened, "score"), `input, column "score": the compression codec LZO is not supported`)

	_, err := Open(t.Context(), fileOf(t, strings.Replace(content, "label"+lz4Raw, "label"+lzo, 1)), Options{}, nil)
	expectRefusal(t, err, "LZO is not supported")
}

func TestParquetPageChecksums(t *testing.T) {
	const stored, changed = "\x00\x00\x00\x00\x00\x00\xd8\x3f", "\x00\x00\x00\x00\x00\x00\xd9\x3f" // 0.375 and 0.390625
	content := fixtureBytes(t, "checksums.parquet")
	expect(t, "the intact file's error", columnError(t, mustOpen(t, fileOf(t, content), Options{}), "score"), nil)
	opened := mustOpen(t, fileOf(t, strings.Replace(content, stored, changed, 1)), Options{})
	expect(t, "the other column's error", columnError(t, opened, "label"), nil)
	expectRefusal(t, columnError(t, opened, "score"), "damaged", "checksum")
}

func TestParquetTimesAndNames(t *testing.T) {
	opened := mustOpen(t, fixture("times.parquet"), Options{})
	expectColumns(t, opened, map[string]string{
		"int96": "2024-02-29 01:02:03.5;1969-01-01;", "ms": "09:30:00;;", "ns": "23:59:59.25;00:00:00;",
		"names": `["a \"b\"", "c, d & é"];[];`,
	})
	for column := range opened.Columns() {
		expectRefusal(t, mustRead(t, opened, asNumbers(column))[0].Err, "is not a number")
	}
}
