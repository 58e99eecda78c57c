package message

import (
	"fmt"
	"strconv"
	"strings"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/format"
)

// The flags that bear on detections alone.
const (
	FlagIoU             = "iou"
	FlagShiftCategories = "shift-categories"
)

// Detections is what a flag may not apply to.
const Detections = "detections"

// FlagNeedsDetections is the error for a flag of detections that is given for other input.
func FlagNeedsDetections(file, flag string) *Error {
	return &Error{
		File: file, Cause: Argument(flag) + " applies only to a detector's boxes",
		Remedy: "Leave it out, or give COCO results or YOLO folders with --truth",
	}
}

// The values of --id for COCO results, and of --score for YOLO's lines.
const (
	ImagesByID       = "id"
	ImagesByFileName = "file_name"
	ConfidenceSecond = "2"
	ConfidenceLast   = "6"
)

// BoxKind names what became of a box.
func BoxKind(kind boxes.Kind) string {
	return [...]string{
		boxes.OverCap: "over the cap", boxes.OnCrowd: "on a crowd", boxes.Matched: "matched",
		boxes.Duplicate: "duplicate", boxes.WrongClass: "wrong class", boxes.PoorBox: "poor box",
		boxes.Background: "background", boxes.NeverFound: "never found",
	}[kind]
}

// IoUOutOfRange is the error for an IoU that no match could be made by.
func IoUOutOfRange(file, iou string) *Error {
	return &Error{File: file, Cause: fmt.Sprintf("--iou cannot be %q", iou), Remedy: "Give a number above 0 and at most 1"}
}

// BoxFlagHasOtherValues is the error for a value that a flag cannot have with detections.
func BoxFlagHasOtherValues(file, flag, value string, choices ...string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("%s cannot be %q for these detections", Argument(flag), value),
		Remedy: "Give " + format.Alternatives(choices),
	}
}

// BoxFlagDoesNotApply is the error for a flag of the other format of detections.
func BoxFlagDoesNotApply(file, flag, formatName string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("%s does not apply to %s detections", Argument(flag), formatName),
		Remedy: "Leave it out",
	}
}

// DetectionsNeedTruth is the error for detections that come alone.
func DetectionsNeedTruth(file string) *Error {
	return &Error{
		File: file, Cause: "detections can only be scored against labelled objects",
		Remedy: "Give COCO annotations or a folder of YOLO labels with --truth, or --label if this is a table",
	}
}

// AnnotationsNeedDetections is the error for labelled objects that come alone.
func AnnotationsNeedDetections(file string) *Error {
	return &Error{
		File: file, Cause: "these are labelled objects, with no scores",
		Remedy: "Give the detections first, and then --truth " + format.ShellQuote(file) +
			". If this is a table, give --label",
	}
}

// BoxFormatsDiffer is the error for a COCO file beside a YOLO folder.
func BoxFormatsDiffer(file, truth string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("only one of this and %s is a folder", truth),
		Remedy: "Give COCO results with COCO annotations, or a folder of YOLO detections with a folder of YOLO labels",
	}
}

// BoxFilesSwapped is the error for the truth given as the detections, and the detections as the truth.
func BoxFilesSwapped(file, truth string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("these are the labelled objects, and %s has the detections", truth),
		Remedy: fmt.Sprintf("Give them in the other order: %s --truth %s", format.ShellQuote(truth), format.ShellQuote(file)),
	}
}

// NotCOCO is the error for a file such as a CSV that comes with one of COCO's.
func NotCOCO(file string) *Error {
	return &Error{
		File: file, Cause: "this is not JSON, and the other file has boxes in COCO's format",
		Remedy: "Give COCO results, and COCO annotations with --truth",
	}
}

// NoDetections is the error for results without a box.
func NoDetections(file string) *Error {
	return &Error{
		File: file, Cause: "there are no detections",
		Remedy: "Give COCO results, which are a list of image_id, category_id, bbox and score, or YOLO's .txt files",
	}
}

// NoObjects is the error for a truth with nothing to find.
func NoObjects(file string) *Error {
	return &Error{
		File: file, Cause: "there are no labelled objects on the images that count",
		Remedy: "Give the labels of the images that the detector was run on with --truth",
	}
}

// NotAnnotations is the error for a truth that lacks one of COCO's lists.
func NotAnnotations(file, list string) *Error {
	return &Error{
		File: file, Cause: fmt.Sprintf("there is no list of %q", list),
		Remedy: "Give --truth a COCO file with images, annotations and categories",
	}
}

