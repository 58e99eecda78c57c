package lesson

import (
	"fmt"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/load"
	"scorelens/model/words"
	"scorelens/ui/tabs"
)

var (
	count = words.Count[float64]
	ratio = words.Ratio
)

// worked spells a fraction and its value.
func worked(part, whole float64) string {
	return count(part) + "/" + count(whole) + " = " + ratio(part/whole)
}

func thresholdLesson() Lesson {
	steps := func(data []loaded) []Step {
		emails := data[0]
		c := emails.Counts
		return []Step{{
			Data: emails.all, Tab: tabs.RanksName, LookAt: tabs.StripPart,
			Text: fmt.Sprintf("A spam filter gave each of %s emails a score: the higher, the likelier spam. In the lit box they stand in a row, "+
				"highest score first. The %s filled dots really are spam, the \"positives\". The hollow ones are \"negatives\".", count(c.Total()), count(c.Positives())),
		}, {
			Data: emails.all, Tab: tabs.RanksName, LookAt: tabs.SliderPart,
			Text: fmt.Sprintf("A score is not yet an answer. A threshold makes it one: every email that scores at least %s is \"flagged\" as spam. "+
				"Those are the %s underlined dots.", words.Exact(emails.Threshold), count(c.Flagged())),
			Try:    "press → a few times to raise the threshold.",
			IsDone: func(s State) bool { return s.Figures().Counts.Flagged() < c.Flagged()-1 },
			Then:   says("A higher threshold flags fewer. The scores never change."),
		}, {
			Data: emails.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("The confusion matrix counts the four outcomes. Flagged: %s spam (TP, true positives) and %s good emails (FP, false positives, or false alarms). "+
				"Not flagged: %s spam (FN, false negatives, or misses) and %s good (TN).", count(c.TP), count(c.FP), count(c.FN), count(c.TN)),
			Try:    "press ← until no spam is missed: FN 0.",
			IsDone: func(s State) bool { return s.Figures().Counts.FN == 0 },
			Then: func(s State) string {
				return fmt.Sprintf("Now FP is %s: each miss was traded for false alarms.", count(s.Figures().Counts.FP))
			},
		}, {
			Data: emails.all, LookAt: tabs.MatrixPart,
			Text:    "The threshold is your choice, not the model's. It only moves rows between the two columns of the matrix.",
			Try:     "Raising the threshold can never increase which count?",
			Choices: []string{"misses (FN)", "false alarms (FP)", "true negatives (TN)"}, Right: 1,
			Then: says("Fewer rows are flagged, so TP and FP can only fall."),
		}}
	}
	return Lesson{"threshold", "A threshold turns scores into answers", []source{sample("twenty", load.Choices{})}, steps}
}

func accuracyLesson() Lesson {
	steps := func(data []loaded) []Step {
		five, spam := data[0], data[1]
		f, s := five.Counts, spam.Counts
		return []Step{{
			Data: five.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("A model gave %s answers. TP and TN are the right ones, %s and %s. Accuracy is the share that is right: %s.",
				count(f.Total()), count(f.TP), count(f.TN), worked(f.Right(), f.Total())),
			Try:    "press tab to see the rows, then f until you find the wrong one.",
			IsDone: func(s State) bool { return s.Tab == tabs.RowsName && s.Outcome == model.FN },
			Then:   says("It is a positive that the model called negative: a miss (FN)."),
		}, {
			Data: five.all,
			Text: fmt.Sprintf("Now think of another task: %s emails, of which %s are spam. A lazy filter answers \"not spam\" every time, without reading them.",
				count(s.Total()), count(s.Positives())),
			Try:     "What accuracy will it get?",
			Choices: []string{ratio(spam.Counts.Prevalence()), ratio(0.5), ratio(spam.Accuracy)}, Right: 2,
			Then: says(fmt.Sprintf("It is right about all %s good emails.", count(s.TN))),
		}, {
			Data: spam.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("Here is that filter. Its accuracy is %s, yet it finds %s of the %s spam emails. When positives are rare, accuracy mostly counts easy negatives. "+
				"So set it beside what the commonest answer gets, and look at recall.", ratio(spam.Accuracy), count(s.TP), count(s.Positives())),
		}}
	}
	return Lesson{"accuracy", "Accuracy, and when it misleads", []source{sample("five-answers", load.Choices{}), sample("never-spam", load.Choices{})}, steps}
}

func tradeOffLesson() Lesson {
	steps := func(data []loaded) []Step {
		emails := data[0]
		c, ranking := emails.Counts, emails.Classes[0].Ranking
		best := ranking.Confusion(ranking.Pick(metrics.BestF1).Cut)
		return []Step{{
			Data: emails.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("Precision asks: of the emails flagged, how many are spam? Here %s are flagged and %s of them are spam: %s.",
				count(c.Flagged()), count(c.TP), worked(c.TP, c.Flagged())),
			Try:    "press → until every flagged email is spam.",
			IsDone: func(s State) bool { return s.Figures().Precision == 1 },
			Then: func(s State) string {
				return fmt.Sprintf("Precision is perfect, but %s spam emails get through.", count(s.Figures().Counts.FN))
			},
		}, {
			Data: emails.all, LookAt: tabs.MatrixPart,
			Text:   fmt.Sprintf("Recall asks: of all the spam, how much is flagged? Here %s of the %s: %s.", count(c.TP), count(c.Positives()), worked(c.TP, c.Positives())),
			Try:    "press ← until all the spam is found.",
			IsDone: func(s State) bool { return s.Figures().Recall == 1 },
			Then: func(s State) string {
				return fmt.Sprintf("Recall is perfect, but precision has fallen to %s.", ratio(s.Figures().Precision))
			},
		}, {
			Data: emails.all, LookAt: tabs.CurvePart,
			Text:   "The curve shows that trade for every threshold: recall across, precision up. The dot is your threshold. The top right corner would be perfect.",
			Try:    "press ↑ twice and watch the dot.",
			IsDone: func(s State) bool { return s.Figures().Counts.TP <= c.TP-2 },
			Then:   says("A higher threshold moves it left: less recall, and usually more precision."),
		}, {
			Data: emails.all, LookAt: tabs.MatrixPart, Setup: atPositive(1),
			Text:   "F1 joins the two in one figure, 2TP/(2TP + FP + FN). It is high only when both are high.",
			Try:    "press ← to find the highest F1.",
			IsDone: func(s State) bool { return s.Figures().F1 == best.F1() },
			Then:   says(fmt.Sprintf("The best is %s. On your own files, b finds it for you.", ratio(best.F1()))),
		}}
	}
	return Lesson{"precision-recall", "Precision against recall, and F1", []source{sample("twenty", load.Choices{})}, steps}
}
