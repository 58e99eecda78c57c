package detect

import (
	"slices"

	"scorelens/model"
)

// MayBeStacked reports whether a column is named as one that names each row's model.
func (t *Table) MayBeStacked() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool {
		return c.name().is(modelColumnNames...) || c.name().is(runColumnNames...)
	})
}

// Moved gives the roles that were found in some rows of the tables to the same
// columns of the whole tables. The result can match rows, but holds no labels or
// scores. If the models are stacked, it takes their column of the whole table.
func (r *Roles) Moved(wholeOf map[*Table]*Table, models *model.Column) *Roles {
	moved := &Roles{Labels: r.Labels, Settled: r.Settled, hasRole: map[*column]bool{}}
	for _, m := range r.Models {
		moved.Models = append(moved.Models, Model{Columns: m.Columns, Prediction: m.Prediction})
	}
	for c := range r.hasRole {
		if c != nil {
			moved.hasRole[wholeOf[c.table].columns[c.index]] = true
		}
	}
	if r.Group != nil {
		moved.Group = &Grouping{Place: Place{wholeOf[r.Group.Table], r.Group.Name}}
	}
	if r.Cluster != nil {
		moved.Cluster = &Clustering{Place: Place{wholeOf[r.Cluster.Table], r.Cluster.Name}}
	}
	if r.Stacked != nil {
		classes := RowClasses{Codes: models.Codes, Rows: models.Len}
		for code := range models.Values {
			classes.ClassOf = append(classes.ClassOf, int32(code))
		}
		place := Place{wholeOf[r.Stacked.Table], r.Stacked.Name}
		moved.Stacked = &Grouping{Place: place, RowClasses: classes, Names: models.Values}
	}
	return moved
}
