package plotfile

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas is a [vg.Canvas] on the PDF library that gonum's vgpdf also uses.
// vgpdf encodes text as Windows-1252, which has no ≥, minus sign or Cyrillic, and
// it darkens translucent colours. This canvas draws straight lines, cubic curves, whole circles and text.
type pdfCanvas struct {
	doc  *fpdf.Fpdf
	size vg.Point
}

func newPDFCanvas(size vg.Point) vg.CanvasWriterTo {
	pageSize := fpdf.SizeType{Wd: size.X.Points(), Ht: size.Y.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: pageSize})
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	return pdfCanvas{doc, size}
}

// position converts a point for fpdf, which measures Y down from the top of the page.
func (c pdfCanvas) position(p vg.Point) (x, y float64) {
	return p.X.Points(), (c.size.Y - p.Y).Points()
}

func (c pdfCanvas) Size() (x, y vg.Length)       { return c.size.X, c.size.Y }
func (c pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }
func (c pdfCanvas) Push()                        { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                         { c.doc.TransformEnd() }
func (c pdfCanvas) Fill(path vg.Path)            { c.drawPath(path, "F") }
func (c pdfCanvas) Translate(by vg.Point)        { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c pdfCanvas) Scale(x, y float64)           { c.doc.TransformScale(100*x, 100*y, 0, c.size.Y.Points()) }

func (c pdfCanvas) Stroke(path vg.Path) {
	// A width of 0 hides a line in gonum, but means the thinnest line in PDF.
	if c.doc.GetLineWidth() > 0 {
		c.drawPath(path, "D")
	}
}

func (c pdfCanvas) Rotate(radians float64) {
	c.doc.TransformRotate(radians*180/math.Pi, 0, c.size.Y.Points())
}

func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("cannot draw an image in a PDF plot")
}

func (c pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	pattern := make([]float64, len(dashes))
	for i, dash := range dashes {
		pattern[i] = dash.Points()
	}
	c.doc.SetDashPattern(pattern, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	rgba := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(rgba.R), int(rgba.G), int(rgba.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(rgba.A)/math.MaxUint8, "Normal")
}

func (c pdfCanvas) drawPath(path vg.Path, style string) {
	for _, part := range path {
		x, y := c.position(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CurveComp:
			x0, y0 := c.position(part.Control[0])
			x1, y1 := c.position(part.Control[1])
			c.doc.CurveBezierCubicTo(x0, y0, x1, y1, x, y)
		case vg.ArcComp:
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, 0, 360)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if isLoaded := c.doc.GetFontDesc(face.Name(), "").Ascent != 0; !isLoaded {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(face.Name(), "", source.Bytes())
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.position(at)
	c.doc.Text(x, y, text)
}

func (c pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var document bytes.Buffer
	if err := c.doc.Output(&document); err != nil {
		return 0, err
	}
	return document.WriteTo(w)
}
