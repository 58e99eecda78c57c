package detect

import (
	"testing"
)

func TestTruthByName(t *testing.T) {
	expect(t, map[string]string{
		"label=y, score=p":                                   "label | 1=p",
		"label=guess, prob=p, GROUND-TRUTH=y":                "GROUND-TRUTH | 1=p",
		"y_pred=guess, y_test=y, yProb=p":                    "y_test | 1=p",
		"label=guess, actual_churn=y, score=p":               "actual_churn | 1=p",
		"Obs=row, outcome=y, score=p":                        "outcome | 1=p",
		"actual_delay=integer, label=y, score=p":             "label | 1=p",
		"class=ant, target=y, score=p":                       "target | 1=p",
		"label_name=cat, label=y, score=p":                   "label | 1=p",
		"label=k, label_name=ant, p_cow=c, p_ant=a, p_bee=b": "label_name | ant=a bee=b cow=c",
		"target=late-y, smoker=flag, score=p":                "target | 1=p",
		"label=flag, target=y, score=p":                      "--label target --label label --truth",
		"gold_member=flag, label=y, score=p":                 "label | 1=p",
		"label=y, score=p --label lable":                     "error: label, score",
	})
}

func TestTruthByValues(t *testing.T) {
	expect(t, map[string]string{
		"defaulted=y, score=p":           "defaulted | 1=p !truth-guessed",
		"=p, =y":                         "2 | 1=p !truth-guessed",
		"Pclass=k+1, survived=y, prob=p": "survived | 1=p !truth-guessed",
		"smoker=flag, kind=sorted-ant, cow=c, ant=a, bee=b": "kind | ant=a bee=b cow=c",
		"smoker=flag, churn=y, churn_prob=p":                "churn | 1=p",
		"churn=y, churn_prob=p, POSITIVE_CLASS=zero":        "churn | 1=p",
		"smoker=flag, kind=ant, predicted=top":              "kind | ant bee cow no-scores",
		"smoker=flag, digit=k, probs=[abc]":                 "digit | 0=a 1=b 2=c !truth-guessed",
		"smoker=flag, defaulted=y, score=p":                 "--label defaulted --label smoker --truth",
		"smoker=flag, defaulted=stray, score=p":             "--label defaulted --label smoker --truth",
		"smoker=flag, defaulted=late-one, score=p":          "--label defaulted --label smoker --truth",
		"label=q, smoker=flag, score=p":                     "--label smoker --truth",
		"id=row, prediction=guess, probability=p":           "--truth",
		"pred=guess, conf=conf, correct=flag":               "--truth --label correct",
	})
}

func TestTruthThatMayBeTheModelsOwnPrediction(t *testing.T) {
	expect(t, map[string]string{
		"label=guess, score=p":                                 "--truth --label label",
		"y_true=guess, smoker=flag, score=p":                   "y_true | 1=p",
		"label=guess, smoker=flag, score=p":                    "--truth --label label --label smoker",
		"label=guess, smoker=flag, score=p --label label":      "label | 1=p",
		"label=guess, score=conf":                              "--truth --label label",
		"label=guess-cat, smoker=flag, pet=cat, score=conf":    "--truth --label label --label smoker",
		"label=top, p_ant=a, p_bee=b, p_cow=c":                 "--truth --label label",
		"label=top, kind=ant, p_ant=a, p_bee=b, p_cow=c":       "kind | ant=a bee=b cow=c",
		"left=y, old=guess, old_prob=p, new=guess, new_prob=p": "--label left --truth",
	})
}

func TestPositiveClass(t *testing.T) {
	expect(t, map[string]string{
		"label=yes, score=p":                "label | yes=p",
		"label=±, score=p":                  "label | 1=p",
		"label=none, score=p":               "label | fraud=p",
		"label=zero, score=p":               "label | 1=p",
		"label=late-one, score=p":           "label | 1=p",
		"label=cat, prob_dog=p":             "label | dog=p",
		"label=cat, dog=1-p, cat=p":         "label | cat=p",
		"label=y, score=p --positive true":  "label | 1=p",
		"label=ant, score=b --positive BEE": "label | bee=b",
		"label=cat, score=p":                "--positive cat --positive dog",
		"label=y+1, score=p":                "--positive 2 --positive 1",
		"label=y, prob_0=1-p":               "--lower-is-positive --positive 1 --positive 0",
		"label=y, 0=p":                      "label | 1=p",
		"label=cat, score=p --positive cow": "--positive cat --positive dog",
		"label=stray, score=p":              "--positive 1 --positive 0 --positive maybe",
		"label=half, smoker=flag, score=p":  "--positive 1 --positive 0 --positive 0.5",
	})
}

