package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model"
	"scorelens/ui/report"
)

func (c *call) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Print the figures, as text or JSON",
		Example: `  scorelens report preds.csv
  scorelens report preds.csv --pick precision=0.9 --cautious
  scorelens report preds.csv --json --min average_precision=0.8`,
		RunE: c.report,
	}
	c.addInputFlags(command)
	c.addReportFlags(command)
	return command
}

func (c *call) report(command *cobra.Command, files []string) error {
	var minimums []report.Minimum
	for _, text := range c.minimums {
		minimum, err := report.ParseMinimum(text)
		if err != nil {
			return flagError("min", err)
		}
		minimums = append(minimums, minimum)
	}
	return c.evaluate(command.Context(), files, false, func(e *model.Evaluation) error {
		shortfalls, err := report.Shortfalls(e, minimums)
		if err != nil {
			return wrongCall{err}
		}
		if c.isJSON {
			err = report.JSON(c.Out, e)
		} else {
			err = report.Text(c.Out, e, c.isASCII)
		}
		if err == nil && shortfalls != nil {
			return &model.UnmetError{Message: strings.Join(shortfalls, "\n")}
		}
		return err
	})
}
