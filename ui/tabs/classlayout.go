package tabs

// classesLayout is the parts of the Classes tab. counts holds the confusion matrix,
// or each class's own counts.
type classesLayout struct{ list, counts, pairs, curve, averages region }

// classesContent is what the Classes tab has to show.
type classesContent struct {
	classes, pairs int
	hasCurve       bool
	// prefersPairs and needsPairs give the pairs the place of the matrix, or even of the
	// list of classes, where there is no room for all.
	prefersPairs, needsPairs bool
}

const (
	tableFrame          = 3 // a panel's borders and a table's header
	minClassPanelHeight = 8
	minSideBySideWidth  = 72
)

func (c classesContent) layOut(all region) (l classesLayout) {
	var body region
	body, l.averages = all.splitBottom(min(1, all.height/6))
	matrixHeight := c.classes + tableFrame + 1
	isWide := body.width >= minSideBySideWidth
	isTall := body.height >= 3*minClassPanelHeight
	switch {
	case isWide && isTall && (c.hasCurve || c.pairs > 0):
		const minCountsHeight, classWidth, namesWidth = 10, 12, 20
		if c.pairs == 0 { // the counts of each class come with a remark
			matrixHeight = max(matrixHeight, minCountsHeight)
		}
		top, bottom := body.splitTop(min(matrixHeight, body.height*11/20))
		l.list, l.counts = top.splitLeft(max(46, top.width/2, top.width-namesWidth-classWidth*c.classes))
		l.pairs, l.curve = c.shareBottom(bottom)
	case c.pairs > 0 && body.height >= 2*matrixHeight+tableFrame+1: // the list, the matrix and two pairs fit
		l.list, l.counts = body.splitTop(c.classes + tableFrame)
		l.counts, l.pairs = l.counts.splitTop(matrixHeight)
	case body.height >= 2*c.classes+9: // both fit whole, one above the other
		l.list, l.counts = body.splitTop(max(c.classes+tableFrame, body.height/2-1))
		if c.needsPairs {
			l.counts, l.pairs = region{}, l.counts
		}
	case isWide && c.prefersPairs:
		l.list, l.pairs = splitClassColumns(body)
		if c.hasCurve && body.height >= 2*minClassPanelHeight {
			l.pairs, l.curve = l.pairs.splitTop(min(c.pairs+tableFrame, body.height/2))
		}
	case isWide:
		l.list, l.counts = splitClassColumns(body)
	case c.needsPairs:
		l.pairs = body
	default:
		l.list = body
	}
	return l
}

func splitClassColumns(r region) (left, right region) { return r.splitLeft(max(46, r.width/2)) }

// shareBottom puts a short list of pairs above the curve, and a long one beside it.
func (c classesContent) shareBottom(r region) (pairs, curve region) {
	switch {
	case c.pairs == 0:
		return region{}, r
	case !c.hasCurve:
		return r, region{}
	case 2*(c.pairs+tableFrame) <= r.height:
		return r.splitTop(c.pairs + tableFrame)
	}
	return splitClassColumns(r)
}
