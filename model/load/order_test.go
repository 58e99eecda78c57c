package load

import (
	"fmt"
	"strings"
	"testing"
)

// imageRows has a header and a line for each number, with a cell that depends on it.
func imageRows(header string, numbers []int, cell func(number int) string) string {
	text := header
	for _, number := range numbers {
		text += fmt.Sprintf(";im%d,%s", number, cell(number))
	}
	return text
}

func labelOf(number int) string { return fmt.Sprint(number % 2) }
func scoreOf(number int) string { return fmt.Sprintf("0.%d", 1+number%9) }

func TestANearlyUniqueColumnIsAnIDWhateverItsName(t *testing.T) {
	repeating := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 3}
	shuffled := []int{2, 1, 0, 3, 4, 5, 6, 7, 8, 9, 10, 3} // with the same labels row by row
	truth := imageRows("image,label", repeating, labelOf)
	for _, header := range []string{"image,score", "picture,score"} {
		loader := files{"s.csv": imageRows(header, shuffled, scoreOf), "t.csv": truth}.open(t, "s.csv")
		_ = expectRefusal(t, loader, withTruth, "s.csv, line 13", `"im3" is also on line 5`)
	}

	loader := files{"s.csv": imageRows("image,score", repeating, scoreOf), "t.csv": truth}.open(t, "s.csv")
	expect(t, loader, withTruth, "score: 1[-+-+-+-+-+-+][0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 0.1 0.2 0.4]")

	both := func(number int) string { return labelOf(number) + "," + scoreOf(number) }
	study, err := files{
		"a.csv": imageRows("image,label,score", repeating, both),
		"b.csv": imageRows("image,label,score", repeating, both),
		"c.csv": imageRows("image,label,score", shuffled, both),
	}.open(t, ".").Load(t.Context(), Options{})
	if err != nil || !study.Models[1].IsPaired || study.Models[2].IsPaired {
		t.Fatalf("got %+v, %v", study, err)
	}
	expectWords(t, study.Notes[0].Message, "c.csv", `"im3"`)
}

func TestASharedColumnContradictsTheOrder(t *testing.T) {
	const inOrder = "score: 1[+-+-][0.4 0.3 0.2 0.1]"
	const truth = "site,label;1,1;1,0;2,1;2,0"
	loader := files{"s.csv": "site,score;1,0.4;2,0.3;1,0.2;2,0.1", "t.csv": truth}.open(t, "s.csv")
	_ = expectRefusal(t, loader, withTruth, `s.csv, line 3, column "site"`, "line 3 of t.csv", "--id none")
	_ = expectRefusal(t, loader, Options{Truth: "t.csv", Groups: []string{"site"}}, `column "site"`)
	expect(t, loader, Options{Truth: "t.csv", ID: None}, inOrder, "joined-by-order")

	for _, scores := range []string{"site,score;1.0,0.4;,0.3;2.0,0.2;2.0,0.1", "site,score;7,0.4;7,0.3;7,0.2;7,0.1"} {
		expect(t, files{"s.csv": scores, "t.csv": truth}.open(t, "s.csv"), withTruth, inOrder, "joined-by-order")
	}

	loader = files{"s.csv": "y_true,y_pred;1,1;1,0;0,1;0,0", "t.csv": "y_true;1;0;1;0"}.open(t, "s.csv")
	_ = expectRefusal(t, loader, withTruth, `column "y_true"`)
}

func TestAContradictionPastThePreviewIsFound(t *testing.T) {
	loader := files{
		"s.csv": "site,score;" + strings.Repeat("a,0.5;", 2000) + "b,0.1;a,0.2",
		"t.csv": "site,label;" + strings.Repeat("a,0;a,1;", 1000) + "a,0;b,1",
	}.open(t, "s.csv")
	_ = expectRefusal(t, loader, withTruth, "line 2002")
}

func TestModelsPairByOrderUnlessAColumnContradictsIt(t *testing.T) {
	const header = "site,run,age,pred,truth,score;"
	const first = header + "n,r1,0.5,1,1,0.9;n,r1,0.5,0,0,0.2;s,r1,1.5,1,1,0.6;s,r1,1.5,0,0,0.1"
	for second, isPaired := range map[string]bool{
		"n,r2,0.51,0,1,0.4;n,r2,0.51,0,0,0.3;s,r2,1.49,1,1,0.8;s,r2,1.49,1,0,0.7": true,
		"s,r2,1.49,1,1,0.8;s,r2,1.49,1,0,0.7;n,r2,0.51,0,1,0.4;n,r2,0.51,0,0,0.3": false,
	} {
		study, err := files{"a.csv": first, "b.csv": header + second}.open(t, ".").Load(t.Context(), Options{})
		if err != nil || study.Models[1].IsPaired != isPaired {
			t.Errorf("%s: got %+v, %v", second, study, err)
		}
	}
}

func TestModelsInDifferentOrdersCannotBothFollowTheTruth(t *testing.T) {
	loader := files{"a.csv": "id,score;x,0.9;y,0.1", "b.csv": "id,score;y,0.2;x,0.8", "t.csv": "label;1;0"}.open(t, ".")
	_ = expectRefusal(t, loader, withTruth, "b.csv", "another order")
}
