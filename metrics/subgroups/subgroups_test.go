package subgroups

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"scorelens/metrics"
)

var usual = Options{Alpha: 0.05, MaxFindings: 4}

// randomColumns has one column of each sort, with bins drawn at random.
func randomColumns(random *rand.Rand, rows int) []Column {
	columns := []Column{
		{Kind: Categories, Bins: 5},
		{Kind: Ranges, Bins: 9, IsDiscrete: true},
		{Kind: Ranges, Bins: 41, PairBins: []int{0, 10, 20, 30, 40}},
		{Kind: Flags, Bins: 8},
		{Kind: Categories, Bins: 30, PairBins: []int{0, 1, 2, 3, 29}},
		{Kind: Categories, Bins: 12, IsUnpaired: true},
	}
	for i := range columns {
		for range rows {
			columns[i].Of = append(columns[i].Of, uint8(random.IntN(columns[i].Bins)))
		}
	}
	return columns
}

func sampleOf(rows int, loss func(row int) float64) Sample {
	var sample Sample
	for row := range rows {
		sample.Rows = append(sample.Rows, uint32(row))
		sample.Losses = append(sample.Losses, float32(loss(row)))
	}
	return sample
}

func find(t *testing.T, columns []Column, sample Sample) []Finding {
	t.Helper()
	findings, _, err := Search(t.Context(), columns, sample, usual)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// plainEvidence follows the definition, with a fine grid of λ and no histogram.
func plainEvidence(z []float64, rows, sum float64) (best float64) {
	for lambda := 1e-3; lambda < 50; lambda *= 1.01 {
		mean := 0.0
		for _, value := range z {
			mean += math.Exp(lambda*value) / float64(len(z))
		}
		best = max(best, lambda*sum-rows*math.Log(mean))
	}
	return best
}

func TestEvidenceFollowsItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, draw := range map[string]func() float64{
		"normal": random.NormFloat64, "skewed": func() float64 { return math.Pow(random.Float64(), 12) },
	} {
		s := &search{Sample: sampleOf(2000, func(int) float64 { return draw() }), isRemoved: make([]bool, 2000)}
		s.bounds = [2]float64{8, 14}
		j := s.newJudge()
		var z []float64
		for _, loss := range s.Losses {
			z = append(z, j.standardise(loss))
		}
		for _, of := range []total{{10, 12}, {40, 30}, {300, 70}, {900, 200}} {
			got, want := j.high.evidence(of), plainEvidence(z, of.rows, of.sum)
			if math.Abs(got-want) > 0.01*want {
				t.Errorf("%s, %v: the evidence is %v, want %v", name, of, got, want)
			}
			if want > 1.02*s.bounds[0] && !j.leastSums[0].allows(of) {
				t.Errorf("%s, %v: ruled out with evidence %v", name, of, want)
			}
		}
	}
}

// plainBest tries each pair of conditions on every row.
func plainBest(s *search, j *judge) (best candidate) {
	for _, p := range s.pairs {
		for _, first := range p.first.conditions {
			for _, second := range p.second.conditions {
				isMember := Matcher(s.columns, []Condition{first, second})
				var of total
				for i, row := range s.Rows {
					if isMember(int(row)) {
						of = of.plus(s.totalOf(i, j))
					}
				}
				j.consider(&best, candidate{first: first, second: second}, of)
			}
		}
	}
	return best
}

func TestScanAgreesWithTryingEveryPair(t *testing.T) {
	for seed := range uint64(6) {
		const rows = runRows + 500
		random := rand.New(rand.NewPCG(seed, 2))
		columns := randomColumns(random, rows)
		a, b := columns[seed%3].Of, columns[3+seed%2].Of
		s := &search{columns: columns, isRemoved: make([]bool, rows), bounds: [2]float64{8, 14}}
		s.Sample = sampleOf(rows, func(row int) float64 {
			if a[row] < 2 && b[row]%2 == 1 {
				return 4 + random.NormFloat64()
			}
			return random.NormFloat64()
		})
		s.countCandidates()
		s.pairs = pairsOf(s.pairable)
		j := s.newJudge()
		got := make([]candidate, len(s.pairs))
		(&scanner{search: s}).scanBatch(t.Context(), s.pairs, j, got)
		best := slices.MaxFunc(got, func(x, y candidate) int { return int(1e6 * (x.strength - y.strength)) })
		if want := plainBest(s, j); want.strength == 0 || math.Abs(best.strength-want.strength) > 1e-6 {
			t.Errorf("seed %d: got %+v, want %+v", seed, best, want)
		}
	}
}

