package detect

import (
	"scorelens/model"
	"scorelens/model/message"
)

// Costs asks for a column of costs, and returns it once it has been added. It
// gives the column no role, so a rule never changes how a file is read.
func (t *Table) Costs(name string) (values []float64, isFound bool, err error) {
	c := t.lookUp(name)
	if c == nil {
		return nil, false, nil
	}
	whole := c.read(model.Numbers)
	if whole == nil {
		return nil, true, nil
	}
	return whole.Numbers, true, message.InCostColumn(whole.Err)
}

// UnknownCosts is the error for a column of costs that the table lacks.
func (t *Table) UnknownCosts(name string) error { return t.unknownColumn(message.FlagPick, name) }
