// Package formats lists the file formats, and detects which one a file has.
//
// Each format is a package in this folder with a [part.Opener]. To add one,
// write that package and add its entry to the list below.
package formats

import (
	"context"
	"errors"
	"slices"

	"scorelens/model/message"
	"scorelens/model/table/formats/delimited"
	"scorelens/model/table/formats/json"
	"scorelens/model/table/formats/numpy"
	"scorelens/model/table/formats/parquet"
	"scorelens/model/table/formats/xlsx"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
)

type format struct {
	names  []string // the values of [part.Options.Format] that choose it
	isText bool     // its input is converted to UTF-8 first
	flags  []string // of the options that bear on every file of it; the opener may add others
	open   part.Opener
}

// Detection tries the binary formats and then the text formats, each from the
// last to the first. So delimited text, which accepts anything, comes last.
var all = []format{
	{names: []string{"csv"}, isText: true, open: delimited.Open, flags: []string{
		message.FlagDelimiter, message.FlagQuotes, message.FlagDecimal, message.FlagEncoding,
	}},
	{names: []string{"json", "jsonl"}, isText: true, open: json.Open, flags: []string{
		message.FlagDecimal, message.FlagEncoding,
	}},
	{names: []string{"parquet"}, open: parquet.Open},
	{names: []string{"xlsx"}, open: xlsx.Open, flags: []string{message.FlagDecimal, message.FlagSheet}},
	{names: []string{"npy"}, open: numpy.OpenArray},
	{names: []string{"npz"}, open: numpy.OpenArchive, flags: []string{message.FlagSheet}},
}

// Names lists the values of [part.Options.Format].
func Names() (names []string) {
	for _, f := range all {
		names = append(names, f.names...)
	}
	return names
}

// CheckOptions refuses options that suit no file. The error lacks its file.
func CheckOptions(options part.Options) *message.Error {
	_, isDelimiter := delimited.ParseDelimiter(options.Delimiter)
	switch {
	case options.Format != "" && !slices.Contains(Names(), options.Format):
		return message.UnknownTableFormat(options.Format, Names())
	case options.Decimal != "" && options.Decimal != "." && options.Decimal != ",":
		return message.InvalidDecimalMark(options.Decimal)
	case options.Delimiter != "" && !isDelimiter:
		return message.InvalidDelimiter(options.Delimiter)
	case options.Quotes != "" && options.Quotes != message.QuotesNone && options.Quotes != message.QuotesDouble:
		return message.InvalidQuotes(options.Quotes)
	}
	return nil
}

// Open decompresses an input, and opens it in the format that the options name
// or that its content shows.
func Open(ctx context.Context, in *source.Input, options part.Options) (part.Part, error) {
	if err := in.Decompress(ctx); err != nil {
		return nil, err
	}
	head, err := in.Head(ctx, len(source.ZipMagic))
	if err != nil {
		return nil, err
	}
	if len(head) == 0 {
		return nil, part.ErrNoRows
	}
	opened, err := tryFormats(ctx, in, options, false)
	if !errors.Is(err, part.ErrOtherFormat) {
		return opened, err
	}
	if options.Format == "" && string(head) == source.ZipMagic {
		return nil, message.ArchiveOfUnknownFormat(in.Name)
	}
	if err := prepareText(ctx, in, options); err != nil {
		return nil, err
	}
	return tryFormats(ctx, in, options, true)
}

// tryFormats tries either the text formats or the binary ones.
func tryFormats(ctx context.Context, in *source.Input, options part.Options, isText bool) (part.Part, error) {
	for _, f := range slices.Backward(all) {
		isChosen := slices.Contains(f.names, options.Format)
		if f.isText != isText || options.Format != "" && !isChosen {
			continue
		}
		opened, err := f.open(ctx, in, options)
		if err == nil {
			info := opened.Describe()
			info.Flags = append(info.Flags, f.flags...)
		}
		if !errors.Is(err, part.ErrOtherFormat) {
			return opened, err
		}
		if isChosen {
			return nil, message.FileOfOtherFormat(in.Name, options.Format)
		}
	}
	return nil, part.ErrOtherFormat
}

// prepareText converts the input to UTF-8, and refuses it if it has more control bytes than text would.
func prepareText(ctx context.Context, in *source.Input, options part.Options) error {
	if err := in.OpenText(ctx, options.Encoding, options.History); err != nil {
		return err
	}
	head, err := in.Head(ctx, 4<<10)
	if err != nil {
		return err
	}
	controls := seq.Count(head, func(c byte) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\x1b' })
	if controls > 3+len(head)/25 && options.Delimiter == "" { // the delimiter may be a control byte
		return message.FileOfUnknownFormat(in.Name)
	}
	return nil
}
