package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"scorelens/model/load"
	"scorelens/model/table/source"
)

func TestPace(t *testing.T) {
	const ms = time.Millisecond
	type step struct {
		at   time.Duration
		size int64 // of the file from then on; -1 deletes it
		want Phase
	}
	for name, test := range map[string]struct {
		isContinued bool
		writer      source.Writer
		loadTook    time.Duration
		steps       []step
	}{
		"a pause": {isContinued: true, writer: source.WriterPresent, steps: []step{
			{0, 100, Unchanged}, {10 * ms, 110, Growing}, {90 * ms, 120, Growing}, {150 * ms, 120, Growing},
			{190 * ms, 120, Ready},
		}},
		"no pause": {isContinued: true, steps: []step{{0, 110, Growing}, {950 * ms, 120, Growing}, {1000 * ms, 130, Ready}}},
		"a slow load": {isContinued: true, loadTook: time.Second, steps: []step{
			{0, 110, Growing}, {1900 * ms, 110, Growing}, {2000 * ms, 110, Ready},
		}},
		"a finished rewrite": {writer: source.WriterAbsent, steps: []step{{0, 105, Rewriting}, {100 * ms, 105, Ready}}},
		"a smaller file": {writer: source.WriterAbsent, steps: []step{
			{0, 40, Rewriting}, {2900 * ms, 40, Rewriting}, {3000 * ms, 40, Ready},
		}},
		"a rewrite that goes on": {writer: source.WriterPresent, steps: []step{
			{0, 200, Rewriting}, {2500 * ms, 210, Rewriting}, {5000 * ms, 220, Rewriting}, {7500 * ms, 230, Rewriting},
			{10_000 * ms, 240, Rewriting}, {12_500 * ms, 250, Rewriting}, {15_000 * ms, 260, Ready},
		}},
		"a rewrite after a change that was not loaded": {steps: []step{
			{0, 105, Rewriting}, {100 * ms, 105, Ready}, {time.Minute, 10, Rewriting},
		}},
		"deleted and made again": {steps: []step{
			{0, -1, Rewriting}, {time.Second, -1, Rewriting}, {1100 * ms, 101, Rewriting}, {1200 * ms, 101, Ready},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "scores.csv")
			size := int64(-1)
			resize := func(next int64) load.Snapshot {
				var err error
				if next < 0 {
					err = os.RemoveAll(path)
				} else if next != size {
					err = os.WriteFile(path, make([]byte, next), 0o600)
				}
				if err != nil {
					t.Fatal(err)
				}
				size = next
				return load.TakeSnapshot([]string{path}, nil)
			}
			start := time.Unix(1e9, 0)
			first := resize(100)
			p := newPacer(Version{Snapshot: first, LoadTime: test.loadTook}, first, nil, start)
			p.isContinued = func(string) bool { return test.isContinued }
			p.writerOf = func(string) source.Writer { return test.writer }
			for _, step := range test.steps {
				if got := p.observe(resize(step.size), start.Add(step.at)); got.Phase != step.want {
					t.Fatalf("at %v: phase %d, want %d", step.at, got.Phase, step.want)
				}
			}
		})
	}
}
