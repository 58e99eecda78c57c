package fit

import (
	"context"

	"scorelens/metrics/parallel"
)

// neighbourVotes gives each class's share of each query's k nearest training
// rows, by Euclidean distance. Of equally near rows, the earlier counts.
func neighbourVotes(ctx context.Context, train points, labels []int, classes int, queries points, k int) (points, error) {
	votes := newPoints(queries.len(), classes)
	cells := newGrid(train)
	sieves := make([]sieve, parallel.Workers())
	parallel.For(parallel.SpanCount(queries.len(), batchSize), func(worker, batch int) {
		if ctx.Err() != nil {
			return
		}
		first := batch * batchSize
		searches := make([]search, min(batchSize, queries.len()-first))
		for i := range searches {
			searches[i] = newSearch(queries.row(first+i), train, k)
		}
		sieves[worker].offerRows(searches, train, cells, k)
		for i, search := range searches {
			shares := votes.row(first + i)
			for _, near := range search.nearest {
				shares[labels[near.row]]++
			}
			for class := range shares {
				shares[class] /= float64(k)
			}
		}
	})
	return votes, ctx.Err()
}

type neighbour struct {
	distance float64 // squared
	row      int
}

func (n neighbour) isBeyond(other neighbour) bool {
	return n.distance > other.distance || n.distance == other.distance && n.row > other.row
}

// search keeps the rows nearest to a query so far.
type search struct {
	query   []float64
	nearest []neighbour // a heap with the farthest first
}

// newSearch starts from the first k training rows.
func newSearch(query []float64, train points, k int) search {
	s := search{query, make([]neighbour, k)}
	for row := k - 1; row >= 0; row-- {
		s.sink(row, neighbour{squaredDistance(query, train.row(row)), row})
	}
	return s
}

// reach is the squared distance that a later row must beat.
func (s *search) reach() float64 { return s.nearest[0].distance }

// offer considers a row that is later than all before it.
func (s *search) offer(row int, point []float64) {
	if distance := squaredDistance(s.query, point); distance < s.reach() {
		s.sink(0, neighbour{distance, row})
	}
}

// sink puts a neighbour at a place in the heap, and lets it down to where it belongs.
func (s *search) sink(place int, entry neighbour) {
	heap := s.nearest
	for child := 2*place + 1; child < len(heap); child = 2*place + 1 {
		if child+1 < len(heap) && heap[child+1].isBeyond(heap[child]) {
			child++
		}
		if !heap[child].isBeyond(entry) {
			break
		}
		heap[place], place = heap[child], child
	}
	heap[place] = entry
}

func squaredDistance(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, value := range a {
		gap := value - b[i]
		sum += float64(gap * gap) // never fused, so that ties are the same on every machine
	}
	return sum
}
