package worksheet

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/exercise"
	"scorelens/model/format"
)

var (
	//go:embed sheet.html
	pageTemplate string
	//go:embed sheet.css
	pageStyle template.CSS
)

// WriteHTML writes the sheet as one page for printing, which has no scripts and loads nothing.
func (s Sheet) WriteHTML(w io.Writer) error {
	page, err := template.New("sheet").Funcs(template.FuncMap{"grid": s.gridOf, "matrix": s.matrixOf}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Sheet
		Items []item
		Style template.CSS
	}{s, s.items(), pageStyle})
}

// matrixCell is a cell of a confusion matrix. Only the key has its count.
type matrixCell struct {
	Outcome metrics.Outcome
	Count   string
}

func (s Sheet) matrixOf(it item) (cells [2][2]matrixCell) {
	for row, outcomes := range exercise.Cells {
		for column, outcome := range outcomes {
			cells[row][column].Outcome = outcome
			if s.IsKey {
				cells[row][column].Count = format.Count(outcome.Of(it.Counts()))
			}
		}
	}
	return cells
}

// grid is the axes of a precision-recall curve, in a square of side 100 whose top is at 0. Only the key has strips.
type grid struct {
	Name                string
	Recalls, Precisions []gridLine
	Strips              []gridStrip
}

type gridLine struct{ At, Label string }

type gridStrip struct{ Left, Top, Width, Height, Middle, Label string }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) }

// gridOf has a line at each recall that a positive reaches, so that the strips can be drawn along them.
func (s Sheet) gridOf(it item, index int) grid {
	const tenths = 10
	g := grid{Name: it.Tables[index].Name}
	positives := it.Rankings[index].TotalPositives()
	for found := 0.0; found <= positives; found++ {
		line := gridLine{At: percent(found / positives), Label: format.Fraction(found, positives)}
		if found == 0 || found == positives {
			line.Label = format.Score(found / positives)
		}
		g.Recalls = append(g.Recalls, line)
	}
	for tenth := range tenths + 1 {
		line := gridLine{At: percent(float64(tenths-tenth) / tenths)}
		if tenth%2 == 0 {
			line.Label = format.Score(float64(tenth) / tenths)
		}
		g.Precisions = append(g.Precisions, line)
	}
	if !s.IsKey {
		return g
	}
	for _, strip := range it.Tables[index].Strips {
		g.Strips = append(g.Strips, gridStrip{
			Left: percent(strip.From), Top: percent(1 - strip.Height), Width: percent(strip.To - strip.From),
			Height: percent(strip.Height), Middle: percent((strip.From + strip.To) / 2), Label: strip.Fraction,
		})
	}
	return g
}
