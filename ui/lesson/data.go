package lesson

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/fit"
	"scorelens/model/load"
	"scorelens/model/simulation"
	"scorelens/model/table"
	"scorelens/samples"
	"scorelens/ui/lesson/expression"
)

// Data is one of the sets of rows that a lesson's header names.
type Data struct {
	Evaluation *eval.Evaluation
	Fitted     *fit.Predictions     // nil unless the rows are the predictions of a model that the lesson fits
	Simulation *simulation.Settings // nil unless the rows are simulated
}

var (
	// sourceKeys say where data comes from. Each data has one of them.
	sourceKeys = []string{"sample", "ranking", "file", "table", "simulate"}
	// readingKeys say how a table is read. Those that are also flags mean what the flags do.
	readingKeys = []string{
		"label", "score", "pred", "positive", "lower-is-positive", "weight", "count", "group", "query", "where",
		"truth", "id", "unscored", "iou", "prevalence", "classes", "fit",
		"format", "delimiter", "quotes", "decimal", "encoding", "sheet",
	}
)

func (r *reader) loadData(ctx context.Context, entry setting) *Data {
	if !expression.CanNameData(entry.key) {
		r.fail(entry.line, fmt.Sprintf("%q cannot be the name of data", entry.key),
			"Use another word, of only letters, digits and underscores.")
	}
	settings := r.settings(entry, slices.Concat(sourceKeys, readingKeys)...)
	sources := slices.DeleteFunc(slices.Clone(sourceKeys), func(key string) bool { return !settings[key].isSet() })
	if len(sources) != 1 {
		r.fail(entry.line, fmt.Sprintf("%q needs exactly one source", entry.key),
			"Give it one of "+strings.Join(sourceKeys, ", ")+".")
	}
	if r.err != nil {
		return nil
	}
	source := settings[sources[0]]
	if source.key == "simulate" {
		r.refuse(settings, "does not apply to simulated data", readingKeys...)
		return r.simulate(ctx, source)
	}
	input := r.inputOf(source)
	if file, isFile := input.Stream.(*os.File); isFile {
		defer file.Close()
	}
	data := &Data{}
	if settings["fit"].isSet() && r.err == nil {
		data.Fitted, input = r.fit(ctx, settings["fit"], input)
	}
	data.Evaluation = r.evaluate(ctx, input, source, settings)
	return data
}

// inputOf always gives a stream, so that nothing is opened by a path that the lesson gave.
func (r *reader) inputOf(source setting) load.Input {
	text := r.text(source)
	switch source.key {
	case "sample":
		sample, found := samples.Find(text)
		if !found {
			r.failUnknown(source.line, "sample", text, samples.Names())
			return load.Input{}
		}
		return sample.Input()
	case "ranking":
		input, err := load.RankingInput(text)
		r.failWith(source, err)
		return input
	case "table":
		if !strings.Contains(strings.TrimSpace(text), "\n") || strings.HasPrefix(text, "|") {
			r.fail(source.line, "the table is not lines of CSV", `Write "table: |", and under it a line for each row, indented.`)
		}
		return load.Input{Name: "the table", Stream: strings.NewReader(text)}
	}
	if file := r.open(source); file != nil {
		return load.Input{Name: text, Stream: file}
	}
	return load.Input{}
}

// open opens the file that a setting names. It returns nil after a mistake.
func (r *reader) open(s setting) *os.File {
	name := r.text(s)
	file, err := r.source.openBeside(name)
	if pathErr, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = pathErr.Err
	}
	if err != nil {
		r.fail(s.line, fmt.Sprintf("%q cannot be read (%v)", name, err),
			"A lesson reads only the files in its own folder, or beneath it.")
	}
	return file
}

