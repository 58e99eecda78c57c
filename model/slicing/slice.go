package slicing

import (
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/metrics/subgroups"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/where"
)

// Slice is some rows on which a model does badly, for one class.
type Slice struct {
	Kind  Kind
	Tests []where.Condition // they keep just these rows
	// IsOfPositives says that the fault is in the slice's positives, and not in its negatives.
	IsOfPositives bool
	Class         int
	OtherClasses  []string // that have the same slice, less strongly
	Part                   // of the model that does badly
	// Baseline is the same rows of the model that it is compared with, for a regression.
	Baseline *Part
	// LostShare is the share of the model's lost AP that the slice's positives lose, or that its negatives cost.
	LostShare float64

	strength float64
	isMember func(row int) bool
}

// Part is a model's metrics on a slice and on the other rows, for the slice's class.
type Part struct {
	Whole, Subset *eval.Result
	Here, Rest    eval.Values // at the evaluation's threshold
}

func newSlice(s subject, isOfPositives bool, c *columns, finding subgroups.Finding) *Slice {
	slice := &Slice{
		Kind: FalseAlarms, IsOfPositives: isOfPositives, Class: s.class, Part: Part{Whole: s.result},
		strength: finding.Strength, isMember: subgroups.Matcher(c.binned, finding.Conditions),
	}
	switch {
	case s.comparison != nil:
		slice.Kind = Regression
		slice.Baseline = &Part{Whole: s.comparison.Baseline}
	case isOfPositives:
		slice.Kind = Misses
	}
	for _, condition := range finding.Conditions {
		slice.Tests = append(slice.Tests, c.attributes[condition.Column].tests(condition)...)
	}
	return slice
}

// measure evaluates the slice and the other rows. A regression is measured on the rows that both models have.
func (s *Slice) measure() {
	data := s.Whole.Data
	partOf := make([]uint32, data.Rows)
	parallel.Spans(data.Rows, 1<<16, func(_, from, to int) {
		for row := from; row < to; row++ {
			switch {
			case s.Baseline != nil && data.BaselineRow(row) < 0:
				partOf[row] = eval.InNeither
			case !s.isMember(row):
				partOf[row] = eval.InRest
			}
		}
	})
	s.isMember = nil // so that the columns can be freed
	s.Part.measure(s, partOf)
	isInSlice := func(row int) bool { return partOf[row] == eval.InSubset }
	s.LostShare = s.Whole.ShareOfLostAP(s.Class, s.IsOfPositives, isInSlice)
	if s.Baseline == nil {
		return
	}
	inBaseline := slices.Repeat([]uint32{eval.InNeither}, s.Baseline.Whole.Data.Rows)
	for row, part := range partOf {
		if part != eval.InNeither {
			inBaseline[data.BaselineRow(row)] = part
		}
	}
	s.Baseline.measure(s, inBaseline)
}

func (p *Part) measure(s *Slice, partOf []uint32) {
	p.Subset, p.Rest = p.Whole.Subset(s.Name(), s.Class, partOf)
	p.Here = p.Subset.Classes[s.Class].Values
}

// Name is the slice's tests, as the explorer's filter takes them.
func (s *Slice) Name() string { return where.Line(s.Tests) }

// Where is the slice's tests, each as an option takes it.
func (s *Slice) Where() []string {
	texts := make([]string, len(s.Tests))
	for i, test := range s.Tests {
		texts[i] = test.String()
	}
	return texts
}

// Metric is the one that shows the slice's fault at a threshold.
func (s *Slice) Metric() *eval.Metric {
	if s.IsOfPositives {
		return eval.Recall
	}
	return eval.FalsePositiveRate
}

// Contrast is what the slice is set against at the evaluation's thresholds: the
// other rows or, for a regression, the same rows in the baseline.
func (s *Slice) Contrast() eval.Values {
	if s.Baseline != nil {
		return s.Baseline.Here
	}
	return s.Rest
}

// Sentence says what goes wrong, given the counts of the slice and of its [Slice.Contrast].
func (s *Slice) Sentence(here, contrast metrics.Confusion) string {
	description := message.SliceDescription{
		IsOfPositives: s.IsOfPositives, Here: here, Contrast: contrast, LostShare: s.LostShare,
		HasScores: s.Whole.Data.HasScores, HasGoodOwnAP: s.Here.Primary() >= s.Rest.Primary(),
	}
	if s.Baseline != nil {
		description.Model, description.Baseline = s.Whole.Name, s.Baseline.Whole.Name
	}
	return description.String()
}

// Summary says how much was searched and, if that is so, that nothing stands out.
func (f *Findings) Summary() string {
	return message.SlicesSearched(len(f.Slices), f.Candidates, f.Columns, f.Derived)
}

// Problem is the slice's kind, in words.
func (s *Slice) Problem() string { return strings.ReplaceAll(string(s.Kind), "_", " ") }

// Metrics are those that reports and exports give for a slice and for the other rows.
func (s *Slice) Metrics() []*eval.Metric {
	return []*eval.Metric{eval.PrimaryMetric(s.Whole.Data), eval.Precision, eval.Recall, eval.FalsePositiveRate}
}
