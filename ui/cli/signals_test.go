//go:build linux

package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"scorelens/ui/output"
	"scorelens/ui/quietstart"
	"scorelens/ui/shutdown"
)

// manyRows is a command that prints a table whose exports overfill a pipe.
const manyRows = `awk 'BEGIN { print "label,score,x"; for (i = 0; i < 200000; i++) print i % 2 "," rand() "," i }'`

func (m *terminal) signals(signal syscall.Signal) *terminal {
	m.t.Helper()
	m.check(m.command.Process.Signal(signal))
	return m
}

func TestASignalStopsEveryCommandThatWaitsForInput(t *testing.T) {
	for _, args := range []string{
		"report", "report -o out.html", "slices", "export rows -o out.csv", "plot -o out.png", "fit --target label",
		"--sample twenty --truth - --json",
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			t.Run(args+" "+signal.String(), func(t *testing.T) {
				// The rows do not fit in the pipe, so the program is at work by the time that they are written.
				script := "mkfifo p; exec 3<>p; rm p; (" + manyRows + " >&3; echo written) & exec scorelens " + args + " <&3"
				onTerminal(t, script, true).sees("written").signals(signal).ends(1).sees("scorelens: interrupted")
			})
		}
	}
}

func TestASignalStopsACommandWhoseOutputIsBlocked(t *testing.T) {
	for _, args := range []string{"export rows", "export curve", "fit --target label", "export rows 2>&3"} {
		t.Run(args, func(t *testing.T) {
			table := "'" + filepath.Join(t.TempDir(), "rows.csv") + "'"
			script := manyRows + " >" + table + "; mkfifo p; exec 3<>p; rm p; (head -c 2000 <&3 >/dev/null; echo read) & " +
				"exec scorelens " + args + " " + table + " >&3"
			onTerminal(t, script, true).sees("read").signals(syscall.SIGINT).ends(1)
		})
	}
}

func TestASignalRestoresTheTerminalFromEveryScreen(t *testing.T) {
	for script, text := range map[string]string{
		stalled + "<&3": "MB read", "exec scorelens learn ap": "AP by hand", "exec scorelens practice": "quit",
		"exec scorelens simulate": "quit",
	} {
		t.Run(script, func(t *testing.T) {
			onTerminal(t, script, true).sees(text).signals(syscall.SIGINT).ends(1).isRestored().sees("interrupted")
		})
	}
}

func TestNohupIsHeeded(t *testing.T) {
	m := onTerminal(t, "trap '' HUP; exec scorelens --sample twenty", true).sees("top 10")
	m.signals(syscall.SIGHUP).types("l").sees("top 9").types("q").ends(0)
}

func TestAClosedPipeThatIsNamedEndsQuietly(t *testing.T) {
	script := "mkfifo p; head -c 9 p & " + manyRows + " | scorelens export rows -o p; rm p; echo over"
	m := onTerminal(t, script, true).sees("over").ends(0)
	if written := m.written(); strings.Contains(written, "pipe") {
		t.Errorf("it printed an error: %s", written)
	}
}

// troubleVariable makes the test binary the explorer, with a file to write that it never finishes.
const troubleVariable = "SCORELENS_TEST_UNFINISHED_FILE"

func init() {
	if path := os.Getenv(troubleVariable); path != "" {
		runTroubledExplorer(path)
	}
}

// runTroubledExplorer panics in the background on SIGUSR1.
func runTroubledExplorer(path string) {
	quietstart.Restore()
	shutdown.OnSignal()
	asked, hasBegun := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(asked, syscall.SIGUSR1)
	shutdown.Go(func() {
		<-asked
		panic("a bug")
	})
	shutdown.Go(func() {
		_ = output.Save(path, nil, func(w io.Writer) error {
			close(hasBegun)
			_, _ = fmt.Fprint(w, "half")
			select {}
		})
	})
	<-hasBegun
	os.Exit(Run([]string{"--sample", "twenty"}, Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

func TestASignalOrAPanicLeavesTheOldFileAndARestoredTerminal(t *testing.T) {
	for signal, message := range map[syscall.Signal]string{syscall.SIGTERM: "interrupted", syscall.SIGUSR1: "a bug"} {
		t.Run(message, func(t *testing.T) {
			folder := t.TempDir()
			path := filepath.Join(folder, "out.csv")
			script := fmt.Sprintf("echo good >%s; %s=%[1]s exec %[3]s", path, troubleVariable, os.Args[0])
			m := onTerminal(t, script, true).sees("top 10").signals(signal).ends(1).isRestored()
			m.await("the message on the main screen", func() bool {
				_, after, _ := strings.Cut(m.output.String(), "\x1b[?1049l")
				return strings.Contains(after, message)
			})
			files, _ := os.ReadDir(folder)
			if text, _ := os.ReadFile(path); string(text) != "good\n" || len(files) != 1 {
				t.Errorf("the file has %q, among %v", text, files)
			}
		})
	}
}

func TestBuiltInDataNeedsNoTemporaryFolder(t *testing.T) {
	const start = "TMPDIR=/nonexistent exec scorelens "
	t.Run("rows", func(t *testing.T) {
		onTerminal(t, start+"--sample fraud", true).sees("Confusion matrix").types("3").sees("merchant").types("q").ends(0)
	})
	for _, args := range []string{"practice", "simulate"} {
		t.Run(args, func(t *testing.T) {
			onTerminal(t, start+args, true).sees("recision").types("\x03").ends(0)
		})
	}
}

func TestALargePipeSaysThatItNeedsATemporaryFolder(t *testing.T) {
	command := exec.Command("scorelens", "report")
	command.Env = append(os.Environ(), "TMPDIR=/nonexistent")
	command.Stdin = strings.NewReader("label,score\n" + strings.Repeat("1,0.75\n0,0.25\n", 2<<20))
	printed, _ := command.CombinedOutput()
	if !strings.Contains(string(printed), "temporary file") || !strings.Contains(string(printed), "TMPDIR") {
		t.Errorf("it printed %s", printed)
	}
}
