package parquet

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
)

// chunkReader reads and decompresses the pages of a column chunk.
//
// The library's own page reader cannot skip a page without decoding it, fails on
// version 2 pages that hold no values, lacks Hadoop's LZ4, and allocates without
// end on a damaged LZ4 page.
type chunkReader struct {
	file        io.ReaderAt
	codec       format.CompressionCodec
	offset, end int64 // of the pages that are left
	valuesLeft  int64
}

func newChunkReader(file io.ReaderAt, chunk *format.ColumnMetaData) chunkReader {
	start := cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)
	return chunkReader{file, chunk.Codec, start, start + chunk.TotalCompressedSize, chunk.NumValues}
}

// nextHeader moves past the next page, and returns its header. It returns io.EOF after the last page.
func (r *chunkReader) nextHeader() (*format.PageHeader, error) {
	if r.offset >= r.end || r.valuesLeft <= 0 {
		return nil, io.EOF
	}
	const usualHeaderBytes = 256
	section := io.NewSectionReader(r.file, r.offset, r.end-r.offset)
	buffered := bufio.NewReaderSize(section, usualHeaderBytes)
	header := new(format.PageHeader)
	if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered)).Decode(header); err != nil {
		return nil, unexpectedEOF(err)
	}
	consumed, _ := section.Seek(0, io.SeekCurrent) // which cannot fail
	r.offset += consumed - int64(buffered.Buffered()) + int64(header.CompressedPageSize)
	values := valuesIn(header)
	r.valuesLeft -= int64(values)
	if header.CompressedPageSize < 0 || r.offset > r.end || values < 0 || r.valuesLeft < 0 {
		return nil, message.ErrParquetPage
	}
	return header, nil
}

// checkMemory refuses a page that would not fit, with its decoded values and a copy of its text.
func checkMemory(header *format.PageHeader) error {
	const bytesPerValue = 8
	size := int(max(header.CompressedPageSize, header.UncompressedPageSize))
	return memory.CheckRows(max(size/8, valuesIn(header)), 3*bytesPerValue)
}

// claimedSize returns the size that compressed data gives for itself, which its codec allocates unseen.
func claimedSize(codec format.CompressionCodec, data []byte) (size uint64) {
	var frame zstd.Header
	if codec == format.Snappy {
		size, _ = binary.Uvarint(data)
	} else if codec == format.Zstd && frame.Decode(data) == nil {
		size = frame.FrameContentSize
	}
	return size
}

// valuesIn counts the values of a data page, nulls included. It is 0 for other pages.
func valuesIn(header *format.PageHeader) int {
	return int(cmp.Or(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues))
}

// unexpectedEOF keeps the end of the file from passing for the end of a chunk.
func unexpectedEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// readBody returns the stored bytes of the page whose header was read last, and tests their checksum.
func (r *chunkReader) readBody(buffer []byte, header *format.PageHeader) ([]byte, error) {
	if err := checkMemory(header); err != nil {
		return nil, err
	}
	body := seq.Resize(buffer, int(header.CompressedPageSize))
	if _, err := r.file.ReadAt(body, r.offset-int64(len(body))); err != nil {
		return nil, unexpectedEOF(err)
	}
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(body) {
		return nil, message.ErrParquetChecksum
	}
	return body, nil
}

// decompress returns data as plain bytes, which the page's header says are size long. It may replace the buffer.
func (r *chunkReader) decompress(buffer *[]byte, data []byte, size int) (plain []byte, err error) {
	if r.codec == format.Uncompressed || len(data) == 0 {
		return data, nil
	}
	if claimedSize(r.codec, data) > uint64(max(size, part.MaxRecordBytes)) {
		return nil, message.ErrParquetPage
	}
	// No LZ4 block grows more than this, and the other codecs enlarge the buffer themselves.
	const maxRatio = 256
	plain = seq.Resize(*buffer, max(0, min(size, maxRatio*len(data))))
	switch r.codec {
	case format.Snappy, format.Gzip, format.Brotli, format.Zstd:
		plain, err = parquet.LookupCompressionCodec(r.codec).Decode(plain, data)
	case format.Lz4, format.Lz4Raw:
		if r.codec == format.Lz4Raw || !decompressHadoopLZ4(plain, data) { // fastparquet writes a bare block as LZ4
			var n int
			n, err = lz4.UncompressBlock(data, plain)
			plain = plain[:max(0, n)]
		}
	default:
		return nil, message.ParquetCodecUnsupported(r.codec.String())
	}
	*buffer = plain
	return plain, unexpectedEOF(err)
}

// decompressHadoopLZ4 reports whether data is Hadoop's frames and fills plain exactly. A frame
// is its plain length, followed by blocks that each start with their stored length.
func decompressHadoopLZ4(plain, data []byte) bool {
	frameLeft := 0
	for len(data) >= 4 {
		length := int(binary.BigEndian.Uint32(data))
		data = data[4:]
		if frameLeft == 0 {
			frameLeft = length
			continue
		}
		if length > len(data) || frameLeft > len(plain) {
			return false
		}
		n, err := lz4.UncompressBlock(data[:length], plain[:frameLeft])
		if err != nil {
			return false
		}
		data = data[length:]
		plain = plain[n:]
		frameLeft -= n
	}
	return len(data) == 0 && len(plain) == 0
}
