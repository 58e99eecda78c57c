package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/ui/plotfile"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle template.CSS
)

// HTML renders a document as one page that has no scripts and loads nothing.
func HTML(w io.Writer, d *Document) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"clean":   format.Clean,
		"split":   strings.Split,
		"prepare": newHTMLBlock,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		*Document
		Chapters []chapter
		Style    template.CSS
	}{d, d.chapters(), pageStyle})
}

// htmlBlock is a block as the template takes it. One field is set.
type htmlBlock struct {
	Paragraph, Code string
	Definitions     Definitions
	Findings        Findings
	Headlines       Headlines
	Table           *htmlTable
	Chart           *htmlChart
}

func newHTMLBlock(block Block) (b htmlBlock, err error) {
	switch block := block.(type) {
	case Paragraph:
		b.Paragraph = string(block)
	case Code:
		b.Code = string(block)
	case Definitions:
		b.Definitions = block
	case Findings:
		b.Findings = block
	case Headlines:
		b.Headlines = block
	case Table:
		b.Table = newHTMLTable(block)
	case Plot:
		if block.Matrix != nil {
			b.Table = newHTMLMatrix(block.Matrix)
		} else {
			b.Chart, err = newHTMLChart(block.Plot)
		}
	}
	return b, err
}

type htmlTable struct {
	Columns []Column // nil if there is no header
	Rows    [][]htmlCell
}

type htmlCell struct {
	Text      string
	IsNumeric bool
	Shade     int // the percentage of the accent colour behind it
	Estimate  *htmlEstimate
}

// htmlEstimate has positions on an axis, as percentages of its width.
type htmlEstimate struct {
	Zero, Value, Low, High string // empty where there is none
	Description            string
}

func newHTMLTable(table Table) *htmlTable {
	t := &htmlTable{Rows: make([][]htmlCell, len(table.Rows))}
	if table.hasHeader() {
		t.Columns = table.Columns
	}
	for i, column := range table.Columns {
		shared := newAxis(column.Estimates)
		for row, text := range table.textCells(i, false) {
			cell := htmlCell{Text: text, IsNumeric: column.IsNumeric}
			if row < len(column.Estimates) {
				cell.Estimate = newHTMLEstimate(shared, column.Estimates[row])
			}
			t.Rows[row] = append(t.Rows[row], cell)
		}
	}
	return t
}

func newHTMLEstimate(shared axis, estimate Estimate) *htmlEstimate {
	at := func(x float64) string { return fmt.Sprintf("%.1f%%", 100*shared.position(x)) }
	drawn := &htmlEstimate{Zero: at(0), Description: "no difference to show"}
	if math.IsNaN(estimate.Value) {
		return drawn
	}
	drawn.Value = at(estimate.Value)
	drawn.Description = format.Signed(estimate.Value)
	if ends := estimate.Interval; ends.IsDefined() {
		drawn.Low, drawn.High = at(ends.Low), at(ends.High)
		drawn.Description += ", 95% CI " + format.Signed(ends.Low) + " to " + format.Signed(ends.High)
	}
	return drawn
}

// newHTMLMatrix shades each count by its share of the largest in its row.
func newHTMLMatrix(matrix *plot.Matrix) *htmlTable {
	const darkest = 38
	table := newHTMLTable(matrixTable(matrix))
	for actual, counts := range matrix.Cells {
		largest := slices.Max(counts)
		for predicted, count := range counts {
			if count > 0 {
				table.Rows[actual][1+predicted].Shade = int(math.Ceil(darkest * count / largest))
			}
		}
	}
	return table
}

type htmlChart struct {
	SVG         template.HTML
	Description string // for those who cannot see it
}

func newHTMLChart(p plot.Plot) (*htmlChart, error) {
	phrases := []string{p.Title, p.Subtitle}
	for _, line := range p.Lines {
		phrases = append(phrases, line.Name)
	}
	for _, marker := range p.Markers {
		phrases = append(phrases, marker.Name)
	}
	phrases = slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" })
	svg, err := plotfile.InlineChart(p) // which escapes its text
	return &htmlChart{template.HTML(svg), strings.Join(phrases, ". ")}, err
}
