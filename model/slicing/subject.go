package slicing

import (
	"cmp"
	"context"
	"math"
	"slices"

	"scorelens/metrics/subgroups"
	"scorelens/model/eval"
)

// maxPerSearch keeps one kind of slice from filling the list.
const maxPerSearch = 4

// subject is one class of one model, alone or against the baseline.
type subject struct {
	result     *eval.Result
	class      int
	comparison *eval.Comparison // nil for the model alone
}

// find returns the subject's slices, not yet measured, and the number of candidates.
func (s subject) find(ctx context.Context, c *columns, options subgroups.Options) ([]*Slice, int, error) {
	if s.comparison == nil {
		options.MaxFindings = maxPerSearch
		return s.findIn(ctx, c, s.result.RowCosts(s.class), options)
	}
	// When some positives fall, the negatives that they fall behind cost more through no
	// fault of their own. So after each regression the other rows are ranked without it.
	options.MaxFindings = 1
	var regressions []*Slice
	var isLeftOut func(row int) bool
	for {
		found, candidates, err := s.findIn(ctx, c, s.comparison.CostChanges(s.class, isLeftOut), options)
		if found != nil {
			regressions = append(regressions, slices.MinFunc(found, strongestFirst))
		}
		if found == nil || len(regressions) == maxPerSearch {
			return regressions, candidates, err
		}
		isLeftOut = func(row int) bool {
			return slices.ContainsFunc(regressions, func(slice *Slice) bool { return slice.isMember(row) })
		}
	}
}

// findIn searches the positives and then the negatives, each with half of the options' alpha.
func (s subject) findIn(
	ctx context.Context, c *columns, losses []float64, options subgroups.Options,
) (found []*Slice, candidates int, err error) {
	onProgress := options.OnProgress
	options.Alpha /= 2
	for side, sample := range s.samples(losses) {
		options.OnProgress = func(share float64) { onProgress((float64(side) + share) / 2) }
		findings, tested, err := subgroups.Search(ctx, c.binned, sample, options)
		if err != nil {
			return nil, 0, err
		}
		candidates += tested
		for _, finding := range findings {
			found = append(found, newSlice(s, side == 0, c, finding))
		}
	}
	return found, candidates, nil
}

func strongestFirst(a, b *Slice) int { return cmp.Compare(b.strength, a.strength) }

// samples returns the positives and then the negatives, each row with its loss. An
// importance weight says nothing of how well a row is scored, so it is divided out.
func (s subject) samples(losses []float64) [2]subgroups.Sample {
	data := s.result.Data
	design := data.Design()
	ranking := s.result.RankingOf(s.class)
	// Losses for a mean weight stay within the range of 32 bits, whatever the unit of the weights.
	meanWeight := (ranking.TotalPositives() + ranking.TotalNegatives()) / float64(data.Rows)
	var samples [2]subgroups.Sample
	for side, size := range []int{ranking.Positives.Len(), ranking.Negatives.Len()} {
		samples[side] = subgroups.Sample{
			Rows: make([]uint32, 0, size), Losses: make([]float32, 0, size),
			Clusters: data.Clusters, AreChanges: s.comparison != nil,
		}
	}
	for row, loss := range losses {
		if math.IsNaN(loss) {
			continue
		}
		sample := &samples[1]
		if data.IsPositive(s.class, row) {
			sample = &samples[0]
		}
		if data.Weights != nil {
			loss *= meanWeight / data.Weights[row]
			sample.Counts = append(sample.Counts, design.Count(row))
		}
		sample.Rows = append(sample.Rows, uint32(row))
		sample.Losses = append(sample.Losses, float32(loss))
	}
	return samples
}
