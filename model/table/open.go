package table

import (
	"context"
	"errors"
)

// Open tells a source's format and reads its preview. Work done for the
// table, now and in Read, is counted in progress.
func Open(ctx context.Context, source *Source, options Options, progress *Progress) (Table, error) {
	return nil, errors.ErrUnsupported
}

// Close releases what the source has spooled.
func (s *Source) Close() error { return nil }
