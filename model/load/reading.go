package load

import "scorelens/model/table"

// checkReadingFlags refuses a flag such as --sheet that bears on none of the inputs or their truth files.
func checkReadingFlags(importers []importer, options table.Options) error {
	if tables := tablesAmong(importers); len(tables) > 0 && tables[0].options.isForPicking {
		return nil
	}
	if _, isDetector := importers[0].(*detectorImporter); isDetector { // it has checked them
		return nil
	}
	var previews []table.Preview
	for _, next := range importers {
		state := next.state()
		previews = append(previews, state.Preview, state.TruthPreview)
	}
	return table.CheckOptionsApply(importers[0].state().File, options, previews...)
}
