package eval

import (
	"cmp"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model"
)

// Metric describes one metric and says how to compute it. Except for [KindCOCO], set one of
// OfRanking, OfCounts, OfResult and OfQuery. Each returns NaN where it is undefined.
type Metric struct {
	Key       string // in JSON and gates; a dot puts it inside a JSON object, or a list if 0 or 1 follows
	Name      string
	ShortName string // for a narrow column; the same as Name if left out
	MeanName  string // of its mean over queries, if that has a name of its own
	Help      string // a phrase that defines it, for the glossary
	Kind      Kind
	Better    Direction

	// Tasks, unless nil, are the only ones for which it has a meaning. For any other it is undefined.
	Tasks []model.Task

	// OfRanking computes a metric that needs no threshold. It runs once for each
	// ranking, and may take a pass over the rows.
	OfRanking       func(*metrics.Ranking) float64
	RankingInterval func(*metrics.Ranking) metrics.Interval // optional
	// NeedsProbabilities makes it undefined unless every score is within 0 to 1,
	// with higher scores for positives.
	NeedsProbabilities bool

	// OfCounts computes a metric from the confusion matrix at a threshold. It
	// runs on every key press, so it must take constant time.
	OfCounts       func(metrics.Confusion) float64
	CountsInterval func(metrics.Confusion, metrics.SampleSizes) metrics.Interval // optional
	// Fraction, which is optional, gives a numerator and a denominator to show.
	Fraction func(metrics.Confusion) (part, whole float64)

	// Macro says how a model with several classes gets its value from theirs. An
	// averaged metric also gets a column in the report's table of classes.
	Macro Average
	// OfMatrix, which is optional, gives a multiclass model's value instead.
	OfMatrix func(*metrics.Matrix) float64

	// OfResult computes a metric over a model's classes or groups, from theirs.
	OfResult func(*Result) float64

	// OfQuery computes a metric of one query's results. A model's value is the mean over its queries.
	OfQuery func(retrieval.Query) float64

	hasOwnInterval bool // a model's is set along with its value
	offset         int  // where its value is in [Values]; the ends of its interval follow
}

// Kind says what a metric describes, and so where it is shown.
type Kind uint8

// The kinds of metric.
const (
	KindLabels      Kind = iota // the labels alone, whatever the model says
	KindRanking                 // the scores, with no threshold
	KindReference               // what AP is read against; no column in a table of classes or models
	KindArea                    // another tool's version of AP
	KindCount                   // a cell of the confusion matrix
	KindThreshold               // the predictions at a threshold
	KindOverClasses             // all the classes of a model that has several
	KindOverGroups              // all the groups of a model that has them
	KindQueries                 // search results, query by query
	KindCOCO                    // a detector's boxes, at no one IoU or threshold
)

// Direction says which values of a metric are better.
type Direction int8

// The directions.
const (
	Lower   Direction = -1
	Neither Direction = 0
	Higher  Direction = 1
)

// Average is a way to average a metric over the classes.
type Average uint8

// The averages.
const (
	NoAverage     Average = iota // the model's value is undefined
	MeanOfDefined                // classes for which it is undefined are left out
	// MeanWithUndefinedAsZero suits precision: leaving out a class that has positives
	// but is never predicted would flatter the model.
	MeanWithUndefinedAsZero
)

var (
	registry   []*Metric
	valueCount int // how many numbers the registered metrics store
)

func register(m Metric) *Metric {
	m.ShortName = cmp.Or(m.ShortName, m.Name)
	m.offset = valueCount
	valueCount++
	if m.HasInterval() {
		valueCount += 2
	}
	registry = append(registry, &m)
	return &m
}

// Metrics lists the metrics of the given kinds, or all of them, in the order
// of their declarations.
func Metrics(kinds ...Kind) []*Metric {
	return slices.DeleteFunc(slices.Clone(registry), func(m *Metric) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, m.Kind)
	})
}

// The sets of tasks that metrics are limited to.
var (
	classifiers   = []model.Task{model.Binary, model.Multiclass, model.Multilabel}
	notRetrieval  = append(slices.Clip(classifiers), model.Detection)
	onlyRetrieval = []model.Task{model.Retrieval}
	onlyDetection = []model.Task{model.Detection}
)

// HasMeaningFor reports whether a task has the metric. One that it lacks is null in JSON, and is not shown.
func (m *Metric) HasMeaningFor(task model.Task) bool {
	return m.Tasks == nil || slices.Contains(m.Tasks, task)
}

// MetricsOf is [Metrics] for one task.
func MetricsOf(task model.Task, kinds ...Kind) []*Metric {
	return slices.DeleteFunc(Metrics(kinds...), func(m *Metric) bool { return !m.HasMeaningFor(task) })
}

// NameIn is the metric's name as a result's field writes it: the mean of the queries' APs is MAP.
func (m *Metric) NameIn(r *Result) string {
	if m.MeanName != "" && r.Data.Task == model.Retrieval && r.Groups != nil {
		return m.MeanName
	}
	return m.Name
}

// HasInterval reports whether the metric comes with a confidence interval.
func (m *Metric) HasInterval() bool {
	return m.RankingInterval != nil || m.CountsInterval != nil || m.OfQuery != nil || m.hasOwnInterval
}

// IntervalKey is the key of the metric's confidence interval, in JSON and gates.
func (m *Metric) IntervalKey() string { return m.Key + "_interval" }

// AppliesTo reports whether a model or a group has the metric at all, even if
// undefined.
func (m *Metric) AppliesTo(r *Result) bool {
	switch m.Kind {
	case KindOverClasses:
		return r.HasSeveralClasses()
	case KindOverGroups:
		return r.Groups != nil && m.HasMeaningFor(r.Data.Task)
	case KindQueries, KindCOCO:
		return m.HasMeaningFor(r.Data.Task)
	}
	return true
}

// AppliesToClass reports whether a single class of a task has the metric.
func (m *Metric) AppliesToClass(task model.Task) bool {
	return m.OfResult == nil && m.Kind != KindQueries && (m.Kind != KindCOCO || m.HasMeaningFor(task))
}