func TestNoiseIsSeldomAFinding(t *testing.T) {
	const draws, rows, clusterSize = 100, 600, 10
	random := rand.New(rand.NewPCG(3, 3))
	clusters := &metrics.Clusters{Count: rows / clusterSize}
	for row := range rows {
		clusters.Of = append(clusters.Of, uint32(row/clusterSize))
	}
	falseFindings := map[string]int{}
	for range draws {
		columns := randomColumns(random, rows)
		skewed := sampleOf(rows, func(int) float64 { return math.Exp(2 * random.NormFloat64()) })
		falseFindings["skewed"] += min(1, len(find(t, columns, skewed)))

		// The models are equally good, but differ more in one category.
		changes := sampleOf(rows, func(row int) float64 {
			return random.NormFloat64() * math.Pow(20, float64(1-min(columns[5].Of[row], 1)))
		})
		changes.AreChanges = true
		falseFindings["changes"] += min(1, len(find(t, columns, changes)))

		// The rows of a cluster are copies of its first.
		clustered := sampleOf(rows, func(row int) float64 { return float64(skewed.Losses[row-row%clusterSize]) })
		clustered.Clusters = clusters
		for _, column := range columns {
			for row := range rows {
				column.Of[row] = column.Of[row-row%clusterSize]
			}
		}
		falseFindings["clustered"] += min(1, len(find(t, columns, clustered)))
	}
	for name, count := range falseFindings {
		if count > draws/20 {
			t.Errorf("%s: %d of %d searches found something", name, count, draws)
		}
	}
}

func TestEachPlantedSubgroupIsFoundOnce(t *testing.T) {
	const rows = 20_000
	random := rand.New(rand.NewPCG(4, 4))
	columns := randomColumns(random, rows)
	for name, planted := range map[string][][]Condition{
		"a category":                    {{{0, 2, 3}}},
		"a category that is not paired": {{{4, 17, 18}}},
		"an interval":                   {{{2, 13, 22}}},
		"missing values":                {{{2, 40, 41}}},
		"one number and a flag":         {{{1, 3, 4}, {3, 1, 2}}},
		"two flags":                     {{{3, 0, 1}, {3, 2, 3}}},
		"a bound between wider bins":    {{{0, 1, 2}, {2, 27, 40}}},
		"a strong one and a weak one":   {{{0, 0, 1}}, {{5, 3, 4}}},
	} {
		strong, weak := Matcher(columns, planted[0]), Matcher(columns, planted[len(planted)-1])
		findings := find(t, columns, sampleOf(rows, func(row int) float64 {
			switch {
			case strong(row):
				return 3 + random.NormFloat64()
			case weak(row):
				return 1 + random.NormFloat64()
			}
			return random.NormFloat64()
		}))
		isSame := func(f Finding, want []Condition) bool {
			slices.SortFunc(f.Conditions, func(a, b Condition) int { return 256*(a.Column-b.Column) + a.From - b.From })
			return slices.Equal(f.Conditions, want)
		}
		if !slices.EqualFunc(findings, planted, isSame) {
			t.Errorf("%s: got %v, want %v", name, findings, planted)
		}
	}
}

func TestAStrengthOfAFewRowsHidesNoWeakness(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	columns := randomColumns(random, 20_000)
	findings := find(t, columns, sampleOf(20_000, func(row int) float64 {
		switch {
		case columns[2].Of[row] == 40:
			return -30 + random.NormFloat64()
		case columns[0].Of[row] == 2:
			return 1 + random.NormFloat64()
		}
		return random.NormFloat64()
	}))
	if len(findings) != 1 || !slices.Equal(findings[0].Conditions, []Condition{{0, 2, 3}}) {
		t.Errorf("got %v", findings)
	}
}

