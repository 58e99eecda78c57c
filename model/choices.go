package model

import (
	"slices"

	"scorelens/model/words"
)

// Choice is a role, and the columns or the value that were given it.
type Choice struct{ Role, Columns string }

// Choices lists how the dataset was read. The columns to name as scores and as
// predictions are its own, or those of all the models in its file.
func (d *Dataset) Choices(scores []string, predictions ...string) []Choice {
	const listed = 6
	var choices []Choice
	add := func(role, columns, remark string) {
		if columns != "" {
			choices = append(choices, Choice{role, columns + remark})
		}
	}
	remark := func(applies bool, text string) string {
		if applies {
			return text
		}
		return ""
	}
	o := d.Origin
	add("truth", words.List(o.Labels, listed), remark(o.TruthFile != "", " in "+o.TruthFile))
	if d.Task == Binary {
		add("positive", d.Classes[0].Name, remark(o.Negative != "", ", against "+o.Negative))
	}
	add("score", words.List(scores, listed), remark(d.IsMirrored, ", where lower is positive"))
	add("prediction", words.List(slices.DeleteFunc(predictions, func(name string) bool { return name == "" }), listed), "")
	add("joined by", o.ID, "")
	add("weight", o.Weight, remark(d.AreCounts, ", as a count of rows"))
	add("group", o.Group, "")
	add("passed over", words.List(o.PassedOver, listed), "")
	return choices
}

// Answerer says what gives each row's answer in a multiclass task.
func (d *Dataset) Answerer() string {
	switch {
	case d.IsHard:
		return "the model"
	case d.IsMirrored:
		return "the lowest score"
	}
	return "the highest score"
}

// Weighting says how the rows are weighted, to follow their number.
func (d *Dataset) Weighting() string {
	switch {
	case d.Weights == nil:
		return ""
	case d.AreCounts:
		return ", counted by " + d.Origin.Weight
	}
	return ", weighted by " + d.Origin.Weight
}
