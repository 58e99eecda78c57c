package cli

import (
	"context"
	"runtime"
	"runtime/debug"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/memory"
	"scorelens/ui/shutdown"
)

// DelayFirstCollection lets the heap grow to 16 MiB, not Go's usual 4, before
// the first garbage collection. The libraries' tables nearly fill 4 MiB, so
// otherwise a fifth of a report on a small file would be spent collecting.
func DelayFirstCollection() {
	usual := debug.SetGCPercent(400)
	// The cleanup runs after the first collection.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// freeAfterReading gives back what it took to read a large study, such as the index of a join,
// before its rankings take more. It costs a few milliseconds.
func freeAfterReading(study *model.Study) {
	const manyRows = 2_000_000
	if study.Models[0].Rows >= manyRows {
		debug.FreeOSMemory()
	}
}

// GuardMemory ends the program with a refusal, and with the terminal restored, just before memory would run out.
func GuardMemory() {
	shutdown.Go(func() {
		refusal := memory.Watch(context.Background())
		shutdown.Exit(statusWrongInput, format.CleanLines(refusal.Error()))
	})
}
