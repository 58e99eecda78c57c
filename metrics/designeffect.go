package metrics

import (
	"math"
	"sort"

	"scorelens/metrics/parallel"
)

// ratioSums describes a proportion over clusters. With a cluster's part a and
// whole b, it has the sums of a², ab and b².
type ratioSums struct{ parts, products, wholes float64 }

// update moves the sums from one cluster's old part and whole to its new ones.
func (s *ratioSums) update(part, whole, addedPart, addedWhole float64) {
	s.parts += addedPart * (2*part + addedPart)
	s.products += addedPart*whole + addedWhole*(part+addedPart)
	s.wholes += addedWhole * (2*whole + addedWhole)
}

// designEffect is how many times the clusters raise the variance of a proportion
// part/whole, which is worth size rows if they are independent. It is at most
// what it would be if all the rows of each cluster were alike.
func (s ratioSums) designEffect(part, whole, size float64) float64 {
	if whole == 0 {
		return 1
	}
	clusters := whole * whole / s.wholes
	proportion := part / whole
	variance := (s.parts - 2*proportion*s.products + proportion*proportion*s.wholes) / (whole * whole)
	worth := clusters
	if part > 0 && part < whole {
		// Few clusters give a rough variance. This is Korn and Graubard's allowance for that.
		caution := z95 / studentQuantile(Alpha, max(leastFreedom, clusters-1))
		worth = max(clusters, caution*caution*proportion*(1-proportion)/max(variance, 0))
	}
	return max(1, size/worth)
}

// designEffects are those of the precision, the recall, the false positive rate and the flag rate at a cut.
type designEffects struct {
	cut                              Cut
	precision, recall, fpr, flagRate float64
}

// clusterSweep keeps the sums for the design effects as a cut moves down a ranking.
type clusterSweep struct {
	ranking                          *Ranking
	index                            *clusterIndex
	cut                              Cut
	clusters                         []clusterWeights
	precision, recall, fpr, flagRate ratioSums
	prefetched                       uint64 // never read; see [clusterSweep.prefetch]
}

// clusterWeights has a cluster's negatives at index 0 and its positives at 1.
type clusterWeights struct{ flagged, total [2]float64 }

func (r *Ranking) newClusterSweep() *clusterSweep {
	index := r.clusterIndex()
	s := &clusterSweep{ranking: r, index: index, clusters: parallel.Zeroed[clusterWeights](index.count)}
	s.addTotals(1, index.positives, r.Positives.weights)
	s.addTotals(1, index.unrankedPositives, r.unranked.positives.weights)
	s.addTotals(0, index.negatives, r.Negatives.weights)
	s.addTotals(0, index.unrankedNegatives, r.unranked.negatives.weights)
	for _, c := range s.clusters {
		s.fpr.update(0, 0, 0, c.total[0])
		s.recall.update(0, 0, 0, c.total[1])
		s.flagRate.update(0, 0, 0, c.total[0]+c.total[1])
	}
	return s
}

// addTotals takes the clusters of some rows of one side, and their weights or nil.
func (s *clusterSweep) addTotals(side int, clusters []uint32, weights []float64) {
	for i, cluster := range clusters {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		s.clusters[cluster].total[side] += weight
	}
}

// prefetch brings the next rows' clusters into the cache, once in so many rows. Here the misses overlap, while
// each update would wait for its own. The sum only keeps the reads from being optimised away.
func (s *clusterSweep) prefetch(clusters []uint32, i int) {
	const rows = 32
	if i%rows != 0 {
		return
	}
	var sum uint64
	for _, cluster := range clusters[i:min(i+rows, len(clusters))] {
		sum += math.Float64bits(s.clusters[cluster].flagged[0])
	}
	s.prefetched = sum
}

// lowerTo moves the cut down, and returns the design effects there.
func (s *clusterSweep) lowerTo(cut Cut) designEffects {
	r := s.ranking
	for i := s.cut.Pos; i < cut.Pos; i++ {
		s.prefetch(s.index.positives, i)
		c := &s.clusters[s.index.positives[i]]
		weight := r.Positives.Weight(i)
		s.precision.update(c.flagged[1], c.flagged[0]+c.flagged[1], weight, weight)
		s.recall.update(c.flagged[1], c.total[1], weight, 0)
		s.flagRate.update(c.flagged[0]+c.flagged[1], c.total[0]+c.total[1], weight, 0)
		c.flagged[1] += weight
	}
	for i := s.cut.Neg; i < cut.Neg; i++ {
		s.prefetch(s.index.negatives, i)
		c := &s.clusters[s.index.negatives[i]]
		weight := r.Negatives.Weight(i)
		s.precision.update(c.flagged[1], c.flagged[0]+c.flagged[1], 0, weight)
		s.fpr.update(c.flagged[0], c.total[0], weight, 0)
		s.flagRate.update(c.flagged[0]+c.flagged[1], c.total[0]+c.total[1], weight, 0)
		c.flagged[0] += weight
	}
	s.cut = cut
	counts := r.Confusion(cut)
	return designEffects{
		cut:       cut,
		precision: s.precision.designEffect(counts.TP, counts.Flagged(), r.precisionSize(cut)),
		recall:    s.recall.designEffect(counts.TP, r.TotalPositives(), r.EffectivePositives()),
		fpr:       s.fpr.designEffect(counts.FP, r.TotalNegatives(), r.effectiveNegatives()),
		flagRate:  s.flagRate.designEffect(counts.Flagged(), counts.Total(), r.effectiveRows()),
	}
}

// maxRowsForExactEffects is the longest ranking whose design effects are worked out at each cut.
const maxRowsForExactEffects = 2048

// designEffectsAt takes O(log n) after its first call. A long ranking gets the
// design effects of the next of its stops.
func (r *Ranking) designEffectsAt(cut Cut) designEffects {
	switch {
	case r.clusters == nil:
		return designEffects{cut, 1, 1, 1, 1}
	case r.Len() <= maxRowsForExactEffects:
		return r.newClusterSweep().lowerTo(cut)
	}
	r.effectsOnce.Do(func() {
		sweep := r.newClusterSweep()
		r.effects = append(r.effects, sweep.lowerTo(Cut{}))
		for sweep.cut != r.FlagAll() {
			r.effects = append(r.effects, sweep.lowerTo(r.nextStop(sweep.cut)))
		}
	})
	return r.effects[sort.Search(len(r.effects)-1, func(i int) bool { return r.effects[i].cut.Rows() >= cut.Rows() })]
}

// designEffectsAtOneCut gives the same effects. It is
// quicker for a ranking that is asked only once.
func (r *Ranking) designEffectsAtOneCut(cut Cut) designEffects {
	if r.clusters == nil || r.Len() <= maxRowsForExactEffects {
		return r.designEffectsAt(cut)
	}
	var stop Cut
	for stop.Rows() < cut.Rows() {
		stop = r.nextStop(stop)
	}
	return r.newClusterSweep().lowerTo(stop)
}

func (r *Ranking) nextStop(cut Cut) Cut {
	return r.CutAt(max(r.Positives.nextStop(cut.Pos), r.Negatives.nextStop(cut.Neg)))
}

// nextStop is the score a little below a side's first n rows: a hundredth of the
// way to its nearer end, since design effects change fastest at the ends.
func (s *Side) nextStop(n int) float64 {
	if n == s.Len() {
		return math.Inf(-1)
	}
	return s.scores[n+min(n, s.Len()-n)/100]
}
