package ui

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/ui/theme"
)

// BenchmarkFrame times an arrow key and its frame at 200x60, on 10 million
// synthetic rows. The Rows tab's time includes reading its page again.
func BenchmarkFrame(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	csv := []byte("site,label,score,score_b\n")
	for range 10_000_000 {
		label := random.IntN(10) / 9
		csv = append(strconv.AppendInt(csv, random.Int64N(100_000), 10), ',', '0'+byte(label))
		for range 2 {
			score := 1 / (1 + math.Exp(2-1.8*float64(label)-random.NormFloat64()))
			csv = strconv.AppendFloat(append(csv, ','), score, 'f', 9, 64)
		}
		csv = append(csv, '\n')
	}
	u := start(b, Options{
		Inputs:      []load.Input{{Name: "large.csv", Stream: bytes.NewReader(csv)}},
		LoadOptions: load.Options{Groups: []string{"site"}},
		Theme:       theme.New(termenv.TrueColor, false),
	}).resize(200, 60)
	for i, name := range []string{"Threshold", "Ranks", "Rows", "Curves", "Groups", "Compare"} {
		u.keys(strconv.Itoa(i + 1)).sees(strconv.Itoa(i+1) + " " + name)
		b.Run(name, func(b *testing.B) {
			for press := 0; b.Loop(); press++ {
				u.keys([]string{"left", "right"}[press/20%2])
			}
		})
	}
	for name, key := range map[string]string{"Actions": ":", "Glossary": "i"} {
		u.keys("1 " + key).sees(name)
		b.Run(name, func(b *testing.B) {
			for press := 0; b.Loop(); press++ {
				u.keys([]string{"r", "backspace"}[press%2])
			}
		})
		u.keys("esc")
	}
}
