package load

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/idindex"
	"scorelens/model/message"
	"scorelens/model/table"
)

// link says which rows of two sides are the same examples, so that a row which
// a test drops from one is dropped from the other.
type link struct {
	left, right side
	partners    []uint32 // each left row's index in right, or NoRow; nil when they pair in order
	// isExact says that the whole sides match. Otherwise several left rows may have one partner.
	isExact bool
}

// each visits the rows in their files of each left row and its partner.
func (l link) each(visit func(left, right int)) {
	for index := range l.left.len() {
		if partner := at(l.partners, index); partner >= 0 {
			visit(at(l.left.rows, index), at(l.right.rows, partner))
		}
	}
}

// findLinks links each model's rows to its truth file's, and its labelled rows to the first model's.
func (n *narrowing) findLinks(ctx context.Context) error {
	only := n.tables[0]
	if len(n.tables) == 1 && !only.hasTruthFile() && only.likelyModels() == "" {
		return nil
	}
	var blocks []*block
	for _, t := range n.tables {
		ofTable, err := n.wholeBlocks(ctx, t)
		if err != nil {
			return err
		}
		blocks = append(blocks, ofTable...)
	}
	for _, b := range blocks {
		if err := n.linkToTruth(ctx, b); err != nil {
			return err
		}
		if err := n.linkToFirst(ctx, b, blocks[0]); err != nil {
			return err
		}
	}
	return nil
}

// wholeBlocks divides a whole file as far as its roles can be told, and leaves
// out a stacked model that has no rows left. The blocks have their own importer.
func (n *narrowing) wholeBlocks(ctx context.Context, t *tableImporter) ([]*block, error) {
	whole := *t
	if err := n.guessRoles(ctx, &whole); err != nil {
		return nil, err
	}
	blocks, err := whole.stackedBlocks()
	t.rowsOfModel = map[string]int{}
	for _, b := range blocks {
		b.scored = whole.side(t.scores, b.own)
		b.labelled, b.inTruth, b.count = b.scored, b.own, b.scored.len()
		t.rowsOfModel[b.name] = b.count
	}
	return slices.DeleteFunc(blocks, func(b *block) bool { return n.keptOf(b.scored).len() == 0 }), err
}

// guessRoles detects the roles in a table's whole files, or else in the rows that
// pass the tests of their own columns. If neither can be read, the roles stay partial,
// and a column is taken to name the models by its name alone.
func (n *narrowing) guessRoles(ctx context.Context, t *tableImporter) error {
	if t.detectRoles(ctx, "", t) == nil {
		return nil
	}
	narrowed := *t
	if err := cmp.Or(t.scores.countRows(ctx), t.truth.countRows(ctx), n.replaceFiles(ctx, &narrowed)); err != nil {
		return err
	}
	models := t.likelyModels()
	if narrowed.detectRoles(ctx, "", &narrowed) == nil {
		t.roles = narrowed.roles.Moved(map[*detect.Table]*detect.Table{
			narrowed.scores.evidence: t.scores.evidence, narrowed.truth.evidence: t.truth.evidence,
		})
		models = narrowed.roles.Settled.Models
	}
	t.roles.Stacked = nil
	if models == "" || models == None {
		return ctx.Err()
	}
	names, err := t.scores.categories(ctx, models)
	if err == nil && len(names.Values) <= maxStackedModels {
		t.roles.Stacked = detect.GroupingOf(detect.Place{Table: t.scores.evidence, Name: models}, names)
	}
	return err
}

func (t *tableImporter) likelyModels() string {
	return t.scores.evidence.LikelyModels(t.options.Models)
}

func (f *file) categories(ctx context.Context, name string) (*model.Column, error) {
	column, _ := ColumnIndex(f.table.Columns(), name)
	return f.tested(ctx, column).Read(model.Categories)
}

// keptOf returns those of a side's rows that are kept so far.
func (n *narrowing) keptOf(s side) side {
	s.rows = compose(s.rows, rowsWhere(gather(n.mask(s.file), s.rows, false)))
	return s
}

func (n *narrowing) linkToTruth(ctx context.Context, b *block) (err error) {
	if !b.hasTruthFile() {
		return nil
	}
	b.labelled, err = b.truthSide(ctx)
	if err != nil {
		return err
	}
	l, _, err := n.link(ctx, b, b.scored, b.labelled, 1)
	if l == nil {
		// Whatever is left of the files would be joined without the tests of the other.
		if slices.ContainsFunc(n.tests, func(t test) bool { return t.isIn(b.scores) != t.isIn(b.truth) }) {
			return err
		}
		return ctx.Err()
	}
	n.links = append(n.links, *l)
	for i, matches := range n.matches {
		inScores, inTruth := matches[b.scores], matches[b.truth]
		differ := false
		if l.isExact && inScores != nil && inTruth != nil {
			l.each(func(left, right int) { differ = differ || inScores[left] != inTruth[right] })
		}
		if differ {
			return message.TestIsAmbiguous(b.scores.name, b.truth.name, n.tests[i].String())
		}
	}
	return nil
}

