package load

import (
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// cutLineNotes has a note if the last line of a file of scores or of the truth was left out.
func (t *tableImporter) cutLineNotes() []model.Note {
	files := t.source.CutFiles()
	if truth := t.loader.truths[t.options.Truth]; truth != nil {
		files = slices.Compact(append(files, truth.CutFiles()...))
	}
	if len(files) == 0 {
		return nil
	}
	return []model.Note{message.LastLineLeftOut(files)}
}
