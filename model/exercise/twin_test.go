package exercise

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model/answer"
)

// twin works everything out from the rows as a student sees them, by counting.
type twin []metrics.Entry

func twinOf(ranking *metrics.Ranking) (rows twin) {
	for place := range ranking.Places(0, ranking.Len()) {
		rows = append(rows, ranking.Entry(place))
	}
	return rows
}

func (rows twin) size() float64 { return float64(len(rows)) }

func (rows twin) positives() (count float64) {
	for _, row := range rows {
		if row.IsPositive {
			count++
		}
	}
	return count
}

func (rows twin) precision() float64 { return rows.positives() / rows.size() }

func (rows twin) where(keeps func(metrics.Entry) bool) twin {
	return slices.DeleteFunc(slices.Clone(rows), func(row metrics.Entry) bool { return !keeps(row) })
}

func (rows twin) atLeast(score float64) twin {
	return rows.where(func(row metrics.Entry) bool { return row.Score >= score })
}

// overPositives sums a term over the indexes of the positives.
func (rows twin) overPositives(term func(i int) float64) (sum float64) {
	for i, row := range rows {
		if row.IsPositive {
			sum += term(i)
		}
	}
	return sum
}

func (rows twin) ap() float64 {
	return rows.overPositives(func(i int) float64 { return rows.atLeast(rows[i].Score).precision() }) / rows.positives()
}

// truth is a question's answer and, for each slip, what it may lead to.
type truth struct {
	answer float64
	slips  map[Slip][]outcome
}

// outcome is a value, and the numbers that its diagnosis must quote.
type outcome struct {
	value  float64
	quotes []float64
}

func leadsTo(value float64, quotes ...float64) []outcome { return []outcome{{value, quotes}} }

func (rows twin) atThreshold(q Question, threshold float64) truth {
	flagged, n, positives := rows.atLeast(threshold), rows.size(), rows.positives()
	tp, size := flagged.positives(), flagged.size()
	cells := map[string]float64{"TP": tp, "FP": size - tp, "FN": positives - tp, "TN": n - size - positives + tp}
	accuracy := leadsTo((tp + cells["TN"]) / n)
	switch q.Kind {
	case FlaggedCount:
		above := rows.where(func(row metrics.Entry) bool { return row.Score > threshold })
		return truth{size, map[Slip][]outcome{
			MissesThreshold: leadsTo(above.size(), threshold), FlagsLowScores: leadsTo(n-size, threshold),
			CountsPositives: leadsTo(positives),
		}}
	case Precision:
		return truth{tp / size, map[Slip][]outcome{
			SwapsRatios: leadsTo(tp/positives, positives, size), Complement: leadsTo(1 - tp/size),
			AllRows: leadsTo(tp/n, n, size), Accuracy: accuracy,
		}}
	case Recall:
		return truth{tp / positives, map[Slip][]outcome{
			SwapsRatios: leadsTo(tp/size, size, positives), Complement: leadsTo(1 - tp/positives),
			AllRows: leadsTo(tp/n, n, positives), Accuracy: accuracy,
		}}
	}
	name := regexp.MustCompile(`[TF][PN]`).FindString(q.Prompt)
	row := map[string]float64{"TP": positives, "FN": positives, "FP": n - positives, "TN": n - positives}
	column := map[string]float64{"TP": size, "FP": size, "FN": n - size, "TN": n - size}
	slips := map[Slip][]outcome{WholeRow: leadsTo(row[name]), WholeColumn: leadsTo(column[name])}
	for other, count := range cells {
		if other != name {
			slips[OtherCell] = append(slips[OtherCell], outcome{value: count})
		}
	}
	return truth{cells[name], slips}
}

