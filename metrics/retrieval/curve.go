package retrieval

import "scorelens/metrics"

// CurveBins is how many equal spans of recall a mean curve has. It is a multiple of 1 to 8,
// so the steps of queries with few relevant items fall on the spans' edges.
const CurveBins = 840

// MeanCurve sums the step curves of some queries.
type MeanCurve struct {
	changes [CurveBins + 2]float64 // from each span's height to the next one's
	queries int
}

// Add adds a query's curve as far as a cut-off. Beyond that, its precision counts as 0.
func (c *MeanCurve) Add(ranking *metrics.Ranking, cutoff int) {
	c.queries++
	binsPerItem := CurveBins / ranking.TotalPositives()
	for i := range ranking.Positives.Len() {
		rank := Cutoff(ranking.Positives.Score(i))
		if rank > cutoff {
			break
		}
		precision := float64(i+1) / float64(rank)
		c.rise(float64(i)*binsPerItem, precision)
		c.rise(float64(i+1)*binsPerItem, -precision)
	}
}

// rise raises the curve from a place on. The span that holds the place gets its share, which keeps the area exact.
func (c *MeanCurve) rise(at, by float64) {
	bin := int(at)
	before := at - float64(bin)
	c.changes[bin] += by * (1 - before)
	c.changes[bin+1] += by * before
}

// Heights gives the mean precision in each span of recall. Their mean is that of the queries' APs at their cut-offs.
func (c *MeanCurve) Heights() []float64 {
	heights := make([]float64, CurveBins)
	sum := 0.0
	for bin := range heights {
		sum += c.changes[bin]
		if sum > metrics.Rounding {
			heights[bin] = min(sum/float64(c.queries), 1)
		}
	}
	return heights
}
