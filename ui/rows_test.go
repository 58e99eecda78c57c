package ui

import (
	"fmt"
	"strings"
	"testing"

	"scorelens/model/load"
)

// tickets has its probabilities before all that helps to read a mistake.
const tickets = `prob_bill,prob_login,prob_ship,id,label,delay,text
0.9,0.05,0.05,123456789012345,bill,0.25,I was charged twice
0.8,0.15,0.05,123456789012346,ship,5.115646711e-06,=my card was declined
0.7,0.2,0.1,123456789012347,login,0.123456789,"{""z"":1.50,""a"":[1,{""b"":2}]}"
0.6,0.1,0.3,123456789012348,ship,1,"Where is it?

Ann"
0.1,0.8,0.1,123456789012349,login,2,I forgot my password
0.1,0.2,0.7,123456789012350,ship,3,The parcel is late
`

func init() {
	scenes = append(scenes,
		scene{"rows-classes", onTable("tickets.csv", tickets), "3 down", "FP"},
		scene{"rows-label-menu", onTable("tickets.csv", tickets), "3 w", "Change the label"},
		scene{"rows-flipped", onTable("tickets.csv", tickets), "3 w enter F down enter", "WHAT-IF"})
}

func exported(t *testing.T, u *user, path string) string {
	t.Helper()
	u.sees("Wrote " + path)
	return readFile(t, path)
}

func TestRowsPutClassesAndTextFirst(t *testing.T) {
	u := start(t, Options{Inputs: stream("tickets.csv", tickets)}).keys("3")
	u.sees("Actual  Predicted   Score  AP cost  text", "ship    bill")
	u.resize(160, 20).keys("> >").sees("5.116e-06", "0.1235", "prob_login")
	u.keys("<").sees("123456789012347")
}

func TestAnOpenRowIndentsJSONAndKeepsLineBreaks(t *testing.T) {
	u := start(t, Options{Inputs: stream("tickets.csv", tickets)}).keys("3 enter").sees("5.115646711e-06", "FP 1 of 3")
	u.keys(">").sees(`  "z": 1.50,  `, `      "b": 2  `, "more").doesNotSee("prob_ship")
	u.keys("G").sees("prob_ship").keys(">").sees("Where is it?  ", "  Ann  ", "Actual")
	u.keys("esc").sees("3 of 3", "false alarms)")
}

func TestAnOpenRowCrossesPagesAndScrollsToItsEnd(t *testing.T) {
	csv := "note,label,score\nfirst,1,0.999\n"
	for i := range 200 {
		csv += fmt.Sprintf("%s end%d,0,0.%d\n", strings.Repeat("many words ", 900), i, 900-i)
	}
	options := load.Options{Labels: []string{"label"}, Scores: []string{"score"}}
	u := start(t, Options{Inputs: stream("long.csv", csv), LoadOptions: options}).keys("3 enter")
	for i := range 70 {
		command := u.update(keyNamed(">")) // the next row shows before any job has run
		u.sees(fmt.Sprintf("line %d ", i+4), "many words").run(command)
	}
	u.doesNotSee("end70").keys("G").sees("end70")
}

func TestFlippingWalksThroughTheFalseAlarms(t *testing.T) {
	t.Chdir(t.TempDir())
	const csv = "note,label,score\na,1,0.9\nb,0,0.8\nc,0,0.7\nd,0,0.6\ne,0,0.55\nf,1,0.1\n"
	writeFile(t, "p.csv", csv)
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}})
	u.keys("3 w").sees("AP 0.667 → 0.833", "p.csv, line 4", "1 of 3")
	u.keys("enter > w").sees("line 6", "FP 2 of 2", "2 flipped labels")
	u.keys("u").sees("line 5", "FP 2 of 3").keys("U esc")

	writeFile(t, "p.csv", "note,label,score\nz,0,0.1\n") // the flips outlive the file
	const want = "line,note,label,score,old_label,new_label\n3,b,0,0.8,0,1\n5,d,0,0.6,0,1\n"
	if got := exported(t, u.keys("e enter enter"), "p-flips.csv"); got != want {
		t.Errorf("exported:\n%s", got)
	}
}

