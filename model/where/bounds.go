package where

import (
	"math"
	"strconv"
	"time"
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
	middle := low/2 + high/2
	for unit := range 6 {
		for _, near := range []float64{middle, high} {
			t := time.Unix(int64(math.Floor(near)), 0).UTC()
			parts := []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second()}
			copy(parts[unit+1:], []int{1, 1, 0, 0, 0}[unit:])
			start := time.Date(parts[0], time.Month(parts[1]), parts[2], parts[3], parts[4], parts[5], 0, time.UTC)
			if round := float64(start.Unix()); round > low {
				return round
			}
		}
	}
	return high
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
