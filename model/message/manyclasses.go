package message

import (
	"errors"

	"scorelens/model/format"
)

// WorstOfClasses says that only the worst classes are shown.
func WorstOfClasses(shown, total int) string {
	if shown == 1 {
		return "the worst of " + format.Plural(total, "class")
	}
	return "the " + format.Count(shown) + " worst of " + format.Plural(total, "class")
}

// MostConfusedOfClasses says that only the classes of the commonest mistakes are shown.
func MostConfusedOfClasses(shown, total int) string {
	return "the " + format.Count(shown) + " most confused of " + format.Plural(total, "class")
}

// ClassesLeftOut says where to find the classes that are not shown.
func ClassesLeftOut(count int) string { return "export classes lists the other " + format.Count(count) }

// PairsLeftOut says where to find the confused pairs that are not shown.
func PairsLeftOut(count int) string {
	return format.Plural(count, "more pair") + " left out; report --json has a longer list."
}

// HowWorstClassesAreChosen explains the order of a list of the worst classes.
func HowWorstClassesAreChosen(hasScores bool) string {
	metric := "precision or recall"
	if hasScores {
		metric = "AP"
	}
	return "The order is by the upper end of the 95% CI of " + metric +
		", so that a class with few rows does not lead by luck."
}

// BriefReason is the short form of why a rule is not met, with the best value in reach.
func BriefReason(err error) string {
	if unmet, isUnmet := errors.AsType[*UnmetError](err); isUnmet && unmet.Brief != "" {
		return unmet.Brief
	}
	return err.Error()
}
