package table

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"unicode/utf8"
)

// The fixtures come from testdata/make.py.

func TestEveryFormatGivesTheSameColumns(t *testing.T) {
	for _, name := range []string{
		"records.json", "columns.json", "index.json", "split.json", "table.json", "values.json",
		"c.npy", "fortran.npy", "structured.npy", "stored.npz", "book.xlsx", "pages-1.0.parquet", "pages-2.0.parquet",
	} {
		content := fixtureBytes(t, name)
		for way, source := range map[string]*Source{"file": fixture(name), "gzip": fileOf(t, gzipped(content)), "zstd stream": streamOf(t, zstded(content))} {
			t.Run(name+" "+way, func(t *testing.T) {
				opened := mustOpen(t, source, Options{})
				label := oneIf(opened.Columns()[1] == "label")
				columns := mustRead(t, opened, Want{label, Categories}, Want{label + 1, Numbers})
				expect(t, "the labels", columns[0].Values, []string{"1", "0"})
				expect(t, "the codes", columns[0].Codes.Narrow[:5], []uint8{0, 1, 1, 0, 1})
				expect(t, "the scores", columns[1].Numbers[:5], []float64{0, 0.125, 0.25, 0.375, 0.5})
				allRows(t, opened)
			})
		}
	}
}

func TestParquetPagesAndGroups(t *testing.T) {
	for _, name := range []string{"pages-1.0.parquet", "pages-2.0.parquet"} {
		opened := mustOpen(t, fixture(name), Options{})
		pairs := mustRead(t, opened, Want{3, Lists})[0].Lists
		for i := range 700 {
			want := []string{fmt.Sprint(oneIf(i%3 == 0)), fmt.Sprint(float64(i) / 8), fmt.Sprint("w", i%5), fmt.Sprintf("[%d, %d]", i, -i)}
			if i%7 == 0 {
				want[2] = ""
			}
			if i%11 == 0 {
				want[3] = ""
			}
			fetched, err := opened.Fetch(t.Context(), []int{i})
			expect(t, "the error", err, nil)
			expect(t, "the row", fetched[0], want)
			expect(t, "the pair", pairs[1][i] == float64(-i) || math.IsNaN(pairs[1][i]) && i%11 == 0, true)
		}
	}
}

func TestParquetEmptyPages(t *testing.T) {
	for _, name := range []string{"empty-page-1.0.parquet", "empty-page-2.0.parquet"} {
		column := mustRead(t, mustOpen(t, fixture(name), Options{}), Want{0, Lists})[0]
		expect(t, "the error", column.Err, nil)
		expect(t, "the last elements", column.Lists[3], []float64{3, 7, 11, 15, 19})
	}
}

func TestFormulasWithoutValues(t *testing.T) {
	const sheet = `<row><c><f>1/2</f><v/></c><c t="str"><f>""</f><v></v></c><c><f t="shared"/><v>2</v></c><c></c></row>`
	var text strings.Builder
	expect(t, "the error", writeSheet(&text, strings.NewReader(sheet), PackedTexts{}), nil)
	expect(t, "the text", text.String(), uncalculated+",,2\n")
}

func expectColumns(t *testing.T, opened Table, want map[string]string) {
	t.Helper()
	got, rows := map[string]string{}, allRows(t, opened)
	for column, name := range opened.Columns() {
		for _, row := range rows {
			got[name] += row[column] + ";"
		}
	}
	expect(t, "the columns", got, want)
}

func TestParquetTypes(t *testing.T) {
	opened := mustOpen(t, fixture("types.parquet"), Options{})
	expectColumns(t, opened, map[string]string{
		"bool": "true;;false;", "int8": "-1;;1;", "uint32": "4294967295;;0;", "uint64": "18446744073709551615;;0;",
		"half": "-1.5;;inf;", "single": "0.10000000149011612;;;", "decimal": "-0.007;;12.300;",
		"long": "-0.1234567890123456789012;;1.0000000000000000000000;", "word": "a;;b;",
		"day": "2024-02-29;;1969-01-01;", "time": "2024-02-29 01:02:03;;1969-01-01 00:00:00;",
		"uuid": "00000000-0000-0000-0000-000000000001;;;", "none": ";;;", "meta.score": "0.5;;;", "meta.deep.id": "7;;;",
		"list": "[0.5, null];;[1, 2];", "words": "[a, b];;[c];", "vector": "[0.25, 0.5, 0.25];;[0, 1, 0];",
	})
	columns := mustRead(t, opened, Want{1, Numbers}, Want{6, Numbers}, Want{17, Lists}, Want{8, Numbers})
	expect(t, "the numbers", fmt.Sprint(columns[0].Numbers, columns[1].Numbers), "[-1 NaN 1] [-0.007 NaN 12.3]")
	expect(t, "the vectors", fmt.Sprint(columns[2].Lists), "[[0.25 NaN 0] [0.5 NaN 1] [0.25 NaN 0]]")
	expectRefusal(t, columns[3].Err, "line 1", `"a" is not a number`)
}

func TestNumPyTypes(t *testing.T) {
	expectColumns(t, mustOpen(t, fixture("types.npz"), Options{}), map[string]string{
		"bool": "true;false;", "int8": "-1;1;", "uint64": "18446744073709551615;0;",
		"text": "é;long;", "bytes": "a;bc;", "objects": "cat;;", "pair": "[1, 2];[3, 4];",
	})
}

