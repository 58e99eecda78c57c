package detect

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
)

// synthetic holds the columns that test tables are made of, 60 rows each.
var synthetic = func() map[string][]string {
	columns := map[string][]string{}
	for row := range 60 {
		for _, cells := range []map[string]any{binaryCells(row), multiclassCells(row), otherCells(row)} {
			for name, value := range cells {
				columns[name] = append(columns[name], fmt.Sprint(value))
			}
		}
	}
	return columns
}()

func pick(i int, words ...string) string { return words[i] }

// binaryCells has a label y, two models' scores p and q, and the first model's prediction, in many forms.
func binaryCells(row int) map[string]any {
	y := row % 3 / 2
	p := float64((row*37)%50+20*y+15)/100 + 0.003
	q := float64((row*11)%30)/100 + p/2
	guess := int(p + 0.5)
	return map[string]any{
		"y": y, "y+1": y + 1, "±": 2*y - 1, "yes": pick(y, "no", "yes"), "cat": pick(y, "dog", "cat"),
		"none": pick(y, "None", "fraud"), "ant-bee": pick(y, "ant", "bee"),
		"p": p, "1-p": 1 - p, "q": q, "1-q": 1 - q, "logit": math.Log(p / (1 - p)), "percent": int(100 * p),
		"[p]": []float64{1 - p, p}, "[raw]": []float64{0.5 - p, p - 0.5},
		"guess": guess, "guess+1": guess + 1, "GUESS": pick(guess, "FALSE", "TRUE"),
		"guess-cat": pick(guess, "dog", "cat"), "LABEL": pick(guess, "LABEL_0", "LABEL_1"),
		"conf": max(p, 1-p), "conf%": 100 * max(p, 1-p),
		"ln": math.Log(p), "100p": 100 * p, "-logit": -math.Log(p / (1 - p)), "half-logit": math.Log(p/(1-p)) / 2,
		"-half-logit": -math.Log(p/(1-p)) / 2, "tuned": int(p + 0.7), "tuned-cut": 0.3,
		"band": pick(min(2, int(3*p)), "low", "medium", "high"), "apart": 0.1 + p/100 + 0.2*float64(y),
		"healthy": pick(y, "healthy", "cancer"), "guess-normal": pick(guess, "normal", "attack"),
		"1-y": 1 - y, "plus": pick(y, "HPV-", "HPV+"), "ignored": pick(row/58, fmt.Sprint(y), "-100"),
		"nanomolar": 700.5 - 400*float64(y) + float64(row), "guess-ant": pick(guess, "ant", "bee"),
		// The heads of these columns are misleading.
		"late-y": pick(row/30, "", fmt.Sprint(y)), "late-p": pick(row/30, "0", fmt.Sprint(p)), "late-one": row / 59,
		"stray": pick(row/59, fmt.Sprint(y), "maybe"), "half": pick(row/59, fmt.Sprint(y), "0.5"),
	}
}

// multiclassCells has a label k of three classes, their scores a, b and c, and the prediction top.
func multiclassCells(row int) map[string]any {
	k := row % 3
	raw := []float64{float64(row*7%10 + 1), float64(row*3%11) + 1.1, float64(row*5%13) + 1.2}
	raw[k] += 4
	sum := raw[0] + raw[1] + raw[2]
	a, b, c := raw[0]/sum, raw[1]/sum, raw[2]/sum
	return map[string]any{
		"k": k, "k+1": k + 1, "ant": pick(k, "ant", "bee", "cow"), "sorted-ant": pick(row/20, "ant", "bee", "cow"),
		"[k]": pick(k, "[1 0 0]", "[0 1 0]", "[0 0 1]"), "k0": 1 - min(k, 1), "k1": k % 2,
		"a": a, "b": b, "c": c, "[abc]": []float64{a, b, c}, "[cab]": []float64{c, a, b},
		"ln-a": math.Log(a) + 3, "ln-b": math.Log(b) + 3, "ln-c": math.Log(c) + 3, "b+c": b + c,
		"joined": pick(row%4, "ant", "ant, bee", "bee", "bee, ant"), "joined2": pick(row%3, "bee", "ant, bee", "ant"),
		"reply": pick(row%4, "ant", "It is a bee.", "Cow!", "I cannot say."),
		"tags":  pick(row%4, `["ant"]`, `["ant", "bee"]`, `[]`, `['bee']`),
		"top":   pick(argmax(raw), "ant", "bee", "cow"), "best": max(a, b, c),
	}
}

// otherCells has features, splits and weights.
func otherCells(row int) map[string]any {
	return map[string]any{
		"flag": row / 2 % 2, "flag2": row / 5 % 2, "size": float64(row*13%17) + 0.5, "integer": 300 + row*13%17,
		"row": row, "zero": 0, "split": pick(row%2, "train", "test"),
		"twice": pick(row/30, "forest", "boosting"), "uneven": pick(row/40, "forest", "boosting"),
		"embedding": []float64{0.1, -0.2, float64(row)},
		"paired":    float64(row/2) / 40, "parity": row % 2, "minus": pick(row/59, "1", "-2"),
	}
}

// fixture is a table with the cells behind its preview.
type fixture struct {
	*Table
	cells [][]string // by column
	reads int
}

