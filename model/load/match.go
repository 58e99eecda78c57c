package load

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/idindex"
	"scorelens/model/memory"
	"scorelens/model/message"
)

// side is rows of a file that are to be matched with others. They have indexes from 0.
type side struct {
	detect.Side
	file *file
	rows []uint32 // each one's row in the file; nil for all of them
}

func (s side) len() int {
	if s.rows == nil {
		return s.file.rows
	}
	return len(s.rows)
}

func (s side) line(index int) int { return s.file.table.Line(at(s.rows, index)) }

// texts returns the side's cells in a column that has been read.
func (s side) texts(column *detect.IDColumn) model.PackedTexts {
	all := column.Texts().Texts
	if s.rows == nil {
		return all
	}
	texts := model.PackedTexts{Ends: make([]int, len(s.rows))}
	for index, row := range s.rows {
		texts.Bytes = append(texts.Bytes, all.At(int(row))...)
		texts.Ends[index] = len(texts.Bytes)
	}
	return texts
}

// indexIDs indexes the side's ids in a column. The index of a whole file is kept, since
// every other model is matched with the first.
func (s side) indexIDs(column *detect.IDColumn, ids model.PackedTexts) (*idindex.Index, []int) {
	if s.rows != nil {
		return idindex.New(ids)
	}
	if s.file.indexed.column != column.Texts() {
		index, repeat := idindex.New(ids)
		s.file.indexed = indexedIDs{column.Texts(), index, repeat}
	}
	return s.file.indexed.index, s.file.indexed.repeat
}

// indexedIDs is what [idindex.New] gave for a column.
type indexedIDs struct {
	column *model.Column
	index  *idindex.Index
	repeat []int
}

// match gives the rows of one side their partners in another.
type match struct {
	partners []uint32       // an index in the other side, or NoRow; nil when all pair in order
	pair     *detect.IDPair // nil when order alone paired them
}

// id names the first side's id column, if there is one.
func (m match) id() string {
	if m.pair == nil {
		return ""
	}
	return m.pair.Left.Name
}

// matcher pairs the rows of two sides.
type matcher struct {
	left, right side
	pairs       []detect.IDPair
	minShared   int // how many rows an id must pair if it does not pair them all
}

// match uses the likeliest id that pairs all the rows, else the likeliest that
// pairs enough of them, else their order. If the rows do not pair, the error is
// a [*message.Error] that says why.
func (m matcher) match(ctx context.Context) (match, error) {
	var (
		partial, inOrder match
		failure          error
	)
	for _, pair := range m.pairs {
		if (failure != nil || partial.pair != nil) && pair.AreCounters { // a counter does not overrule a real id
			break
		}
		ids, err := m.matchIDs(ctx, pair)
		switch {
		case err != nil:
			return match{}, err
		case ids.areAligned && (pair.IsGiven || ids.fault == nil && (pair.AreKeys || !pair.AreCounters)):
			return match{pair: &pair}, nil
		case ids.areAligned: // row numbers, or values that repeat, do not prove the order
			if pair.IsNearlyUnique && (pair.IsNamed || !pair.AreCounters) {
				inOrder.pair = &pair
			}
		case ids.fault == nil:
			return match{ids.partners, &pair}, nil
		case !m.isMeantAsID(pair, ids):
		case !ids.hasRepeat && ids.shared >= m.minShared && partial.pair == nil:
			partial = match{ids.partners, &pair}
		case failure == nil:
			failure = ids.fault
		}
	}
	switch {
	case partial.pair != nil:
		return partial, nil
	case failure != nil:
		return match{}, failure
	}
	return inOrder, m.checkOrder(ctx)
}

// isMeantAsID reports whether two columns are ids although they do not pair all
// the rows, so that the fault is in the files and is no reason to go by order.
func (m matcher) isMeantAsID(pair detect.IDPair, ids idMatch) bool {
	sharesMost := 2*ids.shared > m.left.len()
	switch {
	case pair.IsGiven:
		return true
	case pair.AreCounters && m.left.file == m.right.file && ids.shared == 0:
		return false // the numbers run on from one stacked model to the next
	case ids.hasRepeat:
		return pair.IsNearlyUnique && (pair.IsShared || sharesMost && (pair.IsNamed || !pair.HasCounter))
	}
	return pair.IsShared || pair.AreKeys || !pair.HasCounter && sharesMost
}

