package message

import "fmt"

// TheInput stands for a file whose name is not known.
const TheInput = "the input"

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
const countingRecipe = "Round the scores and count equal rows first " +
	"(SELECT round(score, 6) AS score, label, count(*) AS n ... GROUP BY 1, 2), " +
	"and open the result with --count n, as docs/large-data.md shows"

// OutOfMemory refuses an input that does not fit within a limit, which is in bytes.
func OutOfMemory(file string, limit int, source MemorySource) *Error {
	size := fmt.Sprintf("%d MiB", limit>>20)
	if limit >= 1<<30 {
		size = fmt.Sprintf("%.1f GiB", float64(limit)/(1<<30))
	}
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("it needs more memory than the %s that %s", size, source),
		Remedy: countingRecipe + ". Or leave out columns with long cells, or allow more memory",
	}
}
