package samples

import (
	"bytes"
	"encoding/csv"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEverySampleIsAWellFormedTable(t *testing.T) {
	rows := map[string]int{
		"fraud": 4000, "churn": 6000, "four-rows": 4, "twenty": 20, "ties": 200, "iris": 45, "five-answers": 5,
		"never-spam": 100, "two-models": 1500, "iris-measurements": 150, "dogs": 16, "search": 902,
	}
	for _, sample := range All() {
		if sample.HasBoxes {
			continue
		}
		records, err := csv.NewReader(bytes.NewReader(sample.Text())).ReadAll()
		if err != nil {
			t.Fatalf("%s: %v", sample.Name, err)
		}
		if got := len(records) - 1; got != rows[sample.Name] {
			t.Errorf("%s has %d rows, want %d", sample.Name, got, rows[sample.Name])
		}
		if sample.Target != "" && !slices.Contains(records[0], sample.Target) {
			t.Errorf("%s has no column %q", sample.Name, sample.Target)
		}
		if n := utf8.RuneCountInString(sample.About); n == 0 || n > 56 || sample.Credit == "" {
			t.Errorf("%s: about has %d characters, credit is %q", sample.Name, n, sample.Credit)
		}
	}
}

func TestEveryFileCanBeFound(t *testing.T) {
	entries, err := files.ReadDir("data")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		name := strings.TrimSuffix(strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())), "-truth")
		if _, found := Find(name); !found {
			t.Errorf("%s is not in the catalogue", entry.Name())
		}
	}
	if _, found := Find("fraud.csv"); found {
		t.Error("a file's name found a sample")
	}
}
