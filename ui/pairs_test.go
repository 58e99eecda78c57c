package ui

import (
	"strings"
	"testing"
)

// pets has three cats that are taken for dogs, one for a bird, and a dog that is taken for a cat.
const pets = `name,truth,bird,cat,dog
tweety,bird,0.8,0.1,0.1
tom,cat,0.1,0.8,0.1
felix,cat,0.1,0.3,0.6
garfield,cat,0.1,0.2,0.7
salem,cat,0.1,0.1,0.8
sylvester,cat,0.6,0.3,0.1
rex,dog,0.1,0.1,0.8
odie,dog,0.1,0.6,0.3
`

func TestAConfusedPairOpensItsRows(t *testing.T) {
	u := start(t, Options{Inputs: stream("pets.csv", pets)}).sees("Confused pairs", "cat → dog", "60%")
	u.keys("v enter").sees("cat predicted as dog", "1 of 3", "felix", "garfield", "salem").doesNotSee("sylvester")
	u.keys("esc down enter").sees("dog predicted as cat", "1 of 1", "odie").doesNotSee("felix")
	u.keys("esc down enter").sees("cat predicted as bird", "sylvester").doesNotSee("felix")
	u.keys("f F").sees("False negatives", "1 of 4", "sylvester", "felix")
}

func TestAThresholdEndsTheListOfAPair(t *testing.T) {
	u := start(t, Options{Inputs: stream("pets.csv", pets)}).keys("v enter right")
	u.sees("False negatives").doesNotSee("predicted as")
	u.keys("5").doesNotSee("Confused pairs")
}

func TestAnExportOfAPairHasOnlyItsRows(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, Options{Inputs: stream("pets.csv", pets)}).keys("v enter e enter enter")
	if rows := readFile(t, "pets-fn.csv"); strings.Count(rows, ",FN,") != 3 || strings.Contains(rows, "sylvester") {
		t.Errorf("got\n%s", rows)
	}
}

func TestManyClassesOpenOnTheWorst(t *testing.T) {
	u := start(t, Options{Inputs: stream("dogs.csv", manyClasses(20, 400))})
	u.sees("20 classes, worst first", "Confused pairs", "PR: ")
	u.resize(140, 45).sees("Confusion", "Confused pairs", "PR: ", "Top-2 accuracy")
	u.resize(50, 16).keys("v").sees("Confused pairs")
}
