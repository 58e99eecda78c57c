package table

import (
	"context"
	"sync"

	"scorelens/metrics/parallel"
)

const (
	minBlock, maxBlock = 256 << 10, 4 << 20
	minOverrun         = 4 << 10
	cutSpacing         = 32 << 10 // bytes between the rows whose offsets are kept
)

// records is a part made of text records, such as CSV or JSON Lines.
type records struct {
	outline
	in        *input
	splitter  splitter
	start     int64 // of the first row
	startLine int
	blockSize int
	all       selection
	index     *rowIndex
}

// rowIndex is what a read learns about where rows lie.
type rowIndex struct {
	rows    int
	cuts    []int
	offsets []int64 // of each cut, then of the end
	// From each of jumpRows on, rows lie on consecutive lines from jumpLines.
	jumpRows, jumpLines []int
}

// readPreview completes a part whose names, splitter and start are set.
func (r *records) readPreview(ctx context.Context) error {
	const maxPreview = 8 << 20 // bytes, once there are a few rows
	width := len(r.Names)
	r.all = selectColumns(width, countTo(width))
	var b block
	offset, line, wanted := r.start, r.startLine, previewRows(width)
	for !r.IsWhole && len(r.Rows) < wanted && (len(r.Rows) < 20 || offset-r.start < maxPreview) {
		if err := b.splitFrom(ctx, r.in, r.splitter, r.all, offset, 32<<10); err != nil {
			return err
		}
		if b.fault != nil {
			return b.fault.at(r.in.name, line+b.lines)
		}
		taken := min(len(b.rows), wanted-len(r.Rows))
		for row := range taken {
			r.Rows = append(r.Rows, toStrings(b.texts(row, row+1, width)))
		}
		r.IsWhole = b.isLast && b.end >= b.size && taken == len(b.rows)
		if taken < len(b.rows) {
			b.end = int(b.rows[taken].at)
		}
		offset, line = offset+int64(b.end), line+b.lines
	}
	if len(r.Rows) == 0 {
		return errNoRows
	}
	r.likelyRows = r.extrapolate(len(r.Rows), offset)
	r.blockSize = min(maxBlock, max(minBlock, 64*int(offset-r.start)/len(r.Rows)))
	return nil
}

// extrapolate generously estimates the part's rows from those before an offset.
func (r *records) extrapolate(rows int, offset int64) int {
	size := r.in.likelySize()
	if size == 0 {
		return 0
	}
	return int(1.1 * float64(rows) * float64(size-r.start) / float64(max(1, offset-r.start)))
}

func (r *records) read(ctx context.Context, columns []int, into *collector) (int, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	p := &pass{records: r, into: into, take: selectColumns(len(r.Names), columns), stop: stop, offset: r.start, line: r.startLine}
	p.turned = sync.NewCond(&p.mutex)
	workers := parallel.Workers()
	if size := r.in.likelySize(); size > 0 {
		workers = min(workers, int(size)/r.blockSize+1)
	}
	parallel.For(workers, func(_, worker int) { p.work(running, worker) })
	if p.err != nil {
		return 0, p.err
	}
	if r.index == nil {
		p.found.offsets = append(p.found.offsets, p.offset)
		r.index = &p.found
	}
	return p.found.rows, nil
}

// pass is one reading of the records on all cores. A worker takes the next
// block, guesses where its first record starts and splits it. Then, in file
// order, it checks the guess against the end of the block before and learns
// its first row's number. Last it converts its cells.
type pass struct {
	*records
	into *collector
	take selection
	stop context.CancelFunc

	mutex       sync.Mutex
	turned      *sync.Cond
	taken, turn int // counts of blocks
	isOver      bool
	err         error

	// These belong to the worker whose turn it is.
	offset int64
	line   int
	found  rowIndex
}

