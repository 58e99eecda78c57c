package load

import (
	"context"

	"scorelens/model/detect"
	"scorelens/model/table"
)

// file is an open table, with the columns read from it so far.
type file struct {
	name     string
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
	s.files[options] = &file{name: s.Name, table: t, evidence: detect.NewTable(s.Name, t.Preview(), t.Line), joins: map[[2]*table.Column]joinOutcome{}}
	return s.files[options], nil
}

// supply reads the columns that detection has wanted, each file's in one
// pass, and reports whether there were any.
func supply(ctx context.Context, files ...*file) (bool, error) {
	hasRead := false
	for _, f := range files {
		wants := f.evidence.Wanted()
		if len(wants) == 0 {
			continue
		}
		columns, err := f.table.Read(ctx, wants)
		if err != nil {
			return false, err
		}
		for i, want := range wants {
			f.evidence.Add(want, columns[i])
		}
		f.rows, hasRead = columns[0].Len, true
	}
	return hasRead, nil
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
	request := detect.Request{Flags: r.given.flags(), Scores: r.scores.evidence, Truth: r.truth.evidence, EarlierPositive: r.earlierPositive}
	for isFinal := false; !isFinal; {
		var verdict error
		r.roles, verdict = detect.Detect(request)
		if verdict == nil && r.hasTruthFile() {
			wantLikeliestID(r.side(r.scores), r.side(r.truth), r.given.ID)
		}
		hasRead, err := supply(ctx, r.scores, r.truth)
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
