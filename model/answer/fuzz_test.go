package answer

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, text := range []string{"29/36", "(1 + 2/3 + 3/4)/3", "0,67", "1,200", "80.6%", "-(2*.5)", "1/(1-1)", "1e3"} {
		f.Add(text)
	}
	f.Add("(((((9^3)^3)^3)^3)^3)**3")
	shortSum := regexp.MustCompile(`^[-+*/() ]*(\d{1,3}[-+*/() ]+){0,4}\d{1,3}[) ]*$`)
	digits := regexp.MustCompile(`0*(\d+)`)
	f.Fuzz(func(t *testing.T, text string) {
		number, err := Parse(text)
		if err != nil {
			if number.Matches(0) {
				t.Fatalf("%q is refused, and yet matches", text)
			}
			return
		}
		value := number.Value()
		if math.IsInf(value, 0) || !number.MatchesStrictly(value) || number.IsRoughly(value) {
			t.Fatalf("%q does not match its own value, %v", text, value)
		}
		if !shortSum.MatchString(text) || strings.Contains(text, "**") { // Go has no powers
			return
		}
		// Go's constants are exact. The points make it divide as fractions do, and the spaces part the signs of 1--1.
		inGo := strings.ReplaceAll(digits.ReplaceAllString(text, "$1.0"), "-", " - ")
		exact, err := types.Eval(token.NewFileSet(), nil, token.NoPos, inGo)
		if err != nil {
			t.Fatalf("%q is %v, but Go says %v", text, value, err)
		}
		if want, _ := constant.Float64Val(exact.Value); !number.MatchesStrictly(want) {
			t.Fatalf("%q is %v, want %v", text, value, want)
		}
	})
}
