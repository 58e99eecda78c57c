package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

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
	if err := checkDetachedValues(command, args); err != nil {
		return err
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

// checkDetachedValues refuses what is plainly a flag's optional value, but follows a space and so would be a file.
func checkDetachedValues(command *cobra.Command, args []string) error {
	for i := 1; i < len(args) && args[i-1] != "--"; i++ {
		name, isFlag := strings.CutPrefix(args[i-1], "--")
		flag, value := command.Flags().Lookup(name), args[i]
		if !isFlag || flag == nil || flag.NoOptDefVal == "" {
			continue
		}
		if _, err := os.Stat(value); err != nil && couldBeValueOf(flag, value) {
			return fmt.Errorf("--%s takes its value after an equals sign: write --%[1]s=%s", name, value)
		}
	}
	return nil
}

// couldBeValueOf is for a flag whose value is optional, which is a switch or takes a number.
func couldBeValueOf(flag *pflag.Flag, value string) bool {
	if flag.NoOptDefVal == "true" {
		return value == "true" || value == "false"
	}
	_, err := strconv.ParseFloat(value, 64)
	return err == nil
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
