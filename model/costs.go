package model

// CostColumn names a column of what a mistake on each row costs.
type CostColumn struct {
	Name string
	// IsOfMisses says that the positives need a value in it. Otherwise the negatives do.
	IsOfMisses bool
}