func TestWorkbooks(t *testing.T) {
	opened := mustOpen(t, fixture("book.xlsx"), Options{})
	expect(t, "the rows", allRows(t, opened)[3:], [][]string{{"1", "0.375", "true", "a \"b\",\n<c> & d"}, {"0", "0.5", "false", ""}})
	expect(t, "the last row's number", opened.Line(4), 8)
	expectRefusal(t, firstError(t.Context(), fixture("two-tables.xlsx"), Options{}), "--sheet data", "--sheet 'data Copy'")
	expectRefusal(t, firstError(t.Context(), fixture("two-tables.xlsx"), Options{Sheet: "none"}), "no sheet", `"data Copy"`)
	expect(t, "the format", mustOpen(t, fixture("two-tables.xlsx"), Options{Sheet: "3"}).Preview().Format, `xlsx, sheet "data Copy"`)
}

func TestSheetSpellings(t *testing.T) {
	const sheet = `<?xml version="1.0"?><x:worksheet xmlns:x="x"><x:sheetData><!-- <row> -->
		<x:row><x:c t='inlineStr'><x:is><x:r><x:t>a_x0020_</x:t></x:r><x:t><![CDATA[<b>]]></x:t><x:rPh><x:t>no</x:t></x:rPh></x:is></x:c></x:row>
		<x:row r="3"><x:c r="A3" s="1"/><x:c r = "C3"><x:f>A1>2</x:f><x:v>1E-3</x:v></x:c><x:c t="e"><x:v>#N/A</x:v></x:c></x:row>
		</x:sheetData></x:worksheet>`
	var text strings.Builder
	expect(t, "the error", writeSheet(&text, strings.NewReader(sheet), PackedTexts{}), nil)
	expect(t, "the text", text.String(), "a <b>,,,\n\n,,1E-3,#N/A\n")
	if writeSheet(io.Discard, strings.NewReader(sheet[:len(sheet)-30]), PackedTexts{}) == nil {
		t.Error("a cut-off sheet was taken")
	}
}

func TestCutOffFilesAreRefused(t *testing.T) {
	for _, content := range []string{
		fixtureBytes(t, "types.parquet"), fixtureBytes(t, "book.xlsx"), fixtureBytes(t, "c.npy"), fixtureBytes(t, "types.npz"),
		gzipped(fixtureBytes(t, "c.npy")), gzipped("y,p\n1,0.5\n"), zstded("y,p\n1,0.5\n"),
	} {
		for _, size := range []int{len(content) - 1, len(content) - 5, len(content) / 2} {
			expectRefusal(t, firstError(t.Context(), fileOf(t, content[:size]), Options{}), "cut off")
		}
	}
}

// FuzzTags holds the tag walker to encoding/xml.
func FuzzTags(f *testing.F) {
	f.Add(`<a r="1>" t='s'>x &amp; &#233;<!-- c --><b/><![CDATA[<]]></a>`)
	f.Fuzz(func(t *testing.T, document string) {
		var got, want []string
		walker := newTags(strings.NewReader(document))
		for walker.next() {
			if got = append(got, string(walker.text)); walker.isStart {
				got = append(got, string(walker.name), string(walker.attribute('r')))
			}
			if walker.isStart && walker.isEnd {
				got = append(got, "")
			}
		}
		// Workbooks have no directives or numeric references to control characters, and a return is trimmed or escaped.
		plain := strings.NewReplacer("<!--", "", "<![CDATA[", "", "&amp;", "", "&#233;", "").Replace(document)
		if strings.ContainsAny(plain, "!?&\r:") || !utf8.ValidString(document) {
			return
		}
		text := ""
		for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
			token, err := decoder.Token()
			switch token := token.(type) {
			case xml.CharData:
				text += string(token)
			case xml.EndElement:
				want, text = append(want, text), ""
			case xml.StartElement:
				want, text = append(want, text, token.Name.Local, firstValue(token.Attr, "r")), ""
			}
			if errors.Is(err, io.EOF) {
				expect(t, "the tags", got, want)
			}
			if err != nil {
				return
			}
		}
	})
}

func firstValue(attributes []xml.Attr, name string) string {
	for _, attribute := range attributes {
		if attribute.Name.Local == name {
			return strings.ReplaceAll(attribute.Value, "&", "&amp;")
		}
	}
	return ""
}

// FuzzOpen checks that any bytes give a table that reads alike in every way, or a refusal.
func FuzzOpen(f *testing.F) {
	for _, name := range []string{"columns.json", "split.json", "index.json", "records.json", "structured.npy", "fortran.npy", "stored.npz", "types.parquet"} {
		f.Add(fixtureBytes(f, name))
	}
	f.Add("Title\n\ny;p\n1;\"0,5\"\n# c\n0;[1 2]\n")
	f.Fuzz(func(t *testing.T, content string) {
		opened, err := Open(t.Context(), fileOf(t, content), Options{}, nil)
		if err != nil {
			expectRefusal(t, err)
			return
		}
		defer opened.Close()
		var wants []Want
		for column := range opened.Columns() {
			wants = append(wants, Want{column, Numbers}, Want{column, Lists})
		}
		if _, err := opened.Read(t.Context(), wants); err != nil {
			expectRefusal(t, err)
			return
		}
		allRows(t, opened)
	})
}
