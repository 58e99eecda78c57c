package boxes

import (
	"cmp"
	"slices"
)

// Cell is a count in a confusion matrix. The background is the class numbered [Set.Classes].
type Cell struct{ Actual, Predicted, Count int }

// Pairing is what became of each box at some thresholds. A detection is flagged if its
// score is at least its class's threshold. A false alarm is paired with a missed object
// of another class that it overlaps enough to match, the closest pairs first.
type Pairing struct {
	// TakenBy has, by object, the false alarm that is paired with it, or None.
	TakenBy []uint32

	matching   *Matching
	thresholds []float64
	isPaired   []bool // by detection
}

// Pair takes a threshold for each class, and passes over the flagged detections.
func (m *Matching) Pair(thresholds []float64) *Pairing {
	p := &Pairing{
		TakenBy:  slices.Repeat([]uint32{None}, len(m.Objects)),
		matching: m, thresholds: thresholds, isPaired: make([]bool, len(m.Detections)),
	}
	mixUps := p.mixUps()
	slices.SortStableFunc(mixUps, func(a, b mixUp) int { return cmp.Compare(b.iou, a.iou) })
	for _, x := range mixUps {
		if !p.isPaired[x.detection] && p.TakenBy[x.object] == None {
			p.isPaired[x.detection] = true
			p.TakenBy[x.object] = x.detection
		}
	}
	return p
}

// IsFlagged reports whether a detection reaches its class's threshold.
func (p *Pairing) IsFlagged(detection uint32) bool {
	d := &p.matching.Detections[detection]
	return d.Score >= p.thresholds[d.Class]
}

func (p *Pairing) isFound(object uint32) bool {
	detection := p.matching.FoundBy[object]
	return detection != None && p.IsFlagged(detection)
}

// predicted is the column of an object's cell.
func (p *Pairing) predicted(object uint32) int {
	m := p.matching
	switch {
	case p.isFound(object):
		return int(m.Objects[object].Class)
	case p.TakenBy[object] != None:
		return int(m.Detections[p.TakenBy[object]].Class)
	}
	return m.Classes
}

// isOnBackground reports whether a detection is a flagged false alarm that is paired with no object.
func (p *Pairing) isOnBackground(detection uint32) bool {
	return p.matching.Outcomes[detection].Kind > Matched && p.IsFlagged(detection) && !p.isPaired[detection]
}

// IsInCell reports whether a cell of the confusion matrix counts one of the matching's
// rows. Of a pair, the row that it counts is the object's.
func (p *Pairing) IsInCell(row, actual, predicted int) bool {
	m := p.matching
	box := m.Row(row)
	if box.Kind == Matched || box.Kind == NeverFound {
		return int(box.Class) == actual && p.predicted(box.Object) == predicted
	}
	return actual == m.Classes && int(box.Class) == predicted && p.isOnBackground(m.Counted[row])
}

// Confusion lists the cells that are not 0, by actual and then by predicted class.
//
// Each object and each flagged detection is counted once, so a class's diagonal cell is its TP,
// the rest of its column its FP, and the rest of its row its FN. The two boxes of a [Pairing]
// share a cell.
func (m *Matching) Confusion(thresholds []float64) []Cell {
	p := m.Pair(thresholds)
	matches, misses, falseAlarms := make([]int, m.Classes), make([]int, m.Classes), make([]int, m.Classes)
	mixedUp := map[[2]int]int{}
	for i := range m.Objects {
		switch actual, predicted := int(m.Objects[i].Class), p.predicted(uint32(i)); {
		case predicted == actual:
			matches[actual]++
		case predicted != m.Classes:
			mixedUp[[2]int{actual, predicted}]++
		case !m.Objects[i].IsCrowd:
			misses[actual]++
		}
	}
	for _, detection := range m.Counted {
		if p.isOnBackground(detection) {
			falseAlarms[m.Detections[detection].Class]++
		}
	}
	var cells []Cell
	for classes, count := range mixedUp {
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

func (p *Pairing) mixUps() []mixUp {
	m := p.matching
	var mixUps []mixUp
	for class := range m.classes {
		c := &m.classes[class]
		for i := 0; i < len(c.ranked) && p.IsFlagged(c.ranked[i].index); i++ {
			d := &c.ranked[i]
			if m.Outcomes[d.index].Kind <= Matched {
				continue
			}
			for _, overlap := range c.pairsOf(d) {
				if !overlap.isOwnClass && overlap.iou >= leastOverlap(m.IoU) && !p.isFound(overlap.object) {
					mixUps = append(mixUps, mixUp{overlap.iou, d.index, overlap.object})
				}
			}
		}
	}
	return mixUps
}