func TestWhichColumnsAreScores(t *testing.T) {
	expect(t, map[string]string{
		"age=size, label=y, score=p":                    "label | 1=p",
		"id=row, label=y, output=p":                     "label | 1=p",
		"label=y, prediction=late-p":                    "label | 1=late-p",
		"label=y, .hat=a, .fitted=p":                    "label | 1=p",
		"label=y, score_old=p, score_new=q":             "label | 1=p | 1=q",
		"label=y, score_1=p, score_2=q":                 "label | 1=p | 1=q",
		"label=y, pred_0=p, pred_1=q":                   "label | 1=q",
		"label=y, Score=logit, Probability=p":           "label | 1=p",
		"label=y, rawPrediction=[raw], probability=[p]": "label | 1=p",
		"label=y, logit=logit, prob=q":                  "label | 1=q",
		"label=y, a=logit, b=p --score a --score b":     "label | 1=logit | 1=p",
		"credit_score=integer, label=y, prob=p":         "label | 1=p",
		"label=y, prob=p, prob_std=q, z_score=size":     "label | 1=p",
		"label=y, prob=p, confidence=conf":              "label | 1=p",
		"0=size, 1=q, 2=a, label=y, oof_pred=p":         "label | 1=p",
		"label=y, weight=size, output=p":                "label | 1=p !unused-weights",
		"label=y, size=size, ours=p":                    "--score ours --score size",
		"label=y, prediction=percent":                   "--score prediction",
		"label=y, id=row":                               "error: no scores or predictions",
	})
}

func TestScoresPairWithClasses(t *testing.T) {
	expect(t, map[string]string{
		"y=yes, .pred_yes=p, .pred_no=1-p":                "y | yes=p",
		"y=±, P(1)=p, P(-1)=1-p":                          "y | 1=p",
		"y=y, prob_1.0=p, prob_0.0=1-p":                   "y | 1=p",
		"y=y, prob_pos=p, prob_neg=1-p":                   "y | 1=p",
		"y=y, 0=1-p, 1=p":                                 "y | 1=p",
		"y=y, m1_p0=1-p, m1_p1=p, m0_p0=1-q, m0_p1=q":     "y | 1=p | 1=q",
		"y=ant, cow_score=c, ant_score=a, bee_score=b":    "y | ant=a bee=b cow=c",
		"y=ant, p_ant=a, p_bee=b, p_cow=c, p_max=best":    "y | ant=a bee=b cow=c",
		"y=ant, p_ant=a, p_bee=b, p_cow=c --positive bee": "y | bee=b",
		"y=ant-bee, p_ant=a, p_bee=b, p_cow=c":            "y | ant=a bee=b cow=c",
		"y=ant-bee, size=size, ant=a, bee=b, cow=c":       "y | ant=a bee=b cow=c",
		"y=k, logits=[abc]":                               "y | 0=a 1=b 2=c",
		"y=y, probs=[abc]":                                "y | 0=a 1=b 2=c",
		"y=ant, probs=[abc]":                              "y | ant=a bee=b cow=c !paired-by-position",
		"y=ant, pred=top, probs=[cab]":                    "y | ant=a bee=b cow=c",
		"y=k, prob_x=a, prob_w=b, prob_v=c":               "y | 0=a 1=b 2=c !paired-by-position",
		"y=k+1, p2=c, p0=a, p1=b":                         "y | 1=a 2=b 3=c !paired-by-position",
		"y=y+1, prob_0=1-p, prob_1=p":                     "y | 2=p !paired-by-position",
		"y=y, prob_cat=1-p, prob_dog=p":                   "--score prob_dog --score prob_cat",
		"y=ant, p_ant=a, p_bee=b":                         "--positive ant --positive bee",
		"y=ant, p_ant=a, p_bee=b --positive cow":          "--positive ant --positive bee",
		"y=ant, probs=[p]":                                "error: each list has 2 scores",
	})
}

func TestConfidenceOfThePredictedClass(t *testing.T) {
	const converted = " | 1=p !predicted-class-confidence"
	expect(t, map[string]string{
		"y=y, pred=guess, score=conf":                       "y" + converted,
		"y=y, pred=GUESS, score=conf%":                      "y" + converted,
		"y=y, pred=guess, x=conf --score x":                 "y" + converted,
		"gold=y, label=LABEL, score=conf":                   "gold" + converted,
		"y=y, pred=guess, score=p":                          "y | 1=p",
		"y=y, pred=flag, score=p":                           "y | 1=p",
		"y=y, pred=guess, score=1-p":                        "--lower-is-positive --positive 1 --positive 0",
		"y=y, pred=guess, score=conf --pred none --label y": "y | 1=conf",
		"truth=y, said=guess, score=conf":                   "--pred said --pred none",
		"truth=y, pred=guess-cat, score=conf":               "--pred none",
		"truth=y, pred=guess, x=conf":                       "--score none --score x",
		"y=ant, pred=top, confidence=best":                  "y | ant bee cow no-scores",
		"y=ant, pred=top, score=b --positive bee":           "y | bee=b",
		"y=ant, pred=top, score=best --positive bee":        "y | bee=? no-scores",
	})
}

