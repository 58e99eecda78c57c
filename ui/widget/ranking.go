package widget

import (
	"slices"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Ranking draws a small ranking with rank 1 on the left: + for a positive and − for a negative, each under its
// rank. Tied rows share a bracket with their score. The marks grow with the room, and rows that do not fit on one
// line go on below. Ranks count from 1.
type Ranking struct {
	Rows        []metrics.Entry // from the top down; see [RankedRows]
	ShowsScores bool            // of every row, not only of ties
	// Captions go under some ranks. Unless it is nil, their line is kept even when it is empty.
	Captions map[int]string
	// Prefix is how many of the top rows are marked by a bar above them, which PrefixLabel names.
	Prefix      int
	PrefixLabel string
	// ShowsOutcomes colours each row by its outcome, taking the prefix as flagged.
	ShowsOutcomes bool
	Selected      int // the rank that is pointed at, or 0
}

// RankedRows lists at most the first rows of a ranking.
func RankedRows(ranking *metrics.Ranking, most int) []metrics.Entry {
	var rows []metrics.Entry
	for place := range ranking.Places(0, min(ranking.Len(), most)) {
		rows = append(rows, ranking.Entry(place))
	}
	return rows
}

// rankingLayout is the sizes at which a ranking is drawn. A band is one line of rows with their ranks and captions.
type rankingLayout struct {
	gutter      int // the width of the lines' names
	pitch       int // from one row to the next
	markWidth   int
	markHeight  int
	rowsPerBand int
	bands       int
	bandHeight  int
}

const (
	rankingGutter = 6
	widestPitch   = 10
)

func (r Ranking) isTied(i int) bool {
	return i > 0 && r.Rows[i-1].Score == r.Rows[i].Score || i+1 < len(r.Rows) && r.Rows[i+1].Score == r.Rows[i].Score
}

func (r Ranking) hasScoreLine() bool {
	for i := range r.Rows {
		if r.ShowsScores || r.isTied(i) {
			return true
		}
	}
	return false
}

// narrowestPitch leaves a space after the widest text of any row.
func (r Ranking) narrowestPitch() int {
	widest := len(strconv.Itoa(len(r.Rows)))
	for i, row := range r.Rows {
		widest = max(widest, format.Width(r.Captions[i+1]))
		if r.ShowsScores {
			widest = max(widest, len(format.Score(row.Score)))
		}
	}
	return widest + 1
}

func (r Ranking) layout(width, height int) rankingLayout {
	rows, narrowest := max(len(r.Rows), 1), r.narrowestPitch()
	var l rankingLayout
	if (width-rankingGutter+1)/rows >= max(narrowest, 4) {
		l.gutter = rankingGutter
	}
	room := width - l.gutter + 1 // the last row needs no space after it
	l.pitch = max(min(room/rows, widestPitch), narrowest)
	l.rowsPerBand = max(room/l.pitch, 1)
	l.bands = (rows + l.rowsPerBand - 1) / l.rowsPerBand
	l.markWidth = min(l.pitch-1-l.pitch%2, 7) // odd, so that the sign is in the middle

	textLines := 1
	for _, isShown := range []bool{r.Prefix > 0, r.hasScoreLine(), r.Captions != nil} {
		if isShown {
			textLines++
		}
	}
	l.markHeight = 1
	if l.markWidth >= 3 && l.bands*(textLines+4)-1 <= height {
		l.markHeight = 3
	}
	l.bandHeight = textLines + l.markHeight
	return l
}

// Height is how many lines the ranking takes in an area of a size. It is more than the height if some rows
// would be cut off.
func (r Ranking) Height(width, height int) int {
	l := r.layout(width, height)
	return l.bands*(l.bandHeight+1) - 1
}

// Draw draws the ranking at the top of the area, in the middle of its width, and returns the line after it.
func (r Ranking) Draw(area canvas.Area) int {
	l := r.layout(area.W, area.H)
	area = area.Centred(l.gutter + min(len(r.Rows), l.rowsPerBand)*l.pitch - 1)
	for band := range l.bands {
		from := band * l.rowsPerBand
		lines := area.Sub(0, band*(l.bandHeight+1), area.W, l.bandHeight)
		r.drawBand(lines, l, from, min(from+l.rowsPerBand, len(r.Rows)))
	}
	return min(l.bands*(l.bandHeight+1)-1, area.H)
}

// drawBand draws the rows with indexes from to to-1.
func (r Ranking) drawBand(area canvas.Area, l rankingLayout, from, to int) {
	names, area := area.SplitLeft(l.gutter)
	// cells is the part of a line that lies over or under the rows first to last-1.
	cells := func(y, first, last int) canvas.Area {
		return area.Sub((first-from)*l.pitch, y, (last-first)*l.pitch-1, 1)
	}
	y := 0
	if r.Prefix > 0 {
		drawPrefix(cells(y, from, min(r.Prefix, to)), r.PrefixLabel)
		y++
	}
	markLine := y + 1
	scoreLine := markLine + l.markHeight
	names.Text(0, y, "rank", theme.Muted.Style())
	names.Text(0, markLine+l.markHeight/2, "label", theme.Muted.Style())
	if r.hasScoreLine() {
		names.Text(0, scoreLine, "score", theme.Muted.Style())
	}
	for i := from; i < to; i++ {
		rank, caption := theme.Muted.Style(), theme.Plain.Bold()
		if i+1 == r.Selected {
			rank, caption = theme.Highlight.Badge(), theme.Highlight.Bold()
		}
		cells(y, i, i+1).Centre(0, strconv.Itoa(i+1), rank)
		r.drawMark(area.Sub((i-from)*l.pitch, markLine, l.pitch-1, l.markHeight).Centred(l.markWidth), i)
		if r.Captions != nil {
			cells(l.bandHeight-1, i, i+1).Centre(0, r.Captions[i+1], caption)
		}
	}
	for first := from; first < to; {
		score := r.Rows[first].Score
		last := to
		if other := slices.IndexFunc(r.Rows[first+1:to], func(e metrics.Entry) bool { return e.Score != score }); other >= 0 {
			last = first + 1 + other
		}
		if r.ShowsScores || r.isTied(first) {
			drawScore(cells(scoreLine, first, last), format.Score(score), r.isTied(first))
		}
		first = last
	}
}

func drawPrefix(line canvas.Area, label string) {
	line.Repeat(0, 0, line.W, '━', theme.Flagged.Style())
	if padded := " " + label + " "; label != "" && line.Width(padded) <= line.W {
		line.Centre(0, padded, theme.Flagged.Bold())
	}
}

func drawScore(line canvas.Area, score string, isTie bool) {
	if !isTie {
		line.Centre(0, score, theme.Plain.Style())
		return
	}
	line.Repeat(0, 0, line.W, '─', theme.Muted.Style())
	line.Set(0, 0, '╰', theme.Muted.Style())
	line.Set(line.W-1, 0, '╯', theme.Muted.Style())
	for _, text := range []string{" tied at " + score + " ", " tie: " + score + " ", " " + score + " ", score} {
		if len(text)+2 <= line.W {
			line.Centre(0, text, theme.Plain.Style())
			return
		}
	}
}

// drawMark fills its area with a solid mark for a positive, or a hollow one for a negative.
func (r Ranking) drawMark(area canvas.Area, i int) {
	isPositive := r.Rows[i].IsPositive
	colour := theme.Muted
	switch {
	case r.ShowsOutcomes:
		colour = theme.OfOutcome(metrics.OutcomeOf(isPositive, i < r.Prefix))
	case i+1 == r.Selected:
		colour = theme.Highlight
	case isPositive:
		colour = theme.Accent
	}
	middle := area.H / 2
	if area.H >= 3 && !area.Theme().IsASCII { // an edge in ASCII is made of the same signs as the marks
		drawMarkEdge(area, isPositive, colour.Style())
	}
	if !isPositive {
		area.Centre(middle, "−", colour.Bold())
		return
	}
	area.Repeat(0, middle, area.W, ' ', colour.Badge())
	area.Centre(middle, "+", colour.Badge())
}

func drawMarkEdge(area canvas.Area, isSolid bool, style theme.Style) {
	right := area.W - 1
	if isSolid {
		area.Repeat(0, 0, area.W, '▄', style)
		area.Repeat(0, 2, area.W, '▀', style)
		return
	}
	for y, glyphs := range [][]rune{[]rune("╭─╮"), []rune("│ │"), []rune("╰─╯")} {
		area.Repeat(0, y, area.W, glyphs[1], style)
		area.Set(0, y, glyphs[0], style)
		area.Set(right, y, glyphs[2], style)
	}
}
