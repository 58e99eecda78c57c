// Package screens has the screens that lead to the explorer. The start menu or
// the file browser makes a [Request], and [Loading] shows its progress. If it
// cannot be loaded, [ErrorScreen] shows the question or the error, and [Picker]
// lets the user choose the columns; each of those makes a new request.
//
// A screen never shows another itself. It asks its host, through a small
// interface that the root in package ui implements.
package screens

import (
	"context"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/watch"
)

// Navigator leads from a screen to the others.
type Navigator interface {
	dialog.Opener
	// Load shows a request's progress, and then its explorer or its error.
	Load(Request)
	// PickColumns shows the column picker for a request that has been tried.
	PickColumns(Request)
	// Browse opens the file browser, which passes the chosen path to choose.
	Browse(title string, choose func(path string))
	// OpenFile opens the file browser, and loads the chosen file.
	OpenFile()
	// ShowHome shows the explorer if there is one, and otherwise the start menu.
	ShowHome()
}

// Request is some inputs and how to load them.
type Request struct {
	Inputs          []load.Input
	LoadOptions     load.Options
	OperatingPoint  eval.OperatingPoint
	Prevalence      float64 // to restate the study at; 0 for its own
	IsFromStartMenu bool    // a sample, from which esc goes back there

	Files  *watch.Files // follows the inputs from one loader to the next; nil before the first
	Loader *load.Loader // holds what has been read so far; nil to read the inputs anew
	State  load.State   // what the last attempt found

	retried retried
}

// retried is the error after which a request was tried again, and how many attempts had ended in it.
type retried struct {
	failure  string
	attempts int
}

// Paths lists the files that the request reads.
func (r Request) Paths() []string {
	paths := []string{r.LoadOptions.Truth}
	for _, input := range r.Inputs {
		if input.IsPath() {
			paths = append(paths, input.Name)
		}
	}
	return paths
}

// Open loads and evaluates the inputs, which is slow. If the operating point
// cannot be used, the session starts at the default one and unmet says why.
func (r Request) Open(ctx context.Context) (opened *session.Session, unmet, err error) {
	study, err := r.Loader.Load(ctx, r.LoadOptions)
	if err != nil {
		return nil, nil, err
	}
	evaluation, unmet, err := eval.EvaluateForExploring(ctx, study, r.Prevalence, r.OperatingPoint)
	if err != nil {
		return nil, nil, err
	}
	return session.New(evaluation), unmet, nil
}
