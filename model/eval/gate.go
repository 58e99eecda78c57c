package eval

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/message"
)

// Gate is a floor under some values of the report, or a ceiling over them.
type Gate struct {
	// Key is a path in a model's JSON, with its steps joined by dots: areas.voc11,
	// recall_interval.0, classes.cat.recall. A * stands for every class or group.
	Key       string
	Limit     float64
	IsCeiling bool
}

// ParseGate reads KEY=X.
func ParseGate(text string, isCeiling bool) (Gate, error) {
	at := strings.LastIndexByte(text, '=')
	limit, err := ParseNumber(text[at+1:])
	if at < 1 || err != nil {
		return Gate{}, message.NotAGate(text)
	}
	gate := Gate{strings.TrimSpace(text[:at]), limit, isCeiling}
	if isCeiling && limit > 1 && isShare(gate.Key) {
		return Gate{}, message.CeilingIsNeverReached(text, gate.Key, limit)
	}
	return gate, nil
}

// isShare reports whether a path ends in a metric that is at most 1 and that a ceiling is set on.
func isShare(path string) bool {
	return endsInMetric(path, FalsePositiveRate) || endsInMetric(path, FlagRate) ||
		endsInMetric(path, Brier) || endsInMetric(path, CalibrationError)
}

// endsInMetric reports whether a path leads to a metric or to an end of its interval.
func endsInMetric(path string, m *Metric) bool {
	return slices.ContainsFunc([]string{"", "_interval.0", "_interval.1"}, func(end string) bool {
		return strings.HasSuffix("."+path, "."+m.Key+end)
	})
}

// Check is the outcome of one gate for one model.
type Check struct {
	Gate      string // as it is written on the command line
	Model     string
	HasPassed bool
	Value     float64 // the worst that the gate saw; NaN if that is undefined
	Limit     float64
	Skipped   int    // classes or groups whose labels leave the value undefined
	Text      string // says all this in a sentence or two
}

// Unmet returns an error that has a line for each check that failed, or nil if none did.
func Unmet(checks []Check) error {
	var failures []string
	for _, check := range checks {
		if !check.HasPassed {
			failures = append(failures, check.Text)
		}
	}
	if failures == nil {
		return nil
	}
	return &message.UnmetError{Message: strings.Join(failures, "\n")}
}

// Check tries each gate on each model. It finds the values in the JSON that encode
// gives for a model, so a gate can name any number that the report has. The
// error is for a key that names none.
//
// An undefined value fails. The exception is that * passes over a class or a group that
// has no positives or no negatives, since no model could give it a value. If that
// leaves nothing to check, the gate fails. So does a model that has the baseline's rows
// but for a whole group.
func (e *Evaluation) Check(gates []Gate, encode func(r *Result, withGroups bool) []byte) ([]Check, error) {
	if len(gates) == 0 {
		return nil, nil
	}
	needsGroups := slices.ContainsFunc(gates, func(g Gate) bool { return strings.HasPrefix(g.Key, "groups") })
	var checks []Check
	ofBaseline := make([][]reportValue, len(gates))
	for index, result := range e.Models {
		root := reportValue{json: encode(result, needsGroups)}
		for i, gate := range gates {
			values, err := root.find(strings.Split(gate.Key, "."))
			if err != nil {
				return nil, message.InGate(gate.Key, gate.IsCeiling, err)
			}
			if index == 0 {
				ofBaseline[i] = values
			} else if result.Data.IsPaired {
				values = withMissing(values, ofBaseline[i])
			}
			check := gate.check(result.Name, values)
			if check.HasPassed && result.Data.Skipped > 0 {
				check.Text += " " + message.RowsNotChecked(result.Data.Skipped)
			}
			checks = append(checks, check)
		}
	}
	return checks, nil
}

// withMissing adds an undefined value for each path that only the baseline has.
func withMissing(values, ofBaseline []reportValue) []reportValue {
	hasPath := map[string]bool{}
	for _, value := range values {
		hasPath[value.path] = true
	}
	for _, value := range ofBaseline {
		if !hasPath[value.path] && !math.IsNaN(value.number) {
			values = append(values, reportValue{path: value.path, number: math.NaN()})
		}
	}
	return values
}

func (g Gate) check(model string, values []reportValue) Check {
	outcome := message.GateOutcome{Key: g.Key, Limit: g.Limit, IsCeiling: g.IsCeiling, Model: model, Value: math.NaN()}
	var checked []reportValue
	for _, value := range values {
		if math.IsNaN(value.number) && value.hasOneSidedLabels() {
			outcome.Skipped = append(outcome.Skipped, value.path)
		} else {
			checked = append(checked, value)
		}
	}
	slices.SortStableFunc(checked, func(a, b reportValue) int { return cmp.Compare(g.slack(a.number), g.slack(b.number)) })
	for _, value := range checked {
		if !g.admits(value.number) {
			outcome.Failed = append(outcome.Failed, value.path)
		}
	}
	outcome.Checked = len(checked)
	if len(checked) > 0 {
		outcome.Worst, outcome.Value = checked[0].path, checked[0].number
	}
	return Check{
		Gate: outcome.Gate(), Model: model, HasPassed: outcome.HasPassed(), Value: outcome.Value, Limit: g.Limit,
		Skipped: len(outcome.Skipped), Text: outcome.String(),
	}
}

// slack is how far a value lies on the right side of the limit.
func (g Gate) slack(value float64) float64 {
	if g.IsCeiling {
		return g.Limit - value
	}
	return value - g.Limit
}

// admits allows for rounding.
func (g Gate) admits(value float64) bool {
	return value == g.Limit || g.slack(value) > -metrics.Rounding*min(math.Abs(value), 1)
}
