package tabs

import (
	"slices"
	"strings"

	"scorelens/model/eval"
)

// placeKeeper is a new tab that can take over the user's choices from an earlier one of its type.
// It must take nothing that refers to the earlier one's evaluation.
type placeKeeper interface {
	keepPlace(earlier Tab)
}

// Renewed returns a tab that [For] has just made, with the place that the user had in an earlier one of
// its name. Dropping the earlier tab then frees all that it had computed from a replaced evaluation.
func Renewed(fresh, earlier Tab) Tab {
	if keeper, keepsPlace := fresh.(placeKeeper); keepsPlace {
		keeper.keepPlace(earlier)
	}
	return fresh
}

func (t *ranks) keepPlace(tab Tab) {
	earlier := tab.(*ranks)
	t.isWhatIf = earlier.isWhatIf
	if earlier.lastView != nil && earlier.lastView.Focus == t.session.View.Focus && t.hasList() {
		t.cursor, t.selected = earlier.cursor, earlier.selected
		t.lastView, t.lastCut = t.session.View, t.session.Cut()
		t.reselect()
	}
}

func (t *rowList) keepPlace(tab Tab) {
	earlier := tab.(*rowList)
	t.outcome, t.hasOpened = earlier.outcome, earlier.hasOpened
	t.byCost, t.search = earlier.byCost, earlier.search
	t.cursor, t.firstColumn, t.isOpen = earlier.cursor, earlier.firstColumn, earlier.isOpen
	t.picture.isZoomed = earlier.picture.isZoomed
	t.page.total = earlier.page.total // so that the cursor has room until the rows are listed again
	t.isLoading = true
}

func (t *curves) keepPlace(tab Tab)     { t.selected = tab.(*curves).selected }
func (t *sideBySide) keepPlace(tab Tab) { t.first = tab.(*sideBySide).first }
func (t *compare) keepPlace(tab Tab)    { t.sortedBy = tab.(*compare).sortedBy }
func (t *detector) keepPlace(tab Tab)   { t.classes.keepPlace(tab.(*detector).classes) }

func (t *classes) keepPlace(tab Tab) {
	earlier := tab.(*classes)
	t.cursor, t.sortBy = earlier.cursor, earlier.sortBy
}

func (t *groups) keepPlace(tab Tab) {
	earlier := tab.(*groups)
	t.groupedBy, t.hasListed = earlier.groupedBy, earlier.hasListed
	t.cursor, t.order, t.showList = earlier.cursor, earlier.order, earlier.showList
	t.chooser.cursor, t.chooser.ranges = earlier.chooser.cursor, earlier.chooser.ranges
}

func (t *queryList) keepPlace(tab Tab) {
	earlier := tab.(*queryList)
	t.cursor, t.sortedBy = earlier.cursor, earlier.sortedBy
}

func (t *runCompare) keepPlace(tab Tab) {
	earlier := tab.(*runCompare)
	t.cursor, t.leftBaseline = earlier.cursor, earlier.leftBaseline
}

// keepPlace makes an exception for the searches that still hold, or will once esc has widened
// the filter again. They keep their evaluations in memory, but would be slow to repeat.
func (t *sliceList) keepPlace(tab Tab) {
	earlier := tab.(*sliceList)
	earlier.searching.Cancel()
	isWorthKeeping := func(search *sliceSearch) bool {
		return search != nil && slices.ContainsFunc(t.session.Models, func(result *eval.Result) bool {
			data, key := result.Data, search.key
			return data.Source == key.source && data.Prevalence == key.prevalence &&
				strings.HasPrefix(testsOf(data), key.where)
		})
	}
	if isWorthKeeping(earlier.current) {
		t.key, t.current, t.cursor = earlier.key, earlier.current, earlier.cursor
	}
	if isWorthKeeping(earlier.previous) {
		t.previous = earlier.previous
	}
}
