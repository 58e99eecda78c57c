package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"scorelens/model/exercise"
	"scorelens/model/format"
	"scorelens/ui"
	"scorelens/ui/practice"
)

func (c *call) practiceCommand() *cobra.Command {
	var seed, levelName string
	command := &cobra.Command{
		Use:     "practice",
		Short:   "Work out a confusion matrix, precision, recall and AP by hand",
		Example: "  scorelens practice\n  scorelens practice --level ties --seed 7",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			number, err := exerciseSeed(seed)
			if err != nil {
				return err
			}
			if !c.hasTerminal() {
				return usageError{errors.New("practice needs a terminal for its output; " +
					"scorelens worksheet prints exercises")}
			}
			level, _ := exercise.LevelNamed(levelName)
			return c.runExplorer(command.Context(), ui.Options{Practice: &practice.Start{Seed: number, Level: level}})
		},
	}
	addExerciseSeedFlag(command, &seed)
	levels := exercise.LevelNames()
	command.Flags().StringVar(&levelName, "level", levels[0], "the `LEVEL` to start at: "+format.Alternatives(levels))
	restrict(command, "level", levels...)
	return command
}

func addExerciseSeedFlag(command *cobra.Command, seed *string) {
	command.Flags().StringVar(seed, "seed", "", "the same `N` gives the same exercises; without it they are fresh")
}

// exerciseSeed reads --seed, or draws a seed if there is none.
func exerciseSeed(text string) (uint32, error) {
	if text == "" {
		return exercise.FreshSeed(), nil
	}
	seed, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, usageError{fmt.Errorf("--seed %s: use a whole number from 0 to %d", text, uint32(math.MaxUint32))}
	}
	return uint32(seed), nil
}
