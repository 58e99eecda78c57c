// Package firstcollection lets the heap grow to 16 MiB, not Go's usual 4, before
// the first garbage collection. The tables that the libraries build as they start
// fill about 4 MiB, so otherwise a fifth of a report on a small file would be
// spent collecting.
//
// It must act before those tables are built. Its init runs early enough only
// because it imports so little; a test checks that a small report needs no collection.
package firstcollection

import (
	"runtime"
	"runtime/debug"
)

func init() {
	usual := debug.SetGCPercent(400)
	// The cleanup runs after the first collection.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
