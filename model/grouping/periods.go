package grouping

import (
	"math"
	"time"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/where"
)

const (
	hour = 60 * 60
	day  = 24 * hour
	week = 7 * day
	// firstMonday is 1970-01-05.
	firstMonday = 4 * day
	// microseconds is how many there are in a second. Times are told apart to one of them.
	microseconds = 1e6
)

// Seconds is the greatest length of a period.
func Seconds(period model.Period) float64 {
	return map[model.Period]float64{model.Hour: hour, model.Day: day, model.Week: week, model.Month: 31 * day}[period]
}

// SuitablePeriod is the shortest period of which at most about a hundred span some times.
func SuitablePeriod(times []float64) model.Period {
	const mostPeriods = 100
	span := metrics.RangeOfNumbers(times)
	for _, period := range model.Periods {
		if span.High-span.Low <= mostPeriods*Seconds(period) {
			return period
		}
	}
	return model.Month
}

// ByPeriod groups times, in seconds since 1970, by a period or else by their values. Missing times come last.
func ByPeriod(times []float64, period model.Period) *model.Groups {
	startOf := startFinder(period)
	starts, of := indexKeys(len(times), func(row int) int64 {
		if math.IsNaN(times[row]) {
			return missing
		}
		return int64(math.Round(startOf(times[row]) * microseconds))
	})
	groups := &model.Groups{Of: of, IsOrdered: true, Timeline: &model.Timeline{Period: period}}
	for _, key := range starts {
		if key == missing {
			groups.Names = append(groups.Names, message.UnnamedGroup)
			continue
		}
		start := float64(key/microseconds) + float64(key%microseconds)/microseconds
		groups.Names = append(groups.Names, periodName(start, period))
		groups.Timeline.Starts = append(groups.Timeline.Starts, start)
	}
	return groups
}

// startFinder returns a function that gives the start of the period that a time is in.
func startFinder(period model.Period) func(seconds float64) float64 {
	switch period {
	case "":
		return func(seconds float64) float64 { return seconds }
	case model.Week:
		return func(seconds float64) float64 { return math.Floor((seconds-firstMonday)/week)*week + firstMonday }
	case model.Month:
		return func(seconds float64) float64 {
			return (math.Floor(seconds/day) - float64(timeAt(seconds).Day()-1)) * day
		}
	}
	length := Seconds(period)
	return func(seconds float64) float64 { return math.Floor(seconds/length) * length }
}

func timeAt(seconds float64) time.Time { return time.Unix(int64(math.Floor(seconds)), 0).UTC() }

func periodName(start float64, period model.Period) string {
	switch period {
	case model.Hour:
		return timeAt(start).Format("2006-01-02T15:04")
	case model.Month:
		return timeAt(start).Format("2006-01")
	}
	return where.FormatTime(start)
}
