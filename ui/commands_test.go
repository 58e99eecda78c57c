package ui

import (
	"strings"
	"testing"

	"scorelens/ui/keys"
)

func TestACommandDoesWhatItsKeyDoes(t *testing.T) {
	for search, pressed := range map[string]string{
		"raise threshold": "right",
		"lower ten":       "H",
		",":               ",",
		"wrong label":     "3 w",
		"ranks tab":       "2",
		"EXPORT":          "e",
		"what if":         "2 w",
		"next outcome":    "3 f",
	} {
		want := start(t, onSample("twenty")()).keys(pressed).screen()
		got := start(t, onSample("twenty")()).keys(":").send(keyNamed(search)).keys("enter").screen()
		if got != want {
			t.Errorf("%q gives\n%s\nand %s gives\n%s", search, got, pressed, want)
		}
	}
}

func TestListingTheCommandsChangesNothing(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			u := scene.startInColour(t)
			if before := u.frame; len(u.dialogs) == 0 && u.keys(":").sees("Actions").keys("down esc").frame != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, u.frame)
			}
		})
	}
}

func TestCommandsCanBeClickedAndASearchCanFindNothing(t *testing.T) {
	u := start(t, onSample("twenty")()).keys(": qqq").sees("Nothing matches").doesNotSee("enter run")
	u.keys("enter").sees("Nothing matches").keys("esc : notes")
	u.clickOn("show the notes").sees("95% CI").doesNotSee("Actions")
}

func TestEveryKeyOfAScreenIsACommandThatSaysWhatItDoes(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			u := scene.start(t)
			screen, hasCommands := u.base.(commandScreen)
			if !hasCommands {
				return
			}
			commands := screen.Commands()
			listed := map[string]bool{}
			for i, command := range commands {
				listed[command.Key] = true
				if i > 0 && !command.IsMotion && command.Help == commands[i-1].Help {
					t.Errorf("%s and %s both say %q", commands[i-1].Key, command.Key, command.Help)
				}
			}
			for _, command := range keys.Commands("", u.base.Actions()) {
				if !listed[command.Key] {
					t.Errorf("%s is not listed", command.Key)
				}
			}
		})
	}
}

func TestGlossaryStartsAtWhatIsOnScreen(t *testing.T) {
	firstTerm := func(u *user, heading string) string {
		_, after, _ := strings.Cut(u.sees("Glossary", heading).screen(), heading)
		return strings.Split(after, "\n")[1]
	}
	for _, c := range []struct{ sample, keys, heading, term string }{
		{"twenty", "i", "On the Threshold tab", "Average precision"},
		{"twenty", "3 i", "On the Rows tab", "TP"},
		{"twenty", "4 i", "Selected", "ROC AUC"},
		{"twenty", "4 down down down i", "Selected", "Calibration error"},
	} {
		u := start(t, onSample(c.sample)()).keys(c.keys)
		if line := firstTerm(u, c.heading); !strings.Contains(line, c.term) {
			t.Errorf("after %s it starts at %q, want %s", c.keys, line, c.term)
		}
	}
}

func TestGlossaryIsSearchedByNameAndByDefinition(t *testing.T) {
	u := start(t, onSample("twenty")()).keys("i matthews").sees("MCC").doesNotSee("Recall").keys("esc i recall")
	if screen := u.screen(); strings.Index(screen, "Recall ↑") > strings.Index(screen, "F1 ↑") {
		t.Errorf("the metric of that name should come first:\n%s", screen)
	}
}

func TestEscLeavesASampleOnlyIfItWasChosenOnTheStartScreen(t *testing.T) {
	u := start(t, Options{}).clickOn("twenty").sees("AP 0.", "esc back").keys("esc").sees("▸ twenty")
	if summary, _ := u.exitSummary(); summary != "" || len(u.loaders) > 0 {
		t.Errorf("the sample is still open, with %d loaders: %s", len(u.loaders), summary)
	}
	u.keys("enter 3 w esc").sees("Export the flipped labels?").keys("down enter").sees("▸ twenty")
	start(t, onSample("twenty")()).doesNotSee("esc back").keys("esc").sees("AP 0.")
}
