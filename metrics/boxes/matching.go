package boxes

import (
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// Kind is what became of a box.
type Kind uint8

// The kinds. A false alarm is of the first kind that fits it.
const (
	OverCap    Kind = iota // left out, as its image has [MaxDetections] better ones of its class
	OnCrowd                // left out, as it matched a crowd
	Matched                // a true positive
	Duplicate              // on an object of its class that a better detection has matched
	WrongClass             // on an object of another class
	PoorBox                // overlaps some object by [PoorBoxIoU], but too little to match
	Background             // any other false alarm
	NeverFound             // an object that no detection matches
)

// IsLeftOut reports whether such a detection is in no ranking.
func (k Kind) IsLeftOut() bool { return k < Matched }

// Outcome is what became of a detection.
type Outcome struct {
	IoU    float64 // with Object, or 0
	Object uint32  // that gives it its kind; None for Background and OverCap
	Kind   Kind
}

// Matching is the outcome of every box at one IoU.
//
// Its rows are the detections that are not left out, and then the objects never found,
// each in the order of the set.
type Matching struct {
	*Overlaps
	IoU      float64
	Outcomes []Outcome // by detection
	FoundBy  []uint32  // by object: the detection that matches it, or None, as for any crowd
	// MistakenBy has, by object, the most confident [WrongClass] detection on it, or None.
	MistakenBy []uint32
	Counted    []uint32 // the detection in each of the first rows
	Missed     []uint32 // the object in each of the other rows
}

// bestPair is the object that a detection matches, or nil: the free one of its class that
// it overlaps most, and the last of equals. One that need not be found, as it is a crowd or
// of another size, is taken only if there is no other.
func bestPair(pairs []pair, iou float64, size sizeSet, isTaken func(object uint32) bool) (best *pair) {
	isBestWanted := false
	for i := range pairs {
		p := &pairs[i]
		if p.iou < iou || !p.isOwnClass || !p.isCrowd && isTaken(p.object) {
			continue
		}
		isWanted := p.sizes&size != 0
		if best == nil || isWanted && !isBestWanted || isWanted == isBestWanted && p.iou >= best.iou {
			best, isBestWanted = p, isWanted
		}
	}
	return best
}

// leastOverlap lets equal boxes match at an IoU of 1, despite rounding.
func leastOverlap(iou float64) float64 { return min(iou, 1-1e-10) }

// Match takes an IoU above 0 and at most 1. It makes one pass over the overlaps, on all cores.
func (o *Overlaps) Match(iou float64) *Matching {
	m := &Matching{
		Overlaps: o, IoU: iou,
		Outcomes:   slices.Repeat([]Outcome{{Object: None, Kind: OverCap}}, len(o.Detections)),
		FoundBy:    slices.Repeat([]uint32{None}, len(o.Objects)),
		MistakenBy: slices.Repeat([]uint32{None}, len(o.Objects)),
		Counted:    make([]uint32, 0, len(o.Detections)),
	}
	parallel.For(o.Classes, func(_, class int) { m.matchClass(&o.classes[class]) })
	for i, outcome := range m.Outcomes {
		if !outcome.Kind.IsLeftOut() {
			m.Counted = append(m.Counted, uint32(i))
		}
		if outcome.Kind == WrongClass {
			best := &m.MistakenBy[outcome.Object]
			if *best == None || o.Detections[i].Score > o.Detections[*best].Score {
				*best = uint32(i)
			}
		}
	}
	for i, detection := range m.FoundBy {
		if detection == None && !o.Objects[i].IsCrowd {
			m.Missed = append(m.Missed, uint32(i))
		}
	}
	return m
}

func (m *Matching) matchClass(c *classBoxes) {
	iou := leastOverlap(m.IoU)
	isTaken := func(object uint32) bool { return m.FoundBy[object] != None }
	for i := range c.ranked {
		d := &c.ranked[i]
		switch best := bestPair(c.pairsOf(d), iou, everySize, isTaken); {
		case best == nil:
			m.Outcomes[d.index] = falseAlarm(c.pairsOf(d), iou)
		case best.isCrowd:
			m.Outcomes[d.index] = Outcome{best.iou, best.object, OnCrowd}
		default:
			m.Outcomes[d.index] = Outcome{best.iou, best.object, Matched}
			m.FoundBy[best.object] = d.index
		}
	}
}

func falseAlarm(pairs []pair, iou float64) Outcome {
	var own, other pair // the closest objects
	for _, p := range pairs {
		switch {
		case p.isOwnClass && !p.isCrowd && p.iou > own.iou:
			own = p
		case !p.isOwnClass && p.iou > other.iou:
			other = p
		}
	}
	switch {
	case own.iou >= iou:
		return Outcome{own.iou, own.object, Duplicate}
	case other.iou >= iou:
		return Outcome{other.iou, other.object, WrongClass}
	case own.iou >= PoorBoxIoU:
		return Outcome{own.iou, own.object, PoorBox}
	case other.iou >= PoorBoxIoU:
		return Outcome{other.iou, other.object, PoorBox}
	}
	return Outcome{Object: None, Kind: Background}
}

// Rows is the number of rows.
func (m *Matching) Rows() int { return len(m.Counted) + len(m.Missed) }

// Row is a detection that counts, or an object that was never found, whose IoU and Score are 0.
type Row struct {
	Detection
	Outcome
}

// Row describes one of the rows.
func (m *Matching) Row(row int) Row {
	if row < len(m.Counted) {
		return Row{m.Detections[m.Counted[row]], m.Outcomes[m.Counted[row]]}
	}
	index := m.Missed[row-len(m.Counted)]
	object := &m.Objects[index]
	return Row{
		Detection{Box: object.Box, Image: object.Image, Class: object.Class},
		Outcome{Object: index, Kind: NeverFound},
	}
}

// Losses is the AP that each [Kind] costs. They sum to 1 − AP, or are NaN for a class without objects.
type Losses [NeverFound + 1]float64

// Losses takes the ranking of some of one class's rows, made with KeepRows and not edited.
func (m *Matching) Losses(ranking *metrics.Ranking) (losses Losses) {
	for i, cost := range ranking.Costs().Side(false) {
		losses[m.Outcomes[m.Counted[ranking.Negatives.Row(i)]].Kind] += cost
	}
	losses[NeverFound] = ranking.LostToUnranked()
	if ranking.TotalPositives() == 0 {
		for kind := range losses {
			losses[kind] = losses[NeverFound]
		}
	}
	return losses
}

// LostToOtherClasses is the part of a class's loss to [NeverFound] whose objects lie under
// a detection of another class, at any confidence. It takes the same ranking as Losses.
func (m *Matching) LostToOtherClasses(ranking *metrics.Ranking) float64 {
	mistaken := 0.0
	for i := range ranking.UnrankedLen(true) {
		if m.MistakenBy[m.Row(ranking.UnrankedEntry(true, i).Row).Object] != None {
			mistaken++
		}
	}
	return mistaken / ranking.TotalPositives()
}
