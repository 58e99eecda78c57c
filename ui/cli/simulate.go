package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/simulation"
	"scorelens/ui"
)

func (c *call) simulateCommand() *cobra.Command {
	settings := simulation.Defaults()
	command := &cobra.Command{
		Use:     "simulate",
		Short:   "Draw synthetic scores, and see the curves move with the settings",
		Example: "  scorelens simulate\n  scorelens simulate --prevalence 2% --separation 2 --rows 5000",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			prevalence, err := c.prevalence()
			if err != nil {
				return err
			}
			if prevalence > 0 {
				settings.Prevalence = prevalence
			}
			if err := settings.Check(); err != nil {
				return err
			}
			if !c.hasTerminal() {
				return usageError{errors.New("simulate needs a terminal for its output; " +
					"for a table of synthetic scores, try scorelens samples fraud")}
			}
			return c.runExplorer(command.Context(), ui.Options{Simulation: &settings})
		},
	}
	set := command.Flags()
	set.StringVar(&c.prevalenceText, message.FlagPrevalence, "",
		"start with a share `X` of positives, such as 0.01 or 1% (default "+format.Exact(settings.Prevalence)+")")
	set.Float64Var(&settings.Separation, "separation", settings.Separation,
		"start with the means `X` SD apart")
	set.IntVar(&settings.Rows, "rows", settings.Rows, "start with `N` rows in each test set")
	set.Uint64Var(&settings.Seed, "seed", settings.Seed, "the same `N` gives the same draws")
	return command
}
