package parallel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSpansCoverEachItemOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 8, 1001} {
		visits := make([]int, n)
		Spans(n, 7, func(_, from, to int) {
			for i := from; i < to; i++ {
				visits[i]++
			}
		})
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("visits of %d items: %v", n, visits)
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "task 5") {
			t.Errorf("recovered %q", cause)
		}
	}()
	For(9, func(_, i int) {
		if i == 5 {
			panic("task 5")
		}
	})
}
