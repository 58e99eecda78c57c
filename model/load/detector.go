package load

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/detections"
	"scorelens/model/message"
	tablesource "scorelens/model/table/source"
)

// detectorImporter imports one detector's boxes, whose labelled objects are in the truth.
type detectorImporter struct {
	source, truth *source
	options       Options
	data          *model.Dataset
}

// flagsOfDetectors are the only flags that apply to detections, besides --encoding.
var flagsOfDetectors = []string{
	message.FlagTruth, message.FlagIoU, message.FlagShiftCategories, message.FlagID, message.FlagScore,
	message.FlagUnscored, message.FlagBaseline,
}

// cocoKeys are those of COCO's boxes that could pass for a table's labels.
var cocoKeys = []string{"category_id", "image_id", "id", "iscrowd"}

// boxReading is what a source's boxes were read with.
type boxReading struct {
	truth   *source
	options detections.Options
}

func (o Options) forBoxes() detections.Options {
	return detections.Options{
		Unscored: o.Unscored, ID: o.ID, ShiftCategories: o.ShiftCategories, Score: cmp.Or(o.Scores...),
		Encoding: o.Reading.Encoding, History: o.Reading.History,
	}
}

// hasBoxes reports whether a source looks like detections or labelled objects.
func (s *source) hasBoxes(ctx context.Context, options Options) bool {
	if s.content == detections.Other { // the options may have been to blame
		s.content = detections.ContentOf(ctx, &s.Source, options.forBoxes())
	}
	return s.content != detections.Other
}

// unexpanded is an input as one source, even if it is a folder.
func (l *Loader) unexpanded(input Input) *source {
	if l.folders[input.Name] == nil {
		s := newSource(input.Name, input.Stream)
		if input.Stream == nil {
			s.Paths = []string{input.Name}
		}
		s.options = input.Options
		l.folders[input.Name] = s
	}
	return l.folders[input.Name]
}

// yoloSources has a source for each input if the inputs or the truth are YOLO's folders, and is otherwise nil.
// Their files look like any other rows of numbers, so --label makes them tables.
func (l *Loader) yoloSources(ctx context.Context, options Options) (sources []*source, truth *source) {
	if options.Truth == "" || options.Labels != nil {
		return nil, nil
	}
	isYOLO := func(input Input) bool {
		return tablesource.IsFolder(input.Name) && l.unexpanded(input).hasBoxes(ctx, options)
	}
	given := Input{Name: options.Truth}
	if !isYOLO(given) && !slices.ContainsFunc(l.inputs, isYOLO) {
		return nil, nil
	}
	isMissing := func(input Input) bool {
		_, err := os.Stat(input.Name)
		return err != nil && input.Stream == nil
	}
	if slices.ContainsFunc(l.inputs, isMissing) { // package table explains that
		return nil, nil
	}
	truth = l.unexpanded(given)
	if !tablesource.IsFolder(given.Name) {
		truth = l.truthOfBoxes(options)
		if truth == nil || !truth.hasBoxes(ctx, options) {
			return nil, nil
		}
	}
	for _, input := range l.inputs {
		sources = append(sources, l.unexpanded(input))
	}
	sources = withoutTruth(sources, options.Truth, func(s *source) string { return s.Name })
	nameModels(sources)
	return sources, truth
}

// truthOfBoxes is the truth that was given, or else the one that an input brings. It is nil if there is
// none, or if it cannot be listed, which is left for the importer of tables to explain.
func (l *Loader) truthOfBoxes(options Options) *source {
	if options.Truth != "" {
		truth, _ := l.truthSource(options.Truth)
		return truth
	}
	for _, input := range l.inputs {
		if input.Truth != nil {
			return l.unexpanded(*input.Truth)
		}
	}
	return nil
}

// cocoTruth returns the truth of a source if the two are COCO's files, and otherwise nil.
func (l *Loader) cocoTruth(ctx context.Context, s *source, options Options) *source {
	truth := l.truthOfBoxes(options)
	if truth != nil && (truth.hasBoxes(ctx, options) || options.Labels == nil && s.hasBoxes(ctx, options)) {
		return truth
	}
	return nil
}

// refuseBoxesAlone explains boxes that came without a truth, and so were taken for a table.
// It takes the outcome of that, and is nil unless that went wrong or looks doubtful.
func (l *Loader) refuseBoxesAlone(ctx context.Context, options Options, state State, study *model.Study) error {
	if len(l.sources) == 0 || l.truthOfBoxes(options) != nil || options.Labels != nil || options.Scores != nil {
		return nil
	}
	isDoubtful := func(data *model.Dataset) bool {
		return slices.Contains(cocoKeys, cmp.Or(data.Origin.Labels...)) || data != study.Models[0] && !data.IsPaired
	}
	if study != nil && !slices.ContainsFunc(study.Models, isDoubtful) {
		return nil
	}
	s := l.sources[0]
	if tablesource.IsFolder(l.inputs[0].Name) {
		s = l.unexpanded(l.inputs[0])
	} else if labels := state.Settled.Labels; len(labels) == 1 && !slices.Contains(cocoKeys, labels[0]) {
		return nil // it is a table of boxes, with labels of its own
	}
	switch {
	case !s.hasBoxes(ctx, options):
		return nil
	case s.content == detections.Detected:
		return message.DetectionsNeedTruth(s.Name)
	}
	return message.AnnotationsNeedDetections(s.Name)
}

func (d *detectorImporter) checkFlags() error {
	o := d.options
	if len(o.Scores) > 1 {
		return message.FlagDoesNotApply(d.source.Name, message.FlagScore, message.Detections+" more than once", "")
	}
	if o.LowerIsPositive {
		return message.FlagDoesNotApply(d.source.Name, message.FlagLowerIsPositive, message.Detections, "")
	}
	if o.Costs != nil {
		return message.CostsNeedColumns(d.source.Name, o.Costs[0].Name)
	}
	o.Reading.Encoding = ""
	return o.refuseFlagsBut(flagsOfDetectors, d.source.Name, message.Detections)
}

func (d *detectorImporter) read(ctx context.Context, _ importer) (err error) {
	if err := d.checkFlags(); err != nil {
		return err
	}
	iou := boxes.DefaultIoU
	if d.options.IoU != "" {
		iou, err = strconv.ParseFloat(d.options.IoU, 64)
	}
	if err != nil || !(iou > 0 && iou <= 1) {
		return message.IoUOutOfRange(d.source.Name, d.options.IoU)
	}
	s := d.source
	if reading := (boxReading{d.truth, d.options.forBoxes()}); s.boxes == nil || reading != s.boxReading {
		s.boxes, err = detections.Read(ctx, &s.Source, &d.truth.Source, reading.options)
		s.boxReading = reading
		if err != nil {
			return err
		}
	}
	d.data, err = detections.Dataset(ctx, s.boxes, iou)
	if err != nil {
		return err
	}
	d.data.Name = s.model
	return nil
}

func (d *detectorImporter) state() State { return State{File: d.source.Name, Settled: d.options} }

func (d *detectorImporter) models() (*source, []string) { return d.source, []string{d.data.Name} }

func (d *detectorImporter) putFirst(int) {}

func (d *detectorImporter) build() (imported, error) {
	notes := slices.Concat(d.source.notes, d.data.Boxes.Notes)
	return imported{name: d.source.model, datasets: []*model.Dataset{d.data}, notes: notes}, nil
}
