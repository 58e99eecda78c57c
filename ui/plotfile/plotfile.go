// Package plotfile saves a [plot.Plot] as PNG, SVG or PDF, drawn by gonum/plot.
//
// [Write] turns the plot into a page: gonum's axes and plotters for a chart or
// for a confusion matrix, with the title above and the legend below. The area
// inside the axes has a set size, and the page grows to fit the text around it.
// Users' text always goes through [textStyle.fit].
package plotfile

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/plot"
)

// FormatOf returns the format that a path's extension names: "png", "svg" or "pdf".
func FormatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if canvasMakers[format] == nil {
		return "", fmt.Errorf("cannot detect a plot's format from %q. End the name in .png, .svg or .pdf", path)
	}
	return format, nil
}

// Write draws a plot in a format that [FormatOf] returns. The page is about five
// inches wide, and grows for a long legend or a large matrix.
func Write(w io.Writer, p plot.Plot, format string) error {
	return write(w, p, format, systemOutlines())
}

func write(w io.Writer, p plot.Plot, format string, outlines outlineSource) error {
	newCanvas := canvasMakers[format]
	if newCanvas == nil {
		return fmt.Errorf("%q is not a plot format. Use png, svg or pdf", format)
	}
	page := newPage(p.Title, p.Subtitle, newTextStyles(format == "svg", outlines))
	page.caption = p.Caption
	var err error
	if p.Matrix != nil {
		err = page.addMatrix(*p.Matrix)
	} else {
		err = page.addChart(p)
	}
	if err != nil {
		return err
	}
	canvas := newCanvas(page.size())
	page.draw(draw.New(canvas))
	_, err = canvas.WriteTo(w)
	return err
}
