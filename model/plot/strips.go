package plot

import (
	"slices"
	"sort"
	"strings"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

const (
	maxStrips    = 20 // a ranking with more steps has a strip for each run of them
	stripsOfRuns = 10
	maxSumLength = 80 // characters
)

// Strip is a rectangle that stands on the X axis.
type Strip struct {
	From, To, Height float64
	Precision        string // as a fraction; empty if the strip is a run of steps
	Area             string
}

// StripGroup is strips of one colour.
type StripGroup struct {
	Name   string // for the legend; empty to leave it out
	Strips []Strip
	Colour Colour
}

// ofStrips describes the area under a series' precision-recall curve as strips, whose areas sum to AP.
// A small ranking has one for each step. A large one has one for each tenth of the positives, under its curve.
func ofStrips(s session.Series) Plot {
	view, ranking := s.View, s.View.Ranking
	ap := view.Of(eval.AveragePrecision)
	positive := message.TermsOf(view.Data.Task).Positive
	p := Plot{
		Title: message.StripsTitle(positive, ap), Subtitle: subtitle([]session.Series{s}),
		X: Axis{Label: "recall", Max: 1}, Y: Axis{Label: "precision", Max: 1},
		Markers: Markers(PrecisionRecall, []session.Series{s}),
	}
	cut := ranking.CutAt(s.Threshold)
	if s.UsesPredictions { // no threshold divides the area
		cut = ranking.FlagAll()
	}
	ends, areSteps := stripEnds(ranking, cut)
	flagged := StripGroup{Colour: ColourOf(metrics.TP)}
	rest := StripGroup{Colour: NeutralColour}
	var start metrics.Cut
	for _, end := range ends {
		group := &rest
		if end.Pos <= cut.Pos {
			group = &flagged
		}
		group.Strips = append(group.Strips, stripBetween(ranking, start, end, areSteps))
		start = end
	}
	if s.UsesPredictions {
		flagged.Colour = 0
	} else if flagged.Strips != nil {
		flagged.Name = message.StripsPart(true, ranking.Earned(cut))
	}
	if rest.Strips != nil {
		rest.Name = message.StripsPart(false, max(ap-ranking.Earned(cut), 0))
	}
	p.Strips = []StripGroup{flagged, rest}
	if areSteps {
		p.Caption = captionOfSteps(view, positive)
	} else {
		p.Title = message.StripsOfRunsTitle(positive, ap)
		p.Caption = message.StripsOfRuns(positive)
		p.Lines = []Line{{Name: "the curve", Points: StepCurve(view), Style: Whisker, Colour: NeutralColour}}
	}
	return p
}

// stripEnds are the cuts after each step or, if there are too many, after each run of steps.
// No run crosses the threshold's cut.
func stripEnds(ranking *metrics.Ranking, cut metrics.Cut) (ends []metrics.Cut, areSteps bool) {
	count := ranking.Positives.Len()
	for next := 0; next < count && len(ends) <= maxStrips; next = ends[len(ends)-1].Pos {
		ends = append(ends, ranking.StepOf(next).Through)
	}
	if len(ends) <= maxStrips {
		return ends, true
	}
	ends = nil
	found := ranking.Confusion(ranking.FlagAll()).TP
	for run := 1; run < stripsOfRuns; run++ {
		last := sort.Search(count-1, func(i int) bool {
			return ranking.Confusion(ranking.StepOf(i).Through).TP >= found*float64(run)/stripsOfRuns
		})
		ends = append(ends, ranking.StepOf(last).Through)
	}
	ends = append(ends, ranking.StepOf(count-1).Through)
	if cut.Pos > 0 {
		ends = append(ends, ranking.StepOf(cut.Pos-1).Through)
	}
	slices.SortFunc(ends, func(a, b metrics.Cut) int { return a.Pos - b.Pos })
	return slices.Compact(ends), false
}

func stripBetween(ranking *metrics.Ranking, start, end metrics.Cut, isStep bool) Strip {
	counts := ranking.Confusion(end)
	area := ranking.Earned(end) - ranking.Earned(start)
	strip := Strip{From: ranking.Confusion(start).Recall(), To: counts.Recall(), Area: format.Signed(area)}
	if strip.From < strip.To { // rows of no weight have no width
		strip.Height = area / (strip.To - strip.From)
	}
	if isStep {
		strip.Precision = format.Fraction(counts.TP, counts.Flagged())
	}
	return strip
}

// SumTerms writes each step's precision as a fraction, times its positives unless it has just one.
// Their sum over all the positives is AP.
func SumTerms(view *session.View) []string {
	ranking := view.Ranking
	var terms []string
	for next := 0; next < ranking.Positives.Len(); {
		step := ranking.StepOf(next)
		counts := ranking.Confusion(step.Through)
		term := format.Fraction(counts.TP, counts.Flagged())
		if positives := ranking.PositivesIn(step); positives != 1 {
			term = format.CompactCount(positives) + " × " + term
		}
		terms = append(terms, term)
		next = step.Through.Pos
	}
	return terms
}

// captionOfSteps writes out the sum if it is short.
func captionOfSteps(view *session.View, positive string) string {
	ranking := view.Ranking
	terms := SumTerms(view)
	if terms == nil {
		return ""
	}
	sum := message.StripsSum(terms, ranking.TotalPositives(), view.Of(eval.AveragePrecision))
	if len(sum) > maxSumLength {
		sum = message.StripsOfSteps(positive, ranking.TotalPositives())
	}
	if unranked := ranking.UnrankedLen(true); unranked > 0 {
		return strings.TrimSuffix(sum, ".") + ". " + message.StripsMissing(positive, unranked)
	}
	return sum
}
