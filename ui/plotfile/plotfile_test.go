package plotfile

import (
	"bytes"
	"compress/zlib"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"scorelens/metrics"
	"scorelens/model/plot"
)

func render(t testing.TB, p plot.Plot, format string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, p, format, noOutlines); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decodePNG(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// textsOf lists an SVG's texts, and fails unless it is well-formed XML.
func textsOf(t *testing.T, file []byte) (texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(file))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			texts = append(texts, string(bytes.TrimSpace(text)))
		}
	}
}

// pageOf returns the drawing commands of a PDF's page.
func pageOf(t *testing.T, file []byte) []byte {
	t.Helper()
	_, stream, _ := bytes.Cut(file, []byte("stream\n"))
	reader, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	commands, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return commands
}

func TestExamplesAreWellFormedAndStayOnThePage(t *testing.T) {
	for name, example := range examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			svg := render(t, example, "svg")
			if len(textsOf(t, svg)) < 5 {
				t.Error("the SVG has hardly any text")
			}
			for _, drawing := range [][]byte{svg, pageOf(t, render(t, example, "pdf"))} {
				if bytes.Contains(drawing, []byte("NaN")) || bytes.Contains(drawing, []byte("Inf")) {
					t.Error("a coordinate is not finite")
				}
			}
			// PNG is slow, so only the examples with the longest texts are checked.
			if name == "awkward" || name == "dozen" || name == "confusion-10" {
				checkBlankBorder(t, decodePNG(t, render(t, example, "png")))
			}
		})
	}
}

