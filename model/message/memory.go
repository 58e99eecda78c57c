package message

import "fmt"

// TheInput stands for a file whose name is not known.
const TheInput = "the input"

// FileAndOthers names the first of some inputs.
func FileAndOthers(first string, others int) string {
	if others == 0 {
		return first
	}
	return fmt.Sprintf("%s and %d more", first, others)
}

// MemorySource says what sets a limit on memory. It completes "the 2 GiB that".
type MemorySource string

// The limits on memory.
const (
	MachineMemory     MemorySource = "this machine has available"
	CgroupMemory      MemorySource = "the container or cgroup allows"
	AddressSpaceLimit MemorySource = "ulimit -v allows"
	DataLimit         MemorySource = "ulimit -d allows"
)

// countingRecipe is the remedy for a table that is too large.
const countingRecipe = "Round and count the scores first, as docs/large-data.md shows, " +
	"and open the result with --count n"

// OutOfMemory refuses an input that does not fit within a limit, which is in bytes.
func OutOfMemory(file string, limit int, source MemorySource) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("it needs more memory than the %s that %s", byteCount(limit), source),
		Remedy: countingRecipe + ". Or leave out columns with long cells, or allow more memory",
	}
}

// NoMemoryToEdit is the warning for a what-if edit that was not made.
const NoMemoryToEdit = "There is not enough memory for that edit. Filter the rows first."

// ExportTooLarge refuses to write out rows that are over a thousand times the size of their file.
func ExportTooLarge(file string, bytes int) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("its rows would take about %s as CSV, over a thousand times its own size", byteCount(bytes)),
		Remedy: "Export fewer rows with --where, or use a copy without any column that repeats a long text",
	}
}

func byteCount(bytes int) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}
