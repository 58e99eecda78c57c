package table

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"scorelens/model/table/spool"
)

const utf8Mark = "\xef\xbb\xbf"

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// derive replaces the input with what produce writes in the background.
func (in *input) derive(format string, produce func(ctx context.Context, under *input, out io.Writer) error) error {
	under := in.copy()
	started, err := spool.Start(func(ctx context.Context, out io.Writer) error {
		if err := produce(ctx, under, out); err != nil {
			return under.explain(format, err)
		}
		return nil
	})
	if err != nil {
		return unreadable(in.name, err)
	}
	*in = input{name: in.name, spool: started, under: under}
	return nil
}

// decode replaces the input with its bytes passed through a decoder.
func (in *input) decode(format string, decoder func(out io.Writer, encoded io.Reader) error) error {
	counts := new(ratio)
	err := in.derive(format, func(ctx context.Context, under *input, out io.Writer) error {
		encoded := io.TeeReader(io.NewSectionReader(reader{ctx, under}, 0, math.MaxInt64), &counts.consumed)
		return decoder(io.MultiWriter(&counts.produced, out), bufio.NewReaderSize(encoded, 32<<10))
	})
	in.ratio = counts
	return err
}

// ratio compares the bytes that have gone into a decoder with those that have come out.
type ratio struct{ consumed, produced byteCount }

type byteCount struct{ atomic.Int64 }

func (c *byteCount) Write(data []byte) (int, error) {
	c.Add(int64(len(data)))
	return len(data), nil
}

// decompress removes any gzip or zstd from around the input.
func (in *input) decompress(ctx context.Context) error {
	const maxLayers = 3
	for range maxLayers {
		magic, err := in.head(ctx, 4)
		switch {
		case hasPrefix(magic, "\x1f\x8b"):
			err = in.decode("gzip", gunzip)
		case hasPrefix(magic, "\x28\xb5\x2f\xfd"), hasPrefix(magic, "\x50\x2a\x4d\x18"):
			err = in.decode("zstd", unzstd)
		default:
			return err
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func gunzip(out io.Writer, encoded io.Reader) error {
	decoder, err := gzip.NewReader(encoded)
	if err != nil {
		return err
	}
	// The decoder gives little at a time, and each write wakes the readers.
	buffered := bufio.NewWriterSize(out, 128<<10)
	if _, err = decoder.WriteTo(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func unzstd(out io.Writer, encoded io.Reader) error {
	decoder, err := zstd.NewReader(encoded, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return err
	}
	defer decoder.Close()
	return copyAll(out, decoder)
}

// transcode makes text UTF-8, from what its byte-order mark says or else the named encoding.
func (in *input) transcode(head []byte, name string) error {
	from := unicode.UTF8
	if name != "" {
		var err error
		if from, err = htmlindex.Get(name); err != nil {
			return &Error{File: in.name, Cause: "--encoding " + quoted(name) + " is not known", Remedy: "Use a name such as utf-8, utf-16le, latin1, windows-1251 or shift_jis"}
		}
	}
	isUTF16 := hasPrefix(head, "\xff\xfe") || hasPrefix(head, "\xfe\xff")
	if !isUTF16 && from == unicode.UTF8 {
		return nil
	}
	return in.decode("text", func(out io.Writer, encoded io.Reader) error {
		return copyAll(out, transform.NewReader(encoded, unicode.BOMOverride(from.NewDecoder())))
	})
}
