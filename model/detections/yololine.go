package detections

import (
	"bytes"
	"math"
	"slices"

	"scorelens/metrics/boxes"
	"scorelens/model/message"
)

// The values in a line, with its class.
const (
	labelValues     = 5
	detectionValues = 6
)

// yoloLine is a class and the numbers after it.
type yoloLine struct {
	number, class int
	values        []float64
}

func (l yoloLine) length() int { return 1 + len(l.values) }

// parseYOLOLines skips blank lines.
func parseYOLOLines(path string, text []byte) ([]yoloLine, error) {
	lines := make([]yoloLine, 0, bytes.Count(text, []byte("\n"))+1)
	values := make([]float64, 0, cap(lines)*detectionValues)
	number := 0
	for line := range bytes.Lines(text) {
		number++
		start := len(values)
		for field := range bytes.FieldsSeq(line) {
			value, isFinite := parseFinite(field)
			if len(values) == start && (value < 0 || value > math.MaxInt32 || value != math.Trunc(value)) {
				return nil, message.YOLOClassInvalid(field).At(path, number)
			}
			if !isFinite {
				return nil, message.BoxNumberInvalid(message.YOLOItem, "line", field).At(path, number)
			}
			values = append(values, value)
		}
		if len(values) > start {
			lines = append(lines, yoloLine{number, int(values[start]), values[start+1:]})
		}
	}
	return lines, nil
}

func (l yoloLine) splitConfidence(isSecond bool) (box []float64, confidence float64) {
	if isSecond {
		return l.values[1:], l.values[0]
	}
	return l.values[:4], l.values[4]
}

// label reads a box, a box with keypoints, or the bounding box of a polygon.
func (l yoloLine) label() (boxes.Box, *message.Error) {
	switch {
	case l.length() == labelValues || l.hasKeypoints():
		return centredBox(l.values[:4])
	case l.length() < labelValues || len(l.values)%2 != 0:
		return boxes.Box{}, message.YOLOLineLength(l.length(), false)
	}
	left, top, right, bottom := l.values[0], l.values[1], l.values[0], l.values[1]
	for point := range slices.Chunk(l.values, 2) {
		left, right = min(left, point[0]), max(right, point[0])
		top, bottom = min(top, point[1]), max(bottom, point[1])
	}
	return boxes.Box{X: left, Y: top, Width: right - left, Height: bottom - top}, checkShares(l.values)
}

// hasKeypoints reports whether the box is followed by points that each end in a visibility of 0, 1 or 2.
func (l yoloLine) hasKeypoints() bool {
	if l.length() <= labelValues || (l.length()-labelValues)%3 != 0 {
		return false
	}
	for point := range slices.Chunk(l.values[4:], 3) {
		if point[2] != 0 && point[2] != 1 && point[2] != 2 {
			return false
		}
	}
	return true
}

// centredBox takes the centre, the width and the height.
func centredBox(values []float64) (boxes.Box, *message.Error) {
	width, height := values[2], values[3]
	switch {
	case width < 0:
		return boxes.Box{}, message.BoxNumberNegative(message.YOLOItem, "width", width)
	case height < 0:
		return boxes.Box{}, message.BoxNumberNegative(message.YOLOItem, "height", height)
	}
	return boxes.Box{X: values[0] - width/2, Y: values[1] - height/2, Width: width, Height: height}, checkShares(values)
}

// checkShares refuses pixels, but allows a box that was not clipped to its image.
func checkShares(values []float64) *message.Error {
	const largestShare = 2
	if largest := slices.Max(values); largest > largestShare {
		return message.YOLOPixels(largest)
	}
	return nil
}

// fitsImage takes the centre, the width and the height.
func fitsImage(values []float64) bool {
	const reach = 0.5 + 0.01 // from the middle of the image, with room for rounding
	return math.Abs(values[0]-0.5)+values[2]/2 <= reach && math.Abs(values[1]-0.5)+values[3]/2 <= reach
}
