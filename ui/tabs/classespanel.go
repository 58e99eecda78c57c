package tabs

import (
	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// classesPanel lists each class's AP but not their mean, beside the curve of the class in view.
type classesPanel struct {
	base
	curve       prCurve
	list, chart region
}

func newClassesPanel(b base) panel { return &classesPanel{base: b, curve: prCurve{base: b}} }

func (*classesPanel) room(_, _ int) room { return room{width: 40, height: 10} }

func (p *classesPanel) Actions() []keys.Action {
	move := func(direction int) {
		evaluation := p.session.Evaluation
		p.host.Refocus(func(focus session.Focus) session.Focus { return session.Shifted(evaluation, focus, 0, direction) })
	}
	return []keys.Action{keys.Vertical("go to the previous or the next class", move).
		Each("go to the previous class", "go to the next class").Hinted("class")}
}

func (p *classesPanel) Update(width, height int) {
	const minWidthForCurve = 72
	p.list, p.chart = region{width: width, height: height}, region{}
	if width >= minWidthForCurve {
		p.list, p.chart = p.list.splitLeft(width * 9 / 20)
		p.curve.update(metrics.Step{})
	}
}

func (p *classesPanel) Draw(area canvas.Area) {
	p.list.draw(area, p.drawList)
	p.chart.draw(area, p.curve.draw)
}

// drawList spreads a few classes over its height, each with a bar under it. Of many it shows those near the
// one in view.
func (p *classesPanel) drawList(area canvas.Area) {
	const maxLinesEach = 5
	classes, focus := p.session.ResultInView().Classes, p.session.View.Focus
	panel := widget.Panel{Title: "Each class's AP", Aside: format.Count(len(classes)) + " classes"}
	if p.visible().of(eval.AveragePrecision) == Absent {
		panel.Title = "The classes"
	}
	inside := panel.Draw(area)
	linesEach := min(max((inside.H+1)/len(classes), 1), maxLinesEach)
	shown := min(len(classes), inside.H)
	first := min(max(focus.Class-shown/2, 0), len(classes)-shown)
	top := max(inside.H-(shown-1)*linesEach-2, 0) / 2
	for i, class := range classes[first : first+shown] {
		lines := inside.Sub(0, top+i*linesEach, inside.W, min(linesEach, 2))
		p.drawClass(lines, class, first+i == focus.Class)
		lines.OnClick(func() {
			p.host.Refocus(func(focus session.Focus) session.Focus {
				focus.Class = first + i
				return focus
			})
		})
	}
}

func (p *classesPanel) drawClass(lines canvas.Area, class eval.ClassResult, isInView bool) {
	ap, visibility := class.Of(eval.AveragePrecision), p.visible().of(eval.AveragePrecision)
	widget.Select(lines.Line(0), isInView, theme.Accent)
	_, lines = lines.SplitLeft(tableMargin)
	end := lines.W
	if visibility != Absent {
		end = lines.Right(end, 0, visibility.Text(format.Metric(ap)), theme.Plain.Bold()) - 1
	}
	lines.Sub(0, 0, end, 1).Name(class.Name, theme.Style{IsBold: isInView})
	if visibility == Shown {
		widget.Bar(lines.Line(1), ap, theme.Accent)
	}
}