// readTexts reads some pairs of columns, in one pass over each file.
func (m matcher) readTexts(ctx context.Context, pairs ...detect.IDPair) error {
	for _, pair := range pairs {
		requestTexts(pair)
	}
	_, err := readRequested(ctx, m.left.file, m.right.file)
	return err
}

func requestTexts(pair detect.IDPair) {
	pair.Left.Texts()
	pair.Right.Texts()
}

// idMatch is how the ids of two sides correspond.
type idMatch struct {
	partners   []uint32       // as in [match]
	shared     int            // the ids that both sides have
	areAligned bool           // they are the same row by row
	hasRepeat  bool           // an id is on two rows of one side
	fault      *message.Error // nil if every row has a partner of its own
}

// matchIDs reads and compares two id columns. For whole files it keeps the
// result for the next Load.
func (m matcher) matchIDs(ctx context.Context, pair detect.IDPair) (idMatch, error) {
	if err := m.readTexts(ctx, pair); err != nil {
		return idMatch{}, err
	}
	columns := [2]*model.Column{pair.Left.Texts(), pair.Right.Texts()}
	if err := cmp.Or(columns[0].Err, columns[1].Err); err != nil {
		return idMatch{}, err
	}
	const partnerBytes = 8
	if err := memory.Check(idindex.Bytes(m.right.len()) + partnerBytes*m.left.len()); err != nil {
		return idMatch{}, err
	}
	if m.left.rows != nil || m.right.rows != nil {
		return m.compareIDs(pair), nil
	}
	known := m.left.file.joins
	if _, isKnown := known[columns]; !isKnown {
		known[columns] = m.compareIDs(pair)
	}
	return known[columns], nil
}

func (m matcher) compareIDs(pair detect.IDPair) idMatch {
	leftIDs, rightIDs := m.left.texts(pair.Left), m.right.texts(pair.Right)
	index, rightRepeat := m.right.indexIDs(pair.Right, rightIDs)
	result := idMatch{areAligned: areSameIDs(leftIDs, rightIDs)}
	if result.areAligned && rightRepeat == nil {
		return result
	}
	result.partners = index.FindAll(leftIDs)
	matched := newRowSet(m.right.len())
	var leftRepeat []int
	for row, partner := range result.partners {
		switch {
		case partner == model.NoRow:
		case matched.add(partner):
			result.shared++
		case leftRepeat == nil:
			leftRepeat = []int{slices.Index(result.partners, partner), row}
		}
	}
	result.hasRepeat = leftRepeat != nil || rightRepeat != nil
	switch {
	case leftRepeat != nil:
		result.fault = m.left.repeatedID(pair.Left, leftRepeat)
	case rightRepeat != nil:
		result.fault = m.right.repeatedID(pair.Right, rightRepeat)
	case result.shared < m.left.len():
		result.fault = m.left.unmatchedID(pair.Left, m.right, slices.Index(result.partners, model.NoRow), result.shared)
	case result.shared < m.right.len():
		result.fault = m.right.unmatchedID(pair.Right, m.left, matched.firstAbsent(), result.shared)
	}
	return result
}

func areSameIDs(a, b model.PackedTexts) bool {
	return bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Ends, b.Ends)
}

func (s side) cell(column *detect.IDColumn, index int) []byte {
	return column.Texts().Texts.At(at(s.rows, index))
}

func (s side) repeatedID(column *detect.IDColumn, indexes []int) *message.Error {
	fault := message.RepeatedID(column.Name, s.cell(column, indexes[1]), s.line(indexes[0]))
	return fault.At(s.file.name, s.line(indexes[1]))
}

func (s side) unmatchedID(column *detect.IDColumn, other side, index, shared int) *message.Error {
	fault := message.UnmatchedID(column.Name, s.cell(column, index), other.file.name, s.len()-shared, s.len())
	return fault.At(s.file.name, s.line(index))
}
