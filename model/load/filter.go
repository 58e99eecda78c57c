package load

import (
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// applyFilter marks the rows that pass the tests in each block of a table,
// as far as its own files have their columns. A stacked model with no such row is left out.
func (t *tableImporter) applyFilter(ctx context.Context) error {
	for _, next := range t.filter {
		var inScores, inTruth []bool
		var err error
		if next.isIn(t.scores) {
			inScores, err = t.scores.match(ctx, next)
		}
		if err == nil && t.hasTruthFile() && next.isIn(t.truth) {
			inTruth, err = t.truth.match(ctx, next)
		}
		if err != nil {
			return err
		}
		for _, b := range t.blocks {
			if err := b.keep(next, gather(inScores, b.own, false), gather(inTruth, b.inTruth, false)); err != nil {
				return err
			}
		}
	}
	for _, b := range t.blocks {
		b.leaveOutUntestable()
	}
	t.blocks = slices.DeleteFunc(t.blocks, (*block).keepsNoRow)
	if len(t.blocks) == 0 {
		return message.TestsConflict(t.scores.name, t.tests())
	}
	return nil
}

// tests prints all the tests in force.
func (t *tableImporter) tests() []string { return printTests(slices.Concat(t.where, t.filter)) }

func (t *tableImporter) hasColumnOf(next test) bool { return next.isIn(t.scores) || next.isIn(t.truth) }

func (b *block) keepsNoRow() bool { return b.kept != nil && !slices.Contains(b.kept, true) }

// keep narrows the block to the rows that pass a test in either of its files. Nil says that one lacks the column.
func (b *block) keep(next test, inScores, inTruth []bool) error {
	if inTruth == nil {
		b.kept = intersect(b.kept, inScores)
		return nil
	}
	if scored := b.scored.len(); inScores != nil && !slices.Equal(inScores[:scored], inTruth[:scored]) {
		return message.TestIsAmbiguous(b.scores.name, b.truth.name, next.String())
	}
	b.kept = intersect(b.kept, inTruth)
	return nil
}

// leaveOutUntestable drops the rows that only the truth file has, if a test needs a column of the scores' file.
func (b *block) leaveOutUntestable() {
	tests := slices.Concat(b.where, b.filter)
	i := slices.IndexFunc(tests, func(next test) bool { return next.isIn(b.scores) && !next.isIn(b.truth) })
	scored := b.scored.len()
	if i < 0 || b.count == scored {
		return
	}
	b.kept = intersect(b.kept, slices.Concat(slices.Repeat([]bool{true}, scored), make([]bool, b.count-scored)))
	b.addNote(message.UnscoredLeftOut(b.count-scored, tests[i].String()))
}

// shareFilter drops from the blocks that pair the rows that any of them has dropped.
// A row without a partner cannot pass a test whose column only the other block has.
func shareFilter(blocks []*block) error {
	first := blocks[0]
	if len(first.filter) == 0 || len(blocks) == 1 {
		return nil
	}
	paired := slices.DeleteFunc(slices.Clone(blocks[1:]), func(b *block) bool { return !b.isPaired() })
	for _, b := range paired {
		partners := model.InvertRows(b.pairing.partners, first.count)
		first.kept = intersect(first.kept, gather(b.kept, partners, !first.reliesOn(b.tableImporter, b.filter)))
	}
	for _, b := range paired {
		lacksColumn := slices.ContainsFunc(b.filter, func(next test) bool { return !b.hasColumnOf(next) })
		b.kept = intersect(b.kept, gather(first.kept, b.pairing.partners, !lacksColumn))
	}
	if i := slices.IndexFunc(blocks, (*block).keepsNoRow); i >= 0 {
		return message.TestsConflict(blocks[i].scores.name, first.tests())
	}
	return nil
}

// isPaired reports whether any of the block's models pairs with the baseline.
func (b *block) isPaired() bool { return slices.Contains(b.pairing.isPaired, true) }

// reliesOn reports whether another table has a column of some test that this one lacks.
func (t *tableImporter) reliesOn(other *tableImporter, tests []test) bool {
	return slices.ContainsFunc(tests, func(next test) bool { return !t.hasColumnOf(next) && other.hasColumnOf(next) })
}

// checkTestsReach reports a block that lacks a test's column, and pairs with none that has it.
func checkTestsReach(blocks []*block) error {
	first := blocks[0]
	isLinked := func(b *block) bool { return b == first || b.isPaired() }
	for _, next := range slices.Concat(first.where, first.filter) {
		isShared := slices.ContainsFunc(blocks, func(b *block) bool { return isLinked(b) && b.hasColumnOf(next) })
		for _, b := range blocks {
			if !b.hasColumnOf(next) && (!isShared || !isLinked(b)) {
				return message.TestCannotReach(b.scores.name, next.String())
			}
		}
	}
	return nil
}
