package detections

import (
	"bytes"
	"context"
	"math"
	"slices"

	"scorelens/metrics/boxes"
	"scorelens/metrics/parallel"
	"scorelens/model/message"
	"scorelens/model/table/formats/json"
	"scorelens/model/table/number"
	"scorelens/model/table/records"
	"scorelens/model/table/source"
)

// cocoFile is results or annotations as they are written. It is read the same way
// whichever it should be, so that files in the wrong order can be recognised.
type cocoFile struct {
	name, noun string // noun is what messages call one of its boxes
	isTruth    bool
	// In boxes, Image and Class index imageIDs and categoryIDs, and a missing score is NaN.
	boxes                 []boxes.Detection
	lines                 []uint32
	sizes                 []float64 // of the truth only, as is areCrowds
	areCrowds             []bool
	scored                int
	imageIDs, categoryIDs idList
	images, categories    []entry
}

// entry is an image or a category.
type entry struct {
	id, name string
	line     int
}

// idList numbers ids in order of first use.
type idList struct {
	ids     []string
	indexes map[string]uint32 // by the text as it is written
	last    []byte
	index   uint32 // of last
}

func (l *idList) add(text []byte) uint32 {
	if l.last != nil && bytes.Equal(text, l.last) {
		return l.index
	}
	index, isKnown := l.indexes[string(text)]
	if !isKnown {
		index = uint32(len(l.ids))
		l.indexes[string(text)] = index
		l.ids = append(l.ids, plainID(text))
	}
	l.last, l.index = text, index
	return index
}

// plainID writes 7.0 as 7, since an id that went through an array of floats is still that id.
func plainID(text []byte) string {
	if whole, isFloat := bytes.CutSuffix(text, []byte(".0")); isFloat && isDigits(string(whole)) {
		return string(whole)
	}
	return string(text)
}

func isDigits(text string) bool {
	return text != "" && !slices.ContainsFunc([]byte(text), func(c byte) bool { return c < '0' || c > '9' })
}

func (f *cocoFile) read(ctx context.Context, from *source.Source, options Options) error {
	f.imageIDs.indexes = map[string]uint32{}
	f.categoryIDs.indexes = map[string]uint32{}
	for part := range from.PartCount() {
		var text records.Block
		if err := loadText(ctx, from, part, 0, options, &text); err != nil {
			return err
		}
		const leastBoxBytes = 40
		expected := min(bytes.Count(text.Data, []byte("{")), text.Size/leastBoxBytes)
		if part == 0 {
			f.boxes = parallel.Zeroed[boxes.Detection](expected)[:0]
		}
		f.boxes = slices.Grow(f.boxes, expected)
		f.lines = slices.Grow(f.lines, expected)
		p := cocoParser{cocoFile: f, Walker: json.NewWalker(&text), ctx: ctx}
		if c := p.Peek(); c != '[' && c != '{' && len(bytes.TrimSpace(text.Data[:text.Size])) > 0 {
			return message.NotCOCO(f.name)
		}
		p.readValues()
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case p.fault != nil && from.PartCount() > 1:
			return p.fault.At(from.Paths[part], p.fault.Line)
		case p.fault != nil:
			return p.fault.At(f.name, p.fault.Line)
		}
	}
	return nil
}

// item names one of the file's boxes.
func (f *cocoFile) item(index int) string { return message.COCOItem(f.noun, index) }

// at places an error at one of the file's boxes.
func (f *cocoFile) at(index int, err *message.Error) error {
	return err.At(f.name, int(f.lines[index]))
}

// cocoParser adds the text of one file to a cocoFile.
type cocoParser struct {
	*cocoFile
	*json.Walker
	ctx   context.Context
	fault *message.Error // the first, with its line
}

// fail records a fault, unless a syntax error has caused it.
func (p *cocoParser) fail(line int, err *message.Error) {
	if syntax := p.Err(); syntax != nil {
		line, err = p.Line(), syntax
	}
	if p.fault == nil {
		p.fault = err.At("", line)
	}
}

func (p *cocoParser) readValues() {
	for range p.Values {
		if p.Peek() == '[' {
			p.readBoxes()
		} else {
			p.readObject(true)
		}
		if p.mustStop() {
			return
		}
	}
	if err := p.Err(); err != nil {
		p.fail(p.Line(), err)
	}
}

func (p *cocoParser) mustStop() bool {
	const boxesPerCheck = 4096
	return p.fault != nil || len(p.boxes)%boxesPerCheck == 0 && p.ctx.Err() != nil
}

func (p *cocoParser) readBoxes() {
	for range p.Items() {
		p.readObject(false)
		if p.mustStop() {
			return
		}
	}
}