// COCOKeyMissing is the error for an item, such as "detection 7", without one of its keys.
func COCOKeyMissing(item, key string) *Error {
	return &Error{Cause: fmt.Sprintf("%s has no %q", item, key), Remedy: "Add it, or remove that entry"}
}

// COCOItem names an entry of a COCO list, numbered from 0, since the file may be all one line.
func COCOItem(noun string, index int) string { return noun + " " + format.Count(index+1) }

// COCOHasNoBox is the error for an item that has only a mask or keypoints.
func COCOHasNoBox(item, key string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%s has %q but no \"bbox\", and only boxes are scored", item, key),
		Remedy: "Save a bbox with each, or score masks and keypoints with pycocotools",
	}
}

// COCOBoxLength is the error for a bbox of other than four numbers.
func COCOBoxLength(item string, numbers int) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the bbox of %s has %s", item, format.Plural(numbers, "number")),
		Remedy: "Write it as [x, y, width, height]",
	}
}

// BoxNumberInvalid is the error for a value that is not a finite number.
func BoxNumberInvalid(item, key string, text []byte) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%s has %.40q in its %s, which is not a finite number", item, text, key),
		Remedy: "Correct it, or remove that box",
	}
}

// BoxNumberNegative is the error for a width, a height or an area below 0.
func BoxNumberNegative(item, key string, value float64) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%s has a negative %s, %v", item, key, value),
		Remedy: "Correct it, or remove that box. A box ends with its width and height, not a second corner",
	}
}

// COCORepeatedID is the error for two images or two categories with one id.
func COCORepeatedID(noun, id string) *Error {
	return &Error{Cause: fmt.Sprintf("more than one %s has the id %.60q", noun, id), Remedy: "Give each its own id"}
}

// COCOUnknownImage is the error for a box on an image that the truth does not list.
func COCOUnknownImage(item, id, truth string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%s is on image %.60q, which is not among the images of %s", item, id, truth),
		Remedy: "Give --truth the annotations of the same images, or remove the boxes on that one",
	}
}

// COCOUnknownCategory is the error for a box of a category that the truth does not list.
// Unless it is 0, shift is what would make every category a listed one.
func COCOUnknownCategory(item, id, truth string, shift int) *Error {
	remedy := "Write the ids that the annotations use, which may differ from the model's class numbers"
	if shift != 0 {
		remedy = fmt.Sprintf("If the ids are all off by one, give --shift-categories=%d", shift)
	}
	return &Error{
		Cause:  fmt.Sprintf("%s is of category %.60q, which is not among the categories of %s", item, id, truth),
		Remedy: remedy,
	}
}

// AskCategoryShift asks about detections in a first category without objects, and none in the last.
func AskCategoryShift(file, first, last string) *Question {
	return &Question{
		File: file,
		Prompt: fmt.Sprintf("There are detections of %.40q, which has no objects, and none of the last category, %.40q. "+
			"Are the category ids one too low?", first, last),
		Answers: []Answer{
			{Flag: FlagShiftCategories, Value: "1", Hint: "add 1 to each"},
			{Flag: FlagShiftCategories, Value: "0", Hint: "they are right as written"},
		},
	}
}

// AskImageKey asks about image ids that fit both the truth's ids and its file names, with different results.
func AskImageKey(file, id, byID, byName string) *Question {
	return &Question{
		File:   file,
		Prompt: fmt.Sprintf("Each image_id fits both an id and a file name in the truth. Which image is %.40q?", id),
		Answers: []Answer{
			{Flag: FlagID, Value: ImagesByID, Hint: fmt.Sprintf("%.40q, as pycocotools reads it", byID)},
			{Flag: FlagID, Value: ImagesByFileName, Hint: fmt.Sprintf("%.40q, as Ultralytics writes it", byName)},
		},
	}
}

// ImagesMatchedByName is the reason for reading image ids as file names.
func ImagesMatchedByName() string { return "Images are matched by their file names." }

// CategoriesMatchedByName is the reason for not going by the detections' category ids.
func CategoriesMatchedByName() string {
	return "Categories are matched by the names that both files give them."
}

