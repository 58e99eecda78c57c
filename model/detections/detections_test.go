package detections

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/table/source"
)

const truthText = `{"images": [{"id": 2, "file_name": "a/0007.jpg"}, {"id": 1, "file_name": "cat.png"}],
"categories": [{"id": 1, "name": "cat"}, {"id": 2, "name": "dog"}], "annotations": [
{"id": 0, "image_id": 1, "category_id": 1, "bbox": [0, 0, 10, 10], "segmentation": [[1, 2]]},
{"id": 1, "image_id": 2, "category_id": 2, "bbox": [0, 0, 10, 10], "area": null, "iscrowd": false}]}`

func hit(image, category string) string {
	return fmt.Sprintf(`{"image_id": %s, "category_id": %s, "bbox": [0, 0, 10, 10], "score": 0.9}`, image, category)
}

func list(items ...string) string { return "[" + strings.Join(items, ",\n") + "]" }

func stream(name, text string) *source.Source {
	return &source.Source{Name: name, Stream: strings.NewReader(text)}
}

func at(path string) *source.Source { return &source.Source{Name: path, Paths: []string{path}} }

// folder takes each file's name and then its text.
func folder(t testing.TB, files ...string) *source.Source {
	path := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(path, file[0]), []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return at(path)
}

// outcome is the error, or else the AP, the classes and the notes.
func outcome(t *testing.T, found, truth *source.Source, options Options) string {
	defer found.Close()
	defer truth.Close()
	read, err := Read(t.Context(), found, truth, options)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("AP %.2f %v %v", read.Overlaps.Summary().Overall[boxes.AP], read.ClassNames, read.Notes)
}

func TestCOCO(t *testing.T) {
	both := list(hit("1", "1"), hit("2", "2"))
	edit := func(old, replacement string) string { return strings.Replace(both, old, replacement, 1) }
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	fmt.Fprint(writer, both)
	writer.Close()
	withParent := strings.Replace(truthText, `[{"id": 1, "name"`, `[{"id": 0, "name": "pets"}, {"id": 1, "name"`, 1)
	crossed := strings.NewReplacer("a/0007", "1", "cat.png", "2.png").Replace(truthText)
	ownIDs := `{"categories": [{"id": 2, "name": "cat"}, {"id": 1, "name": "dog"}], "annotations": ` +
		list(hit("1", "2"), hit("2", "1")) + "}"
	for _, c := range []struct {
		found, truth string
		options      Options
		want         string
	}{
		{found: both, want: "AP 1.00 [cat dog] []"},
		{found: zipped.String(), want: "AP 1.00"},
		{found: source.ByteOrderMark + both, want: "AP 1.00"},
		{found: hit("1.0", "1") + "\n" + hit(`"2"`, "2.0") + "\n", want: "AP 1.00"},
		{found: `{"info": {"a": [1]}, "annotations": ` + edit("{", `{"more": {"score": "x"}, `) + "}", want: "AP 1.00"},
		{found: ownIDs, want: "AP 1.00"},
		{found: list(hit(`"cat"`, "1"), hit("7", "2")), want: "AP 1.00"},
		{found: both, truth: crossed, want: "--id file_name"},
		{found: both, truth: crossed, options: Options{ID: "id"}, want: "AP 1.00"},
		{found: both, truth: crossed, options: Options{ID: "file_name"}, want: "AP 0.00"},
		{found: list(hit("1", "0"), hit("2", "1")), truth: withParent, want: "one too low?"},
		{found: list(hit("1", "0"), hit("2", "1")), want: "give --shift-categories=1"},
		{found: list(hit("1", "0"), hit("2", "1")), options: Options{ShiftCategories: "1"}, want: "AP 1.00"},
		{found: list(hit("1", "1")), want: "--unscored skip"},
		{found: list(hit("1", "1")), options: Options{Unscored: "miss"}, want: "AP 0.50 [cat dog] [{one-sided No"},
		{found: list(hit("2", "2")), options: Options{Unscored: "skip"}, want: "AP 1.00 [cat dog] [{one-sided Left"},
		{found: list(hit("1", "1"), hit("9", "1")), want: `found, line 2: detection 2 is on image "9"`},
		{found: list(hit("9", "1")), want: "none of its images"},
		{found: list(hit("1", "8")), want: `category "8"`},
		{found: edit("10,", "-3,"), want: "line 1: detection 1 has a negative width, -3"},
		{found: edit("0.9", "NaN"), want: `"NaN" in its score`},
		{found: edit("10, ", ""), want: "has 3 numbers"},
		{found: edit(`, "score": 0.9`, ""), want: `detection 1 has no "score"`},
		{found: edit("bbox", "keypoints"), want: "only boxes are scored"},
		{found: both[:len(both)-20], want: "found, line 2"},
		{found: "[]", want: "no detections"},
		{found: truthText, truth: both, want: "other order: truth --truth found"},
		{found: both, truth: both, want: `no list of "images"`},
		{found: both, options: Options{Score: "2"}, want: "does not apply"},
	} {
		if c.truth == "" {
			c.truth = truthText
		}
		if got := outcome(t, stream("found", c.found), stream("truth", c.truth), c.options); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %q, want %q", c.found, got, c.want)
		}
	}
}

