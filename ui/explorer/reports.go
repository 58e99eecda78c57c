package explorer

import (
	"context"
	"io"
	"slices"
	"strconv"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/ui/export"
	"scorelens/ui/report"
)

// summaryChoices offer the tables of metrics that the data has, at the thresholds as they now stand.
func (e *Explorer) summaryChoices() []exportChoice {
	snapshot := e.session.Snapshot()
	var choices []exportChoice
	for _, table := range export.Summaries {
		isOneLine := table == export.Models && len(e.session.Models) == 1
		if isOneLine || export.CheckSummary(table, e.session.Evaluation) != nil {
			continue
		}
		write := func(ctx context.Context, w io.Writer, mayBeShown bool) error {
			evaluation, _, err := snapshot.Evaluate(ctx)
			if err != nil {
				return err
			}
			return export.WriteSummary(ctx, w, table, evaluation, mayBeShown)
		}
		choices = append(choices, exportChoice{
			label: "Table of " + string(table), detail: e.unlessEdited("CSV", "thresholds and metrics"),
			suffix: string(table) + ".csv", table: write, isOfAllGroups: true,
		})
	}
	return choices
}

// reportChoices offer the report, with the filter, the groups, the prevalence and the thresholds in view.
func (e *Explorer) reportChoices() []exportChoice {
	if !e.CanReload() {
		return nil
	}
	snapshot, opened := e.session.Snapshot(), e.session.Evaluation
	command := report.Command{Inputs: e.source.Loader.Inputs(), Options: e.source.State.Settled}
	command.Options.Filter = e.source.Options.Filter
	command.Options.Regroup = e.source.Options.Regroup
	if e.session.View.Data.Origin.Split != "" && slices.Equal(command.Options.Regroup, []string{load.None}) {
		command.Options.Regroup = nil // as a flag, it would pool the splits
	}
	if k, isMoved := snapshot.MovedCutoff(); isMoved {
		command.Options.Cutoffs = []string{strconv.Itoa(k)}
	}
	var cautions report.Findings
	if e.session.HasEdits() {
		cautions = report.Findings{{Status: report.Caution, Label: "What-if", Text: message.WhatIfLeftOut}}
	}
	write := func(ctx context.Context, w io.Writer, as report.Format) error {
		evaluation, named, err := snapshot.Evaluate(ctx)
		if err != nil {
			return err
		}
		r := report.Report{Evaluation: evaluation, Command: command, Cautions: slices.Clone(cautions)}
		r.Command.Flags = flagsFor(evaluation, evaluation.OperatingPoint, named)
		if !evaluation.PickedAsSeen() {
			r.Command.Flags = flagsFor(evaluation, eval.OperatingPoint{}, evaluation.Thresholds())
			text := message.PickedBeforeTheViewChanged(evaluation.OperatingPoint.PickOn.File)
			r.Cautions = append(r.Cautions, report.Finding{Status: report.Caution, Label: "Command", Text: text})
		}
		if evaluation != opened && len(evaluation.Models) > eval.MaxDetailedModels { // a leaderboard has no thresholds
			r.HasDetail = true
			r.Command.Flags = append(r.Command.Flags, "--detail")
		}
		hasGivenThresholds := named != nil || evaluation.OperatingPoint.Threshold != nil
		if rules := snapshot.TuningRules(); len(rules) > 0 && hasGivenThresholds {
			r.Cautions = append(r.Cautions,
				report.Finding{Status: report.Caution, Label: "Tuned", Text: message.TunedInExplorer(rules)})
		}
		return r.Write(ctx, w, as)
	}
	content := "the decision, plots and slices"
	if !e.session.View.Data.Task.HasTrueNegatives() {
		content = "the metrics and plots"
	}
	return []exportChoice{{
		label: "Report as a web page", detail: e.unlessEdited("HTML", content),
		suffix: "report.html", report: write, isOfAllGroups: true,
	}, {
		label: "Report for a pull request", detail: e.unlessEdited("Markdown", "the decision first"),
		suffix: "report.md", report: write, isOfAllGroups: true,
	}}
}

// unlessEdited describes an export that is always of the file's own rows.
func (e *Explorer) unlessEdited(fileFormat, content string) string {
	if e.session.HasEdits() {
		return fileFormat + ", without your what-if edits"
	}
	return fileFormat + ": " + content
}

// flagsFor gives the arguments that set an evaluation's prevalence and thresholds.
func flagsFor(e *eval.Evaluation, point eval.OperatingPoint, named []eval.NamedThreshold) []string {
	var args []string
	if share := e.Models[0].Data.Prevalence; share > 0 {
		args = append(args, message.Argument(message.FlagPrevalence), format.Exact(share))
	}
	if point.Threshold != nil {
		args = append(args, "--threshold", format.Exact(*point.Threshold))
	}
	if point.Rule != nil {
		args = append(args, "--pick", point.Rule.Text)
	}
	if point.Rule != nil && point.Rule.IsCautious {
		args = append(args, "--cautious")
	}
	if point.PickOn != nil {
		args = append(args, message.Argument(message.FlagPickOn), point.PickOn.File)
	}
	for _, threshold := range named {
		args = append(args, message.Argument(message.FlagThresholdFor), threshold.String())
	}
	return args
}
