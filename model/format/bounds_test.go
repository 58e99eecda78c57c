package format

import (
	"testing"

	"scorelens/metrics"
)

func TestBoundsAreRoundedOutwardsAndStayApart(t *testing.T) {
	for want, bounds := range map[string]metrics.Range{
		"0.57419 to 0.57423":         {Low: 0.574199, High: 0.574221},
		"0.583 to 0.834":             {Low: 7.0 / 12, High: 5.0 / 6},
		"0.700 to 1.000":             {Low: 0.7 - 1e-16, High: 1},
		"0.000012 to 0.000016":       {Low: 0.0000129, High: 0.0000151},
		"0.250000000 to 0.250000001": {Low: 0.25, High: 0.25 + 1e-10},
	} {
		if got := Bounds(bounds); got != want {
			t.Errorf("%v: got %s, want %s", bounds, got, want)
		}
	}
}
