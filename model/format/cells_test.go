package format

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCellsRoundFractionsAndKeepCodes(t *testing.T) {
	for _, c := range []struct {
		cells, want string
		areNumbers  bool
	}{
		{"5.115646711e-06|0.123456789|0.5|", "5.116e-06|0.1235|0.5|", true},
		{"0.99999993217|NA", "0.9999999|NA", true},
		{"123456789012345|00123|12345e678", "123456789012345|00123|12345e678", true},
		{"1.10|51.507351", "1.10|51.507351", true},
		{"1712345678.123456|-1234.56789012", "1712345678.12|-1234.57", true},
		{"5,115646711e-06", "5,116e-06", true},
		{"1.23456789e-400|1.23456789e+400", "1.23456789e-400|1.23456789e+400", true},
		{"unknown|5.115646711e-06|123456789012345", "unknown|5.116e-06|…", false},
		{"[0.5, 5.115646711e-06]|user_123456789012|2026-05-20 12:30", "[0.5, …|user_123456…|2026-05-20 …", false},
	} {
		texts, areNumbers := Cells(strings.Split(c.cells, "|"), 12)
		if got := strings.Join(texts, "|"); got != c.want || areNumbers != c.areNumbers {
			t.Errorf("%s shows as %s, as numbers: %v", c.cells, got, areNumbers)
		}
	}
}

func TestNoNumberReadsAsAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float64Range(-1e300, 1e300).Draw(t, "value")
		cell := strconv.FormatFloat(value, rapid.SampledFrom([]byte("eg")).Draw(t, "form"), -1, 64)
		width := rapid.IntRange(1, 30).Draw(t, "width")
		if cut := Truncate(cell, width); cut != cell && cut != "…" {
			t.Errorf("%s is cut to %s", cell, cut)
		}
		texts, _ := Cells([]string{cell}, width)
		shown, err := strconv.ParseFloat(texts[0], 64)
		if err != nil || math.Abs(shown-value) > 1e-3*math.Abs(value) {
			t.Errorf("%s shows as %s", cell, texts[0])
		}
	})
}
