package vector

import "time"

// Take returns the cells at some indexes, as a vector of the same type where that matters to a builder.
func Take(cells Vector, indexes []int) Vector {
	switch v := cells.(type) {
	case Floats:
		return take(v, indexes, 1)
	case Floats32:
		return take(v, indexes, 1)
	case Ints:
		return take(v, indexes, 1)
	case *Dictionary:
		return &Dictionary{v.Values, take(v.Indexes, indexes, 1)}
	case *Text:
		return &Text{Data: v.Data, Spans: take(v.Spans, indexes, v.Stride), Stride: 1, Rows: len(indexes)}
	case Times:
		return Times{len(indexes), func(i int) (time.Time, bool) { return v.At(indexes[i]) }}
	case *Lists:
		return v.take(indexes)
	}
	return Lazy(len(indexes), func(text []byte, i int) []byte { return cells.AppendText(text, indexes[i]) })
}

func take[Items ~[]Item, Item any](items Items, indexes []int, stride int) Items {
	taken := make(Items, len(indexes))
	for i, index := range indexes {
		taken[i] = items[index*stride]
	}
	return taken
}

func (v *Lists) take(indexes []int) *Lists {
	taken := *v
	taken.Bounds = make([]int, 1, len(indexes)+1)
	var elements []int
	for _, index := range indexes {
		for element := v.Bounds[index]; element < v.Bounds[index+1]; element++ {
			elements = append(elements, element)
		}
		taken.Bounds = append(taken.Bounds, len(elements))
	}
	taken.Elements = Take(v.Elements, elements)
	if v.ArePresent != nil {
		taken.ArePresent = take(v.ArePresent, indexes, 1)
	}
	return &taken
}
