package watch

import (
	"slices"
	"time"

	"scorelens/model/load"
	"scorelens/model/table/source"
)

const (
	pause         = 100 * time.Millisecond // without a write, after which writing has paused
	longestGrowth = time.Second            // after which a file that never pauses is loaded anyway

	// A rewrite that seems unfinished gets longer, since its first rows alone would give a misleading AP.
	rewritePause   = 3 * time.Second
	longestRewrite = 15 * time.Second

	// restPerLoad keeps loading to a third of the time.
	restPerLoad = 2
)

// pacer decides from a series of snapshots when the files are ready. It reads no clock.
type pacer struct {
	tried, shown load.Snapshot // as in Files
	notBefore    time.Time
	isContinued  func(path string) bool
	writerOf     func(path string) source.Writer

	latest                  load.Snapshot
	firstChange, lastChange time.Time
	rewritten               map[string]time.Time // the last change of each path that has done more than grow
}

func newPacer(tried Version, shown load.Snapshot, history *load.History, now time.Time) *pacer {
	return &pacer{
		tried: tried.Snapshot, shown: shown, latest: tried.Snapshot,
		notBefore:   now.Add(restPerLoad * tried.LoadTime),
		isContinued: history.IsContinued, writerOf: source.WriterOf, rewritten: map[string]time.Time{},
	}
}

// observe takes the next snapshot.
func (p *pacer) observe(snapshot load.Snapshot, now time.Time) State {
	for _, path := range differences(p.latest, snapshot) {
		if now.Sub(p.lastChange) >= rewritePause { // any earlier change was ready, and has been kept waiting
			p.firstChange = now
		}
		p.lastChange = now
		if !p.rewritten[path].IsZero() || !p.isContinued(path) {
			p.rewritten[path] = now
		}
	}
	p.latest = snapshot
	changed := differences(p.tried, snapshot)
	if len(changed) == 0 {
		p.firstChange = time.Time{}
		return State{}
	}
	if p.firstChange.IsZero() {
		p.firstChange = now
	}
	state := State{Phase: Growing, File: changed[0]}
	quiet, waited := now.Sub(p.lastChange), now.Sub(p.firstChange)
	isReady := quiet >= pause || waited >= longestGrowth
	rewritten := slices.DeleteFunc(changed, func(path string) bool { return p.rewritten[path].IsZero() })
	if len(rewritten) > 0 && p.shown.Files != nil {
		state = State{Phase: Rewriting, File: rewritten[0]}
		if isReady && slices.ContainsFunc(rewritten, func(path string) bool { return p.seemsUnfinished(path, now) }) {
			isReady = quiet >= rewritePause || waited >= longestRewrite
		}
	}
	if isReady && !now.Before(p.notBefore) {
		state.Phase = Ready
	}
	state.IsGone = snapshot.Files[state.File] == nil
	return state
}

// seemsUnfinished reports whether a file is missing, much smaller than it was, or still being written.
func (p *pacer) seemsUnfinished(path string, now time.Time) bool {
	before, after := p.shown.Files[path], p.latest.Files[path]
	if after == nil {
		return before != nil
	}
	if before != nil && after.Size() < before.Size()/10*9 {
		return true
	}
	return now.Sub(p.rewritten[path]) < pause || p.writerOf(path) == source.WriterPresent
}

// differences lists in order the paths that have been written, added or removed.
func differences(before, after load.Snapshot) []string {
	var paths []string
	for path, info := range after.Files {
		if earlier := before.Files[path]; earlier == nil || !source.IsSameVersion(earlier, info) {
			paths = append(paths, path)
		}
	}
	for path := range before.Files {
		if after.Files[path] == nil {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
