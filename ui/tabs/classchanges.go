package tabs

import (
	"math"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/widget"
)

// drawClassChanges lists the classes whose COCO AP differs most between two detectors. It
// takes the place of the rows that moved, since the boxes of two detectors do not pair up.
func drawClassChanges(area canvas.Area, c *eval.Comparison) {
	before, after := c.Baseline.Classes, c.Model.Classes
	classNamed := make(map[string]*eval.ClassResult, len(after))
	for class := range after {
		classNamed[after[class].Name] = &after[class]
	}
	change := func(class int) float64 {
		if later, isThere := classNamed[before[class].Name]; isThere {
			return later.Of(eval.MeanAP) - before[class].Of(eval.MeanAP)
		}
		return math.NaN()
	}
	inside := widget.Panel{Title: "Classes that changed mAP most"}.Draw(area)
	var rows []widget.Row
	for _, class := range eval.Ascending(len(before), func(class int) float64 { return -math.Abs(change(class)) }) {
		if len(rows) >= inside.H || math.IsNaN(change(class)) {
			break
		}
		ap := before[class].Of(eval.MeanAP)
		rows = append(rows, widget.Row{Cells: []widget.Cell{
			textCell(before[class].Name), countCell(before[class].Counts.Positives()),
			metricCell(ap), metricCell(ap + change(class)), textCell(format.Signed(change(class))),
		}})
	}
	title := func(result *eval.Result) string { return format.TruncateMiddle(format.Clean(result.Name), inside.W/5) }
	widget.Table(inside, []widget.Column{
		{Title: "Class", Kind: widget.NameColumn}, {Title: "Objects", DropOrder: 1},
		{Title: title(c.Baseline)}, {Title: title(c.Model)}, {Title: "Diff."},
	}, rows)
}
