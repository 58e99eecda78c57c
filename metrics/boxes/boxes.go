// Package boxes matches a detector's boxes with labelled objects, as pycocotools does.
//
// [Compare] measures every overlap in a [Set], once. From the [Overlaps]:
//
//   - Summary gives the twelve COCO numbers, and each image's influence on their AP;
//   - Match gives the outcome of every box at one IoU. That [Matching] numbers the rows of
//     each class's ranking, and gives the confusion matrix and the AP lost to each kind of error.
//
// The areas under curves are those of package metrics. Nothing here changes once it
// is made, so all of it is safe for concurrent use.
package boxes

import "math"

const (
	// MaxDetections is how many detections of one class count in one image.
	MaxDetections = 100
	// DefaultIoU is the overlap that makes a match, unless another is chosen.
	DefaultIoU = 0.5
	// PoorBoxIoU is the least overlap that makes a false alarm a poor box rather than background.
	PoorBoxIoU = 0.1
	// None stands for an index where there is no such box.
	None = math.MaxUint32
)

// Box has its top left corner at X and Y. Its numbers are finite, and its sides not negative.
type Box struct{ X, Y, Width, Height float64 }

// Area is the width times the height.
func (b Box) Area() float64 { return float64(b.Width * b.Height) }

// IoU is the area that two boxes share, over the area that they cover together.
func (b Box) IoU(other Box) float64 { return overlap(&b, &Object{Box: other}) }

// edges is a box in the form that is quickest to test.
type edges struct{ left, top, right, bottom float64 }

func (b Box) edges() edges { return edges{b.X, b.Y, b.X + b.Width, b.Y + b.Height} }

// mayOverlap is true of all boxes that overlap. It joins four signs, since branches here cannot be predicted.
func (a *edges) mayOverlap(b *edges) bool {
	across := math.Float64bits(a.left-b.right) & math.Float64bits(b.left-a.right)
	down := math.Float64bits(a.top-b.bottom) & math.Float64bits(b.top-a.bottom)
	return int64(across&down) < 0
}

// Detection is a box that a detector drew. Its score is not NaN.
type Detection struct {
	Box
	Score        float64
	Image, Class uint32
}

// Object is a labelled box.
type Object struct {
	Box
	Size         float64 // the area that makes it small, medium or large, which may be its mask's
	Image, Class uint32
	// IsCrowd marks a region of many objects. It need not be found, and detections on it do not count.
	IsCrowd bool
}

// Set is one detector's output beside the truth. Images and classes are numbered from 0.
// Equal scores are taken in the order of their images, and then in that of Detections.
type Set struct {
	Images, Classes int
	Detections      []Detection
	Objects         []Object
	IsInPixels      bool // otherwise the numbers for each size are undefined
}

// overlap is the intersection over the union, or over the detection alone for a crowd.
// The conversions forbid fused multiplication, which would round otherwise than pycocotools.
func overlap(detection *Box, object *Object) float64 {
	width := min(detection.X+detection.Width, object.X+object.Width) - max(detection.X, object.X)
	height := min(detection.Y+detection.Height, object.Y+object.Height) - max(detection.Y, object.Y)
	if width <= 0 || height <= 0 {
		return 0
	}
	shared := float64(width * height)
	if object.IsCrowd {
		return shared / detection.Area()
	}
	return shared / (detection.Area() + object.Area() - shared)
}