func (p *pass) work(ctx context.Context, worker int) {
	defer p.end(nil) // lest a panic leave the others waiting
	var b block
	for {
		p.mutex.Lock()
		number := p.taken
		p.taken++
		p.mutex.Unlock()

		from := p.start + int64(number)*int64(p.blockSize)
		isGuessed := number > 0 && p.guess(ctx, &b, from)
		if !p.awaitTurn(number) {
			return
		}
		first := p.found.rows
		if err := p.settle(ctx, &b, isGuessed, from+int64(p.blockSize)); err != nil {
			p.end(err)
			return
		}
		p.passTurn(b.isLast && b.end >= b.size)
		if len(b.rows) == 0 {
			continue
		}
		for slot := range p.take.kept {
			b.column = textVector{b.data, b.spans[slot:], p.take.kept, len(b.rows)}
			p.into.putColumn(worker, first, slot, &b.column)
		}
		p.into.putAbsent(worker, first, len(b.rows))
	}
}

// guess splits a block from its likely first record, and reports whether that went well.
func (p *pass) guess(ctx context.Context, b *block, from int64) bool {
	if b.load(ctx, p.in, from-1, p.blockSize+1, p.blockSize/16) != nil {
		return false
	}
	b.start = p.splitter.guessStart(b.data[:b.size])
	b.end = b.start
	p.splitter.split(b, p.take)
	return !b.isShort && b.fault == nil && b.start < b.limit
}

// settle makes b hold the records from p.offset up to an end, and indexes them.
func (p *pass) settle(ctx context.Context, b *block, isGuessed bool, end int64) error {
	if p.offset >= end {
		b.reset(b.data[:0], false)
		return nil
	}
	if !isGuessed || b.offset+int64(b.start) != p.offset {
		if err := b.splitFrom(ctx, p.in, p.splitter, p.take, p.offset, int(end-p.offset)); err != nil {
			return err
		}
	}
	if b.fault != nil {
		return b.fault.at(p.in.name, p.line+b.lines)
	}
	p.found.add(b, p.line)
	p.offset, p.line = b.offset+int64(min(b.end, b.size)), p.line+b.lines
	p.into.advance(int64(b.end-b.start), p.in.likelySize())
	return p.into.reserve(p.found.rows, p.extrapolate(p.found.rows, p.offset))
}

func (p *pass) awaitTurn(number int) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for p.turn != number && !p.isOver {
		p.turned.Wait()
	}
	return !p.isOver
}

func (p *pass) passTurn(isLast bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.turn++
	p.isOver = p.isOver || isLast
	p.turned.Broadcast()
}

func (p *pass) end(err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.isOver = true; p.err == nil {
		p.err = err
	}
	p.turned.Broadcast()
	p.stop()
}

// add indexes the next block, which starts on the given line.
func (x *rowIndex) add(b *block, line int) {
	if len(b.rows) == 0 {
		return
	}
	step := max(1, len(b.rows)*cutSpacing/(b.end-b.start))
	for i := 0; i < len(b.rows); i += step {
		x.cuts, x.offsets = append(x.cuts, x.rows+i), append(x.offsets, b.offset+int64(b.rows[i].at))
	}
	rows := b.rows
	if b.lines == len(rows) && !b.sharesLines {
		rows = rows[:1]
	}
	for i, row := range rows {
		if i == 0 || row.line != b.rows[i-1].line+1 {
			x.jumpRows, x.jumpLines = append(x.jumpRows, x.rows+i), append(x.jumpLines, line+int(row.line))
		}
	}
	x.rows += len(b.rows)
}

func (r *records) line(row int) int {
	jump := lastAtMost(r.index.jumpRows, row)
	return r.index.jumpLines[jump] + row - r.index.jumpRows[jump]
}

func (r *records) cuts() []int { return r.index.cuts }

var spareBlocks = sync.Pool{New: func() any { return new(block) }}

func (r *records) reread(ctx context.Context, from, to int, visit visitor) error {
	b := spareBlocks.Get().(*block)
	defer spareBlocks.Put(b)
	cut := lastAtMost(r.index.cuts, from)
	first, offset := r.index.cuts[cut], r.index.offsets[cut]
	if err := b.splitFrom(ctx, r.in, r.splitter, r.all, offset, int(r.index.offsets[cut+1]-offset)); err != nil {
		return err
	}
	if len(b.rows) < to-first {
		return changed(r.in.name)
	}
	return visit(from, b.texts(from-first, to-first, r.all.kept))
}
