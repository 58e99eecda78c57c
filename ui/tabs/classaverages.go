package tabs

import (
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
)

// plainMean explains the macro average.
const plainMean = " (the plain mean)"

// fitAverages joins named averages within a width. It shortens the names, and then leaves out
// those that follow the macro average, so that the top-k accuracies at the end are kept longest.
func fitAverages(parts []string, width int) string {
	const separator = " · "
	text := strings.Join(parts, separator)
	for _, words := range []string{plainMean, " accuracy"} {
		if format.Width(text) > width {
			text = strings.ReplaceAll(text, words, "")
		}
	}
	parts = strings.Split(text, separator)
	for len(parts) > 1 && format.Width(strings.Join(parts, separator)) > width {
		parts = slices.Delete(parts, 1, 2)
	}
	return strings.Join(parts, separator)
}

// formatAverages lists the averages over the classes: as many of those of the scores
// as fit in a width or, without scores, the macro averages of the metrics that have one.
func formatAverages(result *eval.Result, width int) string {
	var parts []string
	add := func(name string, m *eval.Metric) { parts = append(parts, name+" "+format.Metric(result.Of(m))) }
	if result.Data.HasScores {
		add("Macro AP"+plainMean, eval.AveragePrecision)
		for _, m := range result.InformativeOverClasses() {
			if m != eval.MicroF1 { // it would not follow the thresholds
				add(m.Name, m)
			}
		}
		return fitAverages(parts, width)
	}
	for _, m := range eval.Metrics(eval.KindThreshold) {
		if m.Macro != eval.NoAverage {
			add(m.Name, m)
		}
	}
	return "Macro averages: " + strings.Join(parts, " · ")
}
