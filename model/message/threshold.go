package message

import "scorelens/model/format"

// The remarks that follow a threshold and say where it came from.
const (
	DefaultThreshold = "the default"
	GivenThreshold   = "given"
	MovedThreshold   = "set by you"
	KeptThreshold    = "kept from before"
	MatchedThreshold = "matched to the predictions"
	ThresholdOfFile  = "the file's own"
)

// TunedThreshold is the remark on a threshold that a rule picked from the rows
// that it is then measured on. It flatters if the rule looks at their labels.
func TunedThreshold(rule string, flatters, isShort bool) string {
	switch {
	case isShort && flatters:
		return "tuned on these rows, so it flatters"
	case isShort:
		return "picked on these rows"
	case flatters:
		return "tuned for " + rule + " on these same rows, so it flatters"
	}
	return "picked by " + rule + " on these same rows"
}

// TunedElsewhere is the remark on a threshold that a rule picked from other rows than those in view:
// a group's, or else those of the held-out splits, or else all.
func TunedElsewhere(group string, heldOut []string) string {
	switch {
	case group != "":
		return "tuned on " + format.Truncate(group, maxGroupNameWidth)
	case heldOut != nil:
		return "tuned on the held-out rows"
	}
	return "tuned on all groups together"
}
