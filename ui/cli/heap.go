package cli

import (
	"context"
	"runtime/debug"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/memory"
	"scorelens/ui/shutdown"
)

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
