package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/words"
)

// Minimum is a floor under one figure of the JSON report.
type Minimum struct {
	Key   string // steps are joined by dots: areas.voc11, recall_interval.0, classes.cat.recall
	Value float64
}

// ParseMinimum reads KEY=X.
func ParseMinimum(text string) (Minimum, error) {
	at := strings.LastIndexByte(text, '=')
	value, err := model.ParseNumber(text[at+1:])
	if at < 1 || err != nil {
		return Minimum{}, fmt.Errorf("%q is not a figure and a number, as in average_precision=0.8", text)
	}
	return Minimum{strings.TrimSpace(text[:at]), value}, nil
}

// Shortfalls says which models fall below which minimums, a sentence each.
// Its error is a key that the report does not have.
func Shortfalls(e *model.Evaluation, minimums []Minimum) ([]string, error) {
	var shortfalls []string
	for _, result := range e.Models {
		for _, minimum := range minimums {
			value, err := figureOf(result, minimum.Key)
			if err != nil {
				return nil, fmt.Errorf("--min %s: %w", minimum.Key, err)
			}
			if !(value >= minimum.Value || minimum.Value-value < metrics.Rounding*min(math.Abs(value), 1)) {
				reached := words.Undefined
				if !math.IsNaN(value) {
					reached = words.Exact(model.RoundDown(value, 4))
				}
				shortfalls = append(shortfalls, fmt.Sprintf("%s of %s is %s, which does not reach %s",
					minimum.Key, result.Name, reached, words.Exact(minimum.Value)))
			}
		}
	}
	return shortfalls, nil
}

func figureOf(result *model.Result, key string) (float64, error) {
	for _, group := range result.Groups {
		if rest, isInGroup := strings.CutPrefix(key, "groups."+group.Name+"."); isInGroup {
			return figureOf(group, rest)
		}
	}
	d := &document{}
	d.open("", '{')
	d.result(result)
	d.close('}')
	return lookUp(d.text, strings.Split(key, "."))
}

// lookUp follows a path to a number. A null on the way is an undefined figure.
func lookUp(value json.RawMessage, path []string) (float64, error) {
	if string(value) == "null" {
		return math.NaN(), nil
	}
	members := membersOf(value)
	if len(path) == 0 {
		if number, err := model.ParseNumber(strings.Trim(string(value), `"`)); err == nil {
			return number, nil
		}
	}
	// A class's name may itself hold dots.
	for steps := 1; steps <= len(path); steps++ {
		if next, found := members[strings.Join(path[:steps], ".")]; found {
			return lookUp(next, path[steps:])
		}
	}
	if len(members) == 0 {
		return 0, errors.New("that is no figure; try one such as average_precision")
	}
	return 0, fmt.Errorf("that is no figure; the keys there are %s", words.List(slices.Sorted(maps.Keys(members)), 30))
}

// membersOf keys an object's values by their keys, and a list's by their
// names or else their indexes.
func membersOf(value json.RawMessage) map[string]json.RawMessage {
	members := map[string]json.RawMessage{}
	var list []json.RawMessage
	if json.Unmarshal(value, &members) == nil || json.Unmarshal(value, &list) != nil {
		return members
	}
	for i, item := range list {
		var named struct{ Name string }
		if json.Unmarshal(item, &named) != nil {
			named.Name = strconv.Itoa(i)
		}
		members[named.Name] = item
	}
	return members
}
