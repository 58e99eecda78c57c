package table

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// delimiters are those that are tried, the most telling first.
var delimiters = []struct {
	mark         byte
	word, format string
}{
	{'\t', "tab", "TSV"},
	{';', "semicolon", "CSV, semicolons"},
	{'|', "bar", "CSV, bars"},
	{',', "comma", "CSV"},
	{' ', "space", "text, spaces"},
}

// noDelimiter splits no cells: the line ends first.
const noDelimiter = 0

func parseDelimiter(option string) (mark byte, ok bool) {
	for _, d := range delimiters {
		if option == d.word {
			return d.mark, true
		}
	}
	if option == `\t` {
		return '\t', true
	}
	if len(option) != 1 || strings.ContainsAny(option, "\"\r\n") {
		return 0, false
	}
	return option[0], option[0] < 0x80
}

func formatOf(mark byte) string {
	for _, d := range delimiters {
		if d.mark == mark {
			return d.format
		}
	}
	if mark == noDelimiter {
		return "text"
	}
	return "CSV, " + quoted(string(mark))
}

func openDelimited(ctx context.Context, in *input, options Options) (part, error) {
	var top *sample
	var err error
	if mark, isGiven := parseDelimiter(options.Delimiter); isGiven {
		top, err = takeSample(ctx, in, dialect{delimiter: mark})
	} else {
		top, err = sampleLikeliest(ctx, in)
	}
	if err != nil {
		return nil, err
	}
	return top.open(ctx, in, formatOf(top.dialect.delimiter))
}

// open returns the table that the sample is the top of.
func (s *sample) open(ctx context.Context, in *input, format string) (*records, error) {
	if len(s.rows) == 0 && s.fault != nil {
		return nil, s.fault
	}
	if len(s.rows) == 0 {
		return nil, errNoRows
	}
	found := s.layout()
	r := &records{in: in, splitter: s.dialect, start: found.start.offset, startLine: found.start.line}
	r.Format, r.Names = format, found.names
	return r, r.readPreview(ctx)
}

// sampleLikeliest tries each delimiter on the top of the text.
func sampleLikeliest(ctx context.Context, in *input) (*sample, error) {
	whole, err := takeSample(ctx, in, dialect{delimiter: noDelimiter})
	if err != nil {
		return nil, err
	}
	best, bestMerit := whole, []int(nil)
	var tooWide *Error
	for _, d := range delimiters {
		if !slices.ContainsFunc(whole.rows, func(row sampleRow) bool { return strings.IndexByte(row.cells[0], d.mark) >= 0 }) && whole.fault == nil {
			continue
		}
		s, err := takeSample(ctx, in, dialect{delimiter: d.mark})
		if err != nil {
			return nil, err
		}
		if s.isTooWide {
			tooWide = s.fault
		}
		if merit := s.merit(); slices.Compare(merit, bestMerit) > 0 {
			best, bestMerit = s, merit
		}
	}
	if best == whole && tooWide != nil {
		return nil, tooWide
	}
	if best.dialect.delimiter == ',' && whole.isNamedNumbers() {
		return whole, nil
	}
	return best, nil
}

// isNamedNumbers reports whether the lines are a name above single numbers,
// whose commas then separate no cells.
func (s *sample) isNamedNumbers() bool {
	return len(s.rows) > 1 && !strings.ContainsAny(s.rows[0].cells[0], ",#") && isWord(s.rows[0].cells[0]) &&
		!slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool { return isWord(row.cells[0]) })
}

// merit ranks a delimiter, in order, by whether it gives rows of a steady
// width, a header to go with them, and numbers. It is nil if there is no table.
func (s *sample) merit() []int {
	if len(s.rows) == 0 {
		return nil
	}
	found, steady, digits := s.layout(), 0, 0
	lower := s.lowerRows()
	for _, row := range lower {
		if len(row.cells) != s.width {
			continue
		}
		steady++
		for _, cell := range row.cells {
			if isNumber(cell) {
				digits += len(cell)
			}
		}
	}
	isSteady, isSpaces := steady*10 >= len(lower)*9, s.dialect.delimiter == ' '
	hasHeader := found.headerCells > 1 && len(found.names) == s.width && (digits > 0 || !isSpaces)
	if len(found.names) < 2 || s.width < 2 && isSpaces || isSpaces && digits == 0 && steady < len(lower) {
		return nil
	}
	return []int{oneIf(s.width > 1), oneIf(isSteady), oneIf(hasHeader), oneIf(hasHeader && !isSpaces), cmp.Or(digits*oneIf(isSteady), steady-len(lower))}
}
