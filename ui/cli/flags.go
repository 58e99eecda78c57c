package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/samples"
)

// flags holds the values of the flags that several commands share.
type flags struct {
	gateFlags
	formatFlags
	loadOptions     load.Options
	settled         load.Options // what the last load was given and detected
	sample          string
	rankings        []string
	threshold, pick string
	pickOn          string
	isCautious      bool
	prevalenceText  string
	isWatching      bool
	hidesResults    bool
	output          string
	theme           string
	isASCII         bool
}

func (c *call) addReadingFlags(command *cobra.Command) {
	set := command.Flags()
	reading := &c.loadOptions.Reading
	set.StringVar(&c.sample, "sample", "", "open the built-in sample `NAME` instead of a file")
	set.StringVar(&reading.Format, "format", "", "read as `FORMAT`: "+format.Alternatives(table.Formats()))
	set.StringVar(&reading.Delimiter, "delimiter", "", "the `CHAR` between cells")
	set.StringVar(&reading.Quotes, "quotes", "", "the `KIND` of quotes round cells: double or none")
	set.StringVar(&reading.Decimal, "decimal", "", "the decimal `MARK`: . or ,")
	set.StringVar(&reading.Encoding, "encoding", "", "the text's encoding `NAME`, such as windows-1251")
	set.StringVar(&reading.Sheet, "sheet", "", "the `NAME` of a sheet, or of a table in JSON or npz")
	complete(command, "sample", samples.Names()...)
	restrict(command, "quotes", message.QuotesDouble, message.QuotesNone)
	complete(command, "format", table.Formats()...)
}

func (c *call) addInputFlags(command *cobra.Command) {
	set := command.Flags()
	loadOptions := &c.loadOptions
	set.StringArrayVar(&loadOptions.Labels, "label", nil, "`COL` holds the true labels; may repeat")
	set.StringArrayVar(&loadOptions.Scores, "score", nil,
		"`COL` holds scores; may repeat; --score none uses only the predictions")
	set.StringVar(&loadOptions.Prediction, "pred", "", "`COL` holds predicted classes")
	set.StringArrayVar(&loadOptions.Positives, "positive", nil,
		"the positive class is `VALUE`; may repeat, or be a comparison for a numeric truth: '<500', '>=0.5'")
	setSoftmax := func(value string) error {
		loadOptions.Softmax = value
		return nil
	}
	set.BoolFunc("softmax", "the class columns are logits; --softmax=false uses them as written", setSoftmax)
	set.StringVar(&loadOptions.Models, "models", "", "`COL` names each row's model, in a file of several")
	set.StringVar(&loadOptions.Unscored, "unscored", "",
		"`WHAT` to do with labelled rows that have no score: skip them, or miss: count them as never flagged")
	set.BoolVar(&loadOptions.LowerIsPositive, "lower-is-positive", false,
		"lower scores are more positive, as for distances")
	set.StringVar(&loadOptions.Truth, "truth", "", "take the labels from `FILE`")
	set.StringVar(&loadOptions.ID, "id", "", "match the files' rows by `COL`")
	set.StringVar(&loadOptions.Weight, "weight", "", "`COL` holds importance weights")
	set.StringVar(&loadOptions.Count, "count", "", "`COL` holds how many rows each stands for")
	set.StringArrayVar(&loadOptions.Where, "where", nil,
		"keep only the rows that pass a `TEST`, such as region=EU, 'amount>=50' or 'memo~refund'; may repeat")
	set.StringArrayVar(&loadOptions.Groups, "group", nil,
		"give metrics for each value of `COL`, for N ranges of "+
			"COL:N, or by COL:hour, day, week or month; repeat it to cross columns")
	set.StringVar(&loadOptions.Cluster, "cluster", "", "rows with the same value of `COL` are not independent")
	set.StringVar(&loadOptions.Baseline, message.FlagBaseline, "", "compare the other models with the one called `NAME`")
	set.StringVar(&loadOptions.Query, message.FlagQuery, "", "each value of `COL` is a query, with a ranking of its own")
	set.StringArrayVar(&loadOptions.Cutoffs, message.FlagAt, nil,
		"measure search results at rank `N`; may repeat (default 5, 10 and 100)")
	set.StringVar(&loadOptions.IoU, message.FlagIoU, "", "a detection matches an object at an IoU of `X` (default 0.5)")
	set.StringVar(&loadOptions.ShiftCategories, message.FlagShiftCategories, "",
		"add `N` to the category ids of COCO detections")
	set.StringVar(&c.threshold, "threshold", "", "flag rows that score at least `X`")
	set.StringVar(&c.pick, "pick", "",
		"choose the threshold by `RULE`: "+eval.RuleUsage()+", where A or B may name a column")
	set.StringVar(&c.pickOn, message.FlagPickOn, "", "choose the threshold on `FILE`, and see if it holds")
	set.BoolVar(&c.isCautious, "cautious", false, "meet the rule's target with its whole 95% CI")
	set.StringVar(&c.prevalenceText, message.FlagPrevalence, "",
		"restate everything as if a share `X` of rows were positive, such as 0.01 or 1%")
	set.StringArrayVar(&c.rankings, message.FlagRanking, nil,
		"open typed `MARKS` instead of a file: labels from the top down, as 1010 or +-+-; may repeat")
	c.completeColumns(command, "label", "score", "pred", "models", "id", "weight", "count", "group", "cluster", "where",
		message.FlagQuery)
	restrict(command, "softmax", "true", "false")
	restrict(command, "unscored", "skip", "miss")
	complete(command, "pick", eval.RuleNames()...)
	c.addReadingFlags(command)
}

