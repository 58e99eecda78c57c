package load

import (
	"os"
	"path/filepath"
	"slices"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
)

// listSources expands folders, and gathers the files of each table by their
// paths alone. The inputs keep their order.
func listSources(inputs []Input) ([]*source, error) {
	if len(inputs) == 0 {
		return nil, message.NoInputs()
	}
	list := sourceList{parts: map[partSet]*fileSet{}, hasOneInput: len(inputs) == 1}
	for _, input := range inputs {
		if err := list.add(input); err != nil {
			return nil, err
		}
	}
	return list.sources()
}

// fileSet is a stream, a file, or the parts that one writer has numbered.
type fileSet struct {
	input    Input
	paths    []string
	location string // as in [source]
	isParts  bool
	isListed bool   // it was found in a folder
	root     string // the folder above its key=value folders; empty if it has none
}

type sourceList struct {
	sets        []*fileSet
	parts       map[partSet]*fileSet
	leftOut     []string
	hasOneInput bool
}

// add leaves a path that cannot be opened for package table to explain.
func (l *sourceList) add(input Input) error {
	if input.Stream != nil {
		l.sets = append(l.sets, &fileSet{input: input, location: input.Name})
		return nil
	}
	info, err := os.Stat(input.Name)
	isFolder := err == nil && info.IsDir()
	if isFolder || err == nil && mayBeInTableWithLog(input.Name) {
		if err := refuseInsideTableWithLog(input.Name); err != nil {
			return err
		}
	}
	if !isFolder && l.hasOneInput { // even if it is a part, it needs no others
		l.sets = append(l.sets, &fileSet{input: input, paths: []string{input.Name}, location: input.Name})
		return nil
	}
	if !isFolder {
		set := l.addFile(input, input.Name)
		if set.isParts { // as a pattern such as table/*/* gives them
			set.root = partitionRoot(filepath.Dir(input.Name), input.Name)
		}
		return nil
	}
	walk := folderWalk{history: input.Options.Reading.History}
	if err := walk.add(input.Name, false); err != nil {
		return err
	}
	if len(walk.files) == 0 {
		return message.EmptyFolder(input.Name)
	}
	for _, path := range walk.files {
		set := l.addFile(input, path)
		set.isListed = true
		set.root = partitionRoot(input.Name, path)
	}
	l.leftOut = append(l.leftOut, walk.leftOut...)
	return nil
}

// addFile returns the set that it has put the file in.
func (l *sourceList) addFile(input Input, path string) *fileSet {
	name, isPart := parsePartName(path)
	set := l.parts[name.set]
	if !isPart || set == nil {
		set = &fileSet{input: input, location: path, isParts: isPart}
		l.sets = append(l.sets, set)
	}
	if isPart {
		l.parts[name.set] = set
		set.location = name.set.location()
		path = filepath.Clean(path) // so that a part that is named twice is read once
	}
	set.paths = append(set.paths, path)
	return set
}

// sources makes a source of each set, or of all the sets below one root.
func (l *sourceList) sources() ([]*source, error) {
	var sources []*source
	var notes []model.Note
	if len(l.leftOut) > 0 {
		notes = append(notes, message.FilesLeftOut(l.leftOut))
	}
	byRoot := map[string]*source{}
	for _, set := range l.sets {
		gaps, err := set.orderParts()
		if err != nil {
			return nil, err
		}
		s := byRoot[set.root]
		switch {
		case set.root == "":
			s = set.source()
			sources = append(sources, s)
			notes = append(notes, gaps...)
			continue
		case s == nil:
			s = newSource(set.root, nil)
			s.options = set.input.Options
			byRoot[set.root] = s
			sources = append(sources, s)
		}
		// A writer skips the number of any part that has no rows in a partition, so gaps get no note.
		s.partitions = append(s.partitions, newPartition(set))
	}
	for _, s := range sources {
		s.notes = notes
		if s.partitions != nil {
			format.SortNaturally(s.partitions, partition.firstPath)
			s.addPartitions(s.partitions, nil)
		}
	}
	return sources, nil
}

// orderParts sorts the parts and checks that none is missing. A part that was named alone needs no others.
func (s *fileSet) orderParts() ([]model.Note, error) {
	if !s.isParts {
		return nil, nil
	}
	format.SortNaturally(s.paths, filepath.Base)
	s.paths = slices.Compact(s.paths)
	if len(s.paths) == 1 && !s.isListed {
		s.location = s.paths[0]
		return nil, nil
	}
	return checkComplete(s.paths)
}

func (s *fileSet) source() *source {
	result := newSource(s.location, s.input.Stream, s.paths...)
	result.options = s.input.Options
	if len(s.paths) == 1 {
		result.Name = s.paths[0]
	}
	return result
}
