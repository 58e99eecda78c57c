package tabs

// classesLayout is the parts of the Classes tab. counts holds the confusion matrix, or
// each class's own counts. outcomes is the selected class against the rest.
type classesLayout struct{ list, counts, pairs, curve, outcomes, averages region }

// classesContent is what the Classes tab has to show.
type classesContent struct {
	classes, pairs      int
	hasCurve, hasMatrix bool
	// The part that has the cursor is always shown.
	needsPairs, needsMatrix bool
}

const (
	tableFrame          = 3 // a panel's borders and a table's header
	minClassPanelHeight = 8
	minSideBySideWidth  = 72
	minClassListWidth   = 46
	outcomesWidth       = 43
	outcomesHeight      = 13
)

func (c classesContent) layOut(all region) (l classesLayout) {
	body, averages := all.splitBottom(min(1, all.height/6))
	if c.hasMatrix {
		l = c.layOutMatrix(body)
	} else {
		l = c.layOutCounts(body)
	}
	l.averages = averages
	return l
}

// layOutMatrix puts a short list above the matrix, and a long one beside it.
func (c classesContent) layOutMatrix(body region) (l classesLayout) {
	const wide, minSideWidth, narrowListWidth, classWidth, tightClassWidth, namesWidth = 110, 34, 40, 6, 4, 24
	listHeight := c.classes + tableFrame
	fitsWithRules := body.width >= minSideBySideWidth && body.height >= listHeight+2*c.classes+1+heatMapFrame
	fitsWithoutRules := body.width >= wide && body.width*3/5 >= namesWidth+tightClassWidth*c.classes &&
		body.height >= listHeight+max(c.classes+heatMapFrame, 2*minClassPanelHeight)
	switch {
	case fitsWithRules || fitsWithoutRules:
		var side region
		l.list, l.counts = body.splitTop(listHeight)
		l.counts, side = l.counts.splitRight(max(minSideWidth, body.width*2/5))
		c.fill(&l, side)
	case body.width >= wide:
		var side region
		matrixWidth := max(min(namesWidth+classWidth*c.classes, body.width-narrowListWidth), body.width/2)
		side, l.counts = body.splitRight(matrixWidth)
		l.list, side = side.splitTop(min(listHeight, max(side.height*2/5, minClassPanelHeight)))
		c.fill(&l, side)
	case body.height >= listHeight+c.classes+heatMapFrame && !c.needsPairs:
		l.list, l.counts = body.splitTop(listHeight)
	case c.needsMatrix:
		l.counts = body
	case body.width >= minSideBySideWidth && body.height >= listHeight+tableFrame+2:
		l.list, l.counts = body.splitLeft(narrowListWidth)
		if c.pairs > 0 {
			l.list, l.pairs = l.list.splitTop(listHeight)
		}
	case body.width >= minSideBySideWidth && (c.needsPairs || c.pairs > 0 && c.classes > fewClasses):
		var side region
		l.list, side = splitClassColumns(body)
		c.fill(&l, side)
	case body.width >= minSideBySideWidth:
		l.list, l.counts = splitClassColumns(body)
	case c.needsPairs:
		l.pairs = body
	default:
		l.list = body
	}
	return l
}

// fill shares a column between the pairs and a picture of the selected class.
func (c classesContent) fill(l *classesLayout, side region) {
	pictureHeight := outcomesHeight
	if c.hasCurve {
		pictureHeight = minClassPanelHeight - 1
	}
	pairsHeight := c.pairs + tableFrame
	switch room := side.height - pictureHeight; {
	case c.pairs == 0:
	case room < min(pairsHeight, minClassPanelHeight-2):
		l.pairs = side
		return
	default:
		l.pairs, side = side.splitTop(min(pairsHeight, room, side.height/2))
	}
	if c.hasCurve {
		l.curve = side
	} else {
		l.outcomes = side
	}
}

// layOutCounts puts each class's counts beside the list, and the selected class under them.
func (c classesContent) layOutCounts(body region) (l classesLayout) {
	minCountsHeight := max(min(body.height-outcomesHeight, 10), 6) // the counts may come with a remark
	if body.width < minSideBySideWidth {
		l.list = body
		if body.height >= 2*c.classes+9 {
			l.list, l.counts = body.splitTop(max(c.classes+tableFrame, body.height/2-1))
		}
		return l
	}
	top, bottom := body.splitTop(max(min(c.classes+tableFrame, body.height*11/20), minCountsHeight))
	if bottom.height < outcomesHeight-3 {
		top, bottom = body, region{}
	}
	l.list, l.counts = splitClassColumns(top)
	l.outcomes = bottom
	if c.hasCurve {
		l.curve, l.outcomes = bottom.splitRight(max(outcomesWidth, l.counts.width))
	}
	return l
}

func splitClassColumns(r region) (left, right region) {
	return r.splitLeft(max(minClassListWidth, r.width/2))
}