// NoImagesInCommon is the error for detections and labels of different images.
func NoImagesInCommon(file, truth, image, truthImage string) *Error {
	return &Error{
		File: file,
		Cause: fmt.Sprintf("none of its images, such as %.60q, is among those of %s, such as %.60q",
			image, truth, truthImage),
		Remedy: "Give --truth the labels of the same images, under the same names",
	}
}

// AskUndetectedImages asks about detections that lack many of the images that have objects.
func AskUndetectedImages(file, truth string, lacking, images int, first string) *Question {
	return &Question{
		File: file,
		Prompt: fmt.Sprintf("There are no detections for %s of the %s with objects in %s. The first is %.60q. "+
			"How should they count?", format.Count(lacking), format.Plural(images, "image"), truth, first),
		Answers: []Answer{
			{Flag: FlagUnscored, Value: UnscoredSkip, Hint: "leave them out: the detector was run on a subset"},
			{Flag: FlagUnscored, Value: UnscoredMiss, Hint: "their objects are missed, as in pycocotools"},
		},
	}
}

// OneSidedImages is the note on images that only the truth has, or only the detections.
func OneSidedImages(undetected, unlabelled int, areSkipped bool) model.Note {
	var text string
	switch {
	case undetected > 0 && areSkipped:
		text = fmt.Sprintf("Left out, for having no detections: %s. ", format.Plural(undetected, "image"))
	case undetected > 0:
		text = fmt.Sprintf("No detections on %s, so any objects there are missed. ", format.Plural(undetected, "image"))
	}
	if unlabelled > 0 {
		text += fmt.Sprintf("No label file for %s, so every detection there is a false alarm. ",
			format.Plural(unlabelled, "image"))
	}
	return note("one-sided", text[:len(text)-1])
}

// DetectorsDiffer is the note on detectors that have left out other images than the baseline.
func DetectorsDiffer(names []string, baseline string) model.Note {
	return note("different-rows", fmt.Sprintf("Not compared with %s, for being scored on other images: %s. "+
		"Give --unscored miss to score them all on every image.", baseline, strings.Join(names, ", ")))
}

// YOLOItem names the box of a line, whose number the error gives.
const YOLOItem = "the box"

// YOLOLineLength is the error for a line with a count of values that fits no box.
func YOLOLineLength(values int, isDetection bool) *Error {
	cause := "the line has " + format.Plural(values, "value")
	switch {
	case isDetection && values == 5:
		return &Error{
			Cause:  "the detection has no confidence",
			Remedy: "Save it after the box, as Ultralytics does with save_conf=True",
		}
	case isDetection && values > 6:
		return &Error{
			Cause:  cause + ", as for a mask or keypoints, and only boxes are scored",
			Remedy: "Save each detection as: class x y width height confidence",
		}
	case isDetection:
		return &Error{Cause: cause, Remedy: "Write each detection as: class x y width height confidence"}
	case values == 6:
		return &Error{
			Cause:  "the label has a sixth value, like a detection's confidence",
			Remedy: "Give --truth the labels, whose lines are: class x y width height",
		}
	}
	return &Error{Cause: cause, Remedy: "Write each label as: class x y width height, or a class and a polygon's points"}
}

// YOLOClassInvalid is the error for a line that does not start with a class number.
func YOLOClassInvalid(text []byte) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the class is %.40q", text),
		Remedy: "Write it as a whole number from 0, and list the names in classes.txt",
	}
}

// YOLOClassUnnamed is the error for a class number beyond the list of names.
func YOLOClassUnnamed(class, names int, list string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the class is %d, but %s has only %s", class, list, format.Plural(names, "name")),
		Remedy: "Number the classes from 0, or add the missing names",
	}
}

// YOLOPixels is the error for a box that is not in shares of its image.
func YOLOPixels(value float64) *Error {
	return &Error{
		Cause:  "the box has the value " + strconv.FormatFloat(value, 'g', 6, 64) + ", which looks like pixels",
		Remedy: "Write the centre and the size as shares of the image's width and height",
	}
}

// AskConfidencePlace asks about detections whose boxes fit the image only if the confidence is second.
func AskConfidencePlace(folder string) *Question {
	return &Question{
		File:   folder,
		Prompt: "The boxes fit their images only if the confidence is each line's second value. Which is it?",
		Answers: []Answer{
			{Flag: FlagScore, Value: ConfidenceSecond, Hint: "class confidence x y width height"},
			{Flag: FlagScore, Value: ConfidenceLast, Hint: "class x y width height confidence"},
		},
	}
}
