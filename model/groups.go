package model

// Period is a length of time by which rows are grouped, as a user writes it.
type Period string

// The periods.
const (
	Hour  Period = "hour"
	Day   Period = "day"
	Week  Period = "week" // from Monday, as in ISO 8601
	Month Period = "month"
)

// Periods lists them from the shortest.
var Periods = []Period{Hour, Day, Week, Month}

// Timeline places groups in time.
type Timeline struct {
	Period Period // empty if each distinct time is a group
	// Starts has each group's start in seconds since 1970, in ascending order. The
	// rows that have no time are one more group, which comes last and has no entry.
	Starts []float64
}

// GroupableColumn is a column that could divide the rows, going by its first cells.
type GroupableColumn struct {
	Name      string // as a flag would give it
	Index     int
	IsInTruth bool       // it is in the truth file, and not beside the scores
	Kind      ColumnKind // Categories, Numbers or Times
	HasRole   bool       // it holds a model's output, or the weights
}
