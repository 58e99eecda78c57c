package expression

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
)

// apKey is a shorter name for average_precision.
const apKey = "ap"

// otherValues are what an expression can name besides the registry's metrics.
var otherValues = map[string]func(*State, reference) (Value, error){
	"rows": func(_ *State, r reference) (Value, error) {
		return Value{Number: r.values().Counts.Total(), kind: count}, nil
	},
	"negatives": func(_ *State, r reference) (Value, error) {
		return Value{Number: r.values().Counts.Negatives(), kind: count}, nil
	},
	"flagged": func(_ *State, r reference) (Value, error) {
		return Value{Number: r.values().Counts.Flagged(), kind: count}, nil
	},
	"threshold": func(_ *State, r reference) (Value, error) {
		return Value{Number: r.series.View.Data.DisplayScore(r.values().Threshold), kind: score}, nil
	},
	"cost":         (*State).cost,
	"draws":        ofDraws(count, func(draws []float64) float64 { return float64(len(draws)) }),
	"lowest_draw":  ofDraws(measure, slices.Min[[]float64]),
	"highest_draw": ofDraws(measure, slices.Max[[]float64]),
}

func (r reference) values() eval.Values {
	if r.isOverall {
		return r.session.Result().Values
	}
	return r.series.Values()
}

func (s *State) cost(r reference) (Value, error) {
	rule := s.Session.CostRule
	if rule == nil {
		return Value{}, errors.New("cost needs the step to say what mistakes cost, as in costs: 1:20")
	}
	prices, counts := rule.Prices(r.series.View.Data), r.values().Counts
	return Value{Number: prices.FalseAlarm.Fixed*counts.FP + prices.Miss.Fixed*counts.FN, kind: count}, nil
}

func ofDraws(kind kind, summarise func([]float64) float64) func(*State, reference) (Value, error) {
	return func(s *State, _ reference) (Value, error) {
		if len(s.Draws) == 0 {
			return Value{}, errors.New("only simulated data has draws")
		}
		return Value{Number: summarise(s.Draws), kind: kind}, nil
	}
}

func (s *State) valueOf(found reference) (Value, error) {
	if other, isOther := otherValues[found.key]; isOther {
		return other(s, found)
	}
	metric, err := findMetric(found.key, slices.Collect(maps.Keys(otherValues)))
	if err != nil {
		return Value{}, err
	}
	value := Value{Number: found.values().Of(metric), kind: measure}
	if metric.Kind == eval.KindCount || metric == eval.Positives {
		value.kind = count
	}
	if metric.OfResult != nil || metric.Kind == eval.KindCOCO && math.IsNaN(value.Number) {
		value.Number = found.session.Result().Of(metric) // no one class has it
	}
	return value, nil
}

func (s *State) intervalEnd(node ast.Expr, isHigh bool) (Value, error) {
	found, err := s.resolve(node)
	if err != nil {
		return Value{}, err
	}
	metric, err := FindMetric(found.key)
	if err != nil {
		return Value{}, err
	}
	if !metric.HasInterval() {
		return Value{}, fmt.Errorf("%s has no confidence interval", found.key)
	}
	interval := found.values().Interval(metric)
	if isHigh {
		return Value{Number: interval.High, kind: measure}, nil
	}
	return Value{Number: interval.Low, kind: measure}, nil
}

// FindMetric returns the registry's metric with a key.
func FindMetric(key string) (*eval.Metric, error) { return findMetric(key, nil) }

// findMetric takes further names to suggest for a misspelt key.
func findMetric(key string, otherNames []string) (*eval.Metric, error) {
	if key == apKey {
		return eval.AveragePrecision, nil
	}
	slices.Sort(otherNames)
	names := append(otherNames, apKey)
	for _, metric := range eval.Metrics() {
		if metric.Key == key {
			return metric, nil
		}
		names = append(names, metric.Key)
	}
	if nearest := format.Nearest(key, names); len(nearest) > 0 {
		return nil, fmt.Errorf("there is no metric %q; did you mean %s", key, format.Alternatives(nearest))
	}
	return nil, fmt.Errorf("there is no metric %q; metrics have their JSON keys, such as recall or roc_auc", key)
}

// RevealingMetrics are those that would give the expression's value away if they were shown: the
// one that it names, unless that is a mean or of other data, and any share that has the same value.
func (e *Expression) RevealingMetrics(state *State) []*eval.Metric {
	found, err := state.resolve(ast.Unparen(e.root))
	if err == nil && (found.isOverall || found.session.Evaluation != state.Session.Evaluation) {
		return nil
	}
	named, _ := FindMetric(found.key)
	value, values := e.Number(state), state.Session.Values()
	return slices.DeleteFunc(slices.Clone(eval.Metrics()), func(metric *eval.Metric) bool {
		return metric != named && (named != nil || metric.Kind == eval.KindCount || !AreEqual(values.Of(metric), value))
	})
}

// IsAP reports whether the expression is nothing more than an average precision.
func (e *Expression) IsAP(state *State) bool {
	found, err := state.resolve(ast.Unparen(e.root))
	metric, _ := FindMetric(found.key)
	return err == nil && metric == eval.AveragePrecision
}

// CanNameData reports whether an expression could refer to data by a name.
func CanNameData(name string) bool {
	_, isOperator := inGo[name]
	return token.IsIdentifier(name) && !isOperator && !slices.Contains(scopeNames, name)
}
