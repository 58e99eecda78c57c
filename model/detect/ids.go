package detect

import (
	"slices"
	"strings"

	"scorelens/model"
)

// IDColumn is one side of an [IDPair].
type IDColumn struct {
	Name    string
	columns []*column // several where only their combination is an id
}

// Texts returns the whole column. If that has not been added yet, it records it as wanted and returns nil.
func (c *IDColumn) Texts() *model.Column {
	parts := mapped(c.columns, func(part *column) *model.Column { return part.read(model.Texts) })
	if slices.Contains(parts, nil) {
		return nil
	}
	if faulty := slices.IndexFunc(parts, func(part *model.Column) bool { return part.Err != nil }); faulty >= 0 {
		return parts[faulty]
	}
	if len(parts) == 1 {
		return parts[0]
	}
	t := c.columns[0].table
	if t.combinedIDs[c.Name] == nil {
		t.combinedIDs[c.Name] = joinTexts(parts)
	}
	return t.combinedIDs[c.Name]
}

func joinTexts(parts []*model.Column) *model.Column {
	joined := &model.Column{Len: parts[0].Len}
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
	ID    string // the value of --id, if it applies to this table
}

// InsistsOnOrder reports whether --id says that there is no id.
func (s Side) InsistsOnOrder() bool { return s.ID == None && s.Table.lookUp(None) == nil }

// ModelColumn returns the column that names each row's model, or nil if the table has none.
func (s Side) ModelColumn() *IDColumn {
	if c := s.modelColumn(); c != nil {
		return s.idColumn(c)
	}
	return nil
}

func (s Side) modelColumn() *column {
	stacked := s.Roles.Stacked
	if stacked == nil {
		return nil
	}
	c := stacked.Table.lookUp(stacked.Name)
	if stacked.Table == s.Table {
		return c
	}
	if index, ok := s.Table.byName[c.title]; ok && index >= 0 {
		return s.Table.columns[index]
	}
	return nil
}

// head returns the side's columns with the head of just one model, so that an
// id does not repeat in it merely because models are stacked.
func (s Side) head() []*column {
	models := s.modelColumn()
	if models == nil {
		return s.Table.columns
	}
	preview := s.Table.preview
	preview.Rows = nil
	names := models.cells()
	for row, name := range names {
		if name == names[0] {
			preview.Rows = append(preview.Rows, s.Table.preview.Rows[row])
		}
	}
	return NewTable(s.Table.file, preview, nil).columns
}

// own returns the table's own column for one of [Side.head].
func (s Side) own(c *column) *column { return s.Table.columns[c.index] }

func (s Side) idColumn(columns ...*column) *IDColumn {
	return &IDColumn{Name: strings.Join(flagValues(columns), " + "), columns: mapped(columns, s.own)}
}

// isCounter reports whether a column numbers the rows of one model, or of the whole table.
func (s Side) isCounter(c *column) bool { return c.isCounter() || s.own(c).isCounter() }

func isNamedAsID(c *column) bool { return c.name().has(idWord) && !isIndexName(c) }

// isKey reports whether a column is named like an id and is nearly unique. Row numbers with
// a vague name such as idx do not count.
func isKey(c *column) bool {
	return isNamedAsID(c) && isNearlyUnique(c) && (c.name().has(strongIDWord) || !c.isCounter())
}

// IsID reports whether a column only identifies rows: a saved index, a name such as
// user_id, or a name such as key with values that never repeat. The "index" of
// body_mass_index is not enough.
func (t *Table) IsID(index int) bool {
	c := t.columns[index]
	switch words := c.name().words; {
	case c.title == "":
		return index == 0 && slices.Max(t.preview.Names) != ""
	case len(words) == 0:
		return false
	case isIndexName(c) || vocabulary[words[len(words)-1]]&strongIDWord != 0:
		return true
	}
	return isNamedAsID(c) && !c.head().hasFraction && hasIDValues(c)
}

// isIndexName recognises the names that a data frame's index is saved under.
func isIndexName(c *column) bool { return c.name().is("", "index", "unnamed0", "indexlevel0") }

// idCandidates lists the given column, or else those that could be in an id.
func (s Side) idCandidates() []*column {
	if given := s.Table.lookUp(s.ID); given != nil {
		return []*column{given}
	}
	return filter(s.head(), s.mayBeInID)
}

func (s Side) looksLikeID(c *column) bool {
	return c == s.Table.lookUp(s.ID) || isNamedAsID(c) || isNearlyUnique(c)
}

func (s Side) mayBeInID(c *column) bool { return s.describesRow(c) && !isGenericTruthName(c) }

// outcomeNames are the names of columns that follow from a model's output.
var outcomeNames = []string{"correct", "iscorrect", "wrong", "error", "iserror", "rank", "decile", "percentile"}

// describesRow reports whether a column would be the same whatever model scored
// the row. Fractions are left out, since they may be rounded differently.
func (s Side) describesRow(c *column) bool {
	n := c.name()
	place := s.own(c).place()
	isGroup := slices.Contains(s.Roles.givenGroups, s.own(c))
	isCluster := s.Roles.Cluster != nil && s.Roles.Cluster.Place == place
	hasOtherRole := s.Roles.hasRole[s.own(c)] && !isGroup && !isCluster || s.own(c) == s.modelColumn()
	isOutput := n.has(scoreWord) || n.has(predictionWord) && !n.has(idWord) || n.is(outcomeNames...)
	return !hasOtherRole && !isOutput && c.head().cellType != listCells && (!c.head().hasFraction || isNamedAsID(c))
}

// isNearlyUnique reports whether, taken together, some columns repeat in at most a tenth of the head.
func isNearlyUnique(columns ...*column) bool {
	return 10*countDistinct(columns...) >= 9*len(columns[0].table.preview.Rows)
}

func countDistinct(columns ...*column) int {
	keys := slices.Clone(columns[0].cells())
	for _, c := range columns[1:] {
		for row, cell := range c.cells() {
			keys[row] += "\t" + cell
		}
	}
	return len(encode(keys).Values)
}

// likeliestIDs keeps a few columns that look like ids, those named like ids first.
func (s Side) likeliestIDs(columns []*column) []*column {
	const maxTried = 4
	columns = filter(columns, s.looksLikeID)
	return preferring(columns, isNamedAsID)[:min(maxTried, len(columns))]
}
