package ui

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/memory"
	"scorelens/model/simulation"
)

const littleMemory = 2 << 20

func TestGoingBackToTheFileNeedsNoMemory(t *testing.T) {
	var csv strings.Builder
	csv.WriteString("label,a,b\n")
	for row := range 600_000 {
		fmt.Fprintf(&csv, "%c,0.%06d,0.%06d\n", "ab"[row%2], row*7919%600_011, 1_000_000-1-row*7919%600_011)
	}
	u := start(t, Options{Inputs: stream("a.csv", csv.String())})
	pressWithoutMemory := func(keys string) *user {
		defer memory.Allow(littleMemory)()
		return u.keys(keys)
	}
	for _, takeBack := range []string{"R", "u"} {
		u.keys("2 x").sees("WHAT-IF")
		pressWithoutMemory("x").sees("not enough memory")
		pressWithoutMemory(takeBack).doesNotSee("WHAT-IF")
	}
}

func TestASimulationSaysWhenMemoryIsShort(t *testing.T) {
	settings := simulation.Settings{Rows: 1_000_000, Prevalence: 0.1, Separation: 1.5, Seed: 7}
	u := start(t, Options{Simulation: &settings})
	defer memory.Allow(littleMemory)()
	u.keys("d").sees("memory")
	u.keys("S").sees("memory", "1.5 SD")
	start(t, Options{Simulation: &settings}).sees("memory")
}
