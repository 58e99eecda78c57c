package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/slicing"
	"scorelens/ui/export"
	"scorelens/ui/output"
	"scorelens/ui/report"
)

func (c *call) slicesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "slices FILE...",
		Short: "Find where the model fails, by the file's other columns",
		Long: "Find where the model fails. It searches the file's other columns, alone and in\n" +
			"pairs, for rows that lose more AP than chance explains. With two models it also\nfinds regressions.",
		Example: "  scorelens slices --sample churn\n  scorelens slices old.csv new.csv --json",
		RunE: func(command *cobra.Command, files []string) error {
			return c.findSlices(command.Context(), files, func(e *eval.Evaluation, findings *slicing.Findings) error {
				if c.isJSON {
					return report.SlicesJSON(c.Out, e, findings)
				}
				c.warn(e)
				_, err := io.WriteString(c.Out, report.Text(report.Slices(e, findings), c.isASCII))
				return err
			})
		},
	}
	c.addInputFlags(command)
	command.Flags().BoolVar(&c.isJSON, "json", false, "print the slices as JSON")
	c.omitGroupFlag(command)
	return command
}

func (c *call) findSlices(
	ctx context.Context, files []string, use func(*eval.Evaluation, *slicing.Findings) error,
) error {
	return c.evaluate(ctx, files, true, func(e *eval.Evaluation) error {
		if data := e.Models[0].Data; !data.Task.HasTrueNegatives() {
			return message.NoSlicesFor(data)
		}
		findings, err := slicing.NewFinder(e).FindAll(ctx)
		if err != nil {
			return err
		}
		return use(e, findings)
	})
}

func (c *call) exportSlices(ctx context.Context, files []string) error {
	return c.findSlices(ctx, files, func(e *eval.Evaluation, findings *slicing.Findings) error {
		c.warn(e)
		return c.write(files, func(w io.Writer) error {
			return export.WriteSlices(w, findings.Slices, output.MayBeShown(w))
		})
	})
}
