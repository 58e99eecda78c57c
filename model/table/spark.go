package table

import (
	"errors"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// sparkLeaves returns the type, size, indices and values of a Spark ML vector, or nil for any other column.
func sparkLeaves(column *parquet.Column) (leaves []leaf) {
	names := []string{"type", "size", "indices", "values"}
	if len(column.Columns()) != len(names) || column.MaxRepetitionLevel() > 0 {
		return nil
	}
	for i, name := range names {
		l := leaf{Column: column.Column(name)}
		for l.Column != nil && len(l.Columns()) == 1 {
			if l.Column = l.Columns()[0]; l.Repeated() {
				l.elementLevel = byte(l.MaxDefinitionLevel())
			}
		}
		if l.Column == nil || !l.Leaf() || l.MaxRepetitionLevel() != i/2 {
			return nil
		}
		leaves = append(leaves, l)
	}
	return leaves
}

// sparkVectors is the cursor of Spark ML vectors, with sparse ones filled out.
type sparkVectors struct {
	fields   [4]stepper // type, size, indices, values
	row, end int
	numbers  floatVector
	bounds   []int
}

// maxFilled is the longest sparse vector that is filled out. Longer ones are
// features rather than scores, and only their size is shown.
const maxFilled = 2048

func (c *sparkVectors) next() (vector, int, error) {
	first, long := c.row, map[int]string{}
	c.numbers, c.bounds = c.numbers[:0], append(c.bounds[:0], 0)
	for ; c.row < c.end && c.row < first+pageRows && len(c.numbers) < 1<<16; c.row++ {
		for i := range c.fields {
			if err := c.fields[i].seek(c.row); err != nil {
				return nil, 0, err
			}
		}
		kind, size, indices, values := c.scalar(0), c.scalar(1), c.list(2), c.list(3)
		switch {
		case kind != 0:
			c.numbers = append(c.numbers, values...)
		case size > maxFilled:
			long[c.row-first] = "sparse vector of " + string(floatVector{size}.appendText(nil, 0))
		case !(size >= 0) || len(indices) != len(values) || slices.ContainsFunc(indices, func(i float64) bool { return !(i >= 0 && i < size) }):
			return nil, 0, errors.New("a sparse vector does not fit its size")
		default:
			start := len(c.numbers)
			c.numbers = append(c.numbers, make([]float64, int(size))...)
			for i, index := range indices {
				c.numbers[start+int(index)] = values[i]
			}
		}
		c.bounds = append(c.bounds, len(c.numbers))
	}
	lists := &listVector{c.numbers, c.bounds}
	if len(long) == 0 {
		return lists, first, nil
	}
	return &spelledVector{lists.len(), func(text []byte, i int) []byte { return append(lists.appendText(text, i), long[i]...) }}, first, nil
}

func (c *sparkVectors) scalar(field int) float64 {
	cells, i := c.fields[field].page, c.row-c.fields[field].first
	if picked, ok := cells.(*pickVector); ok {
		cells, i = picked.from, int(picked.picks[i])
	}
	if numbers, ok := cells.(intVector); ok && i >= 0 {
		return float64(numbers[i])
	}
	return math.NaN()
}

func (c *sparkVectors) list(field int) []float64 {
	lists, i := c.fields[field].page.(*listVector), c.row-c.fields[field].first
	if numbers, ok := lists.elements.(floatVector); ok {
		return numbers[lists.bounds[i]:lists.bounds[i+1]]
	}
	return nil
}

func (c *sparkVectors) close() {
	for _, field := range c.fields {
		field.close()
	}
}
