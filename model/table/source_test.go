package table

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/table/part"

	"github.com/klauspost/compress/zstd"
)

func gzipped(content string) string {
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, content)
	writer.Close()
	return packed.String()
}

func zstded(content string) string { return string(zstd.EncodeTo(nil, []byte(content))) }

func partsOf(t *testing.T, contents ...string) *Source {
	source := &Source{Name: "parts"}
	for _, content := range contents {
		source.Paths = append(source.Paths, fileOf(t, content).Paths...)
	}
	return source
}

func TestParts(t *testing.T) {
	parts := partsOf(t, "", "y,p\n1,0.9\n", "y,p\n", gzipped("p,y\n0.2,0\nx,1\n"), "0,0.1\n")
	opened := mustOpen(t, parts, Options{})
	expect(t, "the table", formatTable(t, opened), "y|p / 1|0.9 / 0|0.2 / 1|x / 0|0.1")
	expectRefusal(t, mustRead(t, opened, asNumbers(1))[0].Err, "input, line 3", `"x"`)

	opened = mustOpen(t, partsOf(t, `{"y":1}`, `{"p":0.5,"y":0}`, `{"p":0.1}`), Options{})
	expect(t, "the table", formatTable(t, opened), "y|p / 1| / 0|0.5 / |0.1")

	opened = mustOpen(t, fixture("no-rows.parquet", "pages-1.0.parquet", "pages-2.0.parquet"), Options{})
	rows := allRows(t, opened)
	expect(t, "the second part", rows[700:], rows[:700])

	expectRefusal(t, firstError(t.Context(), partsOf(t, "y,p\n1,0.9\n", "y,q\n1,0.9\n"), Options{}), `"y, q" differ`)
	expectRefusal(t, firstError(t.Context(), partsOf(t, "", "y,p\n"), Options{}), "parts", "no rows")
}

func TestAbsentFileAndFolder(t *testing.T) {
	expectRefusal(t, firstError(t.Context(), fixture("absent.csv"), Options{}), "absent.csv", "no such file")
	expectRefusal(t, firstError(t.Context(), fixture("."), Options{}), "folder")
}

func TestStreamCanBeOpenedAgain(t *testing.T) {
	source := streamOf(t, gzipped("y,p\n"+strings.Repeat("1,0.5\n", 700_000)))
	for range 2 {
		progress := new(Progress)
		opened, err := Open(t.Context(), source, Options{}, progress)
		expect(t, "the error", err, nil)
		expect(t, "the rows", mustRead(t, opened, asCategories(0))[0].Len, 700_000)
		expect(t, "the progress", [2]int64{progress.Done.Load(), progress.Total.Load()}, [2]int64{4_200_000, 0})
		opened.Close()
	}
}

func TestChangedSourceIsNoticed(t *testing.T) {
	for _, content := range []string{"y,p\n1,0.5\n0,0.25\n", fixtureBytes(t, "types.parquet")} {
		for _, change := range []func(path string) error{
			func(path string) error { return os.Truncate(path, 10) },
			func(path string) error { return os.WriteFile(path, []byte("x"+content), 0o600) },
		} {
			source := fileOf(t, content)
			opened := mustOpen(t, source, Options{})
			mustRead(t, opened, asTexts(0))
			expect(t, "changing", change(source.Paths[0]), nil)
			_, err := opened.Fetch(t.Context(), []int{1})
			expectRefusal(t, err, "changed")
			expectRefusal(t, opened.Scan(t.Context(), func(int, int, [][]byte) error { return nil }), "changed")
			expectRefusal(t, readError(t.Context(), opened, asTexts(0)), "changed")
		}
	}
}

func TestChangeThatKeepsSizeAndTimeIsNoticed(t *testing.T) {
	source := fileOf(t, "y,p\n1,0.12345\n")
	opened := mustOpen(t, source, Options{})
	mustRead(t, opened, asNumbers(0))
	before, err := os.Stat(source.Paths[0])
	expect(t, "the error", err, nil)
	expect(t, "writing", os.WriteFile(source.Paths[0], []byte("y,p\n1,0.1\n0,x\n"), 0o600), nil)
	expect(t, "restoring the time", os.Chtimes(source.Paths[0], time.Time{}, before.ModTime()), nil)
	expectRefusal(t, readError(t.Context(), opened, asNumbers(1)), "changed")
}

