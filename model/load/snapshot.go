package load

import (
	"io/fs"
	"os"

	tablesource "scorelens/model/table/source"
)

// History is what the loaders of the same inputs pass on to one another, in the inputs' Options.Reading.
type History = tablesource.History

// Snapshot is the files that some paths stood for at one moment.
type Snapshot struct {
	Files   map[string]fs.FileInfo // by path; those that exist
	Folders []string               // in which a new file would be opened too
}

// TakeSnapshot lists the files that a loader would open. What cannot be listed is left for a Load to explain.
func TakeSnapshot(paths []string, history *History) Snapshot {
	walk := folderWalk{history: history}
	for _, path := range paths {
		if tablesource.IsFolder(path) {
			_ = walk.add(path, false)
		} else {
			walk.files = append(walk.files, path)
		}
	}
	snapshot := Snapshot{Files: map[string]fs.FileInfo{}, Folders: walk.folders}
	for _, path := range walk.files {
		if info, err := os.Stat(path); err == nil {
			snapshot.Files[path] = info
		}
	}
	return snapshot
}
