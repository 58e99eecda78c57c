package vector

import (
	"bytes"
	"fmt"
	"time"
)

// Times is dates or times. They show as ISO 8601 text, so they never pass for numbers.
type Times struct {
	Rows int
	// At returns a cell in UTC, and false for a null.
	At func(i int) (time.Time, bool)
}

// Len implements [Vector].
func (v Times) Len() int { return v.Rows }

// AppendText implements [Vector].
func (v Times) AppendText(text []byte, i int) []byte {
	if moment, isPresent := v.At(i); isPresent {
		return AppendTime(text, moment)
	}
	return text
}

// AppendTime appends a date, and its time of day unless that is midnight.
func AppendTime(text []byte, moment time.Time) []byte {
	start := len(text)
	text = moment.AppendFormat(text, time.RFC3339Nano) // several times quicker than any other layout
	clock := start + bytes.IndexByte(text[start:], 'T') + 1
	end := clock + bytes.IndexAny(text[clock:], "Z+-")
	if string(text[clock:end]) == "00:00:00" {
		return text[:clock-1]
	}
	text[clock-1] = ' '
	return text[:end]
}

// AppendClock appends a time of day or an elapsed time, as in 09:30:00 or 36:00:00.5.
func AppendClock(text []byte, elapsed time.Duration) []byte {
	if elapsed < 0 {
		text = append(text, '-')
	}
	text = fmt.Appendf(text, "%02d", elapsed.Abs()/time.Hour)
	return time.Time{}.Add(elapsed.Abs()).AppendFormat(text, ":04:05.999999999")
}

// TimeSince1970 returns the time that is a count of some unit, of a second or less, after the start of 1970.
func TimeSince1970(count int64, unit time.Duration) time.Time {
	perSecond := int64(time.Second / unit)
	return time.Unix(count/perSecond, count%perSecond*unit.Nanoseconds()).UTC()
}
