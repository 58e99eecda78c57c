package report

import (
	"context"
	"math"
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/slicing"
)

// Report is an evaluation with all that its report says of it.
type Report struct {
	*eval.Evaluation
	Checks    []eval.Check
	Cautions  Findings // on how the report came to be
	Command   Command
	HasDetail bool // each model gets its own sections, however many there are
	IsASCII   bool // for text
}

func (r Report) buildText() *Document {
	d := Build(r.Evaluation, r.HasDetail)
	if findings := append(checkFindings(r.Checks), r.Cautions...); findings != nil {
		d.add("Decision", findings)
	}
	return d
}

// buildForSharing adds the decision and the command to the text report's sections.
// A page also gets plots and slices.
func (r Report) buildForSharing(ctx context.Context, as Format) (*Document, error) {
	e := r.Evaluation
	d := &Document{Title: r.title(), Subtitle: r.subtitle()}
	d.within(Decision, "", func() { d.addSummary(r) })
	d.Sections = append(d.Sections, Build(e, r.HasDetail).Sections...)
	d.shortenLeaderboard()
	d.within(Reproduce, "", func() { d.addCommand(r.Command, as) })
	if as != HTMLFormat {
		return d, nil
	}
	d.within(Plots, "", func() { d.addPlots(e) })
	if e.Models[0].Data.Task.HasTrueNegatives() {
		d.within(SliceList, "", func() { d.searchForSlices(ctx, r) })
	}
	return d, ctx.Err()
}

// searchForSlices adds the slices, or why there are none. A column that only the search reads never costs the page.
func (d *Document) searchForSlices(ctx context.Context, r Report) {
	if !r.HasDetail && len(r.Models) > eval.MaxDetailedModels {
		d.add("", Paragraph("Add --detail to search each model for slices."))
		return
	}
	findings, err := slicing.NewFinder(r.Evaluation).FindAll(ctx)
	if err != nil {
		d.add("The search for slices failed", Paragraph(err.Error()))
		return
	}
	d.addSlices(r.Evaluation, findings)
}

// shortenLeaderboard leaves only the meaning of the mark under the leaderboard, since the decision has its summary.
func (d *Document) shortenLeaderboard() {
	for _, section := range d.Sections {
		for i, block := range section.Blocks {
			if text, isText := block.(Paragraph); isText && section.Part == Models && strings.HasPrefix(string(text), bestMark) {
				section.Blocks[i] = Paragraph(bestMark + " marks the highest.")
			}
		}
	}
}

// title names the files.
func (r Report) title() string {
	var files []string
	for _, result := range r.Models {
		files = append(files, result.Data.Origin.File)
	}
	return format.List(slices.Compact(files), 3)
}

// subtitle says which rows the report is of.
func (r Report) subtitle() string {
	first := r.Models[0]
	var phrases []string
	if len(r.Models) > 1 {
		phrases = append(phrases, format.Plural(len(r.Models), "model"))
	}
	switch {
	case first.Data.Run != nil:
		return strings.Join(append(phrases, message.Queries(len(first.Groups))), " · ")
	case first.Data.Boxes != nil:
		phrases = append(phrases, format.Plural(len(first.Data.Boxes.ImageNames), "image"))
	case !slices.ContainsFunc(r.Models, func(other *eval.Result) bool { return other.Size() != first.Size() }):
		phrases = append(phrases, format.Plural(first.Size(), "row"))
	}
	if first.HasSeveralClasses() {
		phrases = append(phrases, format.Plural(len(first.Classes), "class"))
	} else {
		phrases = append(phrases, "positive class "+first.Classes[0].Name)
	}
	if origin := first.Data.Origin; origin.Split != "" {
		phrases = append(phrases, message.HeldOutRows(origin.Split, origin.HeldOut))
	}
	text := strings.Join(phrases, " · ") + message.Weighting(first.Data) + message.Tested(first.Data)
	if share := first.Data.Prevalence; share > 0 {
		text += " · restated at prevalence " + message.Prevalence(share)
	}
	return text
}

// addPlots adds the charts that suit the data. Several curves get only those that stay legible.
func (d *Document) addPlots(e *eval.Evaluation) {
	kinds := []plot.Kind{plot.PrecisionRecall, plot.ROC}
	if first := e.Models[0]; len(e.Models) == 1 && !first.HasSeveralClasses() {
		last := plot.Calibration
		if math.IsNaN(first.Of(eval.Brier)) {
			last = plot.Scores
		}
		kinds = []plot.Kind{plot.PrecisionRecall, plot.ByThreshold, plot.ROC, last}
	}
	if !e.Models[0].Data.Task.HasTrueNegatives() {
		kinds = []plot.Kind{plot.PrecisionRecall, plot.ByThreshold}
	}
	if e.OperatingPoint.Rule.HasCosts() {
		kinds[1] = plot.Cost
	}
	for _, kind := range kinds {
		if described, err := plot.OfEvaluation(kind, e); err == nil { // it fails if the data has no such plot
			d.add("", Plot{described})
		}
	}
}
