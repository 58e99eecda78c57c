package delimited

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"sync"

	"scorelens/model/table/records"
)

const (
	// stretchBytes is the most text in a stretch. It and its cells' offsets stay in the processor's cache.
	stretchBytes = 32 << 10
	// stepBytes is how much text one step of a loop takes.
	stepBytes = 32
	// highestStop is the last character that is taken to end a cell in simple text. Digits, letters,
	// the point and the minus come after it, while quotes, spaces and line ends come before.
	highestStop = ','
)

// stretch is some whole lines, each of which ends with a line feed.
type stretch struct {
	text   []byte
	padded [stretchBytes + stepBytes]byte // a copy of the text, followed by bytes that end no cell
	// starts holds the offset of each cell, and then that of the end, in two bytes each. The first is always 0.
	starts [4*stretchBytes + 2*stepBytes]byte
	// mayBeSimple holds until [stretch.findSimpleCells] has failed.
	mayBeSimple bool
}

var stretches = sync.Pool{New: func() any { return new(stretch) }}

func (s *stretch) has(c byte) bool  { return bytes.IndexByte(s.text, c) >= 0 }
func (s *stretch) count(c byte) int { return bytes.Count(s.text, []byte{c}) }

// start returns the offset of a cell. The remainder only saves checking the bounds.
func (s *stretch) start(cell int) uint32 {
	at := uint(cell) % (2 * stretchBytes) * 2
	return uint32(binary.LittleEndian.Uint16(s.starts[at : at+2]))
}

// pad fills in s.padded, and returns the size of the text.
func (s *stretch) pad() uint {
	size := copy(s.padded[:stretchBytes], s.text)
	copy(s.padded[size:], "00000000000000000000000000000000")
	return uint(size)
}

// wordCells says where cells start after the bytes of a word. It is indexed by a bit for each byte that ends no cell.
type wordCells struct {
	firstFour, lastFour [256]uint64 // offsets, in 16 bits each
	size                [256]uint   // of the offsets that count, in bytes
	// simpleSize is the same, or tooManyCells for over four cells.
	simpleSize [256]uint64
}

// tooManyCells is the high bit of a byte, as in text that is not ASCII. Adding it leaves an index
// modulo the size of stretch.starts as it is, so the index cannot wrap round to the first offset.
const tooManyCells = 1 << 63

var cellsOfWord = func() (table wordCells) {
	for ordinary := range table.size {
		var offsets [2]uint64
		var size uint
		for stops := ^uint8(ordinary); stops != 0; stops &= stops - 1 {
			offsets[size/8] |= uint64(bits.TrailingZeros8(stops)+1) << (size % 8 * 8)
			size += 2
		}
		table.firstFour[ordinary], table.lastFour[ordinary] = offsets[0], offsets[1]
		table.size[ordinary], table.simpleSize[ordinary] = size, uint64(size)
		if size > 8 {
			table.simpleSize[ordinary] = tooManyCells
		}
	}
	return table
}()

// The loops below take their constants as arguments, which stay in registers. The
// compiler would load a constant anew for each use.
const (
	toTopByte = 0x0002040810204081 // a factor that gathers the high bits of a word's bytes
	nextWord  = 0x0008000800080008 // added to four offsets
)

// findCells fills in s.starts, eight bytes of text at a time, and counts the cells.
func (s *stretch) findCells(delimiter byte) int {
	return s.listStops(s.pad(), &cellsOfWord, records.EachByte*uint64(delimiter), records.EachByte*'\n',
		^uint64(records.HighBits), toTopByte, nextWord)
}

//go:noinline
func (s *stretch) listStops(size uint, table *wordCells, delimiters, lineFeeds, low, toTopByte, nextWord uint64) int {
	to := uint(2)
	var offset uint64
	for at := uint(0); at < size; at += 8 {
		word := binary.LittleEndian.Uint64(s.padded[at%stretchBytes:])
		ascii := word & low
		ordinary := ((ascii^delimiters+low)&(ascii^lineFeeds+low) | word) & records.HighBits * toTopByte >> 56
		starts := (*[16]byte)(s.starts[to%(4*stretchBytes):])
		binary.LittleEndian.PutUint64(starts[:], table.firstFour[ordinary]+offset)
		binary.LittleEndian.PutUint64(starts[8:], table.lastFour[ordinary]+offset)
		to += table.size[ordinary]
		offset += nextWord
	}
	return int(to/2) - 1
}

// findSimpleCells is findCells for text such as numbers, in half the time. It ends a cell at any byte
// up to highestStop. It returns -1 if the text is not ASCII, or has many empty cells in a row.
func (s *stretch) findSimpleCells() int {
	const toHighBit = records.EachByte * (0x7f - highestStop) // takes any later character to its byte's high bit
	return s.listLowBytes(s.pad(), &cellsOfWord, toHighBit, records.HighBits, toTopByte, nextWord)
}

//go:noinline
func (s *stretch) listLowBytes(size uint, table *wordCells, toHighBit, high, toTopByte, nextWord uint64) int {
	to := uint64(2)
	var offset, union uint64
	add := func(word uint64) {
		ordinary := (word + toHighBit) & high * toTopByte >> 56
		binary.LittleEndian.PutUint64(s.starts[to%(4*stretchBytes):], table.firstFour[ordinary]+offset)
		union |= word | table.simpleSize[ordinary]
		to += table.simpleSize[ordinary]
		offset += nextWord
	}
	for at := uint(0); at < size; at += stepBytes {
		step := (*[stepBytes]byte)(s.padded[at%stretchBytes:])
		add(binary.LittleEndian.Uint64(step[:]))
		add(binary.LittleEndian.Uint64(step[8:]))
		add(binary.LittleEndian.Uint64(step[16:]))
		add(binary.LittleEndian.Uint64(step[24:]))
	}
	if union&high != 0 {
		return -1
	}
	return int(to/2) - 1
}
