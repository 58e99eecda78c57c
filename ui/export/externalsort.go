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
	// binBytes is about how much text a bin holds. Each core reads one at a time.
	binBytes = 1 << 20
	// workerBytes is about how much text a worker buffers, over all the bins.
	workerBytes = 16 << 20
	// recordHeader is the size of a record's position in its bin and its length.
	recordHeader = 8
)

// externalSort puts records in order in bounded memory. Each record's final
// position is known. Records are added in any order to bins of neighbouring
// positions, which spill to a scratch file, and are then read a bin at a time.
type externalSort struct {
	binRows   int // a power of two
	spillSize int

	mutex       sync.Mutex
	idleBuffers []workerBuffer
	file        *os.File
	fileSize    int64
	spilled     [][]extent // for each bin, its pieces in the file
	spareBins   []*bin
}

// workerBuffer holds, for each bin, the records that one goroutine has added
// and not yet spilled.
type workerBuffer [][]byte

type extent struct {
	offset int64
	length int
}

func newExternalSort(records, recordBytes int) *externalSort {
	binRows := 1 << bits.Len(uint(binBytes/2/(recordBytes+recordHeader)))
	bins := max(parallel.SpanCount(records, binRows), 1)
	return &externalSort{binRows: binRows, spillSize: max(4096, workerBytes/bins), spilled: make([][]extent, bins)}
}

// acquireBuffer returns a buffer for one goroutine to add records through.
func (s *externalSort) acquireBuffer() workerBuffer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.idleBuffers) - 1
	if last < 0 {
		return make(workerBuffer, len(s.spilled))
	}
	buffer := s.idleBuffers[last]
	s.idleBuffers = s.idleBuffers[:last]
	return buffer
}

func (s *externalSort) releaseBuffer(buffer workerBuffer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idleBuffers = append(s.idleBuffers, buffer)
}

// add stores, at a position, the record that encode appends.
func (s *externalSort) add(buffer workerBuffer, position int, encode func([]byte) []byte) error {
	index := position >> bits.TrailingZeros(uint(s.binRows))
	if buffer[index] == nil && len(buffer) > 1 {
		buffer[index] = make([]byte, 0, s.spillSize+s.spillSize/8)
	}
	start := len(buffer[index]) + recordHeader
	records := encode(binary.LittleEndian.AppendUint64(buffer[index], 0))
	header := uint64(position&(s.binRows-1))<<32 | uint64(len(records)-start)
	binary.LittleEndian.PutUint64(records[start-recordHeader:], header)
	if len(records) < s.spillSize {
		buffer[index] = records
		return nil
	}
	buffer[index] = records[:0]
	if len(records) > 2*s.spillSize { // or every bin would keep the memory of its longest record
		buffer[index] = nil
	}
	if err := s.spill(index, records); err != nil {
		return fmt.Errorf("sorting rows in the temporary folder (TMPDIR): %w", err)
	}
	return nil
}

func (s *externalSort) spill(index int, records []byte) error {
	file, offset, err := s.reserve(index, len(records))
	if err != nil {
		return err
	}
	_, err = file.WriteAt(records, offset)
	return err
}

// reserve sets aside a part of the scratch file for a bin.
func (s *externalSort) reserve(index, length int) (file *os.File, offset int64, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil {
		s.file, err = table.Scratch()
	}
	offset = s.fileSize
	s.fileSize += int64(length)
	s.spilled[index] = append(s.spilled[index], extent{offset, length})
	return s.file, offset, err
}

// bin is the records of binRows neighbouring positions.
type bin struct {
	text   []byte
	starts []int // where each position's record is in text; 0 if it has none
}

// record returns the ith position's record, or nil if none was added there.
func (b *bin) record(i int) []byte {
	start := b.starts[i]
	if start == 0 {
		return nil
	}
	return b.text[start:][:binary.LittleEndian.Uint32(b.text[start-recordHeader:])]
}

// readBin returns the bin that starts at a position. All the records must have
// been added, and all the worker buffers released.
func (s *externalSort) readBin(position int) (*bin, error) {
	b := s.emptyBin()
	index := position / s.binRows
	for _, piece := range s.spilled[index] {
		start := len(b.text)
		b.text = slices.Grow(b.text, piece.length)[:start+piece.length]
		if _, err := s.file.ReadAt(b.text[start:], piece.offset); err != nil {
			return nil, err
		}
	}
	for _, buffer := range s.idleBuffers {
		b.text = append(b.text, buffer[index]...)
	}
	for at := 0; at < len(b.text); {
		header := binary.LittleEndian.Uint64(b.text[at:])
		b.starts[header>>32] = at + recordHeader
		at += recordHeader + int(uint32(header))
	}
	return b, nil
}

func (s *externalSort) emptyBin() *bin {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.spareBins) - 1
	if last < 0 {
		return &bin{starts: make([]int, s.binRows)}
	}
	b := s.spareBins[last]
	s.spareBins = s.spareBins[:last]
	b.text = b.text[:0]
	clear(b.starts)
	return b
}

// releaseBin lets a bin's memory be used again.
func (s *externalSort) releaseBin(b *bin) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spareBins = append(s.spareBins, b)
}

func (s *externalSort) close() {
	if s.file != nil {
		s.file.Close()
	}
}
