package source

import (
	"bufio"
	"compress/bzip2"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"scorelens/model/message"
)

type compression struct {
	signature
	decoder decoder
}

var compressions = []compression{
	{newSignature("gzip", `\x1f\x8b`), gunzip},
	{newSignature("zstd", `\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18`), unzstd}, // a frame of data, or a skippable one
	{newSignature("bzip2", `BZh[1-9](1AY&SY|\x17rE8P\x90)`), bunzip2},          // a block, or the end of the stream
}

// Decompress removes any layers of compression from the input. It refuses
// content that is known and cannot be read, such as xz data or a pickle.
func (in *Input) Decompress(ctx context.Context) error {
	const maxLayers = 3
	for layers := 0; ; layers++ {
		head, err := in.Head(ctx, signatureBytes)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(compressions, func(c compression) bool { return c.matches(head) })
		if i < 0 || layers == maxLayers {
			return refuseUnsupported(in.Name, head)
		}
		in.decode(compressions[i].name, compressions[i].decoder)
	}
}

// gunzip reads every member of a gzip file. Zeros may follow each, as they do
// in a file that was written in blocks of a fixed size.
func gunzip(out io.Writer, encoded *bufio.Reader) error {
	// The decoder writes little at a time, and each write wakes the readers.
	buffered := bufio.NewWriterSize(out, 128<<10)
	var member gzip.Reader
	for {
		if err := member.Reset(encoded); err != nil {
			return err
		}
		member.Multistream(false)
		if _, err := member.WriteTo(buffered); err != nil {
			return err
		}
		err := skipZeros(encoded)
		if errors.Is(err, io.EOF) {
			return buffered.Flush()
		}
		if err != nil {
			return err
		}
	}
}

func skipZeros(in *bufio.Reader) error {
	for {
		next, err := in.ReadByte()
		if err != nil {
			return err
		}
		if next != 0 {
			return in.UnreadByte()
		}
	}
}

func unzstd(out io.Writer, encoded *bufio.Reader) error {
	const maxWindow = 1 << 31 // the longest that the zstd program writes; only the part in use takes memory
	frames, err := zstd.NewReader(encoded, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer frames.Close()
	err = copyAll(out, frames)
	if errors.Is(err, zstd.ErrUnknownDictionary) {
		return message.ZstdNeedsDictionary()
	}
	return err
}

func bunzip2(out io.Writer, encoded *bufio.Reader) error {
	return copyAll(out, bzip2.NewReader(encoded))
}
