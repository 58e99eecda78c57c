package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"scorelens/model"
)

// drawnRows has calibrated scores that are rounded to some steps.
func drawnRows(rows int, steps float64, seed uint64) model.Class {
	random := rand.New(rand.NewPCG(seed, 0))
	var class model.Class
	for range rows {
		score := random.Float64()
		class.Scores = append(class.Scores, math.Round(score*steps)/steps)
		class.IsPositive = append(class.IsPositive, random.Float64() < score)
	}
	return class
}

func partOf(class model.Class, from, to int) *model.Dataset {
	part := model.Class{Scores: class.Scores[from:to], IsPositive: class.IsPositive[from:to]}
	return &model.Dataset{Task: model.Binary, Rows: to - from, HasScores: true, Classes: []model.Class{part}}
}

func TestSharedRowsAreNoticed(t *testing.T) {
	for _, rows := range []int{400, 4000, 200_000} {
		all := drawnRows(2*rows, 1e7, 1)
		for _, picked := range [][2]int{{rows * 4 / 5, 2 * rows}, {0, 2 * rows}, {0, rows / 4}} {
			if !sharesManyRows(partOf(all, 0, rows), partOf(all, picked[0], picked[1])) {
				t.Errorf("the first %d rows are not found to overlap %v", rows, picked)
			}
		}
	}
}

func TestTiesAreNotSharedRows(t *testing.T) {
	for seed := range uint64(20) {
		for _, steps := range []float64{1, 10, 100, 1000, 10_000, 1e7} {
			for _, rows := range []int{20, 200, 2000} {
				all := drawnRows(rows, steps, seed)
				for _, cut := range []int{rows / 10, rows / 2, rows * 9 / 10} {
					if sharesManyRows(partOf(all, 0, cut), partOf(all, cut, rows)) {
						t.Errorf("seed %d, %g steps: %d rows overlap when cut at %d", seed, steps, rows, cut)
					}
				}
			}
		}
	}
}

func TestRanksAreNotSharedRows(t *testing.T) {
	const rows = 500
	all := drawnRows(2*rows, 1, 1)
	for row := range all.Scores {
		all.Scores[row] = float64(row % rows)
	}
	if sharesManyRows(partOf(all, 0, rows), partOf(all, rows, 2*rows)) {
		t.Error("two files of ranks overlap")
	}
}
