package cli

import (
	"github.com/spf13/cobra"

	"scorelens/model/eval"
)

// gateFlags are the checks that the report must pass.
type gateFlags struct{ floors []string }

func (c *call) addGateFlags(command *cobra.Command) {
	command.Flags().StringArrayVar(&c.floors, "min", nil, "exit 3 unless a metric reaches a floor: `KEY=X`; may repeat")
}

func (f *gateFlags) hasGates() bool { return f.floors != nil }

func (f *gateFlags) parseGates() ([]eval.Gate, error) {
	var gates []eval.Gate
	for _, text := range f.floors {
		gate, err := eval.ParseGate(text)
		if err != nil {
			return nil, flagError("min", err)
		}
		gates = append(gates, gate)
	}
	return gates, nil
}
