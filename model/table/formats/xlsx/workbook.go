package xlsx

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/source"
)

// maxUnpackedBytes limits a workbook, since all of it is unpacked into memory.
const maxUnpackedBytes = 1 << 30

// workbook is an open workbook.
type workbook struct {
	*excelize.File
	numberKinds []numberKind // of each cell style
	isFrom1904  bool         // its dates count from 1904 rather than 1900
	// isUncalculated says that its writer asks for every formula to be calculated on opening.
	isUncalculated bool
}

// member returns the text of a member of the archive, or nil.
func (w *workbook) member(path string) []byte {
	stored, _ := w.Pkg.Load(path)
	text, _ := stored.([]byte)
	return text
}

// openWorkbook returns the worksheets in the order of their tabs.
func openWorkbook(ctx context.Context, in *source.Input, archive *zip.Reader) (sheets []*sheet, err error) {
	defer source.RecoverLibraryPanic(&err)
	if err := checkArchive(ctx, in.Name, archive); err != nil {
		return nil, err
	}
	size, err := in.Size(ctx)
	if err != nil {
		return nil, err
	}
	// With equal limits excelize makes no temporary files, which an interrupt would
	// leave behind. So the book needs no closing.
	options := excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes}
	file, err := excelize.OpenReader(io.NewSectionReader(in.ReaderAt(ctx), 0, size), options)
	if err != nil {
		return nil, err
	}
	links, err := readLinks(archive)
	if err != nil {
		return nil, err
	}
	book := &workbook{File: file, isFrom1904: file.WorkBook.WorkbookPr != nil && file.WorkBook.WorkbookPr.Date1904}
	if calculation := file.WorkBook.CalcPr; calculation != nil && calculation.FullCalcOnLoad != nil {
		book.isUncalculated = *calculation.FullCalcOnLoad
	}
	sheetPaths := map[string]string{}
	for _, link := range links {
		switch path.Base(link.Type) {
		case "worksheet":
			sheetPaths[link.ID] = link.Target
		case "styles":
			var styles styleSheet
			_ = xml.Unmarshal(book.member(link.Target), &styles) // they may be absent, and excelize refuses invalid ones
			book.numberKinds = styles.numberKinds()
		case "sharedStrings":
			// excelize looks for them in this place only, and reads every text as empty otherwise.
			book.Pkg.Store("xl/sharedStrings.xml", book.member(link.Target))
		}
	}
	for _, tab := range book.WorkBook.Sheets.Sheet {
		if sheetPath, isWorksheet := sheetPaths[tab.ID]; isWorksheet {
			s := &sheet{book: book, name: tab.Name, isVisible: tab.State == "" || tab.State == "visible"}
			s.annotate = sync.OnceValues(func() (int, error) { return annotateSheet(book, sheetPath) })
			sheets = append(sheets, s)
		}
	}
	return sheets, nil
}

// checkArchive tests the size and the checksums of the members. excelize ignores errors in unpacking.
func checkArchive(ctx context.Context, file string, archive *zip.Reader) error {
	var left uint64 = maxUnpackedBytes
	needed := 0
	for _, member := range archive.File {
		if member.UncompressedSize64 > left {
			return message.WorkbookTooLarge(file, maxUnpackedBytes)
		}
		left -= member.UncompressedSize64
		needed += int(member.UncompressedSize64) * memoryPerByte(member.Name)
	}
	if err := memory.Check(needed); err != nil {
		return err
	}
	for _, member := range archive.File {
		if err := source.Unpack(io.Discard, member); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// memoryPerByte is about how many times its own size a member takes.
func memoryPerByte(name string) int {
	if strings.HasSuffix(name, "sharedStrings.xml") || strings.HasSuffix(name, "styles.xml") {
		return 6 // it is parsed whole
	}
	return 3 // for the buffer that it is unpacked into, and an annotated copy
}

// link is a relationship from the workbook to another member of its archive.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// readLinks returns the workbook's links, which excelize keeps private. Each target is a member's full name.
func readLinks(archive *zip.Reader) ([]link, error) {
	for _, member := range archive.File {
		name := strings.ReplaceAll(member.Name, `\`, "/")
		folder, isLinks := strings.CutSuffix(name, "_rels/workbook.xml.rels")
		if !isLinks {
			continue
		}
		text, err := fs.ReadFile(archive, name)
		if err != nil {
			return nil, err
		}
		var list struct {
			Links []link `xml:"Relationship"`
		}
		err = xml.Unmarshal(text, &list)
		for i, l := range list.Links {
			target, isAbsolute := strings.CutPrefix(l.Target, "/")
			if !isAbsolute {
				target = path.Join(folder, target)
			}
			list.Links[i].Target = target
		}
		return list.Links, err
	}
	return nil, fs.ErrNotExist
}
