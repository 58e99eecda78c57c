package table

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"
)

// decodeValues returns a page's values, which hold no nulls, by their stored and logical type.
func decodeValues(logical format.LogicalTypeValue, data encoding.Values, count int) vector {
	switch data.Kind() {
	case encoding.Double:
		return floatVector(data.Double()[:count])
	case encoding.Float:
		return singleVector(data.Float()[:count])
	case encoding.Int32:
		if integer, ok := logical.(*format.IntType); ok && !integer.IsSigned {
			return intVector(convert[int64](nil, data.Uint32()[:count]))
		}
		return decodeIntegers(logical, convert[int64](nil, data.Int32()[:count]))
	case encoding.Int64:
		return decodeIntegers(logical, data.Int64()[:count])
	case encoding.Boolean:
		bits, picks := data.Boolean(), make([]int32, count)
		for i := range picks {
			picks[i] = int32(bits[i/8] >> (i % 8) & 1)
		}
		return &pickVector{booleans, picks}
	case encoding.Int96:
		const julianEpoch = 2440588
		stamps := data.Int96()[:count]
		return &spelledVector{count, func(text []byte, i int) []byte {
			return appendTime(text, time.Unix((int64(stamps[i][2])-julianEpoch)*86400, int64(stamps[i][1])<<32|int64(stamps[i][0])))
		}}
	case encoding.ByteArray:
		bytes, offsets := data.ByteArray()
		return decodeBytes(logical, bytes, count, func(i int) span { return span{From: offsets[i], To: offsets[i+1]} })
	case encoding.FixedLenByteArray:
		bytes, size := data.FixedLenByteArray()
		return decodeBytes(logical, bytes, count, func(i int) span { return spanOf(i*size, (i+1)*size) })
	}
	return &pickVector{booleans, slices.Repeat([]int32{-1}, count)} // the type that holds only nulls
}

func decodeIntegers(logical format.LogicalTypeValue, values []int64) vector {
	switch t := logical.(type) {
	case *format.IntType:
		if !t.IsSigned && slices.ContainsFunc(values, func(n int64) bool { return n < 0 }) {
			return unsignedVector(len(values), func(i int) uint64 { return uint64(values[i]) })
		}
	case *format.DecimalType:
		return decimalVector(t, len(values), func(text []byte, i int) []byte { return strconv.AppendInt(text, values[i], 10) })
	case *format.DateType:
		return &spelledVector{len(values), func(text []byte, i int) []byte {
			return time.Unix(values[i]*86400, 0).UTC().AppendFormat(text, time.DateOnly)
		}}
	case *format.TimestampType:
		unit := int64(t.Unit.Value.Duration())
		return &spelledVector{len(values), func(text []byte, i int) []byte {
			return appendTime(text, time.Unix(values[i]/(1e9/unit), values[i]%(1e9/unit)*unit))
		}}
	}
	return intVector(values)
}

func appendTime(text []byte, t time.Time) []byte {
	return t.UTC().AppendFormat(text, "2006-01-02 15:04:05.999999999")
}

func decodeBytes(logical format.LogicalTypeValue, data []byte, count int, placeOf func(int) span) vector {
	cells := &textVector{data, make([]span, count), 1, count}
	for i := range cells.spans {
		if cells.spans[i] = placeOf(i); cells.spans[i].From > cells.spans[i].To || int(cells.spans[i].To) > len(data) {
			panic("a value lies outside its page")
		}
	}
	switch t := logical.(type) {
	case *format.DecimalType:
		return decimalVector(t, count, func(text []byte, i int) []byte { return appendSigned(text, cells.at(i)) })
	case *format.Float16Type:
		values := make(floatVector, count)
		for i := range values {
			values[i] = widenHalf(binary.LittleEndian.Uint16(cells.at(i)))
		}
		return values
	case *format.UUIDType:
		return &spelledVector{count, func(text []byte, i int) []byte {
			if id := cells.at(i); len(id) == 16 {
				return fmt.Appendf(text, "%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
			}
			return hex.AppendEncode(text, cells.at(i))
		}}
	}
	for i, s := range cells.spans {
		cells.spans[i] = trimmed(data, int(s.From), int(s.To))
	}
	return cells
}

// appendSigned appends a big-endian number in two's complement.
func appendSigned(text, bytes []byte) []byte {
	if len(bytes) == 0 {
		return append(text, '0')
	}
	n := int64(int8(bytes[0]))
	for _, b := range bytes[1:] {
		if n<<8>>8 != n {
			wide := new(big.Int).SetBytes(bytes)
			if n < 0 {
				wide.Sub(wide, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
			}
			return wide.Append(text, 10)
		}
		n = n<<8 | int64(b)
	}
	return strconv.AppendInt(text, n, 10)
}

// decimalVector puts the point into unscaled digits, so that the text reads as the correctly rounded float.
func decimalVector(t *format.DecimalType, count int, appendUnscaled func(text []byte, i int) []byte) vector {
	scale := int(t.Scale)
	if scale < 0 || scale > 1000 {
		panic("a decimal's scale is out of range")
	}
	return &spelledVector{count, func(text []byte, i int) []byte {
		start := len(text)
		if text = appendUnscaled(text, i); scale == 0 {
			return text
		}
		for start += oneIf(text[start] == '-'); len(text)-start <= scale; {
			text = slices.Insert(text, start, '0')
		}
		return slices.Insert(text, len(text)-scale, '.')
	}}
}