func TestTextThatIsCutAnywhereIsAnError(t *testing.T) {
	for end := 1; end < len(truthText); end += 3 {
		got := outcome(t, stream("found", hit("1", "1")), stream("truth", truthText[:end]), Options{Unscored: "miss"})
		if !strings.HasPrefix(got, "truth, line ") {
			t.Errorf("cut at %d: %s", end, got)
		}
	}
}

func TestYOLO(t *testing.T) {
	const label, found = "1 0.2 0.2 0.2 0.2", "1 0.2 0.2 0.2 0.2 0.95"
	for _, c := range []struct {
		found, label, classes string
		options               Options
		want                  string
	}{
		{found: found, label: label, want: "AP 1.00 [1] []"},
		{found: "\r\n" + found + "\r\n", label: label, classes: "cat\r\nbig dog\r\n", want: "AP 1.00 [cat big dog]"},
		{found: found, label: label, classes: "cat", want: "has only 1 name"},
		{found: found, label: "1 0.1 0.1 0.3 0.1 0.2 0.3", want: "AP 1.00"},
		{found: found, label: label + " 0.2 0.2 2 0 0 0", want: "AP 1.00"},
		{found: "1 0.95 0.2 0.2 0.2 0.2", label: label, want: "--score 2"},
		{found: "1 0.95 0.2 0.2 0.2 0.2", label: label, options: Options{Score: "2"}, want: "AP 1.00"},
		{found: "1 120 80 30 30 0.9", label: label, want: "looks like pixels"},
		{found: label, label: label, want: "no confidence"},
		{found: found, label: found, want: "sixth value"},
		{found: label, label: found, want: "other order"},
		{found: found + "\n1 0.2 0.2\n", label: label, want: "a.txt, line 2: the line has 3 values"},
		{found: found, label: "1 0.2 0.2 -0.2 0.2", want: "negative width"},
		{found: found, label: "1 0.2 nan 0.2 0.2", want: "not a finite number"},
		{found: found, label: "cat 0.2 0.2 0.2 0.2", want: `the class is "cat"`},
	} {
		labels := []string{"a.txt", c.label}
		if c.classes != "" {
			labels = append(labels, "classes.txt", c.classes)
		}
		if got := outcome(t, folder(t, "a.txt", c.found), folder(t, labels...), c.options); !strings.Contains(got, c.want) {
			t.Errorf("%+v gave %q", c, got)
		}
	}
	for want, files := range map[string][]string{
		"none of its images":                        {"b.txt", found},
		"AP 0.50 [1] [{one-sided No label file for": {"0.txt", found, "a.txt", found, "z.txt", ""},
	} {
		if got := outcome(t, folder(t, files...), folder(t, "a.txt", label), Options{}); !strings.Contains(got, want) {
			t.Errorf("%v gave %q, want %q", files, got, want)
		}
	}
}

func TestContentOf(t *testing.T) {
	manyImages := `{"images": [` + strings.Repeat(`{"id": 1, "file_name": "a.jpg"},`, 5000)
	for from, want := range map[*source.Source]Content{
		stream("list", list(hit("1", "1"))):                               Detected,
		stream("lines", hit("1", "1")+"\n"):                               Detected,
		stream("truth", truthText):                                        Annotations,
		stream("long truth", manyImages):                                  Annotations,
		stream("CSV", "image_id,category_id,bbox,score\n"):                Other,
		stream("rows", `[{"image_id": 1, "label": 1, "score": 0.5}]`):     Other,
		stream("images", `{"images": [{"id": 1, "file_name": "a.jpg"}]}`): Other,
		folder(t, "a.txt", "", "b.txt", "0 0.5 0.5 0.1 0.1 0.9\n"):        Detected,
		folder(t, "a.txt", "0 0.5 0.5 0.1 0.1\n"):                         Annotations,
		folder(t, "a.txt", "1 0.5\n", "b.csv", "label,score\n"):           Other,
	} {
		if got := ContentOf(t.Context(), from, Options{}); got != want {
			t.Errorf("%s has content %d, want %d", from.Name, got, want)
		}
		from.Close()
	}
}