// boxRecord is a detection or an annotation while it is being read.
type boxRecord struct {
	boxes.Detection
	size       float64
	isCrowd    bool
	boxNumbers int
	shape      string // the key of a mask or keypoints, if it has one
}

// readObject reads a box or, at the top of the file, perhaps the object that holds the lists.
func (p *cocoParser) readObject(isAtTop bool) {
	line := p.Line()
	record := boxRecord{size: math.NaN()}
	record.Detection = boxes.Detection{Score: math.NaN(), Image: boxes.None, Class: boxes.None}
	for key := range p.Members() {
		switch string(key) {
		case "image_id":
			record.Image = p.imageIDs.add(p.Text())
		case "category_id":
			record.Class = p.categoryIDs.add(p.Text())
		case "bbox":
			p.readBox(&record)
		case "score":
			record.Score = p.readNumber("score")
		case "area":
			record.size = p.readSize()
		case "iscrowd":
			record.isCrowd = p.readIsCrowd()
		case "segmentation", "keypoints":
			record.shape = string(key)
		default:
			if isAtTop {
				p.readList(string(key))
			}
		}
		if p.fault != nil {
			return
		}
	}
	isDocument := isAtTop && record.Image == boxes.None && record.Class == boxes.None && record.boxNumbers == 0
	if !isDocument {
		p.add(&record, line)
	}
}

func (p *cocoParser) readList(key string) {
	switch key {
	case "annotations":
		p.readBoxes()
	case "images":
		p.images = p.appendEntries(p.images, "image", "file_name")
	case "categories":
		p.categories = p.appendEntries(p.categories, "category", "name")
	}
}

func (p *cocoParser) appendEntries(entries []entry, noun, nameKey string) []entry {
	for range p.Items() {
		e := entry{line: p.Line()}
		for key := range p.Members() {
			switch string(key) {
			case "id":
				e.id = plainID(p.Text())
			case nameKey:
				e.name = string(p.Text())
			}
		}
		if e.id == "" && p.isTruth {
			p.fail(e.line, message.COCOKeyMissing(message.COCOItem(noun, len(entries)), "id"))
		}
		entries = append(entries, e)
	}
	return entries
}

func (p *cocoParser) readBox(record *boxRecord) {
	var numbers [4]float64
	count := 0
	for range p.Items() {
		numbers[count%len(numbers)] = p.readNumber("bbox")
		count++
	}
	record.Box = boxes.Box{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}
	record.boxNumbers = count
}

func (p *cocoParser) readNumber(key string) float64 {
	text := p.Text()
	value, isFinite := parseFinite(text)
	if !isFinite {
		p.fail(p.Line(), message.BoxNumberInvalid(p.item(len(p.boxes)), key, text))
	}
	return value
}

func parseFinite(text []byte) (value float64, isFinite bool) {
	value, _ = number.Parse(text, '.')
	return value, math.Abs(value) <= math.MaxFloat64
}

// readSize is NaN for null. A detection's size is always that of its box.
func (p *cocoParser) readSize() float64 {
	if !p.isTruth || p.Peek() == 'n' {
		return math.NaN()
	}
	return p.readNumber("area")
}

func (p *cocoParser) readIsCrowd() bool {
	if c := p.Peek(); c == 't' || c == 'f' || c == 'n' {
		return c == 't'
	}
	return p.readNumber("iscrowd") != 0
}

func (p *cocoParser) add(record *boxRecord, line int) {
	if err := p.check(record); err != nil {
		p.fail(line, err)
		return
	}
	p.boxes = append(p.boxes, record.Detection)
	p.lines = append(p.lines, uint32(line))
	if !math.IsNaN(record.Score) {
		p.scored++
	}
	if !p.isTruth {
		return
	}
	if math.IsNaN(record.size) {
		record.size = record.Area()
	}
	p.sizes = append(p.sizes, record.size)
	p.areCrowds = append(p.areCrowds, record.isCrowd)
}

func (p *cocoParser) check(record *boxRecord) *message.Error {
	index := len(p.boxes)
	switch {
	case record.Image == boxes.None:
		return message.COCOKeyMissing(p.item(index), "image_id")
	case record.Class == boxes.None:
		return message.COCOKeyMissing(p.item(index), "category_id")
	case record.boxNumbers == 0 && record.shape != "":
		return message.COCOHasNoBox(p.item(index), record.shape)
	case record.boxNumbers != 4:
		return message.COCOBoxLength(p.item(index), record.boxNumbers)
	case record.Width < 0:
		return message.BoxNumberNegative(p.item(index), "width", record.Width)
	case record.Height < 0:
		return message.BoxNumberNegative(p.item(index), "height", record.Height)
	case record.size < 0:
		return message.BoxNumberNegative(p.item(index), "area", record.size)
	}
	return nil
}
