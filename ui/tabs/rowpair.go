package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/session"
)

// anyClass stands where rows are not narrowed to one predicted class.
const anyClass = -1

// Pair is the rows of the class of a focus that were predicted as one class: a cell of the confusion matrix.
type Pair struct {
	Data      *model.Dataset
	Focus     session.Focus
	Predicted int
	Outcome   metrics.Outcome // of those rows, for the class of the focus
}

// PairLister is a tab that can list the rows of a confused pair.
type PairLister interface {
	ListPair(Pair)
}

func (t *rowList) ListPair(pair Pair) {
	t.setOutcome(pair.Outcome)
	t.pair, t.search, t.isOpen = pair, "", false
}

// predictedAs is the class that the listed rows were predicted as, or anyClass. A
// pair holds only while its class is in view and predictions decide the outcomes.
func (t *rowList) predictedAs() int {
	view := t.session.View
	if t.pair.Data != view.Data || t.pair.Focus != view.Focus || !t.session.UsesPredictions(view.Focus.Model) {
		return anyClass
	}
	return t.pair.Predicted
}

func (t *rowList) PredictedAs() *int {
	if class := t.predictedAs(); class != anyClass {
		return &class
	}
	return nil
}

func (t *rowList) leavePair() {
	t.pair = Pair{}
	t.cursor.At = 0
	t.host.ShowTab(ClassesName)
}
