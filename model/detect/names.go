package detect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// meaning is a bit set of what the words in a name say about a column.
type meaning uint32

const (
	strongTruthWord meaning = 1 << iota // certainly the truth
	labelWord                           // a weak truth word that is seldom a feature
	weakTruthWord                       // the truth, or perhaps the model's prediction
	algorithmWord                       // a kind of model, which may be the whole name of its output
	outcomeWord                         // something that models often predict
	predictionWord                      // a predicted class, or a score if its values are not integers
	scoreWord                           // a score
	probWord                            // a score that is a probability
	logitWord                           // a score that is a logit
	looseScoreWord                      // often a score, if its values are not integers
	thresholdWord                       // a threshold
	distanceWord                        // a distance, whatever else the name says
	explanationWord                     // an explanation of a score, such as a SHAP value
	summaryWord                         // a summary of all of a row's scores, such as their maximum
	derivedWord                         // a statistic about a score, such as its standard deviation
	idWord                              // perhaps an id
	strongIDWord                        // certainly an id
	reversedWord                        // a quantity that is lower for positives, such as a distance
	featureWord                         // a feature of the row, not a model's output
	qualifierWord                       // makes a weak truth word strong, as in y_test
	modelWord                           // a number after it numbers models, not classes
	fillerWord                          // has no meaning of its own
)

const (
	truthWord = strongTruthWord | weakTruthWord
	// A quantityWord may also be the name of a class, as "loss" is beside "win".
	quantityWord = reversedWord | featureWord
	// roleWords are left out of a name's stem.
	roleWords = truthWord | predictionWord | scoreWord | qualifierWord | fillerWord
)

// vocabulary gives the meaning of each known word.
var vocabulary = func() map[string]meaning {
	meanings := map[string]meaning{}
	for sense, words := range map[meaning]string{
		strongTruthWord: "truth truths true actual actuals gold golden observed obs gt expected " +
			"verdadero verdadera verdadeiro vrai vraie wahr aktual 真实 实际 真實 實際 正解 실제 истинный факт",
		weakTruthWord | labelWord: "label labels lbl target targets y reference references annotation " +
			"etiqueta etiquette rotulo 标签 標籤 ラベル 레이블 метка",
		weakTruthWord: "class classes outcome outcomes response responses category categories answer tags " +
			"clase classe klasse kelas 类别 класс",
		predictionWord: "pred preds predict predicted prediction predictions hat fitted assigned scored verdict " +
			"prediccion predicho predicha predicao predito previsto prevista previsao predit predite predizione " +
			"vorhersage prediksi tahmin 预测 預測 予測 예측 прогноз предсказание",
		scoreWord:               "score scores 得分 分数 スコア",
		scoreWord | logitWord:   "logit logits",
		scoreWord | summaryWord: "confidence confidences conf confianza confianca confiance 置信度",
		scoreWord | probWord: "prob probs proba probas probability probabilities p phat posterior softmax sigmoid " +
			"logp logprob logprobs probabilidad probabilidade probabilite probabilita probabilitas " +
			"wahrscheinlichkeit 概率 機率 確率 확률 вероятность",
		algorithmWord: "xgb xgboost lgb lgbm lightgbm catboost adaboost logreg logistic svm svc knn mlp " +
			"randomforest decisiontree gradientboosting logisticregression naivebayes " +
			"cnn dnn rnn lstm gru bert roberta distilbert resnet densenet efficientnet mobilenet vgg vit ensemble",
		outcomeWord: "churn churned exited attrition fraud default survived died death mortality diagnosis disease " +
			"spam toxic anomaly failure converted clicked readmitted sentiment status result",
		looseScoreWord:  "risk output outputs propensity likelihood similarity estimate decision margin",
		thresholdWord:   "threshold thresh thr cutoff",
		distanceWord:    "distance distances dist dissimilarity euclidean manhattan mahalanobis hamming",
		explanationWord: "shap contribution contrib importance attribution",
		summaryWord:     "max top best highest",
		derivedWord: "z std sd stdev stddev se var variance err error resid residual loss threshold cutoff rank " +
			"decile bin bucket lower upper",
		idWord:       "id ids uuid guid key idx index filename",
		strongIDWord: "id uuid guid",
		reversedWord: "loss losses logloss nll error errors err mse mae rmse residual residuals resid " +
			"deviance perplexity distance distances dist dissimilarity divergence cost rank " +
			"pval pvalue pvalues qval qvalue evalue padj fdr",
		featureWord: "age weight weights wt height width length size area mass bmi income salary price amount " +
			"fare balance revenue time timestamp date year duration latency seconds temperature " +
			"latitude longitude lat lon entropy uncertainty threshold cutoff",
		qualifierWord: "test val valid validation real correct human manual annotated",
		modelWord:     "model fold run seed epoch version trial",
		fillerWord:    "ground is has of all final id ids idx index name names text value values",
	} {
		for word := range strings.FieldsSeq(words) {
			meanings[word] |= sense
		}
	}
	return meanings
}()

