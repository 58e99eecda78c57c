package load

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnotherIoUReadsNothingAgain(t *testing.T) {
	root := t.TempDir()
	for folder, line := range map[string]string{"found": "0 0.43 0.4 0.2 0.2 0.8\n", "labels": "0 0.4 0.4 0.2 0.2\n"} {
		if err := os.Mkdir(filepath.Join(root, folder), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, folder, "a.txt"), []byte(line), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	found := filepath.Join(root, "found")
	loader := New(Input{Name: found})
	defer loader.Close()
	// The boxes overlap by 0.17 / 0.23.
	for _, step := range []struct {
		iou       string
		isMatched bool
	}{{"", true}, {"0.75", false}, {"0.7", true}} {
		study, err := loader.Load(t.Context(), Options{Truth: filepath.Join(root, "labels"), IoU: step.iou})
		if err != nil {
			t.Fatal(err)
		}
		if got := study.Models[0].Classes[0].IsPositive[0]; got != step.isMatched {
			t.Errorf("at IoU %q, matched is %v", step.iou, got)
		}
		if err := os.RemoveAll(filepath.Join(found, "a.txt")); err != nil {
			t.Fatal(err)
		}
	}
}
