package tabs

import (
	"context"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/model/slicing"
	"scorelens/ui/chart"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// SlicesName is the name of the tab that says where the model fails.
const SlicesName = "Slices"

// The least room for the panels under the list.
const minSlicePanelHeight, minWidthForSliceScores = 7, 70

// sliceList searches for slices in the background, and lists them over the selected one's curve and scores.
type sliceList struct {
	base
	finders   jobs.Memo[*eval.Evaluation, *slicing.Finder]
	searching jobs.Slot[sliceSearchKey, *sliceSearch]
	progress  *slicing.Progress
	// current is nil until the search ends. previous is kept so that coming back from a slice needs no search.
	current, previous *sliceSearch
	key               sliceSearchKey
	isStopped         bool

	cursor                        widget.Cursor
	panels                        subsetPanels
	list, sentence, curve, scores region
}

// sliceSearchKey is what a search depends on. It stays the same when only the groups change.
type sliceSearchKey struct {
	source     model.RowSource
	names      session.Names
	where      string
	rows       int
	prevalence float64
}

func testsOf(data *model.Dataset) string { return strings.Join(data.Origin.Where, "\n") }

// sliceSearch is the outcome of a search, with what is needed to draw it.
type sliceSearch struct {
	key sliceSearchKey
	*slicing.Findings
	views  []sliceViews  // of each slice
	whole  *session.View // set, with its curve, only if nothing was found and there are scores
	curve  *chart.Chart
	err    error
	cursor int // where it was when another search took its place
}

// sliceViews are a slice and all the rows, of the model that fails there and of any baseline.
type sliceViews struct{ here, whole, baseline *session.View }

func newSlices(b base) Tab {
	if !b.host.CanReload() || !slicing.HasColumns(b.session.Evaluation, b.session.Result().Data) {
		return nil
	}
	return &sliceList{base: b}
}

func (*sliceList) Name() string  { return SlicesName }
func (*sliceList) IgnoresEdits() {}

func (t *sliceList) Slices() []*slicing.Slice {
	if t.current == nil || t.current.err != nil {
		return nil
	}
	return t.current.Slices
}

func (t *sliceList) Actions() []keys.Action {
	switch {
	case t.isStopped:
		return []keys.Action{keys.On("enter", "search again", func() { t.isStopped = false }, "enter").Hinted("search")}
	case t.current == nil:
		return []keys.Action{keys.On("x", "stop the search", t.stop, "x").Hinted("stop")}
	case t.Slices() == nil:
		return nil
	}
	const help = "look at this slice alone, on every tab; esc comes back"
	return append(t.cursor.Actions("slice"), keys.On("enter", help, t.openSelected, "enter").Hinted("open"))
}

func (t *sliceList) stop() {
	t.isStopped = true
	t.searching.Cancel()
}

func (t *sliceList) openSelected() {
	slice := t.current.Slices[t.cursor.At]
	narrow := func(options *load.Options) {
		for _, test := range slice.Where() {
			if !slices.Contains(options.Filter, test) {
				options.Filter = append(slices.Clip(options.Filter), test)
			}
		}
	}
	t.host.Reload(narrow, func(err error) {
		switch {
		case err != nil:
			t.host.ShowPage("The slice cannot be opened", []dialog.Entry{{Text: err.Error()}})
		case slice.Kind == slicing.Regression:
			t.host.ShowTab(CompareName)
		default:
			t.host.ShowTab(ThresholdName)
		}
	})
}

func (t *sliceList) Update(width, height int) {
	t.updateSearch()
	found := t.Slices()
	if found == nil {
		return
	}
	const frame, longestSentence = 3, 216
	sentenceLines := 1 + longestSentence/max(width, 1)
	all := region{width: width, height: height}
	listHeight := min(frame+len(found), max(height-sentenceLines-minSlicePanelHeight-1, frame+3))
	var below region
	t.list, below = all.splitTop(listHeight)
	t.sentence, below = below.splitTop(sentenceLines)
	t.curve, t.scores = region{}, region{}
	switch {
	case below.height < minSlicePanelHeight || !t.session.View.Data.HasScores:
	case width < minWidthForSliceScores:
		t.curve = below
	default:
		t.curve, t.scores = below.splitLeft(width / 2)
	}
	t.cursor.Window(len(found), max(t.list.tableRows(), 1))
	// The AP within a slice of false alarms leaves out the harm that they do to the other rows.
	t.panels.omitsAP = found[t.cursor.At].Kind == slicing.FalseAlarms
	t.panels.update(t.seriesOf(t.cursor.At))
}

// updateSearch takes the search of the model and class in view, and starts it if need be.
func (t *sliceList) updateSearch() {
	e, result, focus := t.session.Evaluation, t.session.Result(), t.session.View.Focus
	focus.Group = session.AllRows
	data := result.Data
	key := sliceSearchKey{
		source: data.Source, names: session.NamesOf(e, focus), where: testsOf(data),
		rows: data.Rows, prevalence: data.Prevalence,
	}
	if key != t.key {
		t.key = key
		t.isStopped = false
		t.progress = new(slicing.Progress)
		t.setAsideSearch()
	}
	if t.current != nil || t.isStopped {
		return
	}
	finder := t.finders.Get(e, func() *slicing.Finder { return slicing.NewFinder(e) })
	progress := t.progress
	found, isReady := t.searching.Get(t.host.Jobs(), key, func(ctx context.Context) *sliceSearch {
		findings, err := finder.Find(ctx, result, focus.Class, progress)
		if err != nil {
			return &sliceSearch{key: key, err: err}
		}
		search := &sliceSearch{key: key, Findings: findings, views: viewsOfSlices(e, findings.Slices)}
		if findings.Slices == nil && data.HasScores {
			search.whole = session.NewView(e, focus).Prepare()
			search.curve = chart.New(plot.Curves(plot.PrecisionRecall, []session.Series{{View: search.whole}}))
		}
		return search
	})
	if isReady {
		t.current = found
	}
}

// setAsideSearch keeps the current search for later, and takes back the previous one if it is wanted now.
func (t *sliceList) setAsideSearch() {
	previous := t.previous
	if t.current != nil {
		t.current.cursor = t.cursor.At
		t.previous = t.current
	}
	t.current = nil
	t.cursor.At = 0
	if previous != nil && previous.key == t.key {
		t.current = previous
		t.cursor.At = previous.cursor
	}
}

func viewsOfSlices(e *eval.Evaluation, found []*slicing.Slice) []sliceViews {
	views := make([]sliceViews, len(found))
	wholes := map[session.Focus]*session.View{}
	for i, slice := range found {
		here := session.SubsetView(e, slice.Whole, slice.Subset, slice.Class).Prepare()
		if wholes[here.Focus] == nil {
			wholes[here.Focus] = session.NewView(e, here.Focus).Prepare()
		}
		views[i] = sliceViews{here: here, whole: wholes[here.Focus]}
		if b := slice.Baseline; b != nil {
			views[i].baseline = session.SubsetView(e, b.Whole, b.Subset, slice.Class).Prepare()
		}
	}
	return views
}

// seriesOf returns a slice at the threshold, and what it is drawn over: all the rows or,
// for a regression, the same rows in the baseline.
func (t *sliceList) seriesOf(index int) (here, other session.Series) {
	views := t.current.views[index]
	here = t.session.SeriesOf(views.here)
	if views.baseline != nil {
		other = t.session.SeriesOf(views.baseline)
		here.Name, other.Name = views.here.Data.Name, views.baseline.Data.Name
		return here, other
	}
	other = t.session.SeriesOf(views.whole)
	here.Name, other.Name = "slice alone", "all"
	return here, other
}

// countsOf is a slice's counts at the threshold, and those of its [slicing.Slice.Contrast].
func (t *sliceList) countsOf(index int) (here, contrast metrics.Confusion) {
	slice, other := t.seriesOf(index)
	here, contrast = slice.Counts(), other.Counts()
	if t.current.views[index].baseline == nil {
		contrast = contrast.Without(here)
	}
	return here, contrast
}
