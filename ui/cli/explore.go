package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

	"scorelens/model/load"
	"scorelens/ui"
	"scorelens/ui/theme"
	"scorelens/ui/watch"
)

// explore opens the explorer, or prints the report where there is no terminal
// for it or a flag asks for one.
func (c *call) explore(command *cobra.Command, files []string) error {
	if !c.hasTerminal() || c.asksForReport() || c.hasGates() {
		if c.isWatching {
			return usageError{errors.New("--watch does not apply to a report, which is printed once: " +
				"it needs a terminal, and no flag that asks for a report")}
		}
		if c.hidesResults {
			return usageError{errors.New("--hide-results does not apply to a report: it needs the explorer, on a terminal")}
		}
		return c.report(command, files)
	}
	if (slices.Contains(files, "-") || c.loadOptions.Truth == "-") && !c.hasPipe() {
		return usageError{errors.New("- stands for a pipe, and nothing is piped in")}
	}
	inputs, err := c.inputs(files)
	if err != nil {
		return err
	}
	if len(inputs) == 0 {
		if err := refuseFlagsWithoutInput(command); err != nil {
			return err
		}
	}
	if c.isWatching && watch.Paths(inputs, c.loadOptions.Truth) == nil {
		return usageError{errors.New("--watch does not apply to a pipe or a sample: name a file or a folder")}
	}
	return c.exploreInputs(command.Context(), inputs, c.loadOptions, files)
}

func (c *call) exploreInputs(ctx context.Context, inputs []load.Input, loadOptions load.Options, files []string) error {
	point, err := c.operatingPoint()
	if err != nil {
		return err
	}
	prevalence, err := c.prevalence()
	if err != nil {
		return err
	}
	if err := c.prepareRule(ctx, &point, &loadOptions, prevalence); err != nil {
		return err
	}
	return c.runExplorer(ctx, ui.Options{
		Inputs: inputs, LoadOptions: loadOptions, OperatingPoint: point, Prevalence: prevalence,
		Stdin: c.In, Protected: c.protected(files), Watch: c.isWatching, HidesResults: c.hidesResults,
	})
}

func (c *call) runExplorer(ctx context.Context, options ui.Options) error {
	options.Terminal = c.Out
	// With a pipe on standard input, Bubble Tea reads the keys as bytes there too.
	options.IsWindowsConsole = runtime.GOOS == "windows" && isTerminal(os.Stdin)
	options.Theme = theme.New(colourProfile(c.Out), c.isASCII)
	options.Theme.SetLight(c.theme == "light")
	// A terminal of 16 colours may be a console that would print the query.
	options.AsksBackground = c.theme == "auto" && options.Theme.HasBackgrounds()
	summary, err := ui.Run(ctx, options)
	fmt.Fprint(c.Out, summary)
	return err
}

// colourProfile gives 16 colours to the terminals that termenv does not know, such as screen and tmux.
// Only the VT series has none.
func colourProfile(terminal io.Writer) termenv.Profile {
	output := termenv.NewOutput(terminal, termenv.WithTTY(true))
	if output.EnvNoColor() || strings.HasPrefix(os.Getenv("TERM"), "vt") {
		return output.EnvColorProfile()
	}
	return min(output.EnvColorProfile(), termenv.ANSI)
}
