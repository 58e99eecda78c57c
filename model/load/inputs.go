package load

// Inputs are those that the loader was made with.
func (l *Loader) Inputs() []Input { return l.inputs }
