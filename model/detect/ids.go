package detect

import (
	"cmp"
	"slices"
	"strings"

	"scorelens/model/table"
)

// IDPair is a column in each of two tables that might identify their rows.
type IDPair struct {
	Left, Right *IDColumn
	// IsNamed says that the pair was given, or is named like an id, so that
	// repeats do not rule it out.
	IsNamed bool
	// IsShared says that both columns have the same name, so that ids on one
	// side only do not rule it out.
	IsShared bool
	// AreKeys says that both are named like ids and have no repeats in their
	// heads, so that ids on one side only do not rule them out either.
	AreKeys bool
	// AreCounters says that both only count the rows, at least in their heads.
	AreCounters bool
	HasCounter  bool // one does, so that it shares values with any numbered id
	// IsLeftIndex says that the left column is a data frame's default index,
	// which may have been saved by accident.
	IsLeftIndex bool
	IsGiven     bool // --id names one of them
}

// IDColumn is one side of an [IDPair].
type IDColumn struct {
	Name    string
	columns []*column // several where only their combination is an id
}

// Texts returns the whole column, or nil after noting that it is wanted.
func (c *IDColumn) Texts() *table.Column {
	parts := mapped(c.columns, func(part *column) *table.Column { return part.read(table.Texts) })
	if slices.Contains(parts, nil) {
		return nil
	}
	if faulty := slices.IndexFunc(parts, func(part *table.Column) bool { return part.Err != nil }); faulty >= 0 || len(parts) == 1 {
		return parts[max(0, faulty)]
	}
	t := c.columns[0].table
	if t.combinedIDs[c.Name] == nil {
		t.combinedIDs[c.Name] = joinTexts(parts)
	}
	return t.combinedIDs[c.Name]
}

func joinTexts(parts []*table.Column) *table.Column {
	joined := &table.Column{Len: parts[0].Len}
	texts := &joined.Texts
	for row := range joined.Len {
		for _, part := range parts {
			texts.Bytes = append(append(texts.Bytes, part.Texts.At(row)...), '\t')
		}
		texts.Bytes = texts.Bytes[:len(texts.Bytes)-1]
		texts.Ends = append(texts.Ends, len(texts.Bytes))
	}
	return joined
}

// Side is a table with the roles found in it.
type Side struct {
	Table *Table
	Roles *Roles
}

// IDPairs lists the columns that might join two tables, the likeliest first.
// The id is the flag's value.
func IDPairs(left, right Side, id string) ([]IDPair, error) {
	a, b := left.Table.lookUp(id), right.Table.lookUp(id)
	switch {
	case a != nil && b != nil:
		return []IDPair{{Left: idColumn(a), Right: idColumn(b), IsNamed: true, IsShared: true, IsGiven: true}}, nil
	case a == nil && b == nil && id == None:
		return nil, nil
	case a == nil && b == nil && id != "":
		return nil, left.Table.unknownColumn("id", id)
	}
	var pairs []IDPair
	lefts, rights := left.idCandidates(a), right.idCandidates(b)
	byName := map[string]*column{}
	for _, c := range rights {
		byName[c.name().joined()] = c
	}
	for _, c := range lefts {
		if other := byName[c.name().joined()]; other != nil && c.title != "" {
			pairs = append(pairs, pairOf(c, other))
		}
	}
	const mostTried = 4
	lefts, rights = likeliestIDs(lefts, mostTried), likeliestIDs(rights, mostTried)
	for _, c := range lefts {
		for _, other := range rights {
			if pair := pairOf(c, other); !pair.IsShared {
				pair.IsGiven = id != ""
				pair.IsNamed = pair.IsNamed || pair.IsGiven
				pairs = append(pairs, pair)
			}
		}
	}
	if pair, ok := combinedPair(left, right); ok && id == "" {
		pairs = append(pairs, pair)
	}
	slices.SortStableFunc(pairs, func(a, b IDPair) int { return cmp.Compare(a.doubt(), b.doubt()) })
	switch {
	case len(pairs) > 0 || id == "":
		return pairs, nil
	case a == nil:
		return nil, left.Table.unknownColumn("id", id)
	}
	return nil, right.Table.unknownColumn("id", id)
}

