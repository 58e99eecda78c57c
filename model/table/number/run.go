package number

import (
	"encoding/binary"
	"math"
)

// Span is where a cell lies in a buffer.
type Span struct{ From, To uint32 }

// A run's cells are read in words that end where the cell does.
const (
	shortDigits = 8  // fill one word
	longDigits  = 24 // fill three
)

// fractions holds what is needed to read each count of digits after the mark.
var fractions = func() (table [longDigits + 1]struct {
	masks  [3]uint64 // of the bytes that are such digits, in the cell's last three words
	scale  float64   // ten to the power of the count
	one    uint64    // the same, if a digit before the mark fits in the mantissa too
	excess uint64    // all ones if it does not
}) {
	for digits := range table {
		f := &table[digits]
		for at := longDigits - digits; at < longDigits; at++ {
			f.masks[at/8] |= 0xff << (at % 8 * 8)
		}
		f.scale = math.Pow10(digits)
		if digits < maxDigits {
			f.one = uint64(f.scale)
		} else {
			f.excess = math.MaxUint64
		}
	}
	return table
}()

// ParseRun reads cells as [Parse] does for as long as they have the shape of
// most scores: perhaps a minus, one digit, the mark of the given form, and up
// to 24 digits. Cell i lies at spans[i*stride]. It returns their count.
func ParseRun(values []float64, data []byte, spans []Span, stride int, form Form) int {
	start := '0' | uint64(markOf(form))<<8
	at := 0
	for i := range values {
		from, to := uint(spans[at].From), uint(spans[at].To)
		at += stride
		if to < longDigits || from+3 > to || to >= uint(len(data)) {
			return i
		}
		head := uint64(binary.LittleEndian.Uint32(data[from : from+4]))
		var sign uint64
		if byte(head) == '-' {
			sign = 1
		}
		lead := head>>(sign*8)&0xffff ^ start // above 9 unless it is a digit before the mark
		digits := uint64(to-from) - sign - 2
		if lead > 9 || digits > longDigits {
			return i
		}
		end := (*[longDigits]byte)(data[to-longDigits : to])
		f := &fractions[digits]
		last := (binary.LittleEndian.Uint64(end[16:]) ^ zeros) & f.masks[2]
		if digits <= shortDigits { // both numbers are exact, so the division rounds correctly
			if !areDigits(last) || form == Comma && digits == 3 && lead != 0 {
				return i
			}
			magnitude := math.Float64bits(float64(int64(lead*f.one+valueOf(last))) / f.scale)
			values[i] = math.Float64frombits(magnitude | sign<<63)
			continue
		}
		// Only three digits of the first word fit in the mantissa.
		first := (binary.LittleEndian.Uint64(end[:]) ^ zeros) & f.masks[0]
		middle := (binary.LittleEndian.Uint64(end[8:]) ^ zeros) & f.masks[1]
		others := (first | middle | last | (first + pastNine) | (middle + pastNine) | (last + pastNine)) & highBits
		if others|first<<24|lead&f.excess != 0 {
			return i
		}
		hundreds := (uint32(first>>32) * (10<<8 + 1) >> 8 & 0x00ff00ff) * (100<<16 + 1) >> 16
		mantissa := lead*f.one + (uint64(hundreds)*1e8+valueOf(middle))*1e8 + valueOf(last)
		var magnitude uint64
		if mantissa != 0 {
			rounded, ok := round(multiply(mantissa, -int(digits)))
			if !ok {
				return i
			}
			magnitude = rounded
		}
		values[i] = math.Float64frombits(magnitude | sign<<63)
	}
	return len(values)
}
