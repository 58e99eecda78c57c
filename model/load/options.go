package load

import (
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
	"scorelens/model/table"
)

// Options say how to read an input. A column is a name or a number from 1.
// With several inputs it applies to those that have it, and FILE:COL to one.
// Whatever is empty is detected. [None] for Scores, Prediction, Models, ID,
// Weight, Count, Groups or Cluster says that there is no such column.
type Options struct {
	Reading            table.Options
	Labels, Scores     []string
	Positives          []string // classes, or one comparison such as "<500"
	Prediction, Models string
	Truth, ID          string
	Weight, Count      string
	Cluster            string
	Groups             []string // columns to cross, each as COL, COL:N or COL:day
	LowerIsPositive    bool
	Softmax            string   // "true" or "false"
	Unscored           string   // "skip" or "miss": what becomes of labelled rows that have no score
	Baseline           string   // the model that the others are compared with; the first if it is empty
	Query              string   // the column whose values each have a ranking of their own
	Cutoffs            []string // the ranks at which search results are measured
	IoU                string   // the overlap at which a detection matches an object
	ShiftCategories    string   // a whole number to add to the detections' category ids

	// Where keeps the rows that pass every test, before the columns get their roles.
	Where []string
	// Filter does so afterwards, so that the roles and classes stay those of all the rows. It has no flag.
	Filter []string
	// Regroup, unless nil, takes the place of Groups once the columns have their roles. It has no flag.
	Regroup []string
	// Costs are the columns that a cost rule names. They have no flag of their own.
	Costs []model.CostColumn

	// isForPicking says that the options were given for other files, so that some may not apply.
	isForPicking bool
}

// None is the value that turns an optional role off.
const None = detect.None

// ColumnIndex resolves a column as options do: as the name of exactly one
// column, else as a number from 1, else as a name in another letter case.
func ColumnIndex(names []string, column string) (int, bool) { return detect.ColumnIndex(names, column) }

// setting is an option that takes one value, and its flag.
type setting struct {
	flag  string
	value *string
}

func (o *Options) settings() []setting {
	return []setting{
		{message.FlagPrediction, &o.Prediction},
		{message.FlagModels, &o.Models},
		{message.FlagSoftmax, &o.Softmax},
		{message.FlagUnscored, &o.Unscored},
		{message.FlagTruth, &o.Truth},
		{message.FlagID, &o.ID},
		{message.FlagWeight, &o.Weight},
		{message.FlagCount, &o.Count},
		{message.FlagCluster, &o.Cluster},
		{message.FlagBaseline, &o.Baseline},
		{message.FlagQuery, &o.Query},
		{message.FlagIoU, &o.IoU},
		{message.FlagShiftCategories, &o.ShiftCategories},
		{message.FlagFormat, &o.Reading.Format},
		{message.FlagDelimiter, &o.Reading.Delimiter},
		{message.FlagQuotes, &o.Reading.Quotes},
		{message.FlagDecimal, &o.Reading.Decimal},
		{message.FlagEncoding, &o.Reading.Encoding},
		{message.FlagSheet, &o.Reading.Sheet},
	}
}

// repeatedSetting is an option that takes several values, and its flag.
type repeatedSetting struct {
	flag   string
	values *[]string
}

func (o *Options) repeated() []repeatedSetting {
	return []repeatedSetting{
		{message.FlagLabel, &o.Labels},
		{message.FlagScore, &o.Scores},
		{message.FlagPositive, &o.Positives},
		{message.FlagGroup, &o.Groups},
		{message.FlagWhere, &o.Where},
		{message.FlagAt, &o.Cutoffs},
	}
}

// valuesOf returns what has been given for a flag.
func (o Options) valuesOf(flag string) []string {
	for _, r := range o.repeated() {
		if r.flag == flag {
			return *r.values
		}
	}
	for _, s := range o.settings() {
		if s.flag == flag && *s.value != "" {
			return []string{*s.value}
		}
	}
	return nil
}

// set replaces what has been given for a flag. One that takes a single value takes the last.
func (o *Options) set(flag string, values ...string) {
	for _, r := range o.repeated() {
		if r.flag == flag {
			*r.values = values
		}
	}
	for _, s := range o.settings() {
		if s.flag != flag {
			continue
		}
		*s.value = ""
		if len(values) > 0 {
			*s.value = values[len(values)-1]
		}
	}
}

