package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
)

func evaluate(t testing.TB, text string, choices load.Options) *eval.Evaluation {
	t.Helper()
	loader := load.New(load.Input{Name: "test.csv", Stream: strings.NewReader(text)})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), choices)
	if err != nil {
		t.Fatal(err)
	}
	e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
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
	e := evaluate(t, text, load.Options{Groups: []string{"site"}})
	if err := cmp.Or(JSON(t.Context(), &out, e), json.Unmarshal(out.Bytes(), &report)); err != nil {
		t.Fatal(err)
	}
	groups := report.Models[0].Groups
	if len(groups) != 1501 || groups[0].Name != "\x1b\u009b\"" || bytes.ContainsAny(out.Bytes(), "\x1b\u009b") {
		t.Errorf("%d groups, the first %q", len(groups), groups[0].Name)
	}
}

// What the JSON report holds and what a gate can name must never drift apart.
func TestEveryNumberInJSONCanBeGated(t *testing.T) {
	e := evaluate(t, "site,label,p_a,p_b,p_c\nx,a,.7,.2,.1\nx,b,.5,.4,.1\ny,c,.1,.3,.6\ny,a,.2,.5,.3\n",
		load.Options{Groups: []string{"site"}})
	var out bytes.Buffer
	var report struct{ Models []map[string]any }
	if err := cmp.Or(JSON(t.Context(), &out, e), json.Unmarshal(out.Bytes(), &report)); err != nil {
		t.Fatal(err)
	}
	numbers := map[string]float64{}
	collectNumbers(numbers, "", report.Models[0])
	for _, m := range eval.MetricsOf(e.Models[0].Data.Task) {
		if m.Key == "average_precision_samples" { // it is null unless the task is multilabel
			continue
		}
		_, inModel := numbers[m.Key]
		if _, inClass := numbers["classes.a."+m.Key]; !inModel && !inClass {
			t.Errorf("%s is not in the JSON report", m.Key)
		}
	}
	for path, value := range numbers {
		checks, err := check(t, e, eval.Gate{Key: path, Limit: value}, eval.Gate{Key: path, Limit: value + 1e-6})
		if err != nil || !checks[0].HasPassed || checks[1].HasPassed {
			t.Errorf("%s is %v in JSON, but gates give %v and error %v", path, value, checks, err)
		}
	}
}

func collectNumbers(numbers map[string]float64, path string, value any) {
	switch value := value.(type) {
	case float64:
		numbers[path[1:]] = value
	case map[string]any:
		for key, inner := range value {
			if key != "confusion" {
				collectNumbers(numbers, path+"."+key, inner)
			}
		}
	case []any:
		for i, inner := range value {
			step := fmt.Sprint(i)
			if entry, isObject := inner.(map[string]any); isObject && entry["name"] != nil {
				step = fmt.Sprint(entry["name"])
			}
			collectNumbers(numbers, path+"."+step, inner)
		}
	}
}

func TestTextAlignsWideCharactersAndCleansCells(t *testing.T) {
	got := Text(&Document{Sections: []Section{{Title: "Pets\x1b[2J", Blocks: []Block{Table{
		Columns: []Column{{Title: "name"}, {Title: "n", IsNumeric: true}},
		Rows:    [][]string{{"猫", "12"}, {"two\nlines", "3"}, {"alone"}},
	}}}}}, false)
	if want := "Pets\ufffd[2J\n  name        n\n  猫         12\n  two lines   3\n  alone\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
