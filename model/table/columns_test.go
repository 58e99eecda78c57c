package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
)

func readCells(t *testing.T, kind model.ColumnKind, options Options, cells ...string) model.Column {
	t.Helper()
	text := "id\tp\n"
	for i, cell := range cells {
		text += fmt.Sprintf("%d\t%s\n", i, cell)
	}
	return mustRead(t, mustOpen(t, fileOf(t, text), options), model.ColumnRequest{Column: 1, Kind: kind})[0]
}

func TestNumberColumns(t *testing.T) {
	for _, test := range []struct{ cells, decimal, want string }{
		{"0.5 NA -inf 1e-3 16.7%", "", "[0.5 NaN -Inf 0.001 0.167]"},
		{"1,104 0,5 2 1.234,5", "", "[1.104 0.5 2 1234.5]"},
		{"1,234.5 0.5", "", "[1234.5 0.5]"},
		{"987 1,104", ".", "[987 1104]"},
		{"987 1,104 1.234", ",", "[987 1.104 1234]"},
	} {
		column := readCells(t, model.Numbers, Options{Decimal: test.decimal}, strings.Fields(test.cells)...)
		expect(t, "the error", column.Err, nil)
		expect(t, test.cells, fmt.Sprint(column.Numbers), test.want)
	}
}

func TestNumberColumnRefusals(t *testing.T) {
	for _, test := range []struct {
		cells, decimal string
		parts          []string
	}{
		{"0.5 0.5x 1 zz", "", []string{"input, line 3", `column "p"`, `"0.5x"`}},
		{"0.5 0x1p-2", "", []string{"line 3", "not a number"}},
		{"0,5 1 0.5", "", []string{"line 4", `"0,5" on line 2`, "--decimal"}},
		{"1.234 1.234,5", "", []string{"disagree"}},
		{"987 1,104", "", []string{`"1,104" on line 3`, "--decimal .", "--decimal ,"}},
		{"0.5 1,104", "", []string{"--decimal ."}},
		{"0,5 0.5", ",", []string{"line 3", "--decimal ,"}},
	} {
		column := readCells(t, model.Numbers, Options{Decimal: test.decimal}, strings.Fields(test.cells)...)
		expectRefusal(t, column.Err, test.parts...)
	}
}

func TestPointsBesideSemicolons(t *testing.T) {
	read := func(text string) model.Column {
		return mustRead(t, mustOpen(t, fileOf(t, text), Options{}), asNumbers(1))[0]
	}
	expectRefusal(t, read("y;p\n1;987\n0;1.104\n").Err, "points", "--decimal ,")
	expect(t, "the error", read("y;p\n1;987\n0;1.104\n0;0.104\n").Err, nil)
}

func TestDecimalCommaLeavesStoredNumbersAlone(t *testing.T) {
	opened := mustOpen(t, fileOf(t, `[{"p": 1.234}, {"p": "1,104"}]`), Options{Decimal: ","})
	column := mustRead(t, opened, asNumbers(0))[0]
	expect(t, "the error", column.Err, nil)
	expect(t, "the numbers", column.Numbers, []float64{1.234, 1.104})
}

func TestTimeColumns(t *testing.T) {
	column := readCells(t, model.Times, Options{},
		"1970-01-02", "", "1970-01-01 00:01:00.5", "NaT", "1970-01-01T01:00:00+02:00", "1969-12-31T23:59", "NA")
	expect(t, "the error", column.Err, nil)
	expect(t, "the seconds", fmt.Sprint(column.Numbers), "[86400 NaN 60.5 NaN 3600 -60 NaN]")
	for _, bad := range []string{"soon", "2026-02-30", "20260521", "21/05/2026"} {
		err := readCells(t, model.Times, Options{}, "2026-05-21", bad, "later").Err
		expectRefusal(t, err, "input, line 3", `column "p"`, `"`+bad+`" is not a date or a time`)
	}
}

