package where

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/model"
	"scorelens/model/format"
)

func anyCondition(t *rapid.T) Condition {
	pieces := []string{"a", "B", " ", "=", "<", ">", "~", "!", `"`, "'", `\`, "len(", ")", "and", "é", "\n", "\xff", "1"}
	text := func(least int) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), least, 4).Draw(t, "text"), "")
	}
	return Condition{text(1), rapid.SampledFrom(operators[1:]).Draw(t, "operator"), text(0), rapid.Bool().Draw(t, "len")}
}

func TestPrintedTestsAreReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tests := rapid.SliceOfN(rapid.Custom(anyCondition), 1, 3).Draw(t, "tests")
		var columns, forShell []string
		for _, c := range tests {
			if again, err := Parse(c.String()); err != nil || again != c || c.String() != format.Clean(c.String()) {
				t.Fatalf("%s is read as %#v, %v", c, again, err)
			}
			columns = append(columns, c.Name)
			forShell = append(forShell, format.ShellQuote(c.String()))
		}
		for _, line := range []string{Line(tests), strings.Join(forShell, " ")} {
			if again, err := ParseLine(line, columns); err != nil || !slices.Equal(again, tests) {
				t.Fatalf("%s is read as %#v, %v", line, again, err)
			}
		}
	})
}

func TestLinesAreForgiving(t *testing.T) {
	for line, want := range map[string]string{
		"":                                     "[]",
		"amount > 50 region == EU":             "[amount>50 region=EU]",
		"merchant=gift cards amount<5":         "[merchant=gift cards amount<5]",
		"ts>2026-05-20 10:00 memo= a >1":       "[ts>2026-05-20 10:00 memo= a>1]",
		"region=EU sale price > 5":             "[region=EU sale price>5]",
		"sale price>5 and name=O'Brien b=it's": "[sale price>5 name=O'Brien b=it's]",
		`memo = "a=b c" 'x>1' "odd=name"~z`:    `[memo=a=b c x>1 "odd=name"~z]`,
		"a=1 len(sale price) >= 3":             "[a=1 len(sale price)>=3]",
		"word=and n= and":                      "[word=and n=and]",
	} {
		if got, err := ParseLine(line, []string{"sale price"}); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s is read as %v, %v; want %s", line, got, err, want)
		}
	}
	for _, line := range []string{"region", "=EU", "> 5", "''"} {
		if got, err := ParseLine(line, nil); err == nil {
			t.Errorf("%s is read as %v", line, got)
		}
	}
}

func TestCompletion(t *testing.T) {
	values := map[string][]string{"region": {"EU", "NA", "Near East"}}
	for line, want := range map[string]string{
		"":                `region|"sale price"|price`,
		"PR":              `price|"sale price"`,
		"sale p":          `"sale price"`,
		"len(re":          "len(region",
		"region=":         `region=EU|region=NA|region="Near East"`,
		"a=1 region != n": `a=1 region!=NA|a=1 region!="Near East"`,
		"region=Near E":   `region="Near East"`,
		`region="Near E`:  `region="Near East"`,
		"region=EU reg":   "region=EU region",
		"price>5":         "",
	} {
		_, offers := Complete(line, []string{"region", "sale price", "price"}, func(c string) []string { return values[c] })
		var got []string
		for _, offer := range offers {
			got = append(got, offer.Line)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q is completed as %q, want %s", line, got, want)
		}
	}
}

func TestAnyTypingCanBeParsedAndCompleted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringOf(rapid.RuneFrom([]rune(`a  =<!~"'\(é`))).Draw(t, "line")
		Complete(line, []string{"a a"}, func(string) []string { return []string{"a"} })
		tests, err := ParseLine(line, []string{"a a"})
		if again, _ := ParseLine(Line(tests), nil); err == nil && !slices.Equal(again, tests) {
			t.Fatalf("%q is read as %#v, and then as %#v", line, tests, again)
		}
	})
}

func TestA32BitColumnComparesAtItsOwnPrecision(t *testing.T) {
	values := &model.Column{Len: 2, Numbers: []float64{float64(float32(0.7)), 0.5}, IsFloat32: true}
	column := Column{Read: func(model.ColumnKind) (*model.Column, error) { return values, nil }}
	for operator, want := range map[Operator][]bool{Equal: {true, false}, AtLeast: {true, false}, Less: {false, true}} {
		if got, err := (Condition{Name: "x", Operator: operator, Value: "0.7"}).Match(column); !slices.Equal(got, want) {
			t.Errorf("x%s0.7 keeps %v, %v", operator, got, err)
		}
	}
}

func TestThe32BitValuesOfAColumnAreOfferedWithoutExtraDigits(t *testing.T) {
	cells := &model.Column{Values: []string{"0.10000000149011612", "0.000019999999494757503", "3"}, IsFloat32: true}
	column := Column{Read: func(model.ColumnKind) (*model.Column, error) { return cells, nil }}
	if summary, err := column.Summarise(); !slices.Equal(summary.Values, []string{"0.1", "2e-05", "3"}) {
		t.Errorf("got %q, %v", summary.Values, err)
	}
}
