package explorer

import (
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/tabs"
)

// typedRankingFrame is a classifier's frame without what needs a file's columns.
func (e *Explorer) typedRankingFrame(f frame) frame {
	f.contextSpans = e.typedRankingSpans
	f.filterActions = e.refusing("/", "A typed ranking has no columns to filter by.")
	f.columnActions = e.refusing("c", "A typed ranking has no columns to choose from.")
	f.hasColumnPicker = false
	ofOne := f.headlines
	f.headlines = func() [][]canvas.Span {
		if e.isSideBySide() { // it gives every ranking's AP
			return [][]canvas.Span{nil}
		}
		return ofOne()
	}
	ofThreshold := f.sliderKeys
	f.sliderKeys = func() *sliderKeys {
		if e.isSideBySide() {
			return nil
		}
		return ofThreshold()
	}
	return f
}

func (e *Explorer) typedRankingSpans(contextDetail) []canvas.Span {
	view := e.session.View
	return []canvas.Span{
		muted("typed ranking "), {Text: view.Data.Name},
		muted(" · " + format.Plural(view.Rows, "row")), muted(" · each row's score is its rank"),
	}
}

// isSideBySide reports whether the tab shows several rankings whole, with no threshold and no one of them in view.
func (e *Explorer) isSideBySide() bool { return e.tab().Name() == tabs.SideBySideName }
