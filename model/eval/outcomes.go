package eval

import (
	"scorelens/metrics"
	"scorelens/model"
)

// OutcomesOf lists the outcomes that a task has, in the order of [metrics.Outcomes].
func OutcomesOf(task model.Task) []metrics.Outcome {
	if task.HasTrueNegatives() {
		return metrics.Outcomes
	}
	return []metrics.Outcome{metrics.TP, metrics.FP, metrics.FN}
}
