// Package retrieval computes the metrics of search results, as trec_eval defines them.
//
// A query is an ordinary ranking whose scores are its items' ranks, negated, and whose
// unranked positives are the relevant items that were never retrieved. Its AP is that
// ranking's. Every metric of a query with nothing relevant is 0.
package retrieval

import (
	"math"

	"scorelens/metrics"
)

// Query is the results of one query.
type Query struct {
	Ranking *metrics.Ranking
	Gains   []Gain    // of the retrieved items whose grade is above 0, by rank
	Ideal   []float64 // the grades above 0 of all its judged items, highest first
}

// Gain is a retrieved item's grade, at a rank from 1.
type Gain struct {
	Rank  int
	Grade float64
}

// Threshold is the one that flags the items up to a rank.
func Threshold(cutoff int) float64 { return -float64(cutoff) }

// Cutoff is the last rank that a threshold flags.
func Cutoff(threshold float64) int {
	if !(threshold < 0) {
		return 0
	}
	return int(min(-threshold, math.MaxInt32))
}

// ratio is 0 where there is nothing to divide by.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// Relevant is how many items are relevant, whether or not they were retrieved.
func (q Query) Relevant() float64 { return q.Ranking.TotalPositives() }

// AveragePrecision is the ranking's, or 0.
func (q Query) AveragePrecision() float64 { return q.earned(q.Ranking.FlagAll()) }

func (q Query) earned(cut metrics.Cut) float64 {
	if q.Relevant() == 0 {
		return 0
	}
	return q.Ranking.Earned(cut)
}

// ReciprocalRank is 1 over the rank of the first relevant item.
func (q Query) ReciprocalRank() float64 {
	if q.Ranking.Positives.Len() == 0 {
		return 0
	}
	return -1 / q.Ranking.Positives.Score(0)
}

// RPrecision is the precision at the rank that equals the number of relevant items.
func (q Query) RPrecision() float64 {
	return ratio(float64(q.Ranking.CutAt(-q.Relevant()).Pos), q.Relevant())
}

// NDCG is the normalised discounted cumulative gain of all the results.
func (q Query) NDCG() float64 { return q.ndcg(math.MaxInt) }

func discount(rank int) float64 { return 1 / math.Log2(float64(rank+1)) }

func (q Query) ndcg(cutoff int) float64 {
	var gained, ideal float64
	for _, gain := range q.Gains {
		if gain.Rank > cutoff {
			break
		}
		gained += gain.Grade * discount(gain.Rank)
	}
	for i, grade := range q.Ideal[:min(cutoff, len(q.Ideal))] {
		ideal += grade * discount(i+1)
	}
	return ratio(gained, ideal)
}

// Losses divides 1 − AP by its cause.
type Losses struct {
	RankedLow       float64 // by relevant items that stand below others
	NotRetrieved    float64 // by relevant items that are not in the results
	NothingRelevant float64 // by a query that no results could satisfy
}

// Losses sum to 1 − AP.
func (q Query) Losses() Losses {
	if q.Relevant() == 0 {
		return Losses{NothingRelevant: 1}
	}
	notRetrieved := q.Ranking.LostToUnranked()
	rankedLow := 1 - q.AveragePrecision() - notRetrieved
	const roundingError = 1e-14 // of that difference, where nothing is ranked low
	if rankedLow < roundingError {
		rankedLow = 0
	}
	return Losses{RankedLow: rankedLow, NotRetrieved: notRetrieved}
}

// AtCutoff is the metrics of the first k results.
type AtCutoff struct {
	Precision        float64 // divides by k, even if there are fewer results
	Recall           float64
	AveragePrecision float64 // divides by all the relevant items
	// CappedAveragePrecision divides by k instead if that is less, as Kaggle and Spark do.
	CappedAveragePrecision float64
	NDCG                   float64
}

// At gives the metrics of the first k results.
func (q Query) At(k int) AtCutoff { return q.at(k, q.Ranking.CutAt(Threshold(k)), q.ndcg(k)) }

func (q Query) at(k int, cut metrics.Cut, ndcg float64) AtCutoff {
	found, earned := float64(cut.Pos), q.earned(cut)
	return AtCutoff{
		Precision:              ratio(found, float64(k)),
		Recall:                 ratio(found, q.Relevant()),
		AveragePrecision:       earned,
		CappedAveragePrecision: ratio(earned*q.Relevant(), min(float64(k), q.Relevant())),
		NDCG:                   ndcg,
	}
}

// Add adds a share of other metrics to these.
func (a *AtCutoff) Add(other AtCutoff, share float64) {
	a.Precision += share * other.Precision
	a.Recall += share * other.Recall
	a.AveragePrecision += share * other.AveragePrecision
	a.CappedAveragePrecision += share * other.CappedAveragePrecision
	a.NDCG += share * other.NDCG
}

// Add adds a share of other losses to these.
func (l *Losses) Add(other Losses, share float64) {
	l.RankedLow += share * other.RankedLow
	l.NotRetrieved += share * other.NotRetrieved
	l.NothingRelevant += share * other.NothingRelevant
}
