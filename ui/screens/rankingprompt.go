package screens

import (
	"strings"

	"scorelens/model/load"
	"scorelens/ui/dialog"
)

const rankingHelp = `Type the labels from the top of the ranking down:
+ or 1 for a positive, and - or 0 for a negative.

  ++-+-          one ranking
  +-+-, -++-     two, side by side`

// askForRankings opens a prompt for some rankings, with commas between them, and loads those.
func askForRankings(host StartHost) {
	host.Open(dialog.NewPrompt(host.Theme(), "Type a ranking", rankingHelp, "", func(text string) error {
		inputs, err := load.RankingInputs(strings.Split(strings.Trim(text, ", "), ",")...)
		if err == nil {
			host.Load(Request{Inputs: inputs, IsFromStartMenu: true})
		}
		return err
	}))
}
