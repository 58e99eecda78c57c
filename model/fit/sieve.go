package fit

import (
	"math"
	"math/bits"
	"slices"

	"scorelens/metrics/parallel"
)

// The sieve spares nearly all of a neighbour search's distances and never
// changes its result. Each feature's training values are cut into cells. A
// query is at least as far from a row as from the row's cells, and those gaps
// can be tabled as small whole numbers, four queries to a word. Adding one
// table entry a feature then bounds a row's distance from 16 queries at once,
// and only the rows that might be near enough are measured.
const (
	cellsPerFeature = 64
	maxSieved       = 1 << 16 / cellsPerFeature // features; any more are left out of the bound

	laneBits     = 16
	lanesPerWord = 64 / laneBits
	batchSize    = lanesPerWord * len(lanes{})
	tooFar       = 1 << (laneBits - 1) // a lane's top bit
	allTooFar    = tooFar * 0x0001_0001_0001_0001
)

// lanes holds a number for each query of a batch.
type lanes [4]uint64

func (l *lanes) add(lane, value int) {
	l[lane/lanesPerWord] += uint64(value) << (lane % lanesPerWord * laneBits)
}

// grid says which cells the training rows are in.
type grid struct {
	features  int
	cellOf    []uint16  // row after row, an index into low and high for each feature
	low, high []float64 // the range of each cell's values, feature after feature
}

func newGrid(train points) grid {
	rows, features := train.len(), min(train.width, maxSieved)
	g := grid{
		features: features,
		cellOf:   make([]uint16, rows*features),
		low:      slices.Repeat([]float64{math.Inf(1)}, features*cellsPerFeature),
		high:     slices.Repeat([]float64{math.Inf(-1)}, features*cellsPerFeature),
	}
	parallel.For(features, func(_, f int) {
		edges := cellEdges(train, f)
		for row := range rows {
			value := train.values[row*train.width+f]
			cell, _ := slices.BinarySearch(edges, value)
			cell += f * cellsPerFeature
			g.cellOf[row*features+f] = uint16(cell)
			g.low[cell], g.high[cell] = min(g.low[cell], value), max(g.high[cell], value)
		}
	})
	return g
}

// cellEdges cuts a feature at quantiles. They lie closer in the tails, where
// cells would otherwise be wide and bound little.
func cellEdges(train points, feature int) []float64 {
	sample := make([]float64, 2048)
	for i := range sample {
		sample[i] = train.row(i * train.len() / len(sample))[feature]
	}
	slices.Sort(sample)
	edges := make([]float64, cellsPerFeature-1)
	for i := range edges {
		quantile := (1 - math.Cos(math.Pi*float64(i+1)/cellsPerFeature)) / 2
		edges[i] = sample[int(quantile*float64(len(sample)))]
	}
	return edges
}

// sieve bounds distances for one batch of searches. A lane that sums to tooFar
// or more, from start, is a row beyond that search's reach.
type sieve struct {
	start lanes
	gaps  [1 << 16]lanes // for each cell; any uint16 is in range, which spares a check
}

// offerRows offers each search, in order, every training row from first on
// that could be within its reach.
func (s *sieve) offerRows(searches []search, train points, g grid, first int) {
	for row := first; row < train.len(); {
		s.tune(searches, g) // again and again, because reaches shrink
		for end := min(train.len(), 16*row+256); row < end; row++ {
			a, b, c, d := s.sum(g.cellOf[row*g.features:][:g.features])
			if a&b&c&d&allTooFar == allTooFar {
				continue
			}
			for word, sum := range (lanes{a, b, c, d}) {
				for near := ^sum & allTooFar; near != 0; near &= near - 1 {
					searches[word*lanesPerWord+bits.TrailingZeros64(near)/laneBits].offer(row, train.row(row))
				}
			}
		}
	}
}

// tune tables the squared gaps, rounded down, in units of each search's reach.
func (s *sieve) tune(searches []search, g grid) {
	s.start = lanes{}
	clear(s.gaps[:len(g.low)])
	largest := (tooFar - 1) / g.features // so that no sum overflows its lane
	unitsInReach := max(largest, 4*g.features)
	for lane := range batchSize {
		if lane >= len(searches) || searches[lane].reach() == 0 {
			s.start.add(lane, tooFar)
			continue
		}
		s.start.add(lane, tooFar-unitsInReach)
		const margin = 1 - 1e-9 // outweighs any rounding in a distance
		scale := min(margin*float64(unitsInReach)/searches[lane].reach(), math.MaxFloat64)
		for cell, low := range g.low {
			value := searches[lane].query[cell/cellsPerFeature]
			gap := low - value
			if gap <= 0 {
				if gap = value - g.high[cell]; gap <= 0 {
					continue
				}
			}
			units := largest
			if exact := gap * gap * scale; exact < float64(largest) {
				units = int(exact)
			}
			s.gaps[cell].add(lane, units)
		}
	}
}

// sum adds up a row's gaps. Spelled out and not inlined, they stay in registers.
//
//go:noinline
func (s *sieve) sum(cells []uint16) (a, b, c, d uint64) {
	a, b, c, d = s.start[0], s.start[1], s.start[2], s.start[3]
	for _, cell := range cells {
		gap := &s.gaps[cell]
		a, b, c, d = a+gap[0], b+gap[1], c+gap[2], d+gap[3]
	}
	return a, b, c, d
}
