package load

import (
	"math"
	"slices"
	"sync/atomic"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// What can be wrong with a row.
const (
	lacksLabel uint8 = 1 << iota
	lacksScore
	lacksPrediction
	lacksWeight
	isUnwanted // it has zero weight, fails the filter or is not held out
)

// faults marks what is wrong with each of a block's rows. It stays nil while nothing is.
type faults []uint8

func (f faults) at(row int) uint8 {
	if f == nil {
		return 0
	}
	return f[row]
}

func (f *faults) mark(rows int, fault uint8, isAt func(row int) bool) {
	if *f == nil {
		*f = make(faults, rows)
	}
	marks := *f
	parallel.Spans(rows, spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			if isAt(row) {
				marks[row] |= fault
			}
		}
	})
}

func (f *faults) markMissingClasses(classes detect.RowClasses, rows []uint32, fault uint8) {
	if slices.Contains(classes.ClassOf, detect.Missing) || slices.Contains(rows, model.NoRow) {
		isMissing := decode(classes, rows, func(class int32) bool { return class == detect.Missing })
		f.mark(len(isMissing), fault, func(row int) bool { return isMissing[row] })
	}
}

func (f *faults) markMissingNumbers(numbers []float64, fault uint8) {
	if mayHoldNaN(numbers) {
		f.mark(len(numbers), fault, func(row int) bool { return math.IsNaN(numbers[row]) })
	}
}

// mayHoldNaN sums the numbers, which runs at the speed of memory. It is also
// true of numbers that include infinities of both signs.
func mayHoldNaN(numbers []float64) bool {
	var found atomic.Bool
	parallel.Spans(len(numbers), spanRows, func(_, from, to int) {
		var a, b, c, d float64
		rest := numbers[from:to]
		for ; len(rest) >= 4; rest = rest[4:] {
			a, b, c, d = a+rest[0], b+rest[1], c+rest[2], d+rest[3]
		}
		if math.IsNaN(a+b+c+d) || slices.ContainsFunc(rest, math.IsNaN) {
			found.Store(true)
		}
	})
	return found.Load()
}

// findFaults takes a model's classes on all the block's rows. It returns faults
// for each class of a multilabel task, and otherwise the one set that all share.
func (b *block) findFaults(m detect.Model, classes []model.Class, isLeftOut func(row int) bool) []faults {
	var ofAllClasses faults
	weights := b.weights.values
	ofAllClasses.markMissingNumbers(weights, lacksWeight)
	if slices.Contains(weights, 0) {
		ofAllClasses.mark(len(weights), isUnwanted, func(row int) bool { return weights[row] == 0 })
	}
	if isLeftOut != nil {
		ofAllClasses.mark(b.count, isUnwanted, isLeftOut)
	}
	found := make([]faults, len(m.Truth))
	for k, truth := range m.Truth {
		found[k] = slices.Clone(ofAllClasses)
		found[k].markMissingClasses(truth, b.inTruth, lacksLabel)
	}
	for k, class := range classes {
		found[min(k, len(found)-1)].markMissingNumbers(class.Scores, lacksScore)
	}
	for k, predicted := range m.Predicted {
		found[k].markMissingClasses(predicted, b.own, lacksPrediction)
	}
	if m.Predictions != nil {
		found[0].markMissingClasses(*m.Predictions, b.own, lacksScore)
	}
	return found
}

// selection is the rows of a block that one model uses.
type selection struct {
	rows   []uint32 // nil when it uses them all
	faults []faults // as [block.findFaults] gives them

	skipped  message.RowTally // left out for a missing value
	partial  message.RowTally // left out of some classes only
	unranked message.RowTally // counted, in some class, without a score
}

// staysUnranked reports whether a row that has these faults counts without a score.
func (t *tableImporter) staysUnranked(fault uint8) bool {
	return fault&^lacksPrediction == lacksScore && t.options.Unscored == message.UnscoredMiss
}

