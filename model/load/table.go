package load

import (
	"cmp"
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// tableImporter imports a table with a row for each example, whose labels are
// in it or in a truth file.
type tableImporter struct {
	loader  *Loader
	source  *source
	options Options

	scores, truth  *file // the same unless there is a truth file
	where, filter  []test
	rowsOfModel    map[string]int // of each stacked model, before where
	roles          *detect.Roles
	blocks         []*block
	hasUsedGivenID bool         // the --id column has been used to match rows
	notes          []model.Note // on the datasets made so far
}

func (t *tableImporter) addNote(note model.Note) {
	if !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
}

func (t *tableImporter) hasTruthFile() bool { return t.options.Truth != "" }

// side is some rows of the scores' file or the truth's, or all of them for nil.
func (t *tableImporter) side(f *file, rows []uint32) side {
	return side{detect.Side{Table: f.evidence, Roles: t.roles, ID: t.options.ID}, f, rows}
}

func (t *tableImporter) read(ctx context.Context, first importer) error {
	earlierPositive := ""
	if positives := first.state().Settled.Positives; first != importer(t) && len(positives) == 1 {
		earlierPositive = positives[0]
	}
	if err := t.detectRolesOfKeptRows(ctx, earlierPositive, first); err != nil {
		return err
	}
	if err := t.checkID(); err != nil {
		return err
	}
	if err := t.divide(ctx); err != nil {
		return err
	}
	return t.applyFilter(ctx)
}

func (t *tableImporter) open(ctx context.Context) (err error) {
	if err := t.checkUnscored(); err != nil {
		return err
	}
	t.scores, err = t.source.open(ctx, t.options.Reading, &t.loader.Progress)
	if err != nil || !t.hasTruthFile() {
		t.truth = t.scores
		return err
	}
	t.truth, err = t.loader.openTruth(ctx, t.options.Truth, t.options.Reading)
	return err
}

// detectRoles alternates between detecting and reading the columns that
// detection asks for, until it asks for no more.
func (t *tableImporter) detectRoles(ctx context.Context, earlierPositive string, first importer) error {
	for {
		var outcome error
		t.roles, outcome = detect.Detect(detect.Request{
			Flags: t.options.roleFlags(), Scores: t.scores.evidence, Truth: t.truth.evidence, EarlierPositive: earlierPositive,
		})
		if outcome == nil {
			t.requestLikeliestID(first)
			t.requestCosts()
		}
		hasRead, err := readRequested(ctx, t.scores, t.truth)
		if err == nil && !hasRead {
			hasRead, err = findLateKeys(ctx, t.scores, t.truth)
		}
		if err != nil {
			return err
		}
		if !hasRead {
			return outcome
		}
	}
}

// requestLikeliestID lets the ids be read in the same pass as the other columns, if the rows
// are to be matched with a truth file's or with the first importer's.
func (t *tableImporter) requestLikeliestID(first importer) {
	other := t.side(t.truth, nil)
	if baseline, isTable := first.(*tableImporter); isTable && !t.hasTruthFile() {
		other = baseline.side(baseline.truth, nil)
	}
	if other.file == t.scores && !t.hasTruthFile() {
		return
	}
	if pairs := detect.IDPairs(t.side(t.scores, nil).Side, other.Side); len(pairs) > 0 {
		requestTexts(pairs[0])
	}
}

func (t *tableImporter) state() State {
	state := State{File: t.source.Name, Settled: t.options}
	if t.scores != nil {
		state.Preview = t.scores.table.Preview()
	}
	if t.truth != nil && t.hasTruthFile() {
		state.TruthPreview = t.truth.table.Preview()
	}
	if t.roles != nil {
		state.Classes = t.roles.TruthValues
		state.Settled = t.options.withRoleFlags(t.roles.Settled)
	}
	if len(t.blocks) != 1 {
		return state
	}
	if pair := t.blocks[0].join.pair; pair != nil && pair.IsShared && pair.Left.Name == pair.Right.Name {
		state.Settled.ID = pair.Left.Name
	}
	return state
}

func (t *tableImporter) models() (*source, []string) {
	var names []string
	for _, b := range t.blocks {
		for _, m := range t.roles.Models {
			names = append(names, b.modelName(m))
		}
	}
	return t.source, names
}

func (t *tableImporter) putFirst(model int) {
	moveToFront(t.blocks, model/len(t.roles.Models))
	moveToFront(t.roles.Models, model%len(t.roles.Models))
}

func (t *tableImporter) build() (imported, error) {
	result := imported{name: t.source.model, notes: slices.Concat(t.cutLineNotes(), t.source.notes, t.roles.Notes)}
	var tallies []message.ModelRows
	for _, b := range t.blocks {
		datasets, ofBlock, err := b.datasets()
		if err != nil {
			return imported{}, err
		}
		result.datasets = append(result.datasets, datasets...)
		tallies = append(tallies, ofBlock...)
		result.mismatch = cmp.Or(result.mismatch, b.pairing.mismatch)
	}
	if t.hasTruthFile() && slices.ContainsFunc(t.blocks, func(b *block) bool { return b.join.pair == nil }) {
		result.notes = append(result.notes, message.JoinedByOrder(t.truth.name))
	}
	result.notes = slices.Concat(result.notes, t.notes, message.NotesOnRows(tallies, t.roles.Task == model.Binary))
	return result, nil
}

// pairTables pairs the rows of tables that have been read with those of the first.
func pairTables(ctx context.Context, tables []*tableImporter) error {
	if tables == nil {
		return nil
	}
	var blocks []*block
	for _, t := range tables {
		blocks = append(blocks, t.blocks...)
	}
	if err := pairBlocks(ctx, blocks); err != nil {
		return err
	}
	if err := checkTestsReach(blocks); err != nil {
		return err
	}
	if err := takeCosts(blocks); err != nil {
		return err
	}
	if err := shareFilter(blocks); err != nil {
		return err
	}
	return checkFlagsWereUsed(tables)
}
