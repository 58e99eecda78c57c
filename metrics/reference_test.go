package metrics

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// apOfOrder is the AP of some labels from the top down, each with a weight.
func apOfOrder(isPositive []bool, weights []float64) float64 {
	var found, flagged, sum float64
	for i, weight := range weights {
		flagged += weight
		if isPositive[i] {
			found += weight
			sum += weight * found / flagged
		}
	}
	return sum / found
}

func TestChanceIsTheMeanOverEveryOrder(t *testing.T) {
	for n := 1; n <= 9; n++ {
		ones := slices.Repeat([]float64{1}, n)
		sums, orders, chances := make([]float64, n+1), make([]float64, n+1), make([]float64, n+1)
		for mask := uint(1); mask < 1<<n; mask++ {
			labels := make([]bool, n)
			for row := range labels {
				labels[row] = mask>>row&1 == 1
			}
			p := bits.OnesCount(mask)
			sums[p] += apOfOrder(labels, ones)
			orders[p]++
			chances[p] = Rank(Sample{Scores: ones, IsPositive: labels}).Chance()
		}
		for p := 1; p <= n; p++ {
			if want := sums[p] / orders[p]; !isWithin(chances[p], want, 1e-12) {
				t.Errorf("%d of %d: got %v, want %v", p, n, chances[p], want)
			}
		}
	}
}

func TestHarmonicSumMatchesItsTerms(t *testing.T) {
	for _, start := range []float64{0, 5, 31, 1000} {
		want := 0.0
		for terms := 1.0; terms <= 300; terms++ {
			want += 1 / (start + terms)
			if got := harmonicSum(start, terms); !isWithin(got, want, 1e-13) {
				t.Fatalf("%v terms after %v: got %v, want %v", terms, start, got, want)
			}
		}
	}
}

func TestTheRangeOfAPSpansEveryOrderWithinTies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 6).Draw(t, "rows")
		heaviest := rapid.SampledFrom([]int{1, 5}).Draw(t, "heaviest")
		var sample Sample
		for row := range n {
			sample.Scores = append(sample.Scores, float64(rapid.IntRange(0, 2).Draw(t, "score")))
			sample.IsPositive = append(sample.IsPositive, row == 0 || rapid.Bool().Draw(t, "label"))
			sample.Weights = append(sample.Weights, float64(rapid.IntRange(1, heaviest).Draw(t, "weight")))
		}
		want := NoRange()
		var extend func(order []int, labels []bool, weights []float64)
		extend = func(order []int, labels []bool, weights []float64) {
			if len(order) == n {
				ap := apOfOrder(labels, weights)
				want = want.Join(Range{ap, ap})
			}
			for row := range n {
				if !slices.Contains(order, row) && (order == nil || sample.Scores[row] <= sample.Scores[order[len(order)-1]]) {
					extend(append(order, row), append(labels, sample.IsPositive[row]), append(weights, sample.Weights[row]))
				}
			}
		}
		extend(nil, nil, nil)
		if heaviest == 1 {
			sample.Weights = nil
		}
		r := Rank(sample)
		if !isWithin(r.LowestAveragePrecision(), want.Low, 1e-12) ||
			!isWithin(r.HighestAveragePrecision(), want.High, 1e-12) {
			t.Errorf("got %v to %v, want %v", r.LowestAveragePrecision(), r.HighestAveragePrecision(), want)
		}
	})
}

func TestCalibrationShowsAFourfoldUnderPrediction(t *testing.T) {
	const rows = 200_000
	random := rand.New(rand.NewPCG(1, 2))
	var sample Sample
	var logLoss float64
	for row := range rows {
		score := 0.0005 + 0.002*float64(row)/rows
		isPositive := random.Float64() < 4*score
		sample.Scores = append(sample.Scores, score)
		sample.IsPositive = append(sample.IsPositive, isPositive)
		logLoss -= math.Log([]float64{1 - score, score}[oneIf(isPositive)]) / rows
	}
	r := Rank(sample)
	bins := r.CalibrationCurve()
	wantedError := 0.0
	for i, bin := range bins {
		var scores, positives float64
		for row := rows - (i+1)*rows/10; row < rows-i*rows/10; row++ {
			scores += sample.Scores[row] / (rows / 10)
			positives += float64(oneIf(sample.IsPositive[row])) / (rows / 10)
		}
		wantedError += math.Abs(scores-positives) / 10
		if !isWithin(bin.MeanScore, scores, 1e-9) || !isWithin(bin.PositiveRate, positives, 1e-9) ||
			bin.Interval.Low <= bin.MeanScore {
			t.Errorf("bin %d: got %v, want %v and %v, and an interval above the diagonal", i, bin, scores, positives)
		}
	}
	if c := r.Calibration(); len(bins) != 10 || !isWithin(c.Error, wantedError, 1e-9) ||
		!isWithin(c.LogLoss, logLoss, 1e-9) {
		t.Errorf("got %d bins, the error %v and the log loss %v", len(bins), c.Error, c.LogLoss)
	}
}

func TestTiedTopScoresAreCounted(t *testing.T) {
	scores := [][]float64{{0.4, 0.5, 0.1}, {0.4, 0.3, 0.45}, {0.2, 0.2, 0.45}}
	predictions, isTied := ArgMax(scores)
	ahead := ClassesAhead(scores, []uint16{1, 0, 2}, predictions)
	if unaided := ClassesAhead(scores, []uint16{1, 0, 2}, nil); !slices.Equal(unaided, ahead) {
		t.Errorf("without the predictions, %v classes are ahead", unaided)
	}
	if !slices.Equal(ahead, []uint16{1, 0, 1}) || !slices.Equal(isTied, []bool{true, false, true}) ||
		!slices.Equal(predictions, []uint16{0, 0, 1}) {
		t.Errorf("got the predictions %v, the ties %v, and %v classes ahead", predictions, isTied, ahead)
	}
}

func TestTheScaleOfTheWeightsChangesNoRatio(t *testing.T) {
	ratios := func(scale float64) []float64 {
		sample := simulation{200, 1, 0.3, 1, 3}.draw(rand.New(rand.NewPCG(1, 2)))
		for row := range sample.Weights {
			sample.Weights[row] *= scale
		}
		sample.Weights, _ = RescaleWeights(sample.Weights)
		r := Rank(sample)
		intervals := intervalsAt(r, 0.5)
		return []float64{
			r.AveragePrecision(), r.ROCAUC(), r.ConfusionAt(0.5).MCC(), r.EnvelopeAreas().COCO101,
			intervals[0].Low, intervals[1].Low, intervals[2].Low,
		}
	}
	want := ratios(1)
	for _, scale := range []float64{1e-300, 1e-115, 1e-9, 1e80, 1e115, 1e300} {
		if got := ratios(scale); !slices.EqualFunc(got, want, func(a, b float64) bool { return isWithin(a, b, 1e-9) }) {
			t.Errorf("at %v: got %v, want %v", scale, got, want)
		}
	}
}
