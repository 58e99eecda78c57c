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
	if scores := r.Positives.scores; i > 0 && scores[i-1] == scores[i] {
		i = r.Positives.above(scores[i])
	}
	return r.stepFrom(i)
}

// stepFrom returns the step whose first positive is first.
func (r *Ranking) stepFrom(first int) Step {
	reach := r.reach[first]
	end := r.Positives.skipTies(first+1, r.Positives.scores[first])
	return Step{Cut{first, int(reach.above)}, Cut{end, int(reach.through)}}
}

// steps yields the steps from the one whose first positive is first.
func (r *Ranking) steps(first int) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for first < len(r.reach) {
			step := r.stepFrom(first)
			if !yield(step) {
				return
			}
			first = step.Through.Pos
		}
	}
}

// stepsUpward yields the steps from the lowest score to the highest.
func (r *Ranking) stepsUpward() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for end := len(r.reach); end > 0; {
			step := r.StepOf(end - 1)
			if !yield(step) {
				return
			}
			end = step.Above.Pos
		}
	}
}

// Gain is the weight of a step's positives.
func (r *Ranking) Gain(step Step) float64 {
	return r.Positives.sum(step.Through.Pos) - r.Positives.sum(step.Above.Pos)
}

func (r *Ranking) precision(cut Cut) float64 {
	tp := r.Positives.sum(cut.Pos)
	return tp / (tp + r.Negatives.sum(cut.Neg))
}

// walk is what one pass down the steps finds. Its sums are not yet divided
// by the weight of the positives.
type walk struct {
	earned      float64 // Σ gain × precision
	trapezoid   float64
	pairs       float64 // rightly ordered (positive, negative) pairs
	gained      float64
	checkpoints []checkpoint
}

// checkpoint is what had been earned above a step, so that the AP so far at
// any cut is a short walk.
type checkpoint struct {
	first  int
	earned float64
}

func (r *Ranking) walk() *walk {
	r.walkOnce.Do(func() {
		const checkpointGap = 128
		var earned, trapezoid, pairs, gained float64
		negatives, count := r.Negatives.Total(), 0
		for step := range r.steps(0) {
			if count++; count%checkpointGap == 0 {
				r.walked.checkpoints = append(r.walked.checkpoints, checkpoint{step.Above.Pos, earned})
			}
			gain, precision, before := r.Gain(step), r.precision(step.Through), 1.0
			if step.Above.Rows() > 0 {
				before = r.precision(step.Above)
			}
			gained += gain
			earned += gain * precision
			trapezoid += gain * (before + precision) / 2
			pairs += gain * (negatives - (r.Negatives.sum(step.Above.Neg)+r.Negatives.sum(step.Through.Neg))/2)
		}
		r.walked.earned, r.walked.trapezoid, r.walked.pairs, r.walked.gained = earned, trapezoid, pairs, gained
	})
	return &r.walked
}

// AveragePrecision is Σ (step in recall) × (precision after the step), as
// scikit-learn's average_precision_score. It is undefined with no positives.
func (r *Ranking) AveragePrecision() float64 {
	walked := r.walk()
	return walked.earned / walked.gained
}

// ROCAUC is the chance that a positive outranks a negative, with a tie as a
// half. It is undefined unless there are both.
func (r *Ranking) ROCAUC() float64 {
	walked := r.walk()
	return min(1, walked.pairs/(walked.gained*r.Negatives.Total()))
}

// Earned is the part of AP that a cut's positives add.
func (r *Ranking) Earned(cut Cut) float64 {
	walked := r.walk()
	var from checkpoint
	if i := sort.Search(len(walked.checkpoints), func(i int) bool { return walked.checkpoints[i].first > cut.Pos }); i > 0 {
		from = walked.checkpoints[i-1]
	}
	for step := range r.steps(from.first) {
		if step.Through.Pos > cut.Pos {
			break
		}
		from.earned += r.Gain(step) * r.precision(step.Through)
	}
	return from.earned / walked.gained
}

// Lost is the part of 1 − AP that a cut's positives lose.
func (r *Ranking) Lost(cut Cut) float64 { return max(0, r.Confusion(cut).Recall()-r.Earned(cut)) }

// Share is what some positives mean for AP. Over all positives, Adds sums to
// AP and Loses to 1 − AP.
type Share struct{ Adds, Loses float64 }

// ShareOf is the share of positives of that weight in a step.
func (r *Ranking) ShareOf(step Step, weight float64) Share {
	counts := r.Confusion(step.Through)
	whole := counts.Flagged() * r.Positives.Total()
	return Share{Adds: weight * counts.TP / whole, Loses: weight * counts.FP / whole}
}
