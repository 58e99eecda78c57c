package number

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestForms(t *testing.T) {
	nan := math.NaN()
	for _, test := range []struct {
		cell  string
		mark  byte
		value float64
		form  Form
	}{
		{"7", 0, 7, Neutral}, {"+.5", 0, 0.5, Point}, {"5.", 0, 5, Point}, {"−0.5", 0, -0.5, Point},
		{"1E-3", 0, 0.001, Neutral}, {"1e999", 0, math.Inf(1), Neutral}, {"-Infinity", 0, math.Inf(-1), Neutral},
		{"16.7%", 0, 0.167, Point}, {"16,7\u00a0%", 0, 0.167, Comma}, {"1e1%", 0, 0.1, Neutral},
		{"0,125", 0, 0.125, Comma}, {"1,25", 0, 1.25, Comma}, {"1234,567", 0, 1234.567, Comma},
		{"1,104e-3", 0, 1.104e-3, Comma},
		{"1,104", 0, 1.104, Ambiguous}, {"+1,104", 0, 1.104, Ambiguous},
		{"1,104", '.', 1104, Point}, {"1,104", ',', 1.104, Comma},
		{"1,234.5", 0, 1234.5, Point}, {"1,234,567", 0, 1234567, Point}, {"1.234,5", 0, 1234.5, Comma},
		{"1.234", ',', 1234, Comma}, {"1 234,5", 0, 1234.5, Comma}, {"1'234.5", 0, 1234.5, Point},
		{"", 0, nan, Neutral}, {"n/a", 0, nan, Neutral}, {"NULL", 0, nan, Neutral}, {"?", 0, nan, Neutral},
		{"0.5", ',', nan, Invalid}, {"0,5", '.', nan, Invalid}, {"0,125", '.', nan, Invalid},
		{"0x1p-2", 0, nan, Invalid}, {"1_000", 0, nan, Invalid},
		{"1e1_0", 0, nan, Invalid}, {"1.2.3", 0, nan, Invalid},
		{"1,23,4", 0, nan, Invalid}, {"1,234 567.5", 0, nan, Invalid}, {"1 2", 0, nan, Invalid}, {"--1", 0, nan, Invalid},
		{"-", 0, nan, Invalid}, {".", 0, nan, Invalid}, {"%", 0, nan, Invalid}, {"1e", 0, nan, Invalid},
		{"(5)", 0, nan, Invalid},
	} {
		value, form := Parse([]byte(test.cell), test.mark)
		if form != test.form || cmp.Compare(value, test.value) != 0 {
			t.Errorf("Parse(%q, %q) = %v, form %d; want %v, form %d",
				test.cell, test.mark, value, form, test.value, test.form)
		}
	}
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func checkAgainstStrconv(t *testing.T, cell string) {
	t.Helper()
	want, _ := strconv.ParseFloat(cell, 64)
	for text, mark := range map[string]byte{cell: 0, strings.Replace(cell, ".", ",", 1) + " ": ','} {
		if got, _ := Parse([]byte(text), mark); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("Parse(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		value := math.Float64frombits(random.Uint64() >> 1 % (0x7fe << 52))
		checkAgainstStrconv(t, strconv.FormatFloat(value, 'e', random.IntN(22)-1, 64))
		value = random.NormFloat64() * math.Pow10(random.IntN(26)-8)
		checkAgainstStrconv(t, strconv.FormatFloat(value, 'f', random.IntN(22)-1, 64))
		halfway := new(big.Float).SetPrec(60).Add(big.NewFloat(value), big.NewFloat((math.Nextafter(value, 0)-value)/2))
		checkAgainstStrconv(t, halfway.Text('e', 18))
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"0.30000000000000004", "9007199254740993", "-1.670300000000000118e-01", "1e-320", "1,234.5%", "0x10",
		"2." + strings.Repeat("3", 900), "2" + strings.Repeat("0", 308) + "." + strings.Repeat("0", 500),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		checkRun(t, cell, Point)
		checkRun(t, cell, Comma)
		value, _ := Parse([]byte(cell), 0)
		isPlainAlphabet := strings.Trim(cell, "0123456789eE+-_xp") == ""
		if decimal.MatchString(cell) {
			checkAgainstStrconv(t, cell)
		} else if isPlainAlphabet && !math.IsNaN(value) {
			t.Fatalf("Parse(%q) = %v, but it is no number", cell, value)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, format := range map[string]func(float64) string{
		"shortest": func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) },
		"rounded":  func(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64) },
		"savetxt":  func(x float64) string { return strconv.FormatFloat(x, 'e', 18, 64) },
		"percent":  func(x float64) string { return strconv.FormatFloat(100*x, 'f', 2, 64) + "%" },
	} {
		cells := make([][]byte, 1<<16)
		for i := range cells {
			cells[i] = []byte(format(rand.Float64()))
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				Parse(cells[i&(1<<16-1)], 0)
			}
		})
	}
}

