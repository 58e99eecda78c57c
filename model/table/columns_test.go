package table

import (
	"fmt"
	"strings"
	"testing"
)

func readCells(t *testing.T, kind Kind, options Options, cells ...string) Column {
	t.Helper()
	text := "id\tp\n"
	for i, cell := range cells {
		text += fmt.Sprintf("%d\t%s\n", i, cell)
	}
	return mustRead(t, mustOpen(t, fileOf(t, text), options), Want{1, kind})[0]
}

func TestNumberColumns(t *testing.T) {
	for _, test := range []struct{ cells, decimal, want string }{
		{"0.5 NA -inf 1e-3 16.7%", "", "[0.5 NaN -Inf 0.001 0.167]"},
		{"1,104 0,5 2 1.234,5", "", "[1.104 0.5 2 1234.5]"},
		{"1,234.5 0.5", "", "[1234.5 0.5]"},
		{"987 1,104", ".", "[987 1104]"},
		{"987 1,104 1.234", ",", "[987 1.104 1234]"},
	} {
		column := readCells(t, Numbers, Options{Decimal: test.decimal}, strings.Fields(test.cells)...)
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
		expectRefusal(t, readCells(t, Numbers, Options{Decimal: test.decimal}, strings.Fields(test.cells)...).Err, test.parts...)
	}
}

func TestPointsBesideSemicolons(t *testing.T) {
	read := func(text string) Column {
		return mustRead(t, mustOpen(t, fileOf(t, text), Options{}), Want{1, Numbers})[0]
	}
	expectRefusal(t, read("y;p\n1;987\n0;1.104\n").Err, "points", "--decimal ,")
	expect(t, "the error", read("y;p\n1;987\n0;1.104\n0;0.104\n").Err, nil)
}

func TestDecimalCommaLeavesStoredNumbersAlone(t *testing.T) {
	opened := mustOpen(t, fileOf(t, `[{"p": 1.234}, {"p": "1,104"}]`), Options{Decimal: ","})
	column := mustRead(t, opened, Want{0, Numbers})[0]
	expect(t, "the error", column.Err, nil)
	expect(t, "the numbers", column.Numbers, []float64{1.234, 1.104})
}

func TestListColumns(t *testing.T) {
	column := readCells(t, Lists, Options{}, "", "[0.1, 0.9]", "[ 1.  2e-1 ]", "(3,null)", "[]")
	expect(t, "the error", column.Err, nil)
	expect(t, "the lists", fmt.Sprint(column.Lists), "[[NaN 0.1 1 3 NaN] [NaN 0.9 0.2 NaN NaN]]")
	expectRefusal(t, readCells(t, Lists, Options{}, "[1, 2]", "[1, 2, 3]").Err, "line 3", "list of 3")
	expectRefusal(t, readCells(t, Lists, Options{}, "["+strings.Repeat("1,", maxColumns)+"1]", "").Err, "100,000")
	expectRefusal(t, readCells(t, Lists, Options{}, "["+strings.Repeat("1,", maxColumns)+"1]", "[1]", "[2]").Err, "line 2", "list of 100001")
	for _, bad := range []string{"[1 ... 2]", "[0,1 200,9]", "0.5", "[1, 2"} {
		expectRefusal(t, readCells(t, Lists, Options{}, "[1, 2]", bad).Err, "line 3", "not a list")
	}
}

func TestListsThatStartLate(t *testing.T) {
	opened := mustOpen(t, fileOf(t, "y,p\n"+strings.Repeat("1,\n", 2000)+"1,[1 2]\n"), Options{})
	setBlockSize(opened, 100)
	lists := mustRead(t, opened, Want{1, Lists})[0].Lists
	expect(t, "the lists", fmt.Sprint(lists[0][0], lists[1][1999:]), "NaN [NaN 2]")
}

func TestManyCategoriesKeepTheirOrder(t *testing.T) {
	for _, distinct := range []int{256, 257, 30_000} {
		// The first rows are long, so that the row count is underestimated and the columns must grow.
		var text strings.Builder
		for i := range 60_000 {
			fmt.Fprintf(&text, "v%d,%d%s\n", i%distinct, i, strings.Repeat(" ", 100*oneIf(i < 1000)))
		}
		opened := mustOpen(t, fileOf(t, "v,n\n"+text.String()), Options{})
		setBlockSize(opened, 4000)
		columns := mustRead(t, opened, Want{0, Categories}, Want{1, Numbers})
		expect(t, "being wide", columns[0].Codes.Wide != nil, distinct > 256)
		for row := range 60_000 {
			if code := columns[0].Codes.At(row); code != row%distinct || columns[0].Values[code] != fmt.Sprint("v", code) || columns[1].Numbers[row] != float64(row) {
				t.Fatalf("row %d has code %d and number %v", row, code, columns[1].Numbers[row])
			}
		}
	}
}
