package json

import (
	"context"

	"scorelens/model/message"
	"scorelens/model/table/part"
)

// isByQuery recognises {query: {item: number}}, as pytrec_eval, BEIR and ranx save results and judgements.
func isByQuery(index *documentIndex) bool {
	return index.outer.holdsOnly('{') && all(index.membersOf(&index.outer), func(query *sequence) bool {
		return query.count == 0 || isScore(query.itemByte)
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
