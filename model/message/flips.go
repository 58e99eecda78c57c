package message

import "scorelens/model/format"

// Relabelled describes giving a row another of several classes.
func Relabelled(from, to string) string {
	const most = 16
	return "label " + format.Snippet(from, most) + " → " + format.Snippet(to, most)
}

// AnyClassBut names the negative label of a binary task that has several.
func AnyClassBut(positive string) string { return "not " + positive }

// ChangeInF1 says what edits did to predictions that have no scores.
func ChangeInF1(from, to float64) string {
	return "F1 " + format.Metric(from) + " → " + format.Metric(to) + " (" + format.Signed(to-from) + ")"
}
