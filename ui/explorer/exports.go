package explorer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/output"
	"scorelens/ui/plotfile"
	"scorelens/ui/report"
)

func (e *Explorer) offerExports() {
	var items []dialog.Item
	for _, choice := range e.exportChoices() {
		name := choice.fileName(e.session.View)
		items = append(items, dialog.Item{Label: choice.label, Detail: choice.detail, Do: func() {
			e.host.Close()
			e.askForPath(choice, name)
		}})
	}
	e.host.Open(dialog.NewMenu(e.host.Theme(), "Export", items))
}

// fileName suggests a name from the input's, the group and the choice.
func (c exportChoice) fileName(view *session.View) string {
	stem, _, _ := strings.Cut(filepath.Base(view.Data.Origin.File), ".")
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	if c.flips == nil && !c.isOfAllGroups { // flips are of every group
		stem += " " + view.Group
	}
	words := strings.FieldsFunc(stem, isSeparator)
	if slices.ContainsFunc(c.series, func(series session.Series) bool { return series.View.IsEdited() }) {
		words = append(words, "what-if")
	}
	return strings.Join(append(words, c.suffix), "-")
}

// writer returns what writes the export, or an error if the path does not suit it.
func (c exportChoice) writer(path string) (func(context.Context, io.Writer) error, error) {
	if c.table != nil {
		return func(ctx context.Context, w io.Writer) error { return c.table(ctx, w, output.MayBeShown(w)) }, nil
	}
	if c.report != nil {
		as, err := report.FormatOf(path)
		return func(ctx context.Context, w io.Writer) error { return c.report(ctx, w, as) }, err
	}
	fileFormat, err := plotfile.FormatOf(path)
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, w io.Writer) error {
		p, err := c.plot()
		if err != nil {
			return err
		}
		return plotfile.Write(w, p, fileFormat)
	}, nil
}

func (e *Explorer) askForPath(choice exportChoice, suggestion string) {
	folder, _ := os.Getwd()
	help := "The file to write, in " + folder + " unless you give a folder."
	if choice.plot != nil {
		help += " End it with .png, .svg or .pdf."
	}
	e.host.Open(dialog.NewPrompt(e.host.Theme(), "Export: "+choice.label, help, suggestion, func(path string) error {
		return e.exportTo(dialog.ExpandHome(strings.TrimSpace(path)), choice)
	}))
}

// exportTo checks a path, and starts the export. It asks before replacing a file.
func (e *Explorer) exportTo(path string, choice exportChoice) error {
	if path == "" {
		return errors.New("type a name for the file")
	}
	exists, err := output.CheckDestination(path, e.source.Protected)
	if err != nil {
		return err
	}
	write, err := choice.writer(path)
	if err != nil {
		return err
	}
	if !exists {
		e.startExport(path, choice, write)
		return nil
	}
	menu := dialog.NewMenu(e.host.Theme(), "Replace it?", []dialog.Item{
		{Label: "No, choose another name", Do: e.host.Close},
		{Label: "Yes, replace it", Do: func() { e.startExport(path, choice, write) }},
	})
	menu.Intro = path + " already exists."
	e.host.Open(menu)
	return nil
}

func (e *Explorer) startExport(path string, choice exportChoice, write func(context.Context, io.Writer) error) {
	e.ignoreExport(path)
	e.host.CloseAll()
	e.host.Inform("Writing " + path + "…")
	e.Jobs().GoWrite(func(ctx context.Context) func() {
		err := output.Save(path, e.source.Protected, func(w io.Writer) error { return write(ctx, w) })
		return func() {
			if err != nil {
				e.host.Inform("")
				e.ShowPage("Nothing was exported", []dialog.Entry{{Text: err.Error()}})
				return
			}
			if choice.flips != nil {
				e.session.MarkExported(choice.flips)
			}
			e.host.Inform("Wrote " + path)
		}
	})
}
