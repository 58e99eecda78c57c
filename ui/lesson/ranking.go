package lesson

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/session"
	"scorelens/ui/tabs"
)

var apLesson = Lesson{
	Name: "ap", Title: "AP by hand",
	sources: []source{sample("four-rows", load.Options{}), sample("twenty", load.Options{})},
	steps:   apSteps,
}

func apSteps(data []dataset) []Step {
	four, emails := data[0], data[1]
	first := countsAtPositive(four.Classes[0].Ranking, 1)
	second := countsAtPositive(four.Classes[0].Ranking, 2)
	recallStep := format.Fraction(1, first.Positives())
	sum := format.Fraction(
		first.TP*second.Flagged()+second.TP*first.Flagged(), first.Positives()*first.Flagged()*second.Flagged())

	view := session.NewView(emails.evaluation, session.Focus{Group: session.AllRows})
	positives := count(view.Ranking.TotalPositives())
	const high = 2 // the first positive that has a negative just below it
	low := view.Ranking.Positives.Len()
	fromRankOf := func(n int) string { return "from rank " + count(countsAtPositive(view.Ranking, n).Flagged()) }
	return []Step{{
		Data: four.evaluation, Tab: tabs.RanksName, Only: tabs.StripPart,
		Text: fmt.Sprintf("Average precision (AP) measures the whole ranking, with no threshold. "+
			"Go from rank 1, on the right, and at each positive (a filled dot) note the precision so far. "+
			"The first is at rank %s: %s.",
			count(first.Flagged()), division(first.TP, first.Flagged())),
		Try: fmt.Sprintf("The second is at rank %s. What is the precision there?", count(second.Flagged())),
		Choices: []string{
			format.Fraction(1, second.Flagged()), precisionFraction(second), format.Fraction(second.TP, second.Total()),
		},
		Correct:  1,
		Feedback: says("%s of the top %s are positive.", count(second.TP), count(second.Flagged())),
	}, {
		Data: four.evaluation, Highlight: tabs.TablePart, Setup: atPositive(1),
		Text: fmt.Sprintf("AP is the mean of those precisions: add them up and divide by the %s positives. "+
			"So each positive adds its precision times %s.", count(first.Positives()), recallStep),
		Try:    "press ↓ to add the second positive.",
		IsDone: findsEveryPositive,
		Feedback: says("AP = %s × %s + %s × %s = %s = %s.",
			recallStep, precisionFraction(first), recallStep, precisionFraction(second), sum, four.ap()),
	}, {
		Data: emails.evaluation, Only: tabs.CurvePart, Setup: atPositive(1),
		Text: fmt.Sprintf("The same with %s positives. Each has a strip under the curve, "+
			"1/%[1]s wide and as high as its precision, so its area is what it adds.", positives),
		Try:    "press ↓ until you reach the last strip.",
		IsDone: findsEveryPositive,
		Feedback: says("The whole area is AP, %s. The threshold only divides it in two: it never changes AP.",
			emails.ap()),
	}, {
		Data: emails.evaluation, Tab: tabs.RanksName, Only: tabs.StripPart,
		Text:    "Suppose that one positive moves one place down the ranking, behind a negative.",
		Try:     "Which move costs more AP?",
		Choices: []string{fromRankOf(high), fromRankOf(low), "the same"}, Correct: 0,
		Feedback: says("Near the top %s. Near the bottom %s.", costOfMovingDown(view, high), costOfMovingDown(view, low)),
	}, {
		Data: emails.evaluation, Tab: tabs.RanksName, Setup: atPositive(high),
		Text: fmt.Sprintf(`Each positive can add at most 1/%s, and "loses" the part that it does not add. `+
			"On this tab you can edit the ranking; the file is never changed.", positives),
		Try: "press J (shift+j) to move the selected positive down.",
		IsDone: func(s State) bool {
			return s.Session.View.Of(eval.AveragePrecision) < emails.Of(eval.AveragePrecision)
		},
		Feedback: says("Mistakes near the top cost the most AP. K moves a row up, and u undoes."),
	}}
}

func precisionFraction(c metrics.Confusion) string { return format.Fraction(c.TP, c.Flagged()) }

// costOfMovingDown says what moving the nth positive, from 1, down one place does
// to its precision and to AP.
func costOfMovingDown(view *session.View, n int) string {
	moved := view.Move(view.Ranking.Entry(metrics.Place{IsPositive: true, Index: n - 1}), -1)
	return fmt.Sprintf("%s becomes %s, which costs %s",
		precisionFraction(countsAtPositive(view.Ranking, n)),
		precisionFraction(countsAtPositive(moved.Ranking, n)),
		metric(view.Of(eval.AveragePrecision)-moved.Of(eval.AveragePrecision)))
}

