package table

import (
	"context"

	"scorelens/model/memory"
)

// room lets the builders of one Read, which return no errors, stop it when memory runs short.
type room struct {
	ctx  context.Context
	stop context.CancelCauseFunc
}

// has reports whether a block may be allocated. If not, the Read fails, and what is built no longer matters.
func (r room) has(bytes int) bool {
	if r.ctx.Err() != nil {
		return false
	}
	err := memory.Check(bytes)
	if err != nil {
		r.stop(err)
	}
	return err == nil
}

// hasForAppending is has for a slice that is about to be appended to, and may then be moved.
func (r room) hasForAppending(text []byte, more int) bool {
	return len(text)+more <= cap(text) || r.has((len(text)+more)/4*5)
}
