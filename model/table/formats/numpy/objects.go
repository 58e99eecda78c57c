package numpy

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/number"
	"scorelens/model/table/paged"
	"scorelens/model/table/vector"
)

// decodeObjects returns unpickled Python values as cells, or as lists if any of them is a sequence.
func decodeObjects(workspace *paged.Workspace, items []any) (vector.Vector, error) {
	d := &objectDecoder{workspace: workspace, text: vector.Text{Stride: 1}}
	isSequence := func(item any) bool {
		_, isList := sequenceOf(item)
		return isList
	}
	if !slices.ContainsFunc(items, isSequence) {
		err := d.addAll(items)
		return d.cells(), err
	}
	lists := &vector.Lists{Bounds: []int{0}}
	for _, item := range items {
		elements, isList := sequenceOf(item)
		if text, isReadable := d.appendValue(nil, item); !isList && (!isReadable || len(text) > 0) {
			return nil, message.NumPyObjectsUnsupported()
		}
		if err := d.addAll(elements); err != nil {
			return nil, err
		}
		lists.Bounds = append(lists.Bounds, d.text.Rows)
		lists.ArePresent = append(lists.ArePresent, isList)
	}
	lists.Elements = d.cells()
	lists.IsQuoted = d.hasStrings
	return lists, nil
}

// objectDecoder collects Python values as text.
type objectDecoder struct {
	workspace  *paged.Workspace
	text       vector.Text
	float32s   int // how many values are NumPy floats of 32 bits or fewer
	nulls      int // how many other values are missing
	hasStrings bool
	checked    int // the size when the memory was last checked
}

func (d *objectDecoder) addAll(values []any) error {
	for _, value := range values {
		start := len(d.text.Data)
		text, isReadable := d.appendValue(d.text.Data, value)
		if !isReadable {
			return message.NumPyObjectsUnsupported()
		}
		if s, isScalar := value.(scalar); isScalar && s.kind == 'f' && s.size <= 4 {
			d.float32s++
		} else if len(text) == start {
			d.nulls++
		}
		d.text.Data = text
		d.text.Spans = append(d.text.Spans, vector.SpanOf(start, len(text)))
		d.text.Rows++
		if err := d.checkSize(); err != nil {
			return err
		}
	}
	return nil
}

// checkSize limits the text, since a small pickle can refer to one long string or list in every row.
func (d *objectDecoder) checkSize() error {
	const spanBytes, maxBytes = 8, 512 << 20
	size := len(d.text.Data) + spanBytes*len(d.text.Spans)
	switch {
	case size > maxBytes:
		return message.NumPyObjectsUnsupported()
	case size > 2*d.checked:
		d.checked = size
		return memory.Check(4 * size)
	}
	return nil
}

// cells returns the values, as 32-bit floats if that is what they all were.
func (d *objectDecoder) cells() vector.Vector {
	if d.float32s == 0 || d.float32s+d.nulls < d.text.Rows {
		return &d.text
	}
	numbers := make(vector.Floats32, d.text.Rows)
	for i := range numbers {
		value, _ := number.Parse(d.text.At(i), '.')
		numbers[i] = float32(value)
	}
	return numbers
}

// appendValue reports false for a value that is no number, boolean, string, date or null.
func (d *objectDecoder) appendValue(text []byte, value any) ([]byte, bool) {
	switch v := value.(type) {
	case nil:
		return text, true
	case bool, int, *big.Int:
		return fmt.Append(text, v), true
	case float64:
		return vector.Floats{v}.AppendText(text, 0), true
	case string:
		d.hasStrings = true
		return append(text, strings.TrimSpace(v)...), true
	case []byte:
		return d.appendValue(text, string(v))
	case scalar:
		d.hasStrings = d.hasStrings || v.isQuoted()
		return v.decode(d.workspace, grid{data: v.data, rows: 1, count: 1}).AppendText(text, 0), true
	case *object:
		if moment, isTime := v.asTime(); isTime {
			d.hasStrings = true
			return vector.AppendTime(text, moment), true
		}
		return text, v.name == "NA" || v.name == "_nat_unpickle" // pandas' missing values
	}
	return text, false
}
