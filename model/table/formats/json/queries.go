package json

import (
	"context"
	"strconv"

	"scorelens/model/message"
	"scorelens/model/table/part"
)

// isByQuery recognises {query: {item: number}}, as pytrec_eval, BEIR and ranx save results and
// judgements. pandas' {column: {row: cell}} looks the same, but has the column of queries by name.
func isByQuery(index *documentIndex, column string) bool {
	_, err := strconv.Atoi(column)
	isName := err != nil
	return index.outer.holdsOnly('{') && all(index.membersOf(&index.outer), func(query *sequence) bool {
		return openerOrZero(query.itemByte) == 0 && (!isName || query.name != column)
	})
}

// addQueries makes a row of each item, with its query, its key and its number.
func (l *layoutFinder) addQueries(ctx context.Context, object *sequence) error {
	if len(object.members) < object.count {
		return message.JSONHasTooManyQueries(l.in.Name, part.MaxColumns)
	}
	queries := filter(object.members, func(query *sequence) bool { return query.count > 0 })
	if len(queries) == 0 {
		return part.ErrNoRows
	}
	l.addKeyColumn("query", queries, func(i int) string { return queries[i].name })
	if err := l.addGroup(ctx, &rowSplitter{}, 0, queries...); err != nil {
		return err
	}
	l.preview.Names = []string{"query", "item", "score"}
	return nil
}
