package source

import (
	"errors"
	"hash/maphash"
	"io"
	"sync/atomic"
)

// pageSize is small enough for each page to lie wholly within one of the overlapping blocks that text is read in.
const pageSize = 8 << 10

var (
	pageSeed     = maphash.MakeSeed()
	errRewritten = errors.New("rewritten")
)

// pageHashes tell a file that has grown from one that was rewritten. Each page
// is hashed when it is first read, and must have that hash at every later read.
// The zero value has no pages.
type pageHashes struct {
	size   int64
	stride int64           // one page in so many is hashed, and the last
	hashes []atomic.Uint32 // 0 until the page has been read
}

// newPageHashes samples the pages of a large file that is open only briefly,
// since hashing them all would add about 3% to the time of a report.
func newPageHashes(size int64, isBrief bool) pageHashes {
	const largeFile, sampleStride = 16 << 20, 16
	stride := int64(1)
	if isBrief && size > largeFile {
		stride = sampleStride
	}
	return pageHashes{size, stride, make([]atomic.Uint32, (size+pageSize-1)/pageSize)}
}

// match reports whether the whole pages within some of the file's bytes are as they were.
func (p pageHashes) match(data []byte, offset int64) bool {
	for page := (offset + pageSize - 1) / pageSize; page < int64(len(p.hashes)); page++ {
		from := page*pageSize - offset
		to := min((page+1)*pageSize, p.size) - offset
		if to > int64(len(data)) {
			break
		}
		if page%p.stride != 0 && page != int64(len(p.hashes))-1 {
			continue
		}
		hash := uint32(maphash.Bytes(pageSeed, data[from:to])) | 1
		if !p.hashes[page].CompareAndSwap(0, hash) && p.hashes[page].Load() != hash {
			return false
		}
	}
	return true
}

// readChecked fills data, and checks every page that it touches.
func (p pageHashes) readChecked(file io.ReaderAt, data []byte, offset int64) error {
	from := offset / pageSize * pageSize
	to := min((offset+int64(len(data))+pageSize-1)/pageSize*pageSize, p.size)
	whole := make([]byte, to-from)
	_, err := file.ReadAt(whole, from)
	if errors.Is(err, io.EOF) || err == nil && !p.match(whole, from) {
		return errRewritten
	}
	copy(data, whole[offset-from:])
	return err
}

// matchEnds checks the first and the last page, which most rewrites change. It is false if there are no pages.
func (p pageHashes) matchEnds(file io.ReaderAt) bool {
	var one [1]byte
	return p.size > 0 && p.readChecked(file, one[:], 0) == nil && p.readChecked(file, one[:], p.size-1) == nil
}
