package lesson

import (
	"fmt"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/ui/tabs"
)

var thresholdLesson = Lesson{
	Name: "threshold", Title: "A threshold turns scores into predictions",
	sources: []source{sample("twenty", load.Options{})},
	steps:   thresholdSteps,
}

func thresholdSteps(data []dataset) []Step {
	emails := data[0]
	c := emails.Counts
	return []Step{{
		Data: emails.evaluation, Tab: tabs.RanksName, Only: tabs.StripPart,
		Text: fmt.Sprintf("A spam filter gave each of %s emails a score: the higher, the likelier spam. "+
			"Here they are in a row, with the highest score on the right. "+
			`The %s filled dots are actually spam, the "positives". The hollow ones are "negatives".`,
			count(c.Total()), count(c.Positives())),
	}, {
		Data: emails.evaluation, Tab: tabs.RanksName, Only: tabs.StripPart, Highlight: tabs.SliderPart,
		Text: fmt.Sprintf("A score is not yet a prediction. A threshold makes it one: "+
			`an email that scores at least the threshold is "flagged" as spam. At %s, the top %s are.`,
			format.Exact(emails.Threshold), count(c.Flagged())),
		Try:      "press → a few times to raise the threshold.",
		IsDone:   func(s State) bool { return s.counts().Flagged() < c.Flagged()-1 },
		Feedback: says("A higher threshold flags fewer, so the heavy line gets shorter, here and on the slider."),
	}, {
		Data: emails.evaluation, Only: tabs.MatrixPart,
		Text: "The confusion matrix counts four outcomes. " +
			"Flagged spam (class 1) is a true positive (TP), and a flagged good email a false positive (FP). " +
			"Missed spam is a false negative (FN), and an unflagged good email a true negative (TN).",
		Try:    "press ← until no spam is missed: FN 0.",
		IsDone: findsEveryPositive,
		Feedback: func(s State) string {
			return fmt.Sprintf("It took %s false alarms (FP) to find all the spam.", count(s.counts().FP))
		},
	}, {
		Data: emails.evaluation, Only: tabs.MatrixPart,
		Text: "The threshold is your choice, not the model's. " +
			"It only moves rows between the two columns of the matrix.",
		Try:     "Raising the threshold can never increase which count?",
		Choices: []string{"FN", "FP", "TN"}, Correct: 1,
		Feedback: says("Fewer rows are flagged, so TP and FP can only fall."),
	}}
}

var accuracyLesson = Lesson{
	Name: "accuracy", Title: "Accuracy, and when it misleads",
	sources: []source{sample("five-answers", load.Options{}), sample("never-spam", load.Options{})},
	steps:   accuracySteps,
}

func accuracySteps(data []dataset) []Step {
	five, lazy := data[0], data[1]
	c := five.Counts
	lazyAccuracy := metric(lazy.Of(eval.Accuracy))
	return []Step{{
		Data: five.evaluation, Only: tabs.MatrixPart,
		Text: fmt.Sprintf("A model made %s predictions. TP and TN are the correct ones, %s and %s. "+
			"Accuracy is the share that is correct: %s.",
			count(c.Total()), count(c.TP), count(c.TN), division(c.Correct(), c.Total())),
		Try:     "What kind of mistake was the other prediction?",
		Choices: []string{"a false alarm", "a miss"}, Correct: 1,
		Feedback: says("It is in the cell FN: a positive that the model did not flag."),
	}, {
		Data: lazy.evaluation, Sheet: sheetOf("never-spam"), SheetTitle: "The lazy filter's predictions",
		Text: fmt.Sprintf("Now think of another task: %s emails, of which %s are spam. "+
			`A lazy filter predicts "not spam" every time, without reading them.`,
			count(lazy.Counts.Total()), count(lazy.Counts.Positives())),
		Try:     "What accuracy will it get?",
		Choices: []string{metric(lazy.Counts.Prevalence()), metric(0.5), lazyAccuracy}, Correct: 2,
		Feedback: says("It is right about all %s good emails.", count(lazy.Counts.TN)),
	}, {
		Data: lazy.evaluation, Only: tabs.MatrixPart,
		Text: fmt.Sprintf("Here is that filter. Its accuracy is %s, yet it finds %s of the %s spam emails. "+
			"When positives are rare, accuracy mostly counts easy negatives. "+
			"So compare it with the majority-class baseline, which is what never flagging gets, "+
			"and ask how much spam was found: that is the next lesson.",
			lazyAccuracy, count(lazy.Counts.TP), count(lazy.Counts.Positives())),
	}}
}

var tradeOffLesson = Lesson{
	Name: "precision-recall", Title: "Precision against recall, and F1",
	sources: []source{sample("twenty", load.Options{})},
	steps:   tradeOffSteps,
}

func tradeOffSteps(data []dataset) []Step {
	emails := data[0]
	c := emails.Counts
	threshold := format.Exact(emails.Threshold)
	ranking := emails.Classes[0].Ranking
	bestF1 := ranking.Confusion(ranking.Pick(metrics.BestF1).Cut).F1()
	return []Step{{
		Data: emails.evaluation, Only: tabs.MatrixPart,
		Text: fmt.Sprintf("Precision asks: of the emails flagged, how many are spam (class 1)? "+
			"At threshold %s the filter flags %s, and %s of those are spam: %s.",
			threshold, count(c.Flagged()), count(c.TP), division(c.TP, c.Flagged())),
		Try:    "press → until every flagged email is spam.",
		IsDone: func(s State) bool { return s.counts().Precision() == 1 },
		Feedback: func(s State) string {
			return fmt.Sprintf("Precision became perfect, but %s spam emails were missed.", count(s.counts().FN))
		},
	}, {
		Data: emails.evaluation, Only: tabs.MatrixPart,
		Text: fmt.Sprintf("Recall asks: of all the spam, how much is flagged? At threshold %s it is %s of the %s: %s.",
			threshold, count(c.TP), count(c.Positives()), division(c.TP, c.Positives())),
		Try:    "press ← until all the spam is found.",
		IsDone: findsEveryPositive,
		Feedback: func(s State) string {
			return fmt.Sprintf("Recall became perfect, but precision fell to %s.", metric(s.counts().Precision()))
		},
	}, {
		Data: emails.evaluation, Only: tabs.CurvePart, Setup: atPositive(int(c.TP)),
		Text: "The curve shows that trade-off: recall across, precision up. The dot is your threshold. " +
			"It dips under the curve when false alarms follow the last spam found.",
		Try:      "press → a few times and watch the dot.",
		IsDone:   func(s State) bool { return s.counts().TP <= c.TP-2 },
		Feedback: says("A higher threshold moves it left: less recall, often more precision."),
	}, {
		Data: emails.evaluation, Only: tabs.MatrixPart, Setup: atPositive(1),
		Text:     "F1 combines the two in one metric, 2TP/(2TP + FP + FN). It is high only when both are high.",
		Try:      "press ← to find the highest F1.",
		IsDone:   func(s State) bool { return s.counts().F1() == bestF1 },
		Feedback: says("The best is %s. On your own files, press b to find it.", metric(bestF1)),
	}}
}
