package metrics

import (
	"iter"
	"sort"
)

// Step is a run of rows with one score. If it has positives, they are Above.Pos
// to Through.Pos-1, and it is one step of the precision-recall curve.
type Step struct {
	Above   Cut // the rows that score more
	Through Cut // the rows that score at least as much
}

// Rows is how many rows share the step's score.
func (s Step) Rows() int { return s.Through.Rows() - s.Above.Rows() }

// StepOf returns the step that holds the ith positive.
func (r *Ranking) StepOf(i int) Step {
	return r.stepBetween(r.Positives.startOfTies(i), r.Positives.skipTies(i+1, r.Positives.scores[i]))
}

// StepAtRecall returns the step at which a recall is reached, or the last one
// if it never is. There must be a ranked positive.
func (r *Ranking) StepAtRecall(recall float64) Step {
	return r.StepOf(r.Positives.indexAt(recall * (r.TotalPositives() / r.Positives.Total())))
}

// stepBetween returns the step whose positives are those from first to end-1.
func (r *Ranking) stepBetween(first, end int) Step {
	return Step{Cut{first, int(r.negativesAbove[first])}, Cut{end, int(r.negativesThrough[first])}}
}

// steps yields the steps downward, from the one whose first positive is first.
func (r *Ranking) steps(first int) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		scores := r.Positives.scores
		for first < len(scores) {
			end := first + 1
			if end < len(scores) && scores[end] == scores[first] {
				end = r.Positives.endOfTies(end)
			}
			if !yield(r.stepBetween(first, end)) {
				return
			}
			first = end
		}
	}
}

// stepsUpward yields the steps from the lowest score to the highest.
func (r *Ranking) stepsUpward() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for end := r.Positives.Len(); end > 0; {
			first := r.Positives.startOfTies(end - 1)
			if !yield(r.stepBetween(first, end)) {
				return
			}
			end = first
		}
	}
}

// PositivesIn is the weight of a step's positives.
func (r *Ranking) PositivesIn(step Step) float64 {
	return r.Positives.sum(step.Through.Pos) - r.Positives.sum(step.Above.Pos)
}

func (r *Ranking) precision(cut Cut) float64 {
	tp := r.Positives.sum(cut.Pos)
	return tp / (tp + r.Negatives.sum(cut.Neg))
}

// stepSums are the sums of one pass down the steps. Each of the first three
// becomes a metric when it is divided by the fourth.
type stepSums struct {
	precisions   float64 // each positive's weight times the precision at its rank
	trapezoids   float64
	orderedPairs float64 // ranked pairs of a positive above a negative, with a tie as a half
	// positives is summed step by step as well, so that a perfect ranking has an
	// AP of exactly 1 whatever the weights.
	positives   float64
	checkpoints []checkpoint
	hasTies     bool // some positive shares its score with another row
}

// checkpoint is the sum of precisions above a step. It makes the AP earned at
// any cut a short sum.
type checkpoint struct {
	firstPositive int
	precisions    float64
}

func (r *Ranking) stepSums() *stepSums {
	r.sumsOnce.Do(func() { r.sums = r.sumSteps() })
	return &r.sums
}

func (r *Ranking) sumSteps() stepSums {
	const stepsPerCheckpoint = 128
	var precisions, trapezoids, orderedPairs, positives float64
	checkpoints := make([]checkpoint, 0, r.Positives.Len()/stepsPerCheckpoint)
	negatives := r.Negatives.Total()
	count, rows := 0, 0
	for step := range r.steps(0) {
		count++
		rows += step.Rows()
		if count%stepsPerCheckpoint == 0 {
			checkpoints = append(checkpoints, checkpoint{step.Above.Pos, precisions})
		}
		weight := r.PositivesIn(step)
		precision := r.precision(step.Through)
		precisionAbove := 1.0
		if step.Above.Rows() > 0 {
			precisionAbove = r.precision(step.Above)
		}
		positives += weight
		precisions += weight * precision
		trapezoids += weight * (precisionAbove + precision) / 2
		orderedPairs += weight * (negatives - (r.Negatives.sum(step.Above.Neg)+r.Negatives.sum(step.Through.Neg))/2)
	}
	positives += r.unranked.positives.total
	return stepSums{precisions, trapezoids, orderedPairs, positives, checkpoints, rows > count}
}

// AveragePrecision is Σ (step in recall) × (precision after the step), as
// scikit-learn's average_precision_score. It is undefined with no positives.
func (r *Ranking) AveragePrecision() float64 {
	sums := r.stepSums()
	return sums.precisions / sums.positives
}

// ROCAUC is the probability that a positive outranks a negative, with a tie as
// a half. It is undefined unless there are both.
func (r *Ranking) ROCAUC() float64 {
	sums := r.stepSums()
	aboveUnranked := r.unranked.negatives.total * (sums.positives - r.unranked.positives.total/2)
	return min(1, (sums.orderedPairs+aboveUnranked)/(sums.positives*r.TotalNegatives()))
}

// Earned is the part of AP that a cut's positives add.
func (r *Ranking) Earned(cut Cut) float64 {
	sums := r.stepSums()
	var start checkpoint
	next := sort.Search(len(sums.checkpoints), func(i int) bool { return sums.checkpoints[i].firstPositive > cut.Pos })
	if next > 0 {
		start = sums.checkpoints[next-1]
	}
	precisions := start.precisions
	for step := range r.steps(start.firstPositive) {
		if step.Through.Pos > cut.Pos {
			break
		}
		precisions += r.PositivesIn(step) * r.precision(step.Through)
	}
	return precisions / sums.positives
}

// Lost is the part of 1 − AP that a cut's positives lose.
func (r *Ranking) Lost(cut Cut) float64 { return max(0, r.Confusion(cut).Recall()-r.Earned(cut)) }

// Share is what some positives mean for AP. Over all the ranked positives, Adds
// sums to AP, and Loses to 1 − AP less [Ranking.LostToUnranked].
type Share struct{ Adds, Loses float64 }

// ShareOf is the share of positives of the given weight in a step.
func (r *Ranking) ShareOf(step Step, weight float64) Share {
	counts := r.Confusion(step.Through)
	whole := counts.Flagged() * r.TotalPositives()
	return Share{Adds: weight * counts.TP / whole, Loses: weight * counts.FP / whole}
}
