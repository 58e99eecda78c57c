package session

import (
	"scorelens/metrics/retrieval"
	"scorelens/model/eval"
)

// With search results the one threshold is the cut-off k, which all the queries of all the runs share.
// A threshold on the results' own scores is a part of the evaluation, whose predictions follow from it.

// Cutoff is k. While a score decides what is flagged, it is the one that would take over.
func (s *Session) Cutoff() int {
	return retrieval.Cutoff(s.ThresholdOf(Focus{Model: s.View.Focus.Model, Group: AllRows}))
}

// SetCutoff flags the first k results of every query.
func (s *Session) SetCutoff(k int) {
	for _, thresholds := range s.thresholds {
		thresholds[0] = setting{threshold: retrieval.Threshold(max(k, 1))}
	}
}

// ClearCutoff goes back to what the evaluation flags.
func (s *Session) ClearCutoff() {
	for _, thresholds := range s.thresholds {
		clear(thresholds)
	}
}

// Depth is the last rank at which any run has a result.
func (s *Session) Depth() int {
	depth := 1
	for _, result := range s.Models {
		depth = max(depth, result.Depth())
	}
	return depth
}

// StepCutoff moves k among the ranks that have results. One that is past them all can only come down to them.
func (s *Session) StepCutoff(by int) {
	if by < 0 || s.Cutoff() <= s.Depth() {
		s.SetCutoff(min(s.Cutoff()+by, s.Depth()))
	}
}

// isQueryAtScore reports whether a focus is on one query, and a score decides what is flagged.
// Those results are the query's first, so it is shown at a cut-off of its own.
func (s *Session) isQueryAtScore(focus Focus) bool {
	return focus.Group != AllRows && s.Models[focus.Model].Data.Run != nil && s.UsesPredictions(focus.Model)
}

// CutoffOf is the last rank that the series flags in one of its queries.
func (s Series) CutoffOf(query *eval.Result) int {
	if s.UsesPredictions {
		return int(query.Counts.Flagged())
	}
	return retrieval.Cutoff(s.Threshold)
}

// MovedCutoff is k, if one was set in a session of search results.
func (s Snapshot) MovedCutoff() (k int, isMoved bool) {
	set, isSet := s.thresholds[0][0]
	return retrieval.Cutoff(set.threshold), isSet && s.evaluation.Models[0].Data.Run != nil
}