func (rows twin) atRank(rank int) truth {
	score := rows[rank-1].Score
	top, tie := rows.atLeast(score), rows.where(func(row metrics.Entry) bool { return row.Score == score })
	first := slices.IndexFunc(rows, func(row metrics.Entry) bool { return row.Score == score && row.IsPositive }) + 1
	return truth{top.precision(), map[Slip][]outcome{
		OnlyThisOne: leadsTo(1 / top.size()), StopsShort: leadsTo(rows[:rank-1].precision()),
		AllRows:     leadsTo(top.positives()/rows.size(), rows.size()),
		SwapsRatios: leadsTo(top.positives()/rows.positives(), rows.positives()),
		SplitsTie:   leadsTo(rows[:first].precision(), float64(first)), OnlyTheTie: leadsTo(tie.precision()),
	}}
}

func (rows twin) whole() truth {
	ap, n, positives := rows.ap(), rows.size(), rows.positives()
	var everyRank, last, onceEach float64
	byScore := map[float64]float64{}
	for i, row := range rows {
		everyRank += rows[:i+1].precision()
		if row.IsPositive {
			last = rows.atLeast(row.Score).precision()
			byScore[row.Score] = last
		}
	}
	for _, precision := range byScore {
		onceEach += precision
	}
	steps := float64(len(byScore))
	return truth{ap, map[Slip][]outcome{
		OnlyTheSum: leadsTo(ap*positives, positives), AllRows: leadsTo(ap*positives/n, n, positives),
		OnlyTheLast: leadsTo(last, positives), EveryRank: leadsTo(everyRank/n, n, positives),
		OnlyThisOne: leadsTo(rows.overPositives(func(i int) float64 { return 1 / float64(i+1) })/positives, 1, 2),
		SplitsTie:   leadsTo(rows.overPositives(func(i int) float64 { return rows[:i+1].precision() }) / positives),
		TieOnce:     {{value: onceEach / positives}, {onceEach / steps, []float64{steps, positives}}},
	}}
}

// truthOf reads what is asked from the question's words.
func truthOf(e *Exercise, q Question) truth {
	rows := twinOf(e.Rankings[0])
	switch {
	case e.Level.HasThreshold():
		return rows.atThreshold(q, numbersIn(e.Task)[0])
	case q.Kind == StripPrecision:
		return rows.atRank(int(numbersIn(q.Prompt)[0]))
	case q.Kind == Better && rows.ap() > twinOf(e.Rankings[1]).ap():
		return truth{0, map[Slip][]outcome{LowerAP: leadsTo(1, 1)}}
	case q.Kind == Better:
		return truth{1, map[Slip][]outcome{LowerAP: leadsTo(0, 1)}}
	case strings.Contains(q.Prompt, "ranking B"):
		return twinOf(e.Rankings[1]).whole()
	}
	return rows.whole()
}

var number = regexp.MustCompile(`\d+(\.\d+)?`)

func numbersIn(text string) (numbers []float64) {
	for _, found := range number.FindAllString(text, -1) {
		value, _ := strconv.ParseFloat(found, 64)
		numbers = append(numbers, value)
	}
	return numbers
}

