package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/report"
)

// gateFlags are the checks that the report must pass.
type gateFlags struct {
	floors, ceilings []string
	marginText       string // empty without --fail-if-worse
}

// gates are those flags, parsed.
type gates struct {
	limits []eval.Gate
	margin *float64 // nil without --fail-if-worse
}

func (c *call) addGateFlags(command *cobra.Command) {
	set := command.Flags()
	set.StringArrayVar(&c.floors, message.FlagMin, nil,
		"exit 3 unless a metric reaches a floor: `KEY=X`, such as recall=0.8 or 'groups.*.recall=0.7'; may repeat")
	set.StringArrayVar(&c.ceilings, message.FlagMax, nil, "exit 3 if a metric is over a ceiling: `KEY=X`; may repeat")
	set.StringVar(&c.marginText, message.FlagFailIfWorse, "",
		"exit 3 if a model's AP is shown to be below the baseline's by more than `MARGIN`, or cannot be compared; "+
			"write a margin as --fail-if-worse=0.01")
	set.Lookup(message.FlagFailIfWorse).NoOptDefVal = "0"
}

func (f *gateFlags) hasGates() bool {
	return f.floors != nil || f.ceilings != nil || f.marginText != ""
}

func (f *gateFlags) parseGates() (parsed gates, err error) {
	for i, text := range slices.Concat(f.floors, f.ceilings) {
		flag := message.FlagMin
		if i >= len(f.floors) {
			flag = message.FlagMax
		}
		gate, err := eval.ParseGate(text, flag == message.FlagMax)
		if err != nil {
			return gates{}, flagError(flag, err)
		}
		parsed.limits = append(parsed.limits, gate)
	}
	if f.marginText == "" {
		return parsed, nil
	}
	margin, err := eval.ParseMargin(f.marginText)
	parsed.margin = &margin
	return parsed, flagError(message.FlagFailIfWorse, err)
}

// checkGates tries every gate. It warns of one that passed without checking every class or group.
func (c *call) checkGates(ctx context.Context, g gates, e *eval.Evaluation) (checks []eval.Check, err error) {
	if g.margin != nil {
		checks, err = e.CheckNotWorse(*g.margin)
		if err != nil {
			return nil, usageError{err}
		}
	}
	ofLimits, err := e.Check(g.limits, func(result *eval.Result, withGroups bool) []byte {
		return report.ModelJSON(ctx, result, withGroups)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, usageError{err}
	}
	for _, check := range ofLimits {
		if check.HasPassed && check.Skipped > 0 {
			fmt.Fprintln(c.Err, "scorelens:", format.Clean(check.Text))
		}
	}
	return append(checks, ofLimits...), nil
}
