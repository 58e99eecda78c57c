package tabs

import (
	"slices"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/modeltest"
)

// modelsAlikeInRank is a study whose later models rank as the first does, with a better Brier score.
func modelsAlikeInRank(later ...string) *model.Study {
	const copies = 50
	newModel := func(name string, scores ...float64) *model.Dataset {
		data := modeltest.Binary(strings.Repeat("1010", copies), slices.Repeat(scores, copies)...)
		data.Name, data.Source = name, numberedRows{}
		return data
	}
	study := modeltest.Study(newModel("old", 0.9, 0.8, 0.7, 0.1))
	for _, name := range later {
		data := newModel(name, 0.99, 0.52, 0.51, 0.01)
		data.IsPaired = true
		study.Models = append(study.Models, data)
	}
	return study
}

func TestASmallScreenShowsEveryDifferenceAndTheWholeVerdict(t *testing.T) {
	h := newTestHost(t, modelsAlikeInRank("new"))
	wantText(t, h.screen(h.tab(CompareName), smallWidth, smallHeight),
		"new − old", "Brier -0.060", "better", "Accuracy +0.000", "accuracy.")

	h = newTestHost(t, modelsAlikeInRank(strings.Repeat("long", 9), "b", "c", "d", "e", "f", "g"))
	wantText(t, h.screen(h.tab(CompareName), smallWidth, smallHeight),
		"− old", "95% CI", "Accuracy +0.000", "(Holm).")
}

func TestAccuracyIsNotComparedOnceAThresholdHasMoved(t *testing.T) {
	h := newTestHost(t, modelsAlikeInRank("new"))
	tab := h.tab(CompareName)
	wantText(t, h.screen(tab, smallWidth, smallHeight), "Accuracy +0.000")
	h.session.SetThreshold(0.85)
	screen := h.screen(tab, smallWidth, smallHeight)
	wantText(t, screen, "Brier -0.060", "thresholds.")
	if strings.Contains(screen, "accuracy") || strings.Count(screen, "Accuracy") != 1 {
		t.Errorf("the old difference in accuracy is still judged:\n%s", screen)
	}
}
