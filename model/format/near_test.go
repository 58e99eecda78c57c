package format

import (
	"strings"
	"testing"
)

func TestNearestFindsSlipsAndParts(t *testing.T) {
	names := []string{"id", "sales_region", "Region", "religion", "amount", "EU"}
	for typed, want := range map[string]string{
		"regoin": "Region", "region": "Region religion sales_region", "amt": "",
		"amounts_paid": "amount", "EUR": "EU", "Mars": "",
	} {
		if got := strings.Join(Nearest(typed, names), " "); got != want {
			t.Errorf("%s is near %q, want %q", typed, got, want)
		}
	}
}
