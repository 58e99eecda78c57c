package tabs

import (
	"math"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// judgement is what is known of a result, with how that is drawn.
type judgement struct {
	glyph rune
	name  string
}

var (
	relevant    = judgement{'●', "relevant"}
	notRelevant = judgement{'○', "not relevant"}
	unjudged    = judgement{'·', "unjudged"}
)

func judgementOf(data *model.Dataset, row int) judgement {
	switch {
	case data.SourceRow(row) < 0 || data.Classes[0].IsPositive[row]:
		return relevant
	case math.IsNaN(data.Run.Grades[row]):
		return unjudged
	}
	return notRelevant
}

// colour is that of the result's outcome. One that is neither relevant nor flagged has none.
func (j judgement) colour(isFlagged bool) theme.Role {
	switch {
	case j == relevant && isFlagged:
		return theme.TP
	case j == relevant:
		return theme.FN
	case isFlagged:
		return theme.FP
	}
	return theme.Muted
}

// stripCell draws a query's first results from left to right, with a bar after the last that is flagged.
// They are spaced out if the line has room for that at the run's depth.
func stripCell(query *eval.Result, cutoff, depth int) widget.Cell {
	return widget.Cell{Draw: func(line canvas.Area) {
		rows := query.Retrieved()
		if len(rows) == 0 {
			line.Text(0, 0, "no results", theme.Muted.Style())
			return
		}
		step := 1
		if 2*depth < line.W {
			step = 2
		}
		for i, row := range rows[:min(len(rows), line.W)] {
			x, judged := i*step, judgementOf(query.Data, int(row))
			if i >= cutoff {
				x += step
			}
			line.Set(x, 0, judged.glyph, judged.colour(i < cutoff).Style())
		}
		line.Set(min(cutoff, len(rows))*step, 0, '│', theme.Flagged.Bold())
	}}
}

// drawStripLegend explains the glyphs on the bottom border of a panel.
func drawStripLegend(panel canvas.Area) {
	const minHeight = 4
	if panel.H < minHeight {
		return
	}
	border := panel.Inset(2, 0).Line(panel.H - 1)
	x := 0
	for _, entry := range []judgement{relevant, notRelevant, unjudged, {'│', "cut-off"}} {
		text := "   " + entry.name + " "
		if x+len(text) > border.W {
			return
		}
		end := border.Text(x, 0, text, theme.Muted.Style())
		border.Set(x+1, 0, entry.glyph, theme.Plain.Style())
		x = end
	}
}
