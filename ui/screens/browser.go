package screens

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

const (
	separator = string(filepath.Separator)

	browserHeight = 16
	fieldHeight   = 2 // with the line under it
)

// Browser is the dialog that asks for a path. Typing narrows a list of the
// folder's files. It is a text input over a list, because Bubbles' file picker
// can neither filter nor take a typed path.
type Browser struct {
	*dialog.Field
	title  string
	start  string // the working folder
	choose func(path string)

	runner  *jobs.Runner
	listing jobs.Slot[string, []string] // a folder's names; a subfolder's ends in a separator
	matches jobs.Memo[query, []string]
	paths   []string // of the list's items
	list    *dialog.List
}

// query is what the list of matches depends on.
type query struct {
	text     string
	isListed bool
}

// NewBrowser returns a browser of the working folder, which passes the chosen
// path to choose.
func NewBrowser(t *theme.Theme, runner *jobs.Runner, title string, choose func(path string)) *Browser {
	field := dialog.NewField(t, "type a path, or part of a name")
	start, _ := os.Getwd()
	return &Browser{Field: field, title: title, start: start, choose: choose, runner: runner, list: dialog.NewList(t, nil)}
}

// Actions are the browser's keys. Letters are left for typing.
func (b *Browser) Actions() []keys.Action {
	actions := keys.ScrollWhileTyping("move the cursor", "choose", browserHeight-fieldHeight, b.list.Len(), b.list.Move)
	if b.selected() != "" {
		actions = append(actions, keys.On("enter", "open it", b.open, "enter").Hinted("open"))
	}
	if b.selected() != b.Text() {
		complete := func() { b.SetText(b.selected()) }
		actions = append(actions, keys.On("tab", "complete the path", complete, "tab").Hinted("complete"))
	}
	return actions
}

// open goes into a subfolder, and chooses anything else.
func (b *Browser) open() {
	path := b.selected()
	if strings.HasSuffix(path, separator) && path != b.Text() {
		b.SetText(path)
	} else if path != "" {
		b.choose(dialog.ExpandHome(path))
	}
}

// selected is the path under the cursor, or the typed text if nothing matches.
func (b *Browser) selected() string {
	if len(b.paths) == 0 {
		return b.Text()
	}
	return b.paths[b.list.Index()]
}

// Update lists the typed folder in the background, and finds the matches in it.
func (b *Browser) Update(width, height int) {
	folder, part := filepath.Split(b.Text())
	names, isListed := b.listing.Get(b.runner, folder, func(context.Context) []string { return listFolder(folder) })
	if !isListed {
		names = nil
	}
	b.paths = b.matches.Get(query{b.Text(), isListed}, func() []string {
		matches := matchNames(names, part)
		if isListed && folder != "" && part == "" {
			matches = append(matches, "") // the folder itself
		}
		return b.show(folder, matches)
	})
	width, height = dialog.MaxSize(width, height)
	b.SetWidth(width)
	b.list.SetSize(width, max(min(height, browserHeight)-fieldHeight, 1))
}

// show puts names from a folder in the list, and returns their paths.
func (b *Browser) show(folder string, names []string) (paths []string) {
	items := make([]dialog.Item, len(names))
	for i, name := range names {
		paths = append(paths, folder+name)
		items[i].Label = cmp.Or(name, "(the whole folder: several models, or one table's parts)")
		if strings.HasSuffix(paths[i], separator) {
			items[i].Colour = theme.Accent
		}
	}
	b.list.SetItems(items)
	return paths
}

// Draw draws the browser in a box.
func (b *Browser) Draw(area canvas.Area) {
	content := lipgloss.JoinVertical(lipgloss.Left, b.View(), "", b.list.View())
	inside := dialog.Box{Title: b.title, Footer: b.list.Position()}.DrawCentred(area, content)
	if typedFolder, _ := filepath.Split(b.Text()); typedFolder == "" {
		const label = "  in "
		inside.Text(0, 1, label+format.TruncateMiddle(format.Clean(b.start), inside.W-len(label)), theme.Muted.Style())
	}
	_, items := inside.SplitTop(fieldHeight)
	b.list.HandleClicks(items)
}

func listFolder(folder string) []string {
	entries, _ := os.ReadDir(cmp.Or(dialog.ExpandHome(folder), ".")) // an unreadable folder lists as empty
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		if entry.IsDir() {
			names[i] += separator
		}
	}
	return append(names, ".."+separator)
}

// matchNames returns the names that contain part in any letter case, with an
// exact match first. It leaves out plots, and hidden files unless part starts
// with a dot.
func matchNames(names []string, part string) (matches []string) {
	for _, name := range names {
		isHidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "..") && !strings.HasPrefix(part, ".")
		isPlot := slices.Contains([]string{".png", ".svg", ".pdf"}, filepath.Ext(name))
		if name == part {
			matches = slices.Insert(matches, 0, name)
		} else if !isHidden && !isPlot && strings.Contains(strings.ToLower(name), strings.ToLower(part)) {
			matches = append(matches, name)
		}
	}
	return matches
}
