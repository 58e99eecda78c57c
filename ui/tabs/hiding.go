package tabs

import (
	"scorelens/model/eval"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// HideKey hides the results and reveals them. The lower-case letter zooms in on a detector's box.
const HideKey = "Z"

// HiddenNotice says that the results are hidden, and how to see them.
const HiddenNotice = "The results are hidden. Press " + HideKey + " to reveal them."

// Hiding is whether a screen hides every result, so that a class can predict them.
type Hiding struct{ IsOn bool }

// Action is the key that hides and reveals, with its hint.
func (h *Hiding) Action() keys.Action {
	toggle := func() { h.IsOn = !h.IsOn }
	if h.IsOn {
		return keys.On(HideKey, "reveal the hidden results", toggle, HideKey).Hinted("reveal")
	}
	return keys.On(HideKey, "hide the results, so that a class can predict them", toggle, HideKey).Hinted("hide")
}

// Visibility masks all but the facts about the labels while the results are hidden.
func (h *Hiding) Visibility(metric *eval.Metric) Visibility {
	if h.IsOn && metric.Kind != eval.KindLabels {
		return Masked
	}
	return Shown
}

// masker is a tab that heeds [Host.Visibility] in all that it draws.
type masker interface {
	Tab
	masksResults()
}

// WithoutResults is the tab to show while the results are hidden: the tab itself if
// it can mask them, and otherwise one that only says so. A new tab is thus safe by default.
func WithoutResults(tab Tab) Tab {
	switch tab := tab.(type) {
	case *queryList: // even the order of its list is a result
		return &tab.standIn
	case masker:
		return tab
	}
	return hiddenTab{tab.Name()}
}

type hiddenTab struct{ name string }

func (t hiddenTab) Name() string         { return t.name }
func (hiddenTab) Actions() []keys.Action { return nil }
func (hiddenTab) Update(_, _ int)        {}

func (t hiddenTab) Draw(area canvas.Area) {
	drawPlaceholder(widget.Panel{Title: t.name}.Draw(area), HiddenNotice)
}
