// Package cli is the command line: it turns arguments into a load, an
// evaluation and an output, and errors into exit statuses.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/output"
)

// The exit statuses.
const (
	statusFailed     = 1
	statusWrongInput = 2
	statusUnmet      = 3
)

// version is set by the release script.
var version string

// Streams are the standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Run carries out a command line and returns its exit status.
func Run(args []string, streams Streams) int {
	c := &call{Streams: streams, args: args}
	root := c.commands()
	root.SetArgs(args)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	command, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE): // whatever reads the output has had enough, as head does
		return statusFailed
	case !c.hasStarted:
		err = usageError{fmt.Errorf("%w\nSee '%s --help'", err, command.CommandPath())}
	}
	fmt.Fprintln(streams.Err, "scorelens:", format.CleanLines(err.Error()))
	return statusOf(err)
}

// usageError marks an error in the command line.
type usageError struct{ error }

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

func statusOf(err error) int {
	switch {
	case is[*message.UnmetError](err):
		return statusUnmet
	case is[usageError](err), is[*message.Error](err), is[*message.Question](err),
		is[*output.DestinationError](err),
		errors.Is(err, message.ErrNeedsScores), errors.Is(err, message.ErrTooManyGroups):
		return statusWrongInput
	}
	return statusFailed
}

// call is one run of the program: its streams and its flags.
type call struct {
	Streams
	flags
	args       []string
	hasStarted bool // the arguments were understood
}

const examples = `  scorelens --sample fraud              explore a built-in sample
  scorelens preds.csv                   explore a file of labels and scores
  scorelens old.csv new.csv             compare two models
  scorelens sub.csv --truth labels.csv  take the labels from another file
  scorelens report preds.csv --pick precision=0.9 --json
  scorelens report preds.csv -o report.html
  scorelens slices preds.csv            find where the model fails
  scorelens learn                       short lessons on these metrics
  scorelens practice                    exercises, up to AP by hand`

func (c *call) commands() *cobra.Command {
	root := &cobra.Command{
		Use:   "scorelens [FILE...]",
		Short: "Explore a classifier's scores: move the threshold, and see how AP is earned",
		Long: "Explore a classifier's scores: move the threshold, and see how AP is earned.\n\n" +
			"A FILE is CSV or other delimited text, JSON, JSON Lines, Parquet, xlsx or NumPy,\n" +
			"a folder of them, or - for standard input. A COL is a name or a number from 1.\n" +
			"With several files it applies to those that have it, and FILE:COL names one\n" +
			"file's. The COL none keeps --score, --pred, --models, --id, --weight, --count,\n" +
			"--cluster or --group from being detected.\n" +
			"When output is not a terminal, this prints the report.",
		Example:           examples,
		Version:           versionText(),
		Args:              cobra.ArbitraryArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: c.start,
		RunE:              c.explore,
	}
	c.addInputFlags(root)
	c.addReportFlags(root)
	c.addExplorerFlags(root)
	c.addAppearanceFlags(root)
	addCommandGroup(root, "Commands that evaluate",
		c.reportCommand(), c.slicesCommand(), c.exportCommand(), c.plotCommand())
	addCommandGroup(root, "Commands that teach",
		c.learnCommand(), c.practiceCommand(), c.worksheetCommand(), c.simulateCommand(), c.fitCommand())
	others := addCommandGroup(root, "Other commands", c.samplesCommand())
	root.SetHelpCommandGroupID(others)
	root.SetCompletionCommandGroupID(others)
	root.SetUsageTemplate(usageTemplate)
	return root
}

func (c *call) start(command *cobra.Command, _ []string) error {
	err := checkValues(command, c.args)
	c.hasStarted = err == nil
	return err
}

func versionText() string {
	info, found := debug.ReadBuildInfo()
	if version == "" && found {
		return info.Main.Version
	}
	return version
}

// hasTerminal reports whether standard output is a terminal that can move its cursor.
func (s Streams) hasTerminal() bool { return isTerminal(s.Out) && os.Getenv("TERM") != "dumb" }

func isTerminal(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// hasPipe reports whether standard input brings data.
func (s Streams) hasPipe() bool {
	file, isFile := s.In.(*os.File)
	if !isFile {
		return s.In != nil
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}
