package load

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// The time should grow with the number of columns, and not with its square.
func BenchmarkWideTables(b *testing.B) {
	for _, name := range []string{"gene%d", "label_%d", "key%d_id"} {
		for _, width := range []int{1000, 10_000} {
			random := rand.New(rand.NewPCG(1, 2))
			var text strings.Builder
			for column := range width {
				fmt.Fprintf(&text, name+",", column)
			}
			text.WriteString("label,score\n")
			for range 100 {
				for range width + 1 {
					fmt.Fprintf(&text, "%d,", random.IntN(2))
				}
				fmt.Fprintln(&text, random.Float64())
			}
			b.Run(fmt.Sprintf(name, width), func(b *testing.B) {
				for b.Loop() {
					loader := New(Input{Name: "wide.csv", Stream: strings.NewReader(text.String())})
					if _, err := loader.Load(b.Context(), Options{}); err != nil {
						b.Fatal(err)
					}
					loader.Close()
				}
			})
		}
	}
}
