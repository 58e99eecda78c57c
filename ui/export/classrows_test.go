package export

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"scorelens/metrics"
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
