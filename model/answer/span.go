package answer

import "math"

// epsilon absorbs the error of floating-point arithmetic.
const epsilon = 1e-9

// span is the values from low to high.
type span struct{ low, high float64 }

func (s span) contains(value float64) bool {
	margin := epsilon * max(1, math.Abs(s.high))
	return value >= s.low-margin && value <= s.high+margin
}

func (s span) isFinite() bool { return s.low > math.Inf(-1) && s.high < math.Inf(1) }

// combine gives every result of an operation on a value from each span. A divisor's span must not hold 0.
func (s span) combine(other span, operate func(a, b float64) float64) span {
	a, b := operate(s.low, other.low), operate(s.low, other.high)
	c, d := operate(s.high, other.low), operate(s.high, other.high)
	return span{min(a, b, c, d), max(a, b, c, d)}
}

// reading is a value with the values that it may stand for.
type reading struct {
	value  float64
	fine   span // takes a decimal of one digit to be exact
	coarse span // takes it to be rounded too
	// lastPlace is the worth of the last digit of a lone decimal of two digits or more, and otherwise 0.
	lastPlace float64
}

// isNear keeps a difference of decimals, whose span may be very wide, from standing for anything at all.
func (r reading) isNear(value float64) bool {
	const mostRelative, most = 0.15, 0.02
	return math.Abs(r.value-value) <= max(mostRelative*math.Abs(value), most)
}

func exactly(value float64) reading {
	return reading{value: value, fine: span{value, value}, coarse: span{value, value}}
}

// rounded is a decimal with some significant digits, the last of which is worth lastPlace.
func rounded(value, lastPlace float64, digits int) reading {
	result := exactly(value)
	if digits == 0 {
		return result
	}
	// Cutting 0.75 does not give 0.74, so the span stops just short of the next decimal.
	result.coarse = span{value - lastPlace/2, value + lastPlace*0.999}
	if digits >= 2 {
		result.fine = result.coarse
		result.lastPlace = lastPlace
	}
	return result
}

var operations = map[byte]func(a, b float64) float64{
	'+': func(a, b float64) float64 { return a + b },
	'-': func(a, b float64) float64 { return a - b },
	'*': func(a, b float64) float64 { return a * b },
	'/': func(a, b float64) float64 { return a / b },
}

func (r reading) combine(sign byte, other reading) reading {
	operate := operations[sign]
	return reading{
		value:  operate(r.value, other.value),
		fine:   r.fine.combine(other.fine, operate),
		coarse: r.coarse.combine(other.coarse, operate),
	}
}
