package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
)

var errNoInput = usageError{errors.New("name a file of labels and scores, or try --sample fraud")}

// inputs turns file arguments, --sample and --ranking into things to open. With none of them
// it takes standard input, if that brings data.
func (c *call) inputs(files []string) ([]load.Input, error) {
	if c.rankings != nil {
		return c.rankingInputs(files)
	}
	var inputs []load.Input
	if c.sample != "" {
		sample, err := findSample(c.sample)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, sample.Input())
	} else if len(files) == 0 && c.hasPipe() {
		files = []string{"-"}
	}
	for i, file := range files {
		switch {
		case file != "-":
			inputs = append(inputs, load.Input{Name: file})
		case slices.Contains(files[:i], "-"):
			return nil, usageError{errors.New("standard input (-) can be named only once")}
		default:
			inputs = append(inputs, load.Input{Name: message.StandardInput, Stream: c.In})
		}
	}
	return inputs, nil
}

// rankingInputs refuses at once whatever cannot go with a typed ranking, since no screen could mend it.
func (c *call) rankingInputs(files []string) ([]load.Input, error) {
	inputs, err := load.RankingInputs(c.rankings...)
	if err != nil {
		return nil, err
	}
	name := inputs[0].Name
	switch {
	case len(files) > 0:
		return nil, message.RankingAmongFiles(files[0])
	case c.sample != "":
		return nil, usageError{errors.New("give --ranking or --sample, not both")}
	case c.pickOn != "":
		return nil, message.FlagDoesNotApply(name, message.FlagPickOn, message.TypedRanking, "")
	case c.isWatching:
		return nil, message.FlagDoesNotApply(name, "watch", message.TypedRanking, "")
	}
	return inputs, c.loadOptions.CheckForRanking(name)
}

// protected lists the paths that no output may replace.
func (c *call) protected(files []string) []string {
	paths := append(slices.Clone(files), c.loadOptions.Truth, c.pickOn)
	if file, isFile := c.In.(*os.File); isFile {
		paths = append(paths, file.Name()) // /dev/stdin leads to a redirected file
	}
	return paths
}

// evaluate loads and ranks the files, and hands the result to use while their
// rows can still be read.
func (c *call) evaluate(ctx context.Context, files []string, keepRows bool, use func(*eval.Evaluation) error) error {
	point, err := c.operatingPoint()
	if err != nil {
		return err
	}
	prevalence, err := c.prevalence()
	if err != nil {
		return err
	}
	inputs, err := c.inputs(files)
	if err != nil {
		return err
	}
	if len(inputs) == 0 {
		return errNoInput
	}
	if err := c.prepareRule(ctx, &point, &c.loadOptions, prevalence); err != nil {
		return err
	}
	loader := load.New(inputs...)
	defer loader.Close()
	loader.Stdin = c.In
	study, err := loader.Load(ctx, c.loadOptions)
	if err != nil {
		return err
	}
	c.settled = loader.State().Settled
	study, err = eval.AtPrevalence(study, prevalence)
	if err != nil {
		return err
	}
	evaluation, err := eval.Evaluate(ctx, study, point, keepRows)
	if err != nil {
		return err
	}
	return withUnmetRules(evaluation, use(evaluation))
}

// withUnmetRules makes a command that has written its output fail if the rule is out of
// reach for some classes. It takes what the command returned.
func withUnmetRules(e *eval.Evaluation, err error) error {
	const listed = 12
	failures := e.UnmetRules()
	failedGates, isGates := errors.AsType[*message.UnmetError](err)
	if failures == nil || err != nil && !isGates {
		return err
	}
	if rest := len(failures) - listed; rest > 1 {
		failures = append(failures[:listed], "the rule is out of reach for "+format.Count(rest)+" more classes")
	}
	if isGates {
		failures = append(failures, failedGates.Message)
	}
	return &message.UnmetError{Message: strings.Join(failures, "\n")}
}

// warn prints the notes for a command whose output has no place for them.
func (c *call) warn(e *eval.Evaluation) {
	for _, note := range e.Notes() {
		if !eval.FollowsThreshold(note) {
			fmt.Fprintf(c.Err, "scorelens: note (%s): %s\n", note.Code, format.Clean(note.Message))
		}
	}
}

// completeColumns has the shell offer the first file's columns for some flags.
// After FILE: it offers that file's.
func (c *call) completeColumns(command *cobra.Command, flags ...string) {
	for _, flag := range flags {
		offer := func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			prefix := ""
			if at := slices.IndexFunc(args, func(file string) bool { return strings.HasPrefix(typed, file+":") }); at >= 0 {
				prefix = args[at] + ":"
				args = args[at : at+1]
			}
			var offers []string
			for _, name := range c.columnNames(command.Context(), args) {
				if name != "" && name == format.Clean(name) {
					offers = append(offers, prefix+name)
				}
			}
			if flag == message.FlagWhere { // an operator and a value follow
				return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
			}
			if prefix == "" && flag != "label" && flag != "target" { // those two roles cannot be left out
				offers = append(offers, load.None)
			}
			return offers, cobra.ShellCompDirectiveNoFileComp
		}
		_ = command.RegisterFlagCompletionFunc(flag, offer)
	}
}

// columnNames reads the first file's column names, and gives none on any error.
// It never reads a pipe, which could make the shell wait.
func (c *call) columnNames(ctx context.Context, args []string) []string {
	files := slices.DeleteFunc(args, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular() && !info.IsDir()
	})
	inputs, err := c.inputs(files)
	if err != nil || len(files) == 0 && c.sample == "" {
		return nil
	}
	loader := load.New(inputs...)
	defer loader.Close()
	names, _ := loader.Columns(ctx)
	return names
}
