package report

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"scorelens/model/message"
)

// Format is a way to write the report, named by its files' extension.
type Format string

// The formats.
const (
	TextFormat     Format = ".txt"
	MarkdownFormat Format = ".md"
	HTMLFormat     Format = ".html"
	JSONFormat     Format = ".json"
)

// FormatOf returns the format that a path's extension names.
func FormatOf(path string) (Format, error) {
	switch named := Format(strings.ToLower(filepath.Ext(path))); named {
	case TextFormat, MarkdownFormat, HTMLFormat, JSONFormat:
		return named, nil
	}
	return "", message.UnknownReportFormat(path)
}

// Write writes the report in a format. For HTML, the evaluation must have kept its rows.
func (r Report) Write(ctx context.Context, w io.Writer, as Format) error {
	switch as {
	case JSONFormat:
		return JSON(ctx, w, r.Evaluation)
	case TextFormat:
		_, err := io.WriteString(w, Text(r.buildText().withBriefReading(), r.IsASCII))
		return err
	}
	d, err := r.buildForSharing(ctx, as)
	if err != nil {
		return err
	}
	if as == HTMLFormat {
		return HTML(w, d)
	}
	_, err = io.WriteString(w, Markdown(d))
	return err
}
