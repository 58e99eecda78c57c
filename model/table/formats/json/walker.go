package json

import (
	"iter"

	"scorelens/model/message"
	"scorelens/model/table/records"
)

// Walker goes once through JSON that is not a table, such as COCO's annotations. It stands
// at a value, and moves past it when that is read. After a syntax error it reads nothing more.
type Walker struct {
	scanner
	at int // -1 after an error
}

// NewWalker stands at the first value of a block.
func NewWalker(b *records.Block) *Walker {
	w := &Walker{scanner: newScanner(b)}
	w.at = w.skipSpace(0)
	return w
}

// Peek returns the value's first byte, or 0 after an error.
func (w *Walker) Peek() byte {
	if w.at < 0 {
		return 0
	}
	return w.data[w.at]
}

// Line is that of the value, from 1.
func (w *Walker) Line() int { return w.lines + 1 }

// Err is the syntax error, without file or line, or nil.
func (w *Walker) Err() *message.Error {
	if w.at >= 0 {
		return nil
	}
	return w.syntaxError()
}

// Values stops at each value at the top of the text, of which JSON Lines has many.
func (w *Walker) Values(yield func() bool) {
	for w.at >= 0 && w.at < w.size {
		start := w.at
		if !yield() {
			return
		}
		if w.skipIfUnread(start) >= 0 {
			w.at = w.skipSpace(w.at)
		}
	}
}

// Items stops at each item of an array, and skips those that are not read. Any other value has none.
// A loop over them must not end early unless the walker is then abandoned.
func (w *Walker) Items() func(yield func() bool) {
	return func(yield func() bool) {
		for hasMore := w.enter('['); hasMore; {
			start := w.at
			hasMore = yield() && w.advance(start, ']')
		}
	}
}

// Members is like Items, for the values of an object. It yields their keys, still escaped.
func (w *Walker) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for hasMore := w.enter('{'); hasMore; {
			key, start := w.readKey(w.at)
			w.at = start
			hasMore = start >= 0 && yield(key) && w.advance(start, '}')
		}
	}
}

// Text reads a value: the unescaped inside of a string, or anything else as it is written.
func (w *Walker) Text() []byte {
	start := w.at
	switch c := w.Peek(); {
	case startsLiteral[c]:
		w.at = w.skipLiteral(start)
	case c == '"':
		end, isEscaped := w.skipString(start)
		w.at = end
		if end >= 0 && isEscaped {
			return appendUnescaped(nil, w.data[start+1:end-1])
		}
		if end >= 0 {
			return w.data[start+1 : end-1]
		}
	case start >= 0:
		w.at = w.skipValue(start, 1)
	}
	if w.at < 0 {
		return nil
	}
	return w.data[start:w.at]
}

// enter goes into an array or an object, and reports whether it has items.
func (w *Walker) enter(opener byte) bool {
	if w.Peek() != opener {
		return false
	}
	w.at = w.skipSpace(w.at + 1)
	return w.staysWithin(closerOf(opener))
}

// advance goes from the item at start to the next, and reports whether there is one.
func (w *Walker) advance(start int, closer byte) bool {
	w.at = w.skipSeparator(w.skipIfUnread(start), closer)
	return w.at >= 0 && w.staysWithin(closer)
}

func (w *Walker) staysWithin(closer byte) bool {
	if w.data[w.at] != closer {
		return true
	}
	w.at++
	return false
}

func (w *Walker) skipIfUnread(start int) int {
	if w.at == start {
		w.at = w.skipValue(start, 1)
	}
	return w.at
}
