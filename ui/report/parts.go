package report

import (
	"slices"
	"strings"

	"scorelens/model/message"
)

// Part is a kind of section. Markdown and HTML put the sections in the order of their parts.
type Part uint8

// The parts.
const (
	Decision Part = iota
	Models
	Metrics
	Plots
	SliceList
	Groups
	Notes
	Reading
	Reproduce
)

func (p Part) String() string {
	return [...]string{
		"Decision", "Models", "Metrics", "Plots", "Slices", "Groups", "Notes", "Data", "Reproduce",
	}[p]
}

// ID names the part in a link.
func (p Part) ID() string { return strings.ToLower(p.String()) }

// within marks the sections that a function adds as of a part and, unless its name is empty, a model.
func (d *Document) within(part Part, model string, add func()) {
	first := len(d.Sections)
	add()
	for i := first; i < len(d.Sections); i++ {
		d.Sections[i].Part = part
		d.Sections[i].Model = model
	}
}

// withBriefReading leaves out the evidence for a reading that the columns' names make obvious.
func (d *Document) withBriefReading() *Document {
	for _, section := range d.Sections {
		for i, block := range section.Blocks {
			if entries, areEntries := block.(Definitions); areEntries && section.Part == Reading {
				section.Blocks[i] = Definitions(message.BriefReading(entries))
			}
		}
	}
	return d
}

// chapter is all the sections of one part.
type chapter struct {
	Part     Part
	Sections []Section
}

// chapters leaves out the dividers, since each section names its own model.
func (d *Document) chapters() []chapter {
	var chapters []chapter
	for part := range Reproduce + 1 {
		sections := slices.DeleteFunc(slices.Clone(d.Sections), func(s Section) bool { return s.Part != part || s.IsDivider })
		if len(sections) > 0 {
			chapters = append(chapters, chapter{part, sections})
		}
	}
	return chapters
}
