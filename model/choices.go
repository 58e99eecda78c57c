package model

import "scorelens/model/words"

// Choice is a role, and the columns or the value that were given it.
type Choice struct{ Role, Columns string }

// Choices lists how the dataset was read. scores are the columns to name as
// scores: its own, or those of all the models in its file.
func (d *Dataset) Choices(scores []string) []Choice {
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
	add("prediction", o.Prediction, "")
	add("joined by", o.ID, "")
	add("weight", o.Weight, remark(d.AreCounts, ", as a count of rows"))
	add("group", o.Group, "")
	add("passed over", words.List(o.PassedOver, listed), "")
	return choices
}
