package load

import (
	"context"
	"slices"

	"scorelens/model/detect"
	"scorelens/model/table"
)

// file is an open table, with the columns read from it so far.
type file struct {
	name     string
	reopen   func(context.Context) (table.Table, error) // with all of its JSON keys
	table    table.Table
	evidence *detect.Table
	joins    map[[2]*table.Column]joinOutcome // by both files' ids
	rows     int                              // known once a column has been read
}

func (s *source) open(ctx context.Context, options table.Options, progress *table.Progress) (*file, error) {
	if f := s.files[options]; f != nil {
		return f, nil
	}
	t, err := table.Open(ctx, &s.Source, options, progress)
	if err != nil {
		return nil, err
	}
	f := &file{name: s.Name, joins: map[[2]*table.Column]joinOutcome{}}
	s.files[options] = f
	options.AllKeys = true
	f.reopen = func(ctx context.Context) (table.Table, error) { return table.Open(ctx, &s.Source, options, progress) }
	f.hold(t)
	return f, nil
}

func (f *file) hold(t table.Table) {
	f.table, f.evidence = t, detect.NewTable(f.name, t.Preview(), t.Line)
}

// supply reads the columns that detection has wanted, each file's in one
// pass, and reports whether there were any.
func supply(ctx context.Context, files ...*file) (bool, error) {
	hasRead := false
	for _, f := range files {
		if wants := f.evidence.Wanted(); len(wants) > 0 {
			if err := f.read(ctx, wants); err != nil {
				return false, err
			}
			hasRead = true
		}
	}
	return hasRead, nil
}

// read adds columns to the evidence. If the first read of JSON meets a new
// key, it starts the evidence afresh instead, since that key may have a role.
func (f *file) read(ctx context.Context, wants []table.Want) error {
	columns, err := f.table.Read(ctx, wants)
	if table.IsLateKey(err) && f.mayLackKeys() {
		whole, err := f.reopen(ctx)
		if err != nil {
			return err
		}
		defer f.table.Close()
		f.hold(whole)
		return nil
	}
	if err != nil {
		return err
	}
	for i, want := range wants {
		f.evidence.Add(want, columns[i])
	}
	f.rows = columns[0].Len
	return nil
}

func (f *file) mayLackKeys() bool { return f.rows == 0 && f.table.Preview().MayLackKeys }

// settleKeys reads a column of the first file that may lack keys, lest a flag
// be refused for naming one of them, and reports whether there was such a file.
func settleKeys(ctx context.Context, files ...*file) (bool, error) {
	i := slices.IndexFunc(files, (*file).mayLackKeys)
	if i < 0 {
		return false, nil
	}
	return true, files[i].read(ctx, []table.Want{{Kind: table.Numbers}})
}

// run is one source's part in a Load.
type run struct {
	source          *source
	given           Choices
	earlierPositive string
	scores, truth   *file // the same without --truth

	roles *detect.Roles
	join  match     // each row's partner in the truth file
	rows  selection // the rows used
}

func (r *run) hasTruthFile() bool { return r.given.Truth != "" }

func (r *run) side(f *file) detect.Side { return detect.Side{Table: f.evidence, Roles: r.roles} }

// detect finds the roles, reading whatever that takes, and joins the truth.
func (r *run) detect(ctx context.Context) error {
	for isFinal := false; !isFinal; {
		var verdict error
		r.roles, verdict = detect.Detect(detect.Request{
			Flags: r.given.flags(), Scores: r.scores.evidence, Truth: r.truth.evidence, EarlierPositive: r.earlierPositive,
		})
		if verdict == nil && r.hasTruthFile() {
			wantLikeliestID(r.side(r.scores), r.side(r.truth), r.given.ID)
		}
		hasRead, err := supply(ctx, r.scores, r.truth)
		if err == nil && !hasRead {
			hasRead, err = settleKeys(ctx, r.scores, r.truth)
		}
		if err != nil {
			return err
		}
		if isFinal = !hasRead; isFinal && verdict != nil {
			return verdict
		}
	}
	if r.hasTruthFile() {
		return r.joinTruth(ctx)
	}
	return nil
}

func (r *run) settled() Choices {
	if r.roles == nil {
		return r.given
	}
	settled := r.given.withFlags(r.roles.Settled)
	if pair := r.join.pair; pair != nil && pair.IsShared && pair.Left.Name == pair.Right.Name {
		settled.ID = pair.Left.Name
	}
	return settled
}

func (r *run) outlook() Outlook {
	outlook := Outlook{File: r.source.Name}
	if r.scores != nil {
		outlook.Preview = r.scores.table.Preview()
	}
	if r.truth != nil && r.hasTruthFile() {
		outlook.TruthPreview = r.truth.table.Preview()
	}
	if r.roles != nil {
		outlook.Classes = r.roles.TruthValues
	}
	return outlook
}
