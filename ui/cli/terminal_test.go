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
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// timeout only limits a test that would otherwise hang.
const timeout = 30 * time.Second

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
	m.pty, m.tty, err = pty.Open()
	m.check(err)
	m.check(pty.Setsize(m.pty, &pty.Winsize{Cols: 80, Rows: 24}))
	m.emulator.SetBackgroundColor(color.White)
	m.command = exec.Command("sh", "-c", script)
	m.command.Dir = m.folder
	m.command.Env = []string{"PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "TMPDIR=" + m.folder}
	m.command.Stdin = m.tty
	m.command.Stdout = m.tty
	m.command.Stderr = m.tty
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

// written is all that the command has written so far.
func (m *terminal) written() string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.output.String()
}

// await waits for a condition, which it calls with the mutex held.
func (m *terminal) await(what string, condition func() bool) *terminal {
	m.t.Helper()
	for deadline := time.Now().Add(timeout); ; time.Sleep(5 * time.Millisecond) {
		m.mutex.Lock()
		isDone := condition()
		screen := m.emulator.String()
		m.mutex.Unlock()
		if isDone {
			return m
		}
		if time.Now().After(deadline) {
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

func (m *terminal) isRestored() *terminal {
	m.t.Helper()
	return m.await("a restored terminal", func() bool {
		modes, err := unix.IoctlGetTermios(int(m.tty.Fd()), unix.TCGETS)
		isCooked := err == nil && modes.Lflag&unix.ECHO != 0 && modes.Lflag&unix.ICANON != 0
		output := m.output.String()
		reportsMouse := strings.LastIndex(output, "[?1002h") > strings.LastIndex(output, "[?1002l")
		return isCooked && !m.emulator.IsAltScreen() && !reportsMouse
	})
}

// ends checks the exit status, and that no file is left behind.
func (m *terminal) ends(status int) *terminal {
	m.t.Helper()
	select {
	case <-m.ended:
	case <-time.After(timeout):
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
	m.await("the alternate screen", m.emulator.IsAltScreen).types("ll\x1b[C").sees("top 7")
	m.types("q").ends(0).isRestored().sees("score ≥ 0.71")
	beforeAltScreen, _, _ := strings.Cut(m.written(), "\x1b[?1049h")
	if queriesTerminal(beforeAltScreen) {
		t.Error("the terminal was queried at start-up, which stalls on one that never answers")
	}
}

// Bubbles' default styles would query the terminal for its background.
func TestComponentsNeverQueryTheTerminal(t *testing.T) {
	m := onTerminal(t, "exec scorelens --theme dark", false).sees("Lessons")
	m.types("?").sees("Help").types("\x1b").sees("? help").types("o").sees("type a path").types("\x03").ends(0)
	if queriesTerminal(m.written()) {
		t.Error("the terminal was queried, which stalls on one that never answers")
	}
}

func queriesTerminal(output string) bool {
	return strings.Contains(output, "\x1b]11;?") || strings.Contains(output, "\x1b[6n")
}

func TestLightTerminalGetsLightColours(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample twenty", true)
	m.sees("top 10").await("the light shade", func() bool { return strings.Contains(m.output.String(), "8;5;75m") })
	m.types("q").ends(0).isRestored().sees("score ≥ 0.5 (the default)\n")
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
	m.await("a period in which no thread runs", func() bool {
		before := scheduling()
		time.Sleep(200 * time.Millisecond)
		return scheduling() == before
	})
	m.types("l").sees("top 9").types("q").ends(0)
}

func TestPipeOpensTheExplorer(t *testing.T) {
	m := onTerminal(t, "scorelens samples fraud | scorelens", true).sees("standard input").sees("Confusion matrix")
	m.types("3").sees("merchant").types("\x03").ends(0).isRestored()
}

func TestFitOpensTheExplorer(t *testing.T) {
	m := onTerminal(t, "exec scorelens fit --sample iris-measurements --test-size 0.3 --seed 17", true)
	m.sees("macro 0.969").types("q").ends(0).isRestored()
}

func TestErrorOutlivesTheScreen(t *testing.T) {
	m := onTerminal(t, "exec scorelens absent.csv", true).sees("Try again")
	m.types("q").ends(2).isRestored().sees("scorelens: absent.csv")
}

// The limit leaves the program about 150 MB, and the rows never end.
func TestTooManyRowsForTheMemory(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces ulimit -d")
	}
	m := onTerminal(t, `ulimit -d 300000; (echo label,score; yes '1,.9
0,.1') | GOMAXPROCS=2 scorelens -`, true).sees("more memory")
	m.types("q").ends(2).isRestored().sees("--count")
}

// stalled gives the program a pipe that has two lines and then never ends.
const stalled = `mkfifo p; exec 3<>p; rm p; printf 'label,score\n1,0.9\n' >&3; exec scorelens `

func TestInterruptWhileLoading(t *testing.T) {
	onTerminal(t, stalled+"<&3", true).sees("MB read").types("\x03").ends(0).isRestored()
}

func TestCancelledLoadLeadsToTheStartMenu(t *testing.T) {
	onTerminal(t, stalled+"<&3", true).sees("MB read").types("\x1b").sees("Lessons").types("q").ends(0).isRestored()
}

func TestTermination(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample fraud", true).sees("Confusion matrix")
	m.check(m.command.Process.Signal(syscall.SIGTERM))
	m.ends(1).isRestored()
}

func TestHangUp(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample fraud", true).sees("Confusion matrix")
	m.check(m.command.Process.Signal(syscall.SIGHUP))
	m.ends(1).isRestored()
}

func TestSuspendAndResume(t *testing.T) {
	m := onTerminal(t, "set -m; scorelens --sample twenty; echo stopped; read line; fg", true)
	m.sees("top 10").types("\x1a").sees("stopped").isRestored()
	m.types("\n").sees("top 10").types("l").sees("top 9").types("q").ends(0).isRestored()
}

func TestSuspendWithNoShellToResume(t *testing.T) {
	m := onTerminal(t, "exec scorelens --sample twenty", true).sees("top 10")
	m.types("\x1a").sees("no shell").types("q").ends(0).isRestored()
}

func TestClosedOutputPipeEndsQuietly(t *testing.T) {
	m := onTerminal(t, "scorelens export rows --sample fraud | head -1; echo over", true)
	m.sees("ap_cost").sees("over").ends(0)
	if output := m.written(); strings.Contains(output, "scorelens:") {
		t.Errorf("it printed an error: %s", output)
	}
}

func TestFullDiskLeavesNoHalfFile(t *testing.T) {
	const script = "scorelens samples fraud >f; ulimit -f 8; scorelens export rows f -o out.csv; s=$?; rm f; exit $s"
	onTerminal(t, script, true).sees("out.csv was not written").ends(1)
}

func TestDumbTerminalGetsTheReport(t *testing.T) {
	m := onTerminal(t, "TERM=dumb exec scorelens --sample twenty", false).ends(0).sees("recision")
	if strings.Contains(m.written(), "\x1b") {
		t.Errorf("it wrote an escape sequence: %q", m.written())
	}
}

func TestTerminalsGetTheColoursTheyCanShow(t *testing.T) {
	colour := regexp.MustCompile("\x1b\\[([0-9]+;)*[39][0-8][;m]")
	for environment, hasColour := range map[string]bool{
		"TERM=screen": true, "TERM=tmux": true, "TERM=vt100": false, "TERM=screen NO_COLOR=1": false,
	} {
		t.Run(environment, func(t *testing.T) {
			m := onTerminal(t, environment+" exec scorelens --sample twenty", false).sees("q quit")
			if got := colour.MatchString(m.types("q").ends(0).written()); got != hasColour {
				t.Errorf("has colour: %v, want %v", got, hasColour)
			}
		})
	}
}

func TestATeachersLessonRunsOnATerminal(t *testing.T) {
	const script = "scorelens learn ap --print > my.md && exec scorelens learn my.md --step 3 --theme light"
	m := onTerminal(t, "cd "+t.TempDir()+" && "+script, false).sees("What is the AP")
	m.types("29/36\r").sees("Right.").types("q").ends(0).isRestored()
}
