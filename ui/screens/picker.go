package screens

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/grouping"
	"scorelens/model/load"
	"scorelens/model/table"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// PickerHost is what the column picker needs of the root.
type PickerHost interface {
	Navigator
	// LoadIfChanged is Load, unless the explorer already shows the request.
	LoadIfChanged(Request)
	Copy(text string)
}

// Picker lets the user give columns their roles, in a preview of the table.
type Picker struct {
	host           PickerHost
	request        Request
	cursor         int  // a column
	showsTruthFile bool // the preview is of the --truth file
}

// NewPicker returns a picker that starts from what the request's last attempt
// found. The request must have a preview.
func NewPicker(host PickerHost, request Request) *Picker {
	request.LoadOptions = request.State.Settled
	if options := &request.LoadOptions; options.Regroup != nil { // the picker shows only what flags can repeat
		if !slices.Equal(options.Regroup, []string{load.None}) {
			options.Groups = options.Regroup
		}
		options.Regroup = nil
	}
	picker := &Picker{host: host, request: request}
	// In a wide table the columns in use would otherwise be out of view.
	if scores := request.LoadOptions.Scores; len(scores) > 0 {
		if column, found := load.ColumnIndex(picker.preview().Names, scores[0]); found {
			picker.cursor = column
		}
	}
	return picker
}

// chosen is the request as it stands. With other models, the baseline is the first again.
func (p *Picker) chosen() Request {
	request := p.request
	now, before := &request.LoadOptions, request.State.Settled
	if !slices.Equal(now.Scores, before.Scores) || now.Models != before.Models {
		now.Baseline = ""
	}
	return request
}

func (p *Picker) roles() []role { return rolesOf(&p.request.LoadOptions, p.showsTruthFile) }

func (p *Picker) preview() table.Preview {
	if p.showsTruthFile {
		return p.request.State.TruthPreview
	}
	return p.request.State.Preview
}

func (p *Picker) isAtCursor(name string) bool {
	column, found := load.ColumnIndex(p.preview().Names, name)
	if unbinned, _ := grouping.Cut(name); !found {
		column, found = load.ColumnIndex(p.preview().Names, unbinned)
	}
	return found && column == p.cursor
}

func (p *Picker) clearRole() {
	for _, r := range p.roles() {
		if slices.ContainsFunc(r.columns(), p.isAtCursor) {
			r.set(slices.DeleteFunc(r.columns(), p.isAtCursor))
		}
	}
}

func (p *Picker) assign(r role, keepOthers bool) {
	name := p.preview().Names[p.cursor]
	if !p.isAtCursor(name) { // the name is empty or repeated, so use the column's number
		name = strconv.Itoa(p.cursor + 1)
	}
	if r.many == &p.request.LoadOptions.Labels && !slices.ContainsFunc(r.columns(), p.isAtCursor) {
		// These were the values of another column.
		p.request.LoadOptions.Positives = nil
		p.request.State.Classes = nil
	}
	if r.many == &p.request.LoadOptions.Scores && !keepOthers {
		p.request.LoadOptions.Softmax = "" // it was about other columns
	}
	p.clearRole()
	if keepOthers {
		r.set(append(r.columns(), name))
	} else {
		r.set([]string{name})
	}
}

// Back is what esc does.
func (p *Picker) Back() func() { return p.host.ShowHome }

// Actions are the screen's keys.
func (p *Picker) Actions() []keys.Action {
	move := func(direction int) { p.cursor = min(max(p.cursor+direction, 0), len(p.preview().Names)-1) }
	return append([]keys.Action{
		keys.Horizontal("move between columns", move).
			Each("go to the previous column", "go to the next column").Hinted("column"),
		keys.On("enter", "load with these choices", func() { p.host.LoadIfChanged(p.chosen()) }, "enter").Hinted("apply"),
		keys.On("y", "copy the flags", func() { p.host.Copy(p.flags()) }, "y").Hinted("copy flags"),
	}, p.choiceActions()...)
}

// choiceActions are the keys that the picker lists under the table.
func (p *Picker) choiceActions() []keys.Action {
	var actions []keys.Action
	for _, r := range p.roles() {
		actions = append(actions, keys.On(r.key, r.name, func() { p.assign(r, false) }, r.key))
		if r.addKey != "" {
			actions = append(actions, keys.On(r.addKey, "add a "+r.name, func() { p.assign(r, true) }, r.addKey))
		}
	}
	choices := &p.request.LoadOptions
	actions = append(actions,
		keys.On("x", "no role", p.clearRole, "x", "backspace", "delete"),
		keys.On("+", "positive class", p.offerPositives, "+", "="),
		keys.On("0", "no scores", p.toggleScores, "0"),
		keys.On("z", "softmax on or off", p.cycleSoftmax, "z"),
		keys.On("d", "lower is positive", func() { choices.LowerIsPositive = !choices.LowerIsPositive }, "d"),
		keys.On("f", "truth from a file", p.browseForTruth, "f"),
		keys.On("a", "detect again", p.detectAgain, "a"))
	if len(p.request.State.TruthPreview.Names) > 0 {
		actions = append(actions, keys.On("tab", "the other file", p.switchFile, "tab"))
	}
	return actions
}

func (p *Picker) switchFile() {
	p.showsTruthFile = !p.showsTruthFile
	p.cursor = 0
}

func (p *Picker) browseForTruth() {
	p.host.Browse("The file that holds the truth", func(path string) {
		p.request.LoadOptions.Truth = path
		p.request.LoadOptions.Labels = nil
		p.request.LoadOptions.Positives = nil
		p.host.Load(p.request)
	})
}