func (r *reader) evaluate(
	ctx context.Context, input load.Input, source setting, settings map[string]setting,
) *eval.Evaluation {
	options := r.loadOptions(settings)
	loader := load.New(input)
	r.lesson.loaders = append(r.lesson.loaders, loader)
	if settings["truth"].isSet() {
		if truth := r.open(settings["truth"]); truth != nil {
			defer truth.Close()
			loader.Stdin, options.Truth = truth, "-"
		}
	}
	if r.err != nil {
		return nil
	}
	study, err := loader.Load(ctx, options)
	if names := r.texts(settings["classes"]); len(names) == 2 && options.Positives == nil && !isNamedAs(study, names) {
		// They may be the labels themselves, and then say which is positive.
		options.Positives = names[:1]
		if chosen, choiceErr := loader.Load(ctx, options); choiceErr == nil {
			study, err = chosen, nil
		}
	}
	if err != nil {
		r.failToLoad(source, err)
		return nil
	}
	r.nameClasses(study, settings["classes"])
	if prevalence := settings["prevalence"]; prevalence.isSet() {
		share, err := eval.ParsePrevalence(r.text(prevalence))
		r.failWith(prevalence, err)
		study, err = eval.AtPrevalence(study, share)
		r.failWith(prevalence, err)
	}
	if r.err != nil {
		return nil
	}
	evaluation, err := eval.Evaluate(ctx, study, eval.OperatingPoint{}, true)
	r.failWith(source, err)
	return evaluation
}

func (r *reader) failToLoad(source setting, err error) {
	remedy := "Correct the data."
	if strings.Contains(err.Error(), "--") {
		remedy = `In a lesson, a flag such as --label y is the setting "label: y" of the data.`
	}
	r.fail(source.line, strings.TrimSuffix(err.Error(), "."), remedy)
}

func (r *reader) loadOptions(settings map[string]setting) load.Options {
	options := load.Options{
		Reading: table.Options{
			Format: r.text(settings["format"]), Delimiter: r.text(settings["delimiter"]), Quotes: r.text(settings["quotes"]),
			Decimal: r.text(settings["decimal"]), Encoding: r.text(settings["encoding"]), Sheet: r.text(settings["sheet"]),
		},
		Labels:     r.texts(settings["label"]),
		Scores:     r.texts(settings["score"]),
		Prediction: r.text(settings["pred"]),
		Positives:  r.texts(settings["positive"]),
		Weight:     r.text(settings["weight"]),
		Count:      r.text(settings["count"]),
		Groups:     r.texts(settings["group"]),
		Query:      r.text(settings["query"]),
		Where:      r.texts(settings["where"]),
		ID:         r.text(settings["id"]),
		Unscored:   r.text(settings["unscored"]),
		IoU:        r.text(settings["iou"]),
	}
	decode(r, settings["lower-is-positive"], &options.LowerIsPositive)
	return options
}

// isNamedAs reports whether a study, which may be nil, can take two names without calling one class by the other's.
func isNamedAs(study *model.Study, names []string) bool {
	if study == nil {
		return false
	}
	data := study.Models[0]
	return !strings.EqualFold(data.Classes[0].Name, names[1]) && !strings.EqualFold(data.Origin.Negative, names[0])
}

// nameClasses gives the positive and the negative class the names that a setting lists.
func (r *reader) nameClasses(study *model.Study, classes setting) {
	if !classes.isSet() {
		return
	}
	names := r.texts(classes)
	if len(names) != 2 || study.Models[0].Task != model.Binary {
		r.fail(classes.line, `"classes" names the two classes of a binary task`,
			"List the positive one first, as in: classes: [spam, good]")
		return
	}
	if !isNamedAs(study, names) {
		r.fail(classes.line, `"classes" would give one class the other's name`, "List the positive one first.")
	}
	for _, data := range study.Models {
		data.Classes[0].Name = names[0]
		data.Origin.Negative = names[1]
	}
}

func (r *reader) simulate(ctx context.Context, source setting) *Data {
	given := r.settings(source, "rows", "prevalence", "separation", "seed")
	settings := simulation.Defaults()
	decode(r, given["rows"], &settings.Rows)
	decode(r, given["prevalence"], &settings.Prevalence)
	decode(r, given["separation"], &settings.Separation)
	decode(r, given["seed"], &settings.Seed)
	r.failWith(source, settings.Check())
	if r.err != nil {
		return nil
	}
	evaluation, err := simulation.Draw(ctx, settings)
	r.failWith(source, err)
	return &Data{Evaluation: evaluation, Simulation: &settings}
}