func TestImprovingLessThanTheOthersIsNoRegression(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	columns := randomColumns(random, 5000)
	for change, want := range map[float64]int{-0.2: 0, 0: 0, 1: 1} {
		sample := sampleOf(5000, func(row int) float64 {
			if columns[0].Of[row] == 1 {
				return change + random.NormFloat64()
			}
			return -2 + random.NormFloat64()
		})
		sample.AreChanges = true
		if got := find(t, columns, sample); len(got) != want {
			t.Errorf("a change of %v gives %v", change, got)
		}
	}
}

func TestACountedRowIsThatManyRows(t *testing.T) {
	columns := []Column{{Kind: Categories, Bins: 3, Of: []uint8{0, 0, 1, 1}}}
	sample := Sample{Rows: []uint32{0, 1, 2, 3}, Losses: []float32{1, 0, 1, 0}}
	for scale, want := range map[float64]int{1: 0, 100: 1} {
		sample.Counts = []float64{2 * scale, scale, scale, 2 * scale}
		if got := find(t, columns, sample); len(got) != want {
			t.Errorf("counts %v give %v", sample.Counts, got)
		}
	}
}

func TestEqualLossesAndCancelling(t *testing.T) {
	columns := randomColumns(rand.New(rand.NewPCG(6, 6)), 100)
	for _, rows := range []int{0, 1, 100} {
		if got := find(t, columns, sampleOf(rows, func(int) float64 { return 0.1 })); got != nil {
			t.Errorf("%d equal losses give %v", rows, got)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	sample := sampleOf(100, func(row int) float64 { return float64(row) })
	if _, _, err := Search(ctx, columns, sample, usual); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestASecondConditionThatTrimsFewRowsIsDropped(t *testing.T) {
	const rows = 20_000
	for rareOneIn, want := range map[int]int{40: 1, 4: 2} {
		random := rand.New(rand.NewPCG(8, 8))
		columns := []Column{randomColumns(random, rows)[0], {Kind: Categories, Bins: 3, Of: make([]uint8, rows)}}
		for row := 0; row < rows; row += rareOneIn {
			columns[1].Of[row] = 1
		}
		isWeak := Matcher(columns, []Condition{{0, 2, 3}, {1, 0, 1}})
		findings := find(t, columns, sampleOf(rows, func(row int) float64 {
			if isWeak(row) {
				return 3 + random.NormFloat64()
			}
			return random.NormFloat64()
		}))
		if len(findings) != 1 || len(findings[0].Conditions) != want {
			t.Errorf("with one row in %d trimmed, got %v, want %d conditions", rareOneIn, findings, want)
		}
	}
}

func TestAPairIsFoundAmongTooManyColumnsToPairAll(t *testing.T) {
	const rows = 3000
	random := rand.New(rand.NewPCG(7, 7))
	var columns []Column
	for len(columns) < 6*maxPaired {
		columns = append(columns, randomColumns(random, rows)...)
	}
	want := []Condition{{len(columns) - 60, 1, 2}, {len(columns) - 6, 2, 3}}
	isMember := Matcher(columns, want)
	findings := find(t, columns, sampleOf(rows, func(row int) float64 {
		if isMember(row) {
			return 3 + random.NormFloat64()
		}
		return random.NormFloat64()
	}))
	if len(findings) != 1 || !slices.Equal(findings[0].Conditions, want) {
		t.Errorf("got %v, want %v", findings, want)
	}
}

func TestEqualLossesLeaveTheCountOfCandidatesAsItIs(t *testing.T) {
	const rows = 500
	random := rand.New(rand.NewPCG(8, 8))
	columns := randomColumns(random, rows)
	count := func(loss func(row int) float64) int {
		_, candidates, err := Search(t.Context(), columns, sampleOf(rows, loss), usual)
		if err != nil {
			t.Fatal(err)
		}
		return candidates
	}
	want := count(func(int) float64 { return random.NormFloat64() })
	if got := count(func(int) float64 { return 1 }); got != want {
		t.Errorf("got %d candidates, want %d", got, want)
	}
}
