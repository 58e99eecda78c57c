package widget

import "scorelens/ui/keys"

// Cursor is a place in a list of any length, and the window that shows it.
type Cursor struct {
	At                 int
	top, height, total int
}

// Window returns the items to show in so many lines. It scrolls as little as
// keeps the cursor, and a line to each side of it, in sight.
func (c *Cursor) Window(total, height int) (from, to int) {
	c.total, c.height = total, max(height, 0)
	c.Move(0)
	margin := min(1, (c.height-1)/2)
	c.top = max(min(max(c.top, c.At+margin+1-c.height), c.At-margin, total-c.height), 0)
	return c.top, min(c.top+c.height, total)
}

// Move moves the cursor, within the list.
func (c *Cursor) Move(by int) { c.At = max(min(c.At+by, c.total-1), 0) }

// Actions are the keys that move the cursor.
func (c *Cursor) Actions(hint string) []keys.Action {
	return keys.Scroll("move the cursor", hint, c.height-1, c.total, c.Move)
}
