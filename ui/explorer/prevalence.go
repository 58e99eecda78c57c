package explorer

import (
	"context"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// prevalenceActions has a hint only while a prevalence is in force.
func (e *Explorer) prevalenceActions() []keys.Action {
	data := e.session.View.Data
	if data.Task != model.Binary {
		return e.refusing("p", message.PrevalenceNeedsChoosing)()
	}
	action := keys.On("p", "restate the metrics at another prevalence", e.askForPrevalence, "p")
	if data.Prevalence > 0 {
		action = action.Hinted("prevalence")
	}
	return []keys.Action{action}
}

func (e *Explorer) askForPrevalence() {
	help := "The share of positives to expect in use, such as 0.01 or 1%. The negatives are weighted to give it."
	if share := e.session.View.Data.Prevalence; share > 0 {
		help += " It is now " + message.Prevalence(share) + "; leave this empty to go back to the file's own."
	} else {
		counts := e.session.Result().Counts
		help += " The file has " + format.Percent(counts.Positives()/counts.Total()) + "."
	}
	if e.session.HasEdits() {
		help += " Changing it drops your what-if edits."
	}
	e.host.Open(dialog.NewPrompt(e.host.Theme(), "Prevalence", help, "", func(text string) error {
		share := 0.0
		if strings.TrimSpace(text) != "" {
			var err error
			share, err = eval.ParsePrevalence(text)
			if err != nil {
				return err
			}
		}
		e.host.Close()
		e.ConfirmLosingFlips("Go on", func() { e.restate(share) })
		return nil
	}))
}

// restate queues a change to a prevalence, or to the file's own for 0.
func (e *Explorer) restate(share float64) {
	e.enqueue(func() viewWork {
		if share == e.session.View.Data.Prevalence {
			return e.showing(e.session.View.Prepare)
		}
		study := e.session.StudyAsRead()
		focus := e.session.View.Focus
		point := e.point
		return func(ctx context.Context) func() {
			evaluation, unmet, err := eval.EvaluateForExploring(ctx, study, share, point)
			if err != nil {
				return func() { e.ShowPage("The prevalence is unchanged", []dialog.Entry{{Text: err.Error()}}) }
			}
			view := session.NewView(evaluation, focus).Prepare()
			return func() {
				e.replace(evaluation, view, true)
				if unmet != nil {
					e.ShowPage("The threshold is kept, and r gives the default", []dialog.Entry{{Text: e.explainUnmet(unmet).Error()}})
				}
			}
		}
	})
}

// drawPrevalence starts a line with a badge if the metrics are restated, and returns the rest of the line.
func (e *Explorer) drawPrevalence(line canvas.Area) canvas.Area {
	share := e.session.View.Data.Prevalence
	if share == 0 {
		return line
	}
	end := line.Text(0, 0, " PREVALENCE "+message.Prevalence(share)+" ", theme.Warning.Badge())
	badge, rest := line.SplitLeft(end + 1)
	badge.OnClick(e.askForPrevalence)
	return rest
}
