// Package lesson reads lesson files, the built-in ones included, and checks their steps.
//
// A lesson file is Markdown. Its header names the data, and each step has some text
// and a block of settings. [Open] splits the file (document.go), loads the data like any
// other input (data.go), reads each step (step.go, task.go) and evaluates every value in it
// once, so that a mistake is reported with its line before the lesson starts.
// Package learn shows the result.
package lesson

import (
	"cmp"
	"context"
	"strconv"

	"scorelens/model/load"
	"scorelens/model/session"
)

// Format is the version of the lesson format that this program reads. A file
// of any released version must go on working.
const Format = 1

// Lesson is a few steps on one idea, with their data.
type Lesson struct {
	Source Source
	Title  string
	Steps  []*Step

	data     map[string]*Data
	sessions map[string]*session.Session // of each of those, for the expressions that name it
	loaders  []*load.Loader
}

// Open reads and checks a lesson. A mistake in it is a *message.Error that has its line.
func Open(ctx context.Context, source Source) (*Lesson, error) {
	l := &Lesson{Source: source, data: map[string]*Data{}, sessions: map[string]*session.Session{}}
	r := &reader{source: source, lesson: l}
	r.read(ctx)
	if r.err != nil {
		l.Close()
		return nil, cmp.Or(ctx.Err(), r.err)
	}
	return l, nil
}

// Reopen is Open with the text that a teacher's file has now.
func Reopen(ctx context.Context, source Source) (*Lesson, error) {
	if !source.IsFile() {
		return Open(ctx, source)
	}
	current, err := ReadFile(source.Name)
	if err != nil {
		return nil, err
	}
	return Open(ctx, current)
}

// Close releases the lesson's data. It may be called again.
func (l *Lesson) Close() {
	for _, loader := range l.loaders {
		loader.Close()
	}
	l.loaders = nil
}

func (r *reader) read(ctx context.Context) {
	document := r.split()
	firstData := r.readHeader(ctx, document.header)
	if len(document.steps) == 0 {
		r.fail(document.bodyLine, "the lesson has no steps", "Start each with a heading, such as: ## The first step")
	}
	previous := &Step{Data: firstData, lesson: r.lesson}
	for _, section := range document.steps {
		if r.err != nil {
			return
		}
		previous = r.readStep(section, previous)
		r.lesson.Steps = append(r.lesson.Steps, previous)
	}
}

// readHeader loads the lesson's data, and returns the first. That is nil if there is none.
func (r *reader) readHeader(ctx context.Context, header excerpt) *Data {
	const example = "format: 1"
	root := r.parseYAML(header)
	// The version comes first, since a later format may have settings that this one lacks.
	version := lookUp(r.entries(root), "format")
	switch number, err := strconv.Atoi(r.text(version)); {
	case !version.isSet():
		r.fail(header.line, "the header does not give the format's version", "Add the line: "+example)
	case err != nil || number < 1:
		r.fail(version.line, "the format's version is not a whole number from 1", "Write: "+example)
	case number > Format:
		r.fail(version.line, "the lesson is in format "+r.text(version)+", which is newer than this program",
			"Upgrade scorelens.")
	}
	settings := r.settings(root, "format", "title", "data")
	r.lesson.Title = r.prose(settings["title"])
	if r.lesson.Title == "" {
		r.fail(header.line, "the header has no title", "Add a line such as: title: My lesson")
	}
	var first *Data
	for _, entry := range r.entries(settings["data"]) {
		data := r.loadData(ctx, entry)
		if r.err != nil {
			return nil
		}
		r.lesson.data[entry.key] = data
		r.lesson.sessions[entry.key] = session.New(data.Evaluation)
		first = cmp.Or(first, data)
	}
	if first == nil {
		r.fail(header.line, "the header names no data", "Add lines such as: data: {emails: {sample: twenty}}")
	}
	return first
}
