package cli

import (
	"context"
	"errors"

	"scorelens/model/eval"
	"scorelens/model/load"
)

// checkPickOn refuses a --pick-on that cannot apply.
func (f *flags) checkPickOn() error {
	switch {
	case f.pickOn != "" && f.pick == "":
		return usageError{errors.New("--pick-on needs a rule to choose the threshold by, such as --pick precision=0.9")}
	case f.pickOn == "-":
		return usageError{errors.New("--pick-on needs the name of a file, and cannot read standard input")}
	}
	return nil
}

// prepareRule adds the rule's columns of costs to the options, and picks the
// thresholds on the file of --pick-on.
func (c *call) prepareRule(
	ctx context.Context, point *eval.OperatingPoint, options *load.Options, prevalence float64,
) error {
	options.Costs = point.CostColumns()
	if c.pickOn == "" {
		return nil
	}
	study, err := load.ForPicking(ctx, c.pickOn, *options)
	if err != nil {
		return err
	}
	study, err = eval.AtPrevalence(study, prevalence)
	if err != nil {
		return err
	}
	point.PickOn, err = eval.NewPickOn(ctx, c.pickOn, study, point.Rule)
	return err
}
