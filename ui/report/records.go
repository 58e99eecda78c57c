package report

import (
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/eval"
)

// Field is one value of a JSON entry. The key of a value in an inner object is its
// path, with dots. An interval is two fields, whose keys end in _low and _high.
type Field struct {
	Key    string
	Text   string
	Number float64 // NaN for a text, and for null
}

// Record is an entry of the JSON report, flattened and without its lists. It is made by the
// code that writes the JSON, so the two cannot differ.
type Record []Field

// ResultRecord is the entry of a model or a group.
func ResultRecord(result *eval.Result) Record {
	r := &recorder{records: []Record{nil}}
	writeResult(&jsonWriter{recorder: r}, result)
	return r.records[0]
}

// ClassRecords are the entries of a model's classes.
func ClassRecords(result *eval.Result) []Record {
	r := &recorder{list: "classes"}
	writeResult(&jsonWriter{recorder: r}, result)
	return r.records
}

// ComparisonRecords are the entries of the comparisons, in their order.
func ComparisonRecords(e *eval.Evaluation) []Record {
	r := &recorder{list: "comparisons"}
	writeComparisons(&jsonWriter{recorder: r}, e)
	return r.records
}

// recorder takes what a [jsonWriter] is given, in place of its text.
type recorder struct {
	list    string   // the list whose entries are wanted; empty for the outermost entry itself
	path    []string // the keys of what is open; an entry of a list has an empty one
	records []Record
}

func (r *recorder) open(key string) {
	r.path = append(r.path, key)
	if r.list != "" && slices.Equal(r.path, []string{r.list, ""}) {
		r.records = append(r.records, nil)
	}
}

func (r *recorder) close() { r.path = r.path[:len(r.path)-1] }

func (r *recorder) add(field Field) {
	path := r.path
	if r.list != "" {
		if len(path) < 2 || path[0] != r.list {
			return
		}
		path = path[2:]
	}
	if field.Key == "" || slices.Contains(path, "") { // it is in a list
		return
	}
	if len(path) > 0 {
		field.Key = strings.Join(path, ".") + "." + field.Key
	}
	last := &r.records[len(r.records)-1]
	*last = append(*last, field)
}

func (r *recorder) addInterval(key string, interval metrics.Interval) {
	if !interval.IsDefined() {
		interval = metrics.NoInterval()
	}
	r.add(Field{Key: key + "_low", Number: interval.Low})
	r.add(Field{Key: key + "_high", Number: interval.High})
}
