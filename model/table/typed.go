package table

import (
	"math"
	"strconv"
)

// floatVector is numbers, with NaN for nulls.
type floatVector []float64

func (v floatVector) len() int { return len(v) }

// appendText gives the shortest text that reads back as an equal number.
func (v floatVector) appendText(text []byte, i int) []byte {
	switch size := math.Abs(v[i]); {
	case math.IsNaN(size):
		return text
	case size == 0:
		return append(text, '0')
	case math.IsInf(v[i], 1):
		return append(text, "inf"...)
	case math.IsInf(v[i], -1):
		return append(text, "-inf"...)
	case size < 1e-5 || size >= 1e21:
		return strconv.AppendFloat(text, v[i], 'e', -1, 64)
	}
	return strconv.AppendFloat(text, v[i], 'f', -1, 64)
}

// singleVector is 32-bit numbers, which are read at their exact value.
type singleVector []float32

func (v singleVector) len() int { return len(v) }

func (v singleVector) appendText(text []byte, i int) []byte {
	return floatVector{float64(v[i])}.appendText(text, 0)
}

// intVector is whole numbers.
type intVector []int64

func (v intVector) len() int { return len(v) }

func (v intVector) appendText(text []byte, i int) []byte { return strconv.AppendInt(text, v[i], 10) }

// spelledVector is cells that are turned into text only when asked for.
type spelledVector struct {
	rows  int
	spell func(text []byte, i int) []byte
}

func (v *spelledVector) len() int { return v.rows }

func (v *spelledVector) appendText(text []byte, i int) []byte { return v.spell(text, i) }

func unsignedVector(rows int, at func(i int) uint64) vector {
	return &spelledVector{rows, func(text []byte, i int) []byte { return strconv.AppendUint(text, at(i), 10) }}
}

// pickVector is cells chosen from a dictionary. A negative pick is a null.
type pickVector struct {
	from  vector
	picks []int32
}

var booleans = &textVector{[]byte("falsetrue"), []span{spanOf(0, 5), spanOf(5, 9)}, 1, 2}

func (v *pickVector) len() int { return len(v.picks) }

func (v *pickVector) appendText(text []byte, i int) []byte {
	if v.picks[i] < 0 {
		return text
	}
	return v.from.appendText(text, int(v.picks[i]))
}

// listVector is lists: row i holds the elements from bounds[i] to bounds[i+1].
// A row without elements is a null.
type listVector struct {
	elements vector
	bounds   []int
}

func (v *listVector) len() int { return len(v.bounds) - 1 }

func (v *listVector) appendText(text []byte, i int) []byte {
	if v.bounds[i] == v.bounds[i+1] {
		return text
	}
	separator := "["
	for k := v.bounds[i]; k < v.bounds[i+1]; k++ {
		text, separator = append(text, separator...), ", "
		before := len(text)
		if text = v.elements.appendText(text, k); len(text) == before {
			text = append(text, "null"...)
		}
	}
	return append(text, ']')
}

// copyNumbers fills values from a vector that holds numbers, and reports whether it does.
func copyNumbers(values []float64, cells vector) bool {
	switch v := cells.(type) {
	case floatVector:
		copy(values, v)
	case singleVector:
		convert(values, v)
	case intVector:
		convert(values, v)
	case *pickVector:
		switch from := v.from.(type) {
		case floatVector:
			gather(values, from, v.picks)
		case singleVector:
			gather(values, from, v.picks)
		case intVector:
			gather(values, from, v.picks)
		default:
			return false
		}
	default:
		return false
	}
	return true
}

type numeric interface {
	int32 | uint32 | int64 | float32 | float64
}

func gather[T numeric](values []float64, from []T, picks []int32) {
	for i, pick := range picks {
		if pick < 0 {
			values[i] = math.NaN()
		} else {
			values[i] = float64(from[pick])
		}
	}
}

// convert returns the converted numbers, in room's memory if they fit.
func convert[To, From numeric](room []To, numbers []From) []To {
	room = resized(room, len(numbers))
	for i, n := range numbers {
		room[i] = To(n)
	}
	return room
}

// widenHalf returns the value of an IEEE 754 16-bit float.
func widenHalf(half uint16) float64 {
	exponent, fraction := int(half>>10&31), float64(half&1023)
	value := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		value = math.Inf(1)
	case exponent == 31:
		value = math.NaN()
	}
	return math.Copysign(value, float64(int16(half)))
}
