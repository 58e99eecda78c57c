package fit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainVotes is the brute-force twin of neighbourVotes.
func plainVotes(train points, labels []int, classes int, query []float64, k int) []float64 {
	distances, order := make([]float64, train.len()), make([]int, train.len())
	for row := range order {
		order[row] = row
		for f, value := range train.row(row) {
			distances[row] += float64((value - query[f]) * (value - query[f]))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	shares := make([]float64, classes)
	for _, row := range order[:k] {
		shares[labels[row]]++
	}
	for class := range shares {
		shares[class] /= float64(k)
	}
	return shares
}

// shapes draw a value of a feature, each awkward for the sieve in its own way.
var shapes = []func(random *rand.Rand, feature int) float64{
	func(r *rand.Rand, _ int) float64 { return r.NormFloat64() },
	func(r *rand.Rand, _ int) float64 { return float64(r.IntN(2)) },
	func(r *rand.Rand, _ int) float64 { return float64(r.IntN(9)) / 10 },
	func(r *rand.Rand, f int) float64 { return r.NormFloat64() * math.Pow(100, float64(f%4)) },
	func(r *rand.Rand, _ int) float64 { return 1e15 + float64(r.IntN(50)) },
	func(r *rand.Rand, _ int) float64 { return r.NormFloat64() * 1e-160 },
	func(r *rand.Rand, _ int) float64 { return r.NormFloat64() * 1e154 },
	func(r *rand.Rand, _ int) float64 { return math.Exp(20 * r.NormFloat64()) },
	func(*rand.Rand, int) float64 { return 7 },
}

func randomPoints(random *rand.Rand, rows, width, shape int) points {
	drawn := newPoints(rows, width)
	for i := range drawn.values {
		drawn.values[i] = shapes[shape](random, i%width)
	}
	return drawn
}

func FuzzNeighboursMatchBruteForce(f *testing.F) {
	for shape := range uint8(len(shapes)) {
		for _, width := range []uint16{0, 2, 19} {
			f.Add(uint64(width), shape, uint16(600), width, uint16(shape))
		}
	}
	f.Add(uint64(1), uint8(0), uint16(90), uint16(maxSieved+5), uint16(2))
	f.Add(uint64(1), uint8(1), uint16(200), uint16(150), uint16(4))
	f.Add(uint64(1), uint8(2), uint16(9), uint16(1), uint16(9))
	f.Add(uint64(1), uint8(2), uint16(0), uint16(1), uint16(0))
	f.Fuzz(func(t *testing.T, seed uint64, shape uint8, rows, width, k uint16) {
		random := rand.New(rand.NewPCG(seed, 0))
		train := randomPoints(random, int(rows)%1000+1, int(width)%1100+1, int(shape)%len(shapes))
		queries := randomPoints(random, batchSize+3, train.width, int(shape)%len(shapes))
		labels := random.Perm(train.len()) // a class a row, so that the votes name the neighbours
		voters := int(k)%train.len() + 1
		got, err := neighbourVotes(t.Context(), train, labels, len(labels), queries, voters)
		if err != nil {
			t.Fatal(err)
		}
		for i := range queries.len() {
			if !slices.Equal(got.row(i), plainVotes(train, labels, len(labels), queries.row(i), voters)) {
				t.Fatalf("query %d has other neighbours than by brute force", i)
			}
		}
	})
}

func BenchmarkNeighbours(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	train, queries := randomPoints(random, 75_000, 20, 0), randomPoints(random, 25_000, 20, 0)
	labels := make([]int, train.len())
	for b.Loop() {
		if _, err := neighbourVotes(b.Context(), train, labels, 2, queries, 5); err != nil {
			b.Fatal(err)
		}
	}
}
