package load

import (
	"context"

	"scorelens/model"
	"scorelens/model/message"
)

// ForPicking loads the file on which thresholds are picked, with those of the other
// files' options that apply to it. Its rows cannot be read again.
//
// A truth file serves it only if the two are joined by an id, since the order of
// that file's rows is the other files'. Otherwise it must hold its own labels.
func ForPicking(ctx context.Context, path string, options Options) (*model.Study, error) {
	loader := New(Input{Name: path})
	defer loader.Close()
	options.isForPicking = true
	options.Groups, options.Baseline = nil, ""
	if options.Truth == "" {
		return loader.Load(ctx, options)
	}
	failure := message.PickOnLacksLabels(path, options.Truth)
	if options.Truth != "-" { // a pipe can be read only once
		study, err := loader.Load(ctx, options)
		if err != nil {
			failure = err
		} else if study.Models[0].Origin.ID != "" || study.Models[0].Boxes != nil {
			return study, nil
		}
	}
	options.Truth = ""
	if study, err := loader.Load(ctx, options); err == nil {
		return study, nil
	}
	return nil, failure
}
