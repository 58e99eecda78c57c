package format

import (
	"fmt"
	"math"

	"scorelens/metrics"
)

// Bounds formats the bounds on a metric as "low to high". They are rounded outwards, so that they
// still hold, to the three to nine decimals that show how far apart they are.
func Bounds(bounds metrics.Range) string {
	decimals := min(max(math.Ceil(-math.Log10(bounds.High-bounds.Low)), 3), 9)
	scale := math.Pow(10, decimals)
	low := math.Floor((bounds.Low+metrics.Rounding)*scale) / scale
	high := math.Ceil((bounds.High-metrics.Rounding)*scale) / scale
	return fmt.Sprintf("%.*f to %.*f", int(decimals), low, int(decimals), high)
}
