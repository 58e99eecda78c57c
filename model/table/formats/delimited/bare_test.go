package delimited

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"scorelens/model/table/records"
	"scorelens/model/table/seq"
)

// randomLines returns rows of the first few cells, with up to two pieces of other text put in anywhere.
func randomLines(random *rand.Rand, cells []string, delimiter byte, width int) string {
	cells = cells[:2+random.IntN(len(cells)-1)]
	oddities := []string{
		"\n", "\r", "\r\n", "\"", "#", " ", "\t", ",", "\x00", "\x0b", "\n,,\n", "\n#", "+", ",,,,,", "\xff",
	}
	lineEnd := []string{"\n", "\r\n"}[random.IntN(2)]
	var lines strings.Builder
	for range 1 << random.IntN(12) {
		lines.WriteString(cells[random.IntN(2)])
		for range width - 1 {
			lines.WriteByte(delimiter)
			lines.WriteString(cells[random.IntN(len(cells))])
		}
		lines.WriteString(lineEnd)
	}
	text := lines.String()
	for range random.IntN(3) {
		at := random.IntN(len(text))
		text = text[:at] + oddities[random.IntN(len(oddities))] + text[at:]
	}
	return text
}

func TestBareLinesAreSplitAsByTheSlowPath(t *testing.T) {
	checkFastPath(t, Dialect.splitBare, []string{"0", "-1.5", "0.12345678901234567", "caf\xc3\xa9\x8a\xac", "a b ", ""})
}

func TestQuotedCellsAreSplitAsByTheSlowPath(t *testing.T) {
	split := func(d Dialect, b *records.Block, keep records.Selection) {
		b.AddRows(b.Size, keep.Count) // which leaves room for them all
		b.DropRows(b.Size, keep.Count)
		for d.splitPlain(b, keep); b.End < b.Limit && d.splitOne(b, keep, new(record)); {
			d.splitPlain(b, keep)
		}
	}
	checkFastPath(t, split, []string{"0", `"a,b"`, `"""a"" b"`, "\"a\nb\r\nc\"", `""`, "\"\n\"", `"a\"b"`, "\"a\r\r\nb\""})
}

func checkFastPath(t *testing.T, split func(Dialect, *records.Block, records.Selection), cells []string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var taken, all int
	for range 3000 {
		dialect := Dialect{Delimiter: ", \t;"[random.IntN(4)]}
		width := 1 + random.IntN(9)
		text := randomLines(random, cells, dialect.Delimiter, width)
		keep := records.Select(width, slices.DeleteFunc(seq.Indexes(width), func(int) bool { return random.IntN(3) == 0 }))
		var fast, slow records.Block
		fast.Reset([]byte(text), true)
		slow.Reset([]byte(text), true)
		split(dialect, &fast, keep)
		for slow.End < fast.End {
			if !dialect.splitOne(&slow, keep, new(record)) {
				t.Fatalf("only the fast path takes %q", text[slow.End:fast.End])
			}
		}
		if slow.End != fast.End || slow.Lines != fast.Lines || slow.Rows() != fast.Rows() {
			t.Fatalf("the paths find different rows in %q", text)
		}
		for slot := 0; slot < keep.Count && fast.Rows() > 0; slot++ {
			got, want := fast.Column(slot, keep.Count), slow.Column(slot, keep.Count)
			for row := range got.Rows {
				if string(got.At(row)) != string(want.At(row)) {
					t.Fatalf("row %d of %q: got %q, want %q", row, text, got.At(row), want.At(row))
				}
			}
		}
		taken, all = taken+fast.End, all+len(text)
	}
	if taken < all/3 {
		t.Errorf("the fast path took only %d bytes of %d", taken, all)
	}
}

func TestFailingToFindSimpleCellsLeavesNoTrace(t *testing.T) {
	var s stretch
	for longCells := range 200 {
		s.text = []byte(strings.Repeat("1234567,", longCells) + strings.Repeat("1,,,,,,\n", 3000))
		if s.findSimpleCells() != -1 {
			t.Fatal("text with many empty cells passes for simple")
		}
		s.findCells(',')
		if s.start(0) != 0 {
			t.Fatalf("after %d long cells, the first starts at %d", longCells, s.start(0))
		}
	}
}
