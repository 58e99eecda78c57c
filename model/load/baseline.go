package load

import (
	"path/filepath"
	"slices"

	"scorelens/model/message"
)

// candidate is a model that has been read, and could be the baseline.
type candidate struct {
	name     string
	source   *source
	importer int
	model    int // among the importer's
}

// putBaselineFirst moves the model that a name stands for to the front, since every
// other is paired with the first. The name is a model's own, or its file's name or path.
func putBaselineFirst(importers []importer, name string) error {
	if name == "" {
		return nil
	}
	all := candidates(importers)
	if len(all) == 1 {
		return message.BaselineNeedsModels(name)
	}
	matches := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.name != name })
	if len(matches) == 0 {
		matches = slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return !c.source.isCalled(name) })
		if len(matches) > 1 {
			return message.AmbiguousBaseline(name, namesOf(matches))
		}
	}
	if len(matches) == 0 {
		return message.UnknownBaseline(name, namesOf(all))
	}
	chosen := matches[0]
	importers[chosen.importer].putFirst(chosen.model)
	moveToFront(importers, chosen.importer)
	return nil
}

func candidates(importers []importer) []candidate {
	var all []candidate
	for i, next := range importers {
		s, names := next.models()
		for model, name := range names {
			if len(importers) > 1 {
				name = nameAmongSources(s.model, name, len(names))
			}
			all = append(all, candidate{name, s, i, model})
		}
	}
	return all
}

func namesOf(models []candidate) []string {
	names := make([]string, len(models))
	for i, c := range models {
		names[i] = c.name
	}
	return names
}

// isCalled reports whether a name is the source's own, its file's, or a path to that file.
func (s *source) isCalled(name string) bool {
	given, _ := filepath.Abs(name)
	own, err := filepath.Abs(s.Name)
	return name == s.model || name == filepath.Base(s.Name) || err == nil && given == own
}

// moveToFront keeps the other items in order.
func moveToFront[T any](items []T, index int) {
	moved := items[index]
	copy(items[1:], items[:index])
	items[0] = moved
}
