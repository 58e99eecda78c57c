package table

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/memory"
	"scorelens/model/message"
)

func TestColumnsThatDoNotFitAreRefused(t *testing.T) {
	var longTexts strings.Builder
	for row := range 3000 {
		fmt.Fprintf(&longTexts, "%d,a%d%s\n", row%2, row, strings.Repeat("x", 10_000))
	}
	for name, c := range map[string]struct {
		rows string
		kind model.ColumnKind
	}{
		"numbers":    {strings.Repeat("1,5\n", 4_000_000), model.Numbers},
		"texts":      {longTexts.String(), model.Texts},
		"categories": {longTexts.String(), model.Categories},
	} {
		t.Run(name, func(t *testing.T) {
			opened := mustOpen(t, fileOf(t, "label,other\n"+c.rows), Options{})
			request := model.ColumnRequest{Column: 1, Kind: c.kind}
			restore := memory.Allow(16 << 20)
			_, err := opened.Read(t.Context(), []model.ColumnRequest{request})
			restore()
			expectRefusal(t, err, "more memory", "--count")
			if rows := mustRead(t, opened, request)[0].Len; rows != strings.Count(c.rows, "\n") {
				t.Errorf("with enough memory, read %d rows", rows)
			}
		})
	}
}

// npyOf returns an array of one dimension.
func npyOf(descr string, rows int, items string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,), }\n", descr, rows)
	return "\x93NUMPY\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header + items
}

// inList is a pickle of a list, whose items the opcodes make. The list itself is memo 0.
func inList(opcodes string) string { return "\x80\x04]\x94(" + opcodes + "e." }

func TestPicklesAreReadWithinLimits(t *testing.T) {
	const rows = 1000
	longText := "X\x00\x00\x10\x00" + strings.Repeat("x", 1<<20) + "\x94"
	for name, c := range map[string]struct{ pickle, want string }{
		"a claim of 4 GB":      {inList("B\xff\xff\xff\xffabc"), "cut off"},
		"a claim of 40 GB":     {inList("\x8e\x00\x00\x00\x00\x0a\x00\x00\x00abc"), "cut off"},
		"a list within itself": {inList(strings.Repeat("h\x00", rows)), "Python objects"},
		"a huge binary number": {inList("\x8b\x00\x00\x10\x00" + strings.Repeat("x", 1<<20)), "Python objects"},
		"a huge decimal":       {inList("L" + strings.Repeat("7", 1<<20) + "L\n"), "Python objects"},
		"one text in each row": {inList(longText + strings.Repeat("h\x01", rows-1)), "more memory"},
		"endless objects":      {inList(strings.Repeat("]\x94", 4<<20)), "more memory"},
	} {
		t.Run(name, func(t *testing.T) {
			source := fileOf(t, npyOf("|O", rows, c.pickle))
			defer memory.Allow(64 << 20)()
			_, err := Open(t.Context(), source, Options{}, nil)
			expectRefusal(t, err, "input", c.want)
		})
	}
}

func TestOnlyAPickleThatIsUsedCanFail(t *testing.T) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, member := range [][2]string{
		{"label.npy", npyOf("|u1", 2, "\x00\x01")},
		{"meta.npy", npyOf("|O", 2, inList("B\xff\xff\xff\xff"))},
	} {
		w, err := archive.Create(member[0])
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(w, member[1])
	}
	archive.Close()
	opened := mustOpen(t, fileOf(t, content.String()), Options{})
	if got := mustRead(t, opened, asNumbers(0))[0].Numbers; len(got) != 2 || got[1] != 1 {
		t.Errorf("labels %v", got)
	}
	if cell := opened.Preview().Rows[0][1]; cell != message.UnreadableCell {
		t.Errorf("the preview shows %q", cell)
	}
	_, err := opened.Read(t.Context(), []model.ColumnRequest{asNumbers(1)})
	expectRefusal(t, err, "meta", "cut off")
}
