package metrics

import (
	"math"
	"sync"

	"scorelens/metrics/parallel"
)

// clusterIndex gives the cluster of each of a ranking's rows, in the order of its sides.
type clusterIndex struct {
	positives, negatives                 []uint32
	unrankedPositives, unrankedNegatives []uint32
	count                                int
}

func (x *clusterIndex) side(isPositive bool) []uint32 {
	if isPositive {
		return x.positives
	}
	return x.negatives
}

func (r *Ranking) clusterIndex() *clusterIndex {
	r.indexOnce.Do(func() {
		x := &r.index
		x.count = r.clusters.Count
		lookUp := func(rows []uint32) []uint32 { return parallel.Gather(r.clusters.Of, rows) }
		// A small subset numbers its clusters afresh, so that its cost does not grow with
		// the whole. So does an edited ranking, whose added rows are clusters of their own.
		if r.isEdited || r.Rows() < r.clusters.Count/4 {
			n := spareRenumberings.Get().(*renumbering)
			defer spareRenumberings.Put(n)
			defer func() { x.count = n.finish() }()
			lookUp = func(rows []uint32) []uint32 { return n.lookUp(r.clusters, rows) }
		}
		x.positives = lookUp(r.Positives.rows)
		x.negatives = lookUp(r.Negatives.rows)
		x.unrankedPositives = lookUp(r.unranked.positives.rows)
		x.unrankedNegatives = lookUp(r.unranked.negatives.rows)
	})
	return &r.index
}

// renumbering numbers clusters in the order in which they are met.
type renumbering struct {
	numberOf []uint32 // each cluster's new number plus one, or 0
	met      []uint32 // the clusters that have one
	count    uint32
}

var spareRenumberings = sync.Pool{New: func() any { return new(renumbering) }}

// lookUp returns the new number of each row's cluster. A row that has no cluster gets one of its own.
func (n *renumbering) lookUp(clusters *Clusters, rows []uint32) []uint32 {
	if len(n.numberOf) < clusters.Count {
		n.numberOf = make([]uint32, clusters.Count)
	}
	const ownCluster = math.MaxUint32
	numbers := make([]uint32, len(rows))
	for i, row := range rows {
		numbers[i] = ownCluster
		if int(row) < len(clusters.Of) {
			numbers[i] = clusters.Of[row]
		}
	}
	for i, cluster := range numbers {
		if cluster != ownCluster && n.numberOf[cluster] != 0 {
			numbers[i] = n.numberOf[cluster] - 1
			continue
		}
		numbers[i] = n.count
		n.count++
		if cluster != ownCluster {
			n.numberOf[cluster] = n.count
			n.met = append(n.met, cluster)
		}
	}
	return numbers
}

// finish returns how many numbers were given out, and starts again.
func (n *renumbering) finish() int {
	for _, cluster := range n.met {
		n.numberOf[cluster] = 0
	}
	count := int(n.count)
	n.met, n.count = n.met[:0], 0
	return count
}
