package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"scorelens/model/format"
	"scorelens/model/load"
)

// A flag is never ignored: one that would have no effect is an error.

// choicesKey is the annotation that lists the only values that a flag takes.
const choicesKey = "choices"

// restrict limits a flag to some values, and has the shell offer them.
func restrict(command *cobra.Command, flag string, values ...string) {
	command.Flag(flag).Annotations = map[string][]string{choicesKey: values}
	complete(command, flag, values...)
}

// checkValues goes through the arguments again, since parsing keeps only a
// flag's last value. It refuses an empty value, one that is not among the
// flag's choices, and a second one where a flag takes one. A switch may repeat.
func checkValues(command *cobra.Command, args []string) error {
	if command.DisableFlagParsing {
		return nil
	}
	set := pflag.NewFlagSet(command.Name(), pflag.ContinueOnError)
	set.AddFlagSet(command.Flags())
	given := map[string]string{}
	return set.ParseAll(args, func(flag *pflag.Flag, value string) error {
		earlier, isRepeat := given[flag.Name]
		given[flag.Name] = value
		_, takesSeveral := flag.Value.(pflag.SliceValue)
		isSameSwitch := flag.NoOptDefVal != "" && value == earlier
		choices := flag.Annotations[choicesKey]
		switch {
		case value == "":
			return fmt.Errorf("--%s has an empty value: give it one, or leave it out", flag.Name)
		case choices != nil && !slices.Contains(choices, value):
			return fmt.Errorf("--%s %s: use %s", flag.Name, value, format.Alternatives(choices))
		case isRepeat && !takesSeveral && !isSameSwitch:
			return fmt.Errorf("--%s takes one value, and was given both %q and %q", flag.Name, earlier, value)
		}
		return nil
	})
}

// refuseFlags returns an error if any of some flags was given. The reason
// follows the words "does not apply".
func refuseFlags(command *cobra.Command, reason string, flags ...string) error {
	for _, flag := range flags {
		if command.Flags().Changed(flag) {
			return usageError{fmt.Errorf("--%s does not apply %s", flag, reason)}
		}
	}
	return nil
}

// refuseFlagsWithoutInput refuses all but the flags about the terminal.
func refuseFlagsWithoutInput(command *cobra.Command) error {
	var flags []string
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, flag.Name) })
	return refuseFlags(command, "without a file: name one, or try --sample fraud", flags...)
}

// omitGroupFlag is for a command whose output is of all the rows together. Its
// help leaves --group out, and it accepts only --group none.
func (c *call) omitGroupFlag(command *cobra.Command) {
	command.Flag("group").Hidden = true
	command.PreRunE = func(command *cobra.Command, _ []string) error { return c.refuseGroups(command, command.Name()) }
}

// refuseGroups refuses any --group but none, for an output of all the rows together.
func (c *call) refuseGroups(command *cobra.Command, output string) error {
	if slices.Equal(c.loadOptions.Groups, []string{load.None}) {
		return nil
	}
	return refuseFlags(command, "to "+output+", whose output is of all the rows together; "+
		"report and export groups give each group's metrics, and the explorer can export one group", "group")
}