// name is a column's name, split into words.
type name struct {
	words   []string
	meaning meaning
	stem    []string // the words that are not role words
	// These are the words and the stem without spaces.
	joinedWords, joinedStem string
}

func parseName(title string) *name {
	n := &name{}
	for _, word := range splitWords(title) {
		n.words = append(n.words, splitCompound(withoutAccents(word))...)
	}
	for _, word := range n.words {
		n.meaning |= vocabulary[word]
		if vocabulary[word]&roleWords == 0 {
			n.stem = append(n.stem, word)
		}
	}
	n.joinedWords, n.joinedStem = strings.Join(n.words, ""), strings.Join(n.stem, "")
	if n.isAlgorithm() {
		n.meaning |= predictionWord
	}
	if n.is("hat") { // in R's output this is the leverage, unlike y_hat
		n.meaning = 0
	}
	if n.has(weakTruthWord) && n.has(qualifierWord) || n.is("real") {
		n.meaning |= strongTruthWord
	}
	return n
}

func (n *name) has(words meaning) bool { return n.meaning&words != 0 }

// isGeneric reports whether the name has only role words, as "true label" does.
func (n *name) isGeneric() bool { return len(n.stem) == 0 }

// isOnly reports whether every word of the name is filler or has one of some meanings, and one has.
func (n *name) isOnly(words meaning) bool {
	return n.has(words) && all(n.words, func(word string) bool { return vocabulary[word]&(words|fillerWord) != 0 })
}

// isPlainScore reports whether the name says only that the column is a score, as risk_score does.
func (n *name) isPlainScore() bool {
	return all(n.stem, func(word string) bool { return vocabulary[word]&(looseScoreWord|modelWord) != 0 })
}

// familyKey is the same for the names of one family, such as xgb_prob and
// rf_probability. It is the word that makes them scores.
func (n *name) familyKey() string {
	switch {
	case n.has(logitWord):
		return "logit"
	case n.has(probWord):
		return "probability"
	}
	for _, kind := range []meaning{scoreWord, predictionWord, looseScoreWord} {
		if at := slices.IndexFunc(n.words, func(word string) bool { return vocabulary[word]&kind != 0 }); at >= 0 {
			return n.words[at][:min(4, len(n.words[at]))]
		}
	}
	return ""
}

// isAlgorithm reports whether the name is only that of a kind of model, such as XGBoost or resnet_50.
func (n *name) isAlgorithm() bool {
	kind := strings.Join(filter(n.words, func(word string) bool {
		return len(word) > 1 && !isNumber(word) && vocabulary[word]&modelWord == 0
	}), "")
	return vocabulary[kind]&algorithmWord != 0
}

// isPValue distinguishes p_value from a probability p.
func (n *name) isPValue() bool {
	at := slices.Index(n.words, "p")
	return at >= 0 && at+1 < len(n.words) && slices.Contains([]string{"val", "value", "values", "adj"}, n.words[at+1])
}

// isOutput reports whether the name is that of a score or a prediction.
func (n *name) isOutput() bool { return n.has(scoreWord | predictionWord) }

