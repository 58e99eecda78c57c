package screens

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The smallest panel that has room for a chart of a column.
const minColumnChartWidth, minColumnChartHeight = 32, 8

// minUprightChartWidth is the narrowest panel whose bars stand side by side.
const minUprightChartWidth = 52

// countedBar is a bar of a column's chart: a value, or a range named by its lower end.
type countedBar struct {
	label string
	count int
}

// drawColumnChart draws a histogram of cells that are numbers of many values,
// and otherwise the counts of the commonest values.
func drawColumnChart(area canvas.Area, cells []string) {
	const rangeWidth, valueWidth, maxBarWidth = 7, 12, 24
	bars, isHistogram := countBars(cells, area.W/valueWidth, area.W/rangeWidth)
	if len(bars) == 0 {
		return
	}
	tallest := highestCount(bars)
	width := min(area.W/len(bars), maxBarWidth)
	area = area.Inset((area.W-width*len(bars))/2, 0)
	bottom := area.H - 1
	for i, bar := range bars {
		slot := area.Sub(i*width, 0, width-1, area.H)
		top := bottom - (bar.count*(bottom-1)+tallest-1)/tallest
		margin := slot.W / 4
		if isHistogram {
			margin = 0
		}
		for x := margin; x < slot.W-margin; x++ {
			chart.Column(slot.Sub(0, 1, slot.W, bottom-1), x, float64(bar.count)/float64(tallest), theme.Accent)
		}
		slot.Centre(top-1, format.Count(bar.count), theme.Plain.Style())
		if !isHistogram {
			slot.Centre(bottom, format.Snippet(bar.label, slot.W), theme.Muted.Style())
		} else if len(bar.label) <= slot.W {
			slot.Text(0, bottom, bar.label, theme.Muted.Style())
		}
	}
}

// drawColumnBars is [drawColumnChart] for a narrow area, with a line for each bar.
func drawColumnBars(area canvas.Area, cells []string) {
	most := max(area.H-1, 2)
	bars, isHistogram := countBars(cells, most, most)
	highest := highestCount(bars)
	columns := []widget.Column{{Title: "Value", Kind: widget.TextColumn}, {Title: "Rows"}, {Kind: widget.BarColumn}}
	if isHistogram {
		columns[0].Title = "From"
	}
	rows := make([]widget.Row, len(bars))
	for i, bar := range bars {
		draw := func(line canvas.Area) {
			line.Repeat(0, 0, (bar.count*line.W+highest-1)/highest, '━', theme.Accent.Style())
		}
		rows[i].Cells = []widget.Cell{{Text: format.Clean(bar.label)}, {Text: format.Count(bar.count)}, {Draw: draw}}
	}
	widget.Table(area, columns, rows)
}

// countBars counts the commonest values or, for numbers of more values than fit, ranges.
func countBars(cells []string, mostValues, mostRanges int) (bars []countedBar, isHistogram bool) {
	bars = countValues(cells)
	if numbers := finiteNumbers(cells); len(bars) > mostValues && len(numbers) > 0 {
		return countRanges(numbers, mostRanges), true
	}
	return keepCommonest(bars, mostValues), false
}

func highestCount(bars []countedBar) (highest int) {
	for _, bar := range bars {
		highest = max(highest, bar.count)
	}
	return highest
}

// countValues has a bar for each distinct value, the commonest first.
func countValues(cells []string) []countedBar {
	counts := map[string]int{}
	for _, cell := range cells {
		counts[cell]++
	}
	var bars []countedBar
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		bars = append(bars, countedBar{cmp.Or(value, "(empty)"), counts[value]})
	}
	slices.SortStableFunc(bars, func(a, b countedBar) int { return cmp.Compare(b.count, a.count) })
	return bars
}

// keepCommonest joins the last bars into one, so that there are at most so many.
func keepCommonest(bars []countedBar, most int) []countedBar {
	if len(bars) <= most {
		return bars
	}
	others := countedBar{label: format.Count(len(bars)-most+1) + " others"}
	for _, bar := range bars[most-1:] {
		others.count += bar.count
	}
	return append(bars[:most-1], others)
}

// finiteNumbers parses the cells that are not empty. It returns none unless
// all of those are numbers of an ordinary size.
func finiteNumbers(cells []string) []float64 {
	const largest = 1e15
	var numbers []float64
	for _, cell := range cells {
		if cell == "" {
			continue
		}
		number, err := strconv.ParseFloat(cell, 64)
		if err != nil || math.IsNaN(number) || math.Abs(number) > largest {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// countRanges counts numbers in at most so many equal ranges with round ends.
func countRanges(numbers []float64, most int) []countedBar {
	const digits, slack = 12, 1e-9 // the slack keeps 0.3 in the range from 0.3
	low, high := slices.Min(numbers), slices.Max(numbers)
	span := max(high-low, math.Abs(high)*slack, slack)
	step := math.Pow(10, math.Floor(math.Log10(span/float64(most))))
	rangeOf := func(number float64) int { return int(math.Floor(number/step + slack)) }
	for i := 0; rangeOf(high)-rangeOf(low) >= most; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	first := rangeOf(low)
	bars := make([]countedBar, rangeOf(high)-first+1)
	for i := range bars {
		bars[i].label = strconv.FormatFloat(float64(first+i)*step, 'g', digits, 64)
	}
	for _, number := range numbers {
		bars[rangeOf(number)-first].count++
	}
	return bars
}
