package eval

import (
	"testing"

	"scorelens/model/modeltest"
)

func TestEveryMetricIsDeclaredInFull(t *testing.T) {
	keys := map[string]bool{}
	for _, m := range Metrics() {
		if m.Key == "" || m.Name == "" || m.Help == "" || keys[m.Key] {
			t.Errorf("%+v needs a name, help and a key of its own", m)
		}
		keys[m.Key] = true
		// A metric's kind decides which one function computes it.
		needsRanking := m.Kind == KindRanking || m.Kind == KindReference || m.Kind == KindArea
		needsResult := m.Kind == KindOverClasses || m.Kind == KindOverGroups
		needsCounts := !needsRanking && !needsResult && m.Kind != KindQueries && m.Kind != KindCOCO
		if (m.OfRanking != nil) != needsRanking || (m.OfResult != nil) != needsResult || (m.OfCounts != nil) != needsCounts {
			t.Errorf("%s has the wrong function for its kind", m.Key)
		}
	}
}

func TestFractionsGiveTheirMetrics(t *testing.T) {
	result := evaluate(t, OperatingPoint{}, modeltest.Binary("1101000", 0.9, 0.8, 0.7, 0.4, 0.6, 0.2, 0.1)).Models[0]
	for _, m := range Metrics() {
		if m.Fraction != nil {
			part, whole := m.Fraction(result.Counts)
			near(t, m.Key, part/whole, result.Of(m))
		}
	}
}
