package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// binFolder holds the real program, built once for all the tests.
var binFolder string

func TestMain(m *testing.M) {
	var err error
	binFolder, err = os.MkdirTemp("", "scorelens-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(binFolder)
	if output, err := exec.Command("go", "build", "-o", binFolder, "scorelens").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	if err := os.Setenv("PATH", binFolder+string(filepath.ListSeparator)+os.Getenv("PATH")); err != nil {
		panic(err)
	}
	m.Run()
}

// Calling Run also ties the test cache to the program's code, which the other
// tests reach only through the built binary.
func TestRunIsAFunctionOfArgumentsAndStreams(t *testing.T) {
	var out, complaints strings.Builder
	in := strings.NewReader("label,score\n1,0.9\n0,0.2\n")
	status := Run([]string{"--json"}, Streams{In: in, Out: &out, Err: &complaints})
	if status != 0 || !strings.Contains(out.String(), `"average_precision": 1,`) {
		t.Errorf("status %d, output %q, errors %q", status, out.String(), complaints.String())
	}
}

func TestASmallReportNeedsNoGarbageCollection(t *testing.T) {
	command := exec.Command(filepath.Join(binFolder, "scorelens"), "report", "--json")
	command.Stdin = strings.NewReader("label,score\n1,0.9\n0,0.2\n")
	command.Env = append(os.Environ(), "GODEBUG=gctrace=1")
	var trace strings.Builder
	command.Stderr = &trace
	if err := command.Run(); err != nil || trace.Len() > 0 {
		t.Errorf("error %v, collections:\n%s", err, trace.String())
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits STATUS ARGS...", which runs scorelens and
// checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("scorelens", args[1:]...)); failed {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d", status)
	}
}
