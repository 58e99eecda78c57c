package detect

import (
	"cmp"
	"regexp"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
)

var (
	foldNames = strings.Fields("fold folds foldid foldidx foldindex foldno foldnum foldnumber kfold cv cvfold " +
		"cvsplit outerfold testfold valfold resample")
	foldValue  = regexp.MustCompile(`(?i)^(fold|resample|bootstrap)[ _-]?\d`)
	foldNumber = regexp.MustCompile(`^\pL$|^[\pL _-]*\d+(\.0)?$`)
)

func (d *detector) findGroups() error {
	group, err := findOptional(message.FlagGroup, cmp.Or(d.Flags.Groups...), d.tables()...)
	if err != nil {
		return err
	}
	splits := preferring(d.unassignedInAnyTable(isSplit), func(c *column) bool { return c == group })
	splits = preferring(splits, holdsTraining)
	d.assign(splits...)
	if d.Flags.Groups == nil {
		group = d.proposeGroup(splits)
	}
	if len(splits) > 0 {
		if err := d.useSplit(splits[0], group == nil); err != nil {
			return err
		}
	}
	if group == nil {
		return nil
	}
	d.assign(group)
	d.Group = groupBy(group)
	switch {
	case d.Group == nil:
	case len(splits) > 0 && group == splits[0]:
		d.Group.Kind = model.Splits
	case isFold(group):
		d.Group.Kind = model.Folds
	}
	return group.readError(model.Categories)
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
	g.Names = sorted(cells.Values)
	numberOf := make(map[string]int32, len(g.Names))
	for i, name := range g.Names {
		numberOf[name] = int32(i)
		g.Names[i] = cmp.Or(name, message.UnnamedGroup)
	}
	g.ClassOf = mapped(cells.Values, func(value string) int32 { return numberOf[value] })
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
