package table

import (
	"slices"
	"sync"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/vector"
)

// collector is the [part.Sink] that takes the cells of one Read to its builders.
type collector struct {
	table    *joinedTable
	only     *subset // nil for all the rows
	requests []model.ColumnRequest
	builders []builder // of each request
	progress *Progress
	numbers  int   // that are stored for each row, and at least 1
	bytesOf  []int // what each builder takes for a row, without any text
	rowBytes int   // the sum of those
	capacity int   // the rows that the builders can hold
	growing  sync.RWMutex

	// For the part that is being read:
	member  *member
	first   int         // its first row in the table
	present [][]builder // of each column that it is asked for
	absent  []filler    // of the columns that its file lacks
}

// filler gives some builders the same text for every row.
type filler struct {
	builders []builder
	text     []byte
}

func newCollector(t *joinedTable, only *subset, requests []model.ColumnRequest, progress *Progress, r room,
) *collector {
	c := &collector{table: t, only: only, requests: requests, progress: progress}
	for _, request := range requests {
		b, numbers, otherBytes := newBuilder(tableColumn{t, only, request.Column, r}, request.Kind)
		c.builders = append(c.builders, b)
		c.numbers += numbers
		c.bytesOf = append(c.bytesOf, 8*numbers+otherBytes)
		c.rowBytes += 8*numbers + otherBytes
	}
	c.numbers = max(1, c.numbers)
	progress.Done.Store(0)
	progress.Total.Store(0)
	return c
}

// beginMember prepares for the next part, and returns which of its own columns to read.
func (c *collector) beginMember(m *member) (columns []int) {
	c.member = m
	c.present = nil
	c.absent = nil
	byColumn := map[int][]builder{}
	for i, request := range c.requests {
		byColumn[request.Column] = append(byColumn[request.Column], c.builders[i])
	}
	for own, column := range m.columns {
		switch builders := byColumn[column]; {
		case builders == nil:
		case own < m.fileWidth():
			columns = append(columns, own)
			c.present = append(c.present, builders)
		default:
			c.absent = append(c.absent, filler{builders, []byte(m.constants[own-m.fileWidth()])})
		}
		delete(byColumn, column)
	}
	for _, builders := range byColumn {
		c.absent = append(c.absent, filler{builders: builders})
	}
	return columns
}

func (c *collector) Reserve(rows, estimate int) error {
	needed := c.first + rows
	if c.only != nil {
		needed = len(c.only.rows)
	}
	if needed > part.MaxScores/c.numbers {
		return message.TableTooLarge(part.MaxScores).At(c.table.name, 0)
	}
	if needed <= c.capacity {
		return nil
	}
	// Without some room to spare, each further block of rows would copy the columns.
	wanted := c.nextCapacity(needed, estimate)
	capacity := max(memory.SpareRows(wanted, c.rowBytes), min(wanted, needed+needed/8))
	if err := memory.CheckRows(capacity, c.rowBytes); err != nil {
		return err
	}
	c.growing.Lock()
	defer c.growing.Unlock()
	for i, b := range c.builders {
		// Whether a column could use memory that an earlier one left shows only now.
		if err := memory.CheckRows(capacity, c.bytesOf[i]); err != nil {
			return err
		}
		b.grow(capacity)
	}
	c.capacity = capacity
	return nil
}

// nextCapacity is generous while the row count is unknown, to avoid copying.
// The spare room takes no memory, since grown does not clear it.
func (c *collector) nextCapacity(needed, estimate int) int {
	if c.only != nil {
		return needed
	}
	if c.table.isIndexed.Load() {
		last := c.table.members[len(c.table.members)-1]
		return max(needed, min(last.first+last.rows, part.MaxScores/c.numbers))
	}
	capacity := max(needed, c.first+estimate)
	for _, later := range c.table.members[slices.Index(c.table.members, c.member)+1:] {
		capacity += later.Describe().EstimatedRows
	}
	if estimate == 0 {
		capacity = max(capacity, needed+min(3*needed, 1<<25))
	}
	capacity = max(capacity, c.capacity+c.capacity/2)
	// Estimates are trusted only up to this many numbers, so that a damaged file cannot exhaust memory.
	const trusted = 1 << 27
	return min(capacity, max(4*needed, trusted/(c.numbers+len(c.requests)/8)), part.MaxScores/c.numbers)
}

func (c *collector) Put(worker, first, i int, cells vector.Vector) {
	c.put(c.present[i], worker, first, cells)
}

func (c *collector) PutAbsent(worker, first, rows int) {
	for _, f := range c.absent {
		c.put(f.builders, worker, first, vector.Repeat(f.text, rows))
	}
}

func (c *collector) put(builders []builder, worker, first int, cells vector.Vector) {
	first += c.first
	if c.only != nil {
		first, cells = c.only.take(first, cells)
	}
	if cells.Len() == 0 {
		return
	}
	c.growing.RLock()
	defer c.growing.RUnlock()
	for _, b := range builders {
		b.put(worker, first, cells)
	}
}

// Advance gives each part an equal share of the total.
func (c *collector) Advance(work, total int64) {
	const share = 1 << 40
	if total > 0 {
		work = int64(float64(work) / float64(total) * share)
		total = max(share*int64(len(c.table.members)), c.progress.Done.Load()+work)
	}
	c.progress.Total.Store(total)
	c.progress.Done.Add(work)
}

func (c *collector) finish() []model.Column {
	rows := c.first
	if c.only != nil {
		rows = len(c.only.rows)
	}
	columns := make([]model.Column, len(c.builders))
	parallel.For(len(columns), func(_, i int) {
		columns[i] = c.builders[i].finish(rows)
		columns[i].Len = rows
	})
	return columns
}
