package report

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"sync"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
	"scorelens/model/table"
)

const (
	// binBytes is about how much text a bin holds: what is in memory at once, per core.
	binBytes = 1 << 20
	// handBytes is about how much text one hand holds before it spills.
	handBytes = 16 << 20
	// recordHeader is a record's position in its bin and its length.
	recordHeader = 8
)

// shelf puts records in order in bounded memory. They are put in any order
// into bins of neighbouring positions, which spill to a scratch file, and are
// then taken a bin at a time.
type shelf struct {
	binRows   int // a power of two
	spillSize int

	mutex   sync.Mutex
	idle    []hand
	file    *os.File
	size    int64
	spilled [][]extent // by bin
	spares  []*bin
}

// hand holds one goroutine's unspilled records, by bin.
type hand [][]byte

type extent struct {
	offset int64
	length int
}

func newShelf(records, recordBytes int) *shelf {
	binRows := 1 << bits.Len(uint(binBytes/2/(recordBytes+recordHeader)))
	bins := parallel.SpanCount(records, binRows)
	return &shelf{binRows: binRows, spillSize: max(4096, handBytes/bins), spilled: make([][]extent, bins)}
}

func (s *shelf) borrow() hand {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.idle) == 0 {
		return make(hand, len(s.spilled))
	}
	h := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return h
}

func (s *shelf) giveBack(h hand) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, h)
}

// put files the record that spell appends.
func (s *shelf) put(h hand, position int, spell func([]byte) []byte) error {
	index := position >> bits.TrailingZeros(uint(s.binRows))
	if h[index] == nil && len(h) > 1 {
		h[index] = fresh.Make[byte](s.spillSize + s.spillSize/8)[:0]
	}
	start := len(h[index]) + recordHeader
	held := spell(binary.LittleEndian.AppendUint64(h[index], 0))
	binary.LittleEndian.PutUint64(held[start-recordHeader:], uint64(position&(s.binRows-1))<<32|uint64(len(held)-start))
	if h[index] = held; len(held) < s.spillSize {
		return nil
	}
	h[index] = held[:0]
	if err := s.spill(index, held); err != nil {
		return fmt.Errorf("sorting rows in the temporary folder (TMPDIR): %w", err)
	}
	return nil
}

func (s *shelf) spill(index int, records []byte) (err error) {
	s.mutex.Lock()
	if s.file == nil {
		s.file, err = table.Scratch()
	}
	file, offset := s.file, s.size
	s.size += int64(len(records))
	s.spilled[index] = append(s.spilled[index], extent{offset, len(records)})
	s.mutex.Unlock()
	if err == nil {
		_, err = file.WriteAt(records, offset)
	}
	return err
}

// bin is the records of binRows neighbouring positions.
type bin struct {
	text   []byte
	starts []int // of each position's record in text; 0 if it has none
}

// record returns the ith position's record, or nil if none was put there.
func (b *bin) record(i int) []byte {
	start := b.starts[i]
	if start == 0 {
		return nil
	}
	return b.text[start:][:binary.LittleEndian.Uint32(b.text[start-recordHeader:])]
}

// take returns the bin that starts at a position. Every hand must be back.
func (s *shelf) take(position int) (*bin, error) {
	b := &bin{}
	s.mutex.Lock()
	if last := len(s.spares) - 1; last >= 0 {
		b, s.spares = s.spares[last], s.spares[:last]
	}
	s.mutex.Unlock()
	b.text, b.starts = b.text[:0], append(b.starts[:0], make([]int, s.binRows)...)

	index := position / s.binRows
	for _, e := range s.spilled[index] {
		start := len(b.text)
		b.text = slices.Grow(b.text, e.length)[:start+e.length]
		if _, err := s.file.ReadAt(b.text[start:], e.offset); err != nil {
			return nil, err
		}
	}
	for _, h := range s.idle {
		b.text = append(b.text, h[index]...)
	}
	for at := 0; at < len(b.text); {
		header, start := binary.LittleEndian.Uint64(b.text[at:]), at+recordHeader
		at = start + int(uint32(header))
		b.starts[header>>32] = start
	}
	return b, nil
}

func (s *shelf) release(b *bin) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spares = append(s.spares, b)
}

func (s *shelf) close() {
	if s.file != nil {
		s.file.Close()
	}
}
