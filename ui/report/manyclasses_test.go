package report

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/load"
)

func TestConfusionIsNullPastAThousandClasses(t *testing.T) {
	for classes, want := range map[int]string{1000: `"confusion": [`, 1001: `"confusion": null`} {
		var table, out strings.Builder
		table.WriteString("label,prediction\n")
		for row := range 4 * classes {
			fmt.Fprintf(&table, "c%d,c%d\n", row%classes, (row+row/classes/3)%classes)
		}
		err := JSON(t.Context(), &out, evaluate(t, table.String(), load.Options{}))
		text := out.String()
		if err != nil || !strings.Contains(text, want) || strings.Count(text, `"share": 0.25`) != classes {
			t.Errorf("%d classes: no %s, or not one pair for each class; error %v", classes, want, err)
		}
	}
}
