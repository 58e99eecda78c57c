package message

import (
	"errors"
	"fmt"

	"scorelens/model"
	"scorelens/model/format"
)

// ErrNothingWritten marks the errors of an input that has no rows, or does not exist, so far.
var ErrNothingWritten = errors.New("nothing is written")

// LastLineLeftOut is the note on files that end within a row.
func LastLineLeftOut(files []string) model.Note {
	return note("partial-line", fmt.Sprintf(
		"The unfinished last line of %s is left out: the file is still being written, or was cut short.",
		format.List(files, listedFiles)))
}
