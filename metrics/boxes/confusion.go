package boxes

import (
	"cmp"
	"slices"
)

// Cell is a count in a confusion matrix. The background is the class numbered [Set.Classes].
type Cell struct{ Actual, Predicted, Count int }

// Confusion lists the cells that are not 0, by actual and then by predicted class. A detection
// is flagged if its score is at least its class's threshold.
//
// Each object and each flagged detection is counted once, so a class's diagonal cell is its TP,
// the rest of its column its FP, and the rest of its row its FN. A false alarm shares a cell with
// a missed object of another class that it overlaps enough to match, the closest pairs first.
func (m *Matching) Confusion(thresholds []float64) []Cell {
	isFound := make([]bool, len(m.Objects))
	for i, detection := range m.FoundBy {
		isFound[i] = detection != None && m.Detections[detection].Score >= thresholds[m.Objects[i].Class]
	}
	matches := make([]int, m.Classes)
	falseAlarms := make([]int, m.Classes)
	var mixUps []mixUp
	for class := range m.classes {
		c := &m.classes[class]
		for i := range c.ranked {
			d := &c.ranked[i]
			if !(m.Detections[d.index].Score >= thresholds[class]) {
				break
			}
			switch kind := m.Outcomes[d.index].Kind; {
			case kind == Matched:
				matches[class]++
			case !kind.IsLeftOut():
				falseAlarms[class]++
				mixUps = m.appendMixUps(mixUps, d.index, c.pairsOf(d), isFound)
			}
		}
	}
	counts := m.pairUp(mixUps, isFound)
	for classes, count := range counts {
		falseAlarms[classes[1]] -= count
	}
	misses := make([]int, m.Classes)
	for i := range m.Objects {
		if object := &m.Objects[i]; !isFound[i] && !object.IsCrowd {
			misses[object.Class]++
		}
	}
	var cells []Cell
	for classes, count := range counts {
		cells = append(cells, Cell{classes[0], classes[1], count})
	}
	for class := range m.Classes {
		cells = append(cells, Cell{class, class, matches[class]},
			Cell{class, m.Classes, misses[class]}, Cell{m.Classes, class, falseAlarms[class]})
	}
	cells = slices.DeleteFunc(cells, func(cell Cell) bool { return cell.Count == 0 })
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(a.Actual-b.Actual, a.Predicted-b.Predicted) })
	return cells
}

// mixUp is a false alarm on a missed object of another class.
type mixUp struct {
	iou               float64
	detection, object uint32
}

func (m *Matching) appendMixUps(mixUps []mixUp, detection uint32, pairs []pair, isFound []bool) []mixUp {
	for _, p := range pairs {
		if !p.isOwnClass && p.iou >= leastOverlap(m.IoU) && !isFound[p.object] {
			mixUps = append(mixUps, mixUp{p.iou, detection, p.object})
		}
	}
	return mixUps
}

// pairUp counts mix-ups by actual and predicted class, with each box in one at most. It marks their objects as found.
func (m *Matching) pairUp(mixUps []mixUp, isFound []bool) map[[2]int]int {
	slices.SortStableFunc(mixUps, func(a, b mixUp) int { return cmp.Compare(b.iou, a.iou) })
	counts := map[[2]int]int{}
	isPaired := make([]bool, len(m.Detections))
	for _, x := range mixUps {
		if !isPaired[x.detection] && !isFound[x.object] {
			isPaired[x.detection] = true
			isFound[x.object] = true
			counts[[2]int{int(m.Objects[x.object].Class), int(m.Detections[x.detection].Class)}]++
		}
	}
	return counts
}
