//go:build ignore

// Generate_boxes writes the synthetic detections and their annotations into data/, from a fixed seed.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strings"
)

const (
	images                  = 40
	imageWidth, imageHeight = 640, 480
)

// class is a kind of object, and the way that the detector tends to fail on it.
type class struct {
	name                          string
	share                         float64 // of the objects
	width, height                 float64 // of a typical one
	missed, loose, twice, mixedUp float64 // the chance of each error
	takenFor                      int     // a category id
}

var classes = []class{
	{name: "person", share: 0.35, width: 45, height: 115, missed: 0.05, loose: 0.05, twice: 0.3},
	{name: "car", share: 0.27, width: 140, height: 75, missed: 0.03, loose: 0.03, twice: 0.05},
	{name: "bicycle", share: 0.2, width: 60, height: 45, missed: 0.2, loose: 0.3},
	{name: "scooter", share: 0.18, width: 45, height: 45, missed: 0.1, loose: 0.05, mixedUp: 0.35, takenFor: 3},
}

type box [4]float64

type street struct {
	*rand.Rand
	image                   int
	annotations, detections []string
}

func main() {
	s := street{Rand: rand.New(rand.NewPCG(1, 0))}
	var listed, categories []string
	for s.image = 1; s.image <= images; s.image++ {
		listed = append(listed, fmt.Sprintf(`{"id":%d,"file_name":"street-%02d.jpg","width":%d,"height":%d}`,
			s.image, s.image, imageWidth, imageHeight))
		s.addImage()
	}
	for i, c := range classes {
		categories = append(categories, fmt.Sprintf(`{"id":%d,"name":%q}`, i+1, c.name))
	}
	write("street", list(s.detections))
	write("street-truth", fmt.Sprintf(
		`{"info":{"description":"Synthetic data"},"images":%s,"categories":%s,"annotations":%s}`,
		list(listed), list(categories), list(s.annotations)))
}

func list(items []string) string { return "[\n" + strings.Join(items, ",\n") + "\n]" }

func write(name, text string) {
	if err := os.WriteFile("data/"+name+".json", []byte(text+"\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}

func (s *street) addImage() {
	for range 2 + s.IntN(5) {
		s.addObject(s.drawCategory())
	}
	for range s.IntN(3) {
		category := s.drawCategory()
		s.detect(category, s.place(classes[category-1]), -1.2)
	}
	if s.image%20 == 0 {
		s.label(1, box{20, 300, 260, 150}, 1)
		s.detect(1, box{60, 320, 40, 110}, 0.5)
	}
}

func (s *street) drawCategory() int {
	remaining := s.Float64()
	for i, c := range classes {
		remaining -= c.share
		if remaining < 0 {
			return i + 1
		}
	}
	return 1
}

func (s *street) place(c class) box {
	scale := 0.4 + 1.3*s.Float64()
	width, height := scale*c.width, scale*c.height
	return box{s.Float64() * (imageWidth - width), s.Float64() * (imageHeight - height), width, height}
}

func (s *street) addObject(category int) {
	c := classes[category-1]
	object := s.place(c)
	s.label(category, object, 0)
	switch chance := s.Float64(); {
	case chance < c.missed:
	case chance < c.missed+c.loose:
		s.detect(category, box{object[0], object[1], 0.6 * object[2], 0.6 * object[3]}, 0.3)
	case chance < c.missed+c.loose+c.mixedUp:
		s.detect(c.takenFor, object, 0.5)
	default:
		s.detect(category, object, 1.4)
		if s.Float64() < c.twice {
			s.detect(category, object, 0)
		}
	}
}

func (s *street) label(category int, b box, isCrowd int) {
	s.annotations = append(s.annotations, fmt.Sprintf(
		`{"id":%d,"image_id":%d,"category_id":%d,"bbox":%s,"area":%.0f,"iscrowd":%d}`,
		len(s.annotations)+1, s.image, category, b, b[2]*b[3], isCrowd))
}

// detect adds a detection near a box, with a score near the given log odds.
func (s *street) detect(category int, near box, logit float64) {
	var b box
	for i := range b {
		b[i] = max(0, near[i]+0.05*near[2+i%2]*s.NormFloat64())
	}
	s.detections = append(s.detections, fmt.Sprintf(`{"image_id":%d,"category_id":%d,"bbox":%s,"score":%.3f}`,
		s.image, category, b, 1/(1+math.Exp(-logit-s.NormFloat64()))))
}

func (b box) String() string { return fmt.Sprintf("[%.1f,%.1f,%.1f,%.1f]", b[0], b[1], b[2], b[3]) }
