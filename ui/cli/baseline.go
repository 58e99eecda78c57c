package cli

import (
	"path/filepath"
	"slices"

	"scorelens/model/detect"
	"scorelens/model/eval"
	"scorelens/model/message"
)

// requireBaseline refuses --fail-if-worse if the baseline is first only because its name sorts first, as
// in a folder or a column of models. With "new" before "old", the gate would pass every regression.
// For that reason it also refuses a first score column that is called new.
func (c *call) requireBaseline(files []string, e *eval.Evaluation) error {
	if c.marginText == "" || c.loadOptions.Baseline != "" || len(e.Models) < 2 {
		return nil
	}
	first, second := e.Models[0], e.Models[1]
	shareFile := first.Data.Origin.File == second.Data.Origin.File
	areStacked := shareFile && first.Data.Origin.Models != ""
	areListed := !shareFile && len(files) > 0 && isInFolder(second.Data.Origin.File, files[0])
	if areStacked || areListed {
		return usageError{message.BaselineIsNotNamed(first.Name, second.Name)}
	}
	if shareFile && c.loadOptions.Scores == nil && isCalledNew(first.Name) && !isCalledNew(second.Name) {
		return usageError{message.BaselineIsCalledNew(first.Name)}
	}
	return nil
}

func isCalledNew(name string) bool {
	return slices.ContainsFunc(detect.WordsOf(name), func(word string) bool {
		return word == "new" || word == "candidate" || word == "challenger"
	})
}

func isInFolder(path, folder string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && inside != "." && filepath.IsLocal(inside)
}
