package load

import (
	"context"
	"errors"
	"slices"
	"strings"

	"scorelens/model/grouping"
	"scorelens/model/message"
)

// columnFlags are the flags whose values are columns.
var columnFlags = []string{
	message.FlagLabel, message.FlagScore, message.FlagPrediction, message.FlagModels,
	message.FlagID, message.FlagWeight, message.FlagCount, message.FlagGroup, message.FlagCluster,
}

// filesFor lists the files in which a flag's column is looked for.
func (t *tableImporter) filesFor(flag string) []*file {
	switch flag {
	case message.FlagLabel:
		return []*file{t.truth}
	case message.FlagScore, message.FlagPrediction, message.FlagModels:
		return []*file{t.scores}
	}
	return []*file{t.scores, t.truth}
}

func (t *tableImporter) hasColumn(flag, column string) bool {
	return slices.ContainsFunc(t.filesFor(flag), func(f *file) bool {
		names := f.table.Preview().Names
		_, isFound := ColumnIndex(names, column)
		if unbinned, _ := grouping.Cut(column); !isFound && flag == message.FlagGroup {
			_, isFound = ColumnIndex(names, unbinned)
		}
		return isFound || slices.Contains(names, column) // detection explains a name that repeats
	})
}

// isNamed reports whether the FILE of FILE:COL names one of the importer's files.
func (t *tableImporter) isNamed(flag, name string) bool {
	files := append(t.filesFor(flag), t.scores)
	return name == t.source.model || slices.ContainsFunc(files, func(f *file) bool { return f.isNamed(name) })
}

// distribute gives each table's importer the options that apply to it.
func distribute(ctx context.Context, tables []*tableImporter, given Options) error {
	shares := slices.Repeat([]Options{given}, len(tables))
	for _, flag := range columnFlags {
		for i := range shares {
			shares[i].set(flag)
		}
		for _, value := range given.valuesOf(flag) {
			column, appliesTo, err := resolveColumn(ctx, tables, flag, value)
			if err != nil {
				return err
			}
			for i, t := range tables {
				// Other scores than those named would be another model's.
				isOptional := given.isForPicking && column != None && (flag != message.FlagScore || strings.Contains(column, ":"))
				if appliesTo(t) && (!isOptional || t.hasColumn(flag, column)) {
					shares[i].add(flag, column)
				}
			}
		}
	}
	for i, t := range tables {
		t.options = t.source.options.orElse(shares[i])
	}
	distributeRegroup(tables, given.Regroup)
	return nil
}

// resolveColumn returns the column in a flag's value, and the tables that it
// applies to: those that have the column, or else the one named by FILE:COL. A
// column that none has applies to all, so that the first reports it.
func resolveColumn(ctx context.Context, tables []*tableImporter, flag, value string,
) (column string, appliesTo func(*tableImporter) bool, err error) {
	all := func(*tableImporter) bool { return true }
	if value == None || len(tables) == 1 && !strings.Contains(value, ":") {
		return value, all, nil
	}
	hasColumn := func(t *tableImporter) bool { return t.hasColumn(flag, value) }
	for _, t := range tables {
		for hasRead := true; hasRead && !hasColumn(t); {
			hasRead, err = findLateKeys(ctx, t.filesFor(flag)...)
			if err != nil {
				return "", nil, err
			}
		}
	}
	if slices.ContainsFunc(tables, hasColumn) {
		return value, hasColumn, nil
	}
	for colon, character := range value { // a path or a column may hold colons too
		isNamed := func(t *tableImporter) bool { return t.isNamed(flag, value[:colon]) }
		if character == ':' && colon+1 < len(value) && slices.ContainsFunc(tables, isNamed) {
			return value[colon+1:], isNamed, nil
		}
	}
	return value, all, nil
}

// checkUnscored validates the value of --unscored.
func (t *tableImporter) checkUnscored() error {
	if value := t.options.Unscored; !slices.Contains([]string{"", message.UnscoredSkip, message.UnscoredMiss}, value) {
		return message.UnknownUnscored(t.source.Name, value)
	}
	return nil
}

// checkID reports an --id column that neither the scores nor the truth have.
func (t *tableImporter) checkID() error {
	id := t.options.ID
	if id == "" || id == None {
		return nil
	}
	if _, err := t.truth.evidence.Find(message.FlagID, id); err == nil {
		return nil
	}
	_, err := t.scores.evidence.Find(message.FlagID, id)
	return err
}

// checkFlagsWereUsed reports a flag that has had no effect on any table.
func checkFlagsWereUsed(tables []*tableImporter) error {
	if tables[0].options.isForPicking {
		return nil
	}
	hasUsedID := slices.ContainsFunc(tables, func(t *tableImporter) bool { return t.hasUsedGivenID })
	hasScores := slices.ContainsFunc(tables, func(t *tableImporter) bool { return !t.roles.IsHard })
	for _, t := range tables {
		switch id := t.options.ID; {
		case id != "" && id != None && !hasUsedID:
			isAlone := len(tables) == 1 && !t.hasTruthFile()
			return message.IDJoinsNothing(t.scores.name, id, isAlone)
		case t.options.LowerIsPositive && !hasScores:
			return message.NoScoresToReverse(t.scores.name)
		}
	}
	return nil
}

// qualifyAnswers makes the answers to a question about one of several files add
// to the columns that are given for the others, and not replace them.
func (t *tableImporter) qualifyAnswers(err error, given Options) {
	question, isQuestion := errors.AsType[*message.Question](err)
	if !isQuestion {
		return
	}
	for i := range question.Answers {
		answer := &question.Answers[i]
		flag := answer.LastFlag()
		isRepeatable := flag == message.FlagLabel || flag == message.FlagScore
		if isRepeatable && given.valuesOf(flag) != nil && t.options.valuesOf(flag) == nil {
			answer.Value = t.source.Name + ":" + answer.Value
			answer.More = slices.Clone(answer.More)
			for k, more := range answer.More {
				answer.More[k] = t.source.Name + ":" + more
			}
			answer.IsAdded = true
		}
	}
}
