package plotfile

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"testing"

	typeface "github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"
	"gonum.org/v1/plot/vg"

	"scorelens/model/plot"
)

func TestAnOutlineIsInEmsAndHasOnlyCubicCurves(t *testing.T) {
	face, err := typeface.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	var top vg.Length
	curves := 0
	for _, part := range outlineOf(face, 'O') {
		top = max(top, part.Pos.Y)
		if part.Type == vg.CurveComp && len(part.Control) == 2 {
			curves++
		} else if part.Type == vg.CurveComp {
			t.Errorf("a curve has the controls %v", part.Control)
		}
	}
	if curves == 0 || math.Abs(float64(top)-0.74) > 0.05 {
		t.Errorf("an O has %d curves and is %v ems high", curves, top)
	}
	if outlineOf(face, '猫') != nil || outlineOf(nil, 'O') != nil {
		t.Error("a character without a glyph has an outline")
	}
}

func TestCharactersThatOurFontLacksAreDrawnFromOutlines(t *testing.T) {
	squares := func(rune) vg.Path { return vg.Rectangle{Max: vg.Point{X: 1, Y: 1}}.Path() }
	style := newTextStyles(false, squares).name
	if got := style.fit("猫 cat", 100); got != "猫 cat" {
		t.Errorf("the name became %q", got)
	}
	style.Color = color.NRGBA{R: 0xFF, A: 0xFF}
	canvas := newPNGCanvas(vg.Point{X: 72, Y: 72}).(pngCanvas)
	style.Handler.Draw(canvas, "猫犬", style.Style, vg.Point{X: 10, Y: 10})
	want := 2 * style.Font.Size.Dots(dotsPerInch)
	if got := boundsOf(canvas.Image(), color.NRGBA{R: 0xFF, A: 0xFF}).Dx(); math.Abs(float64(got)-want) > 2 {
		t.Errorf("two characters are %d pixels wide, want %v", got, want)
	}
}

func TestOutcomesAndStripsAreLabelled(t *testing.T) {
	names := []string{"yes", "no"}
	matrix := plot.Matrix{Actual: names, Predicted: names, Cells: [][]float64{{6, 2}, {4, 8}}, IsOfOutcomes: true}
	texts := textsOf(t, render(t, plot.Plot{Matrix: &matrix}, "svg"))
	for name, count := range map[string]string{"TP": "6", "FN": "2", "FP": "4", "TN": "8"} {
		if at := slices.Index(texts, name); at < 0 || texts[at+1] != count {
			t.Errorf("%s is not followed by %s among %q", name, count, texts)
		}
	}
	chart := unitPlot("", "", "", nil)
	chart.Caption = "the sum"
	chart.Strips = []plot.StripGroup{{Strips: []plot.Strip{{To: 0.5, Height: 0.75, Precision: "3/4", Area: "+0.375"}}}}
	texts = textsOf(t, render(t, chart, "svg"))
	for _, want := range []string{"3/4", "+0.375", "the sum"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the strips lack %q among %q", want, texts)
		}
	}
}
