package message

import (
	"fmt"

	"scorelens/metrics"
	"scorelens/model/format"
)

// SliceDescription is what is said of a slice.
type SliceDescription struct {
	IsOfPositives bool
	// Contrast is the counts of the other rows or, if there is a Baseline, of that model on the same rows.
	Here, Contrast  metrics.Confusion
	Model, Baseline string // set for a regression only
	LostShare       float64
	HasScores       bool
	// HasGoodOwnAP says that the slice, ranked by itself, does no worse than the other rows.
	HasGoodOwnAP bool
}

func (d SliceDescription) String() string {
	verb, noun, cause := "flags", "negative", "outranking positives"
	count := func(c metrics.Confusion) (part, whole float64) { return c.FP, c.Negatives() }
	if d.IsOfPositives {
		verb, noun, cause = "finds", "positive", "ranking below negatives"
		count = func(c metrics.Confusion) (part, whole float64) { return c.TP, c.Positives() }
	}
	part, whole := count(d.Here)
	here := fmt.Sprintf("%s %s of %s", verb, format.Count(part), format.Plural(whole, noun))
	part, whole = count(d.Contrast)
	if d.Baseline != "" {
		return fmt.Sprintf("Here %s %s, where %s %s %s.", d.Model, here, d.Baseline, verb, format.Count(part))
	}
	text := fmt.Sprintf("Here the model %s; elsewhere %s of %s.", here, format.Count(part), format.Count(whole))
	if !d.HasScores {
		return text
	}
	_, inSlice := count(d.Here)
	text += fmt.Sprintf(" By %s anywhere in the file, these %s of the %ss account for %s of the lost AP.",
		cause, format.Percent(inSlice/(inSlice+whole)), noun, format.Percent(d.LostShare))
	if d.HasGoodOwnAP {
		text += " Ranking the slice alone hides this."
	}
	return text
}

// SliceSharesOverlap says why the slices' shares of the lost AP can come to more than all of it.
const SliceSharesOverlap = "The shares of lost AP overlap, so they do not add up to 100%."

// SlicesSearched says how much a search for slices covered and, if it found none, that nothing stands out.
func SlicesSearched(found, candidates int, columns, derived []string) string {
	const listed = 8
	text := "There is no column to search. Slices are made of a file's other columns, such as a region, " +
		"an amount, a time or a text; ids are left out."
	if columns != nil {
		text = fmt.Sprintf("%s were tested, on %s, alone and in pairs. The chance of any false finding is at most 5%%.",
			format.Plural(candidates, "slice"), format.List(columns, listed))
	}
	if columns != nil && found == 0 {
		text = "Nothing stands out: no slice does worse than chance explains. " + text +
			" A weakness that is mild, or has few rows, may go unseen."
	}
	if derived != nil {
		text += " Left out, for following from the scores or the labels: " + format.List(derived, listed) + "."
	}
	return text
}
