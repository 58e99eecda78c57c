package screens

import (
	"cmp"
	"slices"
	"strings"

	"scorelens/model/load"
)

// role is a flag that names columns, with the picker's keys for it. It points
// into a [load.Options], at either one column or many.
type role struct {
	name       string
	key        string // gives the role to this column alone
	addKey     string // gives the role to one more column; empty if only one may have it
	one        *string
	many       *[]string
	isOptional bool // the role would be detected again if many were empty
}

// rolesOf lists the roles that a column can have: in the --truth file, or in
// the main file.
func rolesOf(choices *load.Options, isTruthFile bool) []role {
	truth := role{name: "truth", key: "t", addKey: "T", many: &choices.Labels}
	id := role{name: "id", key: "i", one: &choices.ID}
	if isTruthFile {
		return []role{truth, id}
	}
	roles := []role{
		truth,
		{name: "score", key: "s", addKey: "S", many: &choices.Scores},
		{name: "prediction", key: "p", one: &choices.Prediction},
		{name: "model", key: "m", one: &choices.Models},
		{name: "weight", key: "w", one: &choices.Weight},
		{name: "count", key: "n", one: &choices.Count},
		{name: "group", key: "g", addKey: "G", many: &choices.Groups, isOptional: true},
		{name: "cluster", key: "c", one: &choices.Cluster},
		id,
	}
	if choices.Truth != "" {
		return roles[1:]
	}
	return roles
}

func (r role) columns() []string {
	switch {
	case r.many != nil:
		return slices.DeleteFunc(slices.Clone(*r.many), func(name string) bool { return name == load.None })
	case *r.one == "" || *r.one == load.None:
		return nil
	}
	return []string{*r.one}
}

func (r role) set(columns []string) {
	if r.isOptional && len(columns) == 0 {
		columns = []string{load.None}
	}
	if r.many != nil {
		*r.many = columns
	} else {
		*r.one = cmp.Or(strings.Join(columns, ""), load.None) // an empty choice would be detected again
	}
}
