package session

import (
	"sort"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/eval"
)

// setting is a threshold that was set in the session, in the dataset's units.
type setting struct {
	threshold float64
	tunedBy   *eval.Rule // nil unless a rule picked it
	tunedOn   string     // the group whose rows the rule saw; empty for all the rows
	isKept    bool       // it was the default of an earlier evaluation, or was picked on its rows
}

// UsesPredictions reports whether the counts of a model's classes come from its
// predictions. Otherwise each of them is at a threshold.
func (s *Session) UsesPredictions(model int) bool {
	return s.Models[model].UsesPredictions() && !s.hasOwnCounts(model)
}

// hasOwnCounts reports whether a model's counts may differ from the evaluation's,
// because one of its thresholds was set or a view of it with edited scores is on screen.
func (s *Session) hasOwnCounts(model int) bool {
	return len(s.thresholds[model]) > 0 || s.View.Focus.Model == model && s.View.HasEditedScores()
}

// ThresholdOf is the threshold of a focus. NaN flags nothing. While predictions
// are counted, it is the one that would take over from them.
func (s *Session) ThresholdOf(focus Focus) float64 {
	if s.isQueryAtScore(focus) {
		return -s.Models[focus.Model].Groups[focus.Group].Counts.Flagged()
	}
	if set, isSet := s.thresholds[focus.Model][focus.Class]; isSet {
		return set.threshold
	}
	return s.Models[focus.Model].Classes[focus.Class].InitialThreshold
}

// Threshold is the threshold in view, in the dataset's units.
func (s *Session) Threshold() float64 { return s.ThresholdOf(s.View.Focus) }

// Cut is what the threshold flags.
func (s *Session) Cut() metrics.Cut { return s.View.Ranking.CutAt(s.Threshold()) }

// Values are the view's metrics at the threshold, or by the predictions.
func (s *Session) Values() eval.Values { return s.Series().Values() }

// Series is the view at the threshold, or with the predictions.
func (s *Session) Series() Series { return s.SeriesOf(s.View) }

// SeriesOf is [Session.Series] for any view. One with edited scores is always at
// its threshold, since there is no prediction for a row that was moved or added.
func (s *Session) SeriesOf(view *View) Series {
	set, isSet := s.thresholds[view.Focus.Model][view.Focus.Class]
	return Series{
		View:            view,
		Threshold:       s.ThresholdOf(view.Focus),
		IsMoved:         isSet,
		TunedBy:         set.tunedBy,
		TunedOn:         set.tunedOn,
		CostRule:        s.CostRule,
		IsKept:          set.isKept,
		UsesPredictions: s.UsesPredictions(view.Focus.Model) && !view.HasEditedScores() && !s.isQueryAtScore(view.Focus),
	}
}

// SetThreshold takes a threshold in the dataset's units, for the class in view and any that share it.
func (s *Session) SetThreshold(threshold float64) {
	focus := s.View.Focus
	s.SetThresholdOf(focus, threshold)
	if s.SharesThreshold() {
		for focus.Class = range s.Result().Classes {
			s.SetThresholdOf(focus, threshold)
		}
	}
}

// SetThresholdOf is [Session.SetThreshold] for any model and class.
func (s *Session) SetThresholdOf(focus Focus, threshold float64) { s.Tune(focus, threshold, nil) }

// Tune sets a threshold, and remembers the rule that picked it if there is one.
// A model without scores has no threshold to set.
func (s *Session) Tune(focus Focus, threshold float64, rule *eval.Rule) {
	if rule.HasCosts() {
		s.CostRule = rule
	}
	if rule != nil {
		s.sharing[s.Models[focus.Model].Name] = false
	}
	if data := s.Models[focus.Model].Data; data.Run != nil {
		s.SetCutoff(retrieval.Cutoff(threshold))
	} else if data.HasScores {
		s.thresholds[focus.Model][focus.Class] = setting{
			threshold: threshold, tunedBy: rule, tunedOn: NamesOf(s.Evaluation, focus).Group,
		}
	}
}

// SetCut moves the threshold to a cut.
func (s *Session) SetCut(cut metrics.Cut) { s.SetThreshold(s.View.ThresholdFor(cut)) }

// ResetThreshold puts the class in view back at its first threshold. If its model
// began with predictions, every class goes back to those, and so does every class of a detector.
func (s *Session) ResetThreshold() {
	thresholds := s.thresholds[s.View.Focus.Model]
	if s.Result().UsesPredictions() || s.View.Data.Task == model.Detection {
		clear(thresholds)
		delete(s.sharing, s.Result().Name)
	} else {
		delete(thresholds, s.View.Focus.Class)
	}
}

// Step raises the threshold by n presses of an arrow key, or lowers it if n is negative.
func (s *Session) Step(n int) {
	if s.stepsByHundredths() {
		s.stepByHundredths(n)
		return
	}
	stops := s.View.stops()
	rows := s.Cut().Rows()
	at, isOnStop := sort.Find(len(stops), func(i int) int { return rows - stops[i].Rows() })
	if !isOnStop && n < 0 {
		at--
	}
	s.moveTo(stops[min(max(at-n, 0), len(stops)-1)])
}

// Nudge raises or lowers the threshold by exactly one distinct score.
func (s *Session) Nudge(isUp bool) {
	if isUp {
		s.moveTo(s.View.Ranking.Raise(s.Cut()))
	} else {
		s.moveTo(s.View.Ranking.Lower(s.Cut()))
	}
}

// StepPositives moves the cut to the nth step of positives below it, or above
// it if n is negative. It stops at the first and at the last.
func (s *Session) StepPositives(n int) {
	r := s.View.Ranking
	positives := r.Positives.Len()
	cut := s.Cut()
	switch {
	case positives == 0:
	case n >= positives:
		cut = r.StepOf(positives - 1).Through
	case -n >= positives:
		cut = r.StepOf(0).Through
	default:
		for ; n > 0 && cut.Pos < positives; n-- {
			cut = r.StepOf(cut.Pos).Through
		}
		for ; n < 0 && cut.Pos > 0; n++ {
			current := r.StepOf(cut.Pos - 1)
			cut = r.StepOf(max(current.Above.Pos-1, 0)).Through
		}
	}
	s.moveTo(cut)
}

// SlideTo moves the threshold to about a score in the file's own units.
func (s *Session) SlideTo(score float64) {
	s.moveTo(s.View.Ranking.CutAt(s.View.Data.FileScore(score)))
}

// SetRecall moves the cut to the step of positives that reaches a recall.
func (s *Session) SetRecall(recall float64) {
	if r := s.View.Ranking; r.Positives.Len() > 0 {
		s.moveTo(r.StepAtRecall(recall).Through)
	}
}

func (s *Session) moveTo(cut metrics.Cut) {
	if cut != s.Cut() || s.Series().UsesPredictions {
		s.SetCut(cut)
	}
}
