package tabs

import (
	"context"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// costPanel shows the cost at each threshold, and the bill at the one in view.
type costPanel struct {
	base
	pricing jobs.Slot[pricingKey, pricedView]
	priced  pricedView
	isReady bool
	// hidesCheapest leaves the least cost to be found.
	hidesCheapest bool
}

type pricingKey struct {
	view *session.View
	rule *eval.Rule
}

type pricedView struct {
	plot.CostCurve
	chart *chart.Chart
}

func (c *costPanel) update() {
	series := c.session.Series()
	key := pricingKey{series.View, series.CostRule}
	c.priced, c.isReady = c.pricing.Get(c.host.Jobs(), key, func(context.Context) pricedView {
		curve := plot.NewCostCurve(series)
		return pricedView{curve, chart.New(plot.CostPlot(curve))}
	})
}

func (c *costPanel) draw(area canvas.Area) {
	const billWidth, gap = 33, 2
	title := "Cost vs " + plot.ThresholdName(c.session.View)
	inside := widget.Panel{Title: title, Aside: format.Truncate(c.session.CostRule.Text, 30)}.Draw(area)
	switch {
	case !c.isReady:
	case c.session.Series().UsesPredictions:
		drawPlaceholder(inside, "The predictions follow from no threshold. Move it to see the cost.")
	case !c.priced.Cheapest.IsMet:
		drawPlaceholder(inside, "A row that you added or flipped has no cost.")
	case c.hidesThreshold:
		c.drawCurve(inside)
	default:
		curve, bill := inside.SplitRight(billWidth + gap)
		c.drawCurve(curve)
		c.drawBill(bill.Sub(gap, 0, billWidth, bill.H))
	}
}

// visibility is that of the counts that the costs are made of.
func (c *costPanel) visibility() Visibility {
	return c.visible().of(eval.TruePositives, eval.FalsePositives, eval.FalseNegatives)
}

func (c *costPanel) drawCurve(area canvas.Area) {
	if c.visibility() != Shown {
		drawPlaceholder(area, MaskedValue)
		return
	}
	described := c.priced.chart.Plot()
	markers := c.markers(plot.Cost)
	if !c.hidesCheapest {
		markers = slices.Concat(described.Markers, markers)
	}
	plotted := c.priced.chart.Draw(area, markers)
	plotted.OnDrag(func(x, _ int) { c.session.SlideTo(described.X.At(shareAt(x, plotted.W))) })
}

// drawBill lists the amounts, from the most needed down.
func (c *costPanel) drawBill(area canvas.Area) {
	view := c.session.View
	bill := c.priced.Bill(c.session.Cut())
	cheapest := c.priced.Cheapest.Cut
	lines := []struct {
		label string
		style theme.Style
	}{
		{"caught", theme.TP.Style()},
		{"missed", theme.FN.Style()},
		{"review of false alarms", theme.FP.Style()},
		{"cost: missed + review", theme.Plain.Bold()},
		{"○ least cost", theme.Muted.Style()},
	}
	amounts := format.MoneyColumn(bill.Caught, bill.Missed, bill.Review, bill.Total(), c.priced.Bill(cheapest).Total())
	if c.hidesCheapest { // only the costs are then of interest
		lines, amounts = lines[1:len(lines)-1], amounts[1:]
	}
	y := max(area.H-len(lines)-1, 0) / 2
	for i, line := range lines {
		start := area.Right(area.W, y+i, c.visibility().Text(amounts[i]), line.style)
		area.Sub(0, y+i, start-1, 1).Text(0, 0, line.label, line.style)
	}
	if c.hidesCheapest || c.visibility() != Shown {
		return
	}
	where := "  by flagging " + message.Flagged(view.Data, view.ThresholdFor(cheapest))
	if view.Data.Task == model.Detection {
		where = "  at " + message.ConfidenceAtLeast(view.ThresholdFor(cheapest))
	}
	area.Text(0, y+len(lines), where, theme.Muted.Style())
}
