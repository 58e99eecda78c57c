package table

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"scorelens/model/table/seq"
)

func TestJSONLayouts(t *testing.T) {
	const clean = "y|p / 1|0.9 / 0|0.2"
	for name, test := range map[string]struct{ text, want string }{
		"lines":           {"\ufeff{\"y\":1,\"p\":0.9}\r\n\r\n{\"p\": 0.2, \"\\u0079\": 0}", clean},
		"records":         {"[\n {\"y\": 1,\n \"p\": 0.9},\n {\"y\": 0, \"p\": \" 0.2\"},\n]\n", clean},
		"comment":         {"// run 7\n{\"y\":1,\"p\":0.9}\n{\"y\":0,\"p\":0.2}", clean},
		"columns":         {`{"model":"a","y":[1,0],"p":[0.9,0.2],"tags":["x"]}`, clean},
		"wrapped records": {`{"meta":{"p":1},"classes":[0,1,2],"rows":[{"y":1,"p":0.9},{"y":0,"p":0.2}]}`, clean},
		"records and names": {
			`{"classes":[0,1],"rows":[{"y":1,"p":0.9},{"y":0,"p":0.2}]}`,
			"classes|rows.y|rows.p / 0|1|0.9 / 1|0|0.2",
		},
		"lists in a column": {"{\"y\":[1,0],\"p\":[[\n 1,\n 2\n],[3,4]]}", "y|p / 1|[1, 2] / 0|[3,4]"},
		"absent keys":       {"{\"y\":1}\n{\"p\":NaN,\"y\":null}\n{\"q\":true}\n", "y|p|q / 1|| / |NaN| / ||true"},
		"inner keys":        {"{\"m\":{\"a\":1},\"y\":1}\n{\"m\":null,\"y\":0}\n", "y|m.a / 1|1 / 0|"},
		"inner twin":        {"{\"m\":{\"y\":7},\"y\":1}\n{\"m\":{\"y\":7}}\n", `m|y / {"y":7}|1 / {"y":7}|`},
		"escapes":           {`[{"t":"\"\u00e9\ud83d\ude00\\ ` + "\xff" + `"}]`, "t / \"é😀\\ \xff"},
		"one record":        {`{"y":1,"p":0.9}`, "y|p / 1|0.9"},
		"numbers":           {`[0.9, null, 1e+2]`, " / 0.9 /  / 1e+2"},
		"lines of lists":    {"[1,0.9]\n[0,0.2]\n", "| / 1|0.9 / 0|0.2"},
		"a series":          {`{"0":0.9,"1":0.2}`, "| / 0|0.9 / 1|0.2"},
		"rows by id": {
			`{"a":{"y":1,"p":0.9},"b":{"p":0.2,"y":0},"c":{"y":0,"p":0.1}}`,
			"|y|p / a|1|0.9 / b|0|0.2 / c|0|0.1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, "the file", formatTable(t, mustOpen(t, fileOf(t, test.text), Options{})), test.want)
			expect(t, "the stream", formatTable(t, mustOpen(t, streamOf(t, test.text), Options{})), test.want)
		})
	}
}

func TestJSONRefusals(t *testing.T) {
	for text, parts := range map[string][]string{
		`[]`:                                    {"no rows"},
		`{"y":[],"p":[]}`:                       {"no rows"},
		`[{"y":1},{"y":0}`:                      {"cut off"},
		`[{"y":1},`:                             {"cut off"},
		`{"y":[1,0],"p":[0.9,0`:                 {"cut off"},
		"{\"y\":1}\n{\"y\":0}\n{\"y\":\n":       {"line 3", "cut off"},
		"{\"y\":1}\n{\"y\":0}\n{y:1}\n":         {"line 3", "y:1}"},
		"[{\"y\":1}]\n[{\"y\":0}]\n":            {"line 2", "the end of the file"},
		`[[1,2],[1]]`:                           {"has 1"},
		`{"y":[1,0,1,0],"p":[1,2,3]}`:           {"differ in length"},
		`{"y":{"0":1,"1":0},"p":{"1":1,"0":0}}`: {"same keys"},
		`{"a":[{"x":1}],"b":[{"y":0},{"y":1}]}`: {"--sheet a", "--sheet b"},
	} {
		expectRefusal(t, firstError(t.Context(), fileOf(t, text), Options{}), parts...)
	}
}

func TestKeyThatAppearsLate(t *testing.T) {
	early := slices.Repeat([]string{`{"y":1,"m":null,"text":"` + strings.Repeat("x", 200) + `"}`}, 5000)
	for late, names := range map[string][]string{
		`{"p":0.5}`:       {"y", "m", "text", "p"},
		`{"m":{"p":0.5}}`: {"y", "text", "m.p"},
	} {
		rows := append(slices.Clone(early), late, early[0])
		list := "[" + strings.Join(rows, ",") + "]"
		for _, text := range []string{strings.Join(rows, "\n"), list, `{"rows":` + list + `,"n":1}`} {
			source := fileOf(t, text)
			err := readError(t.Context(), mustOpen(t, source, Options{}), asNumbers(0))
			expect(t, "the key is late", IsLateKey(err), true)
			opened := mustOpen(t, source, Options{AllKeys: true})
			expect(t, "the columns", opened.Columns(), names)
			column := mustRead(t, opened, asNumbers(len(names)-1))[0]
			expect(t, "the last numbers", fmt.Sprint(column.Numbers[4999:]), "[NaN 0.5 NaN]")
		}
	}
	inPreview := strings.Repeat(`{"text":"`+strings.Repeat("x", 1<<19)+"\"}\n", 3) + `{"p":0.5}`
	expect(t, "the columns", mustOpen(t, streamOf(t, inPreview), Options{}).Columns(), []string{"text", "p"})
}

func TestJSONColumnsOfSeveralPages(t *testing.T) {
	numbers, err := json.Marshal(seq.Indexes(8193))
	expect(t, "the error", err, nil)
	rows := allRows(t, mustOpen(t, fileOf(t, fmt.Sprintf(`{"a":%s,"b":%[1]s}`, numbers)), Options{}))
	expect(t, "the last rows", rows[8191:], [][]string{{"8191", "8191"}, {"8192", "8192"}})
}

func TestJSONAtEveryBoundary(t *testing.T) {
	var records []string
	var want [][]string
	for i := range 12 {
		records = append(records, fmt.Sprintf("{\"t\":\"},{\\\"n\\\":%d\",\"l\":[{\"n\":1},{\"n\":2}],\n\"n\":%d}", i, i))
		want = append(want, []string{fmt.Sprintf(`},{"n":%d`, i), `[{"n":1},{"n":2}]`, fmt.Sprint(i)})
	}
	for first, text := range []string{strings.Join(records, "\n"), "[\n" + strings.Join(records, ",\n") + "\n]\n"} {
		source := fileOf(t, text)
		for size := 1; size <= len(text); size += 1 + size/64 {
			opened := mustOpen(t, source, Options{})
			setBlockSize(opened, size)
			expect(t, "the rows", allRows(t, opened), want)
			expect(t, "the last line", opened.Line(11), first+23)
		}
	}
}
