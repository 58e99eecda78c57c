package metrics

import (
	"math"
	"math/rand/v2"
	"testing"
)

// drift describes synthetic rows over 30 periods, which may change from period 20 on.
type drift struct {
	clusterSize, clusterSpread float64
	hasWeights                 bool
	laterPrevalence, laterDrop float64
}

func (d drift) draw(random *rand.Rand) (*Ranking, Timeline) {
	const rows, periods, changeAt = 3000, 30, 20
	sample := Sample{KeepRows: true}
	timeline := Timeline{Periods: periods}
	clusters := &Clusters{}
	effect := 0.0
	for row := range rows {
		if row%int(d.clusterSize) == 0 {
			effect = d.clusterSpread * random.NormFloat64()
			clusters.Count++
		}
		period := row * periods / rows
		prevalence, separation := 0.2, 2.0
		if period >= changeAt {
			prevalence, separation = d.laterPrevalence, 2-d.laterDrop
		}
		isPositive := random.Float64() < prevalence
		sample.IsPositive = append(sample.IsPositive, isPositive)
		sample.Scores = append(sample.Scores, effect+random.NormFloat64()+separation*float64(oneIf(isPositive)))
		if d.hasWeights {
			sample.Weights = append(sample.Weights, math.Exp(random.NormFloat64()))
		}
		clusters.Of = append(clusters.Of, uint32(clusters.Count-1))
		timeline.PeriodOf = append(timeline.PeriodOf, uint32(period))
	}
	timeline.Design.Weights = sample.Weights
	if d.clusterSize > 1 {
		timeline.Design.Clusters = clusters
	}
	return Rank(sample), timeline
}

func TestNoiseIsRarelyAChange(t *testing.T) {
	const runs = 300
	for name, d := range map[string]drift{
		"independent":      {clusterSize: 1, laterPrevalence: 0.2},
		"weighted":         {clusterSize: 1, laterPrevalence: 0.2, hasWeights: true},
		"long clusters":    {clusterSize: 250, clusterSpread: 1, laterPrevalence: 0.2},
		"prevalence alone": {clusterSize: 1, laterPrevalence: 0.03},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		marked := 0
		for range runs {
			r, timeline := d.draw(random)
			p := min(timeline.FindChange(r.RanksWithin(true)).PValue, timeline.FindChange(r.RanksWithin(false)).PValue)
			if d.laterPrevalence == 0.2 {
				p = min(p, timeline.FindChange(r.Labels()).PValue)
			}
			marked += oneIf(p < Alpha/3)
		}
		t.Logf("%s: %d of %d", name, marked, runs)
		if marked > Alpha*runs {
			t.Errorf("%s: %d of %d runs are marked", name, marked, runs)
		}
	}
}

func TestAPlantedChangeIsFoundInPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	found := 0
	for range 100 {
		r, timeline := drift{clusterSize: 1, laterPrevalence: 0.2, laterDrop: 1}.draw(random)
		change := timeline.FindChange(r.RanksWithin(true))
		found += oneIf(change.PValue < Alpha/3 && !change.IsRise && change.At >= 19 && change.At <= 21)
	}
	t.Logf("%d of 100", found)
	if found < 95 {
		t.Errorf("found in %d of 100 runs", found)
	}
}

func TestAChanceGapIsRarelyShownAndARealOneIs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	const runs = 300
	for _, rate := range []float64{0.01, 0.5} {
		shown := 0
		for range runs {
			groups := make([]Proportion, 50)
			for i := range groups {
				groups[i].Trials = float64(1 + i*i/10)
				for range 1 + i*i/10 {
					groups[i].Value += float64(oneIf(random.Float64() < rate))
				}
				groups[i].Value /= groups[i].Trials
			}
			gap, _ := WidestGap(len(groups), func(i int) Proportion { return groups[i] }, Alpha)
			shown += oneIf(gap.IsShown())
		}
		if shown > Alpha*runs {
			t.Errorf("at a rate of %v, %d of %d gaps are shown", rate, shown, runs)
		}
	}
	groups := []Proportion{{Value: 1, Trials: 1}, {Value: 0.7, Trials: 900}, {Value: 0.4, Trials: 900}, {Trials: 1}}
	gap, _ := WidestGap(len(groups), func(i int) Proportion { return groups[i] }, Alpha)
	if !gap.IsShown() || gap.High != 1 || gap.Low != 2 {
		t.Errorf("two single rows hide a real gap: %+v", gap)
	}
}
