package message

import (
	"fmt"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
)

const (
	keepMoreDigits = "If the scores were rounded to be counted, keep more digits."
	ofRoundedOnly  = "The other metrics and the 95% CIs do not allow for any rounding."
)

// TiesMatter is the note on counted scores whose order within ties would move AP in its second decimal.
func TiesMatter(ap metrics.Range) model.Note {
	return note(CodeTiesMatter, fmt.Sprintf("Ties matter: their order puts AP anywhere from %s. %s %s",
		format.Bounds(ap), keepMoreDigits, ofRoundedOnly))
}

// TiesMatterFor is [TiesMatter] for some of a model's classes.
func TiesMatterFor(classes []string) model.Note {
	return note(CodeTiesMatter, fmt.Sprintf("Ties matter for %s: the order within them would move AP. %s",
		format.List(classes, listedClasses), keepMoreDigits))
}

// TiedCounts is the note on counted scores whose order within ties would move AP only a little.
func TiedCounts(ap metrics.Range) model.Note {
	return note(CodeTiedCounts, fmt.Sprintf("Any order within ties gives an AP from %s. "+
		"If the scores were rounded to be counted, this shows how far that can have moved AP. %s",
		format.Bounds(ap), ofRoundedOnly))
}

// TiesInGroups is the note on the group of counted scores whose order within ties would move AP the most.
func TiesInGroups(group string, ap metrics.Range, tiesMatter bool) model.Note {
	text := fmt.Sprintf("Of the groups, the order within ties moves AP most in %q: from %s.", group, format.Bounds(ap))
	if tiesMatter {
		return note(CodeTiesMatter, text+" "+keepMoreDigits)
	}
	return note(CodeTiedCounts, text)
}
