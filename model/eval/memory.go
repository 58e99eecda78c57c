package eval

import (
	"scorelens/model"
	"scorelens/model/memory"
)

// bytesPerGroup is about what the ranking and the metrics of one class in one group take.
const bytesPerGroup = 1200

// checkMemory refuses a dataset whose rankings would not fit.
func checkMemory(data *model.Dataset, keepRows bool) error {
	const scoreBytes, rowBytes, weightBytes = 8, 4, 16 // a weight is kept with its running sum
	bytesPerScore := scoreBytes
	if keepRows || data.Weights != nil || data.Clusters != nil {
		bytesPerScore += rowBytes
	}
	if data.Weights != nil {
		bytesPerScore += weightBytes
	}
	scores := 0
	for _, class := range data.Classes {
		scores += len(class.Scores)
	}
	if !data.HasScores && hasRankings(data) {
		scores = data.Rows * len(data.Classes)
	}
	bytes := scores * bytesPerScore
	if data.Groups != nil {
		bytes = 2*bytes + len(data.Groups.Names)*len(data.Classes)*bytesPerGroup
	}
	rows := max(1, data.Rows)
	return memory.CheckRows(rows, bytes/rows)
}
