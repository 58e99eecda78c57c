package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

	"scorelens/model/load"
	"scorelens/ui"
	"scorelens/ui/lesson"
	"scorelens/ui/theme"
)

// explore opens the explorer, or prints the report where there is no screen
// for it or a flag asks for one.
func (c *call) explore(command *cobra.Command, files []string) error {
	if !c.hasScreen() || c.isJSON || c.minimums != nil {
		return c.report(command, files)
	}
	if (slices.Contains(files, "-") || c.choices.Truth == "-") && !c.hasPipe() {
		return wrongCall{errors.New("- stands for a pipe, and nothing is piped in")}
	}
	inputs, err := c.inputs(files)
	if err != nil {
		return err
	}
	return c.exploreInputs(command.Context(), inputs, c.choices, files)
}

func (c *call) exploreInputs(ctx context.Context, inputs []load.Input, choices load.Choices, files []string) error {
	operating, err := c.operating()
	if err != nil {
		return err
	}
	return c.runScreen(ctx, ui.Options{Inputs: inputs, Choices: choices, Operating: operating, Stdin: c.In, Protected: c.protected(files)})
}

func (c *call) runScreen(ctx context.Context, options ui.Options) error {
	profile := termenv.NewOutput(c.Out, termenv.WithTTY(true)).EnvColorProfile()
	options.Terminal, options.Theme = c.Out, theme.New(profile, c.isASCII)
	options.Theme.SetLight(c.theme == "light")
	// A terminal of 16 colours may be a console that would print the question.
	options.AsksBackground = c.theme == "auto" && options.Theme.HasBackgrounds()
	parting, err := ui.Run(ctx, options)
	fmt.Fprint(c.Out, parting)
	return err
}

func (c *call) learnCommand() *cobra.Command {
	var names []string
	var list strings.Builder
	for _, l := range lesson.All() {
		names = append(names, l.Name)
		fmt.Fprintf(&list, "%-18s%s\n", l.Name, l.Title)
	}
	return &cobra.Command{
		Use:       "learn [LESSON]",
		Short:     "Take a short lesson on these metrics",
		Example:   "  scorelens learn\n  scorelens learn ap",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(command *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			switch _, found := lesson.Find(name); {
			case name != "" && !found:
				return wrongCall{fmt.Errorf("there is no lesson %q; the lessons are %s", name, strings.Join(names, ", "))}
			case c.hasScreen():
				return c.runScreen(command.Context(), ui.Options{Lesson: name, ListsLessons: true})
			case name != "":
				return wrongCall{errors.New("a lesson needs a terminal for its output")}
			}
			_, err := fmt.Fprint(c.Out, list.String())
			return err
		},
	}
}
