//go:build !linux

package memory

// processLimits finds none: macOS does not enforce them, and Windows has none.
func processLimits() []limit { return nil }

func machineMemory() int { return installedMemory() }
