package tabs

import (
	"cmp"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawCounts lists each visible class's threshold, if it is at one, and its outcomes.
func (t *classes) drawCounts(area canvas.Area) {
	result := t.session.Result()
	data := result.Data
	isBesideList := t.layout.counts.x > 0 // the list's names then serve both tables
	hasThresholds := data.HasScores && !t.usesPredictions()

	var columns []widget.Column
	if !isBesideList {
		columns = append(columns, widget.Column{Title: "Class", Kind: widget.NameColumn})
	}
	if hasThresholds {
		columns = append(columns, widget.Column{Title: "Threshold", Kind: widget.ScoreColumn})
	}
	for i, outcome := range metrics.Outcomes {
		columns = append(columns, widget.Column{Title: outcome.String(), MinWidth: 4, DropOrder: i})
	}
	rows := t.visibleRows(func(focus session.Focus) (cells []widget.Cell) {
		if !isBesideList {
			cells = append(cells, t.nameCell(focus))
		}
		if hasThresholds {
			cells = append(cells, textCell(cmp.Or(format.Exact(data.DisplayScore(t.session.ThresholdOf(focus))), "none")))
		}
		counts := t.session.CountsOf(focus)
		for _, outcome := range metrics.Outcomes {
			cells = append(cells, widget.Cell{Text: format.CompactCount(outcome.Of(counts)), Colour: theme.OfOutcome(outcome)})
		}
		return cells
	})

	panel := widget.Panel{Title: "Each against the rest"}
	if hasThresholds && isBesideList && area.W < minClassListWidth { // the list has no room to say so
		panel.Title = capitalised(eachAtItsThreshold)
	}
	inside := panel.Draw(area)
	widget.Table(inside, columns, rows)
	if top := len(rows) + 2; result.Matrix != nil && top+len(inside.Wrap(message.NoMatrixAtThresholds)) <= inside.H {
		inside.Paragraph(top, message.NoMatrixAtThresholds, theme.Muted.Style())
	}
}
