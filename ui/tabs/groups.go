package tabs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// GroupsName is the name of the tab that lists the groups.
const GroupsName = "Groups"

// groups lists each group's metrics for the class in view, with the selected group's curve
// and the widest gaps. Periods are also charted in order. Without groups it is their chooser.
type groups struct {
	base
	chooser   groupChooser
	cursor    widget.Cursor
	groupedBy string // the column that the cursor and the order were chosen for
	hasListed bool   // the cursor has been put on its first group
	order     groupOrder
	showList  bool // instead of the chart of periods, where only one fits

	comparing jobs.Slot[classOfResult, *comparedGroups]
	listing   jobs.Slot[groupListKey, *groupList]
	searching jobs.Slot[classOfResult, []eval.Change]
	viewing   jobs.Slot[focusOfResult, *session.View]
	pooling   jobs.Slot[focusOfResult, *session.View]

	list     *groupList // nil while the first job runs
	panels   subsetPanels
	timeline timeline
	layout   struct{ timeline, list, curve, scores, findings region }
}

type classOfResult struct {
	result *eval.Result
	class  int
}

type focusOfResult struct {
	result *eval.Result
	focus  session.Focus
}

func newGroups(b base) Tab {
	result := b.session.Result()
	isFree := func(column model.GroupableColumn) bool { return !column.HasRole }
	canGroup := b.host.CanReload() && slices.ContainsFunc(result.Data.Origin.Groupable, isFree)
	if result.Groups == nil && !canGroup {
		return nil
	}
	return &groups{base: b, chooser: groupChooser{base: b, ranges: defaultRanges}}
}

func (*groups) Name() string  { return GroupsName }
func (*groups) IgnoresEdits() {}

// SelectedMetric is the one that the glossary opens on.
func (t *groups) SelectedMetric() *eval.Metric { return t.order.by.metric }

func (t *groups) isChoosing() bool { return t.chooser.isOpen || t.session.Result().Groups == nil }

func (t *groups) Actions() []keys.Action {
	if t.isChoosing() {
		return t.chooser.actions()
	}
	const help = "open this group on the first tab; esc goes back to all rows"
	actions := append(t.cursor.Actions("group"), keys.On("enter", help, t.openSelected, "enter").Hinted("open"))
	if t.host.CanReload() {
		actions = append(actions, keys.On("a", "group by another column", t.chooser.open, "a").Hinted("group by"))
	}
	if t.showList || t.layout.list.isEmpty() {
		hint := "list"
		if t.showList {
			hint = "chart"
		}
		toggle := func() { t.showList = !t.showList }
		actions = append(actions, keys.On("v", "show the periods as a chart or as a list", toggle, "v").Hinted(hint))
	}
	if t.layout.list.isEmpty() {
		return actions
	}
	sortByNext := func() { t.sortBy(t.order.next(t.session.Result().Data)) }
	return append(actions,
		keys.On("s", "sort by the next column", sortByNext, "s").Hinted("sort"),
		keys.On("S", "reverse the order", func() { t.sortBy(groupOrder{t.order.by, !t.order.isReversed}) }, "S"))
}

func (t *groups) sortBy(order groupOrder) {
	t.order = order
	t.cursor.At = 0
}

func (t *groups) selected() eval.GroupStanding { return t.list.standings[t.cursor.At] }

func (t *groups) openSelected() {
	if t.list != nil {
		focus := t.session.View.Focus
		focus.Group = t.selected().Group
		t.open(focus)
	}
}

func (t *groups) Update(width, height int) {
	whole := region{width: width, height: height}
	if t.isChoosing() {
		t.chooser.update(whole)
		return
	}
	key := classOfResult{t.session.Result(), t.session.View.Focus.Class}
	t.layOut(whole)
	t.updateList(key)
	if t.list == nil {
		t.cursor.Window(len(key.result.Groups), height) // it moves while the groups are compared
		return
	}
	t.cursor.Window(len(t.list.standings), max(t.layout.list.tableRows()-1, 1)) // the axis takes a line
	if !t.layout.timeline.isEmpty() {
		changes, isReady := t.searching.Get(t.host.Jobs(), key, func(context.Context) []eval.Change {
			return key.result.Changes(key.class)
		})
		t.timeline.update(t.list, changes, isReady)
	}
	if !t.layout.curve.isEmpty() {
		t.updatePanels()
	}
}

