package tabs

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// ClassesName is the name of the tab that lists the classes.
const ClassesName = "Classes"

// classOrders are the ways to sort the classes.
var classOrders = [...]struct {
	name string
	sort func(*eval.Result) []int
}{
	{"in order", ascendingBy(func(*eval.ClassResult) float64 { return 0 })},
	{"worst first", worstClassesFirst},
	{"best first", ascendingBy(func(c *eval.ClassResult) float64 { return -c.Primary() })},
	{"largest first", ascendingBy(func(c *eval.ClassResult) float64 { return -c.Counts.Positives() })},
}

const noClass = -1

// worstFirst is an index into classOrders.
const worstFirst = 1

func ascendingBy(value func(*eval.ClassResult) float64) func(*eval.Result) []int {
	return func(result *eval.Result) []int {
		return eval.Ascending(len(result.Classes), func(i int) float64 { return value(&result.Classes[i]) })
	}
}

// worstClassesFirst orders many classes as the report does, so that the smallest do not fill the screen.
func worstClassesFirst(result *eval.Result) []int {
	if result.HasManyClasses() {
		return result.WorstClasses()
	}
	return ascendingBy((*eval.ClassResult).Primary)(result)
}

// classes lists every class, with the confusion matrix, the confused pairs and the selected
// class's curve. Where thresholds or labels overlap, each class's own counts take the place
// of the matrix and the pairs.
type classes struct {
	base
	cursor    widget.Cursor
	sortBy    int // an index into classOrders
	lastClass int // the class in view at the last update
	awaited   int // the class that the cursor has asked to have in view, or noClass

	layout  classesLayout
	sorting jobs.Memo[classOrderKey, []int]
	order   []int // the classes, as listed
	matrix  heatMap
	pairs   pairList
	curve   classCurve
}

type classOrderKey struct {
	result *eval.Result
	sortBy int
}

func newClasses(b base) Tab {
	if !b.session.Result().HasSeveralClasses() {
		return nil
	}
	return classesOf(b)
}

func classesOf(b base) *classes {
	t := &classes{base: b, lastClass: noClass, awaited: noClass}
	if b.session.Result().HasManyClasses() {
		t.sortBy = worstFirst
	}
	return t
}

func (*classes) Name() string  { return ClassesName }
func (*classes) IgnoresEdits() {}

func (t *classes) Plot() (plot.Kind, []session.Series) {
	if !t.session.View.Data.HasScores {
		return plot.Confusion, t.series()
	}
	return plot.PrecisionRecall, t.series()
}

func (t *classes) Actions() []keys.Action {
	if t.matrix.hasCursor {
		return t.matrix.actions(t.openCell)
	}
	toggle := keys.On("v", "go to the confused pairs, or back to the classes",
		func() { t.pairs.hasCursor = !t.pairs.hasCursor }, "v")
	if t.pairs.hasCursor {
		return append(t.pairs.cursor.Actions("pair"),
			keys.On("enter", "list the rows of this pair", t.openPair, "enter").Hinted("rows"), toggle.Hinted("classes"),
			t.enterMatrix())
	}
	actions := append(t.cursor.Actions("class"),
		keys.On("enter", "open this class on the first tab", t.openSelected, "enter").Hinted("open"))
	if t.matrix.order != nil {
		actions = append(actions, t.enterMatrix())
	}
	if len(t.pairs.pairs) > 0 {
		actions = append(actions, toggle.Hinted("pairs"))
	}
	return append(actions,
		keys.On("s", "sort: in order, or worst, best or largest first", t.nextOrder, "s").Hinted("sort"))
}

// selected is the focus on the class under the cursor, or on the actual class of the pair there.
func (t *classes) selected() session.Focus {
	focus := t.focusOn(t.cursor.At)
	if t.pairs.hasCursor {
		focus.Class = t.pairs.selected().Actual
	}
	return focus
}

func (t *classes) openPair() {
	pair := t.pairs.selected()
	t.host.ShowPair(Pair{t.session.View.Data, t.selected(), pair.Actual, pair.Predicted, metrics.FN})
}

func (t *classes) openSelected() {
	if t.cursor.At < len(t.order) {
		t.open(t.focusOn(t.cursor.At))
	}
}

func (t *classes) nextOrder() {
	t.sortBy = (t.sortBy + 1) % len(classOrders)
	t.cursor.At = 0
}

func (t *classes) Update(width, height int) {
	t.updatePairs()
	t.updateSelection()
	t.updatePairs() // a class with what-if edits has no matrix
	result := t.session.ResultInView()
	t.layout = classesContent{
		classes: len(result.Classes), pairs: len(t.pairs.pairs), hasCurve: result.Data.HasScores,
		hasMatrix: t.showsMatrix(), needsPairs: t.pairs.hasCursor && !t.matrix.hasCursor, needsMatrix: t.matrix.hasCursor,
	}.layOut(region{width: width, height: height})
	t.cursor.Window(len(t.order), t.layout.list.tableRows())
	t.pairs.cursor.Window(len(t.pairs.pairs), t.layout.pairs.tableRows())
	if t.showsMatrix() {
		t.updateMatrix(cellsOfClasses(result), t.order, t.layout.counts)
	}
	if !t.layout.curve.isEmpty() {
		t.curve.update(t.base, t.selected())
	}
}

