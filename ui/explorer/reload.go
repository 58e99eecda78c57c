package explorer

import (
	"context"
	"reflect"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/session"
)

// CanReload is false in a lesson, which has no loader.
func (e *Explorer) CanReload() bool { return e.source.Loader != nil }

// Reload queues a load of the same inputs with changed options, from the columns that are in memory.
// If that changes the filter, esc comes back to the filter before it and to this tab. Nothing
// is done, and neither function is called, if the user would rather keep some flipped labels.
func (e *Explorer) Reload(change func(*load.Options), done func(error)) {
	earlier := earlierFilter{tab: e.tab().Name()}
	noteAndChange := func(options *load.Options) {
		earlier.tests = options.Filter
		change(options)
	}
	e.reload(noteAndChange, func(err error) {
		if !slices.Equal(e.source.Options.Filter, earlier.tests) {
			e.earlierFilters = append(e.earlierFilters, earlier)
		}
		done(err)
	})
}

func (e *Explorer) reload(change func(*load.Options), done func(error)) {
	e.ConfirmLosingFlips("Go on", func() { e.enqueue(e.reloading(change, done)) })
}

// reloading changes the options only when its turn comes, so that it keeps what the reloads before it changed.
func (e *Explorer) reloading(change func(*load.Options), done func(error)) viewChange {
	return func() viewWork {
		options := e.source.Options
		change(&options)
		if reflect.DeepEqual(options, e.source.Options) {
			return only(func() { done(nil) })
		}
		return e.loading(e.source.Loader, options, done)
	}
}

// loading is the work of replacing the session's evaluation. It keeps the tab, the
// thresholds, the prevalence and what is in view. After an error nothing has changed.
func (e *Explorer) loading(loader *load.Loader, options load.Options, done func(error)) viewWork {
	names := session.NamesOf(e.session.Evaluation, e.session.View.Focus)
	prevalence := e.session.View.Data.Prevalence
	point := e.point
	hasSameRows := loader == e.source.Loader && slices.Equal(options.Filter, e.source.Options.Filter) &&
		slices.Equal(options.Where, e.source.Options.Where) && options.IoU == e.source.Options.IoU
	return func(ctx context.Context) func() {
		study, err := loader.Load(ctx, options)
		if err != nil {
			return func() { done(err) }
		}
		state := loader.State()
		// The thresholds are kept, so it does not matter if the point's rule cannot be met.
		evaluation, _, err := eval.EvaluateForExploring(ctx, study, prevalence, point)
		if err != nil {
			return func() { done(err) }
		}
		view := session.NewView(evaluation, names.Find(evaluation)).Prepare()
		return func() {
			if e.session.HasEdits() {
				e.host.Warn("Your what-if edits were dropped.")
			}
			e.source.Loader = loader
			e.source.Options = options
			e.source.State = state
			e.replace(evaluation, view, hasSameRows)
			done(nil)
		}
	}
}
