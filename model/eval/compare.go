package eval

import (
	"math"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// minReliableUnits is the number of positives, or of clusters, below which a
// paired interval covers too seldom to be trusted.
const minReliableUnits = 30

// Comparison is a later model against the first, on the rows that both have.
type Comparison struct {
	Baseline, Model *Result
	Rows            int // how many both models have; for detectors, the images
	// IsPartial says that a model has rows, in some class, that the other lacks.
	// A difference is then not that of the two results' own values.
	IsPartial bool

	// Queries are those that two runs share, from the one that moved most. Rows then counts them.
	Queries []QueryChange

	before, after comparedModel
	count         int       // how many comparisons the outcomes allow for
	metrics       []*Metric // that are compared
	// differences give that in each of those metrics, and may measure it on the first call.
	differences []func() Difference
}

func compare(models []*Result) []Comparison {
	if models[0].Data.Task == model.Retrieval {
		return compareRuns(models)
	}
	if models[0].Data.Task == model.Detection {
		return compareDetectors(models)
	}
	var comparisons []Comparison
	for _, later := range models[1:] {
		if later.Data.IsPaired {
			comparisons = append(comparisons, newComparison(models[0], later))
		}
	}
	for i := range comparisons {
		comparisons[i].count = len(comparisons)
	}
	if comparisons != nil {
		measure(comparisons)
	}
	return comparisons
}

// measure sets the differences of some comparisons with one baseline. It measures
// those in AP at once. The rest wait until they are asked for, since a leaderboard needs none.
func measure(comparisons []Comparison) {
	for _, paired := range pairedMetrics {
		addDifferences(comparisons, paired.metric, func() []Difference { return differencesIn(paired, comparisons) })
	}
	comparisons[0].Of(AveragePrecision)
}

// addDifferences gives each of some comparisons a metric, whose differences are measured once, on first use.
func addDifferences(comparisons []Comparison, m *Metric, measureAll func() []Difference) {
	all := sync.OnceValue(measureAll)
	for i := range comparisons {
		c := &comparisons[i]
		c.metrics = append(c.metrics, m)
		c.differences = append(c.differences, func() Difference { return all()[i] })
	}
}

// estimates keeps the memory of the influences, which is a number for each row.
var estimates = sync.Pool{New: func() any { return new(estimate) }}

func newEstimate(paired pairedMetric, m *comparedModel) *estimate {
	e := estimates.Get().(*estimate)
	e.compute(paired, m)
	return e
}

// differencesIn measures one metric, a model to a core. Those that have all
// the baseline's rows share one estimate of it.
func differencesIn(paired pairedMetric, comparisons []Comparison) []Difference {
	whole := slices.IndexFunc(comparisons, func(c Comparison) bool { return !c.IsPartial })
	ofWholeBaseline := sync.OnceValue(func() *estimate {
		if whole < 0 {
			return new(estimate)
		}
		return newEstimate(paired, &comparisons[whole].before)
	})
	differences := make([]Difference, len(comparisons))
	parallel.For(1+len(comparisons), func(_, task int) {
		if task == 0 {
			ofWholeBaseline()
			return
		}
		c := &comparisons[task-1]
		after := newEstimate(paired, &c.after)
		defer estimates.Put(after)
		before := ofWholeBaseline()
		if c.IsPartial {
			before = newEstimate(paired, &c.before)
			defer estimates.Put(before)
		}
		differences[task-1] = c.subtract(paired.metric, before, after)
	})
	estimates.Put(ofWholeBaseline())
	setOutcomes(differences, comparisons[0].count)
	return differences
}

// Of returns the difference in AP, ROC AUC, Brier score or accuracy. Except for AP, the first call is slow.
func (c Comparison) Of(m *Metric) Difference {
	return c.differences[slices.Index(c.metrics, m)]()
}

// Headline is the difference in the models' [HeadlineMetric].
func (c Comparison) Headline() Difference { return c.Of(HeadlineMetric(c.Model.Data.Task)) }

// Differences are those in AP, ROC AUC, Brier score and accuracy, in that order. With several
// classes they are of macro means, but for a multiclass accuracy. The first call is slow.
func (c Comparison) Differences() []Difference {
	all := make([]Difference, len(c.differences))
	for i, difference := range c.differences {
		all[i] = difference()
	}
	return all
}

// Defined lists the differences in the metrics that both models have.
func (c Comparison) Defined() []Difference {
	return slices.DeleteFunc(c.Differences(), func(d Difference) bool { return math.IsNaN(d.Value) })
}

// pairsRows is false for runs and detectors, which are compared by query or by image.
func (c Comparison) pairsRows() bool { return c.before.rankings != nil }

// HasScores reports whether both models have scores. Without them only accuracy is compared.
func (c Comparison) HasScores() bool { return c.Baseline.Data.HasScores && c.Model.Data.HasScores }

// IsMacro reports whether the difference in a metric is of its mean over the classes.
func (c Comparison) IsMacro(m *Metric) bool { return c.Model.isMacro(m) }

func (r *Result) isMacro(m *Metric) bool {
	return r.HasSeveralClasses() && m.Kind != KindCOCO && (m != Accuracy || r.Matrix == nil)
}

// Within compares the models on one group. It reports false unless some rows
// that both have are in the group, and both put the same ones there. It is slow.
// The other models are not compared there, so the outcomes take the strictest
// step of Holm's method, which is Bonferroni's.
func (c Comparison) Within(group string) (Comparison, bool) {
	if !c.pairsRows() {
		return Comparison{}, false
	}
	isNamed := func(g *Result) bool { return g.Name == group }
	inBaseline := slices.IndexFunc(c.Baseline.Groups, isNamed)
	inModel := slices.IndexFunc(c.Model.Groups, isNamed)
	if inBaseline < 0 || inModel < 0 {
		return Comparison{}, false
	}
	baseline, later := c.Baseline.Groups[inBaseline], c.Model.Groups[inModel]
	if !later.Data.IsPaired {
		return Comparison{}, false
	}
	for row := range later.Data.Rows {
		if partner := later.Data.BaselineRow(row); partner >= 0 && later.hasRow(row) != baseline.hasRow(partner) {
			return Comparison{}, false
		}
	}
	within := []Comparison{newComparison(baseline, later)}
	within[0].count = c.count
	measure(within)
	return within[0], within[0].Rows > 0
}

// effectivePositives is how many independent rows the shared positives of all classes are worth.
func (c Comparison) effectivePositives() float64 {
	if c.before.rankings[0] == nil { // each row is a positive of one class
		return c.Model.Size() * float64(c.Rows) / float64(c.Model.Rows)
	}
	sum := 0.0
	for _, ranking := range c.before.rankings {
		sum += ranking.EffectivePositives()
	}
	return sum
}

// clusterCount is infinite if the rows are independent.
func (c Comparison) clusterCount() float64 {
	for _, data := range []*model.Dataset{c.Model.Data, c.Baseline.Data} {
		if data.Clusters != nil {
			return float64(data.Clusters.Count)
		}
	}
	return math.Inf(1)
}

// Correction names the method by which the outcomes allow for several comparisons.
func (c Comparison) Correction() string {
	if c.Model.division != nil {
		return "Bonferroni"
	}
	return "Holm"
}

// Verdict says in a few sentences what the comparison shows, metric by metric.
func (c Comparison) Verdict() string { return c.VerdictOn(c.Defined()) }

// VerdictOn is the verdict on only some of the differences.
func (c Comparison) VerdictOn(differences []Difference) string {
	v := message.Verdict{
		Model: c.Model.Data.Name, Baseline: c.Baseline.Data.Name, Units: message.UnitsOf(c.Model.Data.Task),
		Comparisons: c.count, Correction: c.Correction(),
	}
	for _, d := range differences {
		name := message.MetricInSentence(d.Metric.NameIn(c.Model), c.IsMacro(d.Metric))
		switch d.Outcome {
		case Better:
			v.Better = append(v.Better, name)
		case Worse:
			v.Worse = append(v.Worse, name)
		default:
			v.Unclear = append(v.Unclear, name)
		}
		if d.IsUnclearAmongMany() {
			v.UnclearAmongMany = append(v.UnclearAmongMany, name)
		}
	}
	text := v.String()
	if c.Queries != nil {
		return text + c.queryRemarks()
	}
	if c.Model.Data.Boxes != nil {
		return text + c.imageRemarks()
	}
	if c.IsPartial {
		text += " " + message.OnSharedRows(c.Rows, c.Model.Data.Task == model.Multilabel)
	}
	if !c.HasScores() {
		text += " " + message.OnlyAccuracyIsCompared
	}
	switch positives := c.effectivePositives(); {
	case positives == 0:
		text += " " + message.NoPositivesToCompare
	case c.clusterCount() < minReliableUnits:
		text += " " + message.RoughInterval(minReliableUnits, "clusters")
	case positives < minReliableUnits:
		text += " " + message.RoughInterval(minReliableUnits, "positives")
	}
	return text
}
