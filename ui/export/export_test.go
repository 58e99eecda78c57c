package export

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/session"
)

func evaluate(t testing.TB, text string) *eval.Evaluation {
	t.Helper()
	return evaluateWith(t, text, load.Options{})
}

func evaluateWith(t testing.TB, text string, options load.Options) *eval.Evaluation {
	t.Helper()
	loader := load.New(load.Input{Name: "test", Stream: strings.NewReader(text)})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func exported(t *testing.T, table Table, e *eval.Evaluation) [][]string {
	t.Helper()
	var text bytes.Buffer
	if err := (Export{Table: table, Series: session.AllSeries(e)}).Write(t.Context(), &text); err != nil {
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

// The table is large enough to fill many pieces, and to spill from the external sort.
func TestLargeExportsAgreeWithAPlainSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	var want [][]string
	text.WriteString("note,label,score\n")
	for i := range 70_000 {
		row := []string{
			fmt.Sprint(i + 2), strings.Repeat("word", i%2*240+i%13) + fmt.Sprint(i),
			fmt.Sprint(random.IntN(2)), fmt.Sprint(float64(random.IntN(9000)) / 1e4),
		}
		if i%1000 == 7 {
			row[3] = "NA"
		} else {
			want = append(want, row)
		}
		text.WriteString(strings.Join(row[1:], ",") + "\n")
	}
	slices.SortStableFunc(want, func(a, b []string) int { return cmp.Compare(number(b[3]), number(a[3])) })
	e := evaluate(t, text.String())

	rows, costs := exported(t, Rows, e), map[string]float64{}
	if !slices.EqualFunc(rows, want, func(got, want []string) bool { return slices.Equal(got[:4], want) }) {
		t.Fatal("the rows are not in the order of a stable sort")
	}
	for _, row := range rows {
		costs[row[2]] += number(row[5])
	}
	adds := 0.0
	for _, row := range exported(t, Ranks, e) {
		adds += number(row[4])
	}
	ap := e.Models[0].Of(eval.AveragePrecision)
	got := fmt.Sprintf("%.9f %.9f %.9f", adds, costs["0"], costs["1"])
	if want := fmt.Sprintf("%.9f %.9f %.9[2]f", ap, 1-ap); got != want {
		t.Errorf("adds, costs and losses sum to %s, want %s", got, want)
	}
	distinct := slices.CompactFunc(want, func(a, b []string) bool { return a[3] == b[3] })
	hasSameScore := func(got, want []string) bool { return number(got[0]) == number(want[3]) }
	if !slices.EqualFunc(exported(t, Curve, e), distinct, hasSameScore) {
		t.Error("the curve does not have each distinct score once")
	}
}

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "-0.5": "-0.5", "+1e3": "+1e3", "-1+A1": "'-1+A1", "@x": "'@x",
		"\tx": "\"'\tx\"", "a;=b": `"a;=b"`,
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

// A cell that needs care may come after many that were copied unchecked.
func TestAnOddCellAmongPlainOnesStaysText(t *testing.T) {
	cells := []string{"=1+1", "-1+A1", "-0.5", "a,b", `a"b`, "a;b", "a\tb", "a\nb", "\x1b[2J", "a\x7f", "\u009b"}
	for _, cell := range cells {
		for _, mayBeShown := range []bool{false, true} {
			plain := strings.Repeat("plain,0,0.25\nplain,1,0.125\n", 2500)
			e := evaluate(t, "note,label,score\n"+plain+`"`+strings.ReplaceAll(cell, `"`, `""`)+`",1,0.75`+"\n"+plain)
			var out strings.Builder
			if err := (Export{Table: Rows, MayBeShown: mayBeShown}).WriteRowsOf(t.Context(), &out, e); err != nil {
				t.Fatal(err)
			}
			want := "\n5002," + string(appendCell(nil, []byte(cell), mayBeShown)) + ",1,0.75,TP,0\n2,plain,0,0.25,TN,"
			if !strings.Contains(out.String(), want) {
				t.Errorf("got %.120q, want it to have %q", out.String(), want)
			}
		}
	}
}
