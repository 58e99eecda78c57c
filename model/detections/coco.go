package detections

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/metrics/parallel"
	"scorelens/model/message"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
)

// cocoJoin finds the images and categories of both files' boxes in the truth's lists.
type cocoJoin struct {
	*reading
	found, truth       *cocoFile
	images, categories lookup // by the truth's ids
}

func readCOCO(ctx context.Context, r *reading, found, truth *source.Source) error {
	r.Origin.Format = COCO
	if r.options.Score != "" {
		return message.BoxFlagDoesNotApply(found.Name, message.FlagScore, COCO)
	}
	j := cocoJoin{
		reading: r,
		found:   &cocoFile{name: found.Name, noun: "detection"},
		truth:   &cocoFile{name: truth.Name, noun: "annotation", isTruth: true},
	}
	files, sources := [...]*cocoFile{j.found, j.truth}, [...]*source.Source{found, truth}
	var errs [len(files)]error
	parallel.AllAtOnce(len(files), func(i int) { errs[i] = files[i].read(ctx, sources[i], r.options) })
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	for _, step := range []func() error{j.checkRoles, j.indexTruth, j.placeObjects, j.placeDetections} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (j *cocoJoin) checkRoles() error {
	switch found, truth := j.found, j.truth; {
	case len(found.boxes) == 0:
		return message.NoDetections(found.name)
	case found.scored == 0 && truth.scored > 0:
		return message.BoxFilesSwapped(found.name, truth.name)
	case len(truth.images) == 0:
		return message.NotAnnotations(truth.name, "images")
	case len(truth.categories) == 0:
		return message.NotAnnotations(truth.name, "categories")
	case len(truth.boxes) == 0:
		return message.NoObjects(truth.name)
	case found.scored < len(found.boxes):
		first := slices.IndexFunc(found.boxes, func(d boxes.Detection) bool { return math.IsNaN(d.Score) })
		return found.at(first, message.COCOKeyMissing(found.item(first), "score"))
	}
	return nil
}

// lookup finds entries by a key. It gives None for a key that several have.
type lookup map[string]uint32

func lookupBy(entries []entry, keyOf func(entry) string) lookup {
	l := make(lookup, len(entries))
	for i, e := range entries {
		key := keyOf(e)
		if _, isRepeated := l[key]; isRepeated || key == "" {
			l[key] = boxes.None
		} else {
			l[key] = uint32(i)
		}
	}
	return l
}

// find looks up what keyOf makes of each id, and reports whether all are there. The others are None.
func (l lookup) find(ids []string, keyOf func(id string) string) (indexes []uint32, areAllKnown bool) {
	indexes = make([]uint32, len(ids))
	for i, id := range ids {
		index, isKnown := l[keyOf(id)]
		if !isKnown {
			index = boxes.None
		}
		indexes[i] = index
	}
	return indexes, !slices.Contains(indexes, boxes.None)
}

func asWritten(id string) string { return id }

// indexTruth puts the images and the categories in the order of their ids, as pycocotools does.
func (j *cocoJoin) indexTruth() (err error) {
	j.images, err = j.indexEntries(j.truth.images, "image")
	if err != nil {
		return err
	}
	j.categories, err = j.indexEntries(j.truth.categories, "category")
	j.ImageNames = distinctNames(j.truth.images)
	j.ClassNames = distinctNames(j.truth.categories)
	return err
}

func (j *cocoJoin) indexEntries(entries []entry, noun string) (lookup, error) {
	areNumbers := !slices.ContainsFunc(entries, func(e entry) bool { return !isDigits(e.id) })
	slices.SortStableFunc(entries, func(a, b entry) int {
		if areNumbers && len(a.id) != len(b.id) {
			return len(a.id) - len(b.id)
		}
		return strings.Compare(a.id, b.id)
	})
	for i := 1; i < len(entries); i++ {
		if e := entries[i]; e.id == entries[i-1].id {
			return nil, message.COCORepeatedID(noun, e.id).At(j.truth.name, e.line)
		}
	}
	return lookupBy(entries, func(e entry) string { return e.id }), nil
}

// renumber gives a file's boxes the truth's numbers for their images and categories.
func (j *cocoJoin) renumber(f *cocoFile, images, classes []uint32) error {
	for i := range f.boxes {
		box := &f.boxes[i]
		if images[box.Image] == boxes.None {
			return f.at(i, message.COCOUnknownImage(f.item(i), f.imageIDs.ids[box.Image], j.truth.name))
		}
		if classes[box.Class] == boxes.None {
			id := f.categoryIDs.ids[box.Class]
			return f.at(i, message.COCOUnknownCategory(f.item(i), id, j.truth.name, j.fittingShift(f)))
		}
		box.Image, box.Class = images[box.Image], classes[box.Class]
	}
	return nil
}

func (j *cocoJoin) placeObjects() error {
	images, _ := j.images.find(j.truth.imageIDs.ids, asWritten)
	classes, _ := j.categories.find(j.truth.categoryIDs.ids, asWritten)
	if err := j.renumber(j.truth, images, classes); err != nil {
		return err
	}
	j.set.IsInPixels = true
	j.set.Objects = make([]boxes.Object, len(j.truth.boxes))
	for i, box := range j.truth.boxes {
		j.set.Objects[i] = boxes.Object{
			Box: box.Box, Size: j.truth.sizes[i], Image: box.Image, Class: box.Class, IsCrowd: j.truth.areCrowds[i],
		}
	}
	j.ObjectLines = j.truth.lines
	return nil
}

func (j *cocoJoin) placeDetections() error {
	images, err := j.findImages()
	if err != nil {
		return err
	}
	classes, err := j.findCategories()
	if err != nil {
		return err
	}
	if err := j.renumber(j.found, images, classes); err != nil {
		return err
	}
	j.set.Detections, j.DetectionLines = j.found.boxes, j.found.lines
	j.wasRun = make([]bool, len(j.ImageNames))
	for _, image := range images {
		j.wasRun[image] = true
	}
	return nil
}

// stemKey is a file's name without its folders and extension.
func stemKey(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	return withoutLeadingZeros(strings.TrimSuffix(name, path.Ext(name)))
}

// withoutLeadingZeros allows for Ultralytics, which writes a stem of digits as a number.
func withoutLeadingZeros(stem string) string {
	if !isDigits(stem) {
		return stem
	}
	return cmp.Or(strings.TrimLeft(stem, "0"), "0")
}

// namesByID gives the names in a file's own list.
func namesByID(entries []entry) map[string]string {
	names := make(map[string]string, len(entries))
	for _, e := range entries {
		names[e.id] = e.name
	}
	return names
}

// findImages returns the truth's image for each of the detections' image ids.
func (j *cocoJoin) findImages() ([]uint32, error) {
	ids := j.found.imageIDs.ids
	listed := namesByID(j.found.images)
	byID, fitsIDs := j.images.find(ids, asWritten)
	stems := lookupBy(j.truth.images, func(e entry) string { return stemKey(e.name) })
	byName, fitsNames := stems.find(ids, func(id string) string {
		if name := listed[id]; name != "" {
			return stemKey(name)
		}
		if _, isStem := stems[withoutLeadingZeros(id)]; isStem {
			return withoutLeadingZeros(id)
		}
		return stemKey(id)
	})
	switch choice := j.options.ID; {
	case choice == message.ImagesByID, choice == "" && slices.Equal(byID, byName) && fitsIDs:
		return byID, nil
	case choice == message.ImagesByFileName:
	case choice != "":
		return nil, message.BoxFlagHasOtherValues(j.found.name, message.FlagID, choice,
			message.ImagesByID, message.ImagesByFileName)
	case fitsIDs && fitsNames && len(listed) == 0:
		i := 0
		for byID[i] == byName[i] {
			i++
		}
		return nil, message.AskImageKey(j.found.name, ids[i], j.ImageNames[byID[i]], j.ImageNames[byName[i]])
	case countKnown(byID)+countKnown(byName) == 0:
		return nil, message.NoImagesInCommon(j.found.name, j.truth.name, ids[0], j.truth.images[0].id)
	case !fitsNames && countKnown(byID) >= countKnown(byName):
		return byID, nil
	}
	j.Origin.Reasons = append(j.Origin.Reasons, message.ImagesMatchedByName())
	return byName, nil
}

func countKnown(indexes []uint32) int {
	return seq.Count(indexes, func(index uint32) bool { return index != boxes.None })
}

// findCategories returns the truth's category for each of the detections' category ids.
func (j *cocoJoin) findCategories() ([]uint32, error) {
	if typed := j.options.ShiftCategories; typed != "" {
		shift, err := strconv.Atoi(typed)
		if err != nil {
			return nil, message.BoxFlagHasOtherValues(j.found.name, message.FlagShiftCategories, typed, "1", "0", "-1")
		}
		classes, _ := j.shifted(j.found, shift)
		return classes, nil
	}
	classes, _ := j.shifted(j.found, 0)
	listed := namesByID(j.found.categories)
	names := lookupBy(j.truth.categories, func(e entry) string { return e.name })
	if byName, fits := names.find(j.found.categoryIDs.ids, func(id string) string { return listed[id] }); fits {
		if !slices.Equal(classes, byName) {
			j.Origin.Reasons = append(j.Origin.Reasons, message.CategoriesMatchedByName())
		}
		return byName, nil
	}
	last := len(j.ClassNames) - 1
	isFirstEmpty := !slices.ContainsFunc(j.set.Objects, func(object boxes.Object) bool { return object.Class == 0 })
	looksShifted := isFirstEmpty && slices.Contains(classes, 0) && !slices.Contains(classes, uint32(last))
	if looksShifted && j.fittingShift(j.found) == 1 {
		return nil, message.AskCategoryShift(j.found.name, j.ClassNames[0], j.ClassNames[last])
	}
	return classes, nil
}

func (j *cocoJoin) shifted(f *cocoFile, shift int) (classes []uint32, areAllKnown bool) {
	return j.categories.find(f.categoryIDs.ids, func(id string) string {
		value, err := strconv.Atoi(id)
		switch {
		case shift == 0:
			return id
		case err != nil:
			return ""
		}
		return strconv.Itoa(value + shift)
	})
}

// fittingShift is 1 or -1 if adding that makes all the detections' categories known, or else 0.
func (j *cocoJoin) fittingShift(f *cocoFile) int {
	for _, shift := range []int{1, -1} {
		if _, fits := j.shifted(f, shift); fits && !f.isTruth {
			return shift
		}
	}
	return 0
}
