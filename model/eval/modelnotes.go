package eval

import (
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// modelNotes are the notes on the models' metrics. Among many models, each kind of note is said once.
func (e *Evaluation) modelNotes() []model.Note {
	if len(e.Models) == 1 {
		return e.Models[0].Notes
	}
	type sharedNote struct {
		model.Note
		same, alike []string // the models that have this very note, and others of its code
	}
	var shared []sharedNote
	for _, result := range e.Models {
		for _, note := range result.Notes {
			at := slices.IndexFunc(shared, func(s sharedNote) bool { return s.Code == note.Code })
			switch {
			case at < 0 || len(e.Models) <= MaxDetailedModels:
				shared = append(shared, sharedNote{Note: note, same: []string{result.Name}})
			case shared[at].Note == note:
				shared[at].same = append(shared[at].same, result.Name)
			default:
				shared[at].alike = append(shared[at].alike, result.Name)
			}
		}
	}
	notes := make([]model.Note, len(shared))
	for i, s := range shared {
		notes[i] = model.Note{Code: s.Code, Message: message.ForModels(s.same, s.Message)}
		if s.alike != nil {
			notes[i].Message = message.LikewiseFor(notes[i].Message, s.alike)
		}
	}
	return notes
}
