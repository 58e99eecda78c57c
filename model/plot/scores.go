package plot

import (
	"math"

	"scorelens/model/message"
	"scorelens/model/session"
)

// maxPanels keeps a page of histograms to a height that can be viewed.
const maxPanels = 24

// ofScores describes the histograms of some series. Several have a panel each, since overlaid they cannot be read.
func ofScores(series []session.Series) Plot {
	p := Plot{
		Title: "Scores of each class", Subtitle: subtitle(series),
		X: scoreAxis(message.TermsOf(series[0].View.Data.Task).Score, series),
		Y: Axis{Label: "share of the class", Max: 0.05},
	}
	if len(series) > maxPanels {
		p.Caption = message.FirstPanels(maxPanels, len(series))
		series = series[:maxPanels]
	}
	sharesThreshold := isShared(series, session.Series.CriterionWithSource)
	for _, s := range series {
		panel := Panel{Name: s.Name, Lines: histogramsOf(s, p.X), Markers: Markers(Scores, []session.Series{s})}
		if !sharesThreshold && panel.Markers != nil {
			panel.Name += ": " + panel.Markers[0].Name
			panel.Markers[0].Name = ""
		}
		for _, line := range panel.Lines {
			for _, point := range line.Points {
				roundedUp := math.Ceil(point.Y*20-1e-9) / 20
				p.Y.Max = max(p.Y.Max, roundedUp)
			}
		}
		if len(series) == 1 {
			p.Lines, p.Markers = panel.Lines, panel.Markers
		} else {
			p.Panels = append(p.Panels, panel)
		}
	}
	return p
}

// histogramsOf are of the four outcomes or, where no threshold decides them, of the two classes.
func histogramsOf(s session.Series, x Axis) []Line {
	if !s.UsesPredictions {
		return outcomeHistograms(s, x)
	}
	positives, negatives := histogramOutlines(s.View, x)
	above, below := message.SidesOf(s.View.Data.Task)
	return []Line{
		{Name: below, Points: negatives, Style: Filled, Colour: 1},
		{Name: above, Points: positives, Style: Filled, Colour: 0},
	}
}
