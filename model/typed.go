package model

// TypedRanking is the [Origin] format of labels that were typed in their order, from the top down.
const TypedRanking = "typed ranking"

// IsTypedRanking reports whether the rows have no scores of their own. Their ranks from 1 stand in for those.
func (d *Dataset) IsTypedRanking() bool { return d.Origin.Format == TypedRanking }