func (p *Picker) detectAgain() {
	p.request.LoadOptions = load.Options{Reading: p.request.LoadOptions.Reading, Truth: p.request.LoadOptions.Truth}
	p.host.Load(p.request)
}

// toggleScores turns the scores off, or has them detected again.
func (p *Picker) toggleScores() {
	scores := &p.request.LoadOptions.Scores
	if slices.Contains(*scores, load.None) {
		*scores = nil
		return
	}
	*scores = []string{load.None}
	// These say how to read scores.
	p.request.LoadOptions.Softmax = ""
	p.request.LoadOptions.LowerIsPositive = false
}

// cycleSoftmax goes from detected to on, to off, and back.
func (p *Picker) cycleSoftmax() {
	next := map[string]string{"": "true", "true": "false", "false": ""}
	p.request.LoadOptions.Softmax = next[p.request.LoadOptions.Softmax]
}

// flags formats the choices as arguments for a shell.
func (p *Picker) flags() string {
	args := p.chosen().LoadOptions.Args()
	for i, arg := range args {
		args[i] = format.ShellQuote(arg)
	}
	return strings.Join(args, " ")
}

// flagsWithin introduces as many whole flags as fit some lines, and says so if there are more.
func (p *Picker) flagsWithin(width, lines int) string {
	const intro, more = "As flags: ", " … (y copies them all)"
	fits := func(text string) bool { return len(p.host.Theme().Wrap(text, width)) <= max(lines, 1) }
	flags := p.flags()
	if fits(intro + flags) {
		return intro + flags
	}
	flags = flags[:min(len(flags), width*max(lines, 1))]
	for {
		flags = flags[:max(strings.LastIndex(flags, " --"), 0)]
		if flags == "" || fits(intro+flags+more) {
			return intro + flags + more
		}
	}
}

// Update does nothing: the picker changes only by its keys and the mouse.
func (p *Picker) Update(_, _ int) {}

// Draw draws the preview, and under it the keys and the choices so far.
func (p *Picker) Draw(area canvas.Area) {
	width, _ := dialog.InsideSize(area.W, area.H/2)
	keyColumns := p.keyColumns(width)
	const borderAndGap = 3
	flags := p.flagsWithin(width, area.H/2-lipgloss.Height(keyColumns)-borderAndGap)
	flags = dialog.Paragraph(area.Theme(), flags, theme.Muted.Style(), width)
	content := lipgloss.JoinVertical(lipgloss.Left, keyColumns, "", flags)
	top, bottom := area.SplitBottom(min(lipgloss.Height(content)+2, area.H/2))
	p.drawPreview(top)
	dialog.Box{Title: "Give this column a role"}.Draw(bottom, content)
}

// keyColumns lists the keys in as few lines as fit a width.
func (p *Picker) keyColumns(width int) string {
	help := dialog.NewHelp(p.host.Theme())
	bindings := keys.Bindings(p.choiceActions())
	for lines := 2; ; lines++ {
		columns := help.FullHelpView(slices.Collect(slices.Chunk(bindings, lines)))
		if lipgloss.Width(columns) <= width || lines >= len(bindings) {
			return columns
		}
	}
}

func (p *Picker) drawPreview(area canvas.Area) {
	preview := p.preview()
	tags := map[int]string{}
	for _, r := range p.roles() {
		for _, name := range r.columns() {
			if column, found := load.ColumnIndex(preview.Names, name); found {
				tags[column] = r.name
			}
		}
	}
	title := p.request.State.File
	if p.showsTruthFile {
		title = p.request.LoadOptions.Truth
	}
	sheet := widget.Sheet{Names: preview.Names, Rows: preview.Rows, Tags: tags, Cursor: p.cursor}
	sheet.OnPick = func(column int) { p.cursor = column }
	position := "column " + format.Count(p.cursor+1) + " of " + format.Count(len(preview.Names))
	const borders, aroundTitles = 4, 9
	titlesWidth := min(area.Width(title)+area.Width(position)+aroundTitles, area.W/2)
	width := max(sheet.Width(area.Inset(0, 1))+borders, titlesWidth)
	if area.W-width >= minColumnChartWidth && area.H >= minColumnChartHeight {
		var spare canvas.Area
		area, spare = area.SplitLeft(width)
		p.drawValues(spare)
	}
	sheet.Draw(widget.Panel{Title: title, Aside: position}.Draw(area))
}

// drawValues charts the preview's cells in the cursor's column.
func (p *Picker) drawValues(area canvas.Area) {
	preview := p.preview()
	cells := make([]string, len(preview.Rows))
	for i, row := range preview.Rows {
		cells[i] = row[p.cursor]
	}
	rows := format.Plural(len(cells), "row")
	if !preview.IsWhole {
		rows = "the first " + rows
	}
	name := model.ColumnName(preview.Names, p.cursor)
	if area.W < minUprightChartWidth {
		heading, bars := widget.Panel{Title: "Values of " + format.Snippet(name, area.W/3)}.Draw(area).SplitTop(1)
		heading.Text(0, 0, "in "+rows, theme.Muted.Style())
		drawColumnBars(bars, cells)
		return
	}
	// The count of rows is part of the title, since an aside may be dropped.
	title := "Values of " + format.Snippet(name, area.W/4) + " in " + rows
	drawColumnChart(widget.Panel{Title: title}.Draw(area), cells)
}
