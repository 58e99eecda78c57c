package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model"
	"scorelens/model/load"
	"scorelens/model/table"
)

// flags holds the values of the flags that several commands share.
type flags struct {
	choices         load.Choices
	sample          string
	threshold, pick string
	isCautious      bool
	isJSON          bool
	minimums        []string
	output          string
	theme           string
	isASCII         bool
}

func (c *call) addReadingFlags(command *cobra.Command) {
	set, reading := command.Flags(), &c.choices.Reading
	set.SortFlags = false
	set.StringVar(&c.sample, "sample", "", "open the built-in sample `NAME` instead of a file")
	set.StringVar(&reading.Format, "format", "", "read as `FORMAT`: csv, json, jsonl, parquet, xlsx, npy or npz")
	set.StringVar(&reading.Delimiter, "delimiter", "", "the `CHAR` between cells")
	set.StringVar(&reading.Decimal, "decimal", "", "the decimal `MARK`: . or ,")
	set.StringVar(&reading.Encoding, "encoding", "", "the text's encoding `NAME`, such as windows-1251")
	set.StringVar(&reading.Sheet, "sheet", "", "the workbook's sheet `NAME`")
	complete(command, "sample", sampleNames()...)
	complete(command, "format", table.Formats()...)
}

func (c *call) addInputFlags(command *cobra.Command) {
	set, choices := command.Flags(), &c.choices
	set.StringArrayVar(&choices.Labels, "label", nil, "`COL` holds the truth; may repeat")
	set.StringArrayVar(&choices.Scores, "score", nil, "`COL` holds scores; may repeat")
	set.StringVar(&choices.Prediction, "pred", "", "`COL` holds hard predictions")
	set.StringVar(&choices.Positive, "positive", "", "the positive class is `VALUE`, against all others")
	set.BoolVar(&choices.LowerIsPositive, "lower-is-positive", false, "scores are such as distances or p-values")
	set.StringVar(&choices.Truth, "truth", "", "take the labels from `FILE`")
	set.StringVar(&choices.ID, "id", "", "match the files' rows by `COL`")
	set.StringVar(&choices.Weight, "weight", "", "`COL` holds importance weights")
	set.StringVar(&choices.Count, "count", "", "`COL` holds how many rows each stands for")
	set.StringVar(&choices.Group, "group", "", "give figures for each value of `COL`")
	set.StringVar(&c.threshold, "threshold", "", "flag rows that score at least `X`")
	set.StringVar(&c.pick, "pick", "", "choose the threshold by `RULE`:\n"+strings.Replace(model.RuleNames, " recall", "\nrecall", 1))
	set.BoolVar(&c.isCautious, "cautious", false, "meet the rule's target with its 95% interval")
	c.completeColumns(command, "label", "score", "pred", "id", "weight", "count", "group")
	complete(command, "pick", strings.Fields(strings.NewReplacer(",", "", " or", "", "X", "", "N", "", "A:B", "").Replace(model.RuleNames))...)
	c.addReadingFlags(command)
}

func (c *call) addReportFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.isJSON, "json", false, "print the report as JSON")
	command.Flags().StringArrayVar(&c.minimums, "min", nil, "exit 3 unless a JSON figure reaches a floor: `KEY=X`; may repeat")
}

func (c *call) addLookFlags(command *cobra.Command) {
	command.PersistentFlags().StringVar(&c.theme, "theme", "auto", "colours for a `BACKGROUND`: auto, light or dark")
	command.PersistentFlags().BoolVar(&c.isASCII, "ascii", false, "draw with ASCII only")
	complete(command, "theme", "auto", "light", "dark")
}

func (c *call) addOutputFlag(command *cobra.Command) {
	command.Flags().StringVarP(&c.output, "output", "o", "", "write to `PATH`")
}

// operating reads --threshold, --pick and --cautious.
func (f *flags) operating() (model.Operating, error) {
	switch {
	case f.threshold != "" && f.pick != "":
		return model.Operating{}, wrongCall{errors.New("give --threshold or --pick, not both")}
	case f.pick != "":
		rule, err := model.ParseRule(f.pick, f.isCautious)
		return model.Operating{Rule: rule}, flagError("pick", err)
	case f.isCautious:
		return model.Operating{}, wrongCall{errors.New("--cautious needs --pick with precision=, recall= or fpr=")}
	case f.threshold != "":
		threshold, err := model.ParseNumber(f.threshold)
		return model.Operating{Threshold: &threshold}, flagError("threshold", err)
	}
	return model.Operating{}, nil
}

func flagError(name string, err error) error {
	if err == nil {
		return nil
	}
	return wrongCall{fmt.Errorf("--%s: %w", name, err)}
}

func complete(command *cobra.Command, flag string, values ...string) {
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
