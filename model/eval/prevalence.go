package eval

import (
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// maxNegativeFactor limits the factor on the negatives' weights, and its
// inverse, so that neither class is lost in the rounding of a sum.
const maxNegativeFactor = 1e12

// ParsePrevalence reads a share of positives such as "0.01" or "1%".
func ParsePrevalence(text string) (float64, error) {
	share, err := ParseNumber(text)
	if err != nil || share <= 0 || share >= 1 {
		return 0, message.PrevalenceIsNoShare(text)
	}
	return share, nil
}

// AtPrevalence returns a study in which each model's negatives are weighted so
// that its positives are a share of the whole, with a note that says so. Groups
// take their model's weights. A share of 0 gives the study as it is.
func AtPrevalence(study *model.Study, share float64) (*model.Study, error) {
	if share == 0 {
		return study, nil
	}
	restated := &model.Study{}
	var notes []model.Note
	for _, data := range study.Models {
		scaled, note, err := restate(data, share)
		if err != nil {
			return nil, err
		}
		restated.Models = append(restated.Models, scaled)
		notes = append(notes, note)
	}
	if len(slices.Compact(notes)) > 1 {
		notes[0] = message.RestatedApart(share)
	}
	restated.Notes = slices.Concat(study.Notes, notes[:1])
	return restated, nil
}

// StudyAsRead returns the evaluation's study with the files' own weights.
func (e *Evaluation) StudyAsRead() *model.Study {
	isRestated := func(note model.Note) bool { return note.Code == message.CodeRestated }
	study := &model.Study{Notes: slices.DeleteFunc(slices.Clone(e.ReadingNotes), isRestated)}
	for _, result := range e.Models {
		study.Models = append(study.Models, result.Data.AsRead())
	}
	return study
}

func restate(data *model.Dataset, share float64) (*model.Dataset, model.Note, error) {
	if !data.Task.HasTrueNegatives() {
		err := message.FlagDoesNotApply(data.Origin.File, message.FlagPrevalence, message.InputOf(data), "")
		return nil, model.Note{}, err
	}
	if data.Task != model.Binary {
		return nil, model.Note{}, message.PrevalenceNeedsOneClass(data)
	}
	var positives, negatives float64
	forEachLabel(&data.Classes[0], func(row int, isPositive bool) {
		weight := 1.0
		if data.Weights != nil {
			weight = data.Weights[row]
		}
		if isPositive {
			positives += weight
		} else {
			negatives += weight
		}
	})
	if positives == 0 || negatives == 0 {
		return nil, model.Note{}, message.PrevalenceNeedsBothLabels(data, positives == 0)
	}
	own := positives / (positives + negatives)
	factor := positives / negatives * (1 - share) / share
	if max(factor, 1/factor) > maxNegativeFactor || math.IsInf(positives/share, 0) {
		return nil, model.Note{}, message.PrevalenceIsTooFar(data, share, own)
	}
	return scaleNegatives(data, factor, share), message.Restated(share, own, factor), nil
}

// scaleNegatives returns a copy of a dataset whose negatives are heavier by the factor that gives a share.
func scaleNegatives(data *model.Dataset, factor, share float64) *model.Dataset {
	weights := slices.Clone(data.Weights)
	if weights == nil {
		weights = slices.Repeat([]float64{1}, data.Rows)
	}
	forEachLabel(&data.Classes[0], func(row int, isPositive bool) {
		if !isPositive {
			weights[row] *= factor
		}
	})
	scaled := *data
	scaled.Weights = weights
	scaled.AreCounts = false // a heavier negative is no more evidence
	scaled.Prevalence = share
	scaled.Unscaled = data
	if data.AllSplits != nil {
		scaled.AllSplits = scaleNegatives(data.AllSplits, factor, share)
	}
	return &scaled
}

// forEachLabel visits every row that a binary task's class counts, ranked or not.
func forEachLabel(class *model.Class, visit func(row int, isPositive bool)) {
	for i, isPositive := range class.IsPositive {
		row := i
		if class.Rows != nil {
			row = int(class.Rows[i])
		}
		visit(row, isPositive)
	}
	for _, row := range class.Unranked {
		visit(int(row), true)
	}
	for _, row := range class.UnrankedNegatives {
		visit(int(row), false)
	}
}

// weightedLike returns the first model's result, ranked with the weights that a
// later model gives to the rows that they share. Those differ only when models
// with different rows are restated, each by its own factor.
func (r *Result) weightedLike(later *model.Dataset) *Result {
	if later.Prevalence == 0 {
		return r
	}
	data := *r.Data
	data.Weights = slices.Clone(data.Weights)
	for row, weight := range later.Weights {
		if partner := later.BaselineRow(row); partner >= 0 {
			data.Weights[partner] = weight
		}
	}
	if slices.Equal(data.Weights, r.Data.Weights) {
		return r
	}
	weighted := *r
	weighted.Data = &data
	weighted.Classes = slices.Clone(r.Classes)
	weighted.Classes[0].Ranking = nil // so that RankingOf makes it anew
	weighted.Classes[0].Ranking = weighted.RankingOf(0)
	return &weighted
}
