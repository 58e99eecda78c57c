package detect

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

// Clustering is a column whose equal values mark rows that are not independent.
type Clustering struct {
	Place
	Clusters *metrics.Clusters
	IsRowID  bool // it is named as the id of one row, so its values were not expected to repeat
	IsIndex  bool // it is a saved index, whose labels agree wherever it repeats
}

// entity is what a column's name says that it identifies. Each kind usually
// holds several of the next, so an earlier one is the better cluster.
type entity int

const (
	noEntity entity = iota
	individual
	collection
	example
)

var (
	entityWords = map[entity][]string{
		individual: strings.Fields("patient pat pt subject subj usubj participant person individual user customer " +
			"client speaker author account member student donor animal mouse household family"),
		collection: strings.Fields("case session visit encounter admission hadm stay icustay study series exam scan " +
			"slide lesion video recording conversation dialogue query question problem prompt document doc group entity"),
		example: strings.Fields("row sample example instance record obs observation image img item transaction"),
	}
	// wholeEntityNames need no word such as "id" after them.
	wholeEntityNames = map[entity][]string{
		individual: strings.Fields("patient subject subj participant user username customer speaker donor mrn pid"),
		collection: {"qid"},
		example:    strings.Fields("id ids uid uuid guid row"),
	}
	idSuffix = regexp.MustCompile(`(ids?|uu?id|guid|idx|index|key|no|nr|nbr|num|number|code|name)$`)
)

func entityOf(c *column) entity {
	n := c.name()
	// The word before the suffix is the whole of the rest, or the last word of it.
	stems := []string{n.joined(), strings.Join(n.words[max(0, len(n.words)-2):], "")}
	for kind := individual; kind <= example; kind++ {
		isID := func(stem string) bool {
			return slices.ContainsFunc(entityWords[kind], func(word string) bool {
				suffix, hasWord := strings.CutPrefix(stem, word)
				return hasWord && suffix != "" && idSuffix.FindString(suffix) == suffix
			})
		}
		if n.is(wholeEntityNames[kind]...) || slices.ContainsFunc(stems, isID) {
			return kind
		}
	}
	return noEntity
}

// assignGivenCluster sets aside the column that the flag names.
func (d *detector) assignGivenCluster() error {
	c, err := findOptional(message.FlagCluster, d.Flags.Cluster, d.tables()...)
	if c == nil {
		return err
	}
	d.assign(c)
	d.Cluster = &Clustering{Place: c.place(), Clusters: c.clusters(model.IDs)}
	return nil
}

// findClusters takes a column that is named as an entity and whose values repeat.
// Of several, it takes the largest kind of entity, and then the fewest clusters.
func (d *detector) findClusters() error {
	if d.Flags.Cluster != "" {
		return nil
	}
	var found []*column
	for _, c := range flatMapped(d.tables(), func(t *Table) []*column { return t.columns }) {
		isFree := !d.hasRole[c] || slices.Contains(d.givenGroups, c) && !isFold(c) && !isSplit(c)
		isEntity := entityOf(c) != noEntity && !isList(c) && !c.head().hasFraction
		if isFree && isEntity && d.hasRepeats(c) && hasEnoughClusters(c) {
			found = append(found, c)
		}
	}
	if len(found) == 0 {
		d.findRepeatedIndex()
		return nil
	}
	c := slices.MinFunc(found, func(a, b *column) int {
		return cmp.Or(cmp.Compare(entityOf(a), entityOf(b)),
			cmp.Compare(a.clusters(model.IDs).Count, b.clusters(model.IDs).Count))
	})
	d.Cluster = &Clustering{Place: c.place(), Clusters: c.clusters(model.IDs), IsRowID: entityOf(c) == example}
	d.Settled.Cluster = c.FlagValue()
	return nil
}

// hasRepeats reports whether a value is on several of one model's rows. It is
// false until the whole column has been read, which it asks for only if it must.
func (d *detector) hasRepeats(c *column) bool {
	if !mayRepeat(c) {
		return false
	}
	clusters := c.clusters(model.IDs)
	if clusters == nil || d.Stacked == nil || d.Stacked.Table != c.table {
		return repeats(clusters)
	}
	isSeen := make([]bool, clusters.Count)
	for row, cluster := range clusters.Of {
		if d.Stacked.At(row) != 0 {
			continue
		}
		if isSeen[cluster] {
			return true
		}
		isSeen[cluster] = true
	}
	return false
}

// mayRepeat judges by the head, then by the last row if the head counts the
// rows, and otherwise by a sample.
func mayRepeat(c *column) bool {
	switch {
	case !c.hasDistinctHead():
		return true
	case c.table.preview.IsWhole:
		return false
	case c.isCounter():
		first, _ := strconv.Atoi(c.cells()[0])
		last := c.table.last()
		if last == nil || last[c.index] == strconv.Itoa(first+c.table.rows-1) {
			return false
		}
	}
	return repeats(c.clusters(model.SampledIDs))
}

func repeats(clusters *metrics.Clusters) bool {
	return clusters != nil && clusters.Count < len(clusters.Of)
}

// hasEnoughClusters is false of a column with so few values that it is more
// likely a category, unless its name leaves no doubt.
func hasEnoughClusters(c *column) bool {
	const minOfAny, minOfCategory, smallCluster = 3, 10, 4
	clusters := c.clusters(model.IDs)
	isCertain := entityOf(c) == individual && (!c.name().is("subject") || c.head().cellType == numberCells)
	return clusters.Count >= minOfCategory ||
		clusters.Count >= minOfAny && (isCertain || smallCluster*clusters.Count >= len(clusters.Of))
}

// clusters returns the column as one of the kinds of ids, or nil until it has been read.
func (c *column) clusters(kind model.ColumnKind) *metrics.Clusters {
	if sample := c.whole[model.SampledIDs]; sample != nil && len(sample.Clusters.Of) == sample.Len {
		return sample.Clusters
	}
	if whole := c.read(kind); whole != nil {
		return whole.Clusters
	}
	return nil
}
