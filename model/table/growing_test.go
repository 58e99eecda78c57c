package table

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"scorelens/model/table/source"
)

func appendTo(t *testing.T, path, text string) *os.File {
	t.Helper()
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	expect(t, "opening", err, nil)
	t.Cleanup(func() { file.Close() })
	_, err = file.WriteString(text)
	expect(t, "appending", err, nil)
	return file
}

func TestFileBeingWrittenGivesItsWholeRowsAtEveryLength(t *testing.T) {
	if source.WriterOf(fileOf(t, "").Paths[0]) == source.WriterUnknown {
		t.Skip("writers cannot be seen here on " + runtime.GOOS)
	}
	for _, lines := range [][]string{
		{"y,p,memo\n1,0.91,a\n0,0.25,b\n", "1,0.87,né\n", "0,1e-05,\"two\nlines, \"\"quoted\"\"\"\n", "1,0.5,c\n"},
		{"y\tp\n1\t0.91\n0\t0.25\n", "1\t0.87\n", "0\t0.125\n"},
		{`{"y":1,"m":{"p":0.9}}` + "\n" + `{"y":0,"m":{"p":0.2}}` + "\n", `{"y":1,"m":{"p":0.87}}` + "\n"},
	} {
		for i := 1; i < len(lines); i++ {
			whole := strings.Join(lines[:i], "")
			for length := range len(lines[i]) {
				want := whole
				if strings.HasSuffix(lines[i][:length], "}}") {
					want += lines[i]
				}
				growing := fileOf(t, whole)
				appendTo(t, growing.Paths[0], lines[i][:length])
				got := formatTable(t, mustOpen(t, growing, Options{}))
				expect(t, lines[i][:length], got, formatTable(t, mustOpen(t, fileOf(t, want), Options{})))
				expect(t, "the note after "+lines[i][:length], len(growing.CutFiles()) > 0, length > 0 && want == whole)
			}
		}
	}
}

func TestLastLineOfAClosedFileIsKeptIfItIsARow(t *testing.T) {
	for text, rows := range map[string]int{
		"y,p\n1,0.9\n0,0.8":                2,
		"y,p\n1,0.9\n0,0.8\n1":             2,
		"y,m\n1,a\n0,b\n1,\"unclosed":      2,
		"{\"y\":1}\n{\"y\":0}":             2,
		"{\"y\":1}\n{\"y\":0}\n{\"y\":0.8": 2,
		"y,p\r\n1,0.9\r\n0,0.8\r\n1,0.7\r": 3,
	} {
		expect(t, text, mustRead(t, mustOpen(t, fileOf(t, text), Options{}), asTexts(0))[0].Len, rows)
	}
	expectRefusal(t, firstError(t.Context(), fileOf(t, "y,p\n1,0.9\n0,0.8\n1\n"), Options{}), "line 4")
}

func TestWriterThatEndedItsLinesIsExpectedToGoOn(t *testing.T) {
	options := Options{History: new(source.History)}
	path := fileOf(t, "y,p\n1,0.9\n0,0.2\n").Paths[0]
	rows := func() int {
		return mustRead(t, mustOpen(t, &Source{Paths: []string{path}}, options), asNumbers(1))[0].Len
	}
	expect(t, "at first", rows(), 2)
	appendTo(t, path, "1,0.").Close()
	expect(t, "within the line", rows(), 2)
	appendTo(t, path, "8").Close()
	expect(t, "still within it", rows(), 2)
	appendTo(t, path, "7\n").Close()
	expect(t, "after it", rows(), 3)
	expect(t, "rewriting", os.WriteFile(path, []byte("y,p\n1,0.5\n0,0.4\n1,0.3\n0,0.2"), 0o600), nil)
	expect(t, "another file", rows(), 4)
}

func TestGrownFileIsReadAgainAndRewrittenOneIsNot(t *testing.T) {
	const rows = 100_000
	var text strings.Builder
	text.WriteString("id,p\n")
	for row := range rows {
		fmt.Fprintf(&text, "r%d,0.5\n", row)
	}
	growing := fileOf(t, text.String())
	opened := mustOpen(t, growing, Options{})
	appendTo(t, growing.Paths[0], "late,0.1\n")
	expect(t, "the rows", mustRead(t, opened, asNumbers(1))[0].Len, rows)
	appendTo(t, growing.Paths[0], "later,0.")
	expect(t, "the rows again", mustRead(t, opened, asTexts(0))[0].Len, rows)
	fetched, err := opened.Fetch(t.Context(), []int{rows - 1})
	expect(t, "the error", err, nil)
	expect(t, "the last row", fetched[0][0], "r99999")

	rewritten := strings.Replace(text.String(), "r54321,0.5", "r54321,0.6", 1) + strings.Repeat("more,0.1\n", 9)
	expect(t, "rewriting", os.WriteFile(growing.Paths[0], []byte(rewritten), 0o600), nil)
	_, err = opened.Fetch(t.Context(), []int{54321})
	expectRefusal(t, err, "changed")
	expectRefusal(t, readError(t.Context(), opened, asNumbers(1)), "changed")
}
