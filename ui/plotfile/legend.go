package plotfile

import (
	"fmt"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	maxLegendEntries = 24
	thumbnailWidth   = 22
	columnGap        = 12
	gapAboveLegend   = 10
)

type legendEntry struct {
	name       string
	thumbnails []gonum.Thumbnailer
}

// legendEntries has an entry for each series with a name. The guides come last, since they matter least.
func legendEntries(all []series) []legendEntry {
	var entries, guides []legendEntry
	for _, s := range all {
		entry := legendEntry{name: s.name}
		for _, part := range s.parts {
			entry.thumbnails = append(entry.thumbnails, part)
		}
		switch {
		case s.name == "":
		case s.isGuide:
			guides = append(guides, entry)
		default:
			entries = append(entries, entry)
		}
	}
	return append(entries, guides...)
}

// legend is gonum legends side by side, since each has only one column. It goes
// below the chart, where it covers no curve.
type legend []gonum.Legend

// newLegend arranges entries, read downwards, in as many columns of about equal length as fit a width.
func newLegend(entries []legendEntry, width vg.Length, style textStyle) legend {
	if len(entries) > maxLegendEntries {
		const kept = maxLegendEntries - 1
		entries = append(entries[:kept], legendEntry{name: fmt.Sprintf("and %d more", len(entries)-kept)})
	}
	for i := range entries {
		// gonum leaves only one space after a thumbnail.
		entries[i].name = "\u00a0" + style.fit(entries[i].name, width-thumbnailWidth-style.Width("  "))
	}
	var columns legend
	for count := len(entries); count >= 1; count-- {
		rows := (len(entries) + count - 1) / count
		columns = nil
		for chunk := range slices.Chunk(entries, rows) {
			columns = append(columns, newLegendColumn(chunk, style))
		}
		if columns.width() <= width {
			break
		}
	}
	return columns
}

func newLegendColumn(entries []legendEntry, style textStyle) gonum.Legend {
	column := gonum.NewLegend()
	column.TextStyle = style.aligned(draw.XLeft, besideThumbnail)
	column.ThumbnailWidth = thumbnailWidth
	column.Padding = 6
	column.Top = true
	column.Left = true
	for _, entry := range entries {
		column.Add(entry.name, entry.thumbnails...)
	}
	return column
}

func columnSize(column gonum.Legend) vg.Point { return column.Rectangle(draw.Canvas{}).Size() }

func (l legend) width() vg.Length {
	width := vg.Length(-columnGap)
	for _, column := range l {
		width += columnSize(column).X + columnGap
	}
	return width
}

// height includes the gap above the legend.
func (l legend) height() vg.Length {
	if len(l) == 0 {
		return 0
	}
	return columnSize(l[0]).Y + gapAboveLegend
}

// draw puts the legend at the bottom of a canvas, centred on x.
func (l legend) draw(canvas draw.Canvas, x vg.Length) {
	canvas.Min.X = x - l.width()/2
	canvas.Max.Y = canvas.Min.Y + l.height() - gapAboveLegend + 2
	for _, column := range l {
		column.Draw(canvas)
		canvas.Min.X += columnSize(column).X + columnGap
	}
}
