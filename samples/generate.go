//go:build ignore

// Generate writes the larger synthetic samples into data/, the same each time.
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
)

func main() {
	write("fraud", 2, fraud)
	write("ties", 3, ties)
	write("never-spam", 1, neverSpam)
	write("two-models", 1, twoModels)
}

func write(name string, seed uint64, table func(io.Writer, *rand.Rand)) {
	var text bytes.Buffer
	table(&text, rand.New(rand.NewPCG(seed, 0)))
	if err := os.WriteFile("data/"+name+".csv", text.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// draw returns 1 with the given chance, else 0.
func draw(random *rand.Rand, chance float64) int {
	if random.Float64() < chance {
		return 1
	}
	return 0
}

// kind is one value of a column of words.
type kind struct {
	name   string
	shares [2]float64 // of the honest payments, and of the frauds
	amount float64    // a typical honest payment
}

func drawKind(random *rand.Rand, kinds []kind, label int) kind {
	left := random.Float64()
	for _, k := range kinds {
		if left -= k.shares[label]; left < 0 {
			return k
		}
	}
	return kinds[0]
}

// evidence is the log of how much likelier the kind is under fraud.
func (k kind) evidence() float64 { return math.Log(k.shares[1] / k.shares[0]) }

var (
	merchants = []kind{
		{"groceries", [2]float64{0.30, 0.07}, 32},
		{"restaurant", [2]float64{0.20, 0.05}, 26},
		{"fuel", [2]float64{0.14, 0.08}, 48},
		{"clothing", [2]float64{0.13, 0.12}, 60},
		{"travel", [2]float64{0.08, 0.14}, 170},
		{"electronics", [2]float64{0.08, 0.24}, 140},
		{"gift cards", [2]float64{0.04, 0.18}, 50},
		{"jewellery", [2]float64{0.03, 0.12}, 210},
	}
	countries = []kind{
		{name: "home", shares: [2]float64{0.88, 0.45}},
		{name: "nearby", shares: [2]float64{0.08, 0.20}},
		{name: "overseas", shares: [2]float64{0.04, 0.35}},
	}
	times = []kind{ // six hours each
		{name: "night", shares: [2]float64{0.06, 0.42}},
		{name: "morning", shares: [2]float64{0.26, 0.13}},
		{name: "afternoon", shares: [2]float64{0.40, 0.17}},
		{name: "evening", shares: [2]float64{0.28, 0.28}},
	}
)

// fraud scores each payment by Bayes' rule, from its columns and one signal
// that is not shown. So a false alarm reads like a fraud (a large payment
// overseas at night), and a miss like an everyday purchase.
func fraud(w io.Writer, random *rand.Rand) {
	const prevalence, amountShift, amountSpread, hiddenShift = 0.03, 1.1, 0.75, 1.3
	fmt.Fprintln(w, "id,amount,merchant,country,hour,label,score")
	for row := range 4000 {
		label := draw(random, prevalence)
		merchant := drawKind(random, merchants, label)
		country := drawKind(random, countries, label)
		time := drawKind(random, times, label)
		hour := 6*slices.Index(times, time) + random.IntN(6)
		size, sizeEvidence := signal(random, label, amountShift)
		_, hiddenEvidence := signal(random, label, hiddenShift)
		odds := math.Log(prevalence/(1-prevalence)) +
			merchant.evidence() + country.evidence() + time.evidence() + sizeEvidence + hiddenEvidence
		fmt.Fprintf(w, "T%04d,%.2f,%s,%s,%d,%d,%.6f\n", row+1, merchant.amount*math.Exp(amountSpread*size),
			merchant.name, country.name, hour, label, sigmoid(odds))
	}
}

// signal draws a standard normal value, shifted for a positive, and gives the
// log of how much likelier that value is for a positive.
func signal(random *rand.Rand, label int, shift float64) (value, evidence float64) {
	value = random.NormFloat64() + shift*float64(label)
	return value, shift * (value - shift/2)
}

// ties scores each row by the votes of five neighbours.
func ties(w io.Writer, random *rand.Rand) {
	fmt.Fprintln(w, "label,score")
	for range 200 {
		chance := sigmoid(1.8*random.NormFloat64() - 0.9)
		votes := 0
		for range 5 {
			votes += draw(random, chance)
		}
		fmt.Fprintf(w, "%d,%.1f\n", draw(random, chance), float64(votes)/5)
	}
}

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
		{"north", 0.22, 1.6}, {"south", 0.18, 1.4}, {"east", 0.25, 1.5}, {"west", 0.15, 0.8}, {"central", 0.20, 1.3},
	}
	fmt.Fprintln(w, "id,region,label,score_old,score_new")
	for row := range 1500 {
		region := regions[random.IntN(len(regions))]
		label := draw(random, region.prevalence)
		_, shared := signal(random, label, region.shift)
		_, older := signal(random, label, 0.4)
		_, newer := signal(random, label, 0.7)
		odds := math.Log(region.prevalence/(1-region.prevalence)) + shared
		fmt.Fprintf(w, "C%04d,%s,%d,%.5f,%.5f\n", row+1, region.name, label, sigmoid(odds+older), sigmoid(odds+newer))
	}
}
