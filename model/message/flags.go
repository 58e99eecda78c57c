package message

// The names of the flags that bear on reading, without their dashes.
const (
	FlagLabel           = "label"
	FlagScore           = "score"
	FlagPrediction      = "pred"
	FlagPositive        = "positive"
	FlagLowerIsPositive = "lower-is-positive"
	FlagSoftmax         = "softmax"
	FlagModels          = "models"
	FlagUnscored        = "unscored"
	FlagTruth           = "truth"
	FlagID              = "id"
	FlagWeight          = "weight"
	FlagCount           = "count"
	FlagGroup           = "group"
	FlagWhere           = "where"
	FlagCluster         = "cluster"
	FlagPrevalence      = "prevalence"
	FlagBaseline        = "baseline"
	FlagFormat          = "format"
	FlagDelimiter       = "delimiter"
	FlagQuotes          = "quotes"
	FlagDecimal         = "decimal"
	FlagEncoding        = "encoding"
	FlagSheet           = "sheet"
)

// Argument is a flag as it is typed.
func Argument(flag string) string { return "--" + flag }
