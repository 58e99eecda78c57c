package idindex

import (
	"runtime"
	"sync/atomic"

	"scorelens/model"
)

// batch is how many searches advance together. A large index spends most of its time waiting for
// memory. The loops here are short, and make loads that do not depend on one another, so
// that the processor waits for many at once.
const batch = 256

// eachSearch visits some ids, each with a search that has nearly ended and whose memory is in the cache.
func (x *Index) eachSearch(ids model.PackedTexts, from, to int, visit func(row int, s search)) {
	var buffer [batch]search
	for ; from < to; from += batch {
		searches := buffer[:min(batch, to-from)]
		for i := range searches {
			searches[i] = x.searchFor(ids.At(from + i))
		}
		x.prefetchSlots(searches)
		x.advance(searches)
		for i, s := range searches {
			visit(from+i, s)
		}
	}
}

func (x *Index) prefetchSlots(searches []search) {
	var touched uint32
	for _, s := range searches {
		touched += atomic.LoadUint32(x.slotOf(s))
	}
	runtime.KeepAlive(touched)
}

// advance moves each search on to the first slot that may be its own, and prefetches the id there.
func (x *Index) advance(searches []search) {
	rows := make([]int, 0, batch)
	for i := range searches {
		if entry := x.skipOtherTags(&searches[i]); entry != 0 {
			rows = append(rows, int(x.rowIn(entry)))
		}
	}
	prefetchTexts(x.ids, rows)
}

// prefetchTexts brings the texts of some rows into the cache, or the ends of long ones. It overwrites the rows.
func prefetchTexts(texts model.PackedTexts, rows []int) {
	const usualLength = 16
	if len(texts.Bytes) == 0 {
		return
	}
	ends, touched := rows, 0
	for i, row := range rows {
		ends[i] = texts.Ends[row]
		touched += texts.Ends[max(0, row-1)]
	}
	for _, end := range ends {
		touched += int(texts.Bytes[max(0, end-usualLength)] + texts.Bytes[max(0, end-1)])
	}
	runtime.KeepAlive(touched)
}
