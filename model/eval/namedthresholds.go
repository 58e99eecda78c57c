package eval

import (
	"context"
	"math"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/model/message"
)

// noThreshold is written for a threshold that flags nothing.
const noThreshold = "none"

// NamedThreshold is the threshold of one class of one model.
type NamedThreshold struct {
	Name  string  // as [Evaluation.ThresholdName] gives it
	Value float64 // in the file's own units; NaN flags nothing
}

// ParseNamedThreshold reads NAME=X.
func ParseNamedThreshold(text string) (NamedThreshold, error) {
	at := strings.LastIndex(text, "=")
	if at < 0 {
		return NamedThreshold{}, message.BadNamedThreshold(text)
	}
	if text[at+1:] == noThreshold {
		return NamedThreshold{text[:at], math.NaN()}, nil
	}
	value, err := ParseNumber(text[at+1:])
	if err != nil {
		return NamedThreshold{}, message.BadNamedThreshold(text)
	}
	return NamedThreshold{text[:at], value}, nil
}

func (t NamedThreshold) String() string {
	if math.IsNaN(t.Value) {
		return t.Name + "=" + noThreshold
	}
	return t.Name + "=" + format.Exact(t.Value)
}

// ThresholdName is a model's name in a binary task. Otherwise it is a
// class's name, or MODEL:CLASS if there are several models.
func (e *Evaluation) ThresholdName(result *Result, class int) string {
	switch {
	case !result.HasSeveralClasses():
		return result.Name
	case len(e.Models) == 1:
		return result.Classes[class].Name
	}
	return result.Name + ":" + result.Classes[class].Name
}

// WithThresholds returns the evaluation with some models measured again at given thresholds.
// Each class of such a model must be named, unless the operating point gives a threshold.
func (e *Evaluation) WithThresholds(ctx context.Context, named []NamedThreshold) (*Evaluation, error) {
	if len(named) == 0 {
		return e, nil
	}
	given, err := e.thresholdsByName(named)
	if err != nil {
		return nil, err
	}
	moved := *e
	moved.Models = slices.Clone(e.Models)
	for i, result := range e.Models {
		thresholds := make([]float64, len(result.Classes))
		var unnamed []string
		for class := range thresholds {
			name := e.ThresholdName(result, class)
			value, isNamed := given[name]
			thresholds[class] = result.Data.ParsedThreshold(value)
			if !isNamed {
				thresholds[class] = result.Classes[class].Threshold
				unnamed = append(unnamed, name)
			}
		}
		switch {
		case len(unnamed) == len(thresholds):
		case !result.Data.HasScores:
			return nil, message.ErrThresholdNeedsScores
		case unnamed != nil && e.OperatingPoint.Threshold == nil:
			return nil, message.ThresholdNotNamed(unnamed[0])
		default:
			moved.Models[i] = result.atThresholds(ctx, thresholds)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	moved.Comparisons = compare(moved.Models)
	return &moved, nil
}

func (e *Evaluation) thresholdsByName(named []NamedThreshold) (map[string]float64, error) {
	var known []string
	for _, result := range e.Models {
		for class := range result.Classes {
			known = append(known, e.ThresholdName(result, class))
		}
	}
	given := map[string]float64{}
	for _, threshold := range named {
		if _, isRepeat := given[threshold.Name]; isRepeat {
			return nil, message.ThresholdNamedTwice(threshold.Name)
		}
		if !slices.Contains(known, threshold.Name) {
			return nil, message.UnknownThresholdName(threshold.Name, known)
		}
		given[threshold.Name] = threshold.Value
	}
	return given, nil
}

// atThresholds measures a model's rankings again, at a threshold for each class in the dataset's units.
func (r *Result) atThresholds(ctx context.Context, thresholds []float64) *Result {
	moved := *r
	moved.point = OperatingPoint{Threshold: &thresholds[0]}
	moved.Classes = make([]ClassResult, len(r.Classes))
	for i, class := range r.Classes {
		moved.Classes[i] = ClassResult{Name: class.Name, Ranking: class.Ranking, InitialThreshold: thresholds[i]}
		moved.measureClass(i, thresholds[i], nil)
	}
	switch {
	case r.Data.AllSplits != nil:
		moved.Groups = moved.evaluateSplits(ctx, true)
	case r.Data.Groups != nil:
		moved.Groups = moved.Divide(r.Data.Groups, true)
	}
	moved.summarise()
	moved.Notes = moved.notes()
	return &moved
}
