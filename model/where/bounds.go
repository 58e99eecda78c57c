package where

import (
	"math"
	"strconv"
	"time"

	"scorelens/model/format"
)

// RoundNumber returns the number with the fewest digits that is above low and at
// most high, and of those the nearest to their middle. A test for at least that
// number keeps high and leaves low out, even in a column of 32-bit numbers, where 0.7
// is stored as a little less.
func RoundNumber(low, high float64) float64 {
	if low < 0 && high >= 0 {
		return 0
	}
	middle := low/2 + high/2
	for digits := range 17 {
		for _, near := range []float64{middle, high} {
			round, _ := strconv.ParseFloat(strconv.FormatFloat(near, 'e', digits, 64), 64)
			if round > low && round <= high && float64(float32(round)) != low {
				return round
			}
		}
	}
	return high
}

// RoundTime is [RoundNumber] for seconds since 1970. It prefers the start of a
// year to that of a month, a day, an hour, a minute and a second.
func RoundTime(low, high float64) float64 {
	nearMiddle, nearHigh := periodStarts(low/2+high/2), periodStarts(high)
	for i := range nearMiddle {
		for _, start := range []time.Time{nearMiddle[i], nearHigh[i]} {
			if round := float64(start.Unix()); round > low {
				return round
			}
		}
	}
	return high
}

// periodStarts lists the starts of the year, month, day, hour, minute and second that a time is in.
func periodStarts(seconds float64) []time.Time {
	t := time.Unix(int64(math.Floor(seconds)), 0).UTC()
	day := t.Truncate(24 * time.Hour)
	return []time.Time{
		day.AddDate(0, 0, 1-t.YearDay()), day.AddDate(0, 0, 1-t.Day()), day,
		t.Truncate(time.Hour), t.Truncate(time.Minute), t,
	}
}

// FormatNumber writes a number with the fewest digits that a test of its column needs.
func FormatNumber(value float64, isFloat32 bool) string {
	if isFloat32 {
		return string(format.AppendShortest(nil, value, 32))
	}
	return format.Exact(value)
}

// FormatTime writes seconds since 1970 in ISO form, with no more parts than it needs after the date.
func FormatTime(seconds float64) string {
	whole := math.Floor(seconds)
	t := time.Unix(int64(whole), int64(math.Round((seconds-whole)*1e6))*1e3).UTC()
	switch {
	case math.Mod(seconds, 24*60*60) == 0:
		return t.Format(time.DateOnly)
	case math.Mod(seconds, 60) == 0:
		return t.Format("2006-01-02T15:04")
	}
	return t.Format("2006-01-02T15:04:05.999999")
}
