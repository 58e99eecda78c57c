package source

import (
	"bufio"
	"context"
	"io"
	"math"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"scorelens/model/message"
	"scorelens/model/table/source/spool"
)

// ByteOrderMark is what some programs write at the start of UTF-8 text.
const ByteOrderMark = "\xef\xbb\xbf"

// A Producer writes bytes that it derives from an input.
type Producer func(ctx context.Context, from *Input, out io.Writer) error

// Replace makes the input hold what produce writes in the background. An error
// of produce is reported as damage to data of the named format.
func (in *Input) Replace(format string, produce Producer) {
	encoded := new(*in)
	*in = Input{Name: in.Name, spool: encoded.startSpool(format, produce), encoded: encoded}
}

func (in *Input) startSpool(format string, produce Producer) *spool.Spool {
	guarded := func(ctx context.Context, out io.Writer) (err error) {
		defer RecoverLibraryPanic(&err)
		return produce(ctx, in, out)
	}
	return spool.Start(func(ctx context.Context, out io.Writer) error {
		if err := guarded(ctx, out); err != nil {
			return in.Explain(format, err)
		}
		return nil
	})
}

// A decoder writes out the plain form of encoded bytes.
type decoder func(out io.Writer, encoded *bufio.Reader) error

// decode replaces the input with its bytes passed through a decoder.
func (in *Input) decode(format string, decode decoder) {
	counts := new(decoderCounts)
	in.Replace(format, func(ctx context.Context, from *Input, out io.Writer) error {
		encoded := io.TeeReader(io.NewSectionReader(from.ReaderAt(ctx), 0, math.MaxInt64), &counts.read)
		return decode(io.MultiWriter(&counts.written, out), bufio.NewReaderSize(encoded, 32<<10))
	})
	in.counts = counts
}

// decoderCounts are the bytes that have gone into a decoder and come out of it.
type decoderCounts struct{ read, written byteCount }

type byteCount struct{ atomic.Int64 }

func (c *byteCount) Write(data []byte) (int, error) {
	c.Add(int64(len(data)))
	return len(data), nil
}

// OpenText converts text to UTF-8, from the encoding that its byte-order mark
// shows, or else from the named one. An empty name means UTF-8. It leaves out
// a last line that is still being written. The history may be nil.
func (in *Input) OpenText(ctx context.Context, encoding string, history *History) error {
	head, err := in.Head(ctx, 2)
	if err != nil {
		return err
	}
	from := unicode.UTF8
	if encoding != "" {
		from, err = htmlindex.Get(encoding)
		if err != nil {
			return message.UnknownEncoding(in.Name, encoding)
		}
	}
	isUTF16 := string(head) == "\xff\xfe" || string(head) == "\xfe\xff"
	if name, _ := htmlindex.Name(from); !isUTF16 && !strings.HasPrefix(name, "utf-16") { // a line end is one byte
		if err := in.keepWholeLines(ctx, history); err != nil {
			return err
		}
	}
	if !isUTF16 && from == unicode.UTF8 {
		return nil
	}
	in.decode("text", func(out io.Writer, encoded *bufio.Reader) error {
		return copyAll(out, transform.NewReader(encoded, unicode.BOMOverride(from.NewDecoder())))
	})
	return nil
}
