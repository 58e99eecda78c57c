package memory

import (
	"fmt"
	"math"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"scorelens/model/message"
)

func processLimits() (found []limit) {
	add := func(resource int, field string, source message.MemorySource) {
		var set unix.Rlimit
		if unix.Getrlimit(resource, &set) == nil && set.Cur < math.MaxInt {
			found = append(found, limit{int(set.Cur), source, func() int { return readSize("/proc/self/status", field) }})
		}
	}
	add(unix.RLIMIT_AS, "VmSize", message.AddressSpaceLimit)
	add(unix.RLIMIT_DATA, "VmData", message.DataLimit)
	return found
}

// machineMemory leaves out what other programs hold, since Linux kills a program when memory and swap are full.
func machineMemory() int {
	available := readSize("/proc/meminfo", "MemAvailable")
	if available == 0 {
		return installedMemory()
	}
	return available + readSize("/proc/meminfo", "SwapFree") + readSize("/proc/self/status", "RssAnon")
}

// readSize returns the bytes of a line such as "VmSize: 1024 kB", or 0 if it cannot be read.
func readSize(path, field string) int {
	text, _ := os.ReadFile(path)
	_, value, _ := strings.Cut(string(text), field+":")
	kibibytes := 0
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes << 10
}
