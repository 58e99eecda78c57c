package session

import (
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
)

// confidenceSteps is how many presses of an arrow key take a shared threshold from 0 to 1.
const confidenceSteps = 100

// SharesThreshold reports whether the classes of the model in view have one threshold, and move
// together. A detector's do, as they would in use, until a rule or the user gives each its own.
func (s *Session) SharesThreshold() bool {
	result := s.Result()
	if result.Data.Task != model.Detection {
		return false
	}
	if isShared, isChosen := s.sharing[result.Name]; isChosen {
		return isShared
	}
	differs := func(c eval.ClassResult) bool { return c.InitialThreshold != result.Classes[0].InitialThreshold }
	return result.TuningRule() == nil && !slices.ContainsFunc(result.Classes, differs)
}

// ToggleSharing lets a detector's classes move apart, or gives them all the threshold in view.
func (s *Session) ToggleSharing() {
	s.sharing[s.Result().Name] = !s.SharesThreshold()
	if s.SharesThreshold() {
		s.SetThreshold(s.Threshold())
	}
}

// ClassThresholds are those of every class of the model in view.
func (s *Session) ClassThresholds() []float64 {
	thresholds := make([]float64, len(s.Result().Classes))
	for class := range thresholds {
		thresholds[class] = s.ThresholdOf(Focus{s.View.Focus.Model, class, AllRows})
	}
	return thresholds
}

// stepsByHundredths reports whether the arrow keys follow a grid, and not the scores of the
// class in view. A threshold that other classes share must not depend on which is in view.
func (s *Session) stepsByHundredths() bool {
	r := s.View.Ranking
	hasConfidences := r.CutAt(0) == r.FlagAll() && r.CutAt(math.Nextafter(1, 2)).Rows() == 0
	return s.SharesThreshold() && hasConfidences
}

func (s *Session) stepByHundredths(n int) {
	const tolerance = 1e-9
	at := s.Threshold() * confidenceSteps
	switch {
	case math.IsNaN(at):
		at = confidenceSteps
	case n > 0:
		at = math.Floor(at + tolerance)
	default:
		at = math.Ceil(at - tolerance)
	}
	s.SetThreshold(min(max(at+float64(n), 0), confidenceSteps) / confidenceSteps)
}

// PickForClasses applies a rule to each class of each model. It also names the
// classes that have positives and cannot meet the rule. It is slow.
func PickForClasses(e *eval.Evaluation, rule *eval.Rule) (thresholds map[Focus]float64, unmet []string) {
	thresholds = map[Focus]float64{}
	for _, series := range AllSeries(e) {
		view := series.View
		if cut, err := rule.Pick(view.Data, view.Ranking); err == nil {
			thresholds[view.Focus] = view.ThresholdFor(cut)
		} else if view.Ranking.TotalPositives() > 0 {
			unmet = append(unmet, series.Name)
		}
	}
	return thresholds, unmet
}
