package slicing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"scorelens/metrics/subgroups"
	"scorelens/model/eval"
	"scorelens/model/load"
)

// customer is a row of a synthetic table.
type customer struct {
	id, age, label        int
	region, message, shop string
	tenure                string
	spend, score          float64
	moment                time.Time
}

const customerColumns = "time,region,shop_id,age,tenure,spend,message"

func (c customer) cells() string {
	return fmt.Sprintf("%s,%s,%s,%d,%s,%.2f,%s",
		c.moment.Format(time.DateTime), c.region, c.shop, c.age, c.tenure, c.spend, c.message)
}

// customers have scores that depend on their labels alone.
func customers(seed uint64, n int) []customer {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	all := make([]customer, n)
	for i := range all {
		label := random.IntN(5) / 4
		all[i] = customer{
			id: i, age: 18 + random.IntN(60), label: label, score: random.NormFloat64() + 2.5*float64(label) - 1.5,
			region: pick("NA", "EU", "eu", "=x y", "it's", ""), shop: strconv.Itoa(random.IntN(12)),
			tenure: pick("", "0", "0", "0", "1.5", "2", "7"), spend: math.Exp(4 + random.NormFloat64()),
			moment: time.Date(2026, 1, 1, 0, 0, random.IntN(60*86400), 0, time.UTC),
			message: fmt.Sprint(pick("Refund", "late", "Привет", "card", "refunded"), " ", pick("parcel", "a login page"),
				" ref", random.IntN(1e6)),
		}
	}
	return all
}

func tableOf(header string, all []customer, line func(customer) string) string {
	lines := []string{header}
	for _, c := range all {
		lines = append(lines, line(c))
	}
	return strings.Join(lines, "\n") + "\n"
}

// withMisses is a table in which some positives score lower.
func withMisses(all []customer, isWeak func(customer) bool) string {
	return tableOf("id,"+customerColumns+",label,score", all, func(c customer) string {
		if c.label == 1 && isWeak(c) {
			c.score -= 2.5
		}
		return fmt.Sprintf("%d,%s,%d,%.6f", c.id, c.cells(), c.label, c.score)
	})
}

func save(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, texts ...string) *load.Loader {
	var inputs []load.Input
	for i, text := range texts {
		inputs = append(inputs, load.Input{Name: save(t, fmt.Sprintf("model%c.csv", 'a'+i), text)})
	}
	loader := load.New(inputs...)
	t.Cleanup(func() { loader.Close() })
	return loader
}

