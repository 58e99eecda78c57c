package message

import (
	"fmt"

	"scorelens/model/format"
)

// FlagThresholdFor gives one model or class its own threshold.
const FlagThresholdFor = "threshold-for"

// CommandNeedsItsPipe goes under a report's command if the data was not read from a file.
const CommandNeedsItsPipe = "This cannot be reproduced by the command alone: the data came through a pipe or " +
	"was made in memory. It gives these numbers only if the same data is piped into it."

// CommandReproduces goes under a report's command.
func CommandReproduces(isPage bool) string {
	const sentence = "Run in the same folder, this gives the same numbers. "
	if isPage {
		return sentence + "Add -o report.html for this page."
	}
	return sentence + "Add --markdown for this text."
}

// WhatIfLeftOut says that a report is of the file as it is, though the explorer has edits.
const WhatIfLeftOut = "The explorer had what-if edits. No command can reproduce them, so this report leaves them out."

// UnknownReportFormat is for a path whose extension names no format of report.
func UnknownReportFormat(path string) error {
	return &Error{
		File: path, Cause: "the name does not say which format to write",
		Remedy: "End it in .html, .md, .txt or .json",
	}
}

// NoGroupsToExport is for export groups on rows that are not divided.
func NoGroupsToExport(file string) error {
	return &Error{File: file, Cause: "there are no groups to export", Remedy: "Name a column with --group"}
}

// NoClassesToExport is for export classes on a binary task.
func NoClassesToExport(file string) error {
	return &Error{
		File: file, Cause: "there is only one positive class, so there is no table of classes",
		Remedy: "Use export models for its threshold and metrics",
	}
}

// UnknownThresholdName is for a --threshold-for that names no model or class.
func UnknownThresholdName(name string, known []string) error {
	return fmt.Errorf("--%s: nothing here is named %q; the names are %s", FlagThresholdFor, name, format.List(known, 8))
}

// ThresholdNamedTwice is for two values of --threshold-for with one name.
func ThresholdNamedTwice(name string) error {
	return fmt.Errorf("--%s: %q is given two thresholds", FlagThresholdFor, name)
}

// ThresholdNotNamed is for a class that --threshold-for leaves out, though it names others.
func ThresholdNotNamed(name string) error {
	return fmt.Errorf("--%s: %q has no threshold; name it too, or give --threshold for the rest", FlagThresholdFor, name)
}

// BadNamedThreshold is for a --threshold-for that is not NAME=X.
func BadNamedThreshold(text string) error {
	return fmt.Errorf("--%s %s: write NAME=X, where X is a number, or none to flag nothing", FlagThresholdFor, text)
}

// TunedInExplorer says that thresholds which a report calls given were picked by some rules.
func TunedInExplorer(rules []string) string {
	return "Some of the given thresholds were picked in the explorer by " + format.List(rules, 3) +
		" on these same rows, so expect less on new data."
}
