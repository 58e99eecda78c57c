package message

import "testing"

func TestPrecisionAndRecallOfHugeCountsAndOfNone(t *testing.T) {
	if got := PrecisionAndRecallOf(1e6, 1e6, 3e6); got != "precision 0.500 · recall 0.250" {
		t.Errorf("of millions: got %q", got)
	}
	if got := PrecisionAndRecallOf(0, 0, 3); got != "precision undefined · recall 0/3 = 0.000" {
		t.Errorf("with nothing flagged: got %q", got)
	}
}