// selectRows keeps the rows that count in at least one of a model's classes. A
// row with zero weight is left out without being tallied, as is one for which
// isLeftOut, unless it is nil, is true.
func (b *block) selectRows(m detect.Model, classes []model.Class, isLeftOut func(row int) bool) selection {
	s := selection{faults: b.findFaults(m, classes, isLeftOut)}
	if !slices.ContainsFunc(s.faults, func(f faults) bool { return f != nil }) {
		if slices.Contains(b.kept, false) {
			s.rows = rowsWhere(b.kept)
		}
		return s
	}
	b.markFiltered(s.faults)
	s.rows = make([]uint32, 0, b.count)
	for row := range b.count {
		var excluding uint8 // the faults that leave the row out of some class
		counts, isUnranked := false, false
		for _, ofClass := range s.faults {
			if fault := ofClass.at(row); fault != 0 && !b.staysUnranked(fault) {
				excluding |= fault
			} else {
				counts = true
				isUnranked = isUnranked || fault != 0
			}
		}
		if counts {
			s.rows = append(s.rows, uint32(row))
		}
		if isUnranked {
			b.tally(&s.unranked, m, row, lacksScore)
		}
		switch {
		case excluding == 0 || excluding&isUnwanted != 0:
		case counts:
			b.tally(&s.partial, m, row, excluding)
		default:
			b.tally(&s.skipped, m, row, excluding)
		}
	}
	if len(s.rows) == b.count {
		s.rows = nil
	}
	return s
}

func (b *block) markFiltered(ofClasses []faults) {
	if b.kept == nil {
		return
	}
	for k := range ofClasses {
		ofClasses[k].mark(b.count, isUnwanted, func(row int) bool { return !b.kept[row] })
	}
}

// hasCounts reports whether each row stands for as many as its weight.
func (b *block) hasCounts() bool { return b.weights.from != nil && b.weights.from.roles.AreCounts }

func (b *block) tally(rows *message.RowTally, m detect.Model, row int, fault uint8) {
	rows.Rows++
	count := 1.0
	if b.hasCounts() && !math.IsNaN(b.weights.values[row]) {
		count = b.weights.values[row]
	}
	rows.Size += count
	if m.Truth[0].At(at(b.inTruth, row)) == 1 {
		rows.Positives += count
	}
	if rows.Rows > 1 {
		return
	}
	rows.LacksLabel = fault&lacksLabel != 0
	if fault&(lacksScore|lacksPrediction) != 0 {
		rows.LackingModel = b.modelName(m)
	}
	if own := at(b.own, row); own >= 0 {
		rows.FirstLine = b.scores.table.Line(own)
	} else {
		rows.FirstLine, rows.TruthFile = b.truth.table.Line(at(b.inTruth, row)), b.truth.name
	}
}

// restrict cuts a class down from all the block's rows to the selected ones
// that it counts, and numbers them as the dataset does.
func (b *block) restrict(class *model.Class, s selection, index int) {
	ranked := s.rows
	if s.partial.Rows > 0 || s.unranked.Rows > 0 {
		ofClass := s.faults[index]
		count := b.countOf(s)
		class.Rows = make([]uint32, 0, count)
		for number := range count {
			row := at(s.rows, number)
			switch fault := ofClass.at(row); {
			case fault == 0:
				class.Rows = append(class.Rows, uint32(number))
			case !b.staysUnranked(fault):
			case class.IsPositive[row]:
				class.Unranked = append(class.Unranked, uint32(number))
			default:
				class.UnrankedNegatives = append(class.UnrankedNegatives, uint32(number))
			}
		}
		if len(class.Rows) == count {
			class.Rows = nil
		}
		ranked = compose(s.rows, class.Rows)
	}
	class.Scores = gather(class.Scores, ranked, 0)
	class.IsPositive = gather(class.IsPositive, ranked, false)
	class.Predicted = gather(class.Predicted, ranked, false)
}

func (b *block) countOf(s selection) int {
	if s.rows == nil {
		return b.count
	}
	return len(s.rows)
}
