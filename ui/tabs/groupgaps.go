package tabs

import (
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawFindings gives the widest gaps and what the test of the groups shows or, for folds, the selected one's rates.
func (t *groups) drawFindings(area canvas.Area) {
	l := t.list
	if l.Verdict == "" {
		t.drawRates(area)
		return
	}
	inside := widget.Panel{Title: "Widest gaps", Aside: "with " + intervalLabel + "s"}.Draw(area)
	_, below := inside.SplitTop(l.drawGaps(inside))
	mark, style := "", theme.Plain.Style()
	if l.Standings[0].IsWorse {
		mark, style = worseMark+" ", theme.Warning.Style()
	}
	height := len(below.Wrap(mark + l.Verdict))
	if height > below.H {
		border := area.Inset(2, 0).Line(area.H - 1)
		verdict := " " + mark + l.briefVerdict() + " by "
		metric, short := message.GroupTestMetric(l.result.Data)
		if border.Width(verdict+metric+" ") > border.W {
			metric = short
		}
		border.Text(0, 0, verdict+metric+" ", style)
		return
	}
	y := 0
	if below.H > height+2 {
		y++
	}
	y = below.Paragraph(y, mark+l.Verdict, style)
	data, selected := l.result.Data, t.selected()
	remarks := []string{
		message.GroupAgainstRest(data, l.result.Groups[selected.Group].Name, selected.Value, selected.Rest),
		message.WhyGroupsAreNotTestedBy(eval.PrimaryMetric(data).ShortName),
	}
	if len(l.gaps) > 0 {
		remarks = append(remarks, "The 95% CIs are widened, since each gap is the widest of many.")
	}
	for _, text := range remarks {
		if y+len(below.Wrap(text)) <= below.H {
			y = below.Paragraph(y, text, theme.Muted.Style())
		}
	}
}

func (t *groups) drawRates(area canvas.Area) {
	l, group := t.list, t.selected().Group
	inside := widget.Panel{Title: l.result.Groups[group].Name}.Draw(area)
	rates := []*eval.Metric{eval.Precision, eval.Recall, eval.FalsePositiveRate, eval.FlagRate}
	for y, m := range rates {
		text := format.Metric(l.valueOf(m, group)) + "  " + format.Interval(l.intervalOf(m, group))
		drawLabelledValue(inside.Line(y), m.Name, text)
	}
	inside.Paragraph(len(rates)+1, l.summary, theme.Plain.Style())
}

// briefVerdict counts the groups that are shown to be worse.
func (l *groupList) briefVerdict() string {
	worse := slices.IndexFunc(l.Standings, func(s eval.GroupStanding) bool { return !s.IsWorse })
	switch worse {
	case -1:
		worse = len(l.Standings)
	case 0:
		return "No group is shown to be worse"
	}
	return format.Plural(worse, "group") + " shown to be worse"
}

// drawGaps draws the gaps that fit with their groups' names in full, and returns the line after them.
func (l *groupList) drawGaps(area canvas.Area) (y int) {
	_, indented := area.SplitLeft(2)
	isShort := slices.ContainsFunc(l.gaps, func(gap eval.GroupGap) bool {
		return area.Width(describeGap(gap, false)) > area.W
	})
	for _, gap := range l.gaps {
		ends := []string{gap.Between}
		if indented.Width(gap.Between) > indented.W {
			end := func(group int) []string {
				return indented.Wrap(message.RateInGroup(l.valueOf(gap.Metric, group), l.result.Groups[group].Name))
			}
			ends = append(end(gap.High), end(gap.Low)...)
		}
		if y+1+len(ends) > area.H {
			area.Text(0, y, "A larger terminal shows more gaps.", theme.Muted.Style())
			return y + 1
		}
		style := theme.Muted.Style()
		if gap.IsShown() {
			style = theme.Plain.Bold()
		}
		text := describeGap(gap, isShort)
		if area.Width(text) > area.W {
			text = "Δ" + gap.Metric.Name + " " + message.GapWithoutInterval(gap.Gap)
		}
		area.Text(0, y, text, style)
		y++
		for _, line := range ends {
			indented.Text(0, y, line, theme.Muted.Style())
			y++
		}
	}
	return y
}

// describeGap words a gap so that it is not taken for the rate itself.
func describeGap(gap eval.GroupGap, isShort bool) string {
	name := gap.Metric.Name + " gap "
	if isShort {
		name = "Δ" + gap.Metric.Name + " "
	}
	return name + message.GapWithInterval(gap.Gap, isShort)
}
