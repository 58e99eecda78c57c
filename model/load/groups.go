package load

import (
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

func (b *block) takeGroups() {
	if g := b.roles.Group; g != nil {
		b.groups = optionalColumn[*model.Groups]{b.groupsOf(g), g.Name, b.tableImporter, b.options.Groups != nil}
	}
}

func (b *block) groupsOf(g *detect.Grouping) *model.Groups {
	rows := b.rowsIn(g.Table)
	groups := &model.Groups{Names: g.Names, Of: decode(g.RowClasses, rows, groupNumber), Kind: g.Kind}
	if rows == nil {
		return groups
	}
	return compacted(groups)
}

func groupNumber(class int32) uint32 {
	if class == detect.Missing {
		return model.NoRow
	}
	return uint32(class)
}

// groupsAt returns the groups of some rows, or all of them, uncopied, for nil.
func groupsAt(groups *model.Groups, rows []uint32) *model.Groups {
	if groups == nil || rows == nil {
		return groups
	}
	return compacted(&model.Groups{Names: groups.Names, Of: gather(groups.Of, rows, model.NoRow), Kind: groups.Kind})
}

// compacted leaves out the groups that have no rows, and puts the rows whose
// group is NoRow in the group without a name.
func compacted(groups *model.Groups) *model.Groups {
	names := groups.Names
	unnamed := slices.Index(names, message.UnnamedGroup)
	if unnamed < 0 {
		unnamed = len(names)
		names = append(slices.Clip(names), message.UnnamedGroup)
	}
	hasRows := make([]bool, len(names))
	for _, group := range groups.Of {
		if group == model.NoRow {
			group = uint32(unnamed)
		}
		hasRows[group] = true
	}
	result := &model.Groups{Kind: groups.Kind}
	renumbered := make([]uint32, len(names))
	for group, name := range names {
		renumbered[group] = uint32(len(result.Names))
		if hasRows[group] {
			result.Names = append(result.Names, name)
		}
	}
	result.Of = gather(renumbered, groups.Of, renumbered[unnamed])
	return result
}
