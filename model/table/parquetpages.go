package table

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// leafPages is the cursor of a leaf in one row group.
type leafPages struct {
	leaf
	open   func() parquet.Pages
	wanted int // the first row that is needed
	row    int // of the next page

	pages      parquet.Pages
	page       parquet.Page
	dictionary vector
}

// skipPages returns the file without the data pages that lie before the wanted
// row. The library would decode them all, unless the file has a page index.
func (c *leafPages) skipPages(file io.ReaderAt, chunk *format.ColumnMetaData) io.ReaderAt {
	gap := gapReader{ReaderAt: file, offset: cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)}
	gap.end = gap.offset + chunk.TotalCompressedSize
	for text := make([]byte, 1<<10); c.row < c.wanted; {
		var header format.PageHeader
		n, _ := file.ReadAt(text, gap.offset+gap.length)
		decoder := new(thrift.CompactProtocol).NewReaderFromBytes(text[:n])
		if thrift.NewDecoder(decoder).Decode(&header) != nil || header.CompressedPageSize < 0 {
			break
		}
		size, rows := int64(decoder.BytesRead())+int64(header.CompressedPageSize), c.rowsIn(&header)
		if header.Type == format.DictionaryPage && gap.length == 0 {
			gap.offset += size
			continue
		}
		if rows < 0 || c.row+rows > c.wanted {
			break
		}
		gap.length, c.row = gap.length+size, c.row+rows
	}
	if gap.length == 0 {
		return file
	}
	return gap
}

// nextValues reads a page, and returns its values that lie at a definition level or deeper, nulls included.
func (c *leafPages) nextValues(level byte) (values vector, err error) {
	defer recovered(&err)
	if c.pages == nil {
		c.pages = c.open()
	}
	if err := c.turnPage(); err != nil {
		return nil, err
	}
	count := int(c.page.NumValues() - c.page.NumNulls())
	if c.page.Dictionary() == nil {
		return c.withNulls(decodeValues(c.logical, c.page.Data(), count), nil, level), nil
	}
	if c.dictionary == nil {
		c.dictionary = decodeValues(c.logical, c.page.Dictionary().Page().Data(), c.page.Dictionary().Len())
	}
	data, size := c.page.Data(), uint32(c.dictionary.len())
	picks := data.Int32()[:count]
	for _, pick := range picks {
		if uint32(pick) >= size {
			return nil, errors.New("a value is not in its dictionary")
		}
	}
	return c.withNulls(c.dictionary, picks, level), nil
}

// turnPage moves to the next page that has values, since pyarrow writes empty
// ones among lists. In version 2 the library steps past such a page and then
// panics. Were a full page lost that way, the column would come up short.
func (c *leafPages) turnPage() error {
	for {
		err := c.readPage()
		if _, isPanic := errors.AsType[runtime.Error](err); isPanic && c.MaxRepetitionLevel() > 0 {
			err = c.readPage()
		}
		if err != nil || c.page.NumValues() > 0 {
			return err
		}
	}
}

func (c *leafPages) readPage() (err error) {
	defer recovered(&err)
	parquet.Release(c.page)
	c.page = nil
	c.page, err = c.pages.ReadPage()
	return err
}

// withNulls spreads the page's values, or its picks of them, among its nulls.
func (c *leafPages) withNulls(values vector, picks []int32, level byte) vector {
	if c.page.NumNulls() == 0 && picks == nil {
		return values
	}
	if c.page.NumNulls() == 0 {
		return &pickVector{values, picks}
	}
	spread, next, present := make([]int32, 0, c.page.NumValues()), int32(0), byte(c.MaxDefinitionLevel())
	for _, defined := range c.page.DefinitionLevels() {
		switch {
		case defined < level:
		case defined != present:
			spread = append(spread, -1)
		case picks != nil:
			spread, next = append(spread, picks[next]), next+1
		default:
			spread, next = append(spread, next), next+1
		}
	}
	if inner, ok := values.(*pickVector); ok { // booleans
		for i, pick := range spread {
			if pick >= 0 {
				spread[i] = inner.picks[pick]
			}
		}
		values = inner.from
	}
	return &pickVector{values, spread}
}

func (c *leafPages) next() (vector, int, error) {
	values, err := c.nextValues(0)
	if err != nil {
		return nil, 0, err
	}
	c.row += values.len()
	return values, c.row - values.len(), nil
}

func (c *leafPages) close() {
	if parquet.Release(c.page); c.pages != nil {
		c.pages.Close()
	}
}

// listPages is the cursor of a repeated leaf. A row may go on into the next
// page, so the last one is held back each time. Lists of lists are flattened.
type listPages struct {
	*leafPages
	starts  []int // of each row held, among the elements
	numbers floatVector
	words   []string // in place of numbers
	given   int      // rows that the last call returned
	isOver  bool
}

func (c *listPages) next() (vector, int, error) {
	if c.isOver {
		return nil, 0, io.EOF
	}
	if c.given > 0 {
		kept := c.starts[c.given]
		c.numbers, c.words = slices.Delete(c.numbers, 0, min(kept, len(c.numbers))), slices.Delete(c.words, 0, min(kept, len(c.words)))
		c.starts = append(c.starts[:0], 0)
	}
	values, err := c.nextValues(c.elementLevel)
	if c.isOver = errors.Is(err, io.EOF); c.isOver {
		c.starts = append(c.starts, len(c.numbers)+len(c.words))
	} else if err != nil {
		return nil, 0, err
	} else if c.hold(values); len(c.starts) == 0 {
		return nil, 0, errors.New("a list has no start")
	}
	lists := &listVector{c.numbers, c.starts}
	if len(c.words) > 0 {
		lists.elements = &spelledVector{len(c.words), func(text []byte, i int) []byte { return append(text, c.words[i]...) }}
	}
	c.given = lists.len()
	c.row += c.given
	return lists, c.row - c.given, nil
}

func (c *listPages) hold(values vector) {
	held, defined := len(c.numbers)+len(c.words), c.page.DefinitionLevels()
	element := held
	for i, repeated := range c.page.RepetitionLevels() {
		if repeated == 0 {
			c.starts = append(c.starts, element)
		}
		element += oneIf(defined[i] >= c.elementLevel)
	}
	c.numbers = slices.Grow(c.numbers, values.len())
	if added := c.numbers[len(c.numbers):][:values.len()]; copyNumbers(added, values) {
		c.numbers = c.numbers[:held+len(added)]
		return
	}
	for i := range values.len() {
		c.words = append(c.words, string(values.appendText(nil, i)))
	}
}
