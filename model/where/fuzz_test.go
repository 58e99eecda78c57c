package where

import (
	"slices"
	"strings"
	"testing"

	"scorelens/model/format"
)

func FuzzLine(f *testing.F) {
	for _, line := range []string{
		"amount > 50 region == EU", `memo = "a=b c" 'x>1' "odd=name"~z`, "len(sale price)>=3 and name!=O'Brien",
		`'name=O'\''Brien' ts<2026-05-20 10:00`, "a=\"\\u202e\"\tb= ",
	} {
		f.Add(line)
	}
	columns := []string{"sale price", "region", "a"}
	f.Fuzz(func(t *testing.T, line string) {
		Complete(line, columns, func(string) []string { return []string{"EU", "Near East"} })
		tests, err := ParseLine(line, columns)
		if err != nil {
			return
		}
		if len(tests) == 0 && strings.TrimSpace(line) != "" {
			t.Fatalf("%q is ignored", line)
		}
		if again, err := ParseLine(Line(tests), nil); err != nil || !slices.Equal(again, tests) {
			t.Fatalf("%q is read as %#v, and then as %#v, %v", line, tests, again, err)
		}
		for _, c := range tests {
			if again, err := Parse(c.String()); err != nil || again != c || c.String() != format.Clean(c.String()) {
				t.Fatalf("%#v is printed as %q, which is read as %#v, %v", c, c, again, err)
			}
		}
	})
}

// Reports print the bounds of ranges and periods, and users paste those into tests.
func FuzzPrintedTimesAreReadBack(f *testing.F) {
	for _, value := range []string{"2026", "2026-05", "2026-05-20", "1969-12-31 23:59:59.25", "2026-05-20T10:30+02:00"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		first, last, isValid := timeBounds(value)
		if !isValid {
			return
		}
		const precision = 1e-6
		again, _, isValid := timeBounds(FormatTime(first))
		if first > last || !isValid || again < first-precision || again > first+precision {
			t.Fatalf("%q runs from %v to %v, and its start is printed as %s", value, first, last, FormatTime(first))
		}
	})
}
