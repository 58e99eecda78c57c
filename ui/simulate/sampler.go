package simulate

import (
	"context"
	"errors"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/model/simulation"
	"scorelens/ui/explorer"
)

// maxRowsAtOnce is the largest test set that is drawn within a key press. A larger one is a job.
const maxRowsAtOnce = 20_000

// sampler draws one test set after another from a population, and keeps a session on the latest.
type sampler struct {
	host    explorer.Host
	session *session.Session
	shown   simulation.Settings // of the draw in the session

	first   simulation.Settings // of the first draw from this population; each later one has the next seed
	trueAP  float64
	asked   int       // how many draws there will be once none is waiting
	aps     []float64 // of those that are done
	hasAJob bool
}

// testSet is one draw, ready to show.
type testSet struct {
	settings simulation.Settings
	session  *session.Session
}

// newSampler starts from a test set that has been drawn.
func newSampler(host explorer.Host, first testSet) *sampler {
	s := &sampler{host: host, session: first.session, shown: first.settings}
	s.restartFromShown()
	return s
}

// restartFromShown makes the draw in the session the first and only one.
func (s *sampler) restartFromShown() {
	s.first, s.trueAP = s.shown, s.shown.TrueAP()
	s.asked, s.aps = 1, []float64{s.session.View.Of(eval.AveragePrecision)}
}

func drawTestSet(ctx context.Context, settings simulation.Settings) (testSet, error) {
	evaluation, err := simulation.Draw(ctx, settings)
	if err != nil {
		return testSet{}, err
	}
	return testSet{settings, session.New(evaluation)}, nil
}

// settings are those of the last draw that was asked for.
func (s *sampler) settings() simulation.Settings { return s.first.After(s.asked - 1) }

// next are the settings of the first draw that is not done.
func (s *sampler) next() simulation.Settings { return s.first.After(len(s.aps)) }

// drawAgain asks for one more test set.
func (s *sampler) drawAgain() {
	s.asked++
	s.catchUp()
}

// change forgets the draws so far and starts again from some settings, unless nothing has changed.
func (s *sampler) change(settings simulation.Settings) {
	if settings == s.settings() {
		return
	}
	s.first, s.trueAP = settings, settings.TrueAP()
	s.asked, s.aps = 1, nil
	s.catchUp()
}

// catchUp makes the draws that are waiting. It runs one job at a time, so that
// a held key skips settings and never piles them up.
func (s *sampler) catchUp() {
	if s.hasAJob || len(s.aps) == s.asked {
		return
	}
	settings := s.next()
	work := func(ctx context.Context) (finish func()) {
		drawn, err := drawTestSet(ctx, settings)
		return func() {
			s.hasAJob = false
			if err == nil {
				s.show(drawn)
			} else if settings == s.next() { // otherwise it is no longer wanted
				s.giveUp(err)
			}
			s.catchUp()
		}
	}
	if settings.Rows <= maxRowsAtOnce {
		work(context.Background())()
		return
	}
	s.hasAJob = true
	s.host.Jobs().Go(work)
}

// show keeps the threshold. It also shows a draw whose settings have since
// changed, so that the panels go on moving under a held key.
func (s *sampler) show(drawn testSet) {
	s.session.Replace(drawn.session.Evaluation, drawn.session.View, false)
	s.shown = drawn.settings
	if drawn.settings == s.next() {
		s.aps = append(s.aps, drawn.session.View.Of(eval.AveragePrecision))
	}
}

// giveUp drops the draws that are waiting, and puts the settings back to those of the draw on screen.
func (s *sampler) giveUp(err error) {
	s.host.Warn(Explain(err))
	s.asked = len(s.aps)
	if s.asked == 0 {
		s.restartFromShown()
	}
}

// Explain says why a test set was not drawn. It leaves out any remedy, which would be one for a file.
func Explain(err error) string {
	cause := err.Error()
	if explained, isExplained := errors.AsType[*message.Error](err); isExplained {
		cause = explained.Cause
	}
	return "No test set was drawn: " + cause + "."
}