func TestSaveExamples(t *testing.T) {
	if *keep == "" {
		t.Skip("pass -keep DIR to save the example plots")
	}
	for name, example := range examples() {
		for format := range canvasMakers {
			if err := os.WriteFile(filepath.Join(*keep, name+"."+format), render(t, example, format), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func checkBlankBorder(t *testing.T, img image.Image) {
	t.Helper()
	const inset = 30
	size := img.Bounds().Size()
	for i := range max(size.X, size.Y) {
		for _, p := range []image.Point{{i, inset}, {i, size.Y - inset}, {inset, i}, {size.X - inset, i}} {
			if p.In(img.Bounds()) && color.GrayModel.Convert(img.At(p.X, p.Y)) != (color.Gray{Y: 0xFF}) {
				t.Fatalf("something is drawn in the margin at %v", p)
			}
		}
	}
}

// boundsOf returns the bounding box of the pixels of exactly one colour.
func boundsOf(img image.Image, colour color.Color) (area image.Rectangle) {
	wanted := color.RGBAModel.Convert(colour).(color.RGBA)
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if img.(*image.RGBA).RGBAAt(x, y) == wanted {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestAMarkerIsDrawnAtItsValue(t *testing.T) {
	file := render(t, plot.Plot{
		X: plot.Axis{Min: -2, Max: 2}, Y: plot.Axis{Min: 10, Max: 20},
		Lines:   []plot.Line{{Colour: plot.ColourOf(metrics.TP), Points: pairs(-2, 10, 2, 10, 2, 20, -2, 20, -2, 10)}},
		Markers: []plot.Marker{{Colour: plot.ColourOf(metrics.FP), At: plot.Point{X: -1, Y: 18}}},
	}, "png")
	img := decodePNG(t, file)
	frame := boundsOf(img, colourOf(plot.ColourOf(metrics.TP)))
	dot := boundsOf(img, colourOf(plot.ColourOf(metrics.FP)))
	centre := dot.Min.Add(dot.Max).Div(2).Sub(frame.Min)
	x := float64(centre.X) / float64(frame.Dx())
	y := 1 - float64(centre.Y)/float64(frame.Dy())
	if !(math.Abs(x-0.25) < 0.005 && math.Abs(y-0.8) < 0.005) {
		t.Errorf("the marker is at %.3f, %.3f of the frame, want 0.25, 0.8", x, y)
	}
	if !bytes.Contains(file, []byte("pHYs\x00\x00\x2e\x23")) { // 11,811 dots a metre
		t.Error("the PNG does not say that it has 300 dots an inch")
	}
}

func TestAMarkerOutsideTheAxesIsNotDrawn(t *testing.T) {
	for _, isVerticalLine := range []bool{false, true} {
		marker := plot.Marker{At: plot.Point{X: 1.5, Y: 0.5}, IsVerticalLine: isVerticalLine}
		if !bytes.Equal(render(t, unitPlot("", "", "", nil, marker), "svg"), render(t, unitPlot("", "", "", nil), "svg")) {
			t.Errorf("%+v was drawn", marker)
		}
	}
}

func TestTheLegendCoversNoCurve(t *testing.T) {
	img := decodePNG(t, render(t, unitPlot("", "", "", []plot.Line{
		{Points: pairs(0, 0, 1, 1)},
		{Name: "only in the legend", Colour: 1},
	}), "png"))
	curve := boundsOf(img, seriesColours[0])
	thumbnail := boundsOf(img, seriesColours[1])
	if curve.Empty() || thumbnail.Min.Y <= curve.Max.Y {
		t.Errorf("the legend at %v is not below the curve at %v", thumbnail, curve)
	}
}

func TestAMatrixHasActualClassesDownAndPredictedAcross(t *testing.T) {
	names := []string{"a", "b"}
	matrix := &plot.Matrix{Actual: names, Predicted: names, Cells: [][]float64{{0, 4}, {3, 1}}}
	img := decodePNG(t, render(t, plot.Plot{Matrix: matrix}, "png"))
	// The colour bar has every shade, so it is cropped off.
	cells := img.(*image.RGBA).SubImage(image.Rect(0, 0, img.Bounds().Dx()*3/4, img.Bounds().Dy()))
	topRight := boundsOf(cells, heat(1))
	topLeft := boundsOf(cells, heat(0)).Min
	if topRight.Empty() || topRight.Min.X < topLeft.X+100 || topRight.Min.Y > topLeft.Y+10 {
		t.Errorf("actual a, predicted b is at %v in a matrix that starts at %v", topRight, topLeft)
	}
}

func TestUsersTextStaysPlainText(t *testing.T) {
	example := examples()["awkward"]
	if texts := textsOf(t, render(t, example, "svg")); texts[0] != "Порода $x^2$ <b> & (a\\b) [31m \uFFFD 猫🙂" {
		t.Errorf("the SVG's title is %q", texts[0])
	}
	page := pageOf(t, render(t, example, "pdf"))
	for _, text := range []string{"Порода $x^2$ <b> &", "<U+732B>"} {
		var encoded []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = append(encoded, byte(unit>>8), byte(unit))
		}
		if !bytes.Contains(page, encoded) {
			t.Errorf("the PDF lacks %q", text)
		}
	}
}

func TestTheTextsThatAPlotShows(t *testing.T) {
	all := examples()
	for name, wanted := range map[string][]string{
		"pr":           {"Recall", "0.0", "0.2", "1.0", "AP 0.703", "threshold 0.42"},
		"scores":       {"−8", "12,000"},
		"crowd":        {"and 8 more"},
		"confusion":    {"3,868,000,123", "67", "54.8%", "0", "not flagged", "actual", "predicted"},
		"confusion-10": {"2.26B"},
		"confusion-30": {"class 29"},
	} {
		texts := textsOf(t, render(t, all[name], "svg"))
		for _, text := range wanted {
			if !slices.Contains(texts, text) {
				t.Errorf("%s lacks %q among %q", name, text, texts)
			}
		}
	}
	isElidedWithItsMetric := func(text string) bool {
		return strings.Contains(text, "…") && strings.HasSuffix(text, "fold 12 (AP 0.581)")
	}
	if texts := textsOf(t, render(t, all["dozen"], "svg")); !slices.ContainsFunc(texts, isElidedWithItsMetric) {
		t.Errorf("a long name lost its end: %q", texts)
	}
}

func TestSharesNeverRoundToNoneOrAll(t *testing.T) {
	for share, want := range map[float64]string{1e-9: "<0.1%", 0.001: "0.1%", 0.5: "50.0%", 0.9996: ">99.9%", 1: "100%"} {
		if got := formatShare(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

func TestSVGLeavesRoomForTheViewersFonts(t *testing.T) {
	style := newTextStyles(true, noOutlines).name
	if got, want := style.Width("猫犬"), 2*style.Font.Size; math.Abs(float64(got-want)) > 1e-9 {
		t.Errorf("two Chinese characters are %v points wide, want %v", got, want)
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]string{
		"a.png": "png", "out/A.SVG": "svg", "a.b.pdf": "pdf", "a.jpg": "", "png": "", "a.png/b": "",
	} {
		if got, err := FormatOf(path); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailures(t *testing.T) {
	empty := unitPlot("", "", "", nil)
	for _, format := range []string{"png", "svg", "pdf"} {
		if err := Write(fullDisk{}, empty, format); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s on a full disk: got %v", format, err)
		}
	}
	for name, err := range map[string]error{
		"another format":  Write(io.Discard, empty, "gif"),
		"an empty axis":   Write(io.Discard, plot.Plot{}, "svg"),
		"an empty matrix": Write(io.Discard, plot.Plot{Matrix: &plot.Matrix{}}, "svg"),
	} {
		if err == nil {
			t.Errorf("%s was drawn", name)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	example := examples()["threshold"]
	for _, format := range []string{"png", "svg", "pdf"} {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				render(b, example, format)
			}
		})
	}
}
