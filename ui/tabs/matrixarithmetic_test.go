package tabs

import (
	"testing"

	"scorelens/metrics"
)

func TestEachFormulaOfCellsIsItsMetric(t *testing.T) {
	counts := metrics.Confusion{TP: 2, FP: 30, FN: 500, TN: 7000}
	for _, metric := range teachableMetrics {
		formula := cellFormulas[metric]
		got := sumOfCells(formula.above, counts) / sumOfCells(formula.below, counts)
		if want := metric.OfCounts(counts); got != want {
			t.Errorf("%s is worked out as %v, want %v", metric.Name, got, want)
		}
	}
}
