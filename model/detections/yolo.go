package detections

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/metrics/parallel"
	"scorelens/model/message"
	"scorelens/model/table/records"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
)

const (
	classListName = "classes.txt"
	yoloExtension = ".txt"
)

// yoloFile is the lines of one image.
type yoloFile struct {
	path, image string
	lines       []yoloLine
}

// listYOLOFiles returns a folder's files in the order of their images' names.
func listYOLOFiles(folder string) ([]yoloFile, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, message.FileUnreadable(folder, err)
	}
	var files []yoloFile
	for _, e := range entries {
		if isYOLOFile(e) {
			image := strings.TrimSuffix(e.Name(), yoloExtension)
			files = append(files, yoloFile{path: filepath.Join(folder, e.Name()), image: image})
		}
	}
	slices.SortFunc(files, func(a, b yoloFile) int { return strings.Compare(a.image, b.image) })
	return files, nil
}

func isYOLOFile(e os.DirEntry) bool {
	name := e.Name()
	return strings.HasSuffix(name, yoloExtension) && name != classListName && name[0] != '.' && !e.IsDir()
}

func loadPath(ctx context.Context, path string, limit int, options Options, into *records.Block) error {
	from := &source.Source{Name: path, Paths: []string{path}}
	defer from.Close()
	if err := loadText(ctx, from, 0, limit, options, into); err != nil {
		return err
	}
	// Lines that end in a carriage return alone would otherwise pass for one polygon.
	if text := into.Data[:into.Size]; bytes.IndexByte(text, '\n') < 0 {
		copy(text, bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
	}
	return nil
}

func readYOLOFolder(ctx context.Context, folder string, options Options) ([]yoloFile, error) {
	files, err := listYOLOFiles(folder)
	if err != nil {
		return nil, err
	}
	texts := make([]records.Block, parallel.Workers())
	errs := make([]error, len(files)) // so that the first is reported, whichever worker finds it
	parallel.For(len(files), func(worker, i int) {
		text := &texts[worker]
		errs[i] = loadPath(ctx, files[i].path, 0, options, text)
		if errs[i] == nil {
			files[i].lines, errs[i] = parseYOLOLines(files[i].path, text.Data[:text.Size])
		}
	})
	return files, cmp.Or(errs...)
}

func readYOLO(ctx context.Context, r *reading, found, truth *source.Source) error {
	r.Origin.Format = YOLO
	switch {
	case r.options.ID != "":
		return message.BoxFlagDoesNotApply(found.Name, message.FlagID, YOLO)
	case r.options.ShiftCategories != "":
		return message.BoxFlagDoesNotApply(found.Name, message.FlagShiftCategories, YOLO)
	}
	detected, err := readYOLOFolder(ctx, found.Paths[0], r.options)
	if err != nil {
		return err
	}
	labelled, err := readYOLOFolder(ctx, truth.Paths[0], r.options)
	if err != nil {
		return err
	}
	switch first, firstLabel := firstLineLength(detected), firstLineLength(labelled); {
	case first == 0:
		return message.NoDetections(found.Name)
	case firstLabel == 0:
		return message.NoObjects(truth.Name)
	case first != detectionValues && firstLabel == detectionValues:
		return message.BoxFilesSwapped(found.Name, truth.Name)
	}
	if err := r.listImages(detected, labelled); err != nil {
		return err
	}
	classes, err := r.listClasses(ctx, slices.Concat(labelled, detected), truth.Paths[0], found.Paths[0])
	if err != nil {
		return err
	}
	if err := r.addLabels(labelled, classes); err != nil {
		return err
	}
	return r.addDetections(detected, classes)
}

func firstLineLength(files []yoloFile) int {
	for _, file := range files {
		if len(file.lines) > 0 {
			return file.lines[0].length()
		}
	}
	return 0
}

func (r *reading) listImages(detected, labelled []yoloFile) error {
	for _, file := range slices.Concat(detected, labelled) {
		r.ImageNames = append(r.ImageNames, file.image)
	}
	slices.Sort(r.ImageNames)
	r.ImageNames = slices.Compact(r.ImageNames)
	r.Unlabelled = len(r.ImageNames) - len(labelled)
	if r.Unlabelled == len(detected) {
		return message.NoImagesInCommon(r.Origin.File, r.Origin.TruthFile, detected[0].image, labelled[0].image)
	}
	r.wasRun = make([]bool, len(r.ImageNames))
	for _, file := range detected {
		r.wasRun[r.imageOf(file)] = true
	}
	return nil
}

func (r *reading) imageOf(file yoloFile) uint32 {
	image, _ := slices.BinarySearch(r.ImageNames, file.image)
	return uint32(image)
}

// listClasses names the classes of classes.txt, or else those that are used, and returns each one's index.
func (r *reading) listClasses(ctx context.Context, files []yoloFile, truth, found string) (map[int]uint32, error) {
	list, names, err := readClassList(ctx, r.options, truth, filepath.Join(truth, ".."), found)
	if err != nil {
		return nil, err
	}
	classes := map[int]uint32{}
	for class := range names {
		classes[class] = 0
	}
	for _, file := range files {
		for _, line := range file.lines {
			if list != "" && line.class >= len(names) {
				return nil, message.YOLOClassUnnamed(line.class, len(names), list).At(file.path, line.number)
			}
			classes[line.class] = 0
		}
	}
	entries := make([]entry, len(classes))
	for i, class := range slices.Sorted(maps.Keys(classes)) {
		classes[class] = uint32(i)
		entries[i].id = strconv.Itoa(class)
		if list != "" {
			entries[i].name = strings.TrimSpace(names[class])
		}
	}
	r.ClassNames = distinctNames(entries)
	return classes, nil
}

// readClassList reads the first classes.txt in some folders. Its path is empty if there is none.
func readClassList(ctx context.Context, options Options, folders ...string) (path string, names []string, err error) {
	for _, folder := range folders {
		path := filepath.Join(folder, classListName)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		var text records.Block
		if err := loadPath(ctx, path, 0, options, &text); err != nil {
			return "", nil, err
		}
		return path, strings.Split(strings.TrimRight(string(text.Data[:text.Size]), " \t\r\n"), "\n"), nil
	}
	return "", nil, nil
}

func (r *reading) addLabels(files []yoloFile, classes map[int]uint32) error {
	for _, file := range files {
		image := r.imageOf(file)
		for _, line := range file.lines {
			box, err := line.label()
			if err != nil {
				return err.At(file.path, line.number)
			}
			object := boxes.Object{Box: box, Size: box.Area(), Image: image, Class: classes[line.class]}
			r.set.Objects = append(r.set.Objects, object)
			r.ObjectLines = append(r.ObjectLines, uint32(line.number))
		}
	}
	return nil
}

func (r *reading) addDetections(files []yoloFile, classes map[int]uint32) error {
	isSecond, err := r.isConfidenceSecond(files)
	if err != nil {
		return err
	}
	for _, file := range files {
		image := r.imageOf(file)
		for _, line := range file.lines {
			values, score := line.splitConfidence(isSecond)
			box, err := centredBox(values)
			if err != nil {
				return err.At(file.path, line.number)
			}
			detection := boxes.Detection{Box: box, Score: score, Image: image, Class: classes[line.class]}
			r.set.Detections = append(r.set.Detections, detection)
			r.DetectionLines = append(r.DetectionLines, uint32(line.number))
		}
	}
	return nil
}

// isConfidenceSecond checks the length of the lines, and settles the order of their values.
func (r *reading) isConfidenceSecond(files []yoloFile) (bool, error) {
	var misfitsIfLast, misfitsIfSecond int
	for _, file := range files {
		for _, line := range file.lines {
			if line.length() != detectionValues {
				return false, message.YOLOLineLength(line.length(), true).At(file.path, line.number)
			}
			misfitsIfLast += seq.OneIf(!fitsImage(line.values[:4]))
			misfitsIfSecond += seq.OneIf(!fitsImage(line.values[1:]))
		}
	}
	const odds = 5 // a detector that does not clip its boxes leaves a few outside either way
	switch choice := r.options.Score; {
	case choice == "" && misfitsIfLast > odds*misfitsIfSecond:
		return false, message.AskConfidencePlace(r.Origin.File)
	case choice != "" && choice != message.ConfidenceSecond && choice != message.ConfidenceLast:
		return false, message.BoxFlagHasOtherValues(r.Origin.File, message.FlagScore, choice,
			message.ConfidenceSecond, message.ConfidenceLast)
	}
	return r.options.Score == message.ConfidenceSecond, nil
}
