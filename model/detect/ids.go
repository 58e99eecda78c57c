package detect

import (
	"cmp"
	"slices"

	"scorelens/model/table"
)

// IDPair is a column in each of two tables that might identify their rows.
type IDPair struct {
	Left, Right IDColumn
	// IsNamed says that the pair was given, or is named like an id, so that
	// repeats do not rule it out.
	IsNamed bool
	// IsShared says that both columns have the same name, so that ids on one
	// side only do not rule it out.
	IsShared bool
	// AreCounters says that both only count the rows, at least in their heads.
	AreCounters bool
	HasCounter  bool // one does, so that it shares values with any numbered id
	IsGiven     bool // --id names one of them
}

// IDColumn is one side of an [IDPair].
type IDColumn struct {
	Place
	column *column
}

// Texts returns the whole column, or nil after noting that it is wanted.
func (c IDColumn) Texts() *table.Column { return c.column.read(table.Texts) }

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
		return []IDPair{{Left: idColumn(a), Right: idColumn(b), IsNamed: true, IsShared: true}}, nil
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
	slices.SortStableFunc(pairs, func(a, b IDPair) int { return cmp.Compare(a.doubt(), b.doubt()) })
	switch {
	case len(pairs) > 0 || id == "":
		return pairs, nil
	case a == nil:
		return nil, left.Table.unknownColumn("id", id)
	}
	return nil, right.Table.unknownColumn("id", id)
}

func idColumn(c *column) IDColumn { return IDColumn{c.place(), c} }

func pairOf(a, b *column) IDPair {
	return IDPair{
		Left: idColumn(a), Right: idColumn(b),
		IsNamed:     isNamedAsID(a) && isNamedAsID(b),
		IsShared:    a.title != "" && a.name().joined() == b.name().joined() && !isIndexName(a),
		AreCounters: a.isCounter() && b.isCounter(),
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

// isIndexName spots what a data frame's index is saved as.
func isIndexName(c *column) bool { return c.name().is("", "index", "unnamed0", "indexlevel0") }

// idCandidates lists the given column, or else those with no other role that could be ids.
func (s Side) idCandidates(given *column) []*column {
	if given != nil {
		return []*column{given}
	}
	return filter(s.Table.columns, func(c *column) bool {
		n := c.name()
		if s.Roles.taken[c] || n.isOutput() || c.head().shape == listShape {
			return false
		}
		return isNamedAsID(c) && !n.has(truthWord) || !c.head().hasFraction && hasNoRepeats(c)
	})
}

func hasNoRepeats(c *column) bool { return len(encode(c.cells()).Values) == len(c.table.preview.Rows) }

// likeliestIDs keeps a few columns, those named like ids first.
func likeliestIDs(columns []*column, most int) []*column {
	named := filter(columns, isNamedAsID)
	columns = append(named, without(columns, named)...)
	return columns[:min(most, len(columns))]
}
