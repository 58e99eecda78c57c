package eval

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/message"
)

// everyName is the step of a path that stands for every entry of a list.
const everyName = "*"

// reportValue is a value in a model's JSON.
type reportValue struct {
	json   json.RawMessage
	path   string
	number float64 // set at the end of a path; NaN for null
	// entry is the innermost class or group that holds it, if a * led there.
	entry json.RawMessage
}

func (v reportValue) child(step string, text json.RawMessage) reportValue {
	return reportValue{json: text, path: strings.TrimPrefix(v.path+"."+step, "."), entry: v.entry}
}

// find returns the numbers that some steps lead to.
func (v reportValue) find(steps []string) ([]reportValue, error) {
	switch {
	case string(v.json) == "null": // as an undefined interval is, in place of its two ends
		v.path = strings.Join(append([]string{v.path}, steps...), ".")
		v.number = math.NaN()
		return []reportValue{v}, nil
	case v.json[0] == '{':
		return v.findInObject(steps)
	case v.json[0] == '[':
		return v.findInList(steps)
	}
	var err error
	v.number, err = strconv.ParseFloat(strings.Trim(string(v.json), `"`), 64) // an infinity is quoted
	switch {
	case err != nil:
		return nil, message.GateKeyIsText(v.path)
	case len(steps) > 0:
		return nil, message.UnknownGateKey(steps[0], []string{v.path})
	}
	return []reportValue{v}, nil
}

func (v reportValue) findInObject(steps []string) ([]reportValue, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(v.json, &members); err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		return nil, message.UnknownGateKey("", slices.Sorted(maps.Keys(members)))
	}
	member, isKnown := members[steps[0]]
	switch {
	case isKnown:
		return v.child(steps[0], member).find(steps[1:])
	case v.path == "" && steps[0] == "groups":
		return nil, message.ErrGateNeedsGroups
	}
	return nil, message.UnknownGateKey(steps[0], slices.Sorted(maps.Keys(members)))
}

// findInList goes by an entry's name, which may hold dots, or by its index if it has none.
func (v reportValue) findInList(steps []string) ([]reportValue, error) {
	var entries []json.RawMessage
	if err := json.Unmarshal(v.json, &entries); err != nil {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		var named struct{ Name *string }
		names[i] = strconv.Itoa(i)
		if err := json.Unmarshal(entry, &named); err == nil && named.Name != nil {
			names[i] = *named.Name
		}
	}
	if len(steps) > 0 && steps[0] == everyName {
		return v.findInEvery(entries, names, steps[1:])
	}
	failure := message.UnknownGateName(names)
	for i, name := range names {
		own := strings.Split(name, ".")
		if len(steps) < len(own) || !slices.Equal(steps[:len(own)], own) {
			continue
		}
		next := v.child(name, entries[i])
		if next.entry != nil {
			next.entry = entries[i]
		}
		found, err := next.find(steps[len(own):])
		if err == nil {
			return found, nil
		}
		failure = err
	}
	return nil, failure
}

func (v reportValue) findInEvery(entries []json.RawMessage, names, steps []string) ([]reportValue, error) {
	var all []reportValue
	for i, entry := range entries {
		next := v.child(names[i], entry)
		next.entry = entry
		found, err := next.find(steps)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// labelCounts is what the JSON of a class or a group says of its labels.
type labelCounts struct {
	Positives, Prevalence *float64
	Classes               []labelCounts
}

// hasOneSidedLabels reports whether a * led to a class or a group without positives or without negatives.
// The lack of negatives does not count for precision, which is then undefined only because every row was missed.
func (v reportValue) hasOneSidedLabels() bool {
	var labels labelCounts
	err := json.Unmarshal(v.entry, &labels)
	return err == nil && labels.areOneSided(!endsInMetric(v.path, Precision))
}

func (l labelCounts) areOneSided(needsNegatives bool) bool {
	if l.Classes != nil {
		return !slices.ContainsFunc(l.Classes, func(class labelCounts) bool { return !class.areOneSided(needsNegatives) })
	}
	return l.Positives != nil && *l.Positives == 0 || needsNegatives && l.Prevalence != nil && *l.Prevalence == 1
}
