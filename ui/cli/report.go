package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/ui/report"
)

func (c *call) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Print the metrics, as text or JSON",
		Example: `  scorelens report preds.csv
  scorelens report preds.csv --pick precision=0.9 --cautious
  scorelens report preds.csv --json --min average_precision=0.8`,
		RunE: c.report,
	}
	c.addInputFlags(command)
	c.addReportFlags(command)
	return command
}

// formatFlags say how the report is written.
type formatFlags struct{ isJSON, hasDetail bool }

func (c *call) addFormatFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.isJSON, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&c.hasDetail, "detail", false, "give each model's own report, even for more than three")
}

// asksForReport reports whether a flag asks for the report in place of the explorer.
func (c *call) asksForReport() bool { return c.isJSON || c.hasDetail }

func (c *call) report(command *cobra.Command, files []string) error {
	if c.isJSON && c.hasDetail {
		return refuseFlags(command, "to JSON, which always has every model's metrics", "detail")
	}
	gates, err := c.parseGates()
	if err != nil {
		return err
	}
	return c.evaluate(command.Context(), files, false, func(e *eval.Evaluation) error {
		if len(e.Models) == 1 && c.hasDetail {
			return refuseFlags(command, "to one model, whose report is always whole", "detail")
		}
		checks, err := c.checkGates(command.Context(), gates, e)
		if err != nil {
			return err
		}
		if c.isJSON {
			err = report.JSON(command.Context(), c.Out, e)
		} else {
			_, err = io.WriteString(c.Out, report.Text(report.Build(e, c.hasDetail), c.isASCII))
		}
		return cmp.Or(err, eval.Unmet(checks))
	})
}
