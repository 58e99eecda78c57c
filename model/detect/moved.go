package detect

import (
	"slices"

	"scorelens/model"
)

// LikelyModels returns the column that a flag or else its own name says names each row's model, or "".
func (t *Table) LikelyModels(given string) string {
	if given != "" {
		if c := t.lookUp(given); c != nil {
			return c.FlagValue()
		}
		return ""
	}
	i := slices.IndexFunc(t.columns, func(c *column) bool {
		return (c.name().is(modelColumnNames...) || c.name().is(runColumnNames...)) && !hasIDValues(c)
	})
	if i < 0 {
		return ""
	}
	return t.columns[i].FlagValue()
}

// Moved gives the roles that were found in some rows of the tables to the same columns of
// the whole tables. The result can match rows, but holds no labels, scores or stacked models.
func (r *Roles) Moved(wholeOf map[*Table]*Table) *Roles {
	moved := &Roles{Labels: r.Labels, Settled: r.Settled, hasRole: map[*column]bool{}}
	for _, m := range r.Models {
		moved.Models = append(moved.Models, Model{Columns: m.Columns, Prediction: m.Prediction})
	}
	for c := range r.hasRole {
		if c != nil {
			moved.hasRole[wholeOf[c.table].columns[c.index]] = true
		}
	}
	for _, c := range r.givenGroups {
		moved.givenGroups = append(moved.givenGroups, wholeOf[c.table].columns[c.index])
	}
	if r.Cluster != nil {
		moved.Cluster = &Clustering{Place: Place{wholeOf[r.Cluster.Table], r.Cluster.Name}}
	}
	return moved
}

// GroupingOf divides rows by the exact cells of a column that was read as categories.
func GroupingOf(place Place, cells *model.Column) *Grouping {
	classes := RowClasses{Codes: cells.Codes, Rows: cells.Len}
	for code := range cells.Values {
		classes.ClassOf = append(classes.ClassOf, int32(code))
	}
	return &Grouping{Place: place, RowClasses: classes, Names: cells.Values}
}
