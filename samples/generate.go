//go:build ignore

// Generate writes the larger synthetic samples into data/, from fixed seeds.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

func main() {
	write("fraud", 2, fraud)
	write("ties", 3, ties)
	write("never-spam", 1, neverSpam)
	write("two-models", 1, twoModels)
	write("churn", 1, churn)
	write("search", 1, search)
}

func write(name string, seed uint64, generate func(io.Writer, *rand.Rand)) {
	var text bytes.Buffer
	generate(&text, rand.New(rand.NewPCG(seed, 0)))
	if err := os.WriteFile("data/"+name+".csv", text.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// bernoulli returns 1 with the given probability, and otherwise 0.
func bernoulli(random *rand.Rand, probability float64) int {
	if random.Float64() < probability {
		return 1
	}
	return 0
}

// category is one value of a categorical column.
type category struct {
	name   string
	shares [2]float64 // of the legitimate payments, and of the frauds
	amount float64    // the median legitimate payment
}

func drawCategory(random *rand.Rand, categories []category, label int) category {
	remaining := random.Float64()
	for _, c := range categories {
		remaining -= c.shares[label]
		if remaining < 0 {
			return c
		}
	}
	return categories[0]
}

// logRatio is the category's log-likelihood ratio for fraud.
func (c category) logRatio() float64 { return math.Log(c.shares[1] / c.shares[0]) }

var (
	merchants = []category{
		{"groceries", [2]float64{0.30, 0.07}, 32},
		{"restaurant", [2]float64{0.20, 0.05}, 26},
		{"fuel", [2]float64{0.14, 0.08}, 48},
		{"clothing", [2]float64{0.13, 0.12}, 60},
		{"travel", [2]float64{0.08, 0.14}, 170},
		{"electronics", [2]float64{0.08, 0.24}, 140},
		{"gift cards", [2]float64{0.04, 0.18}, 50},
		{"jewellery", [2]float64{0.03, 0.12}, 210},
	}
	countries = []category{
		{name: "home", shares: [2]float64{0.88, 0.45}},
		{name: "nearby", shares: [2]float64{0.08, 0.20}},
		{name: "overseas", shares: [2]float64{0.04, 0.35}},
	}
	times = []category{ // six hours each
		{name: "night", shares: [2]float64{0.06, 0.42}},
		{name: "morning", shares: [2]float64{0.26, 0.13}},
		{name: "afternoon", shares: [2]float64{0.40, 0.17}},
		{name: "evening", shares: [2]float64{0.28, 0.28}},
	}
)

// fraud scores each payment by Bayes' rule, from its columns and one signal
// that is not shown. So a false positive looks like a fraud (a large payment
// overseas at night), and a false negative like an everyday purchase.
func fraud(w io.Writer, random *rand.Rand) {
	const (
		prevalence   = 0.03
		amountShift  = 1.1
		amountSpread = 0.75
		hiddenShift  = 1.3
	)
	fmt.Fprintln(w, "id,amount,merchant,country,hour,label,score")
	for row := range 4000 {
		label := bernoulli(random, prevalence)
		merchant := drawCategory(random, merchants, label)
		country := drawCategory(random, countries, label)
		period := drawCategory(random, times, label)
		hour := 6*slices.Index(times, period) + random.IntN(6)
		size, sizeLogRatio := signal(random, label, amountShift)
		_, hiddenLogRatio := signal(random, label, hiddenShift)
		logOdds := math.Log(prevalence/(1-prevalence)) +
			merchant.logRatio() + country.logRatio() + period.logRatio() + sizeLogRatio + hiddenLogRatio
		fmt.Fprintf(w, "T%04d,%.2f,%s,%s,%d,%d,%.6f\n", row+1, merchant.amount*math.Exp(amountSpread*size),
			merchant.name, country.name, hour, label, sigmoid(logOdds))
	}
}

// signal draws a standard normal value, shifted for a positive, and returns it
// with its log-likelihood ratio for the positive class.
func signal(random *rand.Rand, label int, shift float64) (value, logRatio float64) {
	value = random.NormFloat64() + shift*float64(label)
	return value, shift * (value - shift/2)
}

// ties scores each row by the votes of five neighbours.
func ties(w io.Writer, random *rand.Rand) {
	fmt.Fprintln(w, "label,score")
	for range 200 {
		probability := sigmoid(1.8*random.NormFloat64() - 0.9)
		votes := 0
		for range 5 {
			votes += bernoulli(random, probability)
		}
		fmt.Fprintf(w, "%d,%.1f\n", bernoulli(random, probability), float64(votes)/5)
	}
}

// neverSpam is a filter that always predicts the majority class.
func neverSpam(w io.Writer, random *rand.Rand) {
	fmt.Fprintln(w, "truth,predicted")
	for _, place := range random.Perm(100) {
		truth := "not spam"
		if place < 5 {
			truth = "spam"
		}
		fmt.Fprintf(w, "%s,not spam\n", truth)
	}
}

// twoModels gives both models one signal, weaker in some regions, and each a
// signal of its own, which is stronger for the new model.
func twoModels(w io.Writer, random *rand.Rand) {
	regions := []struct {
		name              string
		prevalence, shift float64
	}{
		{"north", 0.22, 1.6},
		{"south", 0.18, 1.4},
		{"east", 0.25, 1.5},
		{"west", 0.15, 0.8},
		{"central", 0.20, 1.3},
	}
	fmt.Fprintln(w, "id,region,label,score_old,score_new")
	for row := range 1500 {
		region := regions[random.IntN(len(regions))]
		label := bernoulli(random, region.prevalence)
		_, shared := signal(random, label, region.shift)
		_, older := signal(random, label, 0.4)
		_, newer := signal(random, label, 0.7)
		logOdds := math.Log(region.prevalence/(1-region.prevalence)) + shared
		fmt.Fprintf(w, "C%04d,%s,%d,%.5f,%.5f\n", row+1, region.name, label,
			sigmoid(logOdds+older), sigmoid(logOdds+newer))
	}
}

// churn has three faults to find. The model misses those who leave in APAC on
// Android, and most of those who leave in the last ten days. It also flags the
// oldest customers who stay.
func churn(w io.Writer, random *rand.Rand) {
	const rows, days, prevalence, shift = 6000, 60, 0.14, 2.3
	start := time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC)
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	fmt.Fprintln(w, "id,time,region,device,plan,age,spend,message,label,score")
	for row := range rows {
		day := days * (float64(row) + random.Float64()) / rows
		moment := start.Add(time.Duration(day * float64(24*time.Hour)))
		region := pick("APAC", "Europe", "LATAM", "US")
		device := pick("android", "ios", "web")
		age := 18 + random.IntN(65)
		label := bernoulli(random, prevalence)
		value, _ := signal(random, label, shift)
		switch {
		case label == 1 && region == "APAC" && device == "android":
			value -= 2.1
		case label == 1 && day >= days-10:
			value -= 1.3
		case label == 0 && age >= 75:
			value += 1.2
		}
		message := pick("", "", "cannot log in", "question on my invoice", "the app is slow", "please change my plan",
			"thanks for the help", "I want a refund")
		score := sigmoid(math.Log(prevalence/(1-prevalence)) + 0.8*shift*(value-shift/2))
		fmt.Fprintf(w, "C%04d,%s,%s,%s,%s,%d,%.2f,%s,%d,%.5f\n", row+1, moment.Format("2006-01-02 15:04"),
			region, device, pick("free", "free", "team", "pro"), age, 40*math.Exp(0.8*random.NormFloat64()),
			message, label, score)
	}
}

// search has the top results of two engines, and a blank score where one did not retrieve an item.
// The second is better on the whole, but worse on queries that hold a code.
func search(w io.Writer, random *rand.Rand) {
	const candidates, depth = 45, 20
	things := []string{"tent", "kettle", "bicycle", "camera", "router", "backpack"}
	needs := []string{"cheap %s", "%s repair", "best %s for travel", "%s model X200", "how to clean a %s"}
	fmt.Fprintln(w, "query,doc_id,relevance,score_bm25,score_dense")
	for number := range len(things) * len(needs) {
		need := needs[number%len(needs)]
		ease := 0.5 + random.Float64()
		skills := [2]float64{0.7 * ease, 1.1 * ease}
		if strings.Contains(need, "X200") {
			skills = [2]float64{1.5 * ease, 0.3 * ease}
		}
		grades := make([]int, candidates)
		var scores [2][]float64
		for item := range grades {
			grades[item] = bernoulli(random, 0.14) * (1 + random.IntN(3))
			for engine, skill := range skills {
				scores[engine] = append(scores[engine], 8+skill*float64(grades[item])+random.NormFloat64())
			}
		}
		for item, grade := range grades {
			cells := []string{"", "", ""}
			if grade > 0 || random.Float64() < 0.85 {
				cells[0] = fmt.Sprint(grade)
			}
			for engine, all := range scores {
				if all[item] >= slices.Sorted(slices.Values(all))[candidates-depth] {
					cells[1+engine] = fmt.Sprintf("%.4f", all[item])
				}
			}
			if grade > 0 || cells[1] != "" || cells[2] != "" {
				query := fmt.Sprintf(need, things[number/len(needs)])
				fmt.Fprintf(w, "%s,D%04d,%s\n", query, number*candidates+item, strings.Join(cells, ","))
			}
		}
	}
}
