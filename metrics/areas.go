package metrics

import "math"

// TrapezoidArea is the area under straight lines between the points of the
// precision-recall curve, starting from recall 0 and precision 1.
func (r *Ranking) TrapezoidArea() float64 {
	sums := r.stepSums()
	return sums.trapezoids / sums.positives
}

// EnvelopeAreas summarise the envelope of the precision-recall curve. The
// envelope at a recall is the highest precision at that recall or more, and 0
// at a recall that is never reached.
type EnvelopeAreas struct {
	Interpolated float64 // the area under it (VOC 2010)
	VOC11        float64 // its mean at the 11 recalls i × 0.1
	COCO101      float64 // its mean at the 101 recalls i × 0.01
}

// EnvelopeAreas are undefined with no positives.
func (r *Ranking) EnvelopeAreas() EnvelopeAreas {
	r.envelopeOnce.Do(func() { r.envelope = r.sumEnvelope() })
	return r.envelope
}

func (r *Ranking) sumEnvelope() EnvelopeAreas {
	if r.TotalPositives() == 0 {
		return EnvelopeAreas{math.NaN(), math.NaN(), math.NaN()}
	}
	voc := recallGrid{spacing: 0.1, next: 10}
	coco := recallGrid{spacing: 0.01, next: 100}
	var envelope, area, positives float64
	// While the positives through a step weigh more than this, its recall is above both grids' next points.
	nearGrid := math.Inf(1)
	for step := range r.stepsUpward() {
		// The envelope so far is that of every recall beyond this step's.
		if r.Positives.sum(step.Through.Pos) <= nearGrid {
			recall := r.gridRecall(step.Through)
			voc.addAbove(recall, envelope)
			coco.addAbove(recall, envelope)
			nearGrid = (max(voc.next*voc.spacing, coco.next*coco.spacing) + coco.spacing/100) * r.TotalPositives()
		}
		// The bits of positive floats are in their order, and integers are compared without a branch.
		envelope = math.Float64frombits(max(math.Float64bits(envelope), math.Float64bits(r.precision(step.Through))))
		weight := r.PositivesIn(step)
		area += weight * envelope
		positives += weight
	}
	voc.addAbove(-1, envelope)
	coco.addAbove(-1, envelope)
	positives += r.unranked.positives.total
	return EnvelopeAreas{Interpolated: area / positives, VOC11: voc.sum / 11, COCO101: coco.sum / 101}
}

// gridRecall is the recall at a cut. Where only the rounding of summed weights keeps
// it from a whole percentage, it is that percentage, so that their scale does not matter.
func (r *Ranking) gridRecall(cut Cut) float64 {
	recall := r.Positives.sum(cut.Pos) / r.TotalPositives()
	if !r.hasImportances() {
		return recall
	}
	if rounded := math.Round(100*recall) / 100; math.Abs(recall-rounded) < Rounding {
		return rounded
	}
	return recall
}

// recallGrid sums the envelope at the recalls i × spacing, from the highest down.
// Those are rounded as in VOC's and COCO's own tools, where a recall of 3/10 falls
// short of 3 × 0.1.
type recallGrid struct{ spacing, next, sum float64 }

// addAbove adds the envelope once for each remaining point above a recall.
func (g *recallGrid) addAbove(recall, envelope float64) {
	next := min(g.next, max(-1, math.Floor(recall/g.spacing)+1))
	for next >= 0 && next*g.spacing > recall {
		next--
	}
	g.sum += (g.next - next) * envelope
	g.next = next
}
