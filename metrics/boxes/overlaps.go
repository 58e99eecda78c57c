package boxes

import (
	"slices"
	"sync"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// Overlaps is a set with what does not depend on the IoU of a match.
type Overlaps struct {
	Set
	classes []classBoxes

	summary func() *Summary
}

// classBoxes is one class's part of a set.
type classBoxes struct {
	ranked  []rankedDetection // in pycocotools' order, without those over the cap
	pairs   []pair
	objects []uint32 // crowds too
}

// rankedDetection holds what the passes down a ranking need, so that they stay in cache.
type rankedDetection struct {
	index, image uint32
	from, to     uint32 // its range of pairs, which are in the order of the objects
	inImage      uint8  // how many of its class outrank it in its image
	sizes        sizeSet
	// choices counts, up to 2, the objects of its class that it overlaps enough to match on COCO's
	// grid. If there is one, only is its pair, and reach the IoUs that their overlap comes up to.
	choices uint8
	reach   gridSet
	only    uint32
}

// pair is an object that a detection overlaps at all. Crowds of other classes are left out.
type pair struct {
	iou        float64
	object     uint32
	isOwnClass bool
	isCrowd    bool
	sizes      sizeSet // in which the object must be found; empty for a crowd
}

func (c *classBoxes) pairsOf(d *rankedDetection) []pair { return c.pairs[d.from:d.to] }

// Compare measures the overlaps, on all cores. It keeps the set's slices, and does not change them.
func Compare(set Set) *Overlaps {
	o := &Overlaps{Set: set, classes: make([]classBoxes, set.Classes)}
	o.summary = sync.OnceValue(o.summarise)
	objects := indexes(len(set.Objects))
	objectsByClass := groupBy(objects, set.Classes, func(i uint32) uint32 { return set.Objects[i].Class })
	objectsByImage := groupBy(objects, set.Images, func(i uint32) uint32 { return set.Objects[i].Image })
	detections := indexes(len(set.Detections))
	byImage := groupBy(detections, set.Images, func(i uint32) uint32 { return set.Detections[i].Image })
	byClass := groupBy(byImage.items, set.Classes, func(i uint32) uint32 { return set.Detections[i].Class })
	scenes := scenes{objectsByImage, make([]Object, len(objects)), make([]edges, len(objects))}
	for at, index := range objectsByImage.items {
		scenes.objects[at] = set.Objects[index]
		scenes.edges[at] = set.Objects[index].edges()
	}
	buffers := make([]listedDetections, parallel.Workers())
	parallel.For(set.Classes, func(worker, class int) {
		buffers[worker].gather(set.Detections, byClass.of(class))
		o.classes[class] = scenes.compare(&buffers[worker], uint32(class))
		o.classes[class].objects = objectsByClass.of(class)
	})
	return o
}

// scenes is the objects, with those of one image side by side.
type scenes struct {
	groups
	objects []Object // in the order of items
	edges   []edges  // of each of objects
}

// listedDetections is the detections of one class, image by image. Its memory serves class after class.
type listedDetections struct {
	unsorted []rankedDetection
	scores   []float64
	boxes    []Box
}

// gather is a loop of its own, so that its cache misses overlap.
func (l *listedDetections) gather(detections []Detection, listed []uint32) {
	n := len(listed)
	l.unsorted, l.scores = slices.Grow(l.unsorted[:0], n)[:n], slices.Grow(l.scores[:0], n)[:n]
	l.boxes = slices.Grow(l.boxes[:0], n)[:n]
	for i, index := range listed {
		l.boxes[i] = detections[index].Box
		l.unsorted[i] = rankedDetection{index: index, image: detections[index].Image}
		l.scores[i] = detections[index].Score
	}
}

// compare ranks the detections of one class.
func (s scenes) compare(listed *listedDetections, class uint32) classBoxes {
	unsorted := listed.unsorted
	c := classBoxes{ranked: make([]rankedDetection, 0, len(unsorted)), pairs: make([]pair, 0, 3*len(unsorted)/2)}
	firstOfImage := make([]uint32, len(unsorted))
	for i := range unsorted {
		s.measure(&c, &unsorted[i], &listed.boxes[i], class)
		firstOfImage[i] = uint32(i)
		if i > 0 && unsorted[i].image == unsorted[i-1].image {
			firstOfImage[i] = firstOfImage[i-1]
		}
	}
	counts := make([]uint8, len(unsorted))
	for _, i := range metrics.Descending(listed.scores) {
		if count := &counts[firstOfImage[i]]; *count < MaxDetections {
			unsorted[i].inImage = *count
			c.ranked = append(c.ranked, unsorted[i])
			*count++
		}
	}
	return c
}

// measure adds a detection's pairs to its class.
func (s scenes) measure(c *classBoxes, d *rankedDetection, box *Box, class uint32) {
	d.sizes = sizesOf(box.Area())
	d.from = uint32(len(c.pairs))
	own := box.edges()
	for at, end := s.starts[d.image], s.starts[d.image+1]; at < end; at++ {
		if !own.mayOverlap(&s.edges[at]) {
			continue
		}
		object := &s.objects[at]
		isOwnClass := object.Class == class
		if iou := overlap(box, object); iou > 0 && (isOwnClass || !object.IsCrowd) {
			if isOwnClass && iou >= gridIoUs[0] {
				d.choices = min(d.choices+1, 2)
				d.reach = reachOf(iou)
				d.only = uint32(len(c.pairs))
			}
			c.pairs = append(c.pairs, pair{iou, s.items[at], isOwnClass, object.IsCrowd, object.sizes()})
		}
	}
	d.to = uint32(len(c.pairs))
}

// groups is indexes, sorted by group.
type groups struct{ items, starts []uint32 }

func (g groups) of(group int) []uint32 { return g.items[g.starts[group]:g.starts[group+1]] }

// groupBy keeps the items' order within each of n groups.
func groupBy(items []uint32, n int, groupOf func(item uint32) uint32) groups {
	keys := make([]uint32, len(items))
	next := make([]uint32, n+2)
	for i, item := range items {
		keys[i] = groupOf(item)
		next[keys[i]+2]++
	}
	for group := range n {
		next[group+2] += next[group+1]
	}
	sorted := make([]uint32, len(items))
	for i, key := range keys {
		sorted[next[key+1]] = items[i]
		next[key+1]++
	}
	return groups{sorted, next[:n+1]}
}

func indexes(n int) []uint32 {
	all := make([]uint32, n)
	for i := range all {
		all[i] = uint32(i)
	}
	return all
}
