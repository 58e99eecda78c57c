package export

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
	"scorelens/model/table"
)

const (
	// binBytes is about how much text a bin holds. Each core reads one at a time, mostly in its own cache.
	binBytes = 2 << 20
	// workerBytes is about how much text a worker buffers, over all the bins.
	workerBytes = 8 << 20
	// recordHeader is the size of a record's position in its bin and its length.
	recordHeader = 8
)

// externalSort puts records in order in bounded memory. Each record's final
// position is known. Records are added in any order to bins of neighbouring
// positions, which spill to scratch files, and are then read a bin at a time.
type externalSort struct {
	binRows   int // a power of two
	bins      int
	spillSize int
	workers   []workerBuffer
	spareBins sync.Pool
}

// workerBuffer holds the records that one worker has added.
type workerBuffer struct {
	pending  [][]byte   // for each bin, the records that are not yet spilled
	spilled  [][]extent // for each bin, its pieces in the file
	file     *os.File
	fileSize int
}

// extent is a part of a file or of a text.
type extent struct{ offset, length int }

func newExternalSort(records, recordBytes int) *externalSort {
	binRows := 1 << bits.Len(uint(binBytes/2/(recordBytes+recordHeader)))
	bins := max(parallel.SpanCount(records, binRows), 1)
	binRows = min(binRows, 1<<bits.Len(uint(records)))
	return &externalSort{
		binRows: binRows, bins: bins, spillSize: max(4096, workerBytes/bins),
		workers: make([]workerBuffer, parallel.Workers()),
	}
}

// add stores records at their positions. Workers are numbered as in package parallel.
func (s *externalSort) add(worker int, records *recordBatch) error {
	w := &s.workers[worker]
	if w.pending == nil {
		w.pending, w.spilled = make([][]byte, s.bins), make([][]extent, s.bins)
	}
	for i := s.addShort(w, records, 0); i < len(records.ends); i = s.addShort(w, records, i+1) {
		index := int(records.positions[i]) / s.binRows
		pending := w.pending[index]
		if pending == nil && s.bins > 1 {
			pending = make([]byte, 0, s.spillSize+s.spillSize/8)
		}
		header, record := records.at(i, s.binRows)
		pending = append(binary.LittleEndian.AppendUint64(pending, header), record...)
		if len(pending) >= s.spillSize {
			if err := w.spill(index, pending); err != nil {
				return fmt.Errorf("sorting rows in the temporary folder (TMPDIR): %w", err)
			}
			if len(pending) > 2*s.spillSize { // or every bin would keep the memory of its longest record
				pending = nil
			}
			pending = pending[:0]
		}
		w.pending[index] = pending
	}
	return nil
}

// addShort adds records from the given one on, while they are short and their buffers have room,
// and returns the next. It makes no calls, so the cache misses of many records overlap.
//
//go:noinline
func (s *externalSort) addShort(w *workerBuffer, records *recordBatch, from int) int {
	const longest = 2 * shortText
	const room = recordHeader + longest
	shift := bits.TrailingZeros(uint(s.binRows)) & 63
	for i := from; i < len(records.ends); i++ {
		header, record := records.at(i, s.binRows)
		pending := &w.pending[records.positions[i]>>shift]
		end := len(*pending)
		if len(record) > longest || cap(record) < longest || end >= s.spillSize || cap(*pending)-end < room {
			return i
		}
		to, text := (*[room]byte)((*pending)[end:end+room]), (*[longest]byte)(record[:longest])
		binary.LittleEndian.PutUint64(to[:], header)
		copyShort(to[recordHeader:], text[:])
		copyShort(to[recordHeader+shortText:], text[shortText:])
		*pending = (*pending)[:end+recordHeader+len(record)]
	}
	return len(records.ends)
}

// recordBatch is some records, one after another.
type recordBatch struct {
	text      []byte
	ends      []int // of each record in text
	positions []uint32
}

// at returns the ith record, and its header in bins of the given size.
func (b *recordBatch) at(i, binRows int) (header uint64, record []byte) {
	start := 0
	if i > 0 {
		start = b.ends[i-1]
	}
	return uint64(int(b.positions[i])&(binRows-1))<<32 | uint64(b.ends[i]-start), b.text[start:b.ends[i]]
}

func (w *workerBuffer) spill(index int, records []byte) (err error) {
	if w.file == nil {
		w.file, err = table.Scratch()
		if err != nil {
			return err
		}
	}
	_, err = w.file.WriteAt(records, int64(w.fileSize))
	w.spilled[index] = append(w.spilled[index], extent{w.fileSize, len(records)})
	w.fileSize += len(records)
	return err
}

// bin is the records of binRows neighbouring positions.
type bin struct {
	text    []byte
	records []extent // of each position in text; empty if it has none
}

// record returns the ith position's record, or nil if none was added there. It is quickest in order.
func (b *bin) record(i int) []byte {
	const prefetched = 32
	if i%prefetched == 0 {
		b.prefetch(b.records[i:min(i+prefetched, len(b.records))])
	}
	record := b.records[i]
	if record.length == 0 {
		return nil
	}
	return b.text[record.offset:][:record.length]
}

// prefetch brings some records into the cache. Here the misses overlap, while each
// copy would wait for its own. The sum only keeps the reads from being optimised away.
//
//go:noinline
func (b *bin) prefetch(records []extent) (sum byte) {
	for _, record := range records {
		if record.length > 0 {
			sum += b.text[record.offset] + b.text[record.offset+record.length-1]
		}
	}
	return sum
}

// readBin returns the bin that starts at a position. All the records must have been added.
func (s *externalSort) readBin(position int) (*bin, error) {
	b := s.emptyBin()
	index := position / s.binRows
	for _, w := range s.workers {
		if w.pending == nil {
			continue
		}
		for _, piece := range w.spilled[index] {
			start := len(b.text)
			b.text = slices.Grow(b.text, piece.length)[:start+piece.length]
			if _, err := w.file.ReadAt(b.text[start:], int64(piece.offset)); err != nil {
				return nil, err
			}
		}
		b.text = append(b.text, w.pending[index]...)
	}
	for at := 0; at < len(b.text); {
		header := binary.LittleEndian.Uint64(b.text[at:])
		length := int(uint32(header))
		b.records[header>>32] = extent{at + recordHeader, length}
		at += recordHeader + length
	}
	return b, nil
}

func (s *externalSort) emptyBin() *bin {
	b, isSpare := s.spareBins.Get().(*bin)
	if !isSpare {
		return &bin{records: make([]extent, s.binRows)}
	}
	b.text = b.text[:0]
	clear(b.records)
	return b
}

// releaseBin lets a bin's memory be used again.
func (s *externalSort) releaseBin(b *bin) { s.spareBins.Put(b) }

// close frees the scratch files, which takes a while if they are large.
func (s *externalSort) close() {
	parallel.For(len(s.workers), func(_, i int) {
		if file := s.workers[i].file; file != nil {
			file.Close()
		}
	})
}
