package huge

import "syscall"

// advise asks for huge pages. A refusal only costs time.
func advise(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
