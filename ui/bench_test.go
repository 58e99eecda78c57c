package ui

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/ui/theme"
)

// timeArrows times an arrow key with the jobs that it starts, and reports
// apart from them the time to the key's own frame, which is all that a user waits for.
func (u *user) timeArrows(b *testing.B) {
	var waited time.Duration
	for press := 0; b.Loop(); press++ {
		began := time.Now()
		command := u.update(keyNamed([]string{"left", "right"}[press/20%2]))
		waited += time.Since(began)
		u.run(command)
	}
	b.ReportMetric(float64(waited.Nanoseconds())/float64(b.N), "ns/frame")
}

// BenchmarkFrameOfRun is [BenchmarkFrame] on a synthetic run of 200,000 queries.
func BenchmarkFrameOfRun(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	csv := []byte("query,label,score\n")
	for row := range 200_000 * 25 {
		csv = fmt.Appendf(csv, "q%d,%d,%.4f\n", row/25, random.IntN(5)/4, random.Float64())
	}
	u := start(b, Options{
		Inputs:      []load.Input{{Name: "run.csv", Stream: bytes.NewReader(csv)}},
		LoadOptions: load.Options{Query: "query"},
		Theme:       theme.New(termenv.TrueColor, false),
	}).resize(200, 60)
	b.Run("Cut-off", u.sees("1 Cut-off").timeArrows)
	b.Run("Queries", u.keys("2").timeArrows)
}

// BenchmarkFrameOfSlices is [BenchmarkFrame] on the Slices tab of the churn sample.
func BenchmarkFrameOfSlices(b *testing.B) {
	options := Options{Inputs: sample("churn"), Theme: theme.New(termenv.TrueColor, false)}
	start(b, options).resize(200, 60).keys("6").timeArrows(b)
}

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
		b.Run(name, u.timeArrows)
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

// BenchmarkFrameOfLesson is [BenchmarkFrame] in a lesson, with its text and two plots.
func BenchmarkFrameOfLesson(b *testing.B) {
	options := onLesson("roc", 4)()
	options.Theme = theme.New(termenv.TrueColor, false)
	start(b, options).resize(200, 60).timeArrows(b)
}
