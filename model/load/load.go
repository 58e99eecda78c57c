// Package load turns the inputs of one command into a [model.Study].
//
// Paths become sources, each of which is one table's files (sources.go). Folders
// are expanded (folders.go), and files are gathered by their paths (list.go) as
// numbered parts (parts.go) or key=value partitions (partitions.go). Their content
// may then show a sweep of several models (sweep.go), or a file for each class
// (classfiles.go). Each source gets an importer for its kind of data, with its
// own options, and the importers' datasets make the study (importer.go).
// Search results (run.go), detections (detector.go) and typed rankings (ranking.go)
// have importers of their own.
//
// The importer for a table of labels and scores (table.go) takes the column
// flags that apply to it (flags.go), has package detect give the columns their
// roles, and reads the columns that it asks for (file.go). It divides the rows
// into a block for each stacked model (blocks.go), and joins each block with the
// truth file (join.go). The baseline's block is moved to the front (baseline.go),
// and every block is paired with it (pair.go).
// Joining and pairing both match rows by an id (match.go) or else by their order
// (order.go). Last, each model leaves out the rows that lack one of its values
// (rows.go) or are not held out (splits.go), and becomes a dataset (datasets.go).
//
// Tests of columns (tests.go) apply at one of two points. Those of [Options.Where]
// put a subset in the place of each file before all this (where.go, links.go).
// Those of [Options.Filter] mark the rows of each block (filter.go).
package load

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	"scorelens/model"
	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table"
)

// Input names one thing to open.
type Input struct {
	Name   string    // the path of a file or folder, or what to call Stream
	Stream io.Reader // read instead of the path when set
	Marks  string    // those of a typed ranking, as [RankingInput] sets them; nothing is then read
	// Options are for this input alone, and take precedence over those of a Load.
	Options Options
	// Truth, if set, has the labelled objects for detections, unless the options name another truth.
	Truth *Input
}

// Loader keeps its inputs open, so that even a pipe can be loaded again with
// other options. Its methods are safe for concurrent use.
type Loader struct {
	Progress table.Progress
	// Stdin is read for a truth file named "-". Set it before the first Load.
	Stdin io.Reader

	inputs []Input
	state  atomic.Pointer[State]

	// lock is full while the fields below are in use. Unlike waiting for a mutex,
	// waiting for it can be cancelled.
	lock     chan struct{}
	sources  []*source
	truths   map[string]*source // by path
	folders  map[string]*source // by name: inputs and truths that are not expanded into their files
	isClosed bool
}

// New returns a loader of the inputs. It reads nothing yet.
func New(inputs ...Input) *Loader {
	return &Loader{
		inputs: inputs, lock: make(chan struct{}, 1), truths: map[string]*source{}, folders: map[string]*source{},
	}
}

// State is what the last Load found out, whether or not it failed.
type State struct {
	File         string        // the file that a question or error was about, else the first
	Preview      table.Preview // empty if the file could not be opened
	TruthPreview table.Preview // of the truth file, if there is one
	Settled      Options       // those given and those detected; together they repeat the load
	Classes      []string      // the truth's values in sorted order, if known
}

// State describes the last Load. It never waits for one that is running.
func (l *Loader) State() State {
	if state := l.state.Load(); state != nil {
		return *state
	}
	return State{}
}

// Load reads the inputs. An error that the user can fix is a [*message.Error]
// or a [*message.Question]. Studies from earlier calls stay usable.
func (l *Loader) Load(ctx context.Context, options Options) (*model.Study, error) {
	if err := l.acquire(ctx); err != nil {
		return nil, err
	}
	defer l.release()
	state := State{Settled: options}
	defer l.state.Store(&state)
	if len(l.inputs) > 0 {
		state.File = l.inputs[0].Name
	}
	memory.SetInput(l.name())
	if hasRanking(l.inputs) {
		return loadRankings(ctx, l.inputs, options)
	}
	study, err := l.load(ctx, options, &state)
	if refusal := l.refuseBoxesAlone(ctx, options, state, study); refusal != nil {
		return nil, refusal
	}
	return study, err
}

