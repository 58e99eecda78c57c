package table

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestPlainTimesAgreeWithPackageTime(t *testing.T) {
	layouts := []string{
		time.DateOnly, time.DateTime, time.RFC3339, time.RFC3339Nano, "2006-01-02T15:04", "2006-01-02 15:04Z07:00",
	}
	rapid.Check(t, func(t *rapid.T) {
		moment := time.Unix(rapid.Int64Range(-62_167_000_000, 253_402_000_000).Draw(t, "seconds"),
			rapid.Int64Range(0, 999_999_999).Draw(t, "nanoseconds"))
		zone := time.FixedZone("", 1800*rapid.IntRange(-24, 28).Draw(t, "zone"))
		cell := []byte(moment.In(zone).Format(rapid.SampledFrom(layouts).Draw(t, "layout")))
		if _, isPlain := parsePlainTime(cell); !isPlain {
			t.Fatalf("%s takes the slow path", cell)
		}
		for at := range cell {
			for _, c := range append([]byte("0123469-:.TZ+ x"), cell[at]) {
				changed := string(cell[:at]) + string(c) + string(cell[at+1:])
				for _, text := range []string{changed, changed[:at+1]} {
					got, isPlain := parsePlainTime([]byte(text))
					if want, isTime := parseAnyTime(text); isPlain && (!isTime || got != want) {
						t.Fatalf("%q is %v, want %v (%v)", text, got, want, isTime)
					}
				}
			}
		}
	})
}

func FuzzTime(f *testing.F) {
	for _, cell := range []string{
		"2024-02-29", "2026-05-20 10:30", "1969-12-31T23:59:59.123456789Z", "2026-05-20T10:30:15-07:00",
		" 0001-01-01T00:00:00,5+0530",
	} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		got, isTime := ParseTime(cell)
		if want, isValid := parseAnyTime(cell); isTime != isValid || got != want {
			t.Fatalf("%q is %v (%v), but to package time it is %v (%v)", cell, got, isTime, want, isValid)
		}
		if !isTime {
			return
		}
		// A long fraction may round up to the next midnight.
		day, err := time.Parse(time.DateOnly, strings.TrimSpace(cell)[:len(time.DateOnly)])
		if clock := got - float64(day.Unix()); err != nil || clock < 0 || clock > 24*60*60 {
			t.Fatalf("%q is %v, which is not on the day that it shows", cell, got)
		}
	})
}

func TestPlainTimesKnowTheLeapYears(t *testing.T) {
	for cell, want := range map[string]bool{
		"2000-02-29": true, "1900-02-29": false, "2024-02-29": true, "2026-02-29": false, "2026-12-31": true,
	} {
		if _, isPlain := parsePlainTime([]byte(cell)); isPlain != want {
			t.Errorf("%s is a date: %v", cell, isPlain)
		}
	}
}

func BenchmarkPlainTime(b *testing.B) {
	cell := []byte("2026-05-20 10:30:15")
	for b.Loop() {
		parsePlainTime(cell)
	}
}
