package ui

import (
	"testing"

	"scorelens/model/load"
)

func TestCountsShowTheRangeOfAPOfTheRowsInView(t *testing.T) {
	const counts = "label,score,n,region\n1,0.9,88,north\n1,0.6,1,south\n0,0.6,1,south\n0,0.1,9000,north\n"
	var options load.Options
	options.Count, options.Groups = "n", []string{"region"}
	u := start(t, Options{Inputs: stream("counts.csv", counts), LoadOptions: options})
	u.sees("Any order within ties gives an AP from 0.9998 to 1.0000.")
	u.keys("5 G enter").sees("north").doesNotSee("within ties")
	u.keys("esc 5 g enter").sees("south", "anywhere from 0.500 to 1.000.")
}
