// Package subgroups finds subgroups of rows whose losses are higher than chance explains.
//
// A subgroup is one or two conditions on binned columns (column.go). Its evidence
// depends only on how many rows it has and on the sum of their standardised
// losses (evidence.go), so one pass over a pair of columns gives every candidate
// of that pair (pairs.go, scan.go). A candidate is a finding if its evidence exceeds a bound
// that allows for the number of candidates (judge.go). The strongest is taken, its
// rows are removed, and the search goes on among the others, so that one
// weakness is not listed in several ways.
package subgroups

import (
	"context"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

const (
	// maxShare of the rows may be in a finding. A larger one is really a strength of the
	// few others, so those are removed instead, and the search goes on within it.
	maxShare = 0.85
	// maxRounds limits the subgroups that are removed, whether or not they are findings.
	maxRounds = 5
)

// Sample is the rows of one search.
type Sample struct {
	Rows   []uint32  // their indexes in the columns and the clusters
	Losses []float32 // of each of them
	Counts []float64 // how many rows each stands for; nil if that is one
	// Clusters, unless nil, says which rows are not independent.
	Clusters *metrics.Clusters
	// AreChanges says that the losses are differences between two models. Those of a finding must also be above 0.
	AreChanges bool
}

// Options control a search.
type Options struct {
	Alpha       float64 // the most that the chance of any false finding may be
	MaxFindings int
	// OnProgress, unless nil, is told the share of the search that is done, from several
	// goroutines. It is an estimate, since each finding may call for another pass.
	OnProgress func(share float64)
}

// Finding is a subgroup whose losses are high.
type Finding struct {
	Conditions []Condition
	Strength   float64 // by how much its evidence exceeds the bound; always above 0
}

type search struct {
	Sample
	Options
	columns []Column
	// pairable are the columns that may be searched in pairs, and paired those that are.
	pairable, paired []*widened
	pairs            []pair
	bounds           [2]float64
	// floor is the mean loss that a finding must exceed: that of all the rows, and 0 for changes.
	floor     float64
	isRemoved []bool
	scanners  []scanner // one for each worker
	passes    int       // over all the pairs, so far
}

// Search returns the findings, each the strongest among the rows that the
// earlier ones leave, and the number of candidates that were tested.
func Search(ctx context.Context, columns []Column, sample Sample, options Options) ([]Finding, int, error) {
	s := &search{
		Sample: sample, Options: options, columns: columns, scanners: make([]scanner, parallel.Workers()),
		isRemoved: make([]bool, len(sample.Rows)),
	}
	for i := range s.scanners {
		s.scanners[i].search = s
	}
	if !sample.AreChanges {
		s.floor = math.Inf(-1)
	}
	candidates := s.countCandidates()
	for depth, count := range candidates {
		s.bounds[depth] = math.Log(float64(len(candidates)*max(count, 1)) / options.Alpha)
	}
	findings, err := s.run(ctx)
	return findings, candidates[0] + candidates[1] - candidatesIn(s.pairable) + candidatesIn(s.paired), err
}

// run searches every pair, and after each finding only the pairs that had a candidate.
// When those have no more, it searches them all again, since a finding may have hidden another.
func (s *search) run(ctx context.Context) ([]Finding, error) {
	var findings []Finding
	j := s.newJudge()
	if j == nil { // the losses are all the same, which clears every candidate
		s.paired = s.pairable
		return nil, nil
	}
	s.paired = s.mostTelling(s.pairable, j)
	s.pairs = pairsOf(s.paired)
	pairs := s.pairs
	s.floor = max(s.floor, j.mean)
	rows := j.all.rows
	for round := 0; j != nil && round < maxRounds && len(findings) < s.MaxFindings; {
		best, promising, err := s.scan(ctx, pairs, j)
		if err != nil || best.strength == 0 && len(pairs) == len(s.pairs) {
			return findings, err
		}
		if best.strength == 0 {
			pairs = s.pairs
			continue
		}
		best = s.refine(s.simplify(best, j), j)
		isMember := Matcher(s.columns, best.conditions())
		if s.sizeOf(isMember) > maxShare*rows {
			s.remove(func(row int) bool { return !isMember(row) })
		} else {
			losses := s.remove(isMember)
			if !s.AreChanges || losses.exceedZero(j.bounds[best.tests()-1]*j.designEffect) {
				findings = append(findings, Finding{best.conditions(), best.strength})
			}
		}
		round++
		pairs = promising
		j = s.newJudge()
	}
	return findings, nil
}

// scan returns the best candidate of any one column or of some pairs, and the pairs that have one.
func (s *search) scan(ctx context.Context, pairs []pair, j *judge) (best candidate, promising []pair, err error) {
	candidates := make([]candidate, len(pairs)+len(s.columns))
	size := min(batchPairs, 1+len(pairs)/parallel.Workers())
	batches := parallel.SpanCount(len(pairs), size)
	isWholePass := len(pairs) == len(s.pairs)
	err = parallel.Try(ctx, batches+len(s.columns), func(worker, task int) error {
		if column := task - batches; column >= 0 {
			candidates[len(pairs)+column] = s.scanners[worker].bestOfColumn(column, j)
			return nil
		}
		if isWholePass && s.OnProgress != nil {
			// The first pass is shown as half of the search, the second as a quarter, and so on.
			s.OnProgress(1 - math.Ldexp(1-float64(task)/float64(2*batches), -s.passes))
		}
		from, to := task*size, min((task+1)*size, len(pairs))
		s.scanners[worker].scanBatch(ctx, pairs[from:to], j, candidates[from:to])
		return ctx.Err()
	})
	if isWholePass {
		s.passes++
	}
	for i, c := range candidates {
		if c.strength > 0 && i < len(pairs) {
			promising = append(promising, pairs[i])
		}
		if c.strength > best.strength {
			best = c
		}
	}
	return best, promising, err
}

// count is how many rows one of the sample's stands for, or 0 once it is removed.
func (s *search) count(i int) float64 {
	if s.isRemoved[i] {
		return 0
	}
	return s.fullCount(i)
}

func (s *search) fullCount(i int) float64 {
	if s.Counts == nil {
		return 1
	}
	return s.Counts[i]
}

// moments sums some losses, and their squares.
type moments struct{ rows, sum, squares float64 }

// sizeOf counts a subgroup's rows, with those that have been removed.
func (s *search) sizeOf(isMember func(row int) bool) (size float64) {
	for i, row := range s.Rows {
		if isMember(int(row)) {
			size += s.fullCount(i)
		}
	}
	return size
}

// remove takes some rows out of the search, and sums the losses of those that were still there.
func (s *search) remove(isRemoved func(row int) bool) (m moments) {
	for i, row := range s.Rows {
		if isRemoved(int(row)) {
			loss := float64(s.Losses[i])
			m.rows += s.count(i)
			m.sum += s.count(i) * loss
			m.squares += s.count(i) * loss * loss
			s.isRemoved[i] = true
		}
	}
	return m
}

// exceedZero reports whether the mean is above 0 with some evidence, by the losses' own variance.
// Two equally good models differ more on some rows than on others, and that is no regression.
func (m moments) exceedZero(evidence float64) bool {
	return m.sum > 0 && m.sum*m.sum > 2*evidence*(m.squares-m.sum*m.sum/m.rows)
}
