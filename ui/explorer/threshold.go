package explorer

import (
	"math"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

func (e *Explorer) classifierKeys() *sliderKeys {
	s := e.session
	if !s.View.Data.HasScores {
		return nil
	}
	// Left lowers the number on the slider, even where lower scores are positive.
	sign := int(s.View.Data.FileScore(1))
	step := func(size int) func(int) { return func(direction int) { s.Step(size * sign * direction) } }
	nudge := func(direction int) { s.Nudge(sign*direction > 0) }
	ask := func() { e.askForThreshold("") }
	return &sliderKeys{
		step: keys.Horizontal("lower or raise the threshold (also h l)", step(1)).
			Each("lower the threshold", "raise the threshold").Hinted("threshold"),
		second: e.resetAction(),
		leap: keys.Pair("H L", "move ten steps at once (also shift+← →)", step(10),
			[]string{"shift+left", "H"}, []string{"shift+right", "L"}).
			Each("lower the threshold by ten steps", "raise the threshold by ten steps"),
		others: []keys.Action{
			keys.Pair(", .", "move by exactly one distinct score", nudge, []string{","}, []string{"."}).
				Each("lower the threshold by one distinct score", "raise the threshold by one distinct score"),
			keys.On("t", "type a threshold, or a rule such as precision=0.9", ask, "t").Hinted("type"),
			keys.On("b", "choose the best threshold by a rule", e.offerRules, "b").Hinted("best"),
			keys.On("y", "copy the threshold", e.copyThreshold, "y"),
		},
	}
}

// resetAction has a hint once a threshold has replaced the predictions.
func (e *Explorer) resetAction() keys.Action {
	s := e.session
	if !s.Result().UsesPredictions() {
		return keys.On("r", "reset the threshold", s.ResetThreshold, "r")
	}
	action := keys.On("r", "go back to "+message.Predictions(s.View.Data), s.ResetThreshold, "r")
	if s.UsesPredictions(s.View.Focus.Model) {
		return action
	}
	return action.Hinted("predictions")
}

// announceThresholds says so when thresholds have just taken over from the
// predictions of a model with several classes, since that changes every class.
func (e *Explorer) announceThresholds() {
	s := e.session
	model := s.View.Focus.Model
	usesPredictions := s.UsesPredictions(model)
	if e.predictedModel == s.Result() && !usesPredictions && s.Result().HasSeveralClasses() && !s.View.IsEdited() {
		e.host.Inform(message.ThresholdsTookOver(s.View.Data))
	}
	e.predictedModel = nil
	if usesPredictions {
		e.predictedModel = s.Result()
	}
}

func (e *Explorer) copyThreshold() {
	switch series := e.session.Series(); {
	case series.UsesPredictions:
		e.host.Warn("There is no threshold to copy: this counts " + message.Predictions(series.View.Data) + ".")
	case math.IsNaN(series.Threshold):
		e.host.Warn("Nothing is flagged, so there is no threshold to copy.")
	default:
		e.host.Copy(format.Exact(series.View.Data.DisplayScore(series.Threshold)))
	}
}

const thresholdHelp = `Type a number such as 0.35, or a rule:
  f1  f2  f0.5  mcc  youden  accuracy   the best value of that metric
  precision=0.9  recall=0.8  fpr=0.01   meet a target
  precision=0.9 cautious                meet it with its whole 95% CI
  top=100  top=5%                       flag that many rows
  cost=1:5  cost=1:COLUMN               a false alarm's cost : a miss's`

// askForThreshold opens a prompt that starts with some text. It opens again if
// the typed rule cannot be met.
func (e *Explorer) askForThreshold(text string) {
	help := thresholdHelp
	if e.session.View.Data.Task == model.Detection {
		help = confidenceHelp
	}
	var prompt *dialog.Prompt
	prompt = dialog.NewPrompt(e.host.Theme(), "Threshold", help, text, func(text string) error {
		point, err := eval.ParseOperatingPoint(text)
		if err != nil {
			return err
		}
		e.host.Close()
		if point.Rule == nil {
			e.session.SetThreshold(e.session.View.Data.ParsedThreshold(*point.Threshold))
			return nil
		}
		e.applyRule(point.Rule, func(err error) {
			prompt.Err = err
			e.host.Open(prompt)
		})
		return nil
	})
	e.host.Open(prompt)
}
