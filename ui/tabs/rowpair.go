package tabs

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/session"
)

// anyClass stands where rows are not narrowed to one predicted class.
const anyClass = -1

// Pair is a cell of the confusion matrix, and the class in whose list its rows are.
type Pair struct {
	Data              *model.Dataset
	Focus             session.Focus
	Actual, Predicted int
	Outcome           metrics.Outcome // of those rows, for the class of the focus
}

// PairLister is a tab that can list the rows of a confused pair.
type PairLister interface {
	ListPair(Pair)
}

func (t *rowList) ListPair(pair Pair) {
	t.setOutcome(pair.Outcome)
	t.pair, t.search, t.isOpen = pair, "", false
}

// predictedAs is the class that the listed rows were predicted as, or anyClass. A pair holds
// only while its class is in view and, for a classifier, predictions decide the outcomes.
func (t *rowList) predictedAs() int {
	view := t.session.View
	if t.pair.Data != view.Data || t.pair.Focus != view.Focus {
		return anyClass
	}
	if !t.hasBoxes() && !t.session.UsesPredictions(view.Focus.Model) {
		return anyClass
	}
	return t.pair.Predicted
}

func (t *rowList) Cell() *session.Cell {
	if t.predictedAs() == anyClass {
		return nil
	}
	return &session.Cell{Actual: t.pair.Actual, Predicted: t.pair.Predicted, Thresholds: t.boxThresholds()}
}

// boxThresholds are those of all a detector's classes, on which it depends what a missed object is taken for.
func (t *rowList) boxThresholds() []float64 {
	if !t.hasBoxes() {
		return nil
	}
	return t.session.ClassThresholds()
}

// pairScores names the file's columns of scores for the actual and the predicted class of a
// listed pair. It is nil for any other list, and unless each class has a column.
func (p *rowPage) pairScores() []string {
	data := p.view.Data
	if p.predictedAs == anyClass || !data.HasScores || data.Boxes != nil || len(data.Origin.Scores) != len(data.Classes) {
		return nil
	}
	return []string{data.Origin.Scores[p.view.Focus.Class], data.Origin.Scores[p.predictedAs]}
}

// putPairFirst moves the scores of a listed pair's classes in front of the file's other columns.
func (p *rowPage) putPairFirst() {
	for _, name := range slices.Backward(p.pairScores()) {
		if at := p.indexOfColumn(name); at >= 0 {
			p.columns = slices.Concat(p.columns[at:at+1], p.columns[:at], p.columns[at+1:])
		}
	}
}

func (p *rowPage) indexOfColumn(name string) int {
	return slices.IndexFunc(p.columns, func(column fileColumn) bool { return column.name == name })
}

// scoreTitle tells the score of a pair's actual class from that of the predicted class, which follows it.
func (p *rowPage) scoreTitle() string {
	const maxWidth = 16
	if names := p.pairScores(); names != nil && p.indexOfColumn(names[0]) < 0 {
		return format.TruncateMiddle(format.Clean(names[0]), maxWidth)
	}
	return "Score"
}

func (t *rowList) leavePair() {
	t.pair = Pair{}
	t.cursor.At = 0
	t.host.ShowTab(ClassesName)
}
