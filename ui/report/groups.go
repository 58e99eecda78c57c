package report

import (
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

// maxGroups is the most that the report for people lists. JSON has them all.
// Ranges and periods are all listed, in their order, up to maxOrderedGroups.
const maxGroups, maxOrderedGroups = 50, 110

// groupColumn is a column of the table of groups.
type groupColumn struct {
	Column
	cell func(eval.GroupStanding) string
}

func (d *Document) addGroups(result *eval.Result) {
	if result.Groups == nil || result.Data.Groups.Kind == model.Queries { // addRun lists those
		return
	}
	comparison := result.CompareGroups(eval.AllClasses)
	shown := comparison.Standings[:min(maxGroups, len(comparison.Standings))]
	if result.Data.Groups.IsOrdered && len(result.Groups) <= maxOrderedGroups {
		shown = comparison.InOrder()
	}
	gaps := result.GroupGaps(result.GroupRates(0))
	columns := groupColumns(result, gaps != nil)
	if comparison.Verdict != "" {
		columns = append(columns, testColumns(result)...)
	}
	blocks := append(changeBlocks(result), groupTable(columns, shown))
	if rest := len(comparison.Standings) - len(shown); rest > 0 {
		blocks = append(blocks, Paragraph(format.Plural(rest, "more group")+" in report --json."))
	}
	if result.HasSeveralClasses() {
		blocks = append(blocks, Paragraph("A macro mean has no interval. A group's weakest class is one that is "+
			"shown to be worse there, or else the one whose interval ends lowest."))
	}
	if comparison.Verdict != "" {
		reason := message.WhyGroupsAreNotTestedBy(eval.PrimaryMetric(result.Data).ShortName)
		blocks = append(blocks, Paragraph(comparison.Verdict+" "+reason))
	}
	title := message.GroupsTitle(result.Data, len(result.Groups))
	if summary := result.GroupsSummary(eval.AllClasses); summary != "" {
		title += " · " + summary
	}
	d.add(title, blocks...)
	if result.HasSeveralClasses() {
		d.addGaps(result, result.GroupGapsOfAnyClass(), message.GapsAllowForClasses)
	} else if gaps != nil {
		d.add("Rates by "+result.Data.Origin.Group, groupTable(rateColumns(result), shown))
		d.addGaps(result, gaps, message.GapsAllowFor)
	}
}

func groupTable(columns []groupColumn, shown []eval.GroupStanding) Table {
	table := Table{Rows: make([][]string, len(shown))}
	for _, column := range columns {
		table.Columns = append(table.Columns, column.Column)
		for i, standing := range shown {
			table.Rows[i] = append(table.Rows[i], column.cell(standing))
		}
	}
	return table
}

// changeBlocks say what changed over time, if the groups are periods.
func changeBlocks(result *eval.Result) []Block {
	var blocks []Block
	for _, change := range result.Changes(eval.AllClasses) {
		blocks = append(blocks, Paragraph(change.Sentence))
	}
	if blocks == nil && result.Data.Groups.Timeline != nil {
		return []Block{Paragraph(message.NoChangeOverTime)}
	}
	return blocks
}

// rateColumns are what a fairness review compares.
func rateColumns(result *eval.Result) []groupColumn {
	columns := []groupColumn{groupNames(result), ofGroups(result, metricColumn(eval.Recall))}
	for _, m := range []*eval.Metric{eval.FalsePositiveRate, eval.FlagRate} {
		columns = append(columns, ofGroups(result, metricColumn(m)), ofGroups(result, intervalColumn(m)))
	}
	return columns
}

func (d *Document) addGaps(result *eval.Result, gaps []eval.GroupGap, remark string) {
	var entries Definitions
	for _, gap := range gaps {
		text := message.GapWithInterval(gap.Gap, false) + "\n" + gap.Between
		entries = append(entries, message.ReadingEntry{Term: gap.Metric.Name, Text: text})
	}
	if entries != nil {
		d.add("Widest gaps between "+message.GroupNoun(result.Data.Groups)+"s", entries, Paragraph(remark))
	}
}

func groupNames(result *eval.Result) groupColumn {
	name := func(s eval.GroupStanding) string { return result.Groups[s.Group].Name }
	return groupColumn{Column{Title: "Group", MayStandAlone: true}, name}
}

func ofGroups(result *eval.Result, column valueColumn) groupColumn {
	cell := func(s eval.GroupStanding) string { return column.cell(result.Groups[s.Group].Classes[s.Class].Values) }
	return groupColumn{Column{Title: column.title, IsNumeric: true}, cell}
}

// groupColumns leave recall to the table of rates, if there is one.
func groupColumns(result *eval.Result, hasRates bool) []groupColumn {
	ofClass := func(column valueColumn) groupColumn { return ofGroups(result, column) }
	size := func(s eval.GroupStanding) string { return format.Count(result.Groups[s.Group].Size()) }
	primary := func(s eval.GroupStanding) string { return format.Metric(result.Groups[s.Group].Primary()) }
	class := func(s eval.GroupStanding) string { return result.Classes[s.Class].Name }

	columns := []groupColumn{groupNames(result), {Column{Title: "Rows", IsNumeric: true}, size}}
	withInterval := eval.IntervalMetric(result.Data)
	estimate := []groupColumn{ofClass(metricColumn(withInterval)), ofClass(intervalColumn(withInterval))}
	if result.HasSeveralClasses() {
		return slices.Concat(columns, []groupColumn{
			{Column{Title: "Macro " + eval.PrimaryMetric(result.Data).ShortName, IsNumeric: true}, primary},
			{Column{Title: "Weakest class"}, class},
		}, estimate)
	}
	columns = append(columns, ofClass(metricColumn(eval.Prevalence)))
	precision := ofClass(metricColumn(eval.Precision))
	if !result.Data.HasScores {
		return slices.Concat(columns, []groupColumn{ofClass(metricColumn(eval.F1)), precision}, estimate)
	}
	columns = slices.Concat(columns, estimate, []groupColumn{precision})
	if !hasRates {
		columns = append(columns, ofClass(metricColumn(eval.Recall)))
	}
	return columns
}

// testColumns show the metric that is tested against the rest, and the outcome.
func testColumns(result *eval.Result) []groupColumn {
	_, title := message.GroupTestMetric(result.Data)
	value := func(s eval.GroupStanding) string { return format.Metric(s.Value) }
	outcome := func(s eval.GroupStanding) string {
		if s.IsWorse {
			return "worse"
		}
		return ""
	}
	return []groupColumn{{Column{Title: title, IsNumeric: true}, value}, {Column{}, outcome}}
}
