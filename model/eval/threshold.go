package eval

import (
	"math"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
)

// OperatingPoint says where to put the threshold. Its zero value is the default.
type OperatingPoint struct {
	Threshold *float64 // in the file's own units
	Rule      *Rule
	PickOn    *PickOn // unless nil, the rule has picked the thresholds on another file

	// sharesPickedRows is set in a result's copy if many of its rows are among those that were picked on.
	sharesPickedRows bool
	// picked is set in a result's copy to the model of PickOn whose thresholds it takes.
	picked *pickedModel
	// lacksDefault is set in a result's copy when its scores have no usual
	// threshold, so that fallbackRule picks one.
	lacksDefault bool
}

// fallbackRule picks the threshold of scores that have no usual one.
var fallbackRule = &Rule{Rule: metrics.BestF1, Text: "f1"}

// ThresholdSource says where a threshold came from, as JSON writes it. It is empty where there is none.
type ThresholdSource string

// The sources of a threshold.
const (
	SourceDefault  ThresholdSource = "default" // the usual one for such scores
	SourceGiven    ThresholdSource = "given"
	SourceFile     ThresholdSource = "file"      // a column holds it, or the file's predictions follow from it
	SourceTuned    ThresholdSource = "tuned"     // a rule picked it from the rows that it is measured on
	SourcePickedOn ThresholdSource = "picked-on" // a rule picked it from another file
)

// IsDefault reports whether neither a threshold nor a rule is given.
func (p OperatingPoint) IsDefault() bool { return p.Threshold == nil && p.Rule == nil }

// ParseOperatingPoint reads what a user types: a threshold, or a rule that may
// be followed by "cautious".
func ParseOperatingPoint(text string) (OperatingPoint, error) {
	text = strings.TrimSpace(text)
	value, err := ParseNumber(text)
	if err == nil {
		return OperatingPoint{Threshold: &value}, nil
	}
	if text == "" || strings.ContainsAny(text[:1], "0123456789+-.,") {
		return OperatingPoint{}, err
	}
	text, isCautious := strings.CutSuffix(text, cautious)
	rule, err := ParseRule(strings.TrimSuffix(text, "--"), isCautious)
	return OperatingPoint{Rule: rule}, err
}

// TuningRule is the rule that picked the result's thresholds from its own rows, or nil if none did.
func (r *Result) TuningRule() *Rule {
	if r.point.picked != nil {
		return nil
	}
	if r.point.IsDefault() && r.point.lacksDefault && !r.UsesPredictions() {
		return fallbackRule
	}
	return r.point.Rule
}

func (r *Result) thresholdSource() ThresholdSource {
	switch {
	case !r.Data.HasScores:
		return ""
	case r.point.Threshold != nil:
		return SourceGiven
	case r.point.picked != nil:
		return SourcePickedOn
	case r.TuningRule() != nil:
		return SourceTuned
	case r.Data.IsFileThreshold:
		return SourceFile
	}
	return SourceDefault
}

// ThresholdRemark says in words where the result's thresholds came from. It is empty without scores.
func (r *Result) ThresholdRemark() string {
	if r.Data.HasScores && r.UsesPredictions() {
		return message.MatchedThreshold
	}
	switch r.thresholdSource() {
	case SourceDefault:
		return message.DefaultThreshold
	case SourceGiven:
		return message.GivenThreshold
	case SourceTuned:
		return r.TuningRule().Remark(false)
	case SourcePickedOn:
		return message.PickedOn(r.point.Rule.String(), r.point.picked.File)
	case SourceFile:
		return message.ThresholdOfFile
	}
	return ""
}

// Remark says that the rule picked a threshold from the rows that it is measured on.
func (r *Rule) Remark(isShort bool) string {
	return message.TunedThreshold(r.String(), r.Goal != metrics.TopRows, isShort)
}

// defaultThreshold is the file's own, or else 0.5 for probabilities and 0 for
// scores of both signs. Otherwise it is NaN, and each class takes the threshold
// with its best F1.
func (r *Result) defaultThreshold() float64 {
	if !r.Data.HasScores {
		return predictionThreshold
	}
	if own := r.Data.DefaultThreshold; own != nil {
		return r.Data.ParsedThreshold(*own)
	}
	all, finite := metrics.NoRange(), metrics.NoRange()
	for i := range r.Classes {
		all = all.Join(r.Classes[i].Ranking.Range())
		finite = finite.Join(r.Classes[i].Ranking.FiniteRange())
	}
	switch {
	case r.Data.LowerIsPositive:
		return math.NaN()
	case all.IsWithinZeroToOne():
		return 0.5
	case finite.Low < 0 && finite.High > 0:
		return 0
	}
	return math.NaN()
}

// chooseThreshold returns a class's threshold, exactly and with few digits.
func (r *Result) chooseThreshold(class *ClassResult, fallback float64) (exact, rounded float64, err error) {
	rule := r.TuningRule()
	switch {
	case r.point.Threshold != nil:
		given := r.Data.ParsedThreshold(*r.point.Threshold)
		return given, given, nil
	case r.point.picked != nil:
		picked, err := r.pickedThreshold(class)
		return picked, picked, err
	case rule == nil:
		return fallback, roundedDefault(r.Data, class.Ranking, fallback), nil
	}
	cut, err := rule.Pick(r.Data, class.Ranking)
	if r.HasSeveralClasses() && class.Ranking.TotalPositives() == 0 { // an absent class has nothing to find
		err = nil
	}
	return class.Ranking.LowestFlagged(cut), RoundedThreshold(r.Data, class.Ranking, cut), err
}

// roundedDefault shortens a default threshold that has many digits, such as ln 0.5.
func roundedDefault(data *model.Dataset, ranking *metrics.Ranking, threshold float64) float64 {
	const maxDigits = 6
	short := data.ShortForm(threshold)
	if format.RoundDown(short, maxDigits) == short {
		return threshold
	}
	return roundDownAbove(data, threshold, ranking.HighestUnflagged(ranking.CutAt(threshold)))
}

// RoundedThreshold is a cut's lowest score, rounded down to as few digits as
// still give the same cut. It is NaN when nothing is flagged.
func RoundedThreshold(data *model.Dataset, ranking *metrics.Ranking, cut metrics.Cut) float64 {
	return roundDownAbove(data, ranking.LowestFlagged(cut), ranking.HighestUnflagged(cut))
}

// roundDownAbove rounds a threshold down to as few digits as keep it above a
// score, which may be NaN for none.
func roundDownAbove(data *model.Dataset, threshold, score float64) float64 {
	short := data.ShortForm(threshold)
	for digits := 3; digits < 16; digits++ {
		rounded := data.Representable(format.RoundDown(short, digits))
		if rounded <= threshold && !(rounded <= score) {
			return rounded
		}
	}
	return threshold
}
