package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/ui/report"
)

func (c *call) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Print the metrics, as text, JSON, Markdown or a web page",
		Example: `  scorelens report preds.csv
  scorelens report preds.csv --pick precision=0.9 --cautious
  scorelens report preds.csv --json --min average_precision=0.8
  scorelens report old.csv new.csv --markdown
  scorelens report preds.csv -o report.html`,
		RunE: c.report,
	}
	c.addInputFlags(command)
	c.addReportFlags(command)
	return command
}

// formatFlags say how the report is written.
type formatFlags struct {
	isJSON, isMarkdown, hasDetail bool
	namedThresholds               []string
}

func (c *call) addFormatFlags(command *cobra.Command) {
	set := command.Flags()
	c.addThresholdForFlag(command)
	set.BoolVar(&c.isJSON, "json", false, "print the report as JSON")
	set.BoolVar(&c.isMarkdown, "markdown", false, "print the report as Markdown, for a pull request")
	set.StringVarP(&c.output, "output", "o", "", "write the report to `PATH`: .html, .md, .txt or .json")
	set.BoolVar(&c.hasDetail, "detail", false, "give each model's own report, even for more than three")
}

func (c *call) addThresholdForFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&c.namedThresholds, message.FlagThresholdFor, nil,
		"one model's or class's own threshold: `NAME=X`; may repeat")
}

// asksForReport reports whether a flag asks for the report in place of the explorer.
func (c *call) asksForReport() bool {
	return c.isJSON || c.isMarkdown || c.hasDetail || c.output != "" || c.namedThresholds != nil
}

// reportFormat reads --json, --markdown and the extension of --output.
func (c *call) reportFormat() (report.Format, error) {
	asked, flag := report.TextFormat, ""
	switch {
	case c.isJSON && c.isMarkdown:
		return "", usageError{errors.New("give --json or --markdown, not both")}
	case c.isJSON:
		asked, flag = report.JSONFormat, "--json"
	case c.isMarkdown:
		asked, flag = report.MarkdownFormat, "--markdown"
	}
	if c.output == "" || c.output == "-" {
		return asked, nil
	}
	named, err := report.FormatOf(c.output)
	switch {
	case flag == "":
		return named, err
	case err == nil && named != asked:
		const conflict = "%s conflicts with -o %s: end the name in %s, or leave out %[1]s"
		return "", usageError{fmt.Errorf(conflict, flag, c.output, asked)}
	}
	return asked, nil
}

func (c *call) report(command *cobra.Command, files []string) error {
	ctx := command.Context()
	as, err := c.reportFormat()
	if err != nil {
		return err
	}
	if as == report.JSONFormat && c.hasDetail {
		return refuseFlags(command, "to JSON, which always has every model's metrics", "detail")
	}
	if c.isASCII && (as == report.MarkdownFormat || as == report.HTMLFormat) {
		return refuseFlags(command, "to Markdown or HTML, which are always UTF-8", "ascii")
	}
	gates, err := c.parseGates()
	if err != nil {
		return err
	}
	return c.evaluateAtNamedThresholds(ctx, files, as == report.HTMLFormat, func(e *eval.Evaluation) error {
		if len(e.Models) == 1 && c.hasDetail {
			return refuseFlags(command, "to one model, whose report is always whole", "detail")
		}
		if err := c.requireBaseline(files, e); err != nil {
			return err
		}
		checks, err := c.checkGates(ctx, gates, e)
		if err != nil {
			return err
		}
		again, err := c.reproducingCommand(command, files)
		if err != nil {
			return err
		}
		r := report.Report{Evaluation: e, Checks: checks, Command: again, HasDetail: c.hasDetail, IsASCII: c.isASCII}
		return cmp.Or(c.write(files, func(w io.Writer) error { return r.Write(ctx, w, as) }), eval.Unmet(checks))
	})
}

// evaluateAtNamedThresholds is [call.evaluate] for a command that has --threshold-for.
func (c *call) evaluateAtNamedThresholds(
	ctx context.Context, files []string, keepRows bool, use func(*eval.Evaluation) error,
) error {
	var named []eval.NamedThreshold
	for _, text := range c.namedThresholds {
		threshold, err := eval.ParseNamedThreshold(text)
		if err != nil {
			return usageError{err}
		}
		named = append(named, threshold)
	}
	return c.evaluate(ctx, files, keepRows, func(e *eval.Evaluation) error {
		moved, err := e.WithThresholds(ctx, named)
		if err != nil {
			return usageError{err}
		}
		return use(moved)
	})
}

// reproducingCommand is this call with what was detected spelled out.
func (c *call) reproducingCommand(command *cobra.Command, files []string) (report.Command, error) {
	inputs, err := c.inputs(files)
	options := c.settled
	// The file of --pick-on gets the same flags, though its columns may have other
	// names. A flag for each of many classes would bury the rest.
	const maxSpelledOut = 12
	if c.pickOn != "" || len(options.Scores) > maxSpelledOut {
		options = c.loadOptions
	}
	return report.Command{Inputs: inputs, Options: options, Flags: flagsBeyond(options.Args(), command)}, err
}

// flagsBeyond gives the flags that bear on the numbers and that some arguments lack.
func flagsBeyond(settled []string, command *cobra.Command) []string {
	var args []string
	command.Flags().Visit(func(flag *pflag.Flag) {
		name := message.Argument(flag.Name)
		isSettled := slices.Contains(settled, name) || slices.Contains(settled, name+"=true") ||
			slices.Contains(settled, name+"=false")
		isInput := flag.Name == "sample" || flag.Name == message.FlagRanking
		if isSettled || isInput || slices.Contains([]string{"json", "markdown", "output", "theme", "ascii"}, flag.Name) {
			return
		}
		several, takesSeveral := flag.Value.(pflag.SliceValue)
		switch value := flag.Value.String(); {
		case takesSeveral:
			for _, value := range several.GetSlice() {
				args = append(args, name, value)
			}
		case flag.NoOptDefVal == "":
			args = append(args, name, value)
		case value == flag.NoOptDefVal:
			args = append(args, name)
		default:
			args = append(args, name+"="+value)
		}
	})
	return args
}
