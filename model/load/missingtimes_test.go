package load

import (
	"slices"
	"testing"
)

func TestATimeColumnMayStartWithNaT(t *testing.T) {
	loader := one(t, "time,label,score;NaT,1,0.9;2026-03-01T10:00,0,0.2;2026-03-02T10:00,1,0.7;2026-03-02T11:00,0,0.1")
	study, err := loader.Load(t.Context(), Options{Groups: []string{"time:day"}})
	if err != nil {
		t.Fatal(err)
	}
	if names := study.Models[0].Groups.Names; !slices.Equal(names, []string{"2026-03-01", "2026-03-02", "(empty)"}) {
		t.Errorf("got %q", names)
	}
}
