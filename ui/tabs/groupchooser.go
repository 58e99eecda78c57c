package tabs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/grouping"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

const defaultRanges = 4

// groupChooser lists the ways to group the rows, beside the groups that the selected way would give.
type groupChooser struct {
	base
	isOpen    bool // although there are groups
	isLoading bool
	ranges    int
	first     string // the choice that is to be crossed with the next
	cursor    widget.Cursor

	isListed   bool // the choices are up to date, or could not be read
	typedAhead []func()

	sampling jobs.Slot[*model.Dataset, groupSample]
	listing  jobs.Slot[groupChoicesKey, []groupChoice]
	sample   groupSample
	choices  []groupChoice

	listArea, previewArea, chartArea region
}

type groupSample struct {
	*grouping.Sample
	err error
}

type groupChoicesKey struct {
	sample *grouping.Sample
	data   *model.Dataset
	class  int
	ranges int
	first  string
}

// groupChoice is one way to group the rows. The one without a column removes the groups.
type groupChoice struct {
	column string
	bins   grouping.Bins
	noun   string
	names  []string
	// The weights in the sample of each group's rows, and of its positives.
	sizes, positives []float64
}

func (c groupChoice) value() string { return c.bins.Of(cmp.Or(c.column, load.None)) }

func (c *groupChooser) open() { c.isOpen = true }

func (c *groupChooser) actions() []keys.Action {
	var actions []keys.Action
	if c.first != "" {
		back := func() { c.first, c.typedAhead = "", nil }
		actions = append(actions, keys.On("esc", "do not cross", back, "esc").Hinted("back"))
	} else if c.isOpen {
		back := func() { c.isOpen, c.typedAhead = false, nil }
		actions = append(actions, keys.On("esc", "keep the groups", back, "esc").Hinted("back"))
	}
	if c.isLoading || c.isListed && len(c.choices) == 0 {
		return actions
	}
	// Until the choices are listed, any of the keys may turn out to apply.
	total, canCross, hasRanges := math.MaxInt32, true, true
	if c.isListed {
		choice := c.choices[c.cursor.At]
		total, canCross, hasRanges = len(c.choices), choice.column != "", choice.bins.Ranges > 0
	}
	move := func(by int) { c.queue(func() { c.cursor.Move(by) }) }
	own := append(keys.Scroll("move the cursor", "column", c.listArea.tableRows()-1, total, move),
		keys.On("enter", "group by this", func() { c.queue(c.choose) }, "enter").Hinted("group"))
	if c.first == "" && canCross {
		own = append(own, keys.On("x", "cross this with a second column", func() { c.queue(c.cross) }, "x").Hinted("cross"))
	}
	if hasRanges {
		change := func(direction int) { c.queue(func() { c.changeRanges(direction) }) }
		own = append(own,
			keys.Pair("- +", "fewer or more ranges", change, []string{"-"}, []string{"+", "="}).Hinted("ranges").
				Each("use fewer ranges", "use more ranges"))
	}
	return append(own, actions...)
}

// queue keeps a key's work until the choices that it is meant for are listed.
func (c *groupChooser) queue(work func()) { c.typedAhead = append(c.typedAhead, work) }

func (c *groupChooser) cross() {
	if choice := c.choices[c.cursor.At]; c.first == "" && choice.column != "" {
		c.first = choice.value()
	}
}

func (c *groupChooser) changeRanges(direction int) {
	if c.choices[c.cursor.At].bins.Ranges > 0 {
		c.ranges = min(max(c.ranges+direction, 2), grouping.MaxRanges)
	}
}

func (c *groupChooser) choose() {
	columns := []string{c.choices[c.cursor.At].value()}
	if c.first != "" {
		columns = slices.Insert(columns, 0, c.first)
	}
	regroup := func(options *load.Options) {
		c.isLoading = true // only now, since the user may call the reload off
		options.Regroup = columns
	}
	c.host.Reload(regroup, func(err error) {
		c.isLoading = false
		if err != nil {
			c.host.ShowPage("These groups cannot be made", []dialog.Entry{{Text: err.Error()}})
			return
		}
		c.isOpen, c.first = false, ""
	})
}

func (c *groupChooser) update(whole region) {
	c.list(whole)
	for c.isListed && len(c.typedAhead) > 0 {
		work := c.typedAhead[0]
		c.typedAhead = c.typedAhead[1:]
		if len(c.choices) > 0 && !c.isLoading {
			work()
			c.list(whole)
		}
	}
}

func (c *groupChooser) list(whole region) {
	result := c.session.Result()
	data := cmp.Or(result.Data.AllSplits, result.Data)
	sample, isReady := c.sampling.Get(c.host.Jobs(), data, func(ctx context.Context) groupSample {
		sample, err := grouping.TakeSample(ctx, data)
		return groupSample{sample, err}
	})
	c.sample, c.choices, c.isListed = groupSample{}, nil, false
	if !isReady {
		return
	}
	c.sample = sample
	if sample.err != nil {
		c.isListed = true
		return
	}
	key := groupChoicesKey{sample.Sample, data, c.session.View.Focus.Class, c.ranges, c.first}
	c.choices, c.isListed = c.listing.GetWithoutCancelling(c.host.Jobs(), key, func(context.Context) []groupChoice {
		return listChoices(key, data.Groups != nil)
	})
	c.layOut(whole)
	c.cursor.Window(len(c.choices), max(c.listArea.tableRows(), 1))
}

