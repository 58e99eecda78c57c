package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/lesson"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const (
	// Longer lines are hard to read.
	maxWidth     = 108
	borderHeight = 2
	// On a terminal this tall, a blank line sets the task apart from the text.
	roomyHeight = 30
	answerLabel = "Your answer "
	choiceGap   = 3
)

// textPanel is a step's text, and under it the task, the answer and the reply.
// Text that does not fit scrolls, and the task stays in view.
type textPanel struct {
	height        int // with the border
	width, within int // the size that it was laid out for

	prose      []string
	top, shown int // the first line of the prose in view, and how many are
	task       []taskLine
}

// taskLine draws one line of the task.
type taskLine func(canvas.Area)

func renderedLines(lines []string) []taskLine {
	drawn := make([]taskLine, len(lines))
	for i, line := range lines {
		drawn[i] = func(area canvas.Area) { area.Rendered(line) }
	}
	return drawn
}

func (p *textPanel) update(t *theme.Theme, step *lesson.Step, a *attempt, width, height int) {
	textWidth, _ := widget.PanelInside(width, height)
	p.prose = renderMarkdown(t, "", step.Text.Fill(a.state), theme.Plain.Style(), textWidth)
	p.task = nil
	spare := 0
	if a.task != nil {
		if height >= roomyHeight && len(p.prose) > 0 {
			p.task = renderedLines([]string{""})
		}
		var lines []taskLine
		lines, spare = taskLines(t, a, textWidth)
		p.task = append(p.task, lines...)
	}
	limit := height
	if len(step.Panels) > 0 { // the picture keeps half of the screen, unless the task needs it
		limit = min(max(height/2, len(p.task)+spare+2+borderHeight), height)
	}
	if width != p.width || height != p.within {
		p.height, p.width, p.within = 0, width, height
	}
	// It never shrinks within a step, so that the picture stays still as the live values change.
	p.height = min(max(p.height, len(p.prose)+len(p.task)+spare+borderHeight, 2+borderHeight), limit)
	_, room := widget.PanelInside(width, p.height)
	p.task = p.task[max(len(p.task)-room, 0):]
	p.shown = min(max(room-len(p.task)-spare, 0), len(p.prose))
	p.top = max(min(p.top, len(p.prose)-p.shown), 0)
}

// taskLines also says how many more lines the longest reply would take.
func taskLines(t *theme.Theme, a *attempt, width int) (lines []taskLine, spare int) {
	prompt := renderMarkdown(t, "", a.task.Prompt.Fill(a.state), theme.Highlight.Bold(), width)
	lines = renderedLines(prompt)
	if len(a.task.Choices) > 0 {
		lines = append(lines, choiceLines(t, a, width)...)
	} else if a.task.IsQuestion() {
		lines = append(lines, a.drawAnswer)
	}
	render := func(r reply) []string {
		style := r.colour.Bold()
		style.IsBold = r.colour != theme.Muted
		lead := ""
		if r.verdict != "" {
			lead = styled(t, r.verdict, style) + " "
		}
		return renderMarkdown(t, lead, r.text.Fill(a.state), theme.Plain.Style(), width)
	}
	replied := render(a.currentReply())
	for _, possible := range a.possibleReplies() {
		spare = max(spare, len(render(possible))-len(replied))
	}
	return append(lines, renderedLines(replied)...), spare
}

// possibleReplies have verdicts of about the length that they would get.
func (a *attempt) possibleReplies() []reply {
	right, wrong := doneVerdict, notYetVerdict
	if len(a.task.Choices) > 0 {
		right, wrong = rightVerdict, wrongVerdict
	} else if a.task.IsQuestion() {
		right, wrong = nearVerdict("0.000"), notVerdict("0.000")
	}
	replies := []reply{{verdict: right, text: a.task.Then}}
	for _, text := range a.task.Replies() {
		replies = append(replies, reply{verdict: wrong, text: text})
	}
	return replies
}

func (a *attempt) drawAnswer(line canvas.Area) {
	if a.isClosed && (a.field.Text() == "" || a.hasMovedOn()) {
		return
	}
	end := line.Text(0, 0, answerLabel, theme.Muted.Style())
	if a.isClosed {
		line.Text(end, 0, a.field.Text(), theme.Plain.Bold())
	} else {
		right := line.W
		if a.misses > 0 {
			right = line.Right(right, 0, fmt.Sprintf("  try %d of %d", a.misses+1, triesForNumber), theme.Muted.Style())
		}
		a.field.Draw(line.Sub(end, 0, right-end, 1))
	}
}

// choiceLines puts the choices side by side if they fit, and otherwise one under another.
func choiceLines(t *theme.Theme, a *attempt, width int) []taskLine {
	const markWidth = len("(x) a ")
	blocks := make([][]string, len(a.task.Choices))
	total := -choiceGap
	for i, choice := range a.task.Choices {
		mark, style := "( )", theme.Plain.Style()
		switch {
		case i == a.choice:
			mark, style = "(●)", theme.Plain.Bold()
		case a.isRuled[i]:
			mark, style = "(×)", theme.Muted.Style()
		case a.isClosed:
			style = theme.Muted.Style()
		}
		label := styled(t, mark+" ", style) + styled(t, letterOf(i)+" ", theme.Accent.Bold())
		text := renderMarkdown(t, "", choice.Fill(a.state), style, width-markWidth)
		blocks[i] = indent(append(text, make([]string, max(1-len(text), 0))...), label, strings.Repeat(" ", markWidth))
		total += choiceGap + ansi.StringWidth(strings.Join(blocks[i], ""))
	}
	draw := func(area canvas.Area, choice int, rendered string) {
		area.Rendered(rendered)
		if !a.isClosed {
			area.OnClick(func() { a.choose(choice) })
		}
	}
	if total <= width && len(slices.Concat(blocks...)) == len(blocks) {
		return []taskLine{func(line canvas.Area) {
			for i, block := range blocks {
				var cell canvas.Area
				cell, line = line.SplitLeft(ansi.StringWidth(block[0]) + choiceGap)
				draw(cell, i, block[0])
			}
		}}
	}
	var lines []taskLine
	for i, block := range blocks {
		for _, rendered := range block {
			lines = append(lines, func(line canvas.Area) { draw(line, i, rendered) })
		}
	}
	return lines
}

func (p *textPanel) hasMoreBelow() bool { return p.top+p.shown < len(p.prose) }

func (p *textPanel) actions() []keys.Action {
	if p.shown == 0 {
		return nil
	}
	var actions []keys.Action
	if p.hasMoreBelow() {
		actions = append(actions,
			keys.On("pgdn", "read more of the text", func() { p.top += p.shown }, "pgdown").Hinted("read on"))
	}
	if p.top > 0 {
		actions = append(actions,
			keys.On("pgup", "go back in the text", func() { p.top -= p.shown }, "pgup").Hinted("read back"))
	}
	return actions
}

func (p *textPanel) draw(area canvas.Area, title, place, lessonTitle string) {
	inside := widget.Panel{Title: title, Aside: place}.Draw(area)
	for y, line := range p.prose[p.top : p.top+p.shown] {
		inside.Line(y).Rendered(line)
	}
	for y, draw := range p.task {
		draw(inside.Line(p.shown + y))
	}
	if inside.H == area.H {
		return
	}
	border := area.Line(area.H-1).Inset(2, 0)
	end := border.W
	if p.hasMoreBelow() {
		end = border.Right(end, 0, " pgdn: the text goes on ", theme.Highlight.Bold())
	}
	border.Sub(0, 0, end, 1).Text(0, 0, " "+lessonTitle+" ", theme.Muted.Style())
}
