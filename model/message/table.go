package message

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"scorelens/model/format"
)

// This file serves package table and its sources. An error whose function takes
// no file lacks its file and line, which the caller adds with [Error.At].

// QuoteFileText quotes text from a file: shortened, and without control characters.
func QuoteFileText(text string) string { return `"` + escapeAndShorten(text, 60) + `"` }

func escapeAndShorten(text string, runes int) string {
	start := fmt.Sprintf("%.*s", runes, text)
	escaped := strconv.Quote(start)
	escaped = escaped[1 : len(escaped)-1]
	if len(start) < len(text) {
		escaped += "..."
	}
	return escaped
}

const saveFileAgain = "Save or copy the file again"

// UnknownTableFormat refuses a value of --format.
func UnknownTableFormat(value string, known []string) *Error {
	return &Error{
		Cause:  "--format " + QuoteFileText(value) + " is not known",
		Remedy: "Use one of " + strings.Join(known, ", "),
	}
}

// InvalidDecimalMark refuses a value of --decimal.
func InvalidDecimalMark(value string) *Error {
	return &Error{Cause: "--decimal " + QuoteFileText(value) + " is not a decimal mark", Remedy: "Use a point or a comma"}
}

// InvalidDelimiter refuses a value of --delimiter.
func InvalidDelimiter(value string) *Error {
	return &Error{
		Cause:  "--delimiter " + QuoteFileText(value) + " cannot separate cells",
		Remedy: "Use one ASCII character other than a quote, or the word tab or space",
	}
}

// UnknownEncoding refuses a value of --encoding.
func UnknownEncoding(file, value string) *Error {
	return &Error{
		File:   file,
		Cause:  "--encoding " + QuoteFileText(value) + " is not known",
		Remedy: "Use a name such as utf-8, utf-16le, latin1, windows-1251 or shift_jis",
	}
}

// FileIsFolder refuses a folder where a file is needed.
func FileIsFolder(file string) *Error {
	return &Error{File: file, Cause: "this is a folder", Remedy: "Name a file inside it"}
}

// FileUnreadable reports an error of the operating system.
func FileUnreadable(file string, err error) *Error {
	if errors.Is(err, fs.ErrNotExist) {
		return &Error{File: file, Cause: "there is no such file", Remedy: "Check the path", Err: ErrNothingWritten}
	}
	if pathError, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = pathError.Err
	}
	return &Error{
		File:   file,
		Cause:  "the file cannot be read: " + err.Error(),
		Remedy: "Check the path and its permissions",
	}
}

// ScratchFileFailed reports that a file could not be unpacked for lack of a temporary file.
func ScratchFileFailed(file string, err error) *Error {
	return &Error{
		File:   file,
		Cause:  "cannot write a temporary file: " + err.Error(),
		Remedy: "Free some disk space, or set TMPDIR to a folder that has room",
	}
}

// FileChanged reports that a file cannot be read again.
func FileChanged(file string) *Error {
	return &Error{File: file, Cause: "the file has changed since it was opened", Remedy: "Open it again"}
}

// FileDamaged reports that a file breaks the rules of its format.
func FileDamaged(file, formatName string, cause error) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("the %s data is cut off or damaged (%s)", formatName, escapeAndShorten(cause.Error(), 120)),
		Remedy: saveFileAgain,
	}
}

// FileOfUnknownFormat refuses binary data that no format recognises.
func FileOfUnknownFormat(file string) *Error {
	return &Error{
		File:   file,
		Cause:  "this is neither text nor a known format",
		Remedy: "Save it as CSV, JSON, Parquet, xlsx or NumPy arrays, or give --encoding if it is text",
	}
}

// ArchiveOfUnknownFormat refuses a zip archive that no format recognises.
func ArchiveOfUnknownFormat(file string) *Error {
	return &Error{
		File:   file,
		Cause:  "this zip archive is neither an xlsx workbook nor NumPy arrays",
		Remedy: "Unpack it, or save it as xlsx or CSV",
	}
}

// FileOfOtherFormat refuses a file that is not of the format that --format names.
func FileOfOtherFormat(file, value string) *Error {
	return &Error{File: file, Cause: "the file is not in the format " + value, Remedy: correctFormatFlag}
}

const correctFormatFlag = "Leave out --format, or give the right one"

// TableHasNoRows refuses an empty table.
func TableHasNoRows(file string) *Error {
	return &Error{
		File: file, Cause: "there are no rows", Remedy: "Check that the file was saved in full", Err: ErrNothingWritten,
	}
}

// PartColumnsDiffer refuses a file whose columns are not those of the first file of its table.
func PartColumnsDiffer(file string, columns, firstColumns []string) *Error {
	return &Error{
		File: file,
		Cause: fmt.Sprintf("its columns %s differ from the first part's, %s",
			QuoteFileText(strings.Join(columns, ", ")), QuoteFileText(strings.Join(firstColumns, ", "))),
		Remedy: "Open the files one by one",
	}
}

// RecordTooLong refuses a record of more than limit bytes.
func RecordTooLong(limit int) *Error {
	return &Error{
		Cause:  fmt.Sprintf("a record is longer than the limit of %d MiB", limit>>20),
		Remedy: "Check for an unclosed quote or missing line ends",
	}
}

// TableTooWide refuses a table of more than limit columns.
func TableTooWide(limit int) *Error {
	return &Error{
		Cause:  "there are more columns than the limit of " + format.Count(limit),
		Remedy: "Save one row a line, with only the columns you need",
	}
}

// TableTooLarge refuses a table of more than limit scores.
func TableTooLarge(limit int) *Error {
	return &Error{
		Cause:  fmt.Sprintf("there are more scores than the limit of %d million", limit/1e6),
		Remedy: countingRecipe,
	}
}
