package session

import (
	"slices"

	"scorelens/model/eval"
)

// AllRows is the Group of a focus that is not on any one group.
const AllRows = -1

// Focus says which ranking is in view, by its indexes in an evaluation.
type Focus struct{ Model, Class, Group int }

// Names says what a focus is of, in a way that holds in another evaluation.
type Names struct {
	Model, Class string
	Group        string // empty for all rows
}

// NamesOf names a focus.
func NamesOf(e *eval.Evaluation, focus Focus) Names {
	result := e.Models[focus.Model]
	names := Names{Model: result.Name, Class: result.Classes[focus.Class].Name}
	if focus.Group != AllRows {
		names.Group = result.Groups[focus.Group].Name
	}
	return names
}

// Find returns the focus that has the names. For any that the evaluation lacks,
// its first model, its first class or all its rows stand in.
func (n Names) Find(e *eval.Evaluation) Focus {
	focus, _ := n.findIn(e, max(indexOfName(e.Models, n.Model), 0))
	return focus
}

// Translated returns the focus in one evaluation that has the names of this focus in another. See [Names.Find].
func (f Focus) Translated(from, to *eval.Evaluation) Focus {
	if from == to {
		return f
	}
	return NamesOf(from, f).Find(to)
}

func (n Names) findIn(e *eval.Evaluation, model int) (focus Focus, isSame bool) {
	result := e.Models[model]
	class := slices.IndexFunc(result.Classes, func(c eval.ClassResult) bool { return c.Name == n.Class })
	focus = Focus{model, max(class, 0), AllRows}
	if n.Group != "" {
		focus.Group = indexOfName(result.Groups, n.Group)
	}
	hasClass := class >= 0 || !result.HasSeveralClasses()
	hasGroup := (focus.Group == AllRows) == (n.Group == "")
	return focus, hasClass && hasGroup
}

func indexOfName(results []*eval.Result, name string) int {
	return slices.IndexFunc(results, func(r *eval.Result) bool { return r.Name == name })
}

// Counterpart returns the focus on another model's class and group of the same
// names. If it lacks either, its first class or all its rows stand in, and
// isSame is false.
func Counterpart(e *eval.Evaluation, focus Focus, model int) (other Focus, isSame bool) {
	return NamesOf(e, focus).findIn(e, model)
}

// Shifted returns the focus that many models and classes further on, wrapping round.
func Shifted(e *eval.Evaluation, focus Focus, models, classes int) Focus {
	wrap := func(i, n int) int { return (i%n + n) % n }
	next, _ := Counterpart(e, focus, wrap(focus.Model+models, len(e.Models)))
	next.Class = wrap(next.Class+classes, len(e.Models[next.Model].Classes))
	return next
}

// PickForOthers applies a rule to the other models' counterparts of a focus, so
// that the models can be compared at like thresholds. It also names those that
// cannot meet the rule. It is slow.
func PickForOthers(e *eval.Evaluation, focus Focus, rule *eval.Rule) (thresholds map[Focus]float64, unmet []string) {
	thresholds = map[Focus]float64{}
	for model, result := range e.Models {
		other, isSame := Counterpart(e, focus, model)
		if !isSame || model == focus.Model || !result.Data.HasScores {
			continue
		}
		view := NewView(e, other)
		if cut, err := rule.Pick(view.Data, view.Ranking); err == nil {
			thresholds[other] = view.ThresholdFor(cut)
		} else {
			unmet = append(unmet, result.Name)
		}
	}
	return thresholds, unmet
}
