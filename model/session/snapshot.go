package session

import (
	"context"
	"maps"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
)

// Snapshot is a session's thresholds at one moment, without its edits. It may be used in the background.
type Snapshot struct {
	evaluation *eval.Evaluation
	thresholds []map[int]setting
}

// Snapshot records the thresholds as they now stand.
func (s *Session) Snapshot() Snapshot {
	snapshot := Snapshot{evaluation: s.Evaluation}
	for _, set := range s.thresholds {
		snapshot.thresholds = append(snapshot.thresholds, maps.Clone(set))
	}
	return snapshot
}

// Evaluate measures every model at the thresholds, which may be slow. The evaluation's operating
// point and the named thresholds are what a command line needs to give the same.
func (s Snapshot) Evaluate(ctx context.Context) (*eval.Evaluation, []eval.NamedThreshold, error) {
	if k, isMoved := s.MovedCutoff(); isMoved {
		moved, err := s.evaluation.AtCutoff(ctx, k)
		return moved, nil, err
	}
	e, named := s.evaluation, s.named()
	if named == nil {
		return e, nil, nil
	}
	point := eval.OperatingPoint{Rule: s.commonRule()}
	if point.Rule == nil {
		point.Threshold = s.commonThreshold(named)
	}
	if point.IsDefault() {
		moved, err := e.WithThresholds(ctx, named)
		return moved, named, err
	}
	study := &model.Study{Notes: e.ReadingNotes}
	for _, result := range e.Models {
		study.Models = append(study.Models, result.Data)
	}
	moved, err := eval.Evaluate(ctx, study, point, true)
	return moved, nil, err
}

// named lists every class of each model that has had a threshold set.
func (s Snapshot) named() []eval.NamedThreshold {
	var named []eval.NamedThreshold
	for i, result := range s.evaluation.Models {
		if len(s.thresholds[i]) == 0 {
			continue
		}
		for class := range result.Classes {
			threshold := result.Classes[class].InitialThreshold
			if set, isSet := s.thresholds[i][class]; isSet {
				threshold = set.threshold
			}
			named = append(named, eval.NamedThreshold{
				Name: s.evaluation.ThresholdName(result, class), Value: result.Data.DisplayScore(threshold),
			})
		}
	}
	return named
}

// commonRule is the rule that picked every threshold and would pick them again, or nil.
func (s Snapshot) commonRule() *eval.Rule {
	rule := s.thresholds[0][0].tunedBy
	for i, result := range s.evaluation.Models {
		for class := range result.Classes {
			set, ranking := s.thresholds[i][class], result.Classes[class].Ranking
			if set.tunedBy == nil || set.tunedBy.String() != rule.String() {
				return nil
			}
			if cut, err := rule.Pick(result.Data, ranking); err != nil || cut != ranking.CutAt(set.threshold) {
				return nil
			}
		}
	}
	return rule
}

// commonThreshold is the one that every class of every model has, or nil.
func (s Snapshot) commonThreshold(named []eval.NamedThreshold) *float64 {
	first := named[0].Value
	hasUnsetModel := slices.ContainsFunc(s.thresholds, func(set map[int]setting) bool { return len(set) == 0 })
	differs := func(other eval.NamedThreshold) bool { return other.Value != first }
	if hasUnsetModel || math.IsNaN(first) || slices.ContainsFunc(named, differs) {
		return nil
	}
	return &first
}

// TuningRules lists the rules that picked thresholds in the session, or that picked those
// which [Snapshot.Evaluate] names beside them.
func (s Snapshot) TuningRules() []string {
	rules := map[string]bool{}
	for i, result := range s.evaluation.Models {
		for _, set := range s.thresholds[i] {
			if set.tunedBy != nil {
				rules[set.tunedBy.String()] = true
			}
		}
		if set := len(s.thresholds[i]); set > 0 && set < len(result.Classes) && result.TuningRule() != nil {
			rules[result.TuningRule().String()] = true
		}
	}
	return slices.Sorted(maps.Keys(rules))
}
