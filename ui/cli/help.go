package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const helpWidth = 80

// flagGroup is the flags of one job, in the order that help lists them.
type flagGroup struct {
	title   string
	flags   string // separated by spaces
	command string // if it is set, the group is only in this command's help
}

// flagGroups are in the order of help. A flag belongs to the first that names it.
var flagGroups = []flagGroup{
	{title: "Fitting", flags: "target model k scale test-size seed", command: "fit"},
	{title: "The lesson", flags: "step print check", command: "learn"},
	{title: "The simulation", flags: "prevalence separation rows seed", command: "simulate"},
	{title: "Reading a file", flags: "sample ranking truth watch format delimiter quotes decimal encoding sheet"},
	{title: "Choosing columns", flags: "label score pred positive lower-is-positive softmax models id weight count"},
	{title: "Choosing rows and groups", flags: "where group cluster unscored prevalence"},
	{title: "The threshold", flags: "threshold threshold-for pick pick-on cautious"},
	{title: "Comparing and gates", flags: "baseline min max fail-if-worse"},
	{title: "Search and detection", flags: "query at iou shift-categories"},
	{title: "The exercises", flags: "level seed"},
	{title: "Output", flags: "output kind only json markdown detail"},
	{title: "Looks", flags: "theme ascii hide-results"},
}

const usageTemplate = `Usage:{{if .Runnable}}
  {{.UseLine}}{{end}}{{if .HasAvailableSubCommands}}
  {{.CommandPath}} [command]{{end}}
{{- if .HasExample}}

Examples:
{{.Example}}{{end}}
{{- range $group := .Groups}}

{{.Title}}{{range $.Commands}}{{if eq .GroupID $group.ID}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}
{{- if not .AllChildCommandsHaveGroup}}

Commands:{{range .Commands}}{{if and .IsAvailableCommand (not .GroupID)}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}
{{flagsByJob .}}
{{- if .HasAvailableSubCommands}}
Use "{{.CommandPath}} [command] --help" for more about a command.
{{end}}`

func init() {
	cobra.AddTemplateFunc("flagsByJob", flagsByJob)
	cobra.EnableCommandSorting = false
}

// addCommandGroup adds commands that help lists under one title, and returns the group's id.
func addCommandGroup(root *cobra.Command, title string, commands ...*cobra.Command) string {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
	return title
}

// groupOf returns the index of a flag's group. It is -1 for cobra's own flags, such as --help.
func groupOf(command *cobra.Command, flag string) int {
	return slices.IndexFunc(flagGroups, func(group flagGroup) bool {
		return slices.Contains(strings.Fields(group.flags), flag) && (group.command == "" || group.command == command.Name())
	})
}

// flagsByJob lists a command's flags under the titles of their groups.
func flagsByJob(command *cobra.Command) string {
	var text strings.Builder
	list := func(title string, flags []*pflag.Flag) {
		set := pflag.NewFlagSet(title, pflag.ContinueOnError)
		set.SortFlags = false
		for _, flag := range flags {
			set.AddFlag(flag)
		}
		if set.HasAvailableFlags() {
			// The spaces stand in for the characters taken out, which keeps the descriptions aligned.
			usages := optionalValue.ReplaceAllString(set.FlagUsagesWrapped(helpWidth), "[=$1]    ")
			text.WriteString("\n" + title + ":\n" + usages)
		}
	}
	for i, group := range flagGroups {
		var flags []*pflag.Flag
		for name := range strings.FieldsSeq(group.flags) {
			if flag := command.Flag(name); flag != nil && groupOf(command, name) == i {
				flags = append(flags, flag)
			}
		}
		list(group.title, flags)
	}
	var others []*pflag.Flag
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if groupOf(command, flag.Name) < 0 {
			others = append(others, flag)
		}
	})
	list("Other flags", others)
	return text.String()
}

// optionalValue is how pflag writes a value that may be left out, though it must follow an equals sign.
var optionalValue = regexp.MustCompile(` ([A-Z]+)\[="0"\]`)
