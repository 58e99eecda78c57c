package tabs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// rowReader shows one row in full. It wraps a screenful at once, and leaves the
// rest of a long row to a job.
type rowReader struct {
	starts jobs.Memo[rowTextKey, rowText]
	wholes jobs.Slot[rowTextKey, rowText]

	key         rowTextKey
	text        rowText
	top, height int
	isOpen      bool
}

// rowTextKey is all that a row's text depends on.
type rowTextKey struct {
	view          *session.View
	flagged       session.Flagged
	pairing       *boxes.Pairing
	row           int
	width, height int
	isOpen        bool
}

// rowText is a row as lines, each with the name of the field that starts on it.
type rowText struct {
	title     string
	lines     []fieldLine
	nameWidth int
	isCut     bool
}

type fieldLine struct {
	name, text string
	colour     theme.Role
}

func (r *rowReader) update(host Host, page *rowPage, row *pageRow, place region, isOpen bool) {
	key := rowTextKey{view: page.view, flagged: page.flagged, pairing: page.pairing, row: row.Row, isOpen: isOpen}
	key.width, key.height = widget.PanelInside(place.width, place.height)
	if key.row != r.key.row || !isOpen {
		r.top = 0
	}
	r.key = key
	r.height = key.height
	r.isOpen = isOpen
	t := host.Dialogs().Theme()
	r.text = r.starts.Get(key, func() rowText { return key.write(t, page, row, key.height) })
	if isOpen && r.text.isCut {
		whole, isReady := r.wholes.Get(host.Jobs(), key, func(context.Context) rowText {
			return key.write(t, page, row, math.MaxInt32)
		})
		if !isReady {
			return
		}
		r.text = whole
	}
	r.top = max(min(r.top, len(r.text.lines)-r.height), 0)
}

// actions scroll the row. There are none if it all fits.
func (r *rowReader) actions() []keys.Action {
	if !r.text.isCut && len(r.text.lines) <= r.height {
		return nil
	}
	return keys.Scroll("scroll", "scroll", r.height-1, math.MaxInt32/2, func(by int) { r.top = max(r.top+by, 0) })
}

func (r *rowReader) draw(area canvas.Area, position string) {
	inside := widget.Panel{Title: r.text.title, Aside: position}.Draw(area)
	lines := r.text.lines[max(min(r.top, len(r.text.lines)-inside.H), 0):]
	for y, line := range lines[:min(len(lines), inside.H)] {
		name, text := inside.Line(y).SplitLeft(r.text.nameWidth + tableGap)
		name.Sub(0, 0, r.text.nameWidth, 1).Name(line.name, theme.Muted.Style())
		text.Text(0, 0, line.text, line.colour.Style())
	}
	if hasMore := r.text.isCut || len(lines) > inside.H; hasMore && inside.H < area.H {
		remark := " enter shows all "
		if r.isOpen {
			remark = " ↓ more "
		}
		area.Right(area.W-2, area.H-1, remark, theme.Muted.Style())
	}
}

// fields are the file's columns in a row's panel. Only an open row has those that its summary repeats.
func (p *rowPage) fields(isOpen bool) []fileColumn {
	if isOpen {
		return p.all
	}
	return p.columns
}

// rowHeight is about how many lines a row's panel needs. It is the same for all rows, so that the layout stays still.
func (p *rowPage) rowHeight(isOpen bool) int {
	const frame, proseLines = 2, 3
	fields := p.fields(isOpen)
	height := frame + min(len(fields), 1) // a blank line comes before the fields
	if len(p.rows) > 0 {
		height += len(summarise(p, &p.rows[0]))
	}
	for _, column := range fields {
		if column.use == proseColumn {
			height += proseLines
		} else {
			height++
		}
	}
	return height
}

