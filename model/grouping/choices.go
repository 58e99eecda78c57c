package grouping

import (
	"cmp"
	"context"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/table"
)

// Sample is some cells of the columns that could make groups, from evenly spaced rows of a dataset.
type Sample struct {
	Columns []SampledColumn
	Rows    []int // of the dataset
	IsWhole bool
}

// SampledColumn is one column of a [Sample].
type SampledColumn struct {
	model.GroupableColumn
	ByValue *model.Groups
	numbers []float64
}

// TakeSample reads the dataset's files again, and so may be slow.
func TakeSample(ctx context.Context, data *model.Dataset) (*Sample, error) {
	const maxRows, maxCells = 10_000, 500_000
	count := min(data.Rows, maxRows, max(maxCells/len(data.Source.Columns()), 100))
	rows := make([]int, count)
	for i := range rows {
		rows[i] = i * (data.Rows - 1) / max(count-1, 1)
	}
	var cellsOfFile [][][]string
	for _, file := range data.Files() {
		cells, err := file.Cells(ctx, rows)
		if err != nil {
			return nil, err
		}
		cellsOfFile = append(cellsOfFile, cells)
	}
	sample := &Sample{Rows: rows, IsWhole: count == data.Rows}
	for _, column := range data.Origin.Groupable {
		from := cellsOfFile[0]
		if column.IsInTruth {
			from = cellsOfFile[1]
		}
		sample.Columns = append(sample.Columns, sampleColumn(column, from))
	}
	return sample, nil
}

func sampleColumn(column model.GroupableColumn, rows [][]string) SampledColumn {
	c := SampledColumn{GroupableColumn: column, ByValue: &model.Groups{}}
	codes := map[string]uint32{}
	for _, row := range rows {
		cell := ""
		if column.Index < len(row) {
			cell = row[column.Index]
		}
		if _, isKnown := codes[cell]; !isKnown {
			codes[cell] = uint32(len(codes))
			c.ByValue.Names = append(c.ByValue.Names, cmp.Or(table.ShortenFloat32(cell), message.UnnamedGroup))
		}
		c.ByValue.Of = append(c.ByValue.Of, codes[cell])
		number, isValid := table.ParseAs(column.Kind, cell)
		if !isValid {
			number = math.NaN()
		}
		c.numbers = append(c.numbers, number)
	}
	sortByName(c.ByValue)
	return c
}

// sortByName renumbers groups in the natural order of their names.
func sortByName(groups *model.Groups) {
	names := slices.Clone(groups.Names)
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	format.SortNaturally(order, func(group int) string { return names[group] })
	places := make([]uint32, len(names))
	for place, group := range order {
		groups.Names[place] = names[group]
		places[group] = uint32(place)
	}
	for row, group := range groups.Of {
		groups.Of[row] = places[group]
	}
}

// Groups divides the sampled rows.
func (c SampledColumn) Groups(bins Bins) *model.Groups {
	switch {
	case bins.Ranges > 0:
		return ByRanges(c.numbers, Bounds(c.numbers, bins.Ranges))
	case bins.Period != "":
		return ByPeriod(c.numbers, bins.Period)
	}
	return c.ByValue
}

// Choices lists the useful ways to group by the column, given a number of ranges.
func (c SampledColumn) Choices(ranges int) []Bins {
	const fewValues = 12
	switch values := len(c.ByValue.Names); {
	case c.Kind == model.Times:
		return c.periodChoices()
	case values < 2:
		return nil
	case c.Kind == model.Numbers && values > fewValues && !slices.ContainsFunc(c.ByValue.Names, table.IsPaddedCode):
		return []Bins{{Ranges: ranges}}
	}
	return []Bins{{}}
}

// periodChoices lists the most suitable period, then the longer ones, then the shorter from the longest down.
func (c SampledColumn) periodChoices() []Bins {
	count := func(period model.Period) int { return len(ByPeriod(c.numbers, period).Timeline.Starts) }
	suitable := slices.Index(model.Periods, SuitablePeriod(c.numbers))
	shorter := slices.Clone(model.Periods[:suitable])
	slices.Reverse(shorter)
	var choices []Bins
	for _, period := range slices.Concat(model.Periods[suitable:], shorter) {
		repeatsDays := period == model.Hour && count(period) == count(model.Day)
		if count(period) > 1 && !repeatsDays {
			choices = append(choices, Bins{Period: period})
		}
	}
	return choices
}