// newFixture takes columns as "title=source", with a source in synthetic.
func newFixture(t rapid.TB, layout string, headRows int) *fixture {
	t.Helper()
	f := &fixture{}
	preview := table.Preview{Rows: make([][]string, headRows), IsWhole: headRows == 60}
	for part := range strings.SplitSeq(layout, ", ") {
		at := strings.LastIndex(part, "=")
		cells := synthetic[part[at+1:]]
		if cells == nil {
			t.Fatalf("no source for %q", part)
		}
		preview.Names = append(preview.Names, part[:at])
		f.cells = append(f.cells, cells)
		for row := range preview.Rows {
			preview.Rows[row] = append(preview.Rows[row], cells[row])
		}
	}
	f.Table = NewTable("test.csv", preview, func(row int) int { return row + 2 })
	return f
}

// supply adds the wanted columns, and reports whether there were any.
func (f *fixture) supply() bool {
	requests := f.Wanted()
	for _, request := range requests {
		cells := f.cells[request.Column]
		whole := *encode(cells)
		switch request.Kind {
		case model.Categories:
		case model.IDs, model.SampledIDs:
			whole.Clusters = &metrics.Clusters{Count: len(whole.Values)}
			for row := range cells {
				whole.Clusters.Of = append(whole.Clusters.Of, uint32(whole.Codes.At(row)))
			}
		default:
			series := parseSeries(cells)
			whole = model.Column{Len: len(cells), Numbers: series[0], Lists: series}
		}
		f.Add(request, whole)
	}
	f.reads += min(1, len(requests))
	return len(requests) > 0
}

func (f *fixture) detect(flags Flags) (*Roles, error) {
	for {
		roles, err := Detect(Request{Flags: flags, Scores: f.Table, Truth: f.Table})
		if !f.supply() {
			return roles, err
		}
	}
}

// source names the synthetic column that some scores equal.
func source(scores []float64) string {
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(synthetic))) {
		for _, scale := range []float64{1, 100} {
			isNear := func(a, b float64) bool { return math.Abs(a/scale-b) < 1e-9 }
			if name[0] != '[' && slices.EqualFunc(scores, parseSeries(synthetic[name])[0], isNear) {
				return name
			}
		}
	}
	return "?"
}

// outcome summarises a result: the truth, each class with its scores' source, and the
// notes; or a question's first answers; or an error.
func outcome(roles *Roles, err error) string {
	if question, ok := errors.AsType[*message.Question](err); ok {
		answers := mapped(question.Answers, func(a message.Answer) string {
			return strings.TrimSpace("--" + a.Flag + " " + a.Value)
		})
		return strings.Join(answers[:min(3, len(answers))], " ")
	}
	if err != nil {
		return "error: " + err.Error()
	}
	text := strings.Join(roles.Labels, "+")
	for _, m := range roles.Models {
		text += " |"
		for k, class := range m.Classes {
			text += " " + class
			if m.Scores != nil {
				text += "=" + source(m.Scores[k])
			}
		}
	}
	if roles.Stacked != nil {
		text += " by " + roles.Stacked.Name
	}
	if roles.IsHard {
		text += " no-scores"
	}
	for _, note := range roles.Notes {
		text += " !" + note.Code
	}
	return text
}

func (f Flags) with(answer message.Answer) Flags {
	values := append([]string{answer.Value}, answer.More...)
	f.LowerIsPositive = f.LowerIsPositive || answer.LastFlag() != answer.Flag
	switch flag := answer.LastFlag(); flag {
	case "label":
		f.Labels = append(f.Labels, values...)
	case "positive":
		f.Positives = append(f.Positives, values...)
	case "score":
		f.Scores = append(f.Scores, values...)
	case "group":
		f.Groups = values
	case "lower-is-positive":
		f.LowerIsPositive = true
	default:
		fields := map[string]*string{
			"pred": &f.Prediction, "weight": &f.Weight, "count": &f.Count,
			"models": &f.Models, "softmax": &f.Softmax,
		}
		*fields[flag] = answer.Value
	}
	return f
}

// expect checks the outcome of each "layout --flag value...", with a short head and with
// the whole table as its head.
func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for call, want := range cases {
		t.Run(call, func(t *testing.T) {
			parts := strings.Split(call, " --")
			var flags Flags
			for _, part := range parts[1:] {
				flag, value, _ := strings.Cut(part, " ")
				flags = flags.with(message.Answer{Flag: flag, Value: value})
			}
			for _, headRows := range []int{10, 60} {
				f := newFixture(t, parts[0], headRows)
				roles, err := f.detect(flags)
				got := outcome(roles, err)
				if got != want && (!strings.HasPrefix(want, "error: ") || !strings.Contains(got, want[len("error: "):])) {
					t.Fatalf("head of %d: got %q, want %q", headRows, got, want)
				}
				checkFlagsSettle(t, f, flags, roles, err)
			}
		})
	}
}

// checkFlagsSettle checks that the settled flags reproduce an outcome, or that each answer
// gets past its question.
func checkFlagsSettle(t rapid.TB, f *fixture, flags Flags, roles *Roles, err error) {
	t.Helper()
	withoutNotes := func(text string) string { return strings.Split(text, " !")[0] }
	if err == nil {
		first := outcome(roles, nil)
		again := outcome(f.detect(roles.Settled))
		if withoutNotes(again) != withoutNotes(first) {
			t.Errorf("settled flags %+v give %q, not %q", roles.Settled, again, first)
		}
	}
	if question, ok := errors.AsType[*message.Question](err); ok {
		for _, answer := range filter(question.Answers, func(a message.Answer) bool { return a.Flag != "truth" }) {
			if answer.Flag == "positive" {
				flags.Positives = nil
			}
			if _, again := f.detect(flags.with(answer)); again != nil && again.Error() == err.Error() {
				t.Errorf("--%s %s leads to the same question", answer.Flag, answer.Value)
			}
		}
	}
}
