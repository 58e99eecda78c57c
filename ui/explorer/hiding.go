package explorer

import (
	"errors"
	"fmt"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

// maxRowsToPredict is the most rows whose results a class could work out by hand.
const maxRowsToPredict = 40

// hideAction has a hint only on small data, or once the results are hidden.
func (e *Explorer) hideAction() keys.Action {
	if !e.hiding.IsOn && e.session.View.Rows > maxRowsToPredict {
		return e.hiding.Action().Hinted("")
	}
	return e.hiding.Action()
}

// HidesResults reports whether the results are hidden.
func (e *Explorer) HidesResults() bool { return e.hiding.IsOn }

// SetHidesResults hides or reveals them, as the key does.
func (e *Explorer) SetHidesResults(hides bool) { e.hiding.IsOn = hides }

// asShown is a tab, or what stands in for it while the results are hidden.
func (e *Explorer) asShown(tab tabs.Tab) tabs.Tab {
	if e.hiding.IsOn {
		return tabs.WithoutResults(tab)
	}
	return tab
}

// explainUnmet replaces the error of a rule while the results are hidden, since it tells how near the rule came.
func (e *Explorer) explainUnmet(err error) error {
	if e.hiding.IsOn {
		return errors.New("no threshold meets that rule")
	}
	return err
}

// formatHeadline formats a metric for the lines above the tab. A masked one keeps its room, so that nothing moves.
func (e *Explorer) formatHeadline(value float64) string {
	if e.hiding.IsOn {
		return fmt.Sprintf("%-*s", len(format.Metric(0)), tabs.MaskedValue)
	}
	return format.Metric(value)
}

// intervalSpans follow a value from [Explorer.formatHeadline].
func (e *Explorer) intervalSpans(interval metrics.Interval) []canvas.Span {
	text := " (95% CI " + format.Interval(interval) + ")"
	if e.hiding.IsOn {
		text = fmt.Sprintf("%-*s", format.Width(text), " (95% CI "+tabs.MaskedValue+")")
	}
	return []canvas.Span{muted(text)}
}
