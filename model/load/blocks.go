package load

import (
	"cmp"
	"context"
	"math"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// maxStackedModels is a limit that catches a --models column which is really an id.
const maxStackedModels = 10_000

// block is the rows that a file's score columns share: all of them, or, where
// models are stacked one under another, those of one. They have indexes from 0.
// After them come the labelled rows that only the truth file has.
type block struct {
	*tableImporter
	name string // the stacked model's; empty if there are none

	scored     side // the rows that are in the scores' file
	labelled   side // the rows that hold the labels: the same ones, or the truth file's
	count      int
	own        []uint32 // each row's number in the scores' file, or NoRow; nil when those are 0, 1, 2 and so on
	inLabelled []uint32 // likewise, each row's index in labelled
	inTruth    []uint32 // likewise, each row's number in the file that holds the labels
	join       match    // with the truth file
	kept       []bool   // whether each row passes the filter; nil when all do

	weights  optionalColumn[[]float64] // NaN where missing
	groups   optionalColumn[[]*groupColumn]
	splits   optionalColumn[*model.Groups]
	clusters optionalColumn[*metrics.Clusters]
	costs    map[string]costColumn // by the column's name as given

	pairing pairing
	// In the first block only: the rows of its first model's dataset, and of that dataset's AllSplits.
	baselineRows, baselineRowsOfAllSplits []uint32
}

// divide makes the blocks of a file whose roles are known, and gives them their labels.
func (t *tableImporter) divide(ctx context.Context) error {
	blocks, err := t.stackedBlocks()
	if err != nil {
		return err
	}
	t.blocks = blocks
	for _, b := range blocks {
		b.scored = t.side(t.scores, b.own)
		b.labelled = b.scored
		b.count = b.scored.len()
		if t.hasTruthFile() {
			if err := b.joinTruth(ctx); err != nil {
				return err
			}
		}
		b.inTruth = compose(b.labelled.rows, b.inLabelled)
		b.takeWeights()
		b.takeGroups()
		b.takeClusters()
		b.takeSplits()
	}
	return nil
}

// stackedBlocks has a block for each model that the rows name, in natural
// order, or else one block of all the rows.
func (t *tableImporter) stackedBlocks() ([]*block, error) {
	stacked := t.roles.Stacked
	switch {
	case stacked == nil:
		return []*block{{tableImporter: t}}, nil
	case stacked.Table != t.scores.evidence:
		return nil, message.ModelsInTruthFile(t.scores.name, stacked.Name)
	case len(stacked.Names) > maxStackedModels:
		return nil, message.TooManyStackedModels(t.scores.name, stacked.Name, len(stacked.Names), maxStackedModels)
	}
	stacked = inNaturalOrder(stacked)
	blocks := make([]*block, len(stacked.Names))
	for i, name := range stacked.Names {
		blocks[i] = &block{tableImporter: t, name: name}
	}
	for row := range stacked.Rows {
		b := blocks[stacked.At(row)]
		b.own = append(b.own, uint32(row))
	}
	return blocks, nil
}

// fileRows counts the block's rows before any test.
func (b *block) fileRows() int {
	if b.scores.parent == nil {
		return b.count
	}
	return cmp.Or(b.rowsOfModel[b.name], b.scores.parent.rows)
}

// rowsIn returns where the block's rows are in the scores' table or the truth's.
func (b *block) rowsIn(t *detect.Table) []uint32 {
	if t == b.scores.evidence {
		return b.own
	}
	return b.inTruth
}

func (b *block) takeWeights() {
	if w := b.roles.Weight; w != nil {
		b.weights = optionalColumn[[]float64]{
			values: gather(w.Values, b.rowsIn(w.Table), math.NaN()), name: w.Name, from: b.tableImporter,
			isGiven: b.options.Weight != "" && b.options.Weight != None || b.roles.AreCounts,
		}
	}
}
