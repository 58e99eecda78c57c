package chart

import "scorelens/ui/canvas"

// DrawLines draws only the lines, over the whole of an area, as one of several small charts that share an axis.
func (c *Chart) DrawLines(area canvas.Area) {
	if isTooSmall(area) {
		return
	}
	if area.W != c.width || area.H != c.height {
		c.rasterise(area.W, area.H)
	}
	c.applyBands(nil)
	c.drawCells(area)
}
