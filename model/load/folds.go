package load

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"scorelens/model/message"
)

var foldInName = regexp.MustCompile(`(?i)(?:fold|split|cv)[-_= ]?0*(\d+)`)

// areDifferentFolds reports whether two names have different numbers of folds in them.
func areDifferentFolds(a, b string) bool {
	first, second := foldInName.FindStringSubmatch(a), foldInName.FindStringSubmatch(b)
	return first != nil && second != nil && first[1] != second[1]
}

// mayBeOtherFold reports whether a block is named as another fold than the first, and neither an
// id nor its labels can show otherwise. The stratified folds of rows that are sorted by label
// have equal labels row for row.
func (b *block) mayBeOtherFold(m match) bool {
	first := b.pairing.first
	hasID := m.pair != nil && (m.pair.IsGiven || !m.pair.AreCounters)
	if hasID || b.labelled.file == first.labelled.file || b.labelled.InsistsOnOrder() {
		return false
	}
	return areDifferentFolds(b.source.model, first.source.model) && b.isSortedByLabel()
}

// isSortedByLabel reports whether the label changes no more often than it must.
func (b *block) isSortedByLabel() bool {
	truth := b.roles.Models[0].Truth[0]
	runs := 1
	for index := 1; index < b.count; index++ {
		if truth.At(at(b.inTruth, index)) != truth.At(at(b.inTruth, index-1)) {
			runs++
		}
	}
	return runs <= len(b.roles.TruthValues)
}

// readAmong reads one of some importers. A table that leaves its truth in doubt, as
// a perfect fold does, takes the column that another with the same header proves.
func readAmong(ctx context.Context, next importer, all []importer) error {
	err := next.read(ctx, all[0])
	t, isTable := next.(*tableImporter)
	_, isQuestion := errors.AsType[*message.Question](err)
	if !isTable || !isQuestion || t.roles == nil || t.roles.Labels != nil || t.hasTruthFile() {
		return err
	}
	for _, other := range tablesAmong(all) {
		if other == t || !slices.Equal(other.scores.table.Columns(), t.scores.table.Columns()) {
			continue
		}
		trial := *other
		if trial.detectRoles(ctx, "", &trial) == nil && trial.roles.IsTruthProven {
			t.options.Labels = trial.roles.Labels
			return t.read(ctx, all[0])
		}
	}
	return err
}
