package numpy

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/nlpodyssey/gopickle/pickle"

	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/source"
)

// pickled is the items of an array of Python objects, as pandas makes of strings.
type pickled struct {
	in           *source.Input
	offset, size int64
	count        float64 // as the header claims, which may overflow an int

	mutex sync.Mutex
	items []any
	err   error
}

// load returns the items in row order. It parses the pickle once, unless ctx interrupts it.
func (p *pickled) load(ctx context.Context) ([]any, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.items != nil || p.err != nil {
		return p.items, p.err
	}
	items, err := p.parse(ctx)
	_, isRefusal := errors.AsType[*message.Error](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case isRefusal:
		p.err = err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		p.err = io.ErrUnexpectedEOF
	case err != nil || float64(len(items)) != p.count:
		p.err = message.NumPyObjectsUnsupported()
	default:
		p.items = items
	}
	return p.items, p.err
}

// parse returns no items for a pickle of anything but an array.
func (p *pickled) parse(ctx context.Context) (items []any, err error) {
	const minItemBytes = 48 // an item's place in a list, and in the copies left as the list grows
	if err := memory.CheckRows(int(min(p.count, float64(p.size))), minItemBytes); err != nil {
		return nil, err
	}
	defer source.RecoverLibraryPanic(&err)
	bytes := bufio.NewReader(io.NewSectionReader(p.in.ReaderAt(ctx), p.offset, p.size))
	unpickler := pickle.NewUnpickler(&limitedPickle{Reader: bytes, ctx: ctx, size: p.size})
	unpickler.FindClass = func(_, name string) (any, error) { return &object{name: name}, nil }
	loaded, err := unpickler.Load()
	items, _ = sequenceOf(loaded)
	return items, err
}

// The opcodes that are followed by a length of 4 or 8 bytes.
const (
	opString4, opUnicode4, opBytes4, opLong4     = 'T', 'X', 'B', 0x8b
	opFrame8, opUnicode8, opBytes8, opByteArray8 = 0x95, 0x8d, 0x8e, 0x96
)

// maxDigits limits a whole number, since the library takes quadratic time to read one.
const maxDigits = 600

// limitedPickle is a pickle as the library reads it. It refuses a length that exceeds the pickle or
// the memory, since the library would first allocate that much, and stops when the objects fill the memory.
// It gives each frame a length of 0, so that the opcodes in the frame are read through it too.
type limitedPickle struct {
	*bufio.Reader
	ctx     context.Context
	size    int64
	opcode  byte // the last byte, if it was read alone
	singles int  // how many bytes were read alone, each of which makes an object at most
	digits  int  // how many of the last of those were digits
	err     error
}

func (l *limitedPickle) ReadByte() (opcode byte, err error) {
	const checkEvery, objectBytes, pointerBytes = 1 << 18, 128, 16
	l.singles++
	if l.singles%checkEvery == 0 && l.err == nil {
		l.err = errors.Join(l.ctx.Err(), memory.Check(checkEvery*objectBytes+l.singles*pointerBytes/2))
	}
	if l.err != nil {
		return 0, l.err
	}
	l.opcode, err = l.Reader.ReadByte()
	l.digits++
	if l.opcode < '0' || l.opcode > '9' {
		l.digits = 0
	} else if l.digits > maxDigits {
		l.err = message.NumPyObjectsUnsupported()
	}
	return l.opcode, err
}

func (l *limitedPickle) Read(data []byte) (int, error) {
	if l.err != nil {
		return 0, l.err
	}
	opcode := l.opcode
	l.opcode = 0
	n, err := io.ReadFull(l.Reader, data)
	switch {
	case n == 1:
		l.opcode = data[0]
	case n == 8 && opcode == opFrame8:
		clear(data)
	case n == 8 && (opcode == opUnicode8 || opcode == opBytes8 || opcode == opByteArray8):
		l.err = l.checkLength(binary.LittleEndian.Uint64(data))
	case n == 4 && (opcode == opString4 || opcode == opUnicode4 || opcode == opBytes4):
		l.err = l.checkLength(uint64(binary.LittleEndian.Uint32(data)))
	case n == 4 && opcode == opLong4: // which is for numbers of over maxDigits
		l.err = message.NumPyObjectsUnsupported()
	}
	if l.err != nil {
		return 0, l.err
	}
	return n, err
}

func (l *limitedPickle) checkLength(length uint64) error {
	if length > uint64(l.size) {
		return io.ErrUnexpectedEOF
	}
	return memory.Check(2 * int(length)) // a string is a copy of the bytes
}
