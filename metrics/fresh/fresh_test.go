package fresh

import (
	"runtime"
	"testing"
)

func TestSlicesKeepWhatIsWritten(t *testing.T) {
	var made [][]float64
	for _, n := range []int{0, 3, 8192, 100_001, 100_001} {
		numbers := Make[float64](n)
		if len(numbers) != n {
			t.Fatalf("asked for %d, got %d", n, len(numbers))
		}
		for i := range numbers {
			numbers[i] = float64(i + len(made))
		}
		made = append(made, numbers)
		runtime.GC()
	}
	for k, numbers := range made {
		for i, number := range numbers {
			if number != float64(i+k) {
				t.Fatalf("slice %d has %v at %d", k, number, i)
			}
		}
	}
}
