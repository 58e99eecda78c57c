package table

import (
	"fmt"
	"slices"
	"strings"
)

// array is one of the named arrays in a file that holds several.
type array struct {
	name    string
	rows    int
	isTable bool // its items are whole rows
}

// chooseArrays returns the arrays that make up the table: those of one length,
// or one array of whole rows. Others, such as a list of class names, are passed
// over. If there could be several tables, --sheet names an array of the right one.
func chooseArrays(file string, arrays []array, sheet string) ([]int, error) {
	groups := groupArrays(arrays)
	if sheet != "" {
		for _, group := range groups {
			if slices.ContainsFunc(group, func(i int) bool { return arrays[i].name == sheet }) {
				return group, nil
			}
		}
		return nil, &Error{File: file, Cause: "there is no array " + quoted(sheet), Remedy: "Give --sheet one of " + describeArrays(arrays)}
	}
	tables := slices.DeleteFunc(slices.Clone(groups), func(group []int) bool { return len(group) < 2 && !arrays[group[0]].isTable })
	switch {
	case len(groups) == 0:
		return nil, errNoRows
	case len(groups) == 1:
		return groups[0], nil
	case len(tables) > 1:
		question := &Question{File: file, Prompt: "The file holds more than one table. Which should be read?"}
		for _, group := range tables {
			first := arrays[group[0]]
			question.Answers = append(question.Answers, Answer{"sheet", first.name, fmt.Sprintf("%d rows", first.rows)})
		}
		return nil, question
	}
	// An array of nearly the table's length, or longer, was probably meant as a column.
	isStray := func(a array) bool {
		chosen := arrays[tables[0][0]]
		return !chosen.isTable && a.rows != chosen.rows && a.rows*4 >= chosen.rows*3
	}
	if len(tables) == 0 || slices.ContainsFunc(arrays, isStray) {
		return nil, &Error{File: file, Cause: "the arrays differ in length: " + describeArrays(arrays), Remedy: "Save one item a row in each, or name one with --sheet to read those of its length"}
	}
	return tables[0], nil
}

func groupArrays(arrays []array) (groups [][]int) {
	byLength := map[int]int{}
	for i, a := range arrays {
		group, isKnown := byLength[a.rows]
		switch {
		case a.rows == 0:
		case isKnown && !a.isTable:
			groups[group] = append(groups[group], i)
		default:
			if !a.isTable {
				byLength[a.rows] = len(groups)
			}
			groups = append(groups, []int{i})
		}
	}
	return groups
}

func describeArrays(arrays []array) string {
	var parts []string
	for _, a := range arrays[:min(12, len(arrays))] {
		parts = append(parts, fmt.Sprintf("%s (%d)", quoted(a.name), a.rows))
	}
	return strings.Join(parts, ", ")
}
