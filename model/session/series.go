package session

import (
	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/message"
)

// Series is a view at a threshold, to be plotted or exported.
type Series struct {
	Name      string // sets it apart from the others; may be empty if it is alone
	Number    int    // from 0; it chooses the colour in a plot
	View      *View
	Threshold float64
	IsMoved   bool       // the threshold was set in the session, and is not the evaluation's
	TunedBy   *eval.Rule // the rule that picked it in the session, if one did
	TunedOn   string     // the group whose rows that rule saw; empty for all the rows
	CostRule  *eval.Rule // says what mistakes cost; nil if nothing does
	IsKept    bool       // it stayed in place when the rows changed
	// UsesPredictions says that each row's predicted class decides its outcome
	// instead of the threshold: the file's own, or that of its highest score.
	UsesPredictions bool
}

// AllSeries lists every class of every model, at the evaluation's thresholds.
func AllSeries(e *eval.Evaluation) []Series {
	var all []Series
	for m, result := range e.Models {
		for c := range result.Classes {
			all = append(all, Series{
				Name:            seriesName(e, result, c),
				Number:          len(all),
				View:            NewView(e, Focus{m, c, AllRows}),
				Threshold:       result.Classes[c].InitialThreshold,
				CostRule:        costRuleOf(e),
				UsesPredictions: result.UsesPredictions(),
			})
		}
	}
	return all
}

func costRuleOf(e *eval.Evaluation) *eval.Rule {
	if rule := e.OperatingPoint.Rule; rule.HasCosts() {
		return rule
	}
	return nil
}

func seriesName(e *eval.Evaluation, result *eval.Result, class int) string {
	hasModels := len(e.Models) > 1
	hasClasses := len(result.Classes) > 1
	switch {
	case hasModels && hasClasses:
		return result.Name + ": " + result.Classes[class].Name
	case hasModels:
		return result.Name
	case hasClasses:
		return result.Classes[class].Name
	}
	return ""
}

// Values are all the metrics of the series.
func (s Series) Values() eval.Values {
	switch {
	case !s.UsesPredictions:
		return s.View.At(s.Threshold)
	case s.View.IsEdited():
		return s.View.values().WithCounts(s.View.predictedCounts())
	}
	return s.View.result.Classes[s.View.Focus.Class].Values
}

// Counts are those of [Series.Values], and quicker to get.
func (s Series) Counts() metrics.Confusion {
	if s.UsesPredictions {
		return s.Values().Counts
	}
	return s.View.Ranking.ConfusionAt(s.Threshold)
}

// Criterion says which rows are flagged: "score ≥ 0.5".
func (s Series) Criterion() string {
	if s.UsesPredictions {
		return message.Predictions(s.View.Data)
	}
	if s.View.Data.Boxes != nil {
		return message.ConfidenceAtLeast(s.Threshold)
	}
	return message.Flagged(s.View.Data, s.Threshold)
}

// Flagged is the rows of a view that are predicted positive. It is comparable,
// so it can be the key of a job.
type Flagged struct {
	cut       metrics.Cut
	predicted *View // if set, its predictions decide instead of the cut
}

// Flagged is the rows that the series flags.
func (s Series) Flagged() Flagged {
	if s.UsesPredictions {
		return Flagged{predicted: s.View}
	}
	return Flagged{cut: s.View.Ranking.CutAt(s.Threshold)}
}

// Outcome is the outcome of the row at a place in the view's ranking.
func (f Flagged) Outcome(place metrics.Place) metrics.Outcome {
	if f.predicted == nil {
		return f.cut.Outcome(place)
	}
	return f.predicted.predictedOutcome(place)
}

func (v *View) predictedOutcome(place metrics.Place) metrics.Outcome {
	row := v.Ranking.Side(place.IsPositive).Row(place.Index)
	return metrics.OutcomeOf(place.IsPositive, v.result.IsPredicted(v.Focus.Class, row))
}
