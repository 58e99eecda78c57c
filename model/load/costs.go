package load

import (
	"math"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
)

// costColumn is where a block's rows find their costs.
type costColumn struct {
	file   *file
	values []float64 // for each of the file's rows
	rows   []uint32  // each of the block's rows' number in the file, or NoRow; nil when they are the same
}

// requestCosts lets the costs be read in the same pass as the other columns.
func (t *tableImporter) requestCosts() {
	for _, column := range t.options.Costs {
		_, _ = t.findCosts(column.Name) // takeCosts reports what is wrong
	}
}

// findCosts looks in the truth file first, since that has the rows without a score too.
// The result has no file if neither has the column.
func (t *tableImporter) findCosts(name string) (costColumn, error) {
	for _, f := range []*file{t.truth, t.scores} {
		if values, isFound, err := f.evidence.Costs(name); isFound {
			return costColumn{file: f, values: values}, err
		}
	}
	return costColumn{}, nil
}

// takeCosts gives each block the columns of costs: its own, or else those of a block that it pairs with.
func takeCosts(blocks []*block) error {
	first := blocks[0]
	for _, b := range blocks {
		b.costs = map[string]costColumn{}
		for _, wanted := range b.options.Costs {
			column, err := b.findCosts(wanted.Name)
			if err != nil {
				return err
			}
			if column.file != nil {
				column.rows = b.rowsIn(column.file.evidence)
				b.costs[wanted.Name] = column
			}
		}
	}
	paired := slices.DeleteFunc(slices.Clone(blocks[1:]), func(b *block) bool { return !b.isPaired() })
	for _, b := range paired {
		first.borrowCosts(b, func() []uint32 { return model.InvertRows(b.pairing.partners, first.count) })
	}
	for _, b := range paired {
		b.borrowCosts(first, func() []uint32 { return b.pairing.partners })
	}
	return nil
}

func (b *block) borrowCosts(other *block, partners func() []uint32) {
	for name, column := range other.costs {
		if _, hasOwn := b.costs[name]; !hasOwn {
			column.rows = compose(column.rows, partners())
			b.costs[name] = column
		}
	}
}

// setCosts gives a dataset, which may be nil, the costs of some of the block's rows.
// Every row on which a column's kind of mistake can be made must have one.
func (b *block) setCosts(d *model.Dataset, rows []uint32) error {
	if d == nil || b.options.Costs == nil {
		return nil
	}
	d.Costs = map[string][]float64{}
	for _, wanted := range b.options.Costs {
		column, isFound := b.costs[wanted.Name]
		if !isFound {
			return b.scores.evidence.UnknownCosts(wanted.Name)
		}
		inFile := compose(column.rows, rows)
		costs := gather(column.values, inFile, math.NaN())
		for row, cost := range costs {
			if cost >= 0 && cost <= math.MaxFloat64 || !canBeMistaken(d, row, wanted.IsOfMisses) {
				continue
			}
			fault := message.BadCost(wanted, cost)
			if number := at(inFile, row); number >= 0 {
				return fault.At(column.file.name, column.file.table.Line(number))
			}
			files := d.Files() // the row is not in the column's file at all
			own := files[slices.IndexFunc(files, func(f model.File) bool { return f.Row(row) >= 0 })]
			return message.CostsLackRow(wanted, column.file.name).At(own.Name, own.Line(row))
		}
		d.Costs[wanted.Name] = costs
		isUsed := func(name string) bool { return strings.EqualFold(name, wanted.Name) }
		d.Origin.Ignored = slices.DeleteFunc(slices.Clone(d.Origin.Ignored), isUsed)
	}
	return nil
}

// canBeMistaken reports whether some threshold makes a row a miss, or else a false alarm.
func canBeMistaken(d *model.Dataset, row int, asMiss bool) bool {
	if d.Task == model.Multiclass { // it is positive in one class, and negative in the others
		return true
	}
	for class := range d.Classes {
		if score, isPositive := d.ScoreAndLabel(class, row); isPositive == asMiss && (asMiss || !math.IsNaN(score)) {
			return true
		}
	}
	return false
}
