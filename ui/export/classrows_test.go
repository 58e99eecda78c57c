package export

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model/load"
	"scorelens/model/session"
)

func TestManyClassesGiveTheRowsOfOneClassAtATime(t *testing.T) {
	const classes = maxClassesReadApart + 3
	random := rand.New(rand.NewPCG(1, 2))
	predicted, scored := "label,pred\n", "label"
	for class := range classes {
		scored += fmt.Sprintf(",p_c%d", class)
	}
	for row := range 200 {
		predicted += fmt.Sprintf("c%d,c%d\n", row%classes, (row+random.IntN(3))%classes)
		scored += fmt.Sprintf("\nc%d", row%classes)
		for range classes {
			scored += fmt.Sprintf(",0.%d", random.IntN(10))
		}
	}
	falseAlarms := metrics.FP
	for _, text := range []string{predicted, scored + "\n"} {
		e := evaluate(t, text)
		var series []session.Series
		for class := range classes {
			view := session.NewView(e, session.Focus{Class: class, Group: session.AllRows})
			series = append(series, session.Series{View: view, UsesPredictions: true})
		}
		for _, only := range []*metrics.Outcome{nil, &falseAlarms} {
			x := Export{Series: series, Only: only}
			var got, want strings.Builder
			if err := x.WriteRowsOf(t.Context(), &got, e); err != nil {
				t.Fatal(err)
			}
			if err := x.writeRowsOfSeries(t.Context(), &want, slices.Values(series), true); err != nil {
				t.Fatal(err)
			}
			if got.String() != want.String() || strings.Count(got.String(), "\n") < 100 {
				t.Errorf("got\n%.600s\nwant\n%.600s", got.String(), want.String())
			}
		}
	}
}

func TestADetectorOfManyClassesGivesTheRowsOfOneClassAtATime(t *testing.T) {
	const classes = maxClassesReadApart + 3
	var categories, objects, detections []string
	for class := range classes {
		categories = append(categories, fmt.Sprintf(`{"id":%d,"name":"c%[1]d"}`, class))
	}
	for i := range 5 * classes {
		const box = `"image_id":1,"category_id":%d,"bbox":[%d,0,10,10]`
		objects = append(objects, fmt.Sprintf(`{`+box+`,"id":%d}`, i%classes, 20*i, i))
		detections = append(detections, fmt.Sprintf(`{`+box+`,"score":0.%d}`, i%classes, 20*i+i%4*2, i%7+2))
	}
	truth := filepath.Join(t.TempDir(), "truth.json")
	annotations := fmt.Sprintf(`{"images":[{"id":1}],"categories":[%s],"annotations":[%s]}`,
		strings.Join(categories, ","), strings.Join(objects, ","))
	if err := os.WriteFile(truth, []byte(annotations), 0o600); err != nil {
		t.Fatal(err)
	}
	e := evaluateWith(t, "["+strings.Join(detections, ",")+"]", load.Options{Truth: truth})
	var series []session.Series
	for class, result := range e.Models[0].Classes {
		view := session.NewView(e, session.Focus{Class: class, Group: session.AllRows})
		series = append(series, session.Series{View: view, Threshold: result.InitialThreshold})
	}
	for _, only := range []*metrics.Outcome{nil, new(metrics.FN), new(metrics.FP)} {
		x := Export{Series: series, Only: only}
		var got, want strings.Builder
		if err := cmp.Or(
			x.WriteRowsOf(t.Context(), &got, e), x.writeRowsOfSeries(t.Context(), &want, slices.Values(series), true),
		); err != nil {
			t.Fatal(err)
		}
		if got.String() != want.String() || strings.Count(got.String(), "\n") < classes {
			t.Errorf("got\n%s\nwant\n%s", got.String(), want.String())
		}
	}
}
