package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
)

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
	freeAfterReading(study)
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
