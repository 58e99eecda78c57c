package explorer

import (
	"errors"
	"path/filepath"
	"slices"

	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/theme"
	"scorelens/ui/watch"
)

// fileStatus is the line of the header about the files.
type fileStatus struct {
	badge     string
	colour    theme.Role
	spans     []canvas.Span
	key, hint string
	do        func()
}

func (e *Explorer) hasFileStatus() bool {
	f := &e.files
	return e.followsFiles() &&
		(f.IsAutomatic || f.isReloading || f.failure != nil || len(f.history.loads) > 1 || f.State().Phase != watch.Unchanged)
}

func (e *Explorer) fileStatus(width int) fileStatus {
	f := &e.files
	state := f.State()
	name := format.TruncateMiddle(format.Clean(filepath.Base(state.File)), max(width-62, 12))
	hasChanged := state.Phase != watch.Unchanged
	warning := func(badge, text string) fileStatus {
		return fileStatus{
			badge: badge, colour: theme.Warning, spans: []canvas.Span{{Text: text, Style: theme.Warning.Style()}},
			key: reloadKey, hint: "reload", do: e.askForReload,
		}
	}
	switch {
	case f.isReloading && !f.IsAutomatic:
		return fileStatus{badge: "RELOADING", colour: theme.Muted, spans: []canvas.Span{muted("reading the files again")}}
	case hasChanged && f.IsAutomatic && e.session.HasEdits():
		return warning("PAUSED", name+" changed; reloading drops your what-if edits")
	case f.failure != nil && (f.IsAutomatic || !hasChanged):
		return warning("NOT RELOADED", shortCause(f.failure))
	case state.IsGone:
		return warning("CHANGED", name+" is gone; this is what it held")
	case hasChanged && !f.IsAutomatic:
		return warning("CHANGED", name+" has changed since it was read")
	case state.Phase == watch.Rewriting:
		return warning("WAITING", name+" has changed, and may be incomplete")
	}
	status := fileStatus{
		badge: "RELOADED", colour: theme.Muted, spans: f.history.summary(e, width-22),
		key: "W", hint: "history", do: e.showHistory,
	}
	if f.IsAutomatic {
		status.badge = "WATCHING"
	}
	return status
}

func (e *Explorer) drawFileStatus(line canvas.Area) {
	status := e.fileStatus(line.W)
	end := line.W
	if status.do != nil {
		end = drawKeyHint(line, status.key, status.hint) - 1
		line.OnClick(status.do)
	}
	badge := []canvas.Span{{Text: " " + status.badge + " ", Style: status.colour.Badge()}, muted(" ")}
	line.Sub(0, 0, end, 1).Spans(0, 0, slices.Concat(badge, status.spans)...)
}

// shortCause says what is wrong, without the folder or the remedy.
func shortCause(err error) string {
	if failure, isExplained := errors.AsType[*message.Error](err); isExplained && failure.File != "" {
		return format.Clean(filepath.Base(failure.File) + ": " + failure.Cause)
	}
	return format.Clean(err.Error())
}

func (e *Explorer) showReloadFailure() {
	e.ShowPage("The files could not be reloaded", []dialog.Entry{
		{Text: e.files.failure.Error()}, {Text: "The last load that succeeded stays on screen."},
	})
}
