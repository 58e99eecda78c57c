// Package samples holds the tables that are built into the program, and their
// catalogue. The larger synthetic ones come from generate.go.
package samples

import (
	"bytes"
	"embed"
	"slices"

	"scorelens/model/load"
)

//go:generate go run generate.go
//go:generate go run generate_boxes.go

//go:embed data
var files embed.FS

// Sample is one built-in table.
type Sample struct {
	Name     string
	About    string // a description of at most 56 characters
	Credit   string // where the data comes from
	Query    string // the column of queries in a table of search results; otherwise empty
	HasBoxes bool   // it is COCO detections, with labelled objects of their own
	Target   string // the column of classes in a table of features, which is input for fit; otherwise empty
}

const (
	synthetic  = "Synthetic data"
	irisCredit = "Anderson's Iris measurements in Fisher (1936), as scikit-learn ships them"
	dogsCredit = "The example table of the MLABC library's page on accuracy"
)

// All lists the samples in the order that menus show them.
func All() []Sample {
	return []Sample{
		{Name: "fraud", About: "4,000 card payments, 3% of them fraud", Credit: synthetic},
		{Name: "churn", About: "6,000 customers over 60 days, with three faults to find", Credit: synthetic},
		{Name: "four-rows", About: "The smallest example: AP is 5/6, by hand", Credit: synthetic},
		{Name: "twenty", About: "20 emails and a spam filter, few enough to count", Credit: synthetic},
		{Name: "ties", About: "200 rows with six distinct scores: five votes each", Credit: synthetic},
		{Name: "iris", About: "Three kinds of iris, each scored against the rest", Credit: irisCredit},
		{Name: "five-answers", About: "Predictions without scores: 4 of 5 are correct", Credit: synthetic},
		{Name: "never-spam", About: "A filter that is 95% accurate and finds no spam", Credit: synthetic},
		{Name: "two-models", About: "An old and a new model on 1,500 rows, in five regions", Credit: synthetic},
		{Name: "search", About: "Two search engines on 30 queries, with graded results", Credit: synthetic, Query: "query"},
		{Name: "street", About: "A detector's boxes on street scenes, as COCO files", Credit: synthetic, HasBoxes: true},
		{
			Name: "iris-measurements", About: "150 irises, measured: a table to fit a model to",
			Credit: irisCredit, Target: "kind",
		},
		{
			Name: "dogs", About: "16 dogs by weight and height: a table to fit a model to",
			Credit: dogsCredit, Target: "Порода",
		},
	}
}

// Names lists the samples' names.
func Names() []string {
	var names []string
	for _, sample := range All() {
		names = append(names, sample.Name)
	}
	return names
}

// Input is the sample as something to load.
func (s Sample) Input() load.Input {
	input := load.Input{Name: s.Name, Stream: bytes.NewReader(s.Text())}
	input.Options.Query = s.Query
	if s.HasBoxes {
		input.Truth = &load.Input{Name: s.TruthName(), Stream: bytes.NewReader(s.Truth())}
	}
	return input
}

// Find returns the sample with exactly this name.
func Find(name string) (Sample, bool) {
	all := All()
	i := slices.IndexFunc(all, func(s Sample) bool { return s.Name == name })
	if i < 0 {
		return Sample{}, false
	}
	return all[i], true
}

// Text returns a copy of the table as CSV, or of the detections as JSON. The sample must
// come from [All] or [Find].
func (s Sample) Text() []byte {
	if s.HasBoxes {
		return read(s.Name + ".json")
	}
	return read(s.Name + ".csv")
}

// TruthName is what the labelled objects of a sample with boxes are called.
func (s Sample) TruthName() string { return s.Name + "-truth" }

// Truth returns a copy of those objects, as COCO annotations.
func (s Sample) Truth() []byte { return read(s.TruthName() + ".json") }

func read(name string) []byte {
	text, err := files.ReadFile("data/" + name)
	if err != nil {
		panic(err)
	}
	return text
}
