//go:build linux

package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWatchFollowsAWriterThatKeepsTheFileOpen(t *testing.T) {
	m := onTerminal(t, "scorelens p.csv --watch && rm p.csv", false)
	m.sees("Waiting for rows in p.csv")
	file, err := os.Create(filepath.Join(m.folder, "p.csv"))
	m.check(err)
	defer file.Close()
	write := func(text string) {
		_, err := file.WriteString(text)
		m.check(err)
	}
	write("label,score\n1,0.9\n0,0.85\n0,0.2\n1,0.8")
	m.sees("3 rows").sees("unfinished last line").sees("AP 1.000")
	write("7\n1,0.1\n")
	m.sees("AP 0.867").types("W").sees("AP over the reloads").types("q").ends(0)
}

func TestWatchIsRefusedWhereItCannotApply(t *testing.T) {
	for _, command := range []string{
		"scorelens --sample twenty --watch",
		"echo y,p | scorelens --watch",
		"echo y,p | scorelens /dev/stdin --watch",
		"echo y | scorelens p.csv --truth - --watch",
		"scorelens p.csv --watch --json",
		"scorelens p.csv --watch >/dev/null",
		"scorelens --watch",
	} {
		t.Run(command, func(t *testing.T) { onTerminal(t, command, false).sees("--watch does not apply").ends(2) })
	}
}