func TestPredictionsAlone(t *testing.T) {
	expect(t, map[string]string{
		"ytrue=y, ypred=GUESS":                  "ytrue | 1=guess no-scores",
		"y=y, pred=guess, bmi=size":             "y | 1=guess no-scores",
		"y=y, pred=guess, credit_score=integer": "y | 1=guess no-scores",
		"y=y, pred=guess, bmi=size, output=p":   "y | 1=p",
		"y=y, pred_a=guess, pred_b=flag":        "y | 1=guess | 1=flag no-scores",
		"y=y, pred=k":                           "y | 0 1 2 no-scores",
		"y=y, said=guess --score said":          "y | 1=guess",
		"y=stray, pred=stray, score=p":          "--positive 1",
		"y=ant, pred=reply":                     "--pred pred",
		"y=y, pred=guess+1":                     "--pred pred",
		"y=y, pred=guess-cat":                   "error: share no value",
	})
}

func TestMultilabel(t *testing.T) {
	const (
		truth = "true_rock=y, true_pop=flag, "
		found = "true_rock+true_pop | "
	)
	expect(t, map[string]string{
		"rock=y, pop=flag, new=flag2, pop_score=q, rock_score=p":   "rock+pop | rock=p pop=q",
		"tag_rock=y, tag_pop=flag, prob_rock=p, prob_pop=q":        "tag_rock+tag_pop | rock=p pop=q",
		"rock=y, pop=flag, rock_prob=p, pop_prob=q --label pop":    "pop | 1=q",
		"rock=y, pop=flag, rock_prob=p, pop_prob=q --positive pop": "pop | pop=q",
		"rock=stray, pop=flag, rock_prob=p, pop_prob=q":            `error: line 61, column "rock": "maybe"`,
		"a=y, b=flag, score=p --label a --label b":                 "error: do not pair",

		truth + "prob_rock=p, prob_pop=q, pred_rock=guess, pred_pop=flag2": found + "rock=p pop=q",

		truth + "pred_rock=guess, pred_pop=flag2": found + "rock=guess pop=flag2 no-scores",
		truth + "=p, =q":           found + "rock=p pop=q !paired-by-position",
		"=y, =flag, =1-p, =p":      "--label 1 --label 2 --truth",
		"y_true=[k], y_pred=[abc]": "y_true | 0=a 1=b 2=c",

		"is_cow=y, is_ant=k0, is_bee=k1, p_ant=a, p_bee=b, p_cow=c": "is_cow+is_ant+is_bee | ant=a bee=b cow=c",
	})
}

func TestWeightsCountsAndSplits(t *testing.T) {
	expect(t, map[string]string{
		"label=y, output=p, sample_weight=size":            "label | 1=p",
		"label=y, score=p, weight=size --weight none":      "label | 1=p",
		"label=y, score=p, n=integer":                      "--count n --count none",
		"label=y, score=p, count=integer, bmi=size":        "label | 1=p",
		"label=y, score=p, w=minus --weight w":             `error: line 61, column "w": -2`,
		"label=y, score=p, w=size --count w":               "error: --weight",
		"label=y, score=p, w=integer --count w --weight w": "error: only one",
		"part=split, defaulted=y, score=p":                 "defaulted | 1=p !truth-guessed",
		"part=split, label=y, score=p --group none":        "label | 1=p !training-rows",
	})
	roles, _ := newFixture(t, "part=split, label=y, score=p, sample_weight=size", 10).detect(Flags{})
	if roles.Groups[0].ByValue.Name != "part" || roles.Weight.Name != "sample_weight" || roles.AreCounts {
		t.Errorf("got group %q and weight %q", roles.Groups[0].ByValue.Name, roles.Weight.Name)
	}
	got := outcome(newFixture(t, "label=parity, score=paired, total=integer", 60).detect(Flags{}))
	if got != "--count total --count none" {
		t.Errorf("grouped rows: got %q", got)
	}
}

func TestASingleScoreWithADoubtfulName(t *testing.T) {
	reversed := func(name string) string { return "--lower-is-positive --score " + name + " --score " + name }
	expect(t, map[string]string{
		"label=y, log_loss=p":                  reversed("log_loss"),
		"label=y, cosineDistance=p":            reversed("cosineDistance"),
		"label=y, p_value=p":                   reversed("p_value"),
		"label=y, Age=size":                    "--score Age --lower-is-positive --score Age",
		"label=y, distance=p --score distance": "label | 1=p",
		"label=y, prob_true_class=q":           "--score prob_true_class --lower-is-positive --score prob_true_class",
		"label=y, prob_loss=p":                 "label | 1=p",
		"label=y, margin=p":                    "label | 1=p",
	})
}

func TestGroupsDoNotTakeTheTruth(t *testing.T) {
	const conflict = "error: names the column that looks like the true labels"
	expect(t, map[string]string{
		"label=y, score=p --group label":                             conflict,
		"smoker=flag, label=y, score=p --group label":                conflict,
		"smoker=flag, churn=y, churn_prob=p --group churn":           conflict,
		"smoker=flag, label=y, score=p --group smoker":               "label | 1=p",
		"smoker=flag, label=y, score=p --group label --label smoker": "smoker | 1=p",
		"target=y, label=flag, score=p --group label":                "target | 1=p",
	})
}
