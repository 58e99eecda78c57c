package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"scorelens/model/fit"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/table"
	"scorelens/samples"
	"scorelens/ui/export"
	"scorelens/ui/output"
)

func (c *call) fitCommand() *cobra.Command {
	settings := fit.Defaults()
	command := &cobra.Command{
		Use:   "fit TABLE --target COL",
		Short: "Split a table, fit a simple model, and score the held-out rows",
		Long: "Split a table, fit a simple model, and score the held-out rows. Every column but\n" +
			"the target and ids is a feature. It writes the predictions as CSV, or on a\nterminal explores them.",
		Example: "  scorelens fit --sample iris-measurements --test-size 0.3 --seed 17\n" +
			"  scorelens fit table.csv --target kind --model knn --k 3 | scorelens report",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, files []string) error { return c.fit(command, files, settings) },
	}
	set := command.Flags()
	set.StringVar(&settings.Target, "target", "", "`COL` holds the class to predict")
	set.StringVar(&settings.Model, "model", settings.Model, "the `MODEL`: logistic or knn")
	set.IntVar(&settings.K, "k", settings.K, "`N` neighbours vote, for knn")
	set.BoolVar(&settings.Scale, "scale", false, "standardise the features for knn, as logistic always does")
	set.Float64Var(&settings.TestSize, "test-size", settings.TestSize, "the `SHARE` of rows held out")
	set.Uint32Var(&settings.Seed, "seed", settings.Seed, "the split's seed `N`, as scikit-learn's random_state")
	complete(command, "model", fit.Logistic, fit.KNN)
	c.completeColumns(command, "target")
	c.addOutputFlag(command)
	c.addReadingFlags(command)
	return command
}

func (c *call) fit(command *cobra.Command, files []string, settings fit.Settings) error {
	if settings.Model == fit.Logistic {
		const reason = "to the logistic model, which has no neighbours and always standardises; add --model knn"
		if err := refuseFlags(command, reason, "k", "scale"); err != nil {
			return err
		}
	}
	inputs, err := c.inputs(files)
	if err != nil {
		return err
	}
	if len(inputs) != 1 {
		return usageError{errors.New("name one table to fit, or try --sample iris-measurements")}
	}
	sample, _ := samples.Find(c.sample)
	settings.Target = cmp.Or(settings.Target, sample.Target)
	source := &table.Source{Name: inputs[0].Name, Stream: inputs[0].Stream}
	if source.Stream == nil {
		source.Paths = []string{source.Name}
	}
	defer source.Close()
	predictions, err := fit.Run(command.Context(), source, c.loadOptions.Reading, settings)
	if err != nil {
		return err
	}
	if len(predictions.Ignored) > 0 {
		ignored := format.Clean(format.List(predictions.Ignored, 6))
		fmt.Fprintln(c.Err, "scorelens: not used as features, since they only number or name the rows:", ignored)
	}
	if c.output != "" || !c.hasTerminal() {
		return c.write(files, func(w io.Writer) error {
			return export.Predictions(command.Context(), w, predictions, output.MayBeShown(w))
		})
	}
	var text bytes.Buffer
	if err := export.Predictions(command.Context(), &text, predictions, false); err != nil {
		return err
	}
	input := load.Input{Name: settings.Model + " on " + source.Name, Stream: &text}
	return c.exploreInputs(command.Context(), []load.Input{input}, load.Options{}, files)
}