// checkRun compares ParseRun with Parse, and returns whether it took the cell.
func checkRun(t *testing.T, cell string, form Form) bool {
	t.Helper()
	var got [1]float64
	data := []byte(strings.Repeat("7", windowBytes) + cell + "7")
	if ParseRun(got[:], data, []Span{{windowBytes, uint32(windowBytes + len(cell))}}, 1, form) == 0 {
		return false
	}
	want, wantForm := Parse([]byte(cell), 0)
	if wantForm != form || math.Float64bits(got[0]) != math.Float64bits(want) {
		t.Fatalf("ParseRun(%q) = %v, want %v of form %d", cell, got[0], want, wantForm)
	}
	return true
}

func TestRunAgreesWithParse(t *testing.T) {
	const count = 100_000
	random := rand.New(rand.NewPCG(3, 4))
	taken := 0
	for range count {
		cell := strconv.FormatFloat(random.NormFloat64()*math.Pow10(-random.IntN(8)), 'f', random.IntN(23)-1, 64)
		checkRun(t, strings.Replace(cell, ".", ",", 1), Comma)
		if checkRun(t, cell, Point) {
			taken++
		}
		value := random.Float64() * math.Pow10(1-random.IntN(5))
		halfway := new(big.Float).SetPrec(60).Add(big.NewFloat(value), big.NewFloat((math.Nextafter(value, 0)-value)/2))
		checkRun(t, halfway.Text('f', 17+random.IntN(4)), Point)
	}
	if taken < count*3/4 {
		t.Errorf("the run parser took only %d of %d", taken, count)
	}
}

func BenchmarkParseRun(b *testing.B) {
	for name, format := range map[string]func(float64) string{
		"float64": func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) },
		"float32": func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 32) },
		"rounded": func(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) },
	} {
		data := make([]byte, windowBytes)
		spans := make([]Span, 1<<14)
		for i := range spans {
			from := len(data)
			data = append(data, format(rand.Float64())...)
			spans[i] = Span{uint32(from), uint32(len(data))}
		}
		data = append(data, 0)
		values := make([]float64, len(spans))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for i := 0; i < len(values); i++ {
					i += ParseRun(values[i:], data, spans[i:], 1, Point)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(values)), "ns/cell")
		})
	}
}

func TestNumeralsAreWrittenOnlyOneWay(t *testing.T) {
	const notTaken = -1
	for cell, want := range map[string]int{
		"0": 0, "7": 7, "10": 10, "999999": 999999, "1000000": notTaken, "123456789": notTaken, "": notTaken,
		"07": notTaken, "00": notTaken, "+7": notTaken, "-7": notTaken, "7.0": notTaken, "7 ": notTaken, "x7": notTaken,
	} {
		got := notTaken
		var value [1]uint32
		if ParseNumerals(value[:], []byte(cell+"99999999"), []Span{{0, uint32(len(cell))}}, 1, 1e6) == 1 {
			got = int(value[0])
		}
		if got != want {
			t.Errorf("%q gives %d, want %d", cell, got, want)
		}
	}
}