// is reports whether the name, in lower case and without separators, is one of those given.
func (n *name) is(names ...string) bool { return slices.Contains(names, n.joined()) }

func (n *name) joined() string { return n.joinedWords }

func (n *name) stemKey() string { return n.joinedStem }

// subject is what sets one model's columns apart: the name without the words for scores and classes.
func (n *name) subject() string {
	return strings.Join(filter(n.words, func(word string) bool {
		return vocabulary[word]&(roleWords&^qualifierWord) == 0
	}), "")
}

// splitCompound splits a word that consists entirely of known words, such as "ytrue",
// or that ends in an unmistakable one, such as "riskscore".
func splitCompound(word string) []string {
	const maxLength = 30
	if vocabulary[word] != 0 || len(word) > maxLength {
		return []string{word}
	}
	for cut := len(word) - 2; cut > 0; cut-- {
		if vocabulary[word[:cut]] == 0 {
			continue
		}
		// "pclass" and "pid" are not scores, and "allvar" is not a variance.
		if rest := splitCompound(word[cut:]); vocabulary[rest[0]] != 0 && word[:cut] != "p" && word[:cut] != "all" {
			return append([]string{word[:cut]}, rest...)
		}
	}
	if parts := embeddedWord.FindStringSubmatch(word); parts != nil {
		before, after := parts[1]+parts[4], parts[3]
		words := slices.Concat(splitCompound(before), []string{parts[2] + parts[5]}, splitCompound(after))
		return slices.DeleteFunc(words, func(word string) bool { return word == "" })
	}
	return []string{word}
}

// embeddedWord matches the known words of languages that are written without
// spaces, and English words that are unmistakable at the end of another.
var embeddedWord = regexp.MustCompile(
	`^(.*?)(真实|实际|真實|實際|正解|标签|標籤|类别|预测|預測|予測|得分|分数|概率|機率|確率|置信度)(.*)$|` +
		`^(.+?)(score|probability|proba|prob|prediction|label)$`)

// withoutAccents removes the accents of a known word, such as predicción.
func withoutAccents(word string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
	if vocabulary[plain] == 0 {
		return word
	}
	return plain
}

// splitWords returns a text's runs of letters and of digits, in lower case.
func splitWords(text string) []string {
	var words []string
	boundaries := wordBoundaries(text)
	for i := range len(boundaries) - 1 {
		if piece := text[boundaries[i]:boundaries[i+1]]; strings.ContainsFunc(piece, isWordRune) {
			words = append(words, strings.ToLower(piece))
		}
	}
	return words
}

// joinWords returns a text's letters and digits, in lower case.
func joinWords(text string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// wordBoundaries returns the offsets that divide a text into words and single punctuation
// marks, including both ends of the text.
func wordBoundaries(text string) []int {
	var (
		boundaries       []int
		beforeLast, last rune
		lastAt           int
	)
	for at, r := range text {
		switch {
		case !isWordRune(r), !isWordRune(last), unicode.IsDigit(r) != unicode.IsDigit(last),
			unicode.IsLower(last) && unicode.IsUpper(r):
			boundaries = append(boundaries, at)
		case unicode.IsUpper(beforeLast) && unicode.IsUpper(last) && unicode.IsLower(r): // as in XGBScore
			boundaries = append(boundaries, lastAt)
		}
		beforeLast = last
		last = r
		lastAt = at
	}
	return append(boundaries, len(text))
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// nameSplit is a name divided in three, where the middle might be a class.
type nameSplit struct{ before, middle, after string }

// splitsOf lists the ways to divide a name that leave few words on each side.
func splitsOf(title string) []nameSplit {
	const maxPieces = 10
	var found []nameSplit
	boundaries := wordBoundaries(title)
	for i, from := range boundaries[:min(maxPieces, len(boundaries))] {
		for _, to := range boundaries[max(i+1, len(boundaries)-maxPieces):] {
			if middle := title[from:to]; middle == strings.TrimSpace(middle) {
				found = append(found, nameSplit{title[:from], middle, title[to:]})
			}
		}
	}
	return found
}
