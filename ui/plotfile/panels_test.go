package plotfile

import (
	"slices"
	"strings"
	"testing"

	"scorelens/model/plot"
)

func TestPanelsRunDownwardsAndShareALegend(t *testing.T) {
	p := unitPlot("", "", "", nil)
	for i, name := range []string{"cat", "dog"} {
		p.Panels = append(p.Panels, plot.Panel{Name: name, Lines: []plot.Line{
			{Name: "positives", Colour: 3}, {Colour: plot.Colour(i), Points: pairs(0, 0, 1, 1)},
		}})
	}
	img := decodePNG(t, render(t, p, "png"))
	if first, second := boundsOf(img, seriesColours[0]), boundsOf(img, seriesColours[1]); first.Empty() ||
		first.Max.Y >= second.Min.Y {
		t.Errorf("the first panel at %v is not above the second at %v", first, second)
	}
	texts := textsOf(t, render(t, p, "svg"))
	if got := texts[len(texts)-3:]; !slices.Equal(got, []string{"cat", "dog", "positives"}) {
		t.Errorf("the last texts are %q", got)
	}
}

func TestManyPanelsFormAGrid(t *testing.T) {
	p := unitPlot("", "", "", nil)
	p.Panels = make([]plot.Panel, 12)
	for i := range 2 {
		p.Panels[i].Lines = []plot.Line{{Colour: plot.Colour(i), Points: pairs(0, 0, 1, 1)}}
	}
	img := decodePNG(t, render(t, p, "png"))
	first, second := boundsOf(img, seriesColours[0]), boundsOf(img, seriesColours[1])
	if first.Empty() || first.Max.X >= second.Min.X || first.Max.Y <= second.Min.Y {
		t.Errorf("the second panel at %v is not beside the first at %v", second, first)
	}
}

func TestGuidesComeLastInTheLegend(t *testing.T) {
	p := unitPlot("", "", "", []plot.Line{{Name: "chance", Style: plot.Guide}, {Name: "AP"}})
	texts := textsOf(t, render(t, p, "svg"))
	if got := texts[len(texts)-2:]; !slices.Equal(got, []string{"AP", "chance"}) {
		t.Errorf("the legend is %q", got)
	}
}

func TestTheCorrectCellsOfAMatrixAreOutlined(t *testing.T) {
	p := matrixPlot(3, "class ", 1)
	plain := strings.Count(string(render(t, p, "svg")), "stroke:#1A1A1A")
	p.Matrix.CorrectCells = 2
	if outlined := strings.Count(string(render(t, p, "svg")), "stroke:#1A1A1A") - plain; outlined != 2 {
		t.Errorf("%d cells are outlined", outlined)
	}
}
