package words

import (
	"math"
	"strings"
	"testing"
)

func TestSpelling(t *testing.T) {
	for _, c := range [][2]string{
		{Ratio(5.0 / 6), "0.833"}, {Ratio(math.NaN()), "undefined"}, {Ratio(1), "1.000"}, {Ratio(0.9996), "0.9996"}, {Ratio(0.9999999), "0.99999"},
		{Ratio(0.0004), "0.00040"}, {Ratio(3e-7), "3.0e-07"}, {Signed(-0.25), "-0.250"}, {Signed(0), "+0.000"},
		{Count(1234567), "1,234,567"}, {Count(999), "999"}, {Count(50.319999), "50.32"}, {Count(8100000567.0), "8,100,000,567"},
		{Brief(9999), "9,999"}, {Brief(12345), "12.3k"}, {Brief(999999), "1.00M"}, {Counted(1, "class"), "1 class"}, {Counted(2, "class"), "2 classes"},
		{Exact(0.1 + 0.7), "0.8"}, {Exact(math.Inf(-1)), "-inf"}, {Exact(1e-11), "1e-11"}, {Score(0.123456), "0.1235"}, {Score(0.99999999), "0.9999999"},
		{Clean("a\x1b[2J\u009b\u202eb\n\xff"), "a�[2J��b �"}, {ASCII("x ≥ 1 · Ёж"), "x >= 1 | Ёж"},
		{Cut("日本語です", 6), "日本…"}, {Cut("Ёж", 2), "Ёж"}, {Abbreviate("порода номер 12", 9), "поро…р 12"}, {strings.Join(Wrap("one two three\nabcdefghij", 7), "/"), "one two/three/abcdefg/hij"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
