package detections

import (
	"context"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/vector"
)

// Dataset ranks each class at an IoU, which is above 0 and at most 1. Its rows are those of the [boxes.Matching],
// its clusters are the images, and its source is a [table.Table] of the boxes. The caller gives it a name.
func Dataset(ctx context.Context, read *model.Detections, iou float64) (*model.Dataset, error) {
	m := read.Overlaps.Match(iou)
	matched := &model.MatchedDetections{Detections: read, Matching: m}
	rows, err := boxTable{matched}.open(ctx)
	if err != nil {
		return nil, err
	}
	d := &model.Dataset{
		Origin: read.Origin, Task: model.Detection, Boxes: matched, Rows: m.Rows(), HasScores: true, Source: rows,
		Classes:  make([]model.Class, m.Classes),
		Clusters: &metrics.Clusters{Of: make([]uint32, 0, m.Rows()), Count: m.Images},
	}
	d.Origin.FileRows = m.Rows()
	d.Origin.Scores = []string{boxColumns[scoreColumn]}
	d.Origin.Cluster = boxColumns[imageColumn]
	counts := make([]int, m.Classes)
	for _, index := range m.Counted {
		counts[m.Detections[index].Class]++
	}
	for class, n := range counts {
		d.Classes[class] = model.Class{
			Name: read.ClassNames[class],
			Rows: make([]uint32, 0, n), Scores: make([]float64, 0, n), IsPositive: make([]bool, 0, n),
		}
	}
	for row, index := range m.Counted {
		detection := &m.Detections[index]
		class := &d.Classes[detection.Class]
		class.Rows = append(class.Rows, uint32(row))
		class.Scores = append(class.Scores, detection.Score)
		class.IsPositive = append(class.IsPositive, m.Outcomes[index].Kind == boxes.Matched)
		d.Clusters.Of = append(d.Clusters.Of, detection.Image)
	}
	for i, index := range m.Missed {
		object := &m.Objects[index]
		class := &d.Classes[object.Class]
		class.Unranked = append(class.Unranked, uint32(len(m.Counted)+i))
		d.Clusters.Of = append(d.Clusters.Of, object.Image)
	}
	return d, nil
}

// The columns of a dataset's source.
const (
	imageColumn = iota
	classColumn
	scoreColumn
	xColumn
	yColumn
	widthColumn
	heightColumn
	kindColumn
	iouColumn
	objectClassColumn
)

var boxColumns = []string{"image", "class", "score", "x", "y", "width", "height", "kind", "iou", "object_class"}

// boxTable gives the cells of a matching's rows.
type boxTable struct{ *model.MatchedDetections }

func (t boxTable) open(ctx context.Context) (table.Table, error) {
	return table.Computed{
		Name: t.Origin.File, Format: t.Origin.Format, Columns: boxColumns, Rows: t.Matching.Rows(),
		Cells: t.cells, Line: t.line,
	}.Open(ctx)
}

// line is in the truth for an object that was never found.
func (t boxTable) line(row int) int {
	m := t.Matching
	if row < len(m.Counted) {
		return int(t.DetectionLines[m.Counted[row]])
	}
	return int(t.ObjectLines[m.Missed[row-len(m.Counted)]])
}

func (t boxTable) cells(column, from, to int) vector.Vector {
	switch column {
	case imageColumn, classColumn, kindColumn, objectClassColumn:
		return vector.Lazy(to-from, func(text []byte, i int) []byte {
			return append(text, t.text(column, t.Matching.Row(from+i))...)
		})
	}
	numbers := make(vector.Floats, to-from)
	for i := range numbers {
		numbers[i] = t.number(column, t.Matching.Row(from+i))
	}
	return numbers
}

func (t boxTable) text(column int, row boxes.Row) string {
	switch {
	case column == imageColumn:
		return t.ImageNames[row.Image]
	case column == classColumn:
		return t.ClassNames[row.Class]
	case column == kindColumn:
		return message.BoxKind(row.Kind)
	case row.Object == boxes.None:
		return ""
	}
	return t.ClassNames[t.Matching.Objects[row.Object].Class]
}

func (t boxTable) number(column int, row boxes.Row) float64 {
	switch {
	case column == xColumn:
		return t.asWritten(row.X, row.Width)
	case column == yColumn:
		return t.asWritten(row.Y, row.Height)
	case column == widthColumn:
		return row.Width
	case column == heightColumn:
		return row.Height
	case row.Kind == boxes.NeverFound, column == iouColumn && row.Object == boxes.None:
		return math.NaN()
	case column == iouColumn:
		return row.IoU
	}
	return row.Score
}

// asWritten is a box's edge for COCO, and its centre for YOLO, without the rounding error of going there and back.
func (t boxTable) asWritten(edge, side float64) float64 {
	if t.Origin.Format == COCO {
		return edge
	}
	return math.Round((edge+side/2)*1e12) / 1e12
}
