package load

import (
	"context"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scorelens/model/grouping"
)

// restKey stands for [partition.rest] among the keys. No folder has an empty key.
const restKey = ""

func (p partition) value(key string) string {
	if key == restKey {
		return p.rest
	}
	return p.values[key]
}

// splitSweep returns the models in a table of key=value folders. There are
// several if some folders hold the same rows, as the runs of a sweep do. The
// keys in which those differ then name the models, and other keys stay columns.
func (l *Loader) splitSweep(ctx context.Context, s *source, options Options) []*source {
	partitions := withoutTruth(s.partitions, options.Truth, partition.firstPath)
	var sweepKeys map[string]bool
	if len(partitions) > 1 {
		sweepKeys = findSweepKeys(partitions, l.fingerprints(ctx, s, partitions, options))
	}
	for _, column := range slices.Concat(options.Labels, options.Groups, []string{options.Models}) {
		if column != restKey {
			unbinned, _ := grouping.Cut(column)
			delete(sweepKeys, column)
			delete(sweepKeys, unbinned)
		}
	}
	if len(sweepKeys) == 0 && len(partitions) == len(s.partitions) {
		return []*source{s}
	}
	// The files of a run, such as train.csv and test.csv, are not parts of one table.
	if len(sweepKeys) > 0 && hasSeveralInAFolder(partitions) {
		sweepKeys[restKey] = true
	}
	var models []*source
	for _, group := range groupPartitions(partitions, sweepKeys) {
		run := newSource(filepath.Join(s.Name, partitions[group[0]].name(sweepKeys)), nil)
		run.addPartitions(pick(partitions, group), sweepKeys)
		models = append(models, s.keep(run))
	}
	return models
}

// findSweepKeys returns the keys that vary among partitions with the same rows.
// A match that could be chance counts only if it makes all the models alike.
func findSweepKeys(partitions []partition, prints map[int]fingerprint) map[string]bool {
	// More partitions give more chances of a match.
	enough := 8 + 2*bits.Len(uint(len(partitions)))
	byIDs, byLabels, byBoth := map[uint64][]int{}, map[uint64][]int{}, map[[2]uint64][]int{}
	for i, f := range prints {
		if f.ids.hash != 0 && f.rows >= enough {
			byIDs[f.ids.hash] = append(byIDs[f.ids.hash], i)
		}
		if f.labels.changes >= enough {
			byLabels[f.labels.hash] = append(byLabels[f.labels.hash], i)
		}
		byBoth[f.identity()] = append(byBoth[f.identity()], i)
	}
	maps.DeleteFunc(byIDs, func(_ uint64, same []int) bool {
		return !slices.ContainsFunc(same, func(i int) bool { return !prints[i].ids.isCounter })
	})
	certain := slices.AppendSeq(slices.Collect(maps.Values(byIDs)), maps.Values(byLabels))
	if keys := varyingKeys(partitions, certain); len(keys) > 0 {
		return keys
	}
	keys := varyingKeys(partitions, slices.Collect(maps.Values(byBoth)))
	var first map[[2]uint64]int
	for i, group := range groupPartitions(partitions, keys) {
		counts := map[[2]uint64]int{}
		for _, member := range group {
			counts[prints[member].identity()]++
		}
		if i == 0 {
			first = counts
		} else if !maps.Equal(counts, first) {
			return nil
		}
	}
	return keys
}

// varyingKeys returns the keys that have several values within any of some groups of partitions.
func varyingKeys(partitions []partition, groups [][]int) map[string]bool {
	keys := keysOf(partitions)
	if hasSeveralInAFolder(partitions) {
		keys = append(keys, restKey)
	}
	varying := map[string]bool{}
	for _, group := range groups {
		for _, key := range keys {
			differs := func(i int) bool { return partitions[i].value(key) != partitions[group[0]].value(key) }
			if slices.ContainsFunc(group, differs) {
				varying[key] = true
			}
		}
	}
	return varying
}

// hasSeveralInAFolder reports whether two partitions have the same values for all the keys.
func hasSeveralInAFolder(partitions []partition) bool {
	all := map[string]bool{}
	for _, key := range keysOf(partitions) {
		all[key] = true
	}
	return len(groupPartitions(partitions, all)) < len(partitions)
}

// groupPartitions gathers the indexes of the partitions that agree in some keys.
func groupPartitions(partitions []partition, keys map[string]bool) (groups [][]int) {
	groupOf := map[string]int{}
	for i, p := range partitions {
		name := p.name(keys)
		if _, isKnown := groupOf[name]; !isKnown {
			groupOf[name] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[name]] = append(groups[groupOf[name]], i)
	}
	return groups
}

// name is the partition's path with only some of its keys.
func (p partition) name(keys map[string]bool) string {
	var folders []string
	for _, key := range p.keys {
		if keys[key] {
			folders = append(folders, key+"="+strings.ReplaceAll(p.values[key], string(os.PathSeparator), "%2F"))
		}
	}
	if keys[restKey] {
		folders = append(folders, p.rest)
	}
	return filepath.Join(folders...)
}

func pick(partitions []partition, indexes []int) (picked []partition) {
	for _, i := range indexes {
		picked = append(picked, partitions[i])
	}
	return picked
}