// name stands for all the inputs in a message.
func (l *Loader) name() string {
	if len(l.inputs) == 0 {
		return message.TheInput
	}
	return message.FileAndOthers(l.inputs[0].Name, len(l.inputs)-1)
}

func (l *Loader) load(ctx context.Context, options Options, state *State) (*model.Study, error) {
	importers, err := l.openImporters(ctx, options, state)
	if err != nil {
		return nil, err
	}
	for i, next := range importers {
		err := readAmong(ctx, next, importers)
		*state = combineStates(*state, next.state(), i == 0, err != nil)
		if len(importers) > 1 { // what is given may be meant for another input
			state.Settled = options.orElse(state.Settled)
		}
		if t, isTable := next.(*tableImporter); isTable {
			t.qualifyAnswers(err, options)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := checkReadingFlags(importers, options.Reading); err != nil {
		return nil, err
	}
	if err := putBaselineFirst(importers, options.Baseline); err != nil {
		return nil, err
	}
	return assemble(ctx, importers)
}

// openImporters opens every source, and gives each the options that apply to it.
// If one cannot be opened, the state describes that one.
func (l *Loader) openImporters(ctx context.Context, options Options, state *State) ([]importer, error) {
	var importers []importer
	if folders, truth := l.yoloSources(ctx, options); folders != nil {
		for _, s := range folders {
			importers = append(importers, &detectorImporter{source: s, truth: truth, options: s.options.orElse(options)})
		}
		return importers, nil
	}
	sources, err := l.chooseSources(ctx, options)
	if err != nil {
		return nil, err
	}
	for _, s := range sources {
		next, err := l.openImporter(ctx, s, s.options.orElse(options))
		if err != nil {
			*state = next.state()
			return nil, err
		}
		importers = append(importers, next)
	}
	tables := tablesAmong(importers)
	if tables == nil {
		return importers, nil
	}
	if err := distribute(ctx, tables, options); err != nil {
		return nil, err
	}
	return importers, prepareTests(ctx, tables, options)
}

// combineStates describes the first input, or else the one that failed, with
// the options that all the inputs so far have settled alike.
func combineStates(earlier, next State, isFirst, hasFailed bool) State {
	if isFirst {
		return next
	}
	settled := inCommon(earlier.Settled, next.Settled)
	if hasFailed {
		earlier = next
	}
	earlier.Settled = settled
	return earlier
}

// Columns names the first input's columns.
func (l *Loader) Columns(ctx context.Context) ([]string, error) {
	if err := l.acquire(ctx); err != nil {
		return nil, err
	}
	defer l.release()
	if err := l.listSources(); err != nil {
		return nil, err
	}
	f, err := l.sources[0].open(ctx, table.Options{}, &l.Progress)
	if err != nil {
		return nil, err
	}
	return f.table.Columns(), nil
}

// Close releases the inputs, after which no study's rows can be read again.
// It waits for a Load that is running, so cancel that first.
func (l *Loader) Close() (err error) {
	l.lock <- struct{}{}
	defer l.release()
	for _, s := range l.sources {
		err = errors.Join(err, s.close())
	}
	for _, s := range l.truths {
		err = errors.Join(err, s.close())
	}
	for _, s := range l.folders {
		err = errors.Join(err, s.close())
	}
	l.sources, l.truths, l.folders = nil, nil, nil
	l.isClosed = true
	return err
}

func (l *Loader) acquire(ctx context.Context) error {
	select {
	case l.lock <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	err := ctx.Err()
	if l.isClosed {
		err = message.ErrLoaderClosed
	}
	if err != nil {
		l.release()
	}
	return err
}

func (l *Loader) release() { <-l.lock }

func (l *Loader) listSources() (err error) {
	if l.sources == nil {
		l.sources, err = listSources(l.inputs)
	}
	return err
}

func (l *Loader) openTruth(ctx context.Context, path string, options table.Options) (*file, error) {
	truth, err := l.truthSource(path)
	if err != nil {
		return nil, err
	}
	return truth.open(ctx, options, &l.Progress)
}
