package cli

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func allCommands() []*cobra.Command {
	root := (&call{}).commands()
	return append(root.Commands(), root)
}

func TestEveryFlagAndCommandIsInAGroup(t *testing.T) {
	isUsed := map[string]bool{}
	for _, command := range allCommands() {
		if command.HasParent() && command.GroupID == "" {
			t.Errorf("%s is in no group", command.Name())
		}
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			group := groupOf(command, flag.Name)
			if group < 0 {
				t.Fatalf("%s --%s is in none of flagGroups", command.Name(), flag.Name)
			}
			isUsed[flagGroups[group].title+flag.Name] = true
		})
	}
	for _, group := range flagGroups {
		for name := range strings.FieldsSeq(group.flags) {
			if !isUsed[group.title+name] {
				t.Errorf("no command has --%s under %q", name, group.title)
			}
		}
	}
}

func TestHelpListsEachFlagOnceAndFitsATerminal(t *testing.T) {
	for _, command := range allCommands() {
		var help strings.Builder
		args := append(strings.Fields(command.CommandPath())[1:], "--help")
		if status := Run(args, Streams{Out: &help, Err: &help}); status != 0 {
			t.Fatalf("%v: exit status %d", args, status)
		}
		for line := range strings.SplitSeq(help.String(), "\n") {
			if utf8.RuneCountInString(line) > helpWidth {
				t.Errorf("%v has a long line: %s", args, line)
			}
		}
		check := func(flag *pflag.Flag) {
			entries := regexp.MustCompile(`(?m)^  (-\w,|   ) --`+flag.Name+`[ []`).FindAllString(help.String(), -1)
			if len(entries) != 1 && !flag.Hidden {
				t.Errorf("%v lists --%s %d times", args, flag.Name, len(entries))
			}
		}
		command.LocalFlags().VisitAll(check)
		command.InheritedFlags().VisitAll(check)
	}
}
