package cli

import (
	"errors"
	"os"
	"slices"

	"scorelens/model/load"
	"scorelens/model/message"
)

var errNoInput = usageError{errors.New("name a file of labels and scores, or try --sample fraud")}

// inputs turns file arguments, --sample and --ranking into things to open. With none of them
// it takes standard input, if that brings data.
func (c *call) inputs(files []string) ([]load.Input, error) {
	if c.rankings != nil {
		return c.rankingInputs(files)
	}
	var inputs []load.Input
	if c.sample != "" {
		sample, err := findSample(c.sample)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, sample.Input())
	} else if len(files) == 0 && c.hasPipe() {
		files = []string{"-"}
	}
	for i, file := range files {
		switch {
		case file != "-":
			inputs = append(inputs, load.Input{Name: file})
		case slices.Contains(files[:i], "-"):
			return nil, usageError{errors.New("standard input (-) can be named only once")}
		default:
			inputs = append(inputs, load.Input{Name: message.StandardInput, Stream: c.In})
		}
	}
	return inputs, nil
}

// rankingInputs refuses at once whatever cannot go with a typed ranking, since no screen could mend it.
func (c *call) rankingInputs(files []string) ([]load.Input, error) {
	inputs, err := load.RankingInputs(c.rankings...)
	if err != nil {
		return nil, err
	}
	name := inputs[0].Name
	switch {
	case len(files) > 0:
		return nil, message.RankingAmongFiles(files[0])
	case c.sample != "":
		return nil, usageError{errors.New("give --ranking or --sample, not both")}
	case c.pickOn != "":
		return nil, message.FlagDoesNotApply(name, message.FlagPickOn, message.TypedRanking, "")
	case c.isWatching:
		return nil, message.FlagDoesNotApply(name, "watch", message.TypedRanking, "")
	}
	return inputs, c.loadOptions.CheckForRanking(name)
}

// protected lists the paths that no output may replace.
func (c *call) protected(files []string) []string {
	paths := append(slices.Clone(files), c.loadOptions.Truth, c.pickOn)
	if file, isFile := c.In.(*os.File); isFile {
		paths = append(paths, file.Name()) // /dev/stdin leads to a redirected file
	}
	return paths
}
