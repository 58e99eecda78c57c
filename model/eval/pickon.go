package eval

import (
	"context"
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

// PickOn is the thresholds that a rule picked on one file, to be applied to others.
type PickOn struct {
	File   string
	models []*pickedModel
}

// Promise is what a threshold gave on the file that it was picked on.
type Promise struct {
	File string
	Data *model.Dataset
	Values
}

// pickedModel is what is kept of one model's result on the file.
type pickedModel struct {
	Promise
	classes map[string]pickedClass // by [detect.ClassKey]
	scale   scale
}

type pickedClass struct {
	Promise
	unmet error
}

// NewPickOn applies a rule to the study of a file.
func NewPickOn(ctx context.Context, file string, study *model.Study, rule *Rule) (*PickOn, error) {
	p := &PickOn{File: file}
	for _, data := range study.Models {
		result, err := evaluateModel(ctx, data, OperatingPoint{Rule: rule}, false)
		if err != nil && len(study.Models) > 1 {
			return nil, message.InPickOn(file+", "+data.Name, err)
		}
		if err != nil {
			return nil, message.InPickOn(file, err)
		}
		picked := &pickedModel{Promise{file, data, result.Values}, map[string]pickedClass{}, result.scale()}
		for _, class := range result.Classes {
			picked.classes[detect.ClassKey(class.Name)] = pickedClass{Promise{file, data, class.Values}, class.Unmet}
		}
		p.models = append(p.models, picked)
	}
	return p, nil
}

// forModel returns the point for one of a study's models. With PickOn, it has the model's namesake
// on that file, unless the model is that very one, whose threshold is then tuned on its own rows.
func (p OperatingPoint) forModel(models []*model.Dataset, index int) (OperatingPoint, error) {
	if p.PickOn == nil {
		return p, nil
	}
	data, file := models[index], p.PickOn.File
	picked := p.PickOn.namesake(data)
	switch {
	case picked == nil:
		return p, message.PickOnLacksModel(file, data.Name, p.PickOn.names())
	case picked.Data.Task != data.Task:
		return p, message.PickOnHasOtherTask(file, picked.Data, data)
	case data.Task == model.Binary && picked.classOf(data.Classes[0].Name) == nil:
		return p, message.PickOnHasOtherPositive(file, picked.Data, data)
	}
	for i, earlier := range models[:index] {
		arePaired := data.IsPaired && (i == 0 || earlier.IsPaired)
		if p.PickOn.namesake(earlier) == picked && (arePaired || hasSameLabels(data, earlier)) {
			return p, message.PickOnIsOfOneModel(file, earlier.Name, data.Name)
		}
	}
	if !hasSameLabels(data, picked.Data) || !hasSameScores(data, picked.Data) {
		p.picked = picked
		p.sharesPickedRows = sharesManyRows(data, picked.Data)
	}
	return p, nil
}

// PickedAsSeen reports whether the file of PickOn, if there is one, had the tests and the prevalence
// that the models have now. If not, picking again with those would give other thresholds.
func (e *Evaluation) PickedAsSeen() bool {
	if e.OperatingPoint.PickOn == nil {
		return true
	}
	picked, data := e.OperatingPoint.PickOn.models[0].Data, e.Models[0].Data
	return picked.Prevalence == data.Prevalence && slices.Equal(picked.Origin.Where, data.Origin.Where)
}

// Thresholds names the threshold of every class of every model.
func (e *Evaluation) Thresholds() []NamedThreshold {
	var named []NamedThreshold
	for _, result := range e.Models {
		for i, class := range result.Classes {
			named = append(named, NamedThreshold{e.ThresholdName(result, i), result.Data.DisplayScore(class.Threshold)})
		}
	}
	return named
}

// namesake finds a model by its name, with or without that of its file, or else takes the only one.
func (p *PickOn) namesake(data *model.Dataset) *pickedModel {
	_, withoutFile, _ := strings.Cut(data.Name, ": ")
	for _, name := range slices.Concat([]string{data.Name, withoutFile}, data.Origin.Scores) {
		if at := slices.Index(p.names(), name); at >= 0 {
			return p.models[at]
		}
	}
	if len(p.models) == 1 {
		return p.models[0]
	}
	return nil
}

func (p *PickOn) names() []string {
	names := make([]string, len(p.models))
	for i, picked := range p.models {
		names[i] = picked.Data.Name
	}
	return names
}

func hasSameLabels(a, b *model.Dataset) bool {
	return slices.Equal(a.Truth, b.Truth) && slices.EqualFunc(a.Classes, b.Classes, func(x, y model.Class) bool {
		return slices.Equal(x.IsPositive, y.IsPositive)
	})
}

func hasSameScores(a, b *model.Dataset) bool {
	return slices.EqualFunc(a.Classes, b.Classes, func(x, y model.Class) bool { return slices.Equal(x.Scores, y.Scores) })
}

func (m *pickedModel) classOf(name string) *pickedClass {
	if class, isFound := m.classes[detect.ClassKey(name)]; isFound {
		return &class
	}
	return nil
}

// pickedThreshold is a class's threshold from the other file. It is never rounded,
// since a shorter one could flag other rows here.
func (r *Result) pickedThreshold(class *ClassResult) (float64, error) {
	picked := r.point.picked
	from := picked.classOf(class.Name)
	switch {
	case from != nil && from.unmet != nil:
		return math.NaN(), message.InPickOn(picked.File, from.unmet)
	case (from == nil || from.Counts.Positives() == 0) && r.HasSeveralClasses() && class.Ranking.TotalPositives() > 0:
		return math.NaN(), message.PickOnLacksClass(picked.File)
	case from == nil:
		return math.NaN(), nil
	}
	return r.Data.ParsedThreshold(picked.Data.DisplayScore(from.Threshold)), nil
}

// promiseFor is nil unless the class's threshold was picked on another file.
func (r *Result) promiseFor(class *ClassResult) *Promise {
	if r.point.picked == nil {
		return nil
	}
	if from := r.point.picked.classOf(class.Name); from != nil {
		return &from.Promise
	}
	return nil
}

// scale describes a model's scores, to tell whether a threshold can be carried to others.
type scale struct {
	span metrics.Range
	// improbable is the share of the scores that are outside 0 to 1, in the file's own units.
	improbable float64
}

func (r *Result) scale() scale {
	s := scale{span: metrics.NoRange()}
	low := min(r.Data.FileScore(1), 0)
	within, all := 0.0, 0.0
	for _, class := range r.Classes {
		ranking := class.Ranking
		s.span = s.span.Join(ranking.FiniteRange())
		within += ranking.Between(ranking.Tie(low+1).Above, ranking.CutAt(low)).Flagged()
		all += ranking.Confusion(ranking.FlagAll()).Flagged()
	}
	s.improbable = 1 - within/all
	return s
}

// checkScale refuses probabilities beside scores that are mostly not, such as logits or
// percentages, and other scores whose ranges do not even meet.
func (r *Result) checkScale() error {
	const manyImprobable = 0.25
	picked := r.point.picked
	if picked == nil {
		return nil
	}
	own, other := r.scale(), picked.scale
	fewest, most := min(own.improbable, other.improbable), max(own.improbable, other.improbable)
	areApart := own.span.Low > other.span.High || own.span.High < other.span.Low
	// A filter that the other file did not get may leave any part of the scale.
	isFiltered := len(r.Data.Origin.Where) > len(picked.Data.Origin.Where)
	if !isFiltered && (fewest == 0 && most > manyImprobable || fewest > 0 && areApart) {
		return message.PickOnHasOtherScale(picked.File, other.span, own.span, r.Data)
	}
	return nil
}

// noteTunedApart adds a note if a rule looked at the labels of files with different rows, one by one.
func (e *Evaluation) noteTunedApart() {
	rule := e.OperatingPoint.Rule
	if rule == nil || rule.Goal == metrics.TopRows || e.OperatingPoint.PickOn != nil {
		return
	}
	isApart := func(r *Result) bool { return !r.Data.IsPaired && r.Data.Boxes == nil }
	if slices.ContainsFunc(e.Models[1:], isApart) {
		e.addReadingNote(message.TunedApart(rule.String()))
	}
}

// notePickedRows says which rows of the file of PickOn the thresholds were picked on, where that could mislead.
func (e *Evaluation) notePickedRows() {
	for _, r := range e.Models {
		picked := r.point.picked
		if picked != nil && picked.Data.Origin.Split != "" {
			e.addReadingNote(message.PickedOnSplit(picked.File, picked.Data.Origin.Split, picked.Data.Origin.HeldOut))
		}
		if r.point.sharesPickedRows {
			e.addReadingNote(message.PickedOnSharedRows(picked.File, r.Data.Origin.File))
		}
	}
}

func (e *Evaluation) addReadingNote(note model.Note) {
	if !slices.Contains(e.ReadingNotes, note) {
		e.ReadingNotes = append(slices.Clip(e.ReadingNotes), note)
	}
}
