package detections

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/source"
)

func FuzzCOCO(f *testing.F) {
	f.Add(list(hit("1", "1"), hit("2", "2"), hit("2", "1")), truthText)
	f.Add(hit(`"cat"`, "1.0")+"\n"+hit("7", "2"), strings.Replace(truthText, "false", `1, "ignore": 0`, 1))
	f.Add(`{"categories": [{"id": 5, "name": "cat"}], "annotations": `+list(hit("1", "5"))+"}", truthText)
	huge := strings.NewReplacer("[0, 0, 10, 10]", "[1e308, 0, 1e308, 1e-308]")
	f.Add(huge.Replace(hit("1", "1")), huge.Replace(truthText))
	f.Fuzz(func(t *testing.T, found, truth string) {
		checkReading(t, stream("found", found), stream("truth", truth))
	})
}

func FuzzYOLO(f *testing.F) {
	f.Add("1 0.2 0.2 0.2 0.2 0.95\n0 0.5 0.5 1 1 0.1\n", "1 0.2 0.2 0.2 0.2\r\n0 0.1 0.1 0.3 0.1 0.2 0.3\n", "cat\ndog\n")
	f.Add("7 -1e308 0.2 0 0.2 1\n", "7 0.2 0.2 0.2 0.2 0.2 0.2 2 0 0 0", "")
	found, truth := folder(f), folder(f)
	f.Fuzz(func(t *testing.T, detections, labels, classes string) {
		classesPath := filepath.Join(truth.Name, "classes.txt")
		err := errors.Join(os.WriteFile(filepath.Join(found.Name, "a.txt"), []byte(detections), 0o600),
			os.WriteFile(filepath.Join(truth.Name, "a.txt"), []byte(labels), 0o600),
			os.WriteFile(classesPath, []byte(classes), 0o600))
		if classes == "" {
			err = errors.Join(err, os.Remove(classesPath))
		}
		if err != nil {
			t.Fatal(err)
		}
		checkReading(t, at(found.Name), at(truth.Name))
	})
}

// checkReading expects an error that is written for users, or else numbers and rows that make sense.
func checkReading(t *testing.T, found, truth *source.Source) {
	defer found.Close()
	defer truth.Close()
	ContentOf(t.Context(), found, Options{})
	ContentOf(t.Context(), truth, Options{})
	read, err := Read(t.Context(), found, truth, Options{Unscored: message.UnscoredMiss})
	if err != nil {
		fault, isError := errors.AsType[*message.Error](err)
		_, isQuestion := errors.AsType[*message.Question](err)
		if !isQuestion && (!isError || fault.File == "") {
			t.Fatalf("the error names no file: %v", err)
		}
		return
	}
	for i, value := range read.Overlaps.Summary().Overall {
		if value < 0 || value > 1+1e-9 {
			t.Fatalf("COCO's number %d is %v", i, value)
		}
	}
	d, err := Dataset(t.Context(), read, boxes.DefaultIoU)
	if err != nil {
		t.Fatal(err)
	}
	checkRows(t, d)
}

func checkRows(t *testing.T, d *model.Dataset) {
	names := map[string]bool{}
	for _, class := range d.Classes {
		if names[class.Name] {
			t.Fatalf("two classes are called %q", class.Name)
		}
		names[class.Name] = true
	}
	for row := range d.Rows {
		cells, err := d.Source.Fetch(t.Context(), []int{row})
		score, isPositive := d.ScoreAndLabel(int(d.Boxes.Matching.Row(row).Class), row)
		if err != nil || math.IsInf(score, 0) {
			t.Fatalf("row %d has the score %v, %v", row, score, err)
		}
		if kind := cells[0][kindColumn]; isPositive != (kind == "matched" || kind == "never found") {
			t.Fatalf("row %d is %q, but is positive: %v", row, cells[0], isPositive)
		}
	}
}