// linkToFirst links two blocks if they would pair.
func (n *narrowing) linkToFirst(ctx context.Context, b, first *block) error {
	left, right := b.labelled, first.labelled
	if left.file == right.file && slices.Equal(left.rows, right.rows) {
		return nil
	}
	l, isByOrder, err := n.link(ctx, b, left, right, min(n.keptOf(left).len(), n.keptOf(right).len())/2+1)
	if _, isMismatch := errors.AsType[*message.Error](err); isMismatch {
		return nil
	}
	if err != nil || isByOrder && !b.hasTruthFile() && slices.ContainsFunc(b.roles.Models, b.isSortedByScore) {
		return err
	}
	isSame := b.reliesOn(first.tableImporter, n.tests) || first.reliesOn(b.tableImporter, n.tests)
	if len(b.roles.Labels) > 0 && len(first.roles.Labels) > 0 {
		isSame, err = l.hasSameLabels(ctx, b.roles.Labels[0], first.roles.Labels[0])
	}
	if isSame {
		n.links = append(n.links, *l)
	}
	return err
}

// link matches two whole sides, or else their kept rows, since an id may repeat
// or be unknown only in dropped ones. If they do not match, the error says why.
func (n *narrowing) link(ctx context.Context, b *block, left, right side, minShared int,
) (l *link, isByOrder bool, err error) {
	m, err := b.matchRows(ctx, left, right, minShared)
	if err == nil {
		return &link{left, right, m.partners, true}, m.pair == nil, nil
	}
	keptLeft, keptRight := n.keptOf(left), n.keptOf(right)
	m, keptErr := b.matchRows(ctx, keptLeft, keptRight, minShared)
	switch {
	case keptErr != nil && keptLeft.len() != keptRight.len() && left.len() == right.len():
		return nil, false, err // the tests made the counts differ, so that is not the fault to report
	case keptErr != nil:
		return nil, false, keptErr
	case m.pair == nil:
		return &link{left: keptLeft, right: keptRight}, true, nil
	}
	// An index finds the first row of each id, which is thus a kept one if there is any.
	everyRow := rowsWhere(slices.Repeat([]bool{true}, right.len()))
	right.rows = slices.Concat(keptRight.rows, compose(right.rows, everyRow))
	index, _ := idindex.New(right.texts(m.pair.Right))
	return &link{left: left, right: right, partners: index.FindAll(left.texts(m.pair.Left))}, false, nil
}

// hasSameLabels reports whether the labels of partners correspond one to one,
// however each file writes them. Files that merely have as many rows fail this.
func (l link) hasSameLabels(ctx context.Context, leftName, rightName string) (bool, error) {
	lefts, err := l.left.file.categories(ctx, leftName)
	if err != nil {
		return false, err
	}
	rights, err := l.right.file.categories(ctx, rightName)
	if err != nil {
		return false, err
	}
	const unmet, missing = -1, -2
	unpaired := func(labels *model.Column) []int {
		partners := slices.Repeat([]int{unmet}, len(labels.Values))
		for code, label := range labels.Values {
			if table.IsMissing(label) {
				partners[code] = missing
			}
		}
		return partners
	}
	ofLeft, ofRight := unpaired(lefts), unpaired(rights)
	isSame := true
	l.each(func(left, right int) {
		switch a, b := lefts.Codes.At(left), rights.Codes.At(right); {
		case ofLeft[a] == missing || ofRight[b] == missing:
		case ofLeft[a] == unmet && ofRight[b] == unmet:
			ofLeft[a], ofRight[b] = b, a
		case ofLeft[a] != b:
			isSame = false
		}
	})
	return isSame, nil
}

// dropUntested drops the scored rows that are not linked to a row with some test's column.
func (n *narrowing) dropUntested() error {
	for _, next := range n.tests {
		lacking := slices.DeleteFunc(slices.Clone(n.tables), func(t *tableImporter) bool { return t.hasColumnOf(next) })
		if len(lacking) == 0 {
			continue
		}
		isTested := n.testedRows(next)
		for _, t := range lacking {
			if !slices.Contains(isTested[t.scores], true) {
				return message.TestCannotReach(t.scores.name, next.String())
			}
			intersect(n.mask(t.scores), isTested[t.scores])
		}
	}
	return nil
}

// testedRows marks the rows that have a test's column, or are linked to one that has.
func (n *narrowing) testedRows(next test) map[*file][]bool {
	isTested := map[*file][]bool{}
	for _, f := range filesOf(n.tables) {
		isTested[f] = slices.Repeat([]bool{next.isIn(f)}, f.rows)
	}
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for _, l := range n.links {
			lefts, rights := isTested[l.left.file], isTested[l.right.file]
			l.each(func(left, right int) {
				if lefts[left] != rights[right] {
					lefts[left], rights[right] = true, true
					hasChanged = true
				}
			})
		}
	}
	return isTested
}

// spread drops each row whose partners have all been dropped, until there are no more.
func (n *narrowing) spread() {
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for _, l := range n.links {
			lefts, rights := n.mask(l.left.file), n.mask(l.right.file)
			hasKeptPartner := make([]bool, len(rights))
			l.each(func(left, right int) { hasKeptPartner[right] = hasKeptPartner[right] || lefts[left] })
			l.each(func(left, right int) {
				if !rights[right] && lefts[left] || rights[right] && !hasKeptPartner[right] {
					lefts[left], rights[right] = false, false
					hasChanged = true
				}
			})
		}
	}
}
