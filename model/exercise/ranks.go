package exercise

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/format"
)

// askStrip asks for the precision of a positive, or of those in a tie.
func askStrip(ranking *metrics.Ranking, strip Strip) Question {
	found, rank := strip.Step.Through.Pos, strip.Step.Through.Rows()
	q := Question{
		Kind: StripPrecision, Strip: strip, Label: fmt.Sprintf("Precision at rank %d", rank),
		Prompt:  fmt.Sprintf("What is the precision at rank %d?", rank),
		Hint:    "Count the positives down to this rank, and divide by the rank.",
		Working: fmt.Sprintf("Top %d: %s, so %s.", rank, format.Plural(found, "positive"), withDecimal(found, rank)),
		Answer:  strip.Height, Exact: strip.Fraction,
	}
	remedy := "Divide by the rank."
	if strip.Step.Rows() > 1 {
		q.makeTie()
		remedy = "Divide by the tie's last rank."
	} else {
		if found > 1 {
			q.addFraction(OnlyThisOne, 1, rank, "You counted one positive. Count those above it too.")
		}
		if rank > 1 {
			q.addFraction(StopsShort, found-1, rank-1, "You stopped one row short. Count this positive and its row too.")
		}
	}
	q.addFraction(AllRows, found, ranking.Len(),
		fmt.Sprintf("You divided by all %d rows. %s", ranking.Len(), remedy))
	q.addMistake(SwapsRatios, strip.To,
		fmt.Sprintf("You divided by the %d positives, which gives recall. %s", ranking.Positives.Len(), remedy))
	return q
}

// makeTie words a question on a strip for a tie, and adds the mistakes that ties invite.
func (q *Question) makeTie() {
	above, through := q.Strip.Step.Above, q.Strip.Step.Through
	ranks := fmt.Sprintf("%d to %d", above.Rows()+1, through.Rows())
	q.Label = "Precision at ranks " + ranks
	q.Prompt = "Ranks " + ranks + " are tied. What precision does each of their positives get?"
	q.Hint = "Count the positives down to the tie's last rank, and divide by that rank."
	q.Working = fmt.Sprintf("The tie ends at rank %d. Top %[1]d: %s, so each in the tie gets %s.",
		through.Rows(), format.Plural(through.Pos, "positive"), withDecimal(through.Pos, through.Rows()))
	q.addFraction(SplitsTie, above.Pos+1, q.Strip.Ranks[0],
		fmt.Sprintf("You stopped at rank %d, inside the tie. Count down to the tie's last rank.", q.Strip.Ranks[0]))
	q.addFraction(OnlyTheTie, through.Pos-above.Pos, q.Strip.Step.Rows(),
		"You counted only the tied rows. Count the rows above them too.")
}

// exactAP is a ranking's AP as a fraction, with the precisions that it is the mean of.
func exactAP(ranking *metrics.Ranking) (ap *big.Rat, terms []string) {
	ap = new(big.Rat)
	for _, strip := range Strips(ranking) {
		through := strip.Step.Through
		for range strip.Ranks {
			terms = append(terms, strip.Fraction)
			ap.Add(ap, big.NewRat(int64(through.Pos), int64(through.Rows()*ranking.Positives.Len())))
		}
	}
	return ap, terms
}

// askAP asks for the AP of a ranking, which has a name if it is one of two.
func askAP(ranking *metrics.Ranking, name string) Question {
	exact, terms := exactAP(ranking)
	ap, positives, rows := ranking.AveragePrecision(), ranking.Positives.Len(), ranking.Len()
	q := Question{
		Kind: AP, Label: "AP", Prompt: "What is the AP of this ranking?",
		Hint:   "Find the precision at each positive, add them up, and divide by the number of positives.",
		Answer: ap, Exact: exact.RatString(),
	}
	if name != "" {
		q.Ranking = slices.Index(RankingNames, name)
		q.Label, q.Prompt = "AP of "+name, "What is the AP of ranking "+name+"?"
	}
	q.Working = fmt.Sprintf("%s = (%s)/%d = %s.", q.Label, strings.Join(terms, " + "), positives, decimal(exact))

	strips, sum := Strips(ranking), ap*float64(positives)
	remedy := fmt.Sprintf("Divide by the %d positives.", positives)
	q.addMistake(OnlyTheSum, sum, "That is the sum of the precisions. "+remedy)
	q.addMistake(AllRows, sum/float64(rows), fmt.Sprintf("You divided by all %d rows. %s", rows, remedy))
	q.addMistake(OnlyTheLast, strips[len(strips)-1].Height,
		fmt.Sprintf("That is only the last positive's precision. Take the mean over the %d positives.", positives))
	if len(strips) < positives {
		q.addTieMistakes(ranking, strips)
		return q
	}
	var reciprocals, everyRank float64
	for _, strip := range strips {
		reciprocals += ratio(1, strip.Ranks[0])
	}
	for rank := 1; rank <= rows; rank++ {
		everyRank += ranking.Confusion(ranking.Top(rank)).Precision()
	}
	q.addMistake(OnlyThisOne, reciprocals/float64(positives),
		"You gave each positive 1 over its rank. Count all the positives so far: the second gets 2 over its rank.")
	q.addMistake(EveryRank, everyRank/float64(rows),
		fmt.Sprintf("You took the mean over all %d ranks. Only the %d positives get a precision.", rows, positives))
	return q
}

func (q *Question) addTieMistakes(ranking *metrics.Ranking, strips []Strip) {
	var asDrawn, onceEach float64
	for positive := range ranking.Positives.Len() {
		asDrawn += ratio(positive+1, rankOf(ranking, positive))
	}
	for _, strip := range strips {
		onceEach += strip.Height
	}
	positives := ranking.TotalPositives()
	const remedy = "Each positive in the tie gets its own term, and they are equal."
	q.addMistake(SplitsTie, asDrawn/positives,
		"You took the tied rows one by one. Each positive in a tie gets the precision at the tie's last rank.")
	q.addMistake(TieOnce, onceEach/positives, "You added the tie's precision only once. "+remedy)
	q.addMistake(TieOnce, onceEach/float64(len(strips)),
		fmt.Sprintf("You took the mean of %d precisions, but there are %.0f positives. %s", len(strips), positives, remedy))
}

// askBetter asks which of two rankings has the higher AP.
func askBetter(rankings []*metrics.Ranking) Question {
	better, worse := orderByAP(rankings)
	higher, _ := exactAP(rankings[better])
	lower, _ := exactAP(rankings[worse])
	q := Question{
		Kind: Better, Label: "The better ranking", Prompt: "Which ranking is better by AP, A or B?",
		Working: fmt.Sprintf("%s is better: %s against %s. The positives of %s stand higher on average, "+
			"but AP cares most about the top.", RankingNames[better], decimal(higher), decimal(lower), RankingNames[worse]),
		Answer: float64(better), Exact: RankingNames[better],
	}
	q.addMistake(LowerAP, float64(worse), "That one has the lower AP. A higher AP is better, and 1 is the best.")
	return q
}

func orderByAP(rankings []*metrics.Ranking) (better, worse int) {
	if rankings[1].AveragePrecision() > rankings[0].AveragePrecision() {
		return 1, 0
	}
	return 0, 1
}
