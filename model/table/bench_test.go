package table

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const benchmarkRows = 500_000

func syntheticRows(header, row string) string {
	var text strings.Builder
	text.WriteString(header)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range benchmarkRows {
		fmt.Fprintf(&text, row, i, random.IntN(10)/9, 0.001+random.Float64())
	}
	return text.String()
}

func BenchmarkRead(b *testing.B) {
	const header = "id,label,score\n"
	for _, test := range []struct{ name, header, row string }{
		{"csv", header, "%d,%d,%v\n"},
		{"rounded", header, "%d,%d,%.3f\n"},
		{"words", header, "%d,class%d,%v\r\n"},
		{"quoted", header, "\"%d\",\"%d\",\"%v\"\n"},
		{"newlines", header, "\"row\n\"\"%d\"\"\",%d,%v\n"},
		{"savetxt", "", "%d  %d.000000000000000000e+00  %.18e\n"},
		{"jsonl", "", `{"id":%d,"label":%d,"score":%v}` + "\n"},
	} {
		b.Run(test.name, func(b *testing.B) {
			source := fileOf(b, syntheticRows(test.header, test.row))
			for b.Loop() {
				mustRead(b, mustOpen(b, source, Options{}), asCategories(1), asNumbers(2))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*benchmarkRows), "ns/row")
		})
	}
}

func BenchmarkScan(b *testing.B) {
	opened := mustOpen(b, fileOf(b, syntheticRows("id,label,score\n", "%d,%d,%v\n")), Options{})
	mustRead(b, opened, asCategories(1))
	b.ReportAllocs()
	for b.Loop() {
		expect(b, "the error", opened.Scan(b.Context(), func(int, int, [][]byte) error { return nil }), nil)
	}
}
