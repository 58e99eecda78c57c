// Package load turns the files of one call into a [model.Study]: it opens
// each source, has package detect give the columns their roles, reads those
// columns, and joins them with the truth.
package load

import (
	"context"
	"errors"
	"io"

	"scorelens/model"
	"scorelens/model/table"
)

// Choices are the flags that bear on reading. A column is a name or a number
// from 1. What is empty is left to detection.
type Choices struct {
	Reading              table.Options
	Labels, Scores       []string
	Prediction, Positive string
	Truth, ID            string
	Weight, Count, Group string
	LowerIsPositive      bool
}

// With returns the choices with a question's answer added.
func (c Choices) With(answer table.Answer) Choices { return c }

// Args spells the choices as flags, unquoted.
func (c Choices) Args() []string { return nil }

// Input names one thing to open.
type Input struct {
	Name   string    // the path of a file or folder, or what to call Stream
	Stream io.Reader // read instead of the path when set
}

// Loader keeps its inputs open, so that even a pipe can be loaded again with
// other choices. Its methods are safe for concurrent use.
type Loader struct {
	Progress table.Progress
}

// New returns a loader of the inputs. It reads nothing yet.
func New(inputs ...Input) *Loader { return &Loader{} }

// Load reads the inputs. An error that the user can mend is a [*table.Error]
// or a [*table.Question]. Studies from earlier calls stay usable.
func (l *Loader) Load(ctx context.Context, choices Choices) (*model.Study, error) {
	return nil, errors.ErrUnsupported
}

// Outlook is what the picker shows of the last Load, whether or not it failed.
type Outlook struct {
	File         string        // the file that a question or error was about, else the first
	Preview      table.Preview // empty if the file could not be opened
	TruthPreview table.Preview // of the --truth file, if there is one
	Settled      Choices       // the given choices and those detected: as flags, they repeat the load
	Classes      []string      // the truth's values in sorted order, if known
}

// Outlook describes the last Load. It never waits for one that is running.
func (l *Loader) Outlook() Outlook { return Outlook{} }

// Close releases the inputs, after which no study's rows can be read again.
func (l *Loader) Close() error { return nil }
