package load

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
)

const datedRows = `ts,amount,step,split,label,score
2026-03-01T10:00,1,s10,test,1,0.9
2026-03-02T00:30,2,s2,test,0,0.2
2026-03-08T23:00,30,s2,test,1,0.7
2026-04-01T05:00,40,s10,test,0,0.4
,,s2,test,1,0.6
2026-01-01T00:00,900,s2,train,0,0.1
2026-01-01T00:00,950,s2,train,1,0.8
`

func TestGroupsByAnythingKeepTheRolesAndRows(t *testing.T) {
	loader := New(Input{Name: "payments.csv", Stream: strings.NewReader(datedRows)})
	defer loader.Close()
	for groups, want := range map[string][]string{
		"ts:week":       {"2026-02-23", "2026-03-02", "2026-03-30", "(empty)"},
		"ts:month":      {"2026-03", "2026-04", "(empty)"},
		"amount:2":      {"<20", ">=20", "(empty)"},
		"step":          {"s2", "s10"},
		"step label":    {"s2 / 0", "s2 / 1", "s10 / 0", "s10 / 1"},
		"split":         {"test", "train"},
		"score:2 split": {"<0.7 / test", "<0.7 / train", ">=0.7 / test", ">=0.7 / train"},
	} {
		study, err := loader.Load(t.Context(), Options{Regroup: strings.Fields(groups)})
		if err != nil {
			t.Fatal(groups, err)
		}
		if data := study.Models[0]; !slices.Equal(data.Groups.Names, want) || data.Rows != 5 || data.Name != "score" {
			t.Errorf("%s gives %q on %d rows of %s", groups, data.Groups.Names, data.Rows, data.Name)
		}
	}
	for group, want := range map[string]string{
		"step:4": "ranges need numbers", "amount:day": "days need dates", "amount:0": `"0" is neither`,
		"ts:year": `"year" is neither`,
	} {
		if _, err := loader.Load(t.Context(), Options{Groups: []string{group}}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", group, err)
		}
	}
}

func TestPairedModelsShareTheirRanges(t *testing.T) {
	loader := files{
		"a.csv": "id,amount,label,score\nr1,1,1,0.9\nr2,2,0,0.2\nr3,3,1,0.7\nr4,4,0,0.4\nr5,5,1,0.6\nr6,6,0,0.1\n",
		"b.csv": "id,amount,label,score\nr6,6,0,0.3\nr5,5,1,0.8\nr4,4,0,0.5\nr3,3,1,0.6\n",
	}.open(t, "a.csv", "b.csv")
	study, err := loader.Load(t.Context(), Options{Groups: []string{"amount:2"}})
	if err != nil {
		t.Fatal(err)
	}
	// By itself, the second file would be divided at 5.
	groups := study.Models[1].Groups
	if !slices.Equal(groups.Names, []string{"<4", ">=4"}) || !slices.Equal(groups.Of, []uint32{1, 1, 1, 0}) {
		t.Errorf("the second model has the groups %q, with the rows %v", groups.Names, groups.Of)
	}
}

func TestGroupsOf32BitNumbersHaveShortNames(t *testing.T) {
	type row struct {
		Dose  float32 `parquet:"dose"`
		Label int32   `parquet:"label"`
		Score float64 `parquet:"score"`
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, []row{{0.1, 1, 0.9}, {0.1, 0, 0.2}, {0.7, 1, 0.6}, {0.7, 0, 0.4}}); err != nil {
		t.Fatal(err)
	}
	loader := New(Input{Name: "a.parquet", Stream: &file})
	defer loader.Close()
	study, err := loader.Load(t.Context(), Options{Groups: []string{"dose"}})
	if err != nil {
		t.Fatal(err)
	}
	if names := study.Models[0].Groups.Names; !slices.Equal(names, []string{"0.1", "0.7"}) {
		t.Errorf("got %q", names)
	}
}
