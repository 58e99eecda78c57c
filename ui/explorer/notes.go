package explorer

import (
	"fmt"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/dialog"
	"scorelens/ui/tabs"
)

// showNotes gives the notes in full, the confidence intervals, and how the file was read.
func (e *Explorer) showNotes() {
	if e.hiding.IsOn {
		e.ShowPage("Notes", slices.Insert(e.originEntries(), 0, dialog.Entry{Text: tabs.HiddenNotice}))
		return
	}
	var notes []dialog.Entry
	for _, note := range slices.Concat(e.session.LiveNotes()) {
		notes = append(notes, dialog.Entry{Text: "! " + note.Message + " (" + note.Code + ")"})
	}
	if notes != nil {
		notes = slices.Insert(notes, 0, dialog.Entry{Term: "Worth knowing", IsHeading: true})
	}
	e.ShowPage("Notes", slices.Concat(notes, e.intervalEntries(), e.originEntries()))
}

// subject names the class, the model and the group in view, where there are others.
// A dialog must say them, because it may cover the header.
func (e *Explorer) subject() string {
	const maxNameWidth = 24
	view := e.session.View
	var parts []string
	if e.session.Result().HasSeveralClasses() {
		parts = append(parts, "class "+format.Snippet(view.Class, maxNameWidth))
	}
	if len(e.session.Models) > 1 {
		parts = append(parts, "model "+format.Snippet(e.session.Result().Name, maxNameWidth))
	}
	if view.Group != "" {
		parts = append(parts, "group "+format.Snippet(view.Group, maxNameWidth))
	}
	return strings.Join(parts, ", ")
}

// intervalEntries lists every metric of the task that has an interval.
func (e *Explorer) intervalEntries() []dialog.Entry {
	if e.session.View.Data.Run != nil {
		return e.runIntervalEntries()
	}
	const maxClassWidth = 16
	heading := "Confidence intervals"
	// A detector's lines name their class themselves, since mAP is of every class.
	if subject := e.subject(); subject != "" && e.session.View.Data.Task != model.Detection {
		heading += " for " + subject
	}
	entries := []dialog.Entry{{Term: heading, IsHeading: true}}
	for _, metric := range eval.MetricsOf(e.session.View.Data.Task) {
		if !metric.HasInterval() || metric.OfRanking != nil && !e.session.View.Data.HasScores {
			continue
		}
		name, values := metric.Name, e.session.Values()
		if metric.Kind == eval.KindCOCO {
			values = e.session.Result().Values
		} else if view := e.session.View; view.Data.Task == model.Detection {
			name = format.Snippet(view.Class, maxClassWidth) + ": " + metric.ShortName
		}
		text := format.Metric(values.Of(metric))
		if interval := values.Interval(metric); interval.IsDefined() {
			text = fmt.Sprintf("%-7s 95%% CI %s", text, format.Interval(interval))
		}
		entries = append(entries, dialog.Entry{Term: name, Text: text})
	}
	return append(entries, dialog.Entry{Text: message.IntervalsAllowFor(e.session.View.Data)})
}

// runIntervalEntries lists the means over all the queries, even with one in view.
func (e *Explorer) runIntervalEntries() []dialog.Entry {
	result := e.session.Result()
	entries := []dialog.Entry{{Term: "Means over " + message.Queries(len(result.Groups)), IsHeading: true}}
	for _, m := range eval.QueryMetrics() {
		text := format.Metric(result.Of(m))
		if interval := result.Interval(m); interval.IsDefined() {
			text += "  95% CI " + format.Interval(interval)
		}
		entries = append(entries, dialog.Entry{Term: m.NameIn(result), Text: text})
	}
	return append(entries, dialog.Entry{Text: "The intervals are Student's, and take the queries to be independent."})
}

func (e *Explorer) originEntries() []dialog.Entry {
	data := e.session.View.Data
	entries := []dialog.Entry{
		{Term: "How the file was read", IsHeading: true},
		{Term: "file", Text: data.Origin.File + " (" + data.Origin.Format + ")"},
	}
	for _, entry := range message.Reading(data, data.Origin.Scores, data.Origin.Prediction) {
		entries = append(entries, dialog.Entry{Term: entry.Term, Text: entry.Text})
	}
	return entries
}