func TestConcurrentReads(t *testing.T) {
	const rows = 30_000
	text := "id,day\n" + strings.Repeat("7,2026-05-21\n", rows)
	for name, source := range map[string]*Source{
		"csv":     fileOf(t, text),
		"gzip":    streamOf(t, gzipped(text)),
		"parts":   partsOf(t, text, text),
		"jsonl":   fileOf(t, strings.Repeat(`{"id":7,"day":"2026-05-21"}`+"\n", rows)),
		"json":    fixture("columns.json"),
		"parquet": fixture("pages-1.0.parquet"),
		"numpy":   fixture("types.npz"),
		"xlsx":    fixture("book.xlsx"),
	} {
		t.Run(name, func(t *testing.T) {
			reference := mustOpen(t, source, Options{})
			want := allRows(t, reference)
			opened, err := Open(t.Context(), source, Options{}, new(Progress))
			expect(t, "the error", err, nil)
			defer opened.Close()
			// The subtests race for the first Read, and then mix later ones with Scan, Fetch and Line.
			parallel.AllAtOnce(4, func(int) {
				t.Run("reader", func(t *testing.T) {
					for range 2 {
						expect(t, "the rows", allRows(t, opened), want)
						expect(t, "the last line", opened.Line(len(want)-1), reference.Line(len(want)-1))
						expect(t, "the times' length", mustRead(t, opened, asTimes(1))[0].Len, len(want))
					}
				})
			})
		})
	}
}

func TestReadAfterACancelledRead(t *testing.T) {
	opened := mustOpen(t, partsOf(t, "y,p\n1,0.9\n", "y,p\n0,0.2\n"), Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	expect(t, "the error", readError(ctx, opened, asNumbers(1)), context.Canceled)
	expect(t, "the table", formatTable(t, opened), "y|p / 1|0.9 / 0|0.2")
}

// stalling cancels a context once it is read, and then blocks.
type stalling struct {
	cancel  context.CancelFunc
	release <-chan struct{}
}

func (s stalling) Read([]byte) (int, error) {
	s.cancel()
	<-s.release
	return 0, io.EOF
}

func TestCancellationWhileAPipeIsBlocked(t *testing.T) {
	for _, rows := range []int{0, 1_000_000} {
		ctx, cancel := context.WithCancel(t.Context())
		text := strings.NewReader(strings.Repeat("1,0.5\n", rows))
		source := &Source{Stream: io.MultiReader(text, stalling{cancel, t.Context().Done()})}
		if err := firstError(ctx, source, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d rows: %v", rows, err)
		}
		source.Close()
	}
}

// endless repeats a byte.
type endless byte

func (e endless) Read(data []byte) (int, error) {
	data[0] = byte(e)
	for n := 1; n < len(data); n *= 2 {
		copy(data[n:], data[:n])
	}
	return len(data), nil
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		start string
		rest  io.Reader
		part  string
	}{
		{"", endless('x'), "16 MiB"},
		{"y,p\n1,0.5\n1,\"", endless('\n'), "16 MiB"},
		{"{\"y\":1}\n{\"y\":\"", endless('x'), "16 MiB"},
		{"", endless(' '), "16 MiB"},
		{"", endless(','), "100,000"},
		{"", endless('['), "nested"},
		{`{"y":`, endless('['), "nested"},
		{"", endless(0), "neither text"},
		{"", rand.NewChaCha8([32]byte{}), "neither text"},
	} {
		source := &Source{Name: "input", Stream: io.MultiReader(strings.NewReader(test.start), test.rest)}
		expectRefusal(t, firstError(t.Context(), source, Options{}), test.part)
		source.Close()
	}
}

func TestTooManyScores(t *testing.T) {
	opened := mustOpen(t, fileOf(t, "p\n0.5\n"), Options{}).(*joinedTable)
	c := newCollector(opened, nil, []model.ColumnRequest{asNumbers(0), asNumbers(0)}, new(Progress), room{})
	expectRefusal(t, c.Reserve(part.MaxScores/2+1, 0), "500 million", "--count")
}
