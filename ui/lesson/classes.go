package lesson

import (
	"fmt"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/ui/tabs"
)

var classesLesson = Lesson{
	Name: "classes", Title: "Which class is positive, and many classes",
	sources: []source{
		sample("twenty", load.Options{}),
		sample("twenty", load.Options{Positives: []string{"0"}, LowerIsPositive: true}),
		sample("iris", load.Options{}),
	},
	steps: classesSteps,
}

func classesSteps(data []dataset) []Step {
	spam, good, iris := data[0], data[1], data[2]
	last := len(iris.Classes) - 1
	var classAPs []string
	for _, class := range iris.Classes {
		classAPs = append(classAPs, metric(class.Of(eval.AveragePrecision)))
	}
	return []Step{{
		Data: spam.evaluation, Only: tabs.CurvePart,
		Text: fmt.Sprintf("AP is about the class that you call positive. For finding spam it is %s. "+
			"Now look for good email instead, reading the same ranking from its other end.", spam.ap()),
		Try:     "Is AP the same?",
		Choices: []string{"yes", "no"}, Correct: 1,
		Feedback: says("It is a different task, with a different prevalence."),
	}, {
		Data: good.evaluation, Only: tabs.CurvePart,
		Text: fmt.Sprintf("With good email as the positive class, AP is %s, and the prevalence has gone from %s to %s. "+
			"Always say which class is positive. Usually it is the rare one that you are looking for.",
			good.ap(), metric(spam.Counts.Prevalence()), metric(good.Counts.Prevalence())),
	}, {
		Data: iris.evaluation, Only: tabs.CurvePart,
		Text: fmt.Sprintf("With %d classes of iris, each in turn is the positive class against the rest. "+
			"The first, %s, is easy: AP %s.", len(iris.Classes), iris.Classes[0].Name, classAPs[0]),
		Try:      "press ] until you reach " + iris.Classes[last].Name + ".",
		IsDone:   func(s State) bool { return s.Session.View.Focus.Class == last },
		Feedback: says("Each class has its own curve and its own AP."),
	}, {
		Data: iris.evaluation, Tab: tabs.ClassesName, Highlight: tabs.TablePart,
		Text: fmt.Sprintf("The macro AP is their plain mean: (%s)/%d = %s. "+
			"Each class counts equally, however few rows it has. A mean can hide a weak class, so read the list too.",
			strings.Join(classAPs, " + "), len(classAPs), iris.ap()),
	}}
}
