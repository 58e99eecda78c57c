package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/tabs"
)

// ruleColumns lays out a rule's threshold, precision, recall and flagged rows.
const ruleColumns = "%11s %10s %8s %8s"

type suggestedRule struct{ text, purpose string }

func suggestedRules(view *session.View) []suggestedRule {
	// The power of ten that is nearest to the number of positives.
	top := math.Pow(10, math.Round(math.Log10(max(view.Ranking.Positives.Total(), 1))))
	topPurpose := "rows to review"
	if view.Data.Task == model.Detection {
		topPurpose = "of each class"
	}
	all := []suggestedRule{
		{"f1", "balanced"},
		{"f2", "more recall"},
		{"f0.5", "more precision"},
		{"mcc", "max correlation"},
		{"youden", "max TPR − FPR"},
		{"accuracy", "max accuracy"},
		{"precision=0.9", "max recall"},
		{"precision=0.9 cautious", "with its 95% CI"},
		{"recall=0.9", "max precision"},
		{"fpr=0.01", "max recall"},
		{"top=" + format.Exact(top), topPurpose},
		{"cost=1:5", "FP 1, FN 5"},
	}
	return slices.DeleteFunc(all, func(suggestion suggestedRule) bool {
		point, _ := eval.ParseOperatingPoint(suggestion.text) // every suggestion is valid
		return !point.Rule.AppliesTo(view.Data.Task)
	})
}

// offerRules opens the menu of rules, and fills in what each would give.
func (e *Explorer) offerRules() {
	view := e.session.View
	suggestions := suggestedRules(view)
	items := make([]dialog.Item, len(suggestions)+1)
	for i, suggestion := range suggestions {
		point, _ := eval.ParseOperatingPoint(suggestion.text) // every suggestion is valid
		items[i] = dialog.Item{
			Label:  fmt.Sprintf("%-13s  %s", point.Rule.Text, suggestion.purpose),
			Detail: " ", // keeps the column in place until the result arrives
			Do: func() {
				e.host.Close()
				e.applyRule(point.Rule, func(err error) { e.host.Warn(err.Error()) })
			},
		}
		if e.hiding.IsOn {
			items[i].Detail = fmt.Sprintf(ruleColumns, tabs.MaskedValue, tabs.MaskedValue, tabs.MaskedValue, tabs.MaskedValue)
			continue
		}
		e.runSoon(func(context.Context) func() {
			detail := ruleResult(view, point.Rule)
			return func() { items[i].Detail = detail }
		})
	}
	items[len(suggestions)] = dialog.Item{Label: "another target…", Do: func() {
		e.host.Close()
		e.askForThreshold("precision=")
	}}
	menu := dialog.NewMenu(e.host.Theme(), "Choose the best threshold by a rule", items)
	if subject := e.subject(); subject != "" {
		menu.Intro = "These metrics are for " + subject + "."
	}
	if view.Data.Task == model.Detection {
		menu.Intro = "Each class gets its own. " + menu.Intro
	}
	menu.Heading = fmt.Sprintf(ruleColumns, "threshold", "precision", "recall", "flagged")
	e.host.Open(menu)
}

// ruleResult formats what a rule would give, or why it cannot be met. It is slow.
func ruleResult(view *session.View, rule *eval.Rule) string {
	cut, err := rule.Pick(view.Data, view.Ranking)
	if unmet, isUnmet := errors.AsType[*message.UnmetError](err); isUnmet {
		return "  " + unmet.Brief
	}
	counts := view.Ranking.Confusion(cut)
	threshold := format.Exact(view.Data.DisplayScore(view.ThresholdFor(cut)))
	return fmt.Sprintf(ruleColumns, alignPoint(cmp.Or(threshold, "none")),
		format.Metric(counts.Precision()), format.Metric(counts.Recall()), format.ShortCount(counts.Flagged()))
}

// alignPoint pads a short number, so that the decimal points of a right-aligned column line up.
func alignPoint(number string) string {
	const wholeWidth, fractionWidth = 5, 6 // which fill the first of ruleColumns
	whole, _, _ := strings.Cut(number, ".")
	return fmt.Sprintf("%-*s", min(len(whole), wholeWidth)+fractionWidth, number)
}

// applyRule searches for a rule's threshold, for every model. It first reads any
// column of costs that the session lacks.
func (e *Explorer) applyRule(rule *eval.Rule, onUnmet func(error)) {
	unread := unreadCosts(rule, e.source.Options)
	switch {
	case len(unread) == 0:
		e.searchByRule(rule, onUnmet)
	case !e.CanReload():
		onUnmet(message.CostsNotRead(unread[0].Name))
	default:
		change := func(options *load.Options) { options.Costs = slices.Concat(options.Costs, unreadCosts(rule, *options)) }
		e.reload(change, func(err error) {
			if err != nil {
				onUnmet(err)
				return
			}
			e.searchByRule(rule, onUnmet)
		})
	}
}

// unreadCosts lists the rule's columns of costs that a load with some options does not read.
func unreadCosts(rule *eval.Rule, options load.Options) []model.CostColumn {
	return slices.DeleteFunc(slices.Clone(rule.CostColumns), func(column model.CostColumn) bool {
		return slices.Contains(options.Costs, column)
	})
}

// searchByRule moves the thresholds unless the view or the threshold has changed meanwhile.
func (e *Explorer) searchByRule(rule *eval.Rule, onUnmet func(error)) {
	s := e.session
	view := s.View
	evaluation := s.Evaluation
	flaggedBefore := s.Series().Flagged()
	if e.cancelRule != nil {
		e.cancelRule()
	}
	if view.Data.Task == model.Detection {
		e.cancelRule = e.searchEachClass(rule, onUnmet)
		return
	}
	e.cancelRule = e.runSoon(func(context.Context) func() {
		cut, err := rule.Pick(view.Data, view.Ranking)
		var others map[session.Focus]float64
		var unmet []string
		if err == nil {
			others, unmet = session.PickForOthers(evaluation, view.Focus, rule)
		}
		return func() {
			if s.View != view || s.Series().Flagged() != flaggedBefore {
				e.warnOfDroppedRule(rule)
				return
			}
			if err != nil {
				onUnmet(e.explainUnmet(err))
				return
			}
			s.Tune(view.Focus, view.ThresholdFor(cut), rule)
			for focus, threshold := range others {
				s.Tune(focus, threshold, rule)
			}
			if unmet != nil {
				e.warnOfUnmetRule(unmet)
			} else if view.Group != "" {
				e.host.Inform("Picked on this group alone; all groups now share the threshold.")
			}
		}
	})
}

func (e *Explorer) warnOfDroppedRule(rule *eval.Rule) {
	e.host.Warn(rule.String() + " was dropped, because the threshold or the view changed.")
}

func (e *Explorer) warnOfUnmetRule(names []string) {
	e.host.Warn("Out of reach for " + format.List(names, 2) + ", whose threshold is unchanged.")
}
