package load

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"scorelens/model"
)

// frame is the rows of a data frame that has been saved with its index.
type frame []struct{ index, label int }

// randomFolds divides some rows at random into stratified folds, each in the rows' order.
func randomFolds(labels []int, count int, seed uint64) []frame {
	folds := make([]frame, count)
	foldOf := make([]int, len(labels))
	seen := map[int]int{}
	for _, row := range rand.New(rand.NewPCG(seed, 0)).Perm(len(labels)) {
		foldOf[row] = seen[labels[row]] % count
		seen[labels[row]]++
	}
	for row, fold := range foldOf {
		folds[fold] = append(folds[fold], frame{{row, labels[row]}}...)
	}
	return folds
}

// renumbered is the frame after reset_index(drop=True).
func (f frame) renumbered() frame {
	f = slices.Clone(f)
	for row := range f {
		f[row].index = row
	}
	return f
}

func (f frame) csv(indexName string) string {
	var text strings.Builder
	text.WriteString(indexName + ",label,score")
	for row, cells := range f {
		fmt.Fprintf(&text, ";%d,%d,%s", cells.index, cells.label, scoreOf(row))
	}
	return text.String()
}

func sortedLabels(rows int) []int {
	return slices.Concat(slices.Repeat([]int{0}, rows/2), slices.Repeat([]int{1}, rows/2))
}

func mixedLabels(rows int) []int {
	labels := sortedLabels(rows)
	rand.New(rand.NewPCG(1, 2)).Shuffle(rows, func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
	return labels
}

func mustLoad(t *testing.T, loader *Loader, options Options) *model.Study {
	t.Helper()
	study, err := loader.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestASavedIndexIsTheClusterIfItRepeatsTheSameRows(t *testing.T) {
	for _, labels := range [][]int{mixedLabels(60), sortedLabels(60), mixedLabels(90_000), sortedLabels(90_000)} {
		folds := randomFolds(labels, 3, 1)
		once := slices.Concat(folds...)
		twice := slices.Concat(once, slices.Concat(randomFolds(labels, 3, 2)...))
		restarting := slices.Concat(folds[0].renumbered(), folds[1].renumbered(), folds[2].renumbered())
		for name, test := range map[string]struct {
			text     string
			clusters int
		}{
			"repeated":             {twice.csv(""), len(labels)},
			"repeated and named":   {twice.csv("index"), len(labels)},
			"repeated and counted": {slices.Concat(once.renumbered(), once.renumbered()).csv(""), len(labels)},
			"no index":             {twice.csv("age"), 0},
			"scored once":          {once.csv(""), 0},
			"restarting":           {restarting.csv(""), 0},
		} {
			clusters := 0
			if found := mustLoad(t, one(t, test.text), Options{}).Models[0].Clusters; found != nil {
				clusters = found.Count
			}
			if clusters != test.clusters {
				t.Errorf("%s, %d rows: got %d clusters, want %d", name, len(labels), clusters, test.clusters)
			}
		}
	}
}

func TestAnIndexThatRestartsIsNotReadInFull(t *testing.T) {
	folds := randomFolds(mixedLabels(20_000), 2, 1)
	loader := one(t, slices.Concat(folds[0].renumbered(), folds[1].renumbered()).csv(""))
	importers, err := loader.openImporters(t.Context(), Options{}, &State{})
	if err != nil {
		t.Fatal(err)
	}
	table := tablesAmong(importers)[0]
	if err := table.read(t.Context(), table); err != nil {
		t.Fatal(err)
	}
	for request := range table.scores.columns {
		if request.Column == 0 {
			t.Errorf("the index was read as %v", request.Kind)
		}
	}
}

func TestDifferentFoldsDoNotPair(t *testing.T) {
	sorted := randomFolds(sortedLabels(200), 2, 1)
	a, b := sorted[0], sorted[1]
	mixed := randomFolds(mixedLabels(200), 2, 1)[0].renumbered().csv("")
	reset := a.renumbered().csv("")
	for name, test := range map[string]struct {
		inputs   files
		options  Options
		isPaired bool
	}{
		"other indexes":      {inputs: files{"a.csv": a.csv(""), "b.csv": b.csv("")}},
		"other named ones":   {inputs: files{"a.csv": a.csv("index"), "b.csv": b.csv("Unnamed: 0")}},
		"named as folds":     {inputs: files{"fold0.csv": reset, "fold1.csv": reset}},
		"in folders":         {inputs: files{"fold=0/a.csv": reset, "fold=1/a.csv": reset}},
		"one fold":           {inputs: files{"a_fold0.csv": reset, "b_fold0.csv": reset}, isPaired: true},
		"one test set":       {inputs: files{"fold0.csv": mixed, "fold1.csv": mixed}, isPaired: true},
		"the same index":     {inputs: files{"fold0.csv": a.csv(""), "fold1.csv": a.csv("")}, isPaired: true},
		"one index is reset": {inputs: files{"a.csv": a.csv(""), "b.csv": reset}, isPaired: true},
		"reset and filtered": {files{"a.csv": a.csv(""), "b.csv": reset}, Options{Where: []string{"score>0.2"}}, true},
		"order is given":     {files{"fold0.csv": a.csv(""), "fold1.csv": b.csv("")}, Options{ID: None}, true},
	} {
		if got := mustLoad(t, test.inputs.open(t, "."), test.options).Models[1].IsPaired; got != test.isPaired {
			t.Errorf("%s: paired is %t", name, got)
		}
	}
	study := mustLoad(t, files{"fold0.csv": a.csv(""), "fold1.csv": b.csv("")}.open(t, "."), Options{})
	expectWords(t, study.Notes[0].Message, "unnamed#1", "one file with a fold column")
}

func TestAnotherFoldProvesTheTruthOfAPerfectOne(t *testing.T) {
	const header = "label,score"
	perfect := header + strings.Repeat(";1,0.9;0,0.1;0,0.2", 20)
	flawed := perfect + ";1,0.15"
	for _, inputs := range []files{{"a.csv": perfect, "b.csv": flawed}, {"a.csv": flawed, "b.csv": perfect}} {
		if study := mustLoad(t, inputs.open(t, "."), Options{}); len(study.Models) != 2 {
			t.Errorf("got %s", describeModels(study))
		}
	}
	for _, other := range []string{
		perfect,
		header + ";1,0.9;0,0.1;0,0.2",            // too few rows to be suspected
		header + ";1,0.9;1,0.8;1,0.7",            // one class
		strings.Replace(flawed, "label", "y", 1), // another column
	} {
		_ = expectRefusal(t, files{"a.csv": perfect, "b.csv": other}.open(t, "."), Options{}, "may not be the truth")
	}
}
