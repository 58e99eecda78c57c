package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"scorelens/model"
	"scorelens/ui/figure"
)

func (c *call) plotCommand() *cobra.Command {
	const kinds = "pr, roc, threshold, scores, calibration, gain or confusion"
	var kind string
	command := &cobra.Command{
		Use:     "plot FILE... -o PATH",
		Short:   "Draw a figure as PNG, SVG or PDF",
		Example: "  scorelens plot preds.csv -o pr.pdf\n  scorelens plot old.csv new.csv --kind roc -o roc.png",
		RunE: func(command *cobra.Command, files []string) error {
			if !slices.Contains(model.PlotKinds, model.PlotKind(kind)) {
				return wrongCallf("--kind %s: use "+kinds, kind)
			}
			if c.output == "" {
				return wrongCall{errors.New("name the figure's file with -o, ending in .png, .svg or .pdf")}
			}
			format, err := figure.FormatOf(c.output)
			if err != nil {
				return wrongCall{err}
			}
			return c.evaluate(command.Context(), files, false, func(e *model.Evaluation) error {
				plot, err := e.Picture(model.PlotKind(kind))
				if err != nil {
					return wrongCall{err}
				}
				c.warn(e)
				return c.write(files, func(w io.Writer) error { return figure.Write(w, plot, format) })
			})
		},
	}
	c.addOutputFlag(command)
	command.Flags().StringVar(&kind, "kind", string(model.PRPlot), "the `KIND` of figure: "+kinds)
	var names []string
	for _, kind := range model.PlotKinds {
		names = append(names, string(kind))
	}
	complete(command, "kind", names...)
	c.addInputFlags(command)
	return command
}
