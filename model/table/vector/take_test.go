package vector

import (
	"reflect"
	"testing"
	"time"
)

func TestTakeKeepsTheCellsAndTheirType(t *testing.T) {
	spans := []Span{SpanOf(0, 1), {}, SpanOf(1, 2), {}, SpanOf(2, 3)}
	letters := &Text{Data: []byte("abc"), Spans: spans, Stride: 2, Rows: 3}
	for _, cells := range []Vector{
		Floats{1, 2, 3.5}, Floats32{1, 2, 3.5}, Ints{1, 2, 3}, letters, Repeat([]byte("x"), 3), Unsigned([]int64{1, 2, -1}),
		&Dictionary{letters, []int32{2, 0, -1}},
		&Lists{Elements: Floats32{1, 2, 3}, Bounds: []int{0, 2, 3, 3}, ArePresent: []bool{true, true, true}},
		Times{3, func(i int) (time.Time, bool) { return time.Unix(int64(i), 0).UTC(), i > 0 }},
	} {
		indexes := []int{0, 2}
		taken := Take(cells, indexes)
		if taken.Len() != 2 || reflect.TypeOf(taken) != reflect.TypeOf(cells) || IsFloat32(taken) != IsFloat32(cells) {
			t.Errorf("%T became %d cells of %T", cells, taken.Len(), taken)
		}
		for i, index := range indexes {
			if got, want := string(taken.AppendText(nil, i)), string(cells.AppendText(nil, index)); got != want {
				t.Errorf("%T: cell %d is %q, want %q", cells, index, got, want)
			}
		}
	}
}
