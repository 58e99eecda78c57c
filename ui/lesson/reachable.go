package lesson

import (
	"slices"

	"scorelens/metrics"
	"scorelens/ui/tabs"
)

// maxRowsToTry keeps a lesson on a large file quick to open. Its conditions are taken on trust.
const maxRowsToTry = 20_000

// checkReachable refuses a task that no student could do. Where only the threshold can change, it tries them all.
func (r *reader) checkReachable(step *Step, task *Task, until setting) {
	state := step.NewState()
	ranking := state.Session.View.Ranking
	switch {
	case step.Data.Simulation != nil, slices.Contains(step.Panels, tabs.RanksPanel),
		len(state.Session.Result().Classes) > 1:
		return
	case !slices.Contains(step.Panels, tabs.SliderPanel):
		r.fail(until.line, "nothing in this step can be changed, so the task cannot be done", `Add slider to its "show".`)
		return
	case ranking.Len() > maxRowsToTry:
		return
	}
	state.Session.SetCut(metrics.Cut{})
	for !task.IsReached(state) {
		flagged := state.Session.Cut().Rows()
		if flagged == ranking.Len() {
			r.failInExpression(r.formula(until), "no threshold meets the condition",
				"Correct it. A share lies between 0 and 1, as in: recall >= 0.9")
			return
		}
		state.Session.SetCut(ranking.TieAt(flagged).Through)
	}
	task.solution = state.Session.Series().Criterion()
}
