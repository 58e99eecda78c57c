package fit

import (
	"cmp"
	"math"
	"slices"
)

// Table is the rows that a model was fitted to and tested on, for showing how it works.
// It shares the memory that the fit used, and must not be written to.
type Table struct {
	Names    []string    // of the features
	Features [][]float64 // column by column, in the file's units
	Labels   []int       // for each row, an index into [Predictions.Classes]
	K        int         // how many neighbours vote; 0 for any other model

	trainRows []int // in file order
	scalings  []scaling
}

func newTable(data *dataset, settings Settings, scalings []scaling, trainRows []int) *Table {
	t := &Table{Names: data.names, Features: data.features, Labels: data.labels, trainRows: trainRows, scalings: scalings}
	if settings.Model == KNN {
		t.K = settings.K
	}
	return t
}

// IsHeldOut reports whether a row was kept from the model's training.
func (t *Table) IsHeldOut(row int) bool {
	_, isTraining := slices.BinarySearch(t.trainRows, row)
	return !isTraining
}

// Unit is the difference in a feature that the model takes as a distance of 1.
func (t *Table) Unit(feature int) float64 { return t.scalings[feature].spread }

// Neighbour is a training row that votes on another row's class.
type Neighbour struct {
	Row      int
	Distance float64 // after any scaling
}

// Neighbours returns the K training rows that vote on a row, nearest first and then in
// file order, and the later rows that are as near as the last of them but have no vote.
// It repeats the search of the model, which must be [KNN], so it reads every training row.
func (t *Table) Neighbours(row int) (voters []Neighbour, tied []int) {
	train := scaledRows(t.Features, t.trainRows, t.scalings)
	query := scaledRows(t.Features, []int{row}, t.scalings).row(0)
	found := newSearch(query, train, t.K)
	for i := t.K; i < train.len(); i++ {
		found.offer(i, train.row(i))
	}
	for i := found.nearest[0].row + 1; i < train.len(); i++ {
		if squaredDistance(query, train.row(i)) == found.radius() {
			tied = append(tied, t.trainRows[i])
		}
	}
	slices.SortFunc(found.nearest, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.row, b.row))
	})
	for _, near := range found.nearest {
		voters = append(voters, Neighbour{Row: t.trainRows[near.row], Distance: math.Sqrt(near.distance)})
	}
	return voters, tied
}
