package cli

import (
	"path/filepath"

	"scorelens/model/eval"
	"scorelens/model/message"
)

// requireBaseline refuses --fail-if-worse if the baseline is first only because its name sorts first, as
// in a folder or a column of models. With "new" before "old", the gate would pass every regression.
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
	return nil
}

func isInFolder(path, folder string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && inside != "." && filepath.IsLocal(inside)
}
