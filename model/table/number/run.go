package number

import (
	"encoding/binary"
	"math"
)

// Span is where a cell lies in a buffer.
type Span struct{ From, To uint32 }

const (
	// windowBytes is how much is read of a buffer, up to the end of a cell.
	windowBytes = 32
	mostDigits  = 20 // after the mark
	exactDigits = 14 // with one more before the mark, these make a whole number that a float holds exactly
	// maxUpper bounds the number that all but the last eight digits make. It leaves 16 of a float's 53 bits.
	maxUpper = 1 << 37
)

// fraction holds what is needed to read one count of digits after the mark.
type fraction struct {
	// The masks keep the bytes that are such digits: of the last eight, the eight before, and four more.
	lastMask, middleMask uint64
	firstMask            uint32
	isExact              bool
	// lead is what the digit before the mark is worth, in units of the last digit if the
	// number is exact, and otherwise in units of the ninth from the end.
	lead uint64
	// scale is ten to the power of the count if the number is exact, and otherwise its reciprocal.
	scale float64
	// The unit of the ninth digit from the end is the sum of these, and the first has only 16 bits.
	upperUnit, upperRest float64
	_                    uint64 // makes the size a power of two
}

var fractions = func() (table [windowBytes]fraction) {
	for digits := range mostDigits + 1 {
		f := &table[digits]
		var masks [windowBytes]byte
		for at := windowBytes - digits; at < windowBytes; at++ {
			masks[at] = 0xff
		}
		f.firstMask = binary.LittleEndian.Uint32(masks[12:])
		f.middleMask = binary.LittleEndian.Uint64(masks[16:])
		f.lastMask = binary.LittleEndian.Uint64(masks[24:])
		if digits <= exactDigits {
			f.isExact = true
			f.scale = math.Pow10(digits)
			f.lead = uint64(f.scale)
			continue
		}
		power := math.Pow10(digits - 8)
		f.lead = uint64(power)
		f.scale = math.Pow10(-digits)
		f.upperUnit = math.Float64frombits(math.Float64bits(1/power) &^ (maxUpper - 1))
		f.upperRest = math.FMA(-f.upperUnit, power, 1) / power
	}
	return table
}()

var signs = [2]float64{1, -1}

// ParseRun reads cells as [Parse] does for as long as they have the shape of
// most scores: perhaps a minus, one digit, the mark of the given form, and up
// to 20 digits. Cell i lies at spans[i*stride]. It returns their count.
//
//nolint:gocognit // Its parts are too large to be inlined as functions.
func ParseRun(values []float64, data []byte, spans []Span, stride int, form Form) int {
	start := '0' | uint16(markOf(form))<<8
	// Probabilities start with 0 and the mark, so their sign and first digit need no reading. That shortcut
	// ends at the first cell that starts otherwise, since among logits its branch would often be mispredicted.
	const noStart = 1 << 16
	usualStart := uint32(start)
	at := 0
	for i := range values {
		to, length := uint(spans[at].To), uint(spans[at].To-spans[at].From)
		at += stride
		if to < windowBytes || to >= uint(len(data)) || length-3 >= mostDigits {
			return i
		}
		window := (*[windowBytes + 1]byte)(data[to-windowBytes : to+1])
		from := -length % windowBytes // the remainders only save checking the bounds
		f := &fractions[(length-2)%windowBytes]
		var upper uint64
		sign := 1.0
		if uint32(window[from])|uint32(window[from+1])<<8 != usualStart {
			usualStart = noStart
			var minus uint
			if window[from] == '-' {
				minus = 1
			}
			from = (from + minus) % windowBytes
			lead := (uint16(window[from]) | uint16(window[from+1])<<8) ^ start // above 9 unless a digit and the mark
			digits := length - minus - 2
			mayBeThousands := digits == 3 && lead != 0 && start>>8 == ','
			if lead > 9 || digits-1 >= mostDigits || mayBeThousands {
				return i
			}
			f = &fractions[digits%windowBytes]
			upper, sign = uint64(lead)*f.lead, signs[minus]
		}
		middle := (binary.LittleEndian.Uint64(window[16:]) ^ zeros) & f.middleMask
		last := (binary.LittleEndian.Uint64(window[24:]) ^ zeros) & f.lastMask
		if (middle|last|(middle+pastNine)|(last+pastNine))&highBits != 0 {
			return i
		}
		middle, last = valueOf(middle), valueOf(last)
		if f.isExact { // so the division rounds correctly
			values[i] = float64(int64(upper+middle*1e8+last)) / f.scale * sign
			continue
		}
		first := (binary.LittleEndian.Uint32(window[12:]) ^ zeros>>32) & f.firstMask
		if (first|(first+pastNine>>32))&(highBits>>32) != 0 {
			return i
		}
		upper += uint64((first*(10<<8+1)>>8&0x00ff00ff)*(100<<16+1)>>16)*1e8 + middle
		value, isCertain := f.nearest(float64(int64(upper)), float64(int64(last)))
		if upper/maxUpper != 0 || !isCertain {
			return i
		}
		values[i] = value * sign
	}
	return len(values)
}

// nearest rounds the number whose last eight digits make one whole number, and whose others make another.
// The bulk of it is exact. The rounding is certain unless the error in the small remainder could change it.
func (f *fraction) nearest(upper, last float64) (value float64, isCertain bool) {
	const maxError = 0x1p-50
	bulk := upper * f.upperUnit
	remainder := upper*f.upperRest + last*f.scale
	value = bulk + remainder*(1-maxError)
	return value, value >= bulk+remainder*(1+maxError)
}

// ParseNumerals reads cells for as long as they are whole numbers below a limit, without sign or
// leading zeros, so that no two texts give one number. Cell i lies at spans[i*stride]. It returns their count.
func ParseNumerals(values []uint32, data []byte, spans []Span, stride int, limit uint64) int {
	for i := range values {
		span := spans[i*stride]
		from, length := uint(span.From), uint(span.To-span.From)
		if length-1 >= 8 || from+8 > uint(len(data)) {
			return i
		}
		word := binary.LittleEndian.Uint64(data[from:from+8]) ^ zeros
		digits := word << ((64 - 8*length) % 64)
		value := valueOf(digits)
		if !areDigits(digits) || value >= limit || byte(word) == 0 && length > 1 {
			return i
		}
		values[i] = uint32(value)
	}
	return len(values)
}
