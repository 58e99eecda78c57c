package explorer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
)

// contextDetail is how much the context line says.
type contextDetail struct {
	file, other int  // limits on the widths of the file's name and of the other names
	isBrief     bool // clusters, folds, the held-out split and the columns get the fewest words
}

// contextDetails are tried in turn, until the line fits.
var contextDetails = []contextDetail{
	{60, 40, false}, {24, 24, false}, {16, 16, false}, {12, 12, false}, {0, 12, false},
	{12, 12, true}, {0, 12, true},
}

// drawContext says which file and columns are in view, or that they are edited.
func (e *Explorer) drawContext(line canvas.Area) {
	if e.session.View.IsEdited() {
		line.Spans(0, 0,
			canvas.Span{Text: " WHAT-IF ", Style: theme.Warning.Badge()},
			canvas.Span{Text: " " + e.editSummary(), Style: theme.Warning.Style()})
		return
	}
	var spans []canvas.Span
	for _, detail := range contextDetails {
		spans = e.frame.contextSpans(detail)
		if line.SpansWidth(spans...) <= line.W {
			break
		}
	}
	end := line.Spans(0, 0, keepWholeParts(line, spans)...)
	if !e.frame.hasColumnPicker || e.source.PickColumns == nil {
		return
	}
	if end+len("  c columns") <= line.W {
		drawKeyHint(line, "c", "columns")
	}
	line.OnClick(e.pickColumns)
}

// keepWholeParts leaves out the last parts of a line that is too long, and never cuts a name.
// Each part but the first starts with a dot.
func keepWholeParts(line canvas.Area, spans []canvas.Span) []canvas.Span {
	kept := spans
	for i := len(spans) - 1; i > 0 && line.SpansWidth(kept...) > line.W; i-- {
		if strings.HasPrefix(spans[i].Text, " · ") {
			kept = append(slices.Clone(spans[:i]), muted(" …"))
		}
	}
	return kept
}

func (e *Explorer) editSummary() string {
	view := e.session.View
	edits := format.Plural(view.Edits(), "edit")
	total, latest := view.EditEffect()
	_, ignoresEdits := e.tab().(tabs.EditIgnorer)
	switch {
	case ignoresEdits:
		return "this tab shows the file, without the " + edits
	case e.hiding.IsOn:
		return edits + "; last: " + latest
	case view.Edits() > 1:
		return total + " in " + edits + "; last: " + latest
	}
	return total + " · " + latest
}

// contextParts builds a context line.
type contextParts []canvas.Span

// add appends a text after the words for its role, unless it is empty.
func (p *contextParts) add(role, text string, style theme.Style) {
	if text == "" {
		return
	}
	if len(*p) > 0 && role != " = " {
		role = " · " + role
	}
	*p = append(*p, muted(role), canvas.Span{Text: text, Style: style})
}

// short fits any name but a file's to the detail.
func (d contextDetail) short(name string) string {
	return format.TruncateMiddle(format.Clean(name), d.other)
}

// shortFile leaves out the folders of a path that is too long, before it cuts the name.
func (d contextDetail) shortFile(path string) string {
	path = format.Clean(path)
	if format.Width(path) > d.file {
		return format.TruncateMiddle(filepath.Base(path), d.file)
	}
	return path
}

func (e *Explorer) contextSpans(detail contextDetail) []canvas.Span {
	view := e.session.View
	data := view.Data
	plain := theme.Plain.Style()
	var spans contextParts
	add, short := spans.add, detail.short
	add("", detail.shortFile(data.Origin.File), plain)
	add("only "+e.groupColumnInView(detail), short(view.Group), theme.Highlight.Bold())
	heldOutRole := "held out: "
	if detail.isBrief {
		heldOutRole = "only "
	}
	add(heldOutRole, short(format.List(data.Origin.HeldOut, 2)), theme.Highlight.Bold())
	add("", format.Plural(view.Rows, "row")+e.clustersInView(short(data.Origin.Cluster), detail), theme.Muted.Style())
	add("", e.foldsInView(detail), theme.Muted.Style())
	positiveRole, rankedRole := "positive: ", "ranked by "
	if detail.isBrief {
		positiveRole, rankedRole = "", "by "
	}
	if data.Task == model.Multilabel {
		add("positive: ", short(view.Class), theme.Accent.Bold())
	} else {
		add(positiveRole, short(e.columnInView(data.Origin.Labels)), plain)
		add(" = ", short(view.Class), theme.Accent.Bold())
	}
	scores := short(e.columnInView(data.Origin.Scores))
	switch {
	case !data.HasScores:
		add("predictions: ", cmp.Or(short(data.Origin.Prediction), scores), plain)
	case data.LowerIsPositive:
		add(rankedRole+"low ", scores, plain)
	default:
		add(rankedRole, scores, plain)
	}
	if data.AsRead().AreCounts {
		add("count: ", short(data.Origin.Weight), plain)
	} else {
		add("weight: ", short(data.Origin.Weight), plain)
	}
	return spans
}

// groupColumnInView goes before the name of the group in view, which may be a bare number or range.
func (e *Explorer) groupColumnInView(detail contextDetail) string {
	data := e.session.Result().Data
	column := detail.short(data.Origin.Group)
	switch groups := data.Groups; {
	case groups == nil || column == "" || groups.Timeline != nil || groups.IsCrossed && detail.isBrief:
		return ""
	case groups.IsCrossed:
		return column + ": "
	case groups.IsOrdered:
		return column + " "
	}
	return column + "="
}

// clustersInView describes the clusters of a column, in words that follow the number of rows.
func (e *Explorer) clustersInView(column string, detail contextDetail) string {
	view := e.session.View
	switch {
	case view.Data.Clusters == nil:
		return ""
	case view.Group == "" && detail.isBrief:
		return " in " + format.Plural(view.Data.Clusters.Count, "cluster")
	case view.Group == "":
		return " in " + format.Plural(view.Data.Clusters.Count, column+" cluster")
	case detail.isBrief:
		return " in clusters"
	}
	return " in " + column + " clusters"
}

// foldsInView counts the folds that are pooled in the view, and gives the mean of their APs.
func (e *Explorer) foldsInView(detail contextDetail) string {
	view, result := e.session.View, e.session.Result()
	if view.Group != "" || view.Data.Groups == nil || view.Data.Groups.Kind != model.Folds {
		return ""
	}
	folds := format.Plural(len(result.Groups), "fold")
	if detail.isBrief || !view.Data.HasScores {
		return folds
	}
	mean := result.MeanOverGroups(func(fold *eval.Result) float64 {
		return fold.Classes[view.Focus.Class].Of(eval.AveragePrecision)
	})
	return folds + ", mean AP " + e.formatHeadline(mean)
}

// columnInView names the column of the class in view, if there is one column
// for each class, and otherwise all the columns.
func (e *Explorer) columnInView(columns []string) string {
	view := e.session.View
	name := format.List(columns, 1)
	if len(columns) > 1 && len(columns) == len(view.Data.Classes) {
		name = columns[view.Focus.Class]
	}
	if _, err := strconv.Atoi(name); err == nil {
		return "column " + name
	}
	return name
}
