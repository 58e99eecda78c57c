package plot

import (
	"math"
	"strconv"
	"strings"

	"scorelens/model/format"
)

// Tick is a labelled value on an axis.
type Tick struct {
	Value float64
	Label string // in ASCII, with as many decimals as the step between ticks has
}

// ShortLabel is the label without trailing zeros in its fraction: 0.5 for 0.50.
func (t Tick) ShortLabel() string {
	digits, _, _ := strings.Cut(t.Label, "e")
	if !strings.Contains(digits, ".") {
		return t.Label
	}
	exponent := t.Label[len(digits):]
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + exponent
}

// Ticks returns, in ascending order, the multiples of the smallest round step
// that divides a finite axis into at most maxSteps parts. Their labels are
// distinct however narrow or wide the axis is. gonum's ticker does not promise
// that, and cannot be told how many ticks there is room for.
func (a Axis) Ticks(maxSteps int) []Tick {
	if a.IsLog {
		return a.logTicks(max(maxSteps, 1))
	}
	magnitude := max(-a.Min, a.Max)
	// Dividing first keeps the length of a huge axis finite.
	parts := float64(max(maxSteps, 1))
	minStep := a.Max/parts - a.Min/parts
	// The limits keep the step within the precision and the range of a float64.
	step, lastDigit := roundStep(min(max(minStep, magnitude*1e-15, 1e-300), 1e308))

	var ticks []Tick
	for i := int64(math.Ceil(a.Min/step - stepTolerance)); float64(i) <= a.Max/step+stepTolerance; i++ {
		value := float64(i) * step
		label := format.Thousands(strconv.FormatFloat(value, 'f', max(0, -lastDigit), 64))
		if magnitude >= 1e7 || magnitude < 1e-4 {
			label = scientific(value, lastDigit)
		}
		ticks = append(ticks, Tick{value, label})
	}
	return ticks
}

// logTicks returns the finest of these that gives at most maxSteps+1 ticks: 1, 2
// and 5 times each power of ten; 1 and 3 times; each power; every second one; and so on.
func (a Axis) logTicks(maxSteps int) []Tick {
	ticks := a.ticksAtPowers(1, 1, 2, 5)
	if len(ticks) > maxSteps+1 {
		ticks = a.ticksAtPowers(1, 1, 3)
	}
	for stride := 1; len(ticks) > maxSteps+1; stride++ {
		ticks = a.ticksAtPowers(stride, 1)
	}
	return ticks
}

// ticksAtPowers has a tick at some multiples of every nth power of ten.
func (a Axis) ticksAtPowers(n int, multiples ...float64) []Tick {
	const smallestDecimal = 0.005 // an axis that goes down to it has all its fractions in one notation
	const tooSmallForPercent = 5e-5
	var ticks []Tick
	for power := int(math.Floor(math.Log10(a.Min))); math.Pow10(power) <= a.Max; power++ {
		for _, multiple := range multiples {
			value := multiple * math.Pow10(power)
			label := strconv.FormatFloat(value, 'f', max(0, -power), 64)
			switch {
			case a.Min > smallestDecimal:
			case a.IsRate && a.Min > tooSmallForPercent:
				label = strconv.FormatFloat(100*value, 'f', max(0, -power-2), 64) + "%"
			case power < 0:
				label = scientific(value, power)
			}
			if power%n == 0 && a.Min <= value && value <= a.Max {
				ticks = append(ticks, Tick{value, label})
			}
		}
	}
	return ticks
}

// stepTolerance is the share of a step that is put down to rounding error.
const stepTolerance = 1e-9

// roundStep rounds a step up to 1, 2 or 5 times a power of ten, or to 0.25, which
// suits rates. It also returns the power of ten of the step's last digit.
func roundStep(minStep float64) (step float64, lastDigit int) {
	minStep *= 1 - stepTolerance
	if minStep > 0.2 && minStep <= 0.25 {
		return 0.25, -2
	}
	power := int(math.Floor(math.Log10(minStep)))
	for _, multiple := range []float64{1, 2, 5} {
		if step := multiple * math.Pow10(power); step >= minStep {
			return step, power
		}
	}
	return math.Pow10(power + 1), power + 1
}

// scientific formats a number as 1.5e9, down to the digit for 10^lastDigit.
func scientific(value float64, lastDigit int) string {
	if value == 0 {
		return "0"
	}
	// The exponent is read from the text because a logarithm is inexact near a power of ten.
	_, exponentText, _ := strings.Cut(strconv.FormatFloat(value, 'e', 14, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	digits, _, _ := strings.Cut(strconv.FormatFloat(value, 'e', max(0, exponent-lastDigit), 64), "e")
	return digits + "e" + strconv.Itoa(exponent)
}