func (t *classes) sorted() []int {
	result := t.session.ResultInView()
	return t.sorting.Get(classOrderKey{result, t.sortBy}, func() []int { return classOrders[t.sortBy].sort(result) })
}

func (t *classes) usesPredictions() bool {
	return t.session.UsesPredictions(t.session.View.Focus.Model)
}

// showsMatrix reports whether each row is counted as exactly one predicted class.
func (t *classes) showsMatrix() bool { return t.session.Result().Matrix != nil && t.usesPredictions() }

// focusOn is the focus on the class at an index of the list.
func (t *classes) focusOn(index int) session.Focus {
	focus := t.session.View.Focus
	focus.Class = t.order[index]
	return focus
}

func (t *classes) Draw(area canvas.Area) {
	t.layout.list.draw(area, t.drawList)
	if t.showsMatrix() {
		t.layout.counts.draw(area, t.drawMatrix)
	} else {
		t.layout.counts.draw(area, t.drawCounts)
	}
	t.layout.pairs.draw(area, func(area canvas.Area) { t.pairs.draw(area, func() { t.matrix.hasCursor = false }) })
	t.layout.curve.draw(area, t.curve.draw)
	t.layout.outcomes.draw(area, t.drawOutcomes)
	line := t.layout.averages.in(area)
	if unmet := t.unmet(t.selected()); unmet != nil {
		name := format.TruncateMiddle(format.Clean(t.session.Result().Classes[t.selected().Class].Name), line.W/4)
		line.Text(1, 0, unmetMark+name+": "+message.BriefReason(unmet), theme.Warning.Style())
		return
	}
	line.Text(1, 0, formatAverages(t.session.ResultInView(), line.W-2), theme.Plain.Style())
}

// unmetMark comes before the name of a class for which the rule is out of reach.
const unmetMark = "! "

// unmet says why the rule is out of reach for a class, until that is given a threshold by hand.
func (t *classes) unmet(focus session.Focus) error {
	if t.session.CountsOf(focus).Flagged() > 0 {
		return nil
	}
	return t.session.Result().Classes[focus.Class].Unmet
}

func (t *classes) drawList(area canvas.Area) {
	result := t.session.ResultInView()
	panel := widget.Panel{
		Title: format.Plural(len(t.order), "class") + ", " + classOrders[t.sortBy].name,
		Aside: eachAtItsThreshold,
	}
	if t.usesPredictions() || !result.Data.HasScores {
		panel.Aside = "predicted by " + message.PredictedBy(result.Data)
	}
	// A narrow table drops these columns from the last.
	const (
		positives = iota + 1
		bar
		prevalence
		recall
		precision
		interval
	)
	columns := slices.Concat(
		[]metricColumn{valueColumn(eval.Positives, positives), valueColumn(eval.Prevalence, prevalence)},
		primaryColumns(result.Data, bar, interval),
		[]metricColumn{valueColumn(eval.Precision, precision), valueColumn(eval.Recall, recall)})

	rows := t.visibleRows(func(focus session.Focus) []widget.Cell {
		return metricCells(columns, result.Classes[focus.Class].Values, t.session.CountsOf(focus), t.nameCell(focus))
	})
	widget.Table(panel.Draw(area), metricHeader(columns, widget.Column{Title: "Class", Kind: widget.NameColumn}), rows)
}

// visibleRows makes a table's row for each class that the list shows.
func (t *classes) visibleRows(cellsOf func(session.Focus) []widget.Cell) []widget.Row {
	var rows []widget.Row
	from, to := t.cursor.Visible()
	for index := from; index < to; index++ {
		rows = append(rows, widget.Row{
			Cells:      cellsOf(t.focusOn(index)),
			IsSelected: index == t.cursor.At && !t.pairs.hasCursor,
			OnClick:    func() { t.cursor.At, t.pairs.hasCursor, t.matrix.hasCursor = index, false, false },
		})
	}
	return rows
}

// nameCell marks the class in view, whose threshold the arrow keys move.
func (t *classes) nameCell(focus session.Focus) widget.Cell {
	cell := textCell(t.session.Result().Classes[focus.Class].Name)
	if t.unmet(focus) != nil {
		cell = widget.Cell{Text: unmetMark + cell.Text, Colour: theme.Warning}
	}
	if focus == t.session.View.Focus {
		cell.Colour = theme.Accent
	}
	return cell
}