var scoresLesson = Lesson{
	Name: "scores", Title: "Scores, not predictions",
	sources: []source{sample("iris", load.Options{}), irisPredictions(), sample("ties", load.Options{})},
	steps:   scoresSteps,
}

func scoresSteps(data []dataset) []Step {
	const class = 1
	iris, predictions, ties := data[0], data[1], data[2]
	top := countsAtPositive(ties.Classes[0].Ranking, 1)
	predicted := predictions.Classes[class]
	return []Step{{
		Data: iris.evaluation, Only: tabs.CurvePart, Setup: onClass(class),
		Text: fmt.Sprintf("A model scored %d irises for %d classes. The curve is for one class; "+
			`the mean AP ("macro AP") is %s. Suppose you saved only its predictions: 1 for one class, 0 for the rest.`,
			iris.Rows, len(iris.Classes), iris.ap()),
		Try:     "What happens to AP?",
		Choices: []string{"it rises", "it stays", "it falls"}, Correct: 2,
		Feedback: says("The model is the same, but its ranking has been thrown away."),
	}, {
		Data: predictions.evaluation, Only: tabs.CurvePart, Setup: onClass(class),
		Text: fmt.Sprintf("Here are those predictions, ranked as if they were scores. "+
			"A confident prediction and a doubtful one now look alike, and the macro AP falls from %s to %s. "+
			"So compute AP from scores (predict_proba), never from predictions (predict).", iris.ap(), predictions.ap()),
	}, {
		Data: ties.evaluation, Highlight: tabs.TablePart, Setup: atPositive(1),
		Text: fmt.Sprintf("Another model, with many equal scores. A threshold cannot separate them, so they are one step: "+
			"the top %s rows tie, and each of their %s positives gets precision %s.",
			count(top.Flagged()), count(top.TP), division(top.TP, top.Flagged())),
		Try:      "press ↓ for the next step.",
		IsDone:   func(s State) bool { return s.counts().TP > top.TP },
		Feedback: says("Tied rows are flagged together, so row order never matters."),
	}, {
		Data: predictions.evaluation, Only: tabs.CurvePart, Setup: onClass(class),
		Tab: tabs.CurvesName, Keys: []tea.KeyType{tea.KeyUp},
		Text: fmt.Sprintf("Back to the iris predictions, which are two big ties. "+
			"Some tools join the steps' corners with straight lines. "+
			"The area under those, the trapezoid area, is %s here, against an AP of %s. "+
			"It counts precision that no threshold gives.",
			metric(predicted.Of(eval.TrapezoidArea)), metric(predicted.Of(eval.AveragePrecision))),
	}}
}

// goodEmailCopies is how many times the prevalence lesson repeats each negative.
const goodEmailCopies = 10

var prevalenceLesson = Lesson{
	Name: "prevalence", Title: "AP depends on the test set",
	sources: []source{emails(1, 1), emails(1, goodEmailCopies), emails(0, 1)},
	steps:   prevalenceSteps,
}

func prevalenceSteps(data []dataset) []Step {
	common, rare, none := data[0], data[1], data[2]
	return []Step{{
		Data: common.evaluation, Only: tabs.CurvePart,
		Text: fmt.Sprintf("Of these emails %s are spam. That share is the prevalence (the dotted line). "+
			"Random scores average an AP of %s, called chance, which nears the prevalence only on a large test set. "+
			"The filter's AP is %s.",
			division(common.Counts.Positives(), common.Counts.Total()), metric(common.Of(eval.Chance)), common.ap()),
		Try:     fmt.Sprintf("Same filter, but %d copies of each good email. What happens to AP?", goodEmailCopies),
		Choices: []string{"it falls", "it stays", "it rises"}, Correct: 0,
		Feedback: says("More negatives now rank above the positives."),
	}, {
		Data: rare.evaluation, Only: tabs.CurvePart,
		Text: fmt.Sprintf("AP fell from %s to %s with the same filter. "+
			"Another metric, ROC AUC, is how often a positive outscores a negative. Before, it was %s.",
			common.ap(), rare.ap(), metric(common.Of(eval.ROCAUC))),
		Try:     "What is ROC AUC now?",
		Choices: []string{"lower", "the same", "higher"}, Correct: 1,
		Feedback: says("Still %s: it ignores how rare spam is, and AP does not. So compare APs only on the same test set.",
			metric(rare.Of(eval.ROCAUC))),
	}, {
		Data: none.evaluation, Highlight: tabs.MatrixPart,
		Text: fmt.Sprintf("In the extreme there is no spam at all. Recall is then %s, and AP is a mean over no positives. "+
			"Both are undefined, not zero: this test set cannot show how well the filter finds spam.",
			format.Fraction(none.Counts.TP, none.Counts.Positives())),
	}}
}
