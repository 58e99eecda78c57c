package cli

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
)

// completeColumns has the shell offer the first file's columns for some flags.
// After FILE: it offers that file's.
func (c *call) completeColumns(command *cobra.Command, flags ...string) {
	for _, flag := range flags {
		offer := func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			prefix := ""
			if at := slices.IndexFunc(args, func(file string) bool { return strings.HasPrefix(typed, file+":") }); at >= 0 {
				prefix = args[at] + ":"
				args = args[at : at+1]
			}
			var offers []string
			for _, name := range c.columnNames(command.Context(), args) {
				if name != "" && name == format.Clean(name) {
					offers = append(offers, prefix+name)
				}
			}
			if flag == message.FlagWhere { // an operator and a value follow
				return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
			}
			if prefix == "" && flag != "label" && flag != "target" { // those two roles cannot be left out
				offers = append(offers, load.None)
			}
			return offers, cobra.ShellCompDirectiveNoFileComp
		}
		_ = command.RegisterFlagCompletionFunc(flag, offer)
	}
}

// columnNames reads the first file's column names, and gives none on any error.
// It never reads a pipe, which could make the shell wait.
func (c *call) columnNames(ctx context.Context, args []string) []string {
	files := slices.DeleteFunc(args, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular() && !info.IsDir()
	})
	inputs, err := c.inputs(files)
	if err != nil || len(files) == 0 && c.sample == "" {
		return nil
	}
	loader := load.New(inputs...)
	defer loader.Close()
	names, _ := loader.Columns(ctx)
	return names
}
