// Package detections reads a detector's boxes and the labelled objects, from COCO's
// JSON or YOLO's folders, and makes datasets of them.
//
//  1. [ContentOf] tells such input from a table, at a glance.
//  2. [Read] reads both sides whole, and measures their overlaps.
//  3. [Dataset] ranks each class at one IoU. It reads no file, so it also serves to change the IoU.
//
// The arithmetic is in package boxes. Errors are a [message.Error] or a [message.Question].
package detections

import (
	"cmp"
	"context"
	"slices"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/records"
	"scorelens/model/table/source"
)

// The formats, as [model.Origin] names them.
const (
	COCO = "COCO"
	YOLO = "YOLO"
)

// Options are the flags that bear on reading detections, as they are typed. Each may be empty.
type Options struct {
	Unscored        string // what becomes of images without detections
	ID              string // COCO: whether an image_id is the truth's id or its file name
	ShiftCategories string // COCO: a whole number to add to the detections' category ids
	Score           string // YOLO: the confidence's place in a line
	Encoding        string
	History         *source.History // has no flag, and may be nil
}

// Read takes two COCO files, or two sources whose one path is a YOLO folder. It does not close them.
func Read(ctx context.Context, found, truth *source.Source, options Options) (*model.Detections, error) {
	if !slices.Contains([]string{"", message.UnscoredSkip, message.UnscoredMiss}, options.Unscored) {
		return nil, message.UnknownUnscored(found.Name, options.Unscored)
	}
	read := readCOCO
	switch {
	case isFolder(found) != isFolder(truth):
		return nil, message.BoxFormatsDiffer(found.Name, truth.Name)
	case isFolder(found):
		read = readYOLO
	}
	r := &reading{options: options}
	r.Origin = model.Origin{File: found.Name, TruthFile: truth.Name}
	if err := read(ctx, r, found, truth); err != nil {
		return nil, err
	}
	if err := r.settleOneSidedImages(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.set.Objects, func(object boxes.Object) bool { return !object.IsCrowd }) {
		return nil, message.NoObjects(truth.Name)
	}
	r.set.Images = len(r.ImageNames)
	r.set.Classes = len(r.ClassNames)
	r.Overlaps = boxes.Compare(r.set)
	return &r.Detections, nil
}

// reading is what a format fills in.
type reading struct {
	model.Detections
	options Options
	set     boxes.Set
	wasRun  []bool // by image: the detections have it, if only as an empty file
}

func isFolder(from *source.Source) bool {
	return len(from.Paths) == 1 && source.IsFolder(from.Paths[0])
}

// loadText reads one part of a source as UTF-8, up to a limit in bytes unless that is 0.
func loadText(ctx context.Context, from *source.Source, part, limit int, options Options, into *records.Block) error {
	in, err := from.OpenPart(part)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := in.Decompress(ctx); err != nil {
		return err
	}
	if err := in.OpenText(ctx, options.Encoding, options.History); err != nil {
		return err
	}
	if limit == 0 {
		size, err := in.Size(ctx)
		if err != nil {
			return err
		}
		limit = int(size)
	}
	if err := into.Load(ctx, in, 0, limit, 0); err != nil {
		return err
	}
	if mark := len(source.ByteOrderMark); into.Size >= mark && string(into.Data[:mark]) == source.ByteOrderMark {
		copy(into.Data, "   ")
	}
	return in.CheckUnchanged()
}

// settleOneSidedImages counts the images that the detections lack, and asks about them or leaves them out.
func (r *reading) settleOneSidedImages() error {
	hasObject := make([]bool, len(r.ImageNames))
	for i := range r.set.Objects {
		if object := &r.set.Objects[i]; !object.IsCrowd {
			hasObject[object.Image] = true
		}
	}
	var lacking []string
	withObjects := 0
	for image, wasRun := range r.wasRun {
		if !wasRun {
			r.Undetected++
		}
		if hasObject[image] {
			withObjects++
		}
		if hasObject[image] && !wasRun {
			lacking = append(lacking, r.ImageNames[image])
		}
	}
	if r.options.Unscored == "" && len(lacking) > 0 && 5*len(lacking) >= withObjects {
		return message.AskUndetectedImages(r.Origin.File, r.Origin.TruthFile, len(lacking), withObjects, lacking[0])
	}
	skips := r.options.Unscored == message.UnscoredSkip
	if r.Undetected+r.Unlabelled > 0 {
		r.Notes = append(r.Notes, message.OneSidedImages(r.Undetected, r.Unlabelled, skips))
	}
	if skips {
		r.keepImagesThatWereRun()
	}
	return nil
}

func (r *reading) keepImagesThatWereRun() {
	var names []string
	renumbered := make([]uint32, len(r.ImageNames))
	for image, name := range r.ImageNames {
		if r.wasRun[image] {
			renumbered[image] = uint32(len(names))
			names = append(names, name)
		}
	}
	r.ImageNames = names
	for i := range r.set.Detections {
		r.set.Detections[i].Image = renumbered[r.set.Detections[i].Image]
	}
	objects, lines := r.set.Objects[:0], r.ObjectLines[:0]
	for i, object := range r.set.Objects {
		if r.wasRun[object.Image] {
			object.Image = renumbered[object.Image]
			objects = append(objects, object)
			lines = append(lines, r.ObjectLines[i])
		}
	}
	r.set.Objects, r.ObjectLines = objects, lines
}

// distinctNames gives an entry its id where it has no name, and adds the id to a name that several have.
func distinctNames(entries []entry) []string {
	uses := make(map[string]int, len(entries))
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = cmp.Or(e.name, e.id)
		uses[names[i]]++
	}
	for i, e := range entries {
		if uses[names[i]] > 1 {
			names[i] += " (" + e.id + ")"
		}
	}
	return names
}