func idColumn(columns ...*column) *IDColumn {
	return &IDColumn{Name: strings.Join(flagValues(columns), " + "), columns: columns}
}

// combinedPair makes an id of the few columns that both tables have, such as
// a user and an item, if together they tell the head's rows apart.
func combinedPair(left, right Side) (IDPair, bool) {
	const mostParts = 4
	var lefts, rights []*column
	for _, c := range filter(left.Table.columns, left.mayBeInID) {
		if index, ok := right.Table.byName[c.title]; ok && index >= 0 && right.mayBeInID(right.Table.columns[index]) && !c.isCounter() {
			lefts, rights = append(lefts, c), append(rights, right.Table.columns[index])
		}
	}
	if len(lefts) < 2 || len(lefts) > mostParts || !hasNoRepeats(lefts...) || !hasNoRepeats(rights...) {
		return IDPair{}, false
	}
	return IDPair{Left: idColumn(lefts...), Right: idColumn(rights...)}, true
}

func pairOf(a, b *column) IDPair {
	return IDPair{
		Left: idColumn(a), Right: idColumn(b),
		IsNamed:     isNamedAsID(a) && isNamedAsID(b),
		IsShared:    a.title != "" && a.name().joined() == b.name().joined() && !isIndexName(a),
		AreKeys:     isKey(a) && isKey(b),
		AreCounters: a.isCounter() && b.isCounter(),
		IsLeftIndex: a.isCounter() && isIndexName(a),
		HasCounter:  a.isCounter() || b.isCounter(),
	}
}

// doubt orders pairs: real ids before row counters, and then by their names.
func (p IDPair) doubt() int {
	doubt := 0
	for _, isDoubtful := range []bool{p.AreCounters, !p.IsShared, !p.IsNamed} {
		if doubt *= 2; isDoubtful {
			doubt++
		}
	}
	return doubt
}

func isNamedAsID(c *column) bool { return c.name().has(idWord) && !isIndexName(c) }

// isKey leaves out a row counter with a loose name such as idx.
func isKey(c *column) bool {
	return isNamedAsID(c) && hasNoRepeats(c) && (c.name().has(sureIDWord) || !c.isCounter())
}

// IsID says that a column tells rows apart and measures nothing: a saved index,
// a name such as user_id, or one such as key over values that never repeat.
// The "index" of body_mass_index is not enough.
func (t *Table) IsID(index int) bool {
	c := t.columns[index]
	switch words := c.name().words; {
	case c.title == "":
		return index == 0 && slices.Max(t.preview.Names) != ""
	case len(words) == 0:
		return false
	case isIndexName(c) || vocabulary[words[len(words)-1]]&sureIDWord != 0:
		return true
	}
	return isNamedAsID(c) && !c.head().hasFraction && isLikeID(c)
}

// isIndexName spots what a data frame's index is saved as.
func isIndexName(c *column) bool { return c.name().is("", "index", "unnamed0", "indexlevel0") }

// idCandidates lists the given column, or else those with no other role that could be ids.
func (s Side) idCandidates(given *column) []*column {
	if given != nil {
		return []*column{given}
	}
	return filter(s.Table.columns, func(c *column) bool {
		return s.mayBeInID(c) && (isNamedAsID(c) || hasNoRepeats(c))
	})
}

func (s Side) mayBeInID(c *column) bool {
	n := c.name()
	isFree := !s.Roles.taken[c] && !n.has(scoreWord) && !isPlainTruthName(c) && (!n.has(predictionWord) || n.has(idWord))
	return isFree && c.head().shape != listShape && (!c.head().hasFraction || isNamedAsID(c))
}

func hasNoRepeats(columns ...*column) bool {
	keys := columns[0].cells()
	for _, c := range columns[1:] {
		for row, cell := range c.cells() {
			keys[row] += "\t" + cell
		}
	}
	return len(encode(keys).Values) == len(keys)
}

// likeliestIDs keeps a few columns, those named like ids first.
func likeliestIDs(columns []*column, most int) []*column {
	return preferring(columns, isNamedAsID)[:min(most, len(columns))]
}
