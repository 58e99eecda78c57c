package eval

import (
	"math"
	"slices"

	"scorelens/model/message"
)

// ParseMargin reads how much AP a model may lose.
func ParseMargin(text string) (float64, error) {
	margin, err := ParseNumber(text)
	if err != nil || margin < 0 || margin >= 1 {
		return 0, message.NotAMargin(text)
	}
	return margin, nil
}

// CheckNotWorse has a check for each model after the baseline. One fails if its AP is
// shown to be below the baseline's by more than a margin, allowing for the number
// of comparisons. It also fails if the two cannot be compared on all the baseline's
// rows, since a model that left out its hardest rows would look no worse on the rest.
func (e *Evaluation) CheckNotWorse(margin float64) ([]Check, error) {
	if len(e.Models) < 2 {
		return nil, message.ErrNothingToBeWorseThan
	}
	// A difference is clearly below −margin when, with the margin added, it is clearly below 0.
	shifted := make([]Difference, len(e.Comparisons))
	for i, c := range e.Comparisons {
		shifted[i] = c.Headline()
		shifted[i].Value += margin
	}
	setOutcomes(shifted, len(shifted))

	var checks []Check
	for _, result := range e.Models[1:] {
		outcome := message.Regression{
			Model: result.Name, Baseline: e.Models[0].Name, Margin: margin, Difference: math.NaN(), Task: result.Data.Task,
		}
		if at := slices.IndexFunc(e.Comparisons, func(c Comparison) bool { return c.Model == result }); at >= 0 {
			c := e.Comparisons[at]
			d := c.Headline()
			outcome.IsPaired = true
			outcome.HasScores = c.HasScores()
			outcome.MissingRows = c.missingRows()
			outcome.Metric = message.MetricInSentence(d.Metric.NameIn(result), c.IsMacro(d.Metric))
			outcome.Difference, outcome.Interval = d.Value, d.Interval
			outcome.IsWorse = shifted[at].Outcome == Worse
			outcome.Comparisons = len(shifted)
		}
		checks = append(checks, Check{
			Gate: outcome.Gate(), Model: result.Name, HasPassed: outcome.HasPassed(),
			Value: outcome.Difference, Limit: 0 - margin, Text: outcome.String(),
		})
	}
	return checks, nil
}

// missingRows counts the baseline's rows that the later model lacks, in the class that lacks most.
func (c Comparison) missingRows() int {
	if c.Queries != nil {
		return len(c.Baseline.Groups) - len(c.Queries)
	}
	if !c.pairsRows() { // detectors are compared only on the same objects
		return 0
	}
	missing := c.Baseline.Rows - c.Rows
	for class, ranking := range c.before.rankings {
		if ranking != nil {
			missing = max(missing, c.before.Classes[class].Ranking.Rows()-ranking.Rows())
		}
	}
	return missing
}