func (t *groups) updateList(of classOfResult) {
	if column := of.result.Data.Origin.Group; column != t.groupedBy {
		t.groupedBy = column
		t.sortBy(groupOrder{})
		t.hasListed = false
	}
	compared, isReady := t.comparing.Get(t.host.Jobs(), of, func(context.Context) *comparedGroups {
		return compareGroups(of)
	})
	earlier := t.list
	t.list = nil
	if !isReady {
		return
	}
	if t.layout.list.isEmpty() {
		t.order = groupOrder{}
	}
	key := groupListKey{compared: compared, order: t.order}
	if of.result.Data.HasScores && !t.session.UsesPredictions(t.session.View.Focus.Model) {
		key.isAtThreshold = true
		key.thresholdBits = math.Float64bits(t.session.Threshold())
	}
	list, _ := t.listing.GetWithoutCancelling(t.host.Jobs(), key, func(context.Context) *groupList {
		return listGroups(key, earlier)
	})
	if list == nil || list.comparedGroups != compared {
		return
	}
	t.list = list
	if !t.hasListed { // a group without positives has no curve to open on
		t.hasListed = true
		t.cursor.At = max(t.cursor.At, slices.IndexFunc(list.standings, func(standing eval.GroupStanding) bool {
			return !math.IsNaN(of.result.Groups[standing.Group].Classes[standing.Class].Of(eval.AveragePrecision))
		}))
	}
	if earlier != nil && earlier != list && earlier.comparedGroups == compared && t.cursor.At > 0 {
		t.cursor.At = list.placeOf[earlier.standings[t.cursor.At].Group]
	}
}

func (t *groups) updatePanels() {
	evaluation := t.session.Evaluation
	seriesOf := func(slot *jobs.Slot[focusOfResult, *session.View], group int) (session.Series, bool) {
		key := focusOfResult{t.list.result, t.session.View.Focus}
		key.focus.Group = group
		view, isFresh := slot.GetWithoutCancelling(t.host.Jobs(), key, func(context.Context) *session.View {
			return session.NewView(evaluation, key.focus).Prepare()
		})
		if !isFresh {
			return session.Series{}, false
		}
		series := t.session.SeriesOf(view)
		series.Name = cmp.Or(view.Group, wholeName(view.Data))
		return series, true
	}
	whole, hasWhole := seriesOf(&t.pooling, session.AllRows)
	subset, hasSubset := seriesOf(&t.viewing, t.selected().Group)
	switch {
	case hasWhole && hasSubset:
		t.panels.update(subset, whole)
	case whole.View != t.panels.whole.View: // otherwise the last group stays until the next is ready
		t.panels.update(session.Series{}, whole)
	}
}

func (t *groups) layOut(rest region) {
	const (
		minListHeight, belowHeight        = 8, 11
		minTimelineHeight, findingsHeight = 19, 14
		besideWidth, scoresHeight         = 170, 10
	)
	result := t.session.Result()
	layout := &t.layout
	layout.timeline, layout.list, layout.curve = region{}, region{}, region{}
	layout.scores, layout.findings = region{}, region{}
	hasTimeline := result.Data.Groups.Timeline != nil && len(result.Data.Groups.Timeline.Starts) > 1
	fitsBoth := rest.height >= minTimelineHeight+minListHeight+belowHeight
	t.showList = t.showList && hasTimeline && !fitsBoth
	switch {
	case hasTimeline && fitsBoth:
		layout.timeline, rest = rest.splitTop(rest.height / 2)
	case hasTimeline && !t.showList:
		layout.timeline = rest
		return
	}
	layout.list = rest
	if rest.height < minListHeight+belowHeight-2 || rest.width < 72 {
		return
	}
	if rest.width >= besideWidth && result.Data.HasScores {
		layout.list, layout.curve = rest.splitRight(rest.width * 2 / 7)
		layout.list, layout.findings = layout.list.splitBottom(belowHeight)
		if layout.curve.height >= 3*scoresHeight {
			layout.curve, layout.scores = layout.curve.splitBottom(belowHeight)
		}
		return
	}
	below := max(belowHeight, rest.height*2/5)
	listHeight := max(len(result.Groups)+tableFrame+1, 6) // the axis takes a line
	if listHeight > rest.height-below+1 {                 // the panels give up a line to show the last group
		listHeight = min(listHeight, max(rest.height-below, minListHeight))
	}
	layout.list, layout.findings = rest.splitTop(listHeight)
	if !result.Data.HasScores {
		return
	}
	layout.curve, layout.findings = layout.findings.splitRight(max(rest.width/2, 48))
	if layout.findings.height >= belowHeight+scoresHeight {
		layout.findings, layout.scores = layout.findings.splitTop(min(layout.findings.height-scoresHeight, findingsHeight))
	}
}

func (t *groups) Draw(area canvas.Area) {
	switch {
	case t.isChoosing():
		t.chooser.draw(area)
	case t.list == nil:
		drawPlaceholder(widget.Panel{Title: GroupsName}.Draw(area), "Comparing the groups…")
	default:
		t.layout.timeline.draw(area, func(area canvas.Area) {
			t.timeline.draw(area, t.selected().Group, func(group int) { t.cursor.At = t.list.placeOf[group] })
		})
		t.layout.list.draw(area, t.drawList)
		t.layout.curve.draw(area, t.panels.drawCurve)
		t.layout.scores.draw(area, t.panels.drawScores)
		t.layout.findings.draw(area, t.drawFindings)
	}
}

// wholeName says which rows the headline's metrics are of.
func wholeName(data *model.Dataset) string {
	if data.Groups.Kind == model.Splits {
		return "headline"
	}
	return "pooled"
}
