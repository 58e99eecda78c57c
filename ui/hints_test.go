package ui

import (
	"slices"
	"strconv"
	"testing"

	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/samples"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// startInColour reaches a scene on a terminal that shows every change of style.
func (s scene) startInColour(t *testing.T) *user {
	options := s.options()
	options.Theme = theme.New(termenv.TrueColor, false)
	u := start(t, options)
	u.skipsView = true
	u.keys(s.keys).Inform("")
	u.skipsView = false
	u.frame = u.View()
	return u
}

// hinted lists the actions that the hint line offers where it has room.
func (u *user) hinted() []keys.Action {
	own := u.top().Actions()
	all := slices.Concat(own, keys.NotHiddenBy(own, u.rootActions()))
	return slices.DeleteFunc(all, func(action keys.Action) bool { return action.Hint == "" })
}

// scenesAndTabs adds every tab of some samples of each kind, and what enter leads to there.
func scenesAndTabs(t *testing.T) []scene {
	all := slices.Clone(scenes)
	for _, name := range []string{"four-rows", "five-answers", "iris", "two-models", "search", "street"} {
		found, _ := samples.Find(name)
		options := func() Options { return Options{Inputs: []load.Input{found.Input()}} }
		for _, command := range start(t, options()).explorer.Commands() {
			if _, err := strconv.Atoi(command.Key); err != nil {
				continue
			}
			for _, pressed := range []string{command.Key, command.Key + " enter"} {
				all = append(all, scene{name: name + " " + pressed, options: options, keys: pressed})
			}
		}
	}
	return all
}

func TestEveryHintedKeyChangesTheScreen(t *testing.T) {
	for _, scene := range scenesAndTabs(t) {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			u := scene.startInColour(t)
			before := u.frame
			for _, action := range u.hinted() {
				if u.frame != before || u.hasQuit {
					u = scene.startInColour(t)
				}
				// At an end of a list, only one direction of a pair moves.
				changes := slices.ContainsFunc(keys.Commands("", []keys.Action{action}), func(command keys.Command) bool {
					return u.send(keyNamed(command.Key)).frame != before || u.hasQuit
				})
				if !changes {
					t.Errorf("%q is hinted as %q, and does nothing", action.Help().Key, action.Hint)
				} else if len(u.dialogs) > 0 {
					u.keys("esc") // this often restores the scene, which saves loading it again
				}
			}
		})
	}
}

func TestNoKeyOfAScreenIsListedForTwoThings(t *testing.T) {
	for _, scene := range scenesAndTabs(t) {
		t.Run(scene.name, func(t *testing.T) {
			t.Parallel()
			uses := map[string]string{}
			for _, action := range scene.start(t).top().Actions() {
				if action.Help().Key == "" {
					continue
				}
				for _, key := range action.Keys() {
					if other, isTaken := uses[key]; isTaken {
						t.Errorf("%q is for both %q and %q", key, other, action.Help().Desc)
					}
					uses[key] = action.Help().Desc
				}
			}
		})
	}
}

func TestALongWarningIsNotCut(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")})
	u.keys("b down down down down down down down enter").sees("precision=0.883").doesNotSee("…")
}

func TestThePickerCutsItsFlagsBetweenTwoAndSaysSo(t *testing.T) {
	u := start(t, Options{Inputs: stream("wide.csv", manyClasses(30, 300))})
	u.keys("c").sees("' … (y copies them all)")
}