// layOut makes the list as tall as its choices or their groups need, and gives the chart the rest.
func (c *groupChooser) layOut(whole region) {
	const frame, minListHeight, minChartHeight, tall, wide = 3, 8, 9, 28, 70
	mostGroups := 0
	for _, choice := range c.choices {
		mostGroups = max(mostGroups, len(choice.names))
	}
	listHeight := max(len(c.choices)+frame, minListHeight, min(mostGroups+frame, whole.height*2/5))
	if whole.height >= tall {
		listHeight = min(listHeight, whole.height*3/5)
	}
	c.listArea, c.previewArea, c.chartArea = whole, region{}, region{}
	if whole.height-listHeight >= minChartHeight {
		c.listArea, c.chartArea = whole.splitTop(listHeight)
	}
	if whole.width >= wide {
		c.listArea, c.previewArea = c.listArea.splitLeft(whole.width * 9 / 20)
	}
}

func listChoices(key groupChoicesKey, hasGroups bool) []groupChoice {
	var first *model.Groups
	firstColumn, firstBins := grouping.Cut(key.first)
	for _, column := range key.sample.Columns {
		if column.Name == key.first {
			first = column.ByValue
		} else if column.Name == firstColumn && first == nil {
			first = column.Groups(firstBins)
		}
	}
	var free, withRoles []groupChoice
	for _, column := range key.sample.Columns {
		for _, bins := range column.Choices(key.ranges) {
			if first != nil && column.Name == firstColumn {
				continue
			}
			groups := column.Groups(bins)
			noun := message.GroupNoun(groups)
			if first != nil {
				groups = grouping.Cross(first, groups)
				noun = message.GroupNoun(groups)
			}
			choice := groupChoice{column: column.Name, bins: bins, noun: noun, names: groups.Names}
			choice.sizes, choice.positives = key.weigh(groups)
			if column.HasRole {
				withRoles = append(withRoles, choice)
			} else {
				free = append(free, choice)
			}
		}
	}
	if hasGroups && first == nil {
		withRoles = append(withRoles, groupChoice{})
	}
	return append(free, withRoles...)
}

// weigh sums the weights of the sampled rows in each group, and of the positives among them.
func (k groupChoicesKey) weigh(groups *model.Groups) (sizes, positives []float64) {
	sizes, positives = make([]float64, len(groups.Names)), make([]float64, len(groups.Names))
	for i, row := range k.sample.Rows {
		weight := 1.0
		if k.data.Weights != nil {
			weight = k.data.Weights[row]
		}
		sizes[groups.Of[i]] += weight
		if k.data.IsPositive(k.class, row) {
			positives[groups.Of[i]] += weight
		}
	}
	return sizes, positives
}

func (c *groupChooser) draw(area canvas.Area) {
	panel := widget.Panel{Title: "Group the rows by"}
	if c.first != "" {
		panel.Title = "Cross " + c.first + " with"
	}
	switch {
	case c.isLoading:
		drawPlaceholder(panel.Draw(area), "Making the groups…")
	case c.sample.err != nil:
		drawPlaceholder(panel.Draw(area), c.sample.err.Error())
	case !c.isListed && len(c.choices) == 0:
		drawPlaceholder(panel.Draw(area), "Reading the columns…")
	case len(c.choices) == 0:
		drawPlaceholder(panel.Draw(area), "No other column divides these rows.")
	default:
		c.drawList(panel.Draw(c.listArea.in(area)))
		c.previewArea.draw(area, c.drawPreview)
		c.chartArea.draw(area, c.drawPrevalences)
	}
}

func (c *groupChooser) drawList(area canvas.Area) {
	columns := []widget.Column{{Title: "Column", Kind: widget.NameColumn}, {Title: "Gives", Kind: widget.TextColumn}}
	if !c.sample.IsWhole {
		columns[1].Title = "Gives at least"
	}
	const widthForNames, mostNames = 50, 12
	if area.W >= widthForNames {
		columns = append(columns, widget.Column{Title: "Groups", Kind: widget.TextColumn, DropOrder: 1})
	}
	var rows []widget.Row
	from, to := c.cursor.Visible()
	for index := from; index < to; index++ {
		choice := c.choices[index]
		cells := []widget.Cell{textCell(choice.column), mutedCell(format.Plural(len(choice.names), choice.noun))}
		switch {
		case choice.column == "":
			cells = []widget.Cell{textCell("(none)"), mutedCell("no groups")}
		case c.first != "":
			cells[0].Text = choice.value()
		}
		names := format.Clean(format.List(choice.names, mostNames))
		rows = append(rows, widget.Row{
			Cells:      append(cells, mutedCell(names))[:len(columns)],
			IsSelected: index == c.cursor.At, OnClick: func() { c.cursor.At = index },
		})
	}
	widget.Table(area, columns, rows)
}
