package eval

import (
	"math"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

// parseCosts reads A:B, where each is a number or names a column.
func (r *Rule) parseCosts(text string) error {
	falseAlarm, miss, _ := strings.Cut(text, ":")
	falseAlarm, miss = strings.TrimSpace(falseAlarm), strings.TrimSpace(miss)
	r.Text = "cost=" + falseAlarm + ":" + miss
	for i, part := range []string{falseAlarm, miss} {
		isOfMisses := i == 1
		value, err := ParseNumber(part)
		switch {
		case part == "" || value < 0 || math.IsInf(value, 0):
			return message.RuleNeedsCosts(strings.TrimSuffix(r.Text, ":"))
		case err != nil:
			r.CostColumns = append(r.CostColumns, model.CostColumn{Name: part, IsOfMisses: isOfMisses})
		case isOfMisses:
			r.MissCost = value
		default:
			r.Target = value
		}
	}
	return nil
}

// HasCosts reports whether there is a rule, and it says what mistakes cost.
func (r *Rule) HasCosts() bool { return r != nil && r.Goal == metrics.LeastCost }

// CostColumns are the columns that a study must be loaded with for the point's rule.
func (p OperatingPoint) CostColumns() []model.CostColumn {
	if p.Rule == nil {
		return nil
	}
	return p.Rule.CostColumns
}

// checkCosts makes sure that a dataset has the columns of the point's rule.
func (p OperatingPoint) checkCosts(data *model.Dataset) error {
	for _, column := range p.CostColumns() {
		if data.Costs[column.Name] == nil {
			return message.CostsNotRead(column.Name)
		}
	}
	return nil
}

// Prices are what a cost rule charges for the mistakes on a dataset's rows.
func (r *Rule) Prices(data *model.Dataset) metrics.Prices {
	prices := metrics.Prices{FalseAlarm: metrics.Price{Fixed: r.Target}, Miss: metrics.Price{Fixed: r.MissCost}}
	for _, column := range r.CostColumns {
		if column.IsOfMisses {
			prices.Miss.ByRow = data.Costs[column.Name]
		} else {
			prices.FalseAlarm.ByRow = data.Costs[column.Name]
		}
	}
	return prices
}

// billAt is the bill of a ranking at a threshold, or nil without a cost rule.
func (r *Result) billAt(ranking *metrics.Ranking, threshold float64) *metrics.Bill {
	if !r.point.Rule.HasCosts() {
		return nil
	}
	return new(ranking.Priced(r.point.Rule.Prices(r.Data)).Bill(ranking.CutAt(threshold)))
}

// billOfClasses sums the classes' bills, since each class is a decision of its own.
func (r *Result) billOfClasses() *metrics.Bill {
	if !r.point.Rule.HasCosts() {
		return nil
	}
	var sum metrics.Bill
	for i := range r.Classes {
		sum = sum.Plus(*r.Classes[i].Bill)
	}
	return &sum
}
