package screens

import (
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

const bannerHeight = 3

var wordmark = [bannerHeight]string{
	"┏━┓┏━╸┏━┓┏━┓┏━╸╻  ┏━╸┏┓╻┏━┓",
	"┗━┓┃  ┃ ┃┣┳┛┣╸ ┃  ┣╸ ┃┗┫┗━┓",
	"┗━┛┗━╸┗━┛╹┗╸┗━╸┗━╸┗━╸╹ ╹┗━┛",
}

// drawBanner draws the program's name and what it is for, in bannerHeight lines.
func drawBanner(area canvas.Area) {
	const wordmarkWidth, textWidth = 32, 42
	if area.Theme().IsASCII || area.W < wordmarkWidth+textWidth {
		area.Centre(0, "s c o r e l e n s", theme.Accent.Bold())
		area.Centre(2, "Move a classifier's threshold, and see how AP is earned.", theme.Muted.Style())
		return
	}
	name, text := area.SplitLeft(wordmarkWidth)
	for y, line := range wordmark {
		name.Text(0, y, line, theme.Accent.Bold())
	}
	text.Text(0, 0, "Move a classifier's threshold, and see", theme.Plain.Style())
	text.Text(0, 1, "how average precision is earned.", theme.Plain.Style())
	drawRanking(text.Line(2))
}

// drawRanking draws an example of rows in the order of their scores, with a threshold among them.
func drawRanking(line canvas.Area) {
	const rows = "○○○○●○○○●○○┃●○●●○●●●"
	positive, negative := theme.FN, theme.TN
	for i, row := range []rune(rows) {
		switch row {
		case '●':
			line.Set(2*i, 0, row, positive.Style())
		case '○':
			line.Set(2*i, 0, row, negative.Style())
		default:
			line.Set(2*i, 0, row, theme.Flagged.Bold())
			positive, negative = theme.TP, theme.FP
		}
	}
}
