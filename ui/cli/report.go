package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/model/message"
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
type formatFlags struct{ isJSON bool }

func (c *call) addFormatFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.isJSON, "json", false, "print the report as JSON")
}

// asksForReport reports whether a flag asks for the report in place of the explorer.
func (c *call) asksForReport() bool { return c.isJSON }

func (c *call) report(command *cobra.Command, files []string) error {
	gates, err := c.parseGates()
	if err != nil {
		return err
	}
	return c.evaluate(command.Context(), files, false, func(e *eval.Evaluation) error {
		failures, err := e.Check(gates)
		if err != nil {
			return usageError{err}
		}
		if c.isJSON {
			err = report.JSON(command.Context(), c.Out, e)
		} else {
			_, err = io.WriteString(c.Out, report.Text(report.Build(e), c.isASCII))
		}
		if err == nil && failures != nil {
			return &message.UnmetError{Message: strings.Join(failures, "\n")}
		}
		return err
	})
}
