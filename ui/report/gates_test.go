package report

import (
	"strings"
	"testing"

	"scorelens/model/eval"
	"scorelens/model/load"
)

func check(t *testing.T, e *eval.Evaluation, gates ...eval.Gate) ([]eval.Check, error) {
	t.Helper()
	return e.Check(gates, func(r *eval.Result, withGroups bool) []byte { return ModelJSON(t.Context(), r, withGroups) })
}

func TestGatesOverGroupsAndClasses(t *testing.T) {
	bySite := load.Options{Groups: []string{"site"}}
	// Site a.b finds one of two positives, c flags nothing, d finds its one, and e has none.
	binary := evaluate(t, "site,label,score\n"+
		"a.b,1,.9\na.b,1,.2\na.b,0,.1\nc,1,.3\nc,0,.1\nd,1,.8\nd,0,.7\ne,0,.1\n", bySite)
	classes := evaluate(t, "site,label,p_v1,p_v1.5,p_w\n"+
		"x,v1,.7,.2,.1\nx,v1.5,.5,.4,.1\ny,w,.1,.3,.6\ny,v1,.6,.1,.3\n", bySite)
	noPositives := evaluate(t, "site,label,score\na,0,.9\nb,0,.2\n", bySite)
	for _, c := range []struct {
		e                    *eval.Evaluation
		gate                 string
		isCeiling, hasPassed bool
		want                 string
	}{
		{binary, "recall=0.5", false, true, "passed for score: it is 0.5."},
		{binary, "recall=0.5", true, true, "--max recall=0.5 passed"},
		{binary, "recall=0.4", true, false, "it is 0.5, which is 0.1 too high."},
		{binary, "precision=0.66667", false, false, "it is 0.666667, which is 3e-06 too low"},
		{binary, "groups.a.b.recall=0.5", false, true, "it is 0.5"},
		{binary, "groups.e.recall=0", false, false, "it is undefined"},
		{binary, "groups.*.recall=0", false, true, "the worst of 3, groups.c.recall, is 0. Not checked"},
		{binary, "groups.*.recall=0.6", false, false, "0.6 too low. In all 2 of 3 failed; the rest: groups.a.b.recall."},
		{binary, "groups.*.recall_interval.0=0", false, true, "negatives: groups.e.recall_interval.0."},
		{binary, "groups.*.precision=0", false, false, "groups.c.precision is undefined"},
		{binary, "groups.*.fpr=0.5", true, false, "groups.d.fpr is 1, which is 0.5 too high"},
		{noPositives, "groups.*.recall=0", false, false, "nothing was checked"},
		{classes, "classes.v1.5.recall=0.1", false, false, "it is 0,"},
		{classes, "classes.*.recall=0.1", false, false, "classes.v1.5.recall is 0"},
		{classes, "groups.*.classes.*.recall=0.1", false, false, "groups.x.classes.v1.5.recall is 0"},
		{classes, "groups.*.classes.w.recall=1", false, true, "negatives: groups.x.classes.w.recall."},
	} {
		gate, _ := eval.ParseGate(c.gate, c.isCeiling)
		checks, err := check(t, c.e, gate)
		if err != nil || checks[0].HasPassed != c.hasPassed || !strings.Contains(checks[0].Text, c.want) {
			t.Errorf("%s gives %+v and error %v, want %q", c.gate, checks, err, c.want)
		}
	}
	for key, want := range map[string]string{
		"recal":                    "recall",
		"name":                     "not a number",
		"areas":                    "add a dot",
		"classes.v2.recall":        "v1, v1.5",
		"classes.*":                "add a dot",
		"classes.*.recal":          "no such metric",
		"recall.0":                 "no such metric",
		"groups.x.groups.x.recall": "no such metric",
	} {
		if _, err := check(t, classes, eval.Gate{Key: key}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, which should mention %q", key, err, want)
		}
	}
}

func TestAGateDoesNotPassOverWhatTheModelLeftOut(t *testing.T) {
	bySite := load.Options{Groups: []string{"site"}}
	lacksSite := evaluate(t, "site,label,score_old,score_new\na,1,.9,.9\na,0,.1,.1\nb,1,.8,\nb,0,.2,\n", bySite)
	checks, err := check(t, lacksSite, eval.Gate{Key: "groups.*.recall", Limit: 0.5}, eval.Gate{Key: "recall", Limit: 0.5})
	if err != nil || !checks[0].HasPassed || checks[2].HasPassed ||
		!strings.Contains(checks[2].Text, "groups.b.recall is undefined") {
		t.Fatalf("a model without a group gives %+v and error %v", checks, err)
	}
	if !strings.Contains(checks[3].Text, "leaves out 2 rows") {
		t.Errorf("%q does not count the rows that were left out", checks[3].Text)
	}

	missesSite := evaluate(t, "site,label,score\na,1,.9\na,0,.1\nb,1,.2\nb,1,.3\n", bySite)
	checks, err = check(t, missesSite,
		eval.Gate{Key: "groups.*.precision", Limit: 0.5}, eval.Gate{Key: "groups.*.fpr", Limit: 0.5, IsCeiling: true})
	if err != nil || checks[0].HasPassed || !checks[1].HasPassed {
		t.Errorf("a group of positives that are all missed gives %+v and error %v", checks, err)
	}
}

func TestACeilingThatCannotFailIsRefused(t *testing.T) {
	for text, isRefused := range map[string]bool{
		"fpr=5": true, "groups.*.flag_rate_interval.1=2": true,
		"fpr=5%": false, "fpr=1": false, "fp=5": false, "log_loss=2": false,
	} {
		if _, err := eval.ParseGate(text, true); (err != nil) != isRefused {
			t.Errorf("--max %s gives the error %v", text, err)
		}
	}
}