func TestANewLabelHoldsInEveryClass(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, Options{Inputs: stream("tickets.csv", tickets)}).keys("3 w").sees("labelled ship", "▸ bill")
	u.keys("enter").sees("label ship → bill", "FP 2", "the highest-scoring class")
	u.keys("] ] f").sees("FN 1", "Where is it?", "label ship → bill")
	u.keys("w down enter").sees("FN 0")
	const want = `line,prob_bill,prob_login,prob_ship,id,label,delay,text,old_label,new_label
3,0.8,0.15,0.05,123456789012346,ship,5.115646711e-06,'=my card was declined,ship,bill
5,0.6,0.1,0.3,123456789012348,ship,1,"Where is it?

Ann",ship,login
`
	if got := exported(t, u.keys("e enter enter"), "tickets-flips.csv"); got != want {
		t.Errorf("exported:\n%s", got)
	}
}

func TestMultilabelFlipsNameTheirClass(t *testing.T) {
	t.Chdir(t.TempDir())
	const csv = "y_a,y_b,p_a,p_b\n1,1,0.9,0.8\n0,1,0.8,0.1\n0,0,0.2,0.7\n1,0,0.6,0.3\n"
	u := start(t, Options{Inputs: stream("tags.csv", csv)}).keys("3 w ]").doesNotSee("WHAT-IF")
	const want = "line,y_a,y_b,p_a,p_b,class,old_label,new_label\n" +
		"3,0,1,0.8,0.1,a,negative,positive\n4,0,0,0.2,0.7,b,negative,positive\n"
	if got := exported(t, u.keys("w e enter enter"), "tags-flips.csv"); got != want {
		t.Errorf("exported:\n%s", got)
	}
}

func TestRowsShowTheTruthFileAndItsUnscoredRows(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "p.csv", "id,score\nA1,0.9\nB2,0.8\nC3,0.2\n")
	writeFile(t, "t.csv", "id,label,shop\nD4,1,Lima\nC3,1,Oslo\nB2,0,Rome\nA1,1,Bern\n")
	options := load.Options{Truth: "t.csv", Unscored: "miss"}
	u := start(t, Options{Inputs: []load.Input{{Name: "p.csv"}}, LoadOptions: options}).keys("3 f")
	u.sees("Oslo", "Lima", "D4", "p.csv, line 4 · t.csv, line 3")
	u.keys("ctrl+f lima enter").sees("1 of 1", "never flagged").doesNotSee("Oslo")
	const want = "line,truth_line,id,score,truth_id,label,shop,old_label,new_label\n,2,,,D4,1,Lima,1,0\n"
	if got := exported(t, u.keys("w e enter enter"), "p-flips.csv"); got != want {
		t.Errorf("exported:\n%s", got)
	}
}

func TestUnexportedFlipsAreNotLostWithoutAsking(t *testing.T) {
	t.Chdir(t.TempDir())
	const question = "You would lose 1 flipped label"
	u := start(t, Options{Inputs: sample("twenty")}).keys("3 w")
	u.keys("p 1% enter").sees(question).keys("esc").sees("WHAT-IF")
	u.keys("q").sees(question).keys("enter enter").sees("Wrote twenty-flips.csv")
	u.keys("w q").sees(question).keys("esc u")
	if u.hasQuit || !u.keys("q").hasQuit {
		t.Error("it should quit without asking once every flip is exported, and no sooner")
	}
}

func TestAFlipWithoutScoresShowsItsEffectOnF1(t *testing.T) {
	const csv = "label,prediction\ncat,dog\ndog,cat\nowl,cat\ncat,cat\n"
	start(t, Options{Inputs: stream("pets.csv", csv)}).keys("2 w enter").sees("F1 0.400 → 0.667", "FP 1")
}
