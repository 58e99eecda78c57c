package exercise

import (
	"math/rand/v2"
	"slices"

	"scorelens/metrics"
	"scorelens/model/format"
)

// FreshSeed is a random seed that is short enough to copy from a screen.
func FreshSeed() uint32 { return 10_000 + rand.Uint32N(90_000) }

// Deal returns an exercise of a level, by its number from 0. A level's first is its easiest. The same arguments
// give the same exercise on every machine.
func Deal(seed uint32, level Level, number int) *Exercise {
	d := dealer{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(number)<<8|uint64(level))), extra: min(number, 1)}
	draw := [levelCount]func() *Exercise{d.matrix, d.precisionRecall, d.averagePrecision, d.ties, d.compare, d.final}
	for {
		e := draw[level]()
		if e != nil && !slices.ContainsFunc(e.Questions, func(q Question) bool { return !q.isClear() }) {
			e.Level = level
			return e
		}
	}
}

// dealer draws exercises at random. Each of its levels' methods returns nil for a draw that will not do.
type dealer struct {
	*rand.Rand
	extra int // 0 for a level's first exercise, and 1 for the larger ones after it
}

func (d dealer) between(least, most int) int { return least + d.IntN(most-least+1) }

// labels shuffles some positives among some rows.
func (d dealer) labels(positives, rows int) []bool {
	labels := make([]bool, rows)
	for _, row := range d.Perm(rows)[:positives] {
		labels[row] = true
	}
	return labels
}

// scores are different twentieths, from the highest down.
func (d dealer) scores(rows int) []float64 {
	const parts = 20
	var scores []float64
	for _, part := range slices.Sorted(slices.Values(d.Perm(parts - 1)[:rows])) {
		scores = append(scores, ratio(parts-1-part, parts))
	}
	return scores
}

func rank(labels []bool, scores []float64) *metrics.Ranking {
	return metrics.Rank(metrics.Sample{IsPositive: labels, Scores: scores, KeepRows: true})
}

func (d dealer) ranking(positives, rows int) *metrics.Ranking {
	return rank(d.labels(positives, rows), d.scores(rows))
}

// withThreshold draws an exercise that has no questions yet, and a row in every cell of its matrix.
func (d dealer) withThreshold(rows int) *Exercise {
	ranking := d.ranking(d.between(3, rows-3), rows)
	threshold := ranking.Entry(ranking.Place(d.between(2, rows-3))).Score
	counts := ranking.ConfusionAt(threshold)
	if min(counts.TP, counts.FP, counts.FN, counts.TN) == 0 || ranking.ROCAUC() < 0.501 {
		return nil
	}
	return &Exercise{
		Task:     "Rows that score " + format.Score(threshold) + " or more are flagged.",
		Rankings: []*metrics.Ranking{ranking}, Threshold: threshold,
	}
}

func (d dealer) matrix() *Exercise {
	e := d.withThreshold(d.between(10, 11+d.extra))
	if e == nil {
		return nil
	}
	e.Questions = []Question{askFlagged(e.Counts(), e.Threshold)}
	for _, outcome := range metrics.Outcomes {
		e.Questions = append(e.Questions, askCell(e.Rankings[0], e.Threshold, outcome))
	}
	return e
}

func (d dealer) precisionRecall() *Exercise {
	e := d.withThreshold(d.between(8+2*d.extra, 10+2*d.extra))
	if e == nil {
		return nil
	}
	e.GivesMatrix = d.extra == 0
	e.Questions = []Question{askPrecision(e.Counts()), askRecall(e.Counts())}
	return e
}

// stripByStrip asks for each strip's precision, and then for AP.
func stripByStrip(task string, ranking *metrics.Ranking) *Exercise {
	e := &Exercise{Task: task, Rankings: []*metrics.Ranking{ranking}}
	for _, strip := range Strips(ranking) {
		e.Questions = append(e.Questions, askStrip(ranking, strip))
	}
	e.Questions = append(e.Questions, askAP(ranking, ""))
	return e
}

func (d dealer) averagePrecision() *Exercise {
	return stripByStrip("The rows are ranked by score, highest first.",
		d.ranking(3+d.extra, d.between(7+d.extra, 9+d.extra)))
}

// ties deals a tie of two positives and some negatives. With only one positive, putting it last in the tie
// would happen to give the right answer.
func (d dealer) ties() *Exercise {
	rows, tied := d.between(7+d.extra, 9+d.extra), d.between(3, 3+d.extra)
	start := d.between(1, rows-tied-1)
	labels := slices.Insert(d.labels(1+d.extra, rows-tied), start, d.labels(2, tied)...)
	scores := d.scores(rows)
	for row := start; row < start+tied; row++ {
		scores[row] = scores[start]
	}
	return stripByStrip("Some of these rows have the same score.", rank(labels, scores))
}

// compare deals rankings of which the worse has the better mean rank, so that a glance does not settle it.
func (d dealer) compare() *Exercise {
	const positives, leastDifference = 3, 0.0401
	rows := d.between(7, 8)
	rankings := []*metrics.Ranking{d.ranking(positives, rows), d.ranking(positives, rows)}
	better, worse := orderByAP(rankings)
	if rankings[better].AveragePrecision()-rankings[worse].AveragePrecision() < leastDifference ||
		sumOfRanks(rankings[worse]) >= sumOfRanks(rankings[better]) {
		return nil
	}
	return &Exercise{
		Task: "Two models have ranked the same rows.", Rankings: rankings,
		Questions: []Question{askAP(rankings[0], RankingNames[0]), askAP(rankings[1], RankingNames[1]), askBetter(rankings)},
	}
}

func sumOfRanks(ranking *metrics.Ranking) int {
	sum := 0
	for positive := range ranking.Positives.Len() {
		sum += rankOf(ranking, positive)
	}
	return sum
}

func (d dealer) final() *Exercise {
	ranking := d.ranking(4, d.between(9, 10))
	return &Exercise{
		Task: "Work out AP with no help.", Rankings: []*metrics.Ranking{ranking}, Questions: []Question{askAP(ranking, "")},
	}
}
