package detect

import (
	"slices"
	"sync"
)

// survey is what the model's columns say about the truth, whichever column that
// is. Each part is worked out once, and only if it is needed.
type survey struct {
	// wordsOfOutputs holds every run of words, joined, in the names of the columns
	// that might be scores or predictions.
	wordsOfOutputs func() map[string]bool
	// namedPredictions are the columns named as predictions that hold classes.
	namedPredictions func() []*column
	// namedOutputs are the columns named as outputs, and possiblePredictions those named or given as predictions.
	namedOutputs, possiblePredictions func() []*column
	// scoresByName holds the first of the scores' file's columns with each name, whose words are joined.
	scoresByName func() map[string]*column
	// scoresByStemWord holds the scores' file's columns under each word of their stems.
	scoresByStemWord func() map[string][]*column
	// sharedColumns counts the truth file's columns, other than ids, that the scores' file has too.
	sharedColumns func() int
	// scoreWidth is how many classes the scores plainly have; 0 if they do not show it.
	scoreWidth func() int
}

func (d *detector) newSurvey() survey {
	return survey{
		wordsOfOutputs:   sync.OnceValue(d.collectWordsOfOutputs),
		namedPredictions: sync.OnceValue(d.collectNamedPredictions),
		scoreWidth:       sync.OnceValue(d.measureScoreWidth),
		namedOutputs: sync.OnceValue(func() []*column {
			return filter(d.Scores.columns, func(c *column) bool { return c.name().isOutput() })
		}),
		possiblePredictions: sync.OnceValue(func() []*column {
			return filter(d.Scores.columns, func(c *column) bool {
				return c == d.givenPrediction || c.name().has(predictionWord) && d.Flags.Prediction == ""
			})
		}),
		scoresByName:     sync.OnceValue(d.indexScoresByName),
		scoresByStemWord: sync.OnceValue(d.indexScoresByStemWord),
		sharedColumns: sync.OnceValue(func() int {
			return len(filter(d.Truth.columns, func(c *column) bool { return d.namesake(c) != nil && !mayBeID(c) }))
		}),
	}
}

func (d *detector) indexScoresByName() map[string]*column {
	byName := map[string]*column{}
	for _, c := range slices.Backward(d.Scores.columns) {
		byName[c.name().joined()] = c
	}
	return byName
}

func (d *detector) indexScoresByStemWord() map[string][]*column {
	byWord := map[string][]*column{}
	for _, c := range d.Scores.columns {
		for _, word := range c.name().stem {
			byWord[word] = append(byWord[word], c)
		}
	}
	return byWord
}

func (d *detector) collectWordsOfOutputs() map[string]bool {
	words := map[string]bool{}
	for _, c := range d.Scores.columns {
		if c.name().isOutput() {
			for _, s := range splitsOf(c.title) {
				words[joinWords(s.middle)] = true
			}
		} else if c.head().hasFraction {
			words[joinWords(c.title)] = true
		}
		if c.name().isOutput() || c.head().hasFraction && !c.name().has(truthWord) {
			words[c.name().stemKey()] = true
		}
	}
	delete(words, "")
	return words
}

func (d *detector) collectNamedPredictions() []*column {
	if d.Flags.Prediction != "" {
		return filter([]*column{d.givenPrediction}, func(c *column) bool { return c != nil })
	}
	return d.unassigned(d.Scores, func(c *column) bool {
		n := c.name()
		if !n.has(predictionWord) || n.has(strongTruthWord) && !n.isGeneric() && !isNamedAsClass(c) {
			return false
		}
		cells := c.cellType()
		return cells == textCells || cells == numberCells && !n.has(scoreWord) && !c.isFractional()
	})
}

func isNamedAsClass(c *column) bool { return vocabulary[c.name().words[0]]&predictionWord != 0 }

func (d *detector) measureScoreWidth() int {
	columns := d.givenScores
	if len(columns) == 0 {
		columns = d.unassigned(d.Scores, func(c *column) bool { return c.name().isOutput() && c.head().hasFraction })
	}
	if len(columns) == 0 {
		columns = d.unassigned(d.Scores, func(c *column) bool { return c.head().hasFraction })
	}
	if lists := filter(columns, isList); len(lists) > 0 {
		return len(lists[0].headSeries())
	}
	if len(columns) > 2 && (all(columns, isNameless) || sumToOne(headSeriesOf(columns))) {
		return len(columns)
	}
	return 0
}