// write lays a row out, and stops once it has more than some lines.
func (k rowTextKey) write(t *theme.Theme, page *rowPage, row *pageRow, maxLines int) rowText {
	const maxNameWidth = 24
	fields, width := page.fields(k.isOpen), k.width
	text := rowText{title: rowTitle(page.view.Data, row.Row), nameWidth: len("Predicted")}
	for _, column := range fields {
		text.nameWidth = max(text.nameWidth, format.Width(column.name))
	}
	text.nameWidth = min(text.nameWidth, maxNameWidth, width/3)
	width -= text.nameWidth + tableGap
	add := func(name, cell string, colour theme.Role) {
		lines, isCut := wrapCell(t, cell, width, maxLines-len(text.lines))
		text.isCut = isCut
		for _, line := range lines {
			text.lines = append(text.lines, fieldLine{name, line, colour})
			name = ""
		}
	}
	for _, line := range summarise(page, row) {
		add(line.name, line.text, line.colour)
	}
	if len(fields) > 0 {
		add("", "", theme.Plain)
	}
	for _, column := range fields {
		if text.isCut {
			break
		}
		add(column.name, column.of(row.cells), theme.Plain)
	}
	return text
}

// rowTitle says where a row is in each file that has it.
func rowTitle(data *model.Dataset, row int) string {
	if data.Task == model.Detection {
		return boxTitle(data, row)
	}
	var places []string
	for _, file := range data.Files() {
		if line := file.Line(row); line > 0 {
			name := cmp.Or(file.Name, data.Origin.File) // a run may be judged in its own file
			places = append(places, filepath.Base(name)+", line "+format.Count(line))
		}
	}
	if len(places) == 0 {
		return "A row that you added"
	}
	return strings.Join(slices.Compact(places), " · ")
}

// summarise gives a row's classes, and its place in the ranking.
func summarise(page *rowPage, row *pageRow) []fieldLine {
	view := page.view
	if view.Data.Task == model.Detection {
		return summariseBox(page, row)
	}
	if view.Data.Run != nil {
		return summariseResult(page, row)
	}
	actual := fieldLine{name: "Actual", text: joinClasses(row.actual)}
	if inFile, now := view.Labels(row.Entry); inFile != now {
		was := session.LabelName(view.Data, inFile)
		if view.Data.Task == model.Multilabel {
			was += " for " + view.Class
		}
		actual.text += " (flipped from " + was + ")"
		actual.colour = theme.Warning
	}
	lines := []fieldLine{actual, {name: page.predictedTitle(), text: joinClasses(row.predicted)}}
	if !view.Data.HasScores {
		return lines
	}
	score := "none, so never flagged"
	if row.IsRanked() {
		score = view.FormatScore(row.Score)
		if view.Data.Task != model.Binary {
			score += " for " + view.Class
		}
		score += ", at rank " + format.Count(view.Ranking.ConfusionAt(row.Score).Flagged())
	}
	colour := theme.OfOutcome(page.outcome)
	return append(lines, fieldLine{"Score", score, colour}, fieldLine{"AP cost", format.Metric(row.Cost), colour})
}

// wrapCell keeps a cell's line breaks and indents, and indents JSON. It may stop after
// some lines, and then takes a time that hardly grows with the cell.
func wrapCell(t *theme.Theme, cell string, width, maxLines int) (lines []string, isCut bool) {
	const mostBytesPerCell = 4
	cell = indentJSON(cell)
	if limit := (max(maxLines, 0) + 1) * max(width, 1) * mostBytesPerCell; len(cell) > limit {
		cell = cell[:limit]
		isCut = true
	}
	for paragraph := range strings.SplitSeq(strings.TrimRight(cell, "\r\n"), "\n") {
		if len(lines) > maxLines {
			break
		}
		paragraph = strings.ReplaceAll(strings.TrimSuffix(paragraph, "\r"), "\t", "    ")
		words := strings.TrimLeft(paragraph, " ")
		indent := paragraph[:min(len(paragraph)-len(words), max(width/2, 0))]
		for _, line := range t.Wrap(words, width-len(indent)) {
			lines = append(lines, indent+line)
		}
	}
	return lines, isCut || len(lines) > maxLines
}

// indentJSON indents an object, or an array that holds objects or arrays, with its keys
// and digits as they are written. Any other text is returned as it is.
func indentJSON(cell string) string {
	text := strings.TrimSpace(cell)
	isNested := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && strings.ContainsAny(text[1:], "{[")
	var indented bytes.Buffer
	if !isNested || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return cell
	}
	return indented.String()
}