func (o *Options) add(flag string, values ...string) {
	o.set(flag, slices.Concat(o.valuesOf(flag), values)...)
}

// With returns the options with the answer to a question added.
func (o Options) With(answer message.Answer) Options {
	flag := answer.LastFlag()
	o.LowerIsPositive = o.LowerIsPositive || flag != answer.Flag
	if flag == message.FlagTruth {
		o.Labels = nil // they named columns of the other file
	}
	if !answer.IsAdded {
		o.set(flag)
	}
	o.add(flag, answer.Value)
	o.add(flag, answer.More...)
	return o
}

// Args gives the options as command-line arguments, unquoted. A filter is given as more of Where.
func (o Options) Args() []string {
	var args []string
	o.Where = slices.Concat(o.Where, o.Filter)
	for _, r := range o.repeated() {
		for _, value := range *r.values {
			args = append(args, message.Argument(r.flag), value)
		}
	}
	for _, s := range o.settings() {
		switch {
		case *s.value == "":
		case s.flag == message.FlagSoftmax: // a switch takes its value after an equals sign
			args = append(args, message.Argument(s.flag)+"="+*s.value)
		default:
			args = append(args, message.Argument(s.flag), *s.value)
		}
	}
	if o.LowerIsPositive {
		args = append(args, message.Argument(message.FlagLowerIsPositive))
	}
	return args
}

// orElse fills in whatever the options leave empty from some defaults.
func (o Options) orElse(defaults Options) Options {
	lists := defaults.repeated()
	for i, r := range o.repeated() {
		if *r.values == nil {
			*r.values = *lists[i].values
		}
	}
	o.LowerIsPositive = o.LowerIsPositive || defaults.LowerIsPositive
	if o.Filter == nil {
		o.Filter = defaults.Filter
	}
	if o.Costs == nil {
		o.Costs = defaults.Costs
	}
	o.isForPicking = defaults.isForPicking
	fallbacks := defaults.settings()
	for i, s := range o.settings() {
		if *s.value == "" {
			*s.value = *fallbacks[i].value
		}
	}
	return o
}

// inCommon returns the options that two inputs have alike.
func inCommon(a, b Options) Options {
	lists := b.repeated()
	for i, r := range a.repeated() {
		if !slices.Equal(*r.values, *lists[i].values) {
			*r.values = nil
		}
	}
	a.LowerIsPositive = a.LowerIsPositive && b.LowerIsPositive
	others := b.settings()
	for i, s := range a.settings() {
		if *s.value != *others[i].value {
			*s.value = ""
		}
	}
	return a
}

func (o Options) roleFlags() detect.Flags {
	return detect.Flags{
		Labels: o.Labels, Scores: o.Scores, Prediction: o.Prediction, Positives: o.Positives,
		Models: o.Models, Softmax: o.Softmax, Regroup: o.Regroup,
		Weight: o.Weight, Count: o.Count, Groups: o.Groups, Cluster: o.Cluster, LowerIsPositive: o.LowerIsPositive,
	}
}

func (o Options) withRoleFlags(f detect.Flags) Options {
	o.Labels, o.Scores = slices.Clone(f.Labels), slices.Clone(f.Scores)
	o.Positives = slices.Clone(f.Positives)
	o.Prediction, o.Models, o.Softmax = f.Prediction, f.Models, f.Softmax
	o.Weight, o.Count = f.Weight, f.Count
	o.Groups = slices.Clone(f.Groups)
	o.Cluster = f.Cluster
	return o
}

// refuseAllBut returns an error if any flag is given that is neither one of some, nor about reading a file.
func (o Options) refuseAllBut(flags []string, file, task string) error {
	o.Reading = table.Options{}
	o.LowerIsPositive = false
	return o.refuseFlagsBut(flags, file, task)
}

// refuseFlagsBut returns an error if any flag is given that is not one of some.
func (o Options) refuseFlagsBut(flags []string, file, task string) error {
	if len(o.Regroup) > 0 {
		o.Groups = o.Regroup
	}
	for _, flag := range flags {
		o.set(flag)
	}
	if args := o.Args(); len(args) > 0 {
		flag, _, _ := strings.Cut(strings.TrimPrefix(args[0], message.Argument("")), "=")
		return message.FlagDoesNotApply(file, flag, task, "")
	}
	return nil
}
