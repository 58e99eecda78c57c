package explorer

import (
	"cmp"
	"math"

	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// iouSteps is how many presses of a key would take the IoU from 0 to 1.
const iouSteps = 20

// iouControl changes the IoU at which a detector's boxes are matched. Keys only move the
// wanted IoU, which the header shows at once. One load at a time follows it, so a held key
// piles up no work and no other key waits behind more than one load.
type iouControl struct {
	explorer *Explorer
	wanted   float64 // 0 unless a load is under way
}

func (c *iouControl) current() float64 { return c.explorer.session.View.Data.Boxes.Matching.IoU }

func (c *iouControl) action() keys.Action {
	return keys.Pair("-+", "lower or raise the IoU that makes a match; the thresholds stay", c.step,
		[]string{"-", "_"}, []string{"+", "="}).
		Each("lower the IoU that makes a match", "raise the IoU that makes a match").Hinted("IoU")
}

func (c *iouControl) step(direction int) {
	const tolerance = 1e-9
	from := cmp.Or(c.wanted, c.current())
	steps := math.Floor(from*iouSteps+tolerance) + 1
	if direction < 0 {
		steps = math.Ceil(from*iouSteps-tolerance) - 1
	}
	if steps < 1 || steps >= iouSteps {
		return
	}
	isLoading := c.wanted != 0
	c.wanted = steps / iouSteps
	if !isLoading {
		c.load()
	}
}

func (c *iouControl) load() {
	change := func(options *load.Options) {
		if c.wanted != c.current() {
			options.IoU = format.Exact(c.wanted)
		}
	}
	c.explorer.enqueueAlways(c.explorer.reloading(change, c.finish))
}

func (c *iouControl) finish(err error) {
	switch {
	case err != nil:
		c.wanted = 0
		c.explorer.host.Warn(err.Error())
	case c.wanted == c.current():
		c.wanted = 0
	default:
		c.load()
	}
}

// spans give the IoU that the screen is at, and the one that is on its way.
func (c *iouControl) spans() []canvas.Span {
	spans := []canvas.Span{muted("IoU "), {Text: format.Exact(c.current()), Style: theme.Plain.Bold()}}
	if c.wanted != 0 && c.wanted != c.current() {
		spans = append(spans, canvas.Span{Text: " → " + format.Exact(c.wanted), Style: theme.Highlight.Bold()})
	}
	return spans
}
