package load

import (
	"context"
	"errors"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// pairing says how a block's rows correspond to those of the first block, which
// holds the baseline model.
type pairing struct {
	first    *block
	partners []uint32       // each row's index in first, or NoRow; nil when all pair in order
	id       string         // the column that paired them, if one did
	mismatch *message.Error // why the rows do not match, if they do not
	isPaired []bool         // for each model: its labels and weights are the baseline's too
}

// optionalColumn is a block's weights, groups, splits or clusters, with a value for each row.
type optionalColumn[T any] struct {
	values  T
	name    string
	from    *tableImporter // the importer that read it; nil if there is no such column
	isGiven bool           // a flag named it
}

// outranks reports whether a column should take the place of another.
func (c optionalColumn[T]) outranks(other optionalColumn[T]) bool {
	return c.from != nil && (other.from == nil || c.isGiven && !other.isGiven)
}

// pairBlocks pairs every block with the first. Those that pair then share their optional columns.
func pairBlocks(ctx context.Context, blocks []*block) error {
	first := blocks[0]
	for _, b := range blocks {
		if err := b.pairWith(ctx, first); err != nil {
			return err
		}
	}
	paired := slices.DeleteFunc(slices.Clone(blocks[1:]), func(b *block) bool { return !b.isPaired() })
	for _, b := range paired {
		first.borrow(b, func() []uint32 { return model.InvertRows(b.pairing.partners, first.count) })
	}
	for _, b := range paired {
		b.borrow(first, func() []uint32 { return b.pairing.partners })
		areEqual := func(x, y float64) bool { return x == y || math.IsNaN(x) || math.IsNaN(y) }
		if !allPairs(b.weights.values, first.weights.values, b.pairing.partners, areEqual) {
			clear(b.pairing.isPaired)
		}
	}
	return nil
}

// borrow takes another block's optional columns, where they outrank its own.
func (b *block) borrow(other *block, partners func() []uint32) {
	if other.weights.outranks(b.weights) {
		b.weights = other.weights
		b.weights.values = gather(other.weights.values, partners(), math.NaN())
	}
	b.borrowGroups(other, partners)
	if other.splits.outranks(b.splits) {
		b.splits = other.splits
		b.splits.values = groupsAt(other.splits.values, partners())
	}
	if other.clusters.outranks(b.clusters) {
		b.clusters = other.clusters
		b.clusters.values = clustersAt(other.clusters.values, partners())
	}
}

// pairWith sets the block's pairing. That the rows do not pair is no error.
func (b *block) pairWith(ctx context.Context, first *block) error {
	b.pairing = pairing{first: first, isPaired: make([]bool, len(b.roles.Models))}
	left, right := b.labelled, first.labelled
	m := b.join
	inFirst := b.inLabelled
	if left.file != right.file || !slices.Equal(left.rows, right.rows) {
		var err error
		m, err = b.matchRows(ctx, left, right, min(left.len(), right.len())/2+1)
		if mismatch, isMismatch := errors.AsType[*message.Error](err); isMismatch {
			b.pairing.mismatch = mismatch
			return nil
		}
		if err != nil {
			return err
		}
		inFirst = compose(m.partners, b.inLabelled)
	} else if err := b.checkSameOrder(ctx, first); err != nil {
		return err
	}
	b.pairing.id = m.id()
	b.pairing.partners = indexesIn(inFirst, first.inLabelled, right.len())
	mayBeOtherFold := b.mayBeOtherFold(m)
	for i, own := range b.roles.Models {
		isOrderUnsafe := mayBeOtherFold || b != first && m.pair == nil && b.isSortedByScore(own)
		b.pairing.isPaired[i] = !isOrderUnsafe && b.hasBaselineLabels(own)
	}
	return nil
}

// hasBaselineLabels reports whether a model has the baseline's classes, and the
// same labels wherever both have one.
func (b *block) hasBaselineLabels(m detect.Model) bool {
	first := b.pairing.first
	baseline := first.roles.Models[0]
	switch {
	case b == first && slices.Equal(m.Classes, baseline.Classes):
		return true
	case b.roles.Task != first.roles.Task:
		return false
	case b.roles.Task != model.Binary && !slices.EqualFunc(m.Classes, baseline.Classes, isSameClass):
		return false
	}
	const missing = math.MaxUint16 // what classNumber makes of detect.Missing
	areEqual := func(x, y uint16) bool { return x == y || x == missing || y == missing }
	return slices.EqualFunc(m.Truth, baseline.Truth, func(own, other detect.RowClasses) bool {
		labels, others := decode(own, b.inTruth, classNumber), decode(other, first.inTruth, classNumber)
		return allPairs(labels, others, b.pairing.partners, areEqual)
	})
}

func isSameClass(a, b string) bool { return detect.ClassKey(a) == detect.ClassKey(b) }

// allPairs reports whether every value that has a partner passes a test with it.
func allPairs[T any](values, others []T, partners []uint32, test func(value, other T) bool) bool {
	for index, value := range values {
		if partner := at(partners, index); partner >= 0 && !test(value, others[partner]) {
			return false
		}
	}
	return true
}

// isSortedByScore reports whether scores are monotonic within each run of
// one label. Files sorted that way have equal labels row for row, without
// being the same rows.
func (b *block) isSortedByScore(m detect.Model) bool {
	const minSteps = 20
	if m.Scores == nil {
		return false
	}
	rises, falls := 0, 0
	for index := 1; index < b.count && at(b.own, index) >= 0 && min(rises, falls) == 0; index++ {
		switch step := m.Scores[0][at(b.own, index)] - m.Scores[0][at(b.own, index-1)]; {
		case m.Truth[0].At(at(b.inTruth, index)) != m.Truth[0].At(at(b.inTruth, index-1)):
		case step > 0:
			rises++
		case step < 0:
			falls++
		}
	}
	return min(rises, falls) == 0 && rises+falls >= minSteps
}