func (c *call) addReportFlags(command *cobra.Command) {
	c.addFormatFlags(command)
	c.addGateFlags(command)
}

func (c *call) addExplorerFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.hidesResults, "hide-results", false, "hide the results until Z is pressed")
	command.Flags().BoolVar(&c.isWatching, "watch", false, "reload the files whenever they change")
}

func (c *call) addAppearanceFlags(command *cobra.Command) {
	command.PersistentFlags().StringVar(&c.theme, "theme", "auto", "colours for a `BACKGROUND`: auto, light or dark")
	command.PersistentFlags().BoolVar(&c.isASCII, "ascii", false, "draw with ASCII only")
	restrict(command, "theme", "auto", "light", "dark")
}

func (c *call) addOutputFlag(command *cobra.Command) {
	command.Flags().StringVarP(&c.output, "output", "o", "", "write to `PATH`")
}

// operatingPoint reads --threshold, --pick and --cautious.
func (f *flags) operatingPoint() (eval.OperatingPoint, error) {
	if err := f.checkPickOn(); err != nil {
		return eval.OperatingPoint{}, err
	}
	switch {
	case f.threshold != "" && f.pick != "":
		return eval.OperatingPoint{}, usageError{errors.New("give --threshold or --pick, not both")}
	case f.pick != "":
		rule, err := eval.ParseRule(f.pick, f.isCautious)
		return eval.OperatingPoint{Rule: rule}, flagError("pick", err)
	case f.isCautious:
		return eval.OperatingPoint{}, usageError{errors.New("--cautious needs --pick with precision=, recall= or fpr=")}
	case f.threshold != "":
		threshold, err := eval.ParseNumber(f.threshold)
		return eval.OperatingPoint{Threshold: &threshold}, flagError("threshold", err)
	}
	return eval.OperatingPoint{}, nil
}

// prevalence reads --prevalence. It is 0 without that flag.
func (f *flags) prevalence() (float64, error) {
	if f.prevalenceText == "" {
		return 0, nil
	}
	share, err := eval.ParsePrevalence(f.prevalenceText)
	return share, flagError(message.FlagPrevalence, err)
}

func flagError(name string, err error) error {
	if err == nil {
		return nil
	}
	return usageError{fmt.Errorf("--%s: %w", name, err)}
}

func complete(command *cobra.Command, flag string, values ...string) {
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func toStrings[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}
