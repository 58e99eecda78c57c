package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/export"
	"scorelens/ui/output"

	"github.com/spf13/cobra"
)

func (c *call) exportCommand() *cobra.Command {
	var only string
	tables := toStrings(export.Tables)
	command := &cobra.Command{
		Use:   "export " + strings.Join(tables, "|") + " FILE...",
		Short: "Write the curve, the rows, or a table of metrics as CSV",
		Example: `  scorelens export curve preds.csv
  scorelens export rows preds.csv --only fp -o false-alarms.csv
  scorelens export groups preds.csv --group region
  scorelens export classes preds.csv --pick precision=0.9`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return tables, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || !slices.Contains(tables, args[0]) {
				return usageError{errors.New("say what to export first: " + format.Alternatives(tables))}
			}
			return c.export(command, export.Table(args[0]), only, args[1:])
		},
	}
	c.addOutputFlag(command)
	command.Flags().StringVar(&only, "only", "",
		"keep the rows of one `OUTCOME`: tp, fp, fn or tn; with several classes, tn is left out unless asked for")
	complete(command, "only", "tp", "fp", "fn", "tn")
	c.addInputFlags(command)
	c.addThresholdForFlag(command)
	return command
}

func (c *call) export(command *cobra.Command, table export.Table, only string, files []string) error {
	isSummary := slices.Contains(export.Summaries, table)
	if table != export.Groups {
		if err := c.refuseGroups(command, "export "+string(table)); err != nil {
			return err
		}
	}
	if !isSummary {
		if err := refuseFlags(command, "to export "+string(table), message.FlagThresholdFor); err != nil {
			return err
		}
	}
	if table == export.Curve || table == export.Ranks {
		reason := "to export " + string(table) + ", which is the same at every threshold"
		if err := refuseFlags(command, reason, "threshold", "pick"); err != nil {
			return err
		}
	}
	ctx := command.Context()
	x := export.Export{Table: table}
	if only != "" {
		at := slices.IndexFunc(metrics.Outcomes, func(o metrics.Outcome) bool { return strings.EqualFold(o.String(), only) })
		if at < 0 || table != export.Rows {
			return usageError{fmt.Errorf("--only %s: it takes tp, fp, fn or tn, and is for export rows", only)}
		}
		x.Only = &metrics.Outcomes[at]
	}
	if isSummary {
		return c.exportSummary(ctx, table, files)
	}
	if table == export.Slices {
		return c.exportSlices(ctx, files)
	}
	return c.evaluate(ctx, files, table != export.Curve, func(e *eval.Evaluation) error {
		if x.Only != nil && *x.Only == metrics.TN && !e.Models[0].Data.Task.HasTrueNegatives() {
			return usageError{errors.New("--only tn: search results and detections have no true negatives")}
		}
		if table != export.Rows && !e.HasScores() {
			return fmt.Errorf("export %s: %w", table, message.ErrNeedsScores)
		}
		c.warn(e)
		return c.write(files, func(w io.Writer) error {
			x.MayBeShown = output.MayBeShown(w)
			if table == export.Rows {
				return x.WriteRowsOf(ctx, w, e)
			}
			x.Series = session.AllSeries(e)
			return x.Write(ctx, w)
		})
	})
}

func (c *call) exportSummary(ctx context.Context, table export.Table, files []string) error {
	return c.evaluateAtNamedThresholds(ctx, files, false, func(e *eval.Evaluation) error {
		if err := export.CheckSummary(table, e); err != nil {
			return err
		}
		c.warn(e)
		return c.write(files, func(w io.Writer) error {
			return export.WriteSummary(ctx, w, table, e, output.MayBeShown(w))
		})
	})
}

// write sends an output to --output, or else to standard output.
func (c *call) write(files []string, write func(io.Writer) error) error {
	if c.output == "" || c.output == "-" {
		return write(c.Out)
	}
	// A path such as /dev/stdout may lead to a file that the shell is appending to.
	if out, isFile := c.Out.(*os.File); isFile {
		target, _ := os.Stat(c.output)
		if opened, err := out.Stat(); err == nil && target != nil && os.SameFile(opened, target) {
			return write(out)
		}
	}
	return output.Save(c.output, c.protected(files), write)
}