func evaluate(t *testing.T, loader *load.Loader, options load.Options) *eval.Evaluation {
	t.Helper()
	study, err := loader.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	e, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// expect checks the kind and the tests of every slice.
func expect(t *testing.T, e *eval.Evaluation, want ...string) *Findings {
	t.Helper()
	findings, err := NewFinder(e).FindAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, slice := range findings.Slices {
		got = append(got, string(slice.Kind)+" "+strings.Join(slice.Where(), " "))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	return findings
}

func TestPlantedWeaknessesAreNamedPlainly(t *testing.T) {
	all := customers(1, 12_000)
	for want, isWeak := range map[string]func(customer) bool{
		"region=NA":        func(c customer) bool { return c.region == "NA" },
		"region=":          func(c customer) bool { return c.region == "" },
		"shop_id=7":        func(c customer) bool { return c.shop == "7" },
		"tenure=":          func(c customer) bool { return c.tenure == "" },
		"tenure=1.5":       func(c customer) bool { return c.tenure == "1.5" },
		"spend>=200":       func(c customer) bool { return c.spend >= 200 },
		"age>=33 age<47":   func(c customer) bool { return c.age >= 33 && c.age < 47 },
		"region=eu age<41": func(c customer) bool { return c.region == "eu" && c.age < 41 },
		"time>=2026-02-19": func(c customer) bool { return c.moment.YearDay() >= 50 },
		"message~refund":   func(c customer) bool { return strings.Contains(c.message, "efund") },
		"message~привет":   func(c customer) bool { return strings.Contains(c.message, "Привет") },
	} {
		t.Run(want, func(t *testing.T) {
			expect(t, evaluate(t, open(t, withMisses(all, isWeak)), load.Options{}), "misses "+want)
		})
	}
}

func TestASliceHasTheMetricsOfItsFilter(t *testing.T) {
	loader := open(t, withMisses(customers(2, 4000), func(c customer) bool { return c.region == "EU" }))
	e := evaluate(t, loader, load.Options{})
	slice := expect(t, e, "misses region=EU").Slices[0]
	for filter, got := range map[string]eval.Values{"region=EU": slice.Here, "region!=EU": slice.Rest} {
		want := evaluate(t, loader, load.Options{Filter: []string{filter}}).Models[0]
		if got.Counts != want.Counts || math.Abs(got.Primary()-want.Primary()) > 1e-12 {
			t.Errorf("%s: got %v and AP %v, want %v and %v", filter, got.Counts, got.Primary(), want.Counts, want.Primary())
		}
	}
	whole, lost := e.Models[0], 0.0
	for row, c := range customers(2, 4000) {
		if score, isPositive := whole.Data.ScoreAndLabel(0, row); isPositive && c.region == "EU" {
			lost += (1 - whole.Classes[0].Ranking.ConfusionAt(score).Precision()) / whole.Counts.Positives()
		}
	}
	if want := lost / (1 - whole.Primary()); math.Abs(slice.LostShare-want) > 1e-9 {
		t.Errorf("its share of the lost AP is %v, want %v", slice.LostShare, want)
	}
}

// The search works on bins, and a filter on cells. They must keep the same rows.
func TestEveryConditionKeepsTheRowsOfItsTests(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, rows := range []int{150, 3000} {
		loader := open(t, withMisses(customers(3, rows), func(customer) bool { return false }))
		e := evaluate(t, loader, load.Options{})
		c, err := NewFinder(e).read(t.Context(), e.Models[0].Data, new(Progress))
		if err != nil {
			t.Fatal(err)
		}
		for range 300 {
			condition := randomCondition(random, c.binned)
			var filter []string
			for _, test := range c.attributes[condition.Column].tests(condition) {
				filter = append(filter, test.String())
			}
			var want []uint32
			isMember := subgroups.Matcher(c.binned, []subgroups.Condition{condition})
			for row := range rows {
				if isMember(row) {
					want = append(want, uint32(row))
				}
			}
			if want == nil || len(want) == rows {
				continue
			}
			if got := evaluate(t, loader, load.Options{Filter: filter}).Models[0].Data.SourceRows; !slices.Equal(got, want) {
				t.Fatalf("%q keeps %d rows, and its condition %d", filter, len(got), len(want))
			}
		}
	}
}

func randomCondition(random *rand.Rand, columns []subgroups.Column) subgroups.Condition {
	index := random.IntN(len(columns))
	last := columns[index].Bins - 1
	from := random.IntN(last)
	to := from + 1
	switch kind := columns[index].Kind; {
	case kind == subgroups.Flags:
		from = random.IntN(int(math.Log2(float64(last + 1))))
	case kind == subgroups.Ranges && random.IntN(8) == 0:
		from, to = last, last+1
	case kind == subgroups.Ranges:
		to += random.IntN(last - from)
	}
	return subgroups.Condition{Column: index, From: from, To: to}
}

func TestColumnsThatFollowFromTheOutputAreLeftOut(t *testing.T) {
	text := tableOf("row,token,label,score,band,fine,surprise,closeness,truth_copy,plan", customers(4, 3000),
		func(c customer) string {
			loss := math.Log1p(math.Exp(c.score * float64(1-2*c.label)))
			return fmt.Sprintf("%d,k%x,%d,%.2f,b%d,%t,%.6f,%.6f,t%d,p%d", c.id, c.id*7919, c.label, c.score, int(c.score),
				(c.score > 0.3) == (c.label == 1), loss, math.Abs(c.score), c.label, c.age%3)
		})
	findings := expect(t, evaluate(t, open(t, text), load.Options{Labels: []string{"label"}, Scores: []string{"score"}}))
	if got := fmt.Sprint(findings.Columns, findings.Derived); got != "[plan] [band fine surprise closeness truth_copy]" {
		t.Errorf("searched and left out: %s", got)
	}
}

func TestMorePositivesOrHeavierRowsAreNoWeakness(t *testing.T) {
	all := slices.DeleteFunc(customers(5, 9000), func(c customer) bool {
		return c.region == "EU" && c.label == 0 && c.age > 25
	})
	text := tableOf(customerColumns+",sample_weight,label,score", all, func(c customer) string {
		return fmt.Sprintf("%s,%d,%d,%.6f", c.cells(), 1+c.age/60*20, c.label, c.score)
	})
	e := evaluate(t, open(t, text), load.Options{})
	if e.Models[0].Data.Weights == nil {
		t.Fatal("the weights were not read")
	}
	expect(t, e)
}

func TestColumnsComeFromTheTruthFileAndFromPairedFiles(t *testing.T) {
	all := customers(6, 6000)
	reversed := slices.Clone(all)
	slices.Reverse(reversed)
	scoreOf := func(c customer) float64 {
		if c.label == 1 && c.region == "EU" {
			return c.score - 2
		}
		return c.score + 0.2*math.Sin(float64(c.id))
	}
	truth := tableOf("id,"+customerColumns+",label", all, func(c customer) string {
		return fmt.Sprintf("c%d,%s,%d", c.id, c.cells(), c.label)
	})
	scores := tableOf("id,score", reversed, func(c customer) string { return fmt.Sprintf("c%d,%f", c.id, scoreOf(c)) })
	expect(t, evaluate(t, open(t, scores), load.Options{Truth: save(t, "truth.csv", truth)}), "misses region=EU")

	old := tableOf("id,"+customerColumns+",label,score", all, func(c customer) string {
		return fmt.Sprintf("c%d,%s,%d,%f", c.id, c.cells(), c.label, c.score)
	})
	later := tableOf("id,label,score", reversed[200:], func(c customer) string {
		return fmt.Sprintf("c%d,%d,%f", c.id, c.label, scoreOf(c))
	})
	findings := expect(t, evaluate(t, open(t, old, later), load.Options{}), "regression region=EU", "misses region=EU")
	regression := findings.Slices[0]
	if now, before := regression.Here, regression.Baseline.Here; now.Counts.Total() != before.Counts.Total() ||
		now.Primary() > before.Primary()-0.2 {
		t.Errorf("the slice has %v, and had %v", now.Counts, before.Counts)
	}
}

// The negatives of one shop score high in both models, so they cost more when positives fall behind them.
func TestARegressionIsNotBlamedOnRowsWhoseScoresAreUnchanged(t *testing.T) {
	text := tableOf("region,shop,label,score_old,score_new", customers(8, 12_000), func(c customer) string {
		if c.label == 0 && c.shop == "3" {
			c.score++
		}
		later := c.score
		if c.label == 1 && c.region == "EU" {
			later -= 2.5
		}
		return fmt.Sprintf("%s,s%s,%d,%f,%f", c.region, c.shop, c.label, c.score, later)
	})
	expect(t, evaluate(t, open(t, text), load.Options{}),
		"regression region=EU", "misses region=EU", "false_alarms shop=s3")
}

func TestEachClassIsSearchedWithOrWithoutScores(t *testing.T) {
	names := []string{"cat", "dog", "fox"}
	text := tableOf("age,label,prediction,right,cat,dog,fox", customers(7, 3000), func(c customer) string {
		actual, predicted := c.id%3, c.id%3
		if c.score < -2.5 || actual == 1 && c.age >= 60 && c.score < 0 {
			predicted = (actual + 1 + c.id/3%2) % 3
		}
		other := 0.1 + 0.2*math.Abs(math.Sin(c.spend))
		scores := []float64{other, other, other}
		scores[predicted] = 1 - 2*other
		return fmt.Sprintf("%d,%s,%s,%t,%f,%f,%f", c.age, names[actual], names[predicted], actual == predicted,
			scores[0], scores[1], scores[2])
	})
	for _, scores := range [][]string{names, {load.None}} {
		e := evaluate(t, open(t, text), load.Options{Scores: scores})
		findings, err := NewFinder(e).Find(t.Context(), e.Models[0], 1, new(Progress))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(findings.Derived, "right") {
			t.Errorf("scores %v: only %v are left out", scores, findings.Derived)
		}
		if scores[0] == load.None { // the unused scores are columns like any other
			continue
		}
		if got := findings.Slices[0]; got.Kind != Misses || got.Name() != "age>=60" {
			t.Errorf("got %s in %s", got.Kind, got.Name())
		}
	}
}

func TestASliceThatClassesShareIsListedOnce(t *testing.T) {
	text := tableOf("region,label,p0,p1,p2", customers(9, 6000), func(c customer) string {
		scores := []float64{math.Sin(c.spend), math.Sin(7 * c.spend), math.Sin(31 * c.spend)}
		if c.region != "EU" {
			scores[c.id%3] += 1.5
		}
		return fmt.Sprintf("%s,%d,%f,%f,%f", c.region, c.id%3, scores[0], scores[1], scores[2])
	})
	e := evaluate(t, open(t, text), load.Options{Softmax: "false"})
	if others := expect(t, e, "misses region=EU").Slices[0].OtherClasses; len(others) != 2 {
		t.Errorf("the other classes are %v", others)
	}
}

func TestHasColumns(t *testing.T) {
	for header, want := range map[string]bool{
		"id,label,score": false, ",label,score": false, "is_correct,label,score": false,
		"credit_score,label,prob": true, "cons.conf.idx,label,score": true, "max_confidence,label,score": false,
		"region,label,score": true,
	} {
		e := evaluate(t, open(t, header+"\n7,1,0.9\n8,0,0.2\n9,1,0.1\n"), load.Options{Scores: []string{"3"}})
		if got := HasColumns(e, e.Models[0].Data); got != want {
			t.Errorf("%s: got %v", header, got)
		}
	}
}

func TestPostcodesAreNamedAsTheyAreWritten(t *testing.T) {
	text := tableOf("postcode,label,score", customers(1, 6000), func(c customer) string {
		postcode := []string{"00501", "02134", "10001", "94103"}[c.id%4]
		if c.label == 1 && postcode == "02134" {
			c.score -= 2.5
		}
		return fmt.Sprintf("%s,%d,%.6f", postcode, c.label, c.score)
	})
	expect(t, evaluate(t, open(t, text), load.Options{}), "misses postcode=02134")
}

func TestATimeColumnWithNaTIsSearched(t *testing.T) {
	text := tableOf("time,label,score", customers(1, 500), func(c customer) string {
		moment := c.moment.Format(time.DateTime)
		if c.id == 7 {
			moment = "NaT"
		}
		return fmt.Sprintf("%s,%d,%.6f", moment, c.label, c.score)
	})
	if found := expect(t, evaluate(t, open(t, text), load.Options{})); !slices.Equal(found.Columns, []string{"time"}) {
		t.Errorf("searched %q", found.Columns)
	}
}
