package model

import (
	"fmt"
	"math"
	"strings"

	"scorelens/metrics"
	"scorelens/model/words"
)

// The codes of the notes that depend on the threshold.
const (
	accuracyMisleads = "accuracy-misleads"
	neverPredicted   = "never-predicted"
)

// Notes are those of reading, and then those of each model's figures.
func (e *Evaluation) Notes() []Note {
	notes := append([]Note{}, e.ReadingNotes...)
	for _, result := range e.Models {
		for _, note := range result.Notes {
			if len(e.Models) > 1 {
				note.Message = result.Name + ": " + note.Message
			}
			notes = append(notes, note)
		}
	}
	return notes
}

func (r *Result) notes() []Note {
	if r.Data.Task == Binary {
		return r.Data.classNotes(&r.Classes[0])
	}
	var notes []Note
	note := func(code, format string, applies func(*ClassResult) bool) {
		var names []string
		for i := range r.Classes {
			if applies(&r.Classes[i]) {
				names = append(names, r.Classes[i].Name)
			}
		}
		if names != nil {
			notes = append(notes, Note{code, fmt.Sprintf(format, words.List(names, 3))})
		}
	}
	if r.Data.IsHard {
		notes = append(notes, onlyAnswers)
	}
	note("hard-labels", "The scores of %s are answers such as 0 and 1, so there is hardly a ranking for AP to judge.",
		func(c *ClassResult) bool {
			return !r.Data.IsHard && c.Counts.Positives() > 0 && holdsAnswers(c.Ranking)
		})
	note("no-positives", "No positives for %s: AP is undefined there, and left out of the means.",
		func(c *ClassResult) bool { return c.Counts.Positives() == 0 })
	note("no-negatives", "No negatives for %s: AP is 1 there whatever the scores.",
		func(c *ClassResult) bool { return c.Counts.Negatives() == 0 })
	note("inverted", "Scores rank %s backwards: the columns may be paired with the wrong classes.",
		func(c *ClassResult) bool { return !r.Data.IsHard && c.Ranking.IsInverted() })
	note(neverPredicted, "Never predicted: %s. That counts as precision 0 in the mean.",
		func(c *ClassResult) bool { return c.Counts.Positives() > 0 && c.Counts.Flagged() == 0 })
	if r.Matrix != nil {
		if class, share := r.Matrix.Commonest(); share >= r.Accuracy {
			notes = append(notes, misleading(r.Classes[class].Name, share, r.Accuracy))
		}
	}
	return notes
}

var onlyAnswers = Note{"hard-labels", "AP needs scores, and these are only answers. Save the model's probabilities to get a curve."}

// classNotes are the notes on one class taken alone.
func (d *Dataset) classNotes(class *ClassResult) []Note {
	var notes []Note
	if d.IsHard {
		notes = append(notes, onlyAnswers)
	} else if holdsAnswers(class.Ranking) {
		notes = append(notes, Note{"hard-labels", "The scores are answers such as 0 and 1, so there is hardly a ranking for AP to judge."})
	}
	switch {
	case class.Counts.Positives() == 0:
		notes = append(notes, Note{"no-positives", fmt.Sprintf("No row is positive (%s), so AP, ROC AUC and recall are undefined.", class.Name)})
	case class.Counts.Negatives() == 0:
		notes = append(notes, Note{"no-negatives", "Every row is positive, so AP is 1 whatever the scores, and ROC AUC is undefined."})
	case !d.IsHard && class.Ranking.IsInverted():
		notes = append(notes, Note{"inverted", fmt.Sprintf("The scores rank backwards (ROC AUC %s): wrong column or class? "+
			"See --score, --positive and --lower-is-positive. They were not flipped.", words.Ratio(class.ROCAUC))})
	}
	if class.AccuracyMisleads() {
		notes = append(notes, misleading(d.CommonestAnswer(class.Name, class.Counts), class.Counts.Commonest(), class.Accuracy))
	}
	if class.Counts.Positives() > 0 && class.Counts.Flagged() == 0 {
		notes = append(notes, Note{neverPredicted, "Nothing is flagged, so recall is 0 and precision is undefined."})
	}
	return notes
}

func misleading(answer string, commonest, accuracy float64) Note {
	return Note{accuracyMisleads, fmt.Sprintf("Accuracy %s misleads: always answering %q gets %s.", words.Ratio(accuracy), answer, words.Ratio(commonest))}
}

// CommonestAnswer names the commoner side of a class against the rest.
func (d *Dataset) CommonestAnswer(class string, counts metrics.Confusion) string {
	switch {
	case counts.Positives() > counts.Negatives():
		return class
	case d.Task == Binary && d.Origin.Negative != "":
		return d.Origin.Negative
	}
	return "not " + class
}

// holdsAnswers reports whether the scores are at most two whole numbers.
func holdsAnswers(ranking *metrics.Ranking) bool {
	span := ranking.FiniteRange()
	return ranking.Lower(ranking.Lower(metrics.Cut{})) == ranking.Everything() &&
		span.Low == math.Trunc(span.Low) && span.High == math.Trunc(span.High) && span.Low >= -1 && span.High <= 2 && span.Low <= span.High
}

// FollowsThreshold reports whether the note can come and go as the threshold moves.
func (n Note) FollowsThreshold() bool { return n.Code == accuracyMisleads || n.Code == neverPredicted }

// Sentence says in plain words what flagging these rows does. spell spells its counts.
func Sentence(counts metrics.Confusion, isHard bool, spell func(float64) string) string {
	counted := func(n float64, noun string) string {
		return strings.Replace(words.Counted(n, noun), words.Count(n), spell(n), 1)
	}
	subject := "Flagging the top " + spell(counts.Flagged())
	switch {
	case isHard:
		subject = "The model flags " + counted(counts.Flagged(), "row") + " and"
	case counts.Flagged() == 0:
		subject = "Flagging nothing"
	case counts.FN+counts.TN == 0:
		subject = "Flagging every row"
	}
	found := spell(counts.TP) + " of " + counted(counts.Positives(), "positive")
	alarms := counted(counts.FP, "false alarm")
	if counts.FP == 0 {
		alarms = "no false alarms"
	}
	return fmt.Sprintf("%s finds %s, with %s.", subject, found, alarms)
}
