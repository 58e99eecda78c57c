package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/load"
)

func evaluate(t testing.TB, text string, choices load.Choices) *model.Evaluation {
	t.Helper()
	loader := load.New(load.Input{Name: "test.csv", Stream: strings.NewReader(text)})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), choices)
	if err != nil {
		t.Fatal(err)
	}
	e, err := model.Evaluate(t.Context(), study, model.Operating{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func exported(t *testing.T, table Table, e *model.Evaluation) [][]string {
	t.Helper()
	var text bytes.Buffer
	if err := (Export{Table: table, Series: e.Series()}).Write(t.Context(), &text); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records[1:]
}

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// The table is large enough to fill many pieces, and to spill from the shelf.
func TestLargeExportsAgreeWithAPlainSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	var want [][]string
	text.WriteString("note,label,score\n")
	for i := range 70_000 {
		row := []string{fmt.Sprint(i + 2), strings.Repeat("word", 120) + fmt.Sprint(i), fmt.Sprint(random.IntN(2)), fmt.Sprint(float64(random.IntN(9000)) / 1e4)}
		if i%1000 == 7 {
			row[3] = "NA"
		} else {
			want = append(want, row)
		}
		text.WriteString(strings.Join(row[1:], ",") + "\n")
	}
	slices.SortStableFunc(want, func(a, b []string) int { return cmp.Compare(number(b[3]), number(a[3])) })
	e := evaluate(t, text.String(), load.Choices{})

	rows, costs := exported(t, RowsTable, e), map[string]float64{}
	if !slices.EqualFunc(rows, want, func(got, want []string) bool { return slices.Equal(got[:4], want) }) {
		t.Fatal("the rows are not in the order of a stable sort")
	}
	for _, row := range rows {
		costs[row[2]] += number(row[5])
	}
	adds := 0.0
	for _, row := range exported(t, RanksTable, e) {
		adds += number(row[4])
	}
	ap := e.Models[0].AveragePrecision
	if got, want := fmt.Sprintf("%.9f %.9f %.9f", adds, costs["0"], costs["1"]), fmt.Sprintf("%.9f %.9f %.9[2]f", ap, 1-ap); got != want {
		t.Errorf("adds, costs and losses sum to %s, want %s", got, want)
	}
	distinct := slices.CompactFunc(want, func(a, b []string) bool { return a[3] == b[3] })
	if !slices.EqualFunc(exported(t, CurveTable, e), distinct, func(got, want []string) bool { return number(got[0]) == number(want[3]) }) {
		t.Error("the curve does not have each distinct score once")
	}
}

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "-0.5": "-0.5", "+1e3": "+1e3", "-1+A1": "'-1+A1", "@x": "'@x", "\tx": "\"'\tx\"", "a;=b": `"a;=b"`,
		`say "hi", twice`: `"say ""hi"", twice"`, "\x1b[2J\u009b": "�[2J�", "a\r\nb": "\"a\nb\"", "Ёж": "Ёж",
	} {
		if got := string(appendCell(nil, []byte(cell), true)); got != want {
			t.Errorf("%q is written %q, want %q", cell, got, want)
		}
	}
	if got := string(appendCell(nil, []byte("\x1b\xe9"), false)); got != "\x1b\xe9" {
		t.Errorf("a file should get the bytes as they are, not %q", got)
	}
}

func TestJSONOfManyGroupsIsValidAndSafe(t *testing.T) {
	text := "site,label,score\n\"\x1b\u009b\"\"\",1,inf\n"
	for i := range 3000 {
		text += fmt.Sprintf("s%d,%d,0.%d\n", i/2, i%2, i)
	}
	var out bytes.Buffer
	var report struct {
		Models []struct{ Groups []struct{ Name string } }
	}
	if err := cmp.Or(JSON(&out, evaluate(t, text, load.Choices{Group: "site"})), json.Unmarshal(out.Bytes(), &report)); err != nil {
		t.Fatal(err)
	}
	if groups := report.Models[0].Groups; len(groups) != 1501 || groups[0].Name != "\x1b\u009b\"" || bytes.ContainsAny(out.Bytes(), "\x1b\u009b") {
		t.Errorf("%d groups, the first %q", len(groups), groups[0].Name)
	}
}

func TestFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	folder := t.TempDir()
	path, full := filepath.Join(folder, "out.csv"), errors.New("disk full")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Save(path, nil, func(w io.Writer) error {
		fmt.Fprint(w, "half")
		return full
	})
	left, _ := os.ReadDir(folder)
	if content, _ := os.ReadFile(path); !errors.Is(err, full) || len(left) != 1 || string(content) != "old" {
		t.Errorf("error %v, %d files, content %q", err, len(left), content)
	}
}
