package table

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
)

// workbook is an xlsx file. A sheet is turned into delimited text as it is
// unpacked, and read like any other, titles and all.
//
// It is not read with excelize, whose row reader (v2.11.1) drops the XML
// decoder's errors: a damaged sheet would pass for a shorter one.
type workbook struct {
	in      *input
	archive *zip.Reader
	sheets  []sheet
	strings func() (PackedTexts, error) // that cells refer to by number
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	path  string
}

func openWorkbook(ctx context.Context, in *input, archive *zip.Reader, name string) (part, error) {
	book := &workbook{in: in, archive: archive}
	if err := book.readContents(); err != nil {
		return nil, in.explain("xlsx", err)
	}
	chosen, err := book.choose(ctx, name)
	if err != nil {
		return nil, err
	}
	top, err := book.sample(ctx, in, chosen)
	if err != nil {
		return nil, err
	}
	r, err := top.open(ctx, in, "xlsx, sheet "+quoted(chosen.Name))
	if err != nil {
		return nil, err
	}
	r.isTyped = true
	return r, nil
}

// readContents finds the worksheets and the shared strings.
func (w *workbook) readContents() error {
	var contents struct {
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decodePart(w.archive, "xl/workbook.xml", &contents); err != nil {
		return err
	}
	if err := decodePart(w.archive, "xl/_rels/workbook.xml.rels", &links); err != nil {
		return err
	}
	w.strings = func() (PackedTexts, error) { return PackedTexts{}, nil }
	paths := map[string]string{}
	for _, link := range links.All {
		target, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			paths[link.ID] = target
		case "sharedStrings":
			w.strings = sync.OnceValues(func() (PackedTexts, error) { return readSharedStrings(w.archive, target) })
		}
	}
	for _, s := range contents.Sheets {
		if s.path = paths[s.ID]; s.path != "" {
			w.sheets = append(w.sheets, s)
		}
	}
	return nil
}

func decodePart[T any](archive *zip.Reader, path string, into *T) error {
	file, err := archive.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return xml.NewDecoder(io.LimitReader(file, maxRecord)).Decode(into)
}

// sample replaces in with a sheet's text, and returns the top of it.
func (w *workbook) sample(ctx context.Context, in *input, s sheet) (*sample, error) {
	err := in.derive("xlsx", func(_ context.Context, _ *input, out io.Writer) error {
		shared, err := w.strings()
		if err != nil {
			return err
		}
		file, err := w.archive.Open(s.path)
		if err != nil {
			return err
		}
		defer file.Close()
		return writeSheet(out, file, shared)
	})
	if err != nil {
		return nil, err
	}
	return takeSample(ctx, in, dialect{delimiter: ',', isSheet: true})
}

// choose returns the named sheet, or else the only one that looks like a table.
func (w *workbook) choose(ctx context.Context, name string) (sheet, error) {
	if name != "" {
		return w.find(name)
	}
	if len(w.sheets) == 1 {
		return w.sheets[0], nil
	}
	question := &Question{File: w.in.name, Prompt: "The workbook has more than one table. Which sheet should be read?"}
	best := 1
	for _, s := range w.sheets {
		merit, hint, err := w.judge(ctx, s)
		if err != nil {
			return s, err
		}
		if merit > best {
			best, question.Answers = merit, nil
		}
		if merit == best {
			question.Answers = append(question.Answers, Answer{"sheet", s.Name, hint})
		}
	}
	switch len(question.Answers) {
	case 0:
		return sheet{}, errNoRows
	case 1:
		return w.find(question.Answers[0].Value)
	}
	return sheet{}, question
}

// judge ranks a sheet: empty, then notes or a single column, then a hidden table, then a table.
func (w *workbook) judge(ctx context.Context, s sheet) (merit int, hint string, err error) {
	text := &input{name: w.in.name}
	defer text.close()
	top, err := w.sample(ctx, text, s)
	if err != nil || len(top.rows) == 0 {
		return 0, "", err
	}
	isFilled := func(cell string) bool { return cell != "" }
	hint = excerpt(strings.Join(top.layout().names, ", "), 40)
	if countFunc(top.rows, func(row sampleRow) bool { return countFunc(row.cells, isFilled) > 1 }) < 2 {
		return 1 + oneIf(slices.Contains(top.numericColumns(), true)), hint, nil
	}
	return 3 + oneIf(s.State == "" || s.State == "visible"), hint, nil
}

// find takes a sheet's name or its number from 1.
func (w *workbook) find(name string) (sheet, error) {
	var names []string
	for _, s := range w.sheets {
		if strings.EqualFold(s.Name, name) {
			return s, nil
		}
		names = append(names, quoted(s.Name))
	}
	for i, s := range w.sheets {
		if name == fmt.Sprint(i+1) {
			return s, nil
		}
	}
	return sheet{}, &Error{File: w.in.name, Cause: "there is no sheet " + quoted(name), Remedy: "Give --sheet one of " + strings.Join(names, ", ")}
}
