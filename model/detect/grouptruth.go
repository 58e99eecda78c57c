package detect

import (
	"slices"

	"scorelens/model/message"
)

// refuseTruthAsGroups gives an error if a flag has made groups of the column that would otherwise
// be the truth. A feature could take its place.
func (d *detector) refuseTruthAsGroups() error {
	if len(d.givenLabels) > 0 || d.Flags.Groups == nil || len(d.givenGroups) == 0 {
		return nil
	}
	request := d.Request
	request.Flags.Groups, request.Flags.Regroup = nil, nil
	ungrouped := newDetector(request)
	if ungrouped.assignGivenRoles() != nil {
		return nil //nolint:nilerr // the groups that were given avoid this error
	}
	isGroups := func(r *reading) bool { return len(r.columns) == 1 && slices.Contains(d.givenGroups, r.columns[0]) }
	proposed := ungrouped.proposeTruths()
	if !slices.ContainsFunc(proposed, isGroups) {
		return nil
	}
	readings := ungrouped.examine(proposed)
	if !isClearWinner(readings, ungrouped.pointsForNoTruth(readings)) || !isGroups(readings[0]) {
		return nil
	}
	truth := readings[0].columns[0]
	return truth.error(message.GroupsAreTheTruth(truth))
}
