package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model"
	"scorelens/ui/report"
)

func (c *call) exportCommand() *cobra.Command {
	var only string
	tables := []string{string(report.CurveTable), string(report.RanksTable), string(report.RowsTable)}
	command := &cobra.Command{
		Use:   "export curve|ranks|rows FILE...",
		Short: "Write the curve, the positives' ranks or the ranked rows as CSV",
		Example: `  scorelens export curve preds.csv
  scorelens export rows preds.csv --only fp -o false-alarms.csv`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return tables, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || !slices.Contains(tables, args[0]) {
				return wrongCall{errors.New("say what to export first: curve, ranks or rows")}
			}
			export := report.Export{Table: report.Table(args[0])}
			if only != "" {
				at := slices.IndexFunc(model.Outcomes, func(o model.Outcome) bool { return strings.EqualFold(o.String(), only) })
				if at < 0 || export.Table != report.RowsTable {
					return wrongCallf("--only %s: it takes tp, fp, fn or tn, and is for export rows", only)
				}
				export.Only = &model.Outcomes[at]
			}
			return c.evaluate(command.Context(), args[1:], export.Table != report.CurveTable, func(e *model.Evaluation) error {
				if export.Table != report.RowsTable && e.HasAnswersOnly() {
					return fmt.Errorf("export %s: %w", export.Table, model.ErrNeedsScores)
				}
				c.warn(e)
				export.Series = e.Series()
				return c.write(args[1:], func(w io.Writer) error {
					export.MayBeShown = report.MayBeShown(w)
					return export.Write(command.Context(), w)
				})
			})
		},
	}
	c.addOutputFlag(command)
	command.Flags().StringVar(&only, "only", "", "keep the rows of one `OUTCOME`: tp, fp, fn or tn")
	complete(command, "only", "tp", "fp", "fn", "tn")
	c.addInputFlags(command)
	return command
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
	return report.Save(c.output, c.protected(files), write)
}