func TestFirstInvalidTimeIsReportedAcrossBlocks(t *testing.T) {
	text := "n,day\n" + strings.Repeat("1,2026-05-21\n", 500) + strings.Repeat("1,x\n", 500)
	opened := mustOpen(t, fileOf(t, text), Options{})
	setBlockSize(opened, 50)
	expectRefusal(t, mustRead(t, opened, asTimes(1))[0].Err, "line 502")
}

func TestStoredTimes(t *testing.T) {
	const leapDay, newYear = 1709164800, -365 * 86400 // 2024-02-29 and 1969-01-01
	for _, test := range []struct {
		file, column string
		first        float64
	}{
		{"types.parquet", "day", leapDay},
		{"types.parquet", "time", leapDay + 3723},
		{"times.npz", "month", leapDay - 28*86400},
		{"times.npz", "day", leapDay},
		{"times.npz", "time", leapDay + 3723.5},
	} {
		opened := mustOpen(t, fixture(test.file), Options{})
		column := mustRead(t, opened, asTimes(slices.Index(opened.Columns(), test.column)))[0]
		expect(t, "the error", column.Err, nil)
		expect(t, test.column, fmt.Sprint(column.Numbers), fmt.Sprint([]float64{test.first, math.NaN(), newYear}))
	}
}

func TestListColumns(t *testing.T) {
	column := readCells(t, model.Lists, Options{}, "", "[0.1, 0.9]", "[ 1.  2e-1 ]", "(3,null)", "[]")
	expect(t, "the error", column.Err, nil)
	expect(t, "the lists", fmt.Sprint(column.Lists), "[[NaN 0.1 1 3 NaN] [NaN 0.9 0.2 NaN NaN]]")
	expectRefusal(t, readCells(t, model.Lists, Options{}, "[1, 2]", "[1, 2, 3]").Err, "line 3", "list of 3")
	long := "[" + strings.Repeat("1,", part.MaxColumns) + "1]"
	expectRefusal(t, readCells(t, model.Lists, Options{}, long, "").Err, "100,000")
	expectRefusal(t, readCells(t, model.Lists, Options{}, long, "[1]", "[2]").Err, "line 2", "list of 100001")
	for _, bad := range []string{"[1 ... 2]", "[0,1 200,9]", "0.5", "[1, 2"} {
		expectRefusal(t, readCells(t, model.Lists, Options{}, "[1, 2]", bad).Err, "line 3", "not a list")
	}
}

func TestListsThatStartLate(t *testing.T) {
	opened := mustOpen(t, fileOf(t, "y,p\n"+strings.Repeat("1,\n", 2000)+"1,[1 2]\n"), Options{})
	setBlockSize(opened, 100)
	lists := mustRead(t, opened, asLists(1))[0].Lists
	expect(t, "the lists", fmt.Sprint(lists[0][0], lists[1][1999:]), "NaN [NaN 2]")
}

func TestManyCategoriesKeepTheirOrder(t *testing.T) {
	for i, distinct := range []int{256, 257, 30_000, 256, 257, 30_000} {
		prefix := []string{"v", ""}[i/3] // whole numbers are looked up in another way
		// The first rows are long, so that the row count is underestimated and the columns must grow.
		var text strings.Builder
		for i := range 60_000 {
			fmt.Fprintf(&text, "%s%d,%d%s\n", prefix, i%distinct, i, strings.Repeat(" ", 100*seq.OneIf(i < 1000)))
		}
		opened := mustOpen(t, fileOf(t, "v,n\n"+text.String()), Options{})
		setBlockSize(opened, 4000)
		columns := mustRead(t, opened, asCategories(0), asNumbers(1))
		expect(t, "being wide", columns[0].Codes.Wide != nil, distinct > 256)
		for row := range 60_000 {
			code := columns[0].Codes.At(row)
			if code != row%distinct || columns[0].Values[code] != prefix+fmt.Sprint(code) ||
				columns[1].Numbers[row] != float64(row) {
				t.Fatalf("row %d has code %d and number %v", row, code, columns[1].Numbers[row])
			}
		}
	}
}
