package numpy

import (
	"cmp"
	"strconv"
	"time"

	"github.com/nlpodyssey/gopickle/types"

	"scorelens/model/table/vector"
)

// object is any Python class, function or instance in a pickle. It only records
// how it would be built, so no code in the pickle is run.
type object struct {
	name      string // of its class or function, without the module
	arguments types.Tuple
	state     types.Tuple
}

// Call implements [types.Callable]. It returns a [scalar] for a NumPy scalar.
func (o *object) Call(arguments ...any) (any, error) {
	t, isKnown := element[*object](arguments, 0).asDtype()
	if data := element[[]byte](arguments, 1); o.name == "scalar" && isKnown && len(data) >= t.size {
		return scalar{t, data}, nil
	}
	return &object{name: o.name, arguments: arguments}, nil
}

// PyNew implements [types.PyNewable].
func (o *object) PyNew(arguments ...any) (any, error) { return o.Call(arguments...) }

// PySetState implements [types.PyStateSettable].
func (o *object) PySetState(state any) error {
	if tuple, isTuple := state.(*types.Tuple); isTuple {
		o.state = *tuple
	}
	return nil
}

// element returns an element of a tuple, or the zero value if it is absent or of another type.
func element[T any](tuple types.Tuple, i int) (value T) {
	if i < len(tuple) {
		value, _ = tuple[i].(T)
	}
	return value
}

// The places of the parts in a pickled array's state.
const stateShape, stateDtype, stateItems = 1, 2, 4

// scalar is one value of a NumPy type.
type scalar struct {
	dtype
	data []byte
}

// sequenceOf returns the items of a list, a tuple or an array. It reports false for anything else.
func sequenceOf(item any) ([]any, bool) {
	switch v := item.(type) {
	case *types.List:
		return *v, true
	case *types.Tuple:
		return *v, true
	case *object:
		if v.name == "_reconstruct" {
			return v.arrayItems()
		}
	}
	return nil, false
}

func (o *object) arrayItems() (items []any, isReadable bool) {
	if list := element[*types.List](o.state, stateItems); list != nil {
		return *list, true
	}
	t, isKnown := element[*object](o.state, stateDtype).asDtype()
	data := element[[]byte](o.state, stateItems)
	shape := element[*types.Tuple](o.state, stateShape)
	if !isKnown || shape == nil || shape.Len() != 1 || t.size == 0 {
		return nil, false
	}
	for ; len(data) >= t.size; data = data[t.size:] {
		items = append(items, scalar{t, data[:t.size]})
	}
	return items, true
}

// asDtype reads a pickled numpy.dtype, whose argument is like "f4", and whose state has the rest.
func (o *object) asDtype() (dtype, bool) {
	if o == nil {
		return dtype{}, false
	}
	const stateByteOrder, stateMetadata = 1, 8
	descr := element[string](o.state, stateByteOrder) + element[string](o.arguments, 0)
	if metadata := element[*types.Tuple](o.state, stateMetadata); metadata != nil {
		if unit := element[*types.Tuple](*metadata, 1); unit != nil {
			descr += "[" + strconv.Itoa(element[int](*unit, 1)) + string(element[[]byte](*unit, 0)) + "]"
		}
	}
	fields, _ := parseDtypes("'" + descr + "'")
	if len(fields) != 1 || !fields[0].isSupported() {
		return dtype{}, false
	}
	return fields[0], true
}

// asTime reads a datetime.date, a datetime.datetime or a pandas Timestamp, without its zone.
func (o *object) asTime() (time.Time, bool) {
	if o.name == "_unpickle_timestamp" {
		// The last argument numbers the unit as NumPy does. Before pandas 2 there is none.
		units := map[int]time.Duration{0: time.Nanosecond, 7: time.Second, 8: time.Millisecond, 9: time.Microsecond}
		unit := cmp.Or(units[element[int](o.arguments, 3)], time.Nanosecond)
		return vector.TimeSince1970(int64(element[int](o.arguments, 0)), unit), true
	}
	if o.name != "date" && o.name != "datetime" {
		return time.Time{}, false
	}
	var b [10]int // the year in two bytes, month, day, hour, minute, second, and microseconds in three
	for i, c := range element[[]byte](o.arguments, 0) {
		b[min(i, len(b)-1)] = int(c)
	}
	const monthMask = 0x7f // the top bit marks a repeated hour
	microseconds := b[7]<<16 | b[8]<<8 | b[9]
	return time.Date(b[0]<<8|b[1], time.Month(b[2]&monthMask), b[3], b[4], b[5], b[6], 1000*microseconds, time.UTC), true
}
