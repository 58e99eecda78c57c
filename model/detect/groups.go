package detect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/grouping"
	"scorelens/model/message"
	"scorelens/model/table"
)

var (
	foldNames = strings.Fields("fold folds foldid foldidx foldindex foldno foldnum foldnumber kfold cv cvfold " +
		"cvsplit outerfold testfold valfold resample")
	foldValue  = regexp.MustCompile(`(?i)^(fold|resample|bootstrap)[ _-]?\d`)
	foldNumber = regexp.MustCompile(`^\pL$|^[\pL _-]*\d+(\.0)?$`)
)

func (d *detector) findGroups() error {
	requests, err := d.findGroupRequests(d.Flags.Groups)
	if err != nil {
		return err
	}
	splits := preferring(d.unassignedInAnyTable(isSplit), func(c *column) bool {
		return slices.Contains(requests, groupRequest{column: c})
	})
	splits = preferring(splits, holdsTraining)
	d.assignDivider(splits...)
	if d.Flags.Groups == nil {
		if group := d.proposeGroup(splits); group != nil {
			requests = []groupRequest{{column: group}}
		}
	}
	if len(splits) > 0 {
		if err := d.useSplit(splits[0], requests == nil); err != nil {
			return err
		}
	}
	for _, r := range requests {
		// A column that is binned may be the score as well.
		if r.bins == (grouping.Bins{}) && (!r.head().hasFraction || !r.name().isOutput()) {
			d.assignDivider(r.column)
			d.givenGroups = append(d.givenGroups, r.column)
		}
	}
	if d.Flags.Regroup != nil {
		if requests, err = d.findGroupRequests(d.Flags.Regroup); err != nil {
			return err
		}
	}
	return d.readGroups(requests)
}

func (d *detector) assignDivider(columns ...*column) {
	for _, c := range columns {
		d.dividesRows[c] = !d.hasRole[c] || d.dividesRows[c]
	}
	d.assign(columns...)
}

func (d *detector) readGroups(requests []groupRequest) error {
	for _, r := range requests {
		g, err := r.read()
		switch {
		case err != nil:
			return err
		case g.ByValue == nil:
		case d.Split != nil && d.Split.Place == g.Place:
			g.ByValue.Kind = model.Splits
		case isFold(r.column):
			g.ByValue.Kind = model.Folds
		}
		d.Groups = append(d.Groups, g)
	}
	return nil
}

// proposeGroup prefers folds, which then divide the held-out rows, to splits. It returns nil if there are neither.
func (d *detector) proposeGroup(splits []*column) *column {
	var group *column
	switch folds := d.unassignedInAnyTable(isFold); {
	case len(folds) > 0:
		group = folds[0]
		d.addReason(message.GroupsByFold(group))
	case len(splits) > 0:
		group = splits[0]
		d.addReason(message.GroupsBySplit(group))
	default:
		return nil
	}
	d.Settled.Groups = []string{group.FlagValue()}
	return group
}

// groupBy takes groups as they are written: unlike with labels, "a" differs from "A", and
// "007" from "7". Rows with no group form a group too, so that grouping never changes the
// overall metrics.
func groupBy(c *column) *Grouping {
	cells := c.read(model.Categories)
	if cells == nil || cells.Err != nil {
		return nil
	}
	g := &Grouping{Place: c.place(), RowClasses: RowClasses{Codes: cells.Codes, Rows: cells.Len}}
	g.Names, g.ClassOf = make([]string, len(cells.Values)), make([]int32, len(cells.Values))
	for group, code := range sortedOrder(cells.Values) {
		name := cells.Values[code]
		if cells.IsFloat32 {
			name = table.ShortenFloat32(name)
		}
		g.Names[group], g.ClassOf[code] = cmp.Or(name, message.UnnamedGroup), int32(group)
	}
	return g
}

// isFold reports whether a column numbers the folds of a cross-validation: by its
// name, or by values such as Fold01. Folds of one row each are no use as groups.
func isFold(c *column) bool {
	const maxFolds = 1000
	isNamed := c.name().is(foldNames...)
	hasFoldValues := func(names []string) bool {
		return all(names, func(value string) bool {
			return foldValue.MatchString(value) || isNamed && foldNumber.MatchString(value)
		})
	}
	if !isNamed && (c.head().cellType != textCells || c.name().has(truthWord|predictionWord)) ||
		!hasFoldValues(c.headLabels().names) {
		return false
	}
	folds := c.labels()
	return len(folds.names) > 1 && len(folds.names) <= min(maxFolds, folds.Rows/2) && hasFoldValues(folds.names)
}