func TestDatasetOfTheSample(t *testing.T) {
	const sample = "../../samples/data/street"
	read, err := Read(t.Context(), at(sample+".json"), at(sample+"-truth.json"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	d, err := Dataset(t.Context(), read, boxes.DefaultIoU)
	if err != nil {
		t.Fatal(err)
	}
	columns, err := d.Source.Read(t.Context(), []model.ColumnRequest{
		{Column: kindColumn, Kind: model.Categories}, {Column: scoreColumn, Kind: model.Numbers},
	})
	if err != nil || len(columns[0].Values) != 6 {
		t.Fatal("the sample should have every kind of row:", columns, err)
	}
	for row := range d.Rows {
		box := d.Boxes.Matching.Row(row)
		score, isPositive := d.ScoreAndLabel(int(box.Class), row)
		kind := columns[0].Values[columns[0].Codes.At(row)]
		if isPositive != (kind == "matched" || kind == "never found") || d.Clusters.Of[row] != box.Image ||
			fmt.Sprint(score) != fmt.Sprint(columns[1].Numbers[row]) {
			t.Fatalf("row %d is %s with score %v, but its box is %+v", row, kind, score, box)
		}
	}
	cells, err := d.Source.Fetch(t.Context(), []int{d.Rows - 1, 0})
	if err != nil || cells[0][scoreColumn] != "" || cells[1][imageColumn] != "street-01.jpg" || d.Line(0) != 2 {
		t.Errorf("fetched %q on line %d, with error %v", cells, d.Line(0), err)
	}
	var scanned atomic.Int64
	err = d.Source.Scan(t.Context(), func(_, _ int, cells [][]byte) error {
		scanned.Add(int64(len(cells)))
		return nil
	})
	if err != nil || int(scanned.Load()) != d.Rows*len(boxColumns) {
		t.Errorf("scanned %d cells, with error %v", scanned.Load(), err)
	}
	if spread := read.DifferenceSpread(read); spread.StandardError != 0 {
		t.Errorf("a detector differs from itself by %+v", spread)
	}
}

// BenchmarkCOCO goes from synthetic files of 200,000 detections to the numbers and a dataset.
func BenchmarkCOCO(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	var images, categories, objects, found []string
	box := func(image, class int, x, y, side float64) string {
		return fmt.Sprintf(`{"image_id": %d, "category_id": %d, "bbox": [%.2f, %.2f, %.2f, %.2f]`,
			image, class, x, y, side, side)
	}
	for class := range 80 {
		categories = append(categories, fmt.Sprintf(`{"id": %d}`, class))
	}
	for image := range 5000 {
		images = append(images, fmt.Sprintf(`{"id": %d}`, image))
		for range 8 {
			class, x, y, side := random.IntN(80), 400*random.Float64(), 400*random.Float64(), 12+100*random.Float64()
			objects = append(objects, box(image, class, x, y, side)+"}")
			for miss := range 5 {
				near := box(image, class, x+float64(miss)*side*random.NormFloat64()/5, y+side*random.NormFloat64()/10, side)
				found = append(found, fmt.Sprintf(`%s, "score": %.5f}`, near, random.Float64()))
			}
		}
	}
	truth := fmt.Sprintf(`{"images": %s, "categories": %s, "annotations": %s}`,
		list(images...), list(categories...), list(objects...))
	path := folder(b, "found", list(found...), "truth", truth).Name
	for b.Loop() {
		read, err := Read(b.Context(), at(path+"/found"), at(path+"/truth"), Options{})
		if err != nil {
			b.Fatal(err)
		}
		read.Overlaps.Summary()
		if _, err := Dataset(b.Context(), read, boxes.DefaultIoU); err != nil {
			b.Fatal(err)
		}
	}
}
