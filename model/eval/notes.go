package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

// classNote is a caveat about one class against the rest. Its condition is
// stated once, for a class taken alone and for the classes of a whole model.
type classNote struct {
	applies func(*model.Dataset, *ClassResult) bool
	// alone words it for one class, and several for those of a model that it applies to.
	alone   func(*model.Dataset, *ClassResult) model.Note
	several func(classes []string) model.Note
	// isOfLabels says that it holds whatever the scores are. A typed ranking gets no other notes.
	isOfLabels bool
}

var classNotes = []classNote{{
	applies: func(d *model.Dataset, c *ClassResult) bool {
		// An absent class often scores 0 on every row, which is no fault.
		isAbsent := d.Task != model.Binary && c.Counts.Positives() == 0
		return d.HasScores && !isAbsent && looksLikePredictions(c.Ranking)
	},
	alone:   func(*model.Dataset, *ClassResult) model.Note { return message.ScoresArePredictions },
	several: message.ScoresArePredictionsFor,
}, {
	applies: func(_ *model.Dataset, c *ClassResult) bool { return c.Counts.Positives() == 0 },
	alone:   func(_ *model.Dataset, c *ClassResult) model.Note { return message.NoPositives(c.Name) },
	several: message.NoPositivesFor,

	isOfLabels: true,
}, {
	applies: func(d *model.Dataset, c *ClassResult) bool {
		return d.Task.HasTrueNegatives() && c.Counts.Negatives() == 0 && c.Counts.Total() > 0
	},
	alone:   func(*model.Dataset, *ClassResult) model.Note { return message.NoNegatives },
	several: message.NoNegativesFor,

	isOfLabels: true,
}, {
	applies: func(d *model.Dataset, c *ClassResult) bool {
		return d.Task.HasTrueNegatives() && d.HasScores && c.Ranking.IsInverted()
	},
	alone:   func(_ *model.Dataset, c *ClassResult) model.Note { return message.Inverted(c.Of(ROCAUC)) },
	several: message.InvertedFor,
}, {
	applies: func(d *model.Dataset, c *ClassResult) bool {
		return hasCountedTies(d, c) && c.TiesMatter()
	},
	alone: func(_ *model.Dataset, c *ClassResult) model.Note {
		return message.TiesMatter(c.rangeOfAP())
	},
	several: message.TiesMatterFor,
}, {
	// This has no form for several classes, since their model has one accuracy.
	applies: func(_ *model.Dataset, c *ClassResult) bool { return c.AccuracyMisleads() },
	alone: func(d *model.Dataset, c *ClassResult) model.Note {
		majority := message.MajorityClass(d, c.Name, c.Counts)
		return message.AccuracyMisleads(c.Of(Accuracy), majority, c.Counts.MajorityBaseline())
	},
}, {
	applies: func(_ *model.Dataset, c *ClassResult) bool {
		return c.Counts.Positives() > 0 && c.Counts.Flagged() == 0
	},
	alone:   func(*model.Dataset, *ClassResult) model.Note { return message.NothingFlagged },
	several: message.NeverPredicted,
}, {
	applies: func(d *model.Dataset, c *ClassResult) bool { return hasCountedTies(d, c) && !c.TiesMatter() },
	alone:   func(_ *model.Dataset, c *ClassResult) model.Note { return message.TiedCounts(c.rangeOfAP()) },
}}

// Notes are those of reading, and then those of each model's metrics.
func (e *Evaluation) Notes() []model.Note {
	return slices.Concat(e.ReadingNotes, e.modelNotes())
}

// FollowsThreshold reports whether a note can come and go as the threshold moves.
func FollowsThreshold(note model.Note) bool {
	return note.Code == message.CodeAccuracyMisleads || note.Code == message.CodeNeverPredicted
}

// NotesOnClass are the notes on one class taken alone.
func NotesOnClass(data *model.Dataset, class *ClassResult) []model.Note {
	if data.Task == model.Retrieval {
		return nil
	}
	var notes []model.Note
	for _, note := range classNotes {
		if (note.isOfLabels || !data.IsTypedRanking()) && note.applies(data, class) {
			notes = append(notes, note.alone(data, class))
		}
	}
	return notes
}

func (r *Result) notes() []model.Note {
	if r.Data.Task == model.Retrieval {
		return r.queryNotes()
	}
	var notes []model.Note
	if !r.Data.HasScores {
		notes = append(notes, message.OnlyPredictions)
	}
	if !r.HasSeveralClasses() {
		return slices.Concat(notes, NotesOnClass(r.Data, &r.Classes[0]), r.notesOnTiesInGroups())
	}
	for _, note := range classNotes {
		var names []string
		for i := range r.Classes {
			if note.several != nil && note.applies(r.Data, &r.Classes[i]) {
				names = append(names, r.Classes[i].Name)
			}
		}
		if names != nil {
			notes = append(notes, note.several(names))
		}
	}
	if !r.CountsComeFromMatrix() {
		return notes
	}
	if tied := r.tiedTops; tied > 0 {
		notes = append(notes, message.TiedPredictions(tied))
	}
	if class, baseline := r.Matrix.MajorityClass(); isHighButNoBetter(r.Of(Accuracy), baseline) {
		notes = append(notes, message.AccuracyMisleads(r.Of(Accuracy), r.Classes[class].Name, baseline))
	}
	return notes
}

// looksLikePredictions reports whether the scores are at most two small whole
// numbers, such as 0 and 1.
func looksLikePredictions(ranking *metrics.Ranking) bool {
	isLabel := func(score float64) bool { return score == math.Trunc(score) && score >= -1 && score <= 2 }
	span := ranking.FiniteRange()
	hasTwoScoresAtMost := ranking.Lower(ranking.Lower(metrics.Cut{})) == ranking.FlagAll()
	return hasTwoScoresAtMost && isLabel(span.Low) && isLabel(span.High)
}

// AccuracyMisleads reports whether a high accuracy hides predictions that do no
// better than the majority class, and miss most of the other class. A threshold that
// a rule picked has another aim. One that was set by hand is only a poor cut, unless
// it predicts the majority class for every row.
func (v Values) AccuracyMisleads() bool {
	c := v.Counts
	if !v.task.HasTrueNegatives() || !isHighButNoBetter(c.Accuracy(), c.MajorityBaseline()) {
		return false
	}
	minorityRecall, minorityPredictions := c.Recall(), c.Flagged()
	if c.Positives() > c.Negatives() {
		minorityRecall, minorityPredictions = 1-c.FalsePositiveRate(), c.FN+c.TN
	}
	switch v.ThresholdSource {
	case SourceTuned, SourcePickedOn:
		return false
	case SourceGiven:
		return minorityPredictions == 0
	}
	return minorityRecall < 0.5
}

// isHighButNoBetter compares an accuracy with the majority-class baseline. It is
// false where there is only one class, which has a note of its own.
func isHighButNoBetter(accuracy, baseline float64) bool {
	const highAccuracy = 0.7
	return accuracy >= highAccuracy && accuracy <= baseline+metrics.Rounding && baseline < 1
}
