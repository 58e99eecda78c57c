package exercise

import (
	"fmt"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/format"
)

// Cells are the cells of the confusion matrix, by actual and then by predicted class.
var Cells = [2][2]metrics.Outcome{{metrics.TP, metrics.FN}, {metrics.FP, metrics.TN}}

var cellWords = map[metrics.Outcome]struct{ name, class, side string }{
	metrics.TP: {"true positives", "positives", "flagged"},
	metrics.FP: {"false positives", "negatives", "flagged"},
	metrics.FN: {"false negatives", "positives", "not flagged"},
	metrics.TN: {"true negatives", "negatives", "not flagged"},
}

func meaningOf(outcome metrics.Outcome) string {
	return "the " + cellWords[outcome].class + " that are " + cellWords[outcome].side
}

func askFlagged(counts metrics.Confusion, threshold float64) Question {
	flagged, score := int(counts.Flagged()), format.Score(threshold)
	q := Question{
		Kind: FlaggedCount, Label: "Flagged", Prompt: "How many rows are flagged?",
		Hint:    "Count the rows that score " + score + " or more, whatever their labels.",
		Working: fmt.Sprintf("Ranks 1 to %d score %s or more, so flagged = %[1]d.", flagged, score),
		Answer:  counts.Flagged(), Exact: strconv.Itoa(flagged),
	}
	q.addMistake(MissesThreshold, counts.Flagged()-1, "The row that scores exactly "+score+" is flagged too.")
	q.addMistake(FlagsLowScores, counts.FN+counts.TN, "That many score less than "+score+". The high scores are flagged.")
	q.addMistake(CountsPositives, counts.Positives(), "That many are positive. Flagging goes by the score, not the label.")
	return q
}

func askCell(ranking *metrics.Ranking, threshold float64, outcome metrics.Outcome) Question {
	counts, cut, words := ranking.ConfusionAt(threshold), ranking.CutAt(threshold), cellWords[outcome]
	var ranks []string
	for position := range ranking.Len() {
		if cut.Outcome(ranking.Place(position)) == outcome {
			ranks = append(ranks, strconv.Itoa(position+1))
		}
	}
	count := outcome.Of(counts)
	remedy := fmt.Sprintf("%s counts %s.", outcome, meaningOf(outcome))
	q := Question{
		Kind: CellCount, Outcome: outcome, Label: outcome.String(), Hint: remedy,
		Prompt: fmt.Sprintf("How many %s (%s) are there?", words.name, outcome),
		Working: fmt.Sprintf("The %s that are %s: %s %s. So %s = %.0f.",
			words.class, words.side, format.Noun(len(ranks), "rank"), format.List(ranks, len(ranks)), outcome, count),
		Answer: count, Exact: format.Count(count),
	}
	var sameClass, sameSide float64
	for _, other := range metrics.Outcomes {
		if other.IsPositive() == outcome.IsPositive() {
			sameClass += other.Of(counts)
		}
		if other.IsFlagged() == outcome.IsFlagged() {
			sameSide += other.Of(counts)
		}
		if other != outcome {
			// It does not name the other cell, which may be still to come.
			q.addMistake(OtherCell, other.Of(counts), "That is the count of another cell. "+remedy)
		}
	}
	q.addMistake(WholeRow, sameClass, fmt.Sprintf("That is all the %s. Count those that are %s.", words.class, words.side))
	q.addMistake(WholeColumn, sameSide,
		fmt.Sprintf("That is all the rows that are %s. Count the %s among them.", words.side, words.class))
	return q
}

func askPrecision(counts metrics.Confusion) Question {
	tp, flagged := int(counts.TP), int(counts.Flagged())
	q := Question{
		Kind: Precision, Label: "Precision", Prompt: "What is the precision?",
		Hint:    "Count the flagged rows that are positive, and divide by all the flagged rows.",
		Working: fmt.Sprintf("Precision = TP/(TP + FP) = %d/(%[1]d + %.0f) = %s.", tp, counts.FP, withDecimal(tp, flagged)),
		Answer:  counts.Precision(), Exact: fraction(tp, flagged),
	}
	remedy := fmt.Sprintf("Divide by the %d flagged rows.", flagged)
	q.addMistake(SwapsRatios, counts.Recall(),
		fmt.Sprintf("You divided by the %.0f positives. %s", counts.Positives(), remedy))
	q.addMistake(Complement, counts.FP/counts.Flagged(),
		"That is the share of the flagged rows that are negative. Count the positives.")
	q.addWholeTableMistakes(counts, remedy)
	return q
}

func askRecall(counts metrics.Confusion) Question {
	tp, positives := int(counts.TP), int(counts.Positives())
	q := Question{
		Kind: Recall, Label: "Recall", Prompt: "What is the recall?",
		Hint:    "Count the positives that are flagged, and divide by all the positives.",
		Working: fmt.Sprintf("Recall = TP/(TP + FN) = %d/(%[1]d + %.0f) = %s.", tp, counts.FN, withDecimal(tp, positives)),
		Answer:  counts.Recall(), Exact: fraction(tp, positives),
	}
	remedy := fmt.Sprintf("Divide by the %d positives.", positives)
	q.addMistake(SwapsRatios, counts.Precision(),
		fmt.Sprintf("You divided by the %.0f flagged rows, which gives precision. %s", counts.Flagged(), remedy))
	q.addMistake(Complement, counts.FN/counts.Positives(),
		"That is the share of the positives that are missed. Count those that are flagged.")
	q.addWholeTableMistakes(counts, remedy)
	return q
}

func (q *Question) addWholeTableMistakes(counts metrics.Confusion, remedy string) {
	q.addMistake(AllRows, counts.TP/counts.Total(),
		fmt.Sprintf("You divided by all %.0f rows. %s", counts.Total(), remedy))
	q.addMistake(Accuracy, counts.Accuracy(), "That is accuracy, which counts the true negatives too. "+q.Hint)
}
