//go:build linux

package cli

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// patience only bounds a test that would otherwise hang.
const patience = 30 * time.Second

// terminal runs a shell command on a real pty, behind a terminal emulator.
type terminal struct {
	t        *testing.T
	pty, tty *os.File
	command  *exec.Cmd
	folder   string // the working and the temporary folder
	ended    chan struct{}

	mutex    sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
}

func onTerminal(t *testing.T, script string, answersQueries bool) *terminal {
	t.Parallel()
	m := &terminal{t: t, folder: t.TempDir(), emulator: vt.NewEmulator(80, 24), ended: make(chan struct{})}
	var err error
	if m.pty, m.tty, err = pty.Open(); err != nil {
		t.Fatal(err)
	}
	m.check(pty.Setsize(m.pty, &pty.Winsize{Cols: 80, Rows: 24}))
	m.emulator.SetBackgroundColor(color.White)
	m.command = exec.Command("sh", "-c", script)
	m.command.Dir, m.command.Env = m.folder, []string{"PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "TMPDIR=" + m.folder}
	m.command.Stdin, m.command.Stdout, m.command.Stderr = m.tty, m.tty, m.tty
	m.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	m.check(m.command.Start())
	go func() {
		_ = m.command.Wait()
		close(m.ended)
	}()
	replies := io.Discard
	if answersQueries {
		replies = m.pty
	}
	go func() { _, _ = io.Copy(replies, m.emulator) }()
	go func() { _, _ = io.Copy(m, m.pty) }()
	t.Cleanup(func() {
		_ = syscall.Kill(-m.command.Process.Pid, syscall.SIGKILL)
		m.tty.Close()
		m.pty.Close()
	})
	return m
}

func (m *terminal) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *terminal) Write(data []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.output.Write(data)
	return m.emulator.Write(data)
}

func (m *terminal) await(what string, holds func() bool) *terminal {
	m.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		m.mutex.Lock()
		isDone, screen := holds(), m.emulator.String()
		m.mutex.Unlock()
		if isDone {
			return m
		} else if time.Now().After(deadline) {
			m.t.Fatalf("never saw %s:\n%s", what, screen)
		}
	}
}

func (m *terminal) sees(text string) *terminal {
	m.t.Helper()
	return m.await(text, func() bool { return strings.Contains(m.emulator.String(), text) })
}

func (m *terminal) types(keys string) *terminal {
	_, err := m.pty.WriteString(keys)
	m.check(err)
	return m
}

func (m *terminal) isSane() *terminal {
	m.t.Helper()
	return m.await("a restored terminal", func() bool {
		modes, err := unix.IoctlGetTermios(int(m.tty.Fd()), unix.TCGETS)
		isLastOn := func(mode string) bool {
			return strings.LastIndex(m.output.String(), mode+"h") > strings.LastIndex(m.output.String(), mode+"l")
		}
		return err == nil && modes.Lflag&unix.ECHO != 0 && modes.Lflag&unix.ICANON != 0 && !m.emulator.IsAltScreen() && !isLastOn("[?1002")
	})
}

// ends checks the exit status, and that no file is left behind.
func (m *terminal) ends(status int) *terminal {
	m.t.Helper()
	select {
	case <-m.ended:
	case <-time.After(patience):
		m.t.Fatal("it did not end")
	}
	left, _ := filepath.Glob(filepath.Join(m.folder, "*"))
	if got := m.command.ProcessState.ExitCode(); got != status || len(left) > 0 {
		m.t.Fatalf("exit status %d, want %d; files left: %v", got, status, left)
	}
	return m
}

func TestSilentTerminalKeepsKeysTypedAhead(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample twenty", false)
	m.await("the alternate screen", m.emulator.IsAltScreen).types("ll\x1b[C").sees("top 7").types("q").ends(0).isSane().sees("score ≥ 0.71")
	if first, _, _ := strings.Cut(m.output.String(), "\x1b[?1049h"); strings.Contains(first, "\x1b]11;?") || strings.Contains(first, "\x1b[6n") {
		t.Error("the terminal was questioned at start-up, which stalls on one that never answers")
	}
}

