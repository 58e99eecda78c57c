package table

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
)

// tags walks the tags of a workbook's large XML parts, many times faster than encoding/xml.
type tags struct {
	scanner    *bufio.Scanner
	text       []byte // since the tag before, with entities resolved
	name       []byte // without its namespace
	attributes []byte
	isStart    bool
	isEnd      bool // as well as isStart for <tag/>
	depth      int
	tagAt      int // in the scanner's token
}

func newTags(in io.Reader) *tags {
	t := &tags{scanner: bufio.NewScanner(in)}
	t.scanner.Buffer(make([]byte, 64<<10), maxRecord)
	t.scanner.Split(t.cut)
	return t
}

// cut takes text and the tag after it.
func (t *tags) cut(data []byte, _ bool) (int, []byte, error) {
	if t.tagAt = bytes.IndexByte(data, '<'); t.tagAt < 0 {
		return 0, nil, nil
	}
	if tag := data[t.tagAt:]; hasPrefix(tag, "<![") || hasPrefix(tag, "<!-") {
		closer := "-->"
		if tag[2] == '[' {
			closer = "]]>"
		}
		_, rest, isClosed := bytes.Cut(tag[min(4, len(tag)):], []byte(closer))
		if !isClosed {
			return 0, nil, nil
		}
		return len(data) - len(rest), data[:len(data)-len(rest)], nil
	}
	var quote byte
	for at := t.tagAt; at < len(data); at++ {
		switch c := data[at]; {
		case c > '>':
		case quote != 0:
			quote *= byte(oneIf(c != quote))
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return at + 1, data[:at+1], nil
		}
	}
	return 0, nil, nil
}

func (t *tags) next() bool {
	for t.text = t.text[:0]; t.scanner.Scan(); {
		text, tag := t.scanner.Bytes()[:t.tagAt], t.scanner.Bytes()[t.tagAt:]
		if len(text) > 0 && bytes.IndexByte(text, '&') >= 0 {
			text = []byte(html.UnescapeString(string(text)))
		}
		t.text, tag = append(t.text, text...), tag[1:len(tag)-1]
		if len(tag) == 0 || tag[0] == '!' || tag[0] == '?' {
			if literal, ok := bytes.CutPrefix(tag, []byte("![CDATA[")); ok && len(t.text) < maxRecord {
				t.text = append(t.text, bytes.TrimSuffix(literal, []byte("]]"))...)
			}
			continue
		}
		t.isStart = tag[0] != '/'
		t.isEnd = !t.isStart || tag[len(tag)-1] == '/'
		t.depth += oneIf(t.isStart) - oneIf(t.isEnd)
		from := oneIf(!t.isStart)
		to := from
		for ; to < len(tag) && tag[to] > ' ' && tag[to] != '/'; to++ {
			if tag[to] == ':' {
				from = to + 1
			}
		}
		t.name, t.attributes = tag[from:to], tag[to:]
		return true
	}
	return false
}

// attribute returns the raw value of the tag's attribute with a one-letter name.
func (t *tags) attribute(letter byte) []byte {
	rest := t.attributes
	for at := 0; at < len(rest); at++ {
		if c := rest[at]; c == '"' || c == '\'' {
			name := bytes.TrimSpace(rest[:at])
			length := max(0, bytes.IndexByte(rest[at+1:], c))
			if len(name) > 1 && name[0] == letter && (name[1] == '=' || name[1] <= ' ') {
				return rest[at+1:][:length]
			}
			rest, at = rest[min(len(rest), at+length+2):], -1
		}
	}
	return nil
}

// err reports why next stopped, unless the document was whole.
func (t *tags) err() error {
	if t.scanner.Err() == nil && t.depth != 0 {
		return errors.New("its XML ends early")
	}
	return t.scanner.Err()
}
