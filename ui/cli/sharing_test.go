package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func shellOutput(t *testing.T, line string) string {
	t.Helper()
	out, err := exec.Command("sh", "-c", line).Output()
	if len(out) == 0 {
		t.Fatalf("%s: %v", line, err)
	}
	return string(out)
}

func TestTheReportsCommandReproducesIt(t *testing.T) {
	for _, args := range []string{
		"--sample churn --group plan --group age:3 --where 'spend>=20' --pick precision=0.7 --cautious --min recall=0.9",
		"--sample fraud --prevalence 1% --threshold 0.3",
		"--sample two-models --fail-if-worse=0.01 --threshold-for score_new=0.25",
		"--sample iris --threshold 0.4 --threshold-for setosa=none",
		"--sample five-answers",
	} {
		markdown := shellOutput(t, "scorelens report --markdown "+args)
		command := regexp.MustCompile("(?m)^scorelens report .*$").FindString(markdown)
		if shellOutput(t, command+" --json") != shellOutput(t, "scorelens report --json "+args) {
			t.Errorf("%s differs from %s", command, args)
		}
	}
}

// jsonCell finds a column's value in an entry of the JSON report, as CSV writes it.
func jsonCell(entry map[string]json.RawMessage, column string) string {
	if object, key, isInner := strings.Cut(column, "."); isInner {
		var inner map[string]json.RawMessage
		_ = json.Unmarshal(entry[object], &inner)
		return jsonCell(inner, key)
	}
	value := entry[column]
	for end, suffix := range []string{"_low", "_high"} {
		var ends []json.RawMessage
		if key, isEnd := strings.CutSuffix(column, suffix); isEnd && json.Unmarshal(entry[key], &ends) == nil && ends != nil {
			value = ends[end]
		}
	}
	if text, err := strconv.Unquote(string(value)); err == nil {
		return text
	}
	return strings.TrimSuffix(string(value), "null")
}

func TestTablesHaveTheValuesOfTheJSON(t *testing.T) {
	for table, args := range map[string]string{
		"groups":  "--sample churn --group region --pick cost=1:5",
		"classes": "--sample iris --pick f1",
		"models":  "--sample iris",
	} {
		var whole, first map[string]json.RawMessage
		var entries []map[string]json.RawMessage
		_ = json.Unmarshal([]byte(shellOutput(t, "scorelens report --json "+args)), &whole)
		_ = json.Unmarshal(whole["models"], &entries)
		if table != "models" {
			first, entries = entries[0], nil
			_ = json.Unmarshal(first[table], &entries)
		}
		text := shellOutput(t, fmt.Sprintf("scorelens export %s %s", table, args))
		lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || len(lines) != 1+len(entries) || len(lines[0]) < 20 {
			t.Fatalf("%s: %v in %s", table, err, text)
		}
		lines[0][0] = "name"
		for i, entry := range entries {
			for column, key := range lines[0] {
				if got, want := lines[1+i][column], jsonCell(entry, key); got != want {
					t.Errorf("%s, line %d: %s is %q, and %q in JSON", table, i+2, key, got, want)
				}
			}
		}
	}
}
