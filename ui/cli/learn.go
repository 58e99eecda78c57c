package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model/format"
	"scorelens/ui"
	"scorelens/ui/lesson"
)

// learnFlags are the flags of the learn command.
type learnFlags struct {
	step           int
	prints, checks bool
}

func (c *call) learnCommand() *cobra.Command {
	var flags learnFlags
	command := &cobra.Command{
		Use:   "learn [LESSON | FILE.md]",
		Short: "Take a short lesson on these metrics, or run one of your own",
		Example: "  scorelens learn                       list the lessons\n" +
			"  scorelens learn ap --step 3           start a lesson at its third step\n" +
			"  scorelens learn ap --print > my.md    start writing your own\n" +
			"  scorelens learn my.md --check         check it, and list its answers\n" +
			"  scorelens learn my.md                 run it",
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return lessonNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return c.listLessons(command)
			}
			return c.learn(command, args[0], flags)
		},
	}
	command.Flags().IntVar(&flags.step, "step", 1, "start at step `N`")
	command.Flags().BoolVar(&flags.prints, "print", false, "print the lesson's file, as a start for your own")
	command.Flags().BoolVar(&flags.checks, "check", false, "check the lesson, and list its steps with their answers")
	command.MarkFlagsMutuallyExclusive("step", "print", "check")
	return command
}

func lessonNames() []string {
	var names []string
	for _, source := range lesson.BuiltIn() {
		names = append(names, source.Name)
	}
	return names
}

func (c *call) listLessons(command *cobra.Command) error {
	for _, flag := range []string{"step", "print", "check"} {
		if command.Flags().Changed(flag) {
			return usageError{fmt.Errorf("--%s needs a lesson: name one, such as ap, or a file", flag)}
		}
	}
	if c.hasTerminal() {
		return c.runExplorer(command.Context(), ui.Options{ListsLessons: true})
	}
	var list strings.Builder
	for _, source := range lesson.BuiltIn() {
		fmt.Fprintf(&list, "%-18s%s\n", source.Name, source.Title())
	}
	_, err := fmt.Fprint(c.Out, list.String())
	return err
}

func (c *call) learn(command *cobra.Command, name string, flags learnFlags) error {
	source, err := findLesson(name)
	if err != nil {
		return err
	}
	if flags.prints {
		text := source.Text
		if isTerminal(c.Out) {
			text = format.CleanLines(text)
		}
		_, err := fmt.Fprint(c.Out, text)
		return err
	}
	opened, err := lesson.Open(command.Context(), source)
	if err != nil {
		return err
	}
	defer opened.Close()
	switch {
	case flags.checks:
		_, err := fmt.Fprint(c.Out, opened.AnswerKey())
		return err
	case flags.step < 1 || flags.step > len(opened.Steps):
		return usageError{fmt.Errorf("there is no step %d: give --step a number from 1 to %d", flags.step, len(opened.Steps))}
	case !c.hasTerminal():
		return usageError{errors.New("a lesson needs a terminal for its output; --check and --print do not")}
	}
	return c.runExplorer(command.Context(), ui.Options{Lesson: opened, LessonStep: flags.step - 1})
}

// findLesson takes a built-in lesson's name or number, or else a path.
func findLesson(name string) (lesson.Source, error) {
	if source, found := lesson.Find(name); found {
		return source, nil
	}
	if _, err := os.Stat(name); err == nil || filepath.Ext(name) != "" || filepath.Base(name) != name {
		return lesson.ReadFile(name)
	}
	known := strings.Join(lessonNames(), ", ")
	return lesson.Source{}, usageError{fmt.Errorf("there is no lesson %q; the lessons are %s", name, known)}
}
