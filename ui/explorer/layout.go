package explorer

import (
	"slices"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
)

// layout is the height, 0 or 1, of each line around the tab, from top to bottom.
type layout struct {
	tabBar, context, files int
	filter                 int
	slider, sentence, note int
	promise                int

	tabWidth, tabHeight int
	notes               []model.Note // for the note line
}

// Update lays the screen out and updates the tab. As the terminal gets
// shorter, the lines around the tab are dropped one by one.
func (e *Explorer) Update(width, height int) {
	line := func(isWanted bool, minHeight int) int { return lineIf(isWanted && height >= minHeight) }
	e.renewStaleTabs()
	e.announceThresholds()
	view := e.session.View
	notes, _ := e.session.LiveNotes()
	// The badge and the sentence already say that the metrics are restated.
	notes = slices.DeleteFunc(notes, func(note model.Note) bool { return note.Code == message.CodeRestated })
	// The context line already counts a run's one-sided queries, and nothing else tells of its ties.
	isOnTies := func(note model.Note) bool { return note.Code == message.CodeTiesMatter }
	if at := slices.IndexFunc(notes, isOnTies); at > 0 && view.Data.Run != nil {
		notes[0], notes[at] = notes[at], notes[0]
	}
	l := layout{
		tabBar:   line(true, 3),
		context:  max(line(true, 12), line(view.IsEdited(), 6), line(view.Data.Prevalence > 0, 4)),
		files:    line(e.hasFileStatus(), 6),
		filter:   line(e.isFiltered(), 4),
		slider:   line(view.Data.HasScores, 5),
		sentence: line(true, 14),
		promise:  line(e.session.Series().Promise() != nil, 10),
		note:     line(len(notes) > 0, 8),
		notes:    notes,
	}
	if e.isSideBySide() {
		l.context, l.slider, l.sentence, l.note = line(view.Data.Prevalence > 0, 4), 0, 0, 0
	}
	l.tabWidth = width
	l.tabHeight = height - l.tabBar - l.context - l.filter - l.files - l.slider - l.sentence - l.promise - l.note
	e.layout = l
	e.tab().Update(l.tabWidth, l.tabHeight)
	if e.runAwaited() {
		e.Update(width, height)
	}
}

// Draw draws the tab and the lines around it.
func (e *Explorer) Draw(area canvas.Area) {
	tabBar, area := area.SplitTop(e.layout.tabBar)
	context, area := area.SplitTop(e.layout.context)
	files, area := area.SplitTop(e.layout.files)
	filter, area := area.SplitTop(e.layout.filter)
	area, note := area.SplitBottom(e.layout.note)
	area, promise := area.SplitBottom(e.layout.promise)
	area, sentence := area.SplitBottom(e.layout.sentence)
	area, slider := area.SplitBottom(e.layout.slider)

	draw := func(line canvas.Area, drawLine func(canvas.Area)) {
		if line.H > 0 {
			drawLine(line)
		}
	}
	draw(tabBar, e.drawTabBar)
	draw(context.Inset(1, 0), func(line canvas.Area) { e.drawContext(e.drawPrevalence(line)) })
	draw(files.Inset(1, 0), e.drawFileStatus)
	draw(filter.Inset(1, 0), e.drawFilter)
	draw(slider.Inset(1, 0), e.frame.drawSlider)
	if e.hiding.IsOn { // the other lines stay empty, so that nothing moves when they are revealed
		sentence.Inset(1, 0).Text(0, 0, tabs.HiddenNotice, theme.Highlight.Style())
	} else {
		draw(sentence.Inset(1, 0), e.frame.drawSentence)
		draw(promise.Inset(1, 0), e.drawPromise)
		draw(note.Inset(1, 0), e.drawNote)
	}
	e.tab().Draw(area)
}
