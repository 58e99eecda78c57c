package message

import (
	"errors"
	"fmt"
	"math"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

// The flags that choose a threshold, without their dashes.
const (
	FlagPick   = "pick"
	FlagPickOn = "pick-on"
)

// ErrCostCurveNeedsRule is for a plot of costs where none are given.
var ErrCostCurveNeedsRule = errors.New("a plot of costs needs a rule that gives them, such as --pick cost=1:5")

// TunedApart is the note on files with different rows, each with a threshold of its own.
func TunedApart(rule string) model.Note {
	return model.Note{Code: "tuned-apart", Message: "Each file was tuned on its own rows, so none confirms another. " +
		"To see whether " + rule + " holds on new rows, choose the threshold on one file with --pick-on FILE."}
}

// PickedOn is the remark on a threshold that a rule picked from another file.
func PickedOn(rule, file string) string { return "picked by " + rule + " on " + file }

// PickedOnBriefly is [PickedOn] for a narrow line.
func PickedOnBriefly(file string) string { return "picked on " + format.ShortPath(file) }

// InPickOn says that an error is about the file on which thresholds are picked.
func InPickOn(file string, err error) error { return fmt.Errorf("--pick-on %s: %w", file, err) }

// PickOnLacksLabels is the error for a file that can take its labels from nowhere.
func PickOnLacksLabels(file, truth string) error {
	return &Error{
		File: file, Cause: "it has no labels of its own, and no id joins it to those of --truth " + truth,
		Remedy: "Give it a column of labels, or an id that the truth file has too.",
	}
}

func cannotPickOn(file, cause, remedy string) error {
	return &Error{File: file, Cause: "--pick-on cannot use it, because " + cause, Remedy: remedy}
}

// PickOnHasOtherTask is the error for picking on labels of another shape.
func PickOnHasOtherTask(file string, picked, data *model.Dataset) error {
	return cannotPickOn(file,
		fmt.Sprintf("its task is %s, and that of %s is %s", picked.Task, data.Origin.File, data.Task),
		"Name a file of the same model's scores, or look at one class with --positive.")
}

// PickOnHasOtherPositive is the error for picking on another positive class.
func PickOnHasOtherPositive(file string, picked, data *model.Dataset) error {
	return cannotPickOn(file, fmt.Sprintf("its positive class is %q, and that of %s is %q",
		picked.Classes[0].Name, data.Origin.File, data.Classes[0].Name),
		"Name the class with --positive, or write the labels alike in both files.")
}

// PickOnHasOtherScale is the error for picking on scores in other units.
func PickOnHasOtherScale(file string, picked, own metrics.Range, data *model.Dataset) error {
	span := func(r metrics.Range) string {
		low, high := data.FileScore(r.Low), data.FileScore(r.High)
		return format.Score(min(low, high)) + " to " + format.Score(max(low, high))
	}
	return cannotPickOn(file,
		fmt.Sprintf("its scores run from %s, and those of %s from %s", span(picked), data.Origin.File, span(own)),
		"A threshold carries over only between scores on one scale, so save both files alike.")
}

// PickOnLacksModel is the error for a model without a namesake among several.
func PickOnLacksModel(file, name string, names []string) error {
	return cannotPickOn(file, fmt.Sprintf("it has no model named %q, only %s", name, format.List(names, 8)),
		"Give the models the same names in both, or choose one with --score.")
}

// PickOnIsOfOneModel is the error for giving one model's threshold to two.
func PickOnIsOfOneModel(file, first, second string) error {
	return cannotPickOn(file,
		fmt.Sprintf("%q and %q are different models on the same rows, and would share one model's threshold", first, second),
		"Name a file with a column for each model or a folder with a file for each, or report one model at a time.")
}

// PickedOnSplit is the note on a threshold that was picked on some of a file's splits.
func PickedOnSplit(file, column string, splits []string) model.Note {
	return note("picked-on-split",
		fmt.Sprintf("The threshold was picked on the rows of %s where %s.", file, HeldOutRows(column, splits)))
}

// PickedOnSharedRows is the note on a threshold that was picked on many of the rows that should check it.
func PickedOnSharedRows(pickedOn, file string) model.Note {
	return note("picked-on-shared-rows", fmt.Sprintf(
		"Many rows of %s seem to be in %s too: far more have the same label and score than ties explain. "+
			"The threshold was picked on them, so they cannot show whether it holds, and its metrics may flatter it. "+
			"Pick on a file that has none of these rows.", file, pickedOn))
}

// PickOnLacksClass says that a class got no threshold, because the file has no rows of it.
func PickOnLacksClass(file string) *UnmetError {
	return &UnmetError{Message: file + " has no rows of this class to pick a threshold on", Brief: "no rows to pick on"}
}

// PromiseOutcome says what new rows show of a promise: "Held", and so on.
func PromiseOutcome(isMet, isShownShort, hasInterval bool) string {
	switch {
	case isMet:
		return "Held"
	case isShownShort:
		return "Fell short"
	case hasInterval:
		return "Within the interval"
	}
	return "Cannot be told"
}

// PromiseAndResult sets what a threshold got beside what it promised. The interval may be empty.
func PromiseAndResult(outcome, metric, got, interval, promised string) string {
	if interval != "" {
		got += " (95% CI " + interval + ")"
	}
	return outcome + ": " + metric + " is " + got + ", against " + promised + " promised."
}

// BillSentence says what a threshold costs.
func BillSentence(bill metrics.Bill) string {
	return fmt.Sprintf("The mistakes cost %s: %s missed, and %s to review false alarms. Flagging nothing would cost %s.",
		format.Money(bill.Total()), format.Money(bill.Missed), format.Money(bill.Review), format.Money(bill.AtStake()))
}

// BadCost is the error for a cost that is missing, negative or infinite.
func BadCost(column model.CostColumn, cost float64) *Error {
	cause := "the cost is missing"
	if !math.IsNaN(cost) {
		cause = "the cost is " + format.Exact(cost)
	}
	return &Error{Column: column.Name, Cause: cause, Remedy: costRemedy(column)}
}

// CostsLackRow is the error for a row that the file of the costs does not have.
func CostsLackRow(column model.CostColumn, file string) *Error {
	cause := fmt.Sprintf("this row has no cost, since it is not in %s, which has the column %q", file, column.Name)
	return &Error{Cause: cause, Remedy: costRemedy(column)}
}

func costRemedy(column model.CostColumn) string {
	rows := "negative"
	if column.IsOfMisses {
		rows = "positive"
	}
	return "Give every " + rows + " row a finite cost of 0 or more, or leave such rows out with " +
		Argument(FlagWhere) + " " + format.ShellQuote(column.Name+">=0") + "."
}

// CostsNotRead is the error for a rule whose column of costs a dataset was loaded without.
func CostsNotRead(column string) error {
	return fmt.Errorf("the costs in column %q have not been read", column)
}

// RuleNeedsWholeRows is the error for a number of rows that looks like a share.
func RuleNeedsWholeRows(text string, share float64) error {
	return fmt.Errorf("%q is less than one row: for a share of the rows write top=%.10g%%", text, 100*share)
}

// ShareFlagsNothing says that a share of the rows is fewer than have the highest score.
func ShareFlagsNothing(rule string, allowed, highest float64) *UnmetError {
	return &UnmetError{
		Message: fmt.Sprintf("%s flags nothing: it allows %s, and the highest score alone has %s",
			rule, format.Plural(allowed, "row"), format.Count(highest)),
		Brief: "flags nothing",
	}
}

// CeilingIsNeverReached is the error for a ceiling above 1 on a share, which was likely meant as a percentage.
func CeilingIsNeverReached(text, key string, limit float64) error {
	return fmt.Errorf("%q could never fail, since that metric is at most 1; for a percentage, write %s=%s%%",
		text, key, format.Exact(limit))
}

// RowsNotChecked follows a check that passed without some rows.
func RowsNotChecked(rows int) string {
	return "This leaves out " + format.Plural(rows, "row") + " of the file; the notes say why."
}

// PickedBeforeTheViewChanged says why a report's command has thresholds in place of --pick-on.
func PickedBeforeTheViewChanged(file string) string {
	return "The filter or the prevalence was changed after the threshold was picked on " + file + ". " +
		"So the command gives the threshold as a number, and does not repeat the promise or the costs."
}

// BaselineIsNotNamed refuses --fail-if-worse where only the order of their names would say which model is the baseline.
func BaselineIsNotNamed(first, second string) error {
	return fmt.Errorf("--fail-if-worse cannot tell which model is the baseline, "+
		"since %q comes before %q only by its name; name the baseline with --baseline", first, second)
}

// BaselineIsCalledNew refuses --fail-if-worse where the first score column seems to be the model under review.
func BaselineIsCalledNew(first string) error {
	return fmt.Errorf("--fail-if-worse would take %q as the baseline, since its column comes first, "+
		"but its name suggests that it is the model to check; name the baseline with --baseline", first)
}

// InCostColumn withdraws the advice to empty a bad cell, since a missing cost is an error too.
func InCostColumn(err error) error {
	var fault *Error
	if !errors.As(err, &fault) || fault.Remedy != correctOrEmptyCell {
		return err
	}
	corrected := *fault
	corrected.Remedy = "Correct the cell, or name another column of costs"
	return &corrected
}
