package load

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"scorelens/model"
	"scorelens/model/detections"
	"scorelens/model/message"
	"scorelens/model/table"
)

// source is one table's bytes, with the tables opened on them.
type source struct {
	table.Source
	model   string       // what its model is called beside others
	options Options      // those of its input
	notes   []model.Note // on how its files were chosen
	files   map[table.Options]*file

	// location is the path that the model is named for. That of a table of parts is their folder and prefix.
	location   string
	partitions []partition        // nil unless it is a table of key=value folders
	derived    map[string]*source // other tables made of its files, which are closed with it

	content    detections.Content
	boxes      *model.Detections // as they were last read, so that another IoU reads nothing
	boxReading boxReading
}

// patience is the most that a load waits to see whether a file's last line goes on.
const patience = 200 * time.Millisecond

func newSource(name string, stream io.Reader, paths ...string) *source {
	return &source{
		Source:   table.Source{Name: name, Paths: paths, Stream: stream, Patience: patience},
		location: name, files: map[table.Options]*file{}, derived: map[string]*source{},
	}
}

// chooseSources returns a source for each model. Which files make one table
// depends on their content and on the options, so each Load decides it anew.
func (l *Loader) chooseSources(ctx context.Context, options Options) ([]*source, error) {
	if err := l.listSources(); err != nil {
		return nil, err
	}
	var sources []*source
	for _, s := range withoutTruth(l.sources, options.Truth, func(s *source) string { return s.Name }) {
		if s.partitions == nil {
			sources = append(sources, s)
		} else {
			sources = append(sources, l.splitSweep(ctx, s, s.options.orElse(options))...)
		}
	}
	nameModels(sources)
	if joined := l.joinClassFiles(ctx, sources, options); joined != nil {
		sources = []*source{joined}
	}
	return sources, ctx.Err()
}

// keep makes s the owner of a source that is made of its files. If it has an
// equal one from an earlier Load, it returns that, whose columns have been read.
func (s *source) keep(other *source) *source {
	identity := slices.Concat([]string{other.Name}, other.Paths)
	for _, path := range other.Paths {
		for _, constant := range other.Constants[path] {
			identity = append(identity, constant.Name, constant.Value)
		}
	}
	key := strings.Join(identity, "\x00")
	if s.derived[key] == nil {
		other.options = s.options
		other.notes = slices.Concat(s.notes, other.notes)
		s.derived[key] = other
	}
	return s.derived[key]
}

// withoutTruth leaves out the truth where a folder or a pattern brought it in.
func withoutTruth[T any](tables []T, truth string, pathOf func(T) string) []T {
	truthInfo, err := os.Stat(truth)
	if err != nil {
		return tables
	}
	others := slices.DeleteFunc(slices.Clone(tables), func(t T) bool {
		info, err := os.Stat(pathOf(t))
		return err == nil && os.SameFile(info, truthInfo)
	})
	if len(others) == 0 {
		return tables
	}
	return others
}

// truthSource is a truth file, which all the inputs that name it share.
func (l *Loader) truthSource(path string) (*source, error) {
	if truth := l.truths[path]; truth != nil {
		return truth, nil
	}
	input := Input{Name: path}
	if path == "-" && l.Stdin != nil {
		input = Input{Name: message.StandardInput, Stream: l.Stdin}
	}
	sources, err := listSources([]Input{input})
	if err != nil {
		return nil, err
	}
	if len(sources) > 1 {
		return nil, message.SeveralTruthTables(path)
	}
	l.truths[path] = sources[0]
	return sources[0], nil
}

func (s *source) close() (err error) {
	for _, f := range s.files {
		err = errors.Join(err, f.table.Close())
	}
	for _, other := range s.derived {
		err = errors.Join(err, other.close())
	}
	return errors.Join(err, s.Close())
}