func isClose(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func forEachQuestion(t *testing.T, check func(t *testing.T, e *Exercise, q Question)) {
	for _, level := range Levels {
		t.Run(level.Name(), func(t *testing.T) {
			for seed := range uint32(200) {
				e := Deal(seed, level, int(seed%3))
				for _, q := range e.Questions {
					check(t, e, q)
					if t.Failed() {
						t.Fatalf("seed %d: %s %v", seed, q.Prompt, twinOf(e.Rankings[q.Ranking]))
					}
				}
			}
		})
	}
}

func TestEveryKeyAgreesWithTheTwin(t *testing.T) {
	arithmetic := regexp.MustCompile(`[\d(][\d ()+/.]*( = [\d(][\d ()+/.]*)*\.$`)
	forEachQuestion(t, func(t *testing.T, e *Exercise, q Question) {
		want := truthOf(e, q).answer
		if !isClose(q.Answer, want) || !q.Judge(q.Exact).IsRight {
			t.Errorf("the answer is %v or %s, and not %v", q.Answer, q.Exact, want)
		}
		if q.Kind == Better {
			meanRank := func(rows twin) float64 { return rows.overPositives(func(i int) float64 { return float64(i) }) }
			better, worse := twinOf(e.Rankings[int(want)]), twinOf(e.Rankings[1-int(want)])
			if q.Exact != RankingNames[int(want)] || meanRank(worse) >= meanRank(better) {
				t.Errorf("untrue: %s", q.Working)
			}
			return
		}
		for side := range strings.SplitSeq(strings.TrimSuffix(arithmetic.FindString(q.Working), "."), " = ") {
			typed, err := answer.Parse(side)
			if err != nil || math.Abs(typed.Value()-want) > 0.000501 || !q.Judge(side).IsRight {
				t.Errorf("%q in the working %q is not %v", side, q.Working, want)
			}
		}
	})
}

func TestEveryDiagnosisIsTrue(t *testing.T) {
	forEachQuestion(t, func(t *testing.T, e *Exercise, q Question) {
		slips := truthOf(e, q).slips
		for _, mistake := range q.Mistakes {
			if !slices.ContainsFunc(slips[mistake.Slip], func(o outcome) bool {
				return isClose(o.value, mistake.Value) && slices.Equal(o.quotes, numbersIn(mistake.Diagnosis))
			}) {
				t.Errorf("%v is not among %v", mistake, slips[mistake.Slip])
			}
		}
	})
}

func TestNoUsualMistakePassesAndEachIsDiagnosed(t *testing.T) {
	forEachQuestion(t, func(t *testing.T, _ *Exercise, q Question) {
		if q.Kind == Better {
			return
		}
		for _, mistake := range q.Mistakes {
			for _, rounded := range []float64{math.Round(mistake.Value * 100), math.Floor(mistake.Value * 100)} {
				if q.Judge(fmt.Sprintf("%.2f", rounded/100)).IsRight {
					t.Errorf("%v passes", mistake)
				}
			}
			verdict := q.Judge(fmt.Sprintf("%.3f", mistake.Value))
			// Only a sentence that starts with "You" claims to know what the student did.
			isAnother := verdict.Reply != mistake.Diagnosis && (verdict.Slip != "" || strings.HasPrefix(verdict.Reply, "You"))
			if !verdict.IsWrong || verdict.Reply == q.Hint || isAnother {
				t.Errorf("%v gets %v", mistake, verdict)
			}
		}
	})
}

func TestAPFromRoundedPrecisionsIsRight(t *testing.T) {
	forEachQuestion(t, func(t *testing.T, e *Exercise, q Question) {
		if q.Kind != AP {
			return
		}
		rows := twinOf(e.Rankings[q.Ranking])
		for _, scale := range []float64{100, 1000} {
			mean := rows.overPositives(func(i int) float64 {
				return math.Round(rows.atLeast(rows[i].Score).precision()*scale) / scale
			}) / rows.positives()
			for _, typed := range []string{fmt.Sprintf("%.2f", mean), fmt.Sprintf("%.3f", mean), fmt.Sprintf("%.4f", mean)} {
				if !q.Judge(typed).IsRight {
					t.Errorf("%s is refused for %v", typed, q.Answer)
				}
			}
		}
	})
}

func TestSeedsGiveManyDifferentExercises(t *testing.T) {
	for _, level := range Levels {
		for number := range 2 {
			seen := map[string]bool{}
			for seed := range uint32(100) {
				var workings string
				for _, q := range Deal(seed, level, number).Questions {
					workings += q.Working
				}
				seen[workings] = true
			}
			t.Log(level.Name(), number, len(seen))
			if len(seen) < 10 {
				t.Errorf("100 seeds give only %d exercises of %s", len(seen), level.Name())
			}
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, level := range Levels {
		b.Run(level.Name(), func(b *testing.B) {
			for seed := uint32(0); b.Loop(); seed++ {
				Deal(seed, level, 0)
			}
		})
	}
}
