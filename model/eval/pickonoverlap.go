package eval

import (
	"math"

	"scorelens/model"
)

// sharesManyRows reports whether a twentieth or more of a dataset's rows are plainly in another too.
//
// Equal scores alone show nothing, since coarse scores tie by chance. So it looks at the scores that just
// two rows have. If the datasets are independent, their sizes say how often such a pair has a row in each,
// however coarse the scores are. Shared rows add pairs that do, and whose labels agree. Scores that are
// ranks within each file add such pairs too, but their labels often differ.
func sharesManyRows(data, other *model.Dataset) bool {
	const minShare, minDeviations, fewPairs = 0.05, 5, 3
	if !data.Task.HasTrueNegatives() || !data.HasScores || !other.HasScores || data.AreCounts || other.AreCounts {
		return false
	}
	tallies, rows := tallyScores(data, other)
	var across, within struct{ agreeing, differing float64 }
	for _, t := range tallies {
		pairs := &within
		if t.rows[0] == 1 {
			pairs = &across
		}
		switch {
		case t.rows[0]+t.rows[1] != 2:
		case t.positives == 1:
			pairs.differing++
		default:
			pairs.agreeing++
		}
	}
	share := rows[0] / (rows[0] + rows[1])
	chance := 2 * share * (1 - share) // that a pair has a row in each dataset
	agreeing := across.agreeing + within.agreeing
	excess := across.agreeing - chance*agreeing
	isBeyondChance := excess > minDeviations*math.Sqrt(agreeing*chance*(1-chance))
	areMany := excess/(1-chance) >= max(minShare*rows[0], 2*fewPairs)
	mayBeRanks := across.differing > 2*within.differing+fewPairs
	return isBeyondChance && areMany && !mayBeRanks
}

// scoreTally counts the rows that have one score.
type scoreTally struct {
	rows      [2]int32 // in each of two datasets
	positives int32
}

// tallyScores counts the rows of each score of the first class, and those of each dataset. Of large
// datasets it takes a sample of the scores, with all the rows of each.
func tallyScores(data, other *model.Dataset) (tallies map[float32]scoreTally, rows [2]float64) {
	const sampleSize, hashMultiplier = 100_000, 0x9e3779b97f4a7c15
	maxHash := math.MaxUint64 / uint64(1+(data.Rows+other.Rows)/sampleSize)
	tallies = map[float32]scoreTally{}
	for side, d := range []*model.Dataset{data, other} {
		class := &d.Classes[0]
		for i, exact := range class.Scores {
			score := float32(exact) // one file may have been saved in 32 bits
			if uint64(math.Float32bits(score))*hashMultiplier > maxHash {
				continue
			}
			t := tallies[score]
			t.rows[side]++
			if d.Truth != nil && d.Truth[i] == 0 || d.Truth == nil && class.IsPositive[i] {
				t.positives++
			}
			tallies[score] = t
			rows[side]++
		}
	}
	return tallies, rows
}