func TestLightTerminalGetsLightColours(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample twenty", true)
	m.sees("top 10").await("the light shade", func() bool { return strings.Contains(m.output.String(), "48;5;153") })
	m.types("q").ends(0).isSane().sees("score ≥ 0.5\n")
}

func TestIdleExplorerSleepsAndWakes(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample twenty", true).sees("top 10")
	scheduling := func() (all string) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", m.command.Process.Pid))
		for _, thread := range threads {
			status, _ := os.ReadFile(thread)
			_, switches, _ := strings.Cut(string(status), "voluntary_ctxt_switches")
			all += switches
		}
		return all
	}
	m.await("a spell in which no thread runs", func() bool {
		before := scheduling()
		time.Sleep(200 * time.Millisecond)
		return scheduling() == before
	})
	m.types("l").sees("top 9").types("q").ends(0)
}

func TestPipeOpensTheExplorer(t *testing.T) {
	onTerminal(t, "scorelens samples fraud | scorelens", true).sees("standard input").sees("Confusion matrix").types("3").sees("merchant").types("\x03").ends(0).isSane()
}

func TestFitOpensTheExplorer(t *testing.T) {
	onTerminal(t, "exec scorelens fit --sample iris-measurements --test-size 0.3 --seed 17", true).sees("macro AP 0.969").types("q").ends(0).isSane()
}

func TestErrorOutlivesTheScreen(t *testing.T) {
	onTerminal(t, "exec scorelens absent.csv", true).sees("Try again").types("q").ends(2).isSane().sees("scorelens: absent.csv")
}

// stalled gives the program a pipe that brings a little and then never ends.
const stalled = `mkfifo p; exec 3<>p; rm p; printf 'label,score\n1,0.9\n' >&3; exec scorelens `

func TestInterruptWhileLoading(t *testing.T) {
	onTerminal(t, stalled+"<&3", true).sees("MB read").types("\x03").ends(0).isSane()
}

func TestCancelledLoadLeadsToTheStartScreen(t *testing.T) {
	onTerminal(t, stalled+"<&3", true).sees("MB read").types("\x1b").sees("Lessons").types("q").ends(0).isSane()
}

func TestTermination(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample fraud", true).sees("Confusion matrix")
	m.check(m.command.Process.Signal(syscall.SIGTERM))
	m.ends(1).isSane()
}

func TestHangUp(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample fraud", true).sees("Confusion matrix")
	m.check(m.command.Process.Signal(syscall.SIGHUP))
	m.ends(1).isSane()
}

func TestSuspendAndResume(t *testing.T) {
	m := onTerminal(t, "set -m; scorelens --sample twenty; echo stopped; read line; fg", true)
	m.sees("top 10").types("\x1a").sees("stopped").isSane().types("\n").sees("top 10").types("l").sees("top 9").types("q").ends(0).isSane()
}

func TestSuspendWithNoShellToResume(t *testing.T) {
	onTerminal(t, "exec scorelens --sample twenty", true).sees("top 10").types("\x1a").sees("no shell").types("q").ends(0).isSane()
}

func TestClosedOutputPipeEndsQuietly(t *testing.T) {
	m := onTerminal(t, "scorelens export rows --sample fraud | head -1; echo over", true).sees("ap_cost").sees("over").ends(0)
	if strings.Contains(m.output.String(), "scorelens:") {
		t.Errorf("it complained: %s", m.output.String())
	}
}

func TestFullDiskLeavesNoHalfFile(t *testing.T) {
	onTerminal(t, "scorelens samples fraud >f; ulimit -f 8; scorelens export rows f -o out.csv; s=$?; rm f; exit $s", true).sees("out.csv was not written").ends(1)
}
