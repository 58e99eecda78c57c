package report

import (
	"math"
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
)

// maxFindings is the most of one kind that the decision lists.
const maxFindings = 10

// addSummary adds what a reader must know to decide.
func (d *Document) addSummary(r Report) {
	findings := checkFindings(r.Checks)
	if len(r.Models) > 1 {
		findings = append(findings, Finding{Label: "Comparison", Text: r.Leaderboard().Summary()})
	}
	if len(r.Models) <= eval.MaxDetailedModels {
		for _, result := range r.Models {
			findings = append(findings, thresholdFindings(result, len(r.Models) > 1)...)
		}
	}
	for _, result := range r.Models {
		if len(r.Models) > eval.MaxDetailedModels && result.PickedOn == nil {
			continue
		}
		for _, finding := range outcomeFindings(result) {
			if len(r.Models) > 1 {
				finding.Text = result.Name + ": " + finding.Text
			}
			findings = append(findings, finding)
		}
	}
	findings = slices.Concat(findings, atMost(Bad, "Out of reach", r.UnmetRules()), r.Cautions)
	if notes := len(r.Notes()); notes > 0 {
		text := "Read the " + format.Noun(notes, "note") + " below before you rely on these numbers."
		findings = append(findings, Finding{Caution, format.Plural(notes, "note"), text})
	}
	blocks := []Block{findings}
	if len(r.Models) == 1 {
		blocks = append(blocks, headlineMetrics(r.Models[0]))
	}
	d.add("", blocks...)
}

// checkFindings lists the checks, those that failed first.
func checkFindings(checks []eval.Check) Findings {
	var failed, passed []string
	for _, check := range checks {
		if check.HasPassed {
			passed = append(passed, check.Text)
		} else {
			failed = append(failed, check.Text)
		}
	}
	return append(atMost(Bad, "Failed", failed), atMost(Good, "Passed", passed)...)
}

// atMost makes a finding of each of the first sentences, and one that counts the rest.
func atMost(status Status, label string, sentences []string) Findings {
	var findings Findings
	for i, sentence := range sentences {
		if i == maxFindings-1 && len(sentences) > maxFindings {
			return append(findings, Finding{status, label, "And " + format.Count(len(sentences)-i) + " more."})
		}
		findings = append(findings, Finding{status, label, sentence})
	}
	return findings
}

// thresholdFindings say what a model flags, where that came from, and what it finds.
func thresholdFindings(result *eval.Result, isOneOfSeveral bool) Findings {
	if result.Data.Run != nil {
		return runFindings(result, isOneOfSeveral)
	}
	isByThreshold := result.Data.HasScores && !result.UsesPredictions()
	rule := Finding{Label: "Threshold"}
	switch {
	case !isByThreshold:
		rule = Finding{Label: "Predictions", Text: "Counting " + message.Predictions(result.Data) + ", with no threshold."}
	case result.HasSeveralClasses():
		rule.Text = "Each class is flagged at its threshold in the table of classes (" + result.ThresholdRemark() + ")."
	default:
		rule.Text = "Flags " + message.Flagged(result.Data, result.RoundedThreshold) + " (" + result.ThresholdRemark() + ")."
	}
	effect := Finding{Label: "Classes", Text: weakestClass(result)}
	if !result.HasSeveralClasses() {
		effect = Finding{Label: "Effect", Text: message.EffectOn(result.Data, result.Counts, isByThreshold, false)}
	}
	if isOneOfSeveral {
		return Findings{{Label: result.Name, Text: rule.Text + " " + effect.Text}}
	}
	return Findings{rule, effect}
}

// runFindings say where a run's MAP is lost.
func runFindings(result *eval.Result, isOneOfSeveral bool) Findings {
	losses := result.Losses()
	finding := Finding{Label: "Lost MAP", Text: "Relevant items that are ranked low cost " +
		format.Metric(losses.RankedLow) + " of MAP, and those never retrieved " + format.Metric(losses.NotRetrieved) + "."}
	if isOneOfSeveral {
		finding.Label = result.Name
	}
	return Findings{finding}
}

// outcomeFindings say whether thresholds from another file held, and what the mistakes cost.
func outcomeFindings(result *eval.Result) Findings {
	var findings Findings
	for _, sentence := range decisionSentences(result) {
		findings = append(findings, Finding{Label: "Cost", Text: sentence})
	}
	if result.PickedOn == nil || result.Confirmation == nil && !result.HasSeveralClasses() {
		return findings
	}
	confirmed := confirmedClasses(result) // the worst first
	switch {
	case len(confirmed) > 0 && confirmed[0].Confirmation.Outcome() == eval.PromiseShort:
		findings[0].Status, findings[0].Label = Bad, "Fell short"
	case len(confirmed) == len(result.Classes) && confirmed[0].Confirmation.Outcome() == eval.PromiseHeld:
		findings[0].Status, findings[0].Label = Good, "Held"
	default:
		findings[0].Status, findings[0].Label = Caution, "Unclear"
	}
	if rest, repeatsLabel := strings.CutPrefix(findings[0].Text, findings[0].Label+": "); repeatsLabel {
		findings[0].Text = strings.ToUpper(rest[:1]) + rest[1:]
	}
	return findings
}

func weakestClass(result *eval.Result) string {
	if result.Data.Boxes != nil {
		return detectorFindings(result)
	}
	order := eval.Ascending(len(result.Classes), func(class int) float64 { return result.Classes[class].Primary() })
	class, metric := &result.Classes[order[0]], eval.PrimaryMetric(result.Data)
	return "Class " + class.Name + " has the lowest " + metric.ShortName + ", " + format.Metric(class.Of(metric)) +
		", with " + format.Count(class.Counts.TP) + " of its " + format.Plural(class.Counts.Positives(), "row") + " found."
}

func headlineMetrics(result *eval.Result) Headlines {
	shown := []*eval.Metric{eval.AveragePrecision, eval.Precision, eval.Recall, eval.FlagRate}
	switch {
	case result.Data.Run != nil:
		shown = []*eval.Metric{eval.AveragePrecision, eval.NDCG, eval.ReciprocalRank, eval.RPrecision}
	case result.Data.Boxes != nil:
		shown = []*eval.Metric{eval.MeanAP, eval.MeanAP50, eval.Precision, eval.Recall}
	case result.HasSeveralClasses():
		shown = []*eval.Metric{eval.AveragePrecision, eval.Precision, eval.Recall, eval.F1}
	}
	if result.CountsComeFromMatrix() {
		shown = append(shown, eval.Accuracy)
	}
	var headlines Headlines
	for _, m := range shown {
		remark := interval(result.Interval(m))
		if result.HasSeveralClasses() && m != eval.Accuracy && m.Kind != eval.KindCOCO {
			remark = "macro mean"
		}
		if !math.IsNaN(result.Of(m)) {
			headlines = append(headlines, Headline{m.NameIn(result), format.Metric(result.Of(m)), remark})
		}
	}
	return headlines
}
