// Package answer reads a number that a student has typed, and judges it against the right value.
//
// Whole numbers and fractions are exact. A decimal stands for every value that it could have been rounded or
// cut from, and arithmetic on decimals carries that range through to its result.
package answer

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/model/message"
)

// MaxLength is the most characters that an answer may have.
const MaxLength = 120

// Number is a typed answer. The zero value matches nothing.
type Number struct {
	// There are two readings where a comma may mark either the decimals or the thousands, as in 1,200.
	readings []reading
}

var thousands = regexp.MustCompile(`(^|[^\d.,])[1-9]\d{0,2}(,\d{3})+($|[^\d,])`)

// Parse reads a whole number, a fraction, a decimal with a point or a comma, a percentage, or arithmetic on
// those, such as (1+1/2)/2. Its errors are sentences for a student.
func Parse(text string) (Number, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return Number{}, message.ErrNoAnswer
	case len(text) > MaxLength:
		return Number{}, message.ErrLongAnswer
	}
	var number Number
	if thousands.MatchString(text) {
		grouped, err := read(strings.ReplaceAll(text, ",", ""))
		if err == nil {
			number.readings = append(number.readings, grouped)
		}
	}
	plain, err := read(text)
	if err == nil {
		number.readings = append(number.readings, plain)
	}
	if len(number.readings) == 0 {
		return Number{}, err
	}
	return number, nil
}

// Value is the number as it was typed, with its arithmetic done.
func (n Number) Value() float64 {
	if len(n.readings) == 0 {
		return math.NaN()
	}
	return n.readings[0].value
}

// MatchesStrictly reports whether the answer is the value, or the value rounded or cut to the digits typed, of
// which there must be two or more. So 0.67 and 0.666 match 2/3, and 0.7 and 67/100 do not.
func (n Number) MatchesStrictly(value float64) bool {
	return slices.ContainsFunc(n.readings, func(r reading) bool { return r.fine.contains(value) && r.isNear(value) })
}

// Matches is [Number.MatchesStrictly], but allows for a mean that was worked from decimals rounded to two or
// three digits: 0.807 matches the mean of 1, 2/3 and 3/4, which is 0.8056.
func (n Number) Matches(value float64) bool {
	return n.MatchesStrictly(value) || slices.ContainsFunc(n.readings, func(r reading) bool {
		return r.lastPlace > 0 && math.Abs(r.value-value) <= r.lastPlace/2+roundingAllowance(value)
	})
}

// IsRoundingOf reports whether the answer is the value, to within half of its own last digit.
// Arithmetic is held to three decimals.
func (n Number) IsRoundingOf(value float64) bool {
	return slices.ContainsFunc(n.readings, func(r reading) bool {
		return math.Abs(r.value-value) <= cmp.Or(r.lastPlace, 0.001)/2+epsilon
	})
}

// IsRoughly reports whether the answer does not match only because it has too few digits, as 0.7 has for 2/3.
func (n Number) IsRoughly(value float64) bool {
	isNear := slices.ContainsFunc(n.readings, func(r reading) bool { return r.coarse.contains(value) })
	return isNear && !n.Matches(value)
}

// Unclear says why an answer that does not match a share may be right all the same, and should
// be typed again at no cost. It is nil if the answer is plainly wrong.
func (n Number) Unclear(share float64) error {
	switch {
	case share > 0 && share <= 1 && n.Value() > 1 && math.Abs(n.Value()/100-share) < 0.01:
		return message.ErrNeedsPercentSign
	case n.IsRoughly(share):
		return message.ErrTooFewDigits
	}
	return nil
}

// Echo repeats a wrong answer. It works out one that has a sum, since brackets are easily forgotten.
func Echo(text string) string {
	text = strings.TrimSpace(text)
	if number, err := Parse(text); err == nil && strings.ContainsAny(text[1:], "+-") {
		return text + ", which is " + format.Exact(math.Round(number.Value()*1000)/1000)
	}
	return text
}

// roundingAllowance is how far rounding its terms to two digits is likely to move a mean of shares. A value
// that two digits give exactly needs none.
func roundingAllowance(value float64) float64 {
	const most, mostRelative = 0.004, 0.015
	hundredths := value * 100
	if value <= 0 || value >= 1 || math.Abs(hundredths-math.Round(hundredths)) < epsilon {
		return 0
	}
	return min(most, mostRelative*value)
}
