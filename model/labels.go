package model

// IsPositive reports whether a row belongs to a class. Unlike [Dataset.ScoreAndLabel], it needs no scores.
func (d *Dataset) IsPositive(class, row int) bool {
	if d.Truth != nil {
		return int(d.Truth[row]) == class
	}
	_, isPositive := d.ScoreAndLabel(class, row)
	return isPositive
}
